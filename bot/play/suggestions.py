"""What to offer while someone types. Rights are checked here as for any command."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from bot.play import db
from bot.play.characters import access
from bot.play.request import Request
from bot.play.rolls import checks, targets
from bot.play.rolls.checks import CheckInput
from bot.play.tables import party
from bot.records.character import Character
from bot.rules import games, names
from bot.rules.refusal import Ambiguity, Choice, Refusal
from bot.rules.targets import Targets
from bot.rules.words import NO_OPTIONS

Among = Literal["own", "playable", "visible", "npcs", "undoable"]

MOST = 25
_WORDS = ("adv", "dis", *games.DIFFICULTY_NAMES)


async def lines(request: Request, given: CheckInput) -> list[Choice]:
    """Return lines for one character, each labelled with how it reads and its odds."""
    state = await db.member_state(request)
    table, character = state.table, await access.rolling_as(request, state, given.character)

    named = await targets.load_for_line(request, table, given.what, given.options)

    def read(text: str) -> Choice:
        check = checks.prepare(request, table, character, CheckInput(text), named).check
        line = str(check.line)
        if given.options != NO_OPTIONS:
            check = checks.prepare(
                request, table, character, CheckInput(text, options=given.options), named
            ).check
        check = check.without_difficulty() if games.is_against_npc(check.line) else check
        return Choice(f"{line} {check.hint}", line)

    return _complete(given.what, [character] if character else [], named, read)


async def party_lines(request: Request, typed: str) -> list[Choice]:
    """Return lines for the whole party. Of several approaches, the last is completed."""
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
        members = await server.characters.party(table)
        named = await targets.for_line(server, request, table, typed)
    earlier, last = typed[: (cut := max(typed.rfind(";"), typed.rfind(":")) + 1)], typed[cut:]

    def read(text: str) -> Choice:
        line = f"{earlier} {party.read(text, members, table, named)}".strip()
        return Choice(line, line)

    return _complete(last, members, named, read)


async def characters(request: Request, among: Among) -> list[str]:
    async with db.reading(request) as server:
        table = await request.table(server)
        finder = {"visible": access.visible, "undoable": access.undoable}.get(among, access.playable)
        found = await finder(server, request, table)
    if among == "own":
        found = [each for each in found if each.owner == request.member]
    return [
        handle for handle, each in access.by_label(found, request).items() if among != "npcs" or each.is_npc
    ]


async def entries(request: Request, character: str | None) -> list[str]:
    async with db.reading(request) as server:
        found = await access.to_edit(server, request, await request.state(server), character)
    return [label for label in found.sheet.listing() if label != "Level"]


def matching(typed: str, every: Sequence[str]) -> list[Choice]:
    return names.as_choices(names.starting(typed, every)[:MOST])


def _complete(
    typed: str, characters: Sequence[Character], named: Targets, read: Callable[[str], Choice]
) -> list[Choice]:
    """Return the line as it stands if it can be read; if not, the ways to settle or finish it."""
    rollable = names.distinct(
        name for each in characters for name in (*each.sheet.rollable(), *each.sheet.actions())
    )
    if not typed.strip():
        return list(islice(_readable(rollable, read), MOST))
    try:
        reading = read(typed)
    except Ambiguity as ambiguity:
        candidates = [choice.value for choice in ambiguity.choices]
    except Refusal:
        head, _, partial = typed.rpartition(" ")
        if partial.lower() in ("vs", "with"):
            head, partial = typed, ""
        usual_first = sorted(rollable, key=lambda name: name not in games.USUAL_SCORES)[:MOST]
        candidates = [
            f"{head} {word}"
            for word in (
                *names.starting(partial, named)[:MOST],
                *names.starting(partial, [*_WORDS, *usual_first]),
            )
        ]
    else:
        others = [name for name in names.starting(typed, rollable) if name != reading.value]
        return [reading, *islice(_readable(others, read), MOST - 1)]
    return list(dict.fromkeys(islice(_readable(candidates, read), MOST)))


def _readable(candidates: Sequence[str], read: Callable[[str], Choice]) -> Iterator[Choice]:
    for candidate in candidates:
        with suppress(Refusal):
            yield read(candidate)
