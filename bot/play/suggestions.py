"""What to offer while someone types. Rights are checked here as for any command."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
from bot.rules.limitless.line import DIFFICULTIES
from bot.rules.refusal import Ambiguity, Choice, Refusal
from bot.rules.system.difficulty import BANDS
from bot.rules.system.sheet import LUCK
from bot.rules.system.sheet_names import SheetNames
from bot.rules.targets import Targets
from bot.rules.words import NO_OPTIONS

Among = Literal["own", "playable", "visible", "npcs", "undoable"]

MOST = 25
_FEW = 12  # of what may follow one keyword
_KEYWORDS = ("adv", "dis", "vs", "with", "without")


async def lines(request: Request, given: CheckInput) -> list[Choice]:
    """Return lines for one character, each labelled with how it reads and its odds."""
    state = await db.member_state(request)
    table, character = state.table, await access.rolling_as(request, state, given.character)

    named = await targets.load_for_line(request, table, given.what, given.options)

    def read(text: str) -> Choice:
        _, check, remark = checks.prepare(request, table, character, CheckInput(text), named)
        line = _with_remark(check.line, remark)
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
        line = f"{earlier} {_with_remark(*party.read(text, members, table, named))}".strip()
        return Choice(line, line)

    return _complete(last, members, named, read)


async def characters(request: Request, among: Among, *, with_party: bool = False) -> list[str]:
    async with db.reading(request) as server:
        table = await request.table(server)
        finder = {"visible": access.visible, "undoable": access.undoable}.get(among, access.playable)
        found = await finder(server, request, table)
    if among == "own":
        found = [each for each in found if each.owner == request.member]
    labels = [
        label for label, each in access.by_label(found, request).items() if among != "npcs" or each.is_npc
    ]
    return ["party"] * (with_party and request.is_sysadmin(table)) + labels


async def entries(request: Request, character: str | None) -> list[str]:
    async with db.reading(request) as server:
        found = await access.to_edit(server, request, await request.state(server), character)
    return [label for label in found.sheet.listing() if label != "Level"]


def matching(typed: str, every: Sequence[str]) -> list[Choice]:
    return names.as_choices(_starting(typed, every)[:MOST])


def _starting(typed: str, every: Iterable[str]) -> list[str]:
    """Return the names that `typed` could be: an exact one first, and then those that it opens."""
    wanted = names.key(typed)
    return sorted(
        names.starting(typed, every),
        key=lambda name: (names.key(name) != wanted, not names.key(name).startswith(wanted)),
    )


def _with_remark(line: games.Line, remark: str) -> str:
    return f"{line} # {remark}" if remark else str(line)


def _complete(
    typed: str, characters: Sequence[Character], named: Targets, read: Callable[[str], Choice]
) -> list[Choice]:
    """Return the line as it stands if it can be read, and the ways to finish its last word or settle it."""
    sheets = [each.sheet for each in characters]
    rollable = names.distinct(name for sheet in sheets for name in (*sheet.rollable(), *sheet.actions()))
    if not typed.strip():
        return list(islice(_readable(rollable, read), MOST))
    endings = _endings(typed, sheets, named)
    try:
        read(typed)
    except Ambiguity as ambiguity:
        candidates = [*endings, *(choice.value for choice in ambiguity.choices if not ambiguity.also)]
    except Refusal:
        candidates = endings
    else:
        last = typed.split()[-1].lower()
        is_unfinished = " " in typed.strip() and any(
            word.startswith(last) and word != last for word in _KEYWORDS
        )
        first = (
            [*endings, typed]
            if is_unfinished and len(last) < 3
            else [typed, *endings[: MOST * is_unfinished]]
        )
        candidates = [*first, *_starting(typed, rollable)]
    return list(dict.fromkeys(islice(_readable(candidates[: 2 * MOST], read), MOST)))


def _endings(typed: str, sheets: Sequence[games.Sheet], named: Targets) -> list[str]:
    """Return the line with its last word finished: as a keyword and what may follow it, or as a name."""
    system = SheetNames([sheet for sheet in sheets if sheet.rules == "system"])
    follows = {
        "adv": [""],
        "dis": [""],
        "vs": [*named, *(BANDS if system.sheets else DIFFICULTIES)],
        "with": [*system.actions, LUCK, *system.attributes],
        "without": system.augments,
    }
    head, _, last = typed.rstrip().rpartition(" ")
    if not head:
        return []
    keywords = [f"{head} {word} {each}" for word in _starting(last, follows) for each in follows[word][:_FEW]]
    previous = head.split()[-1].lower()
    usable = follows[previous] if previous in ("vs", "with", "without") else follows["with"]
    return [
        *keywords * (previous not in follows or previous in ("adv", "dis")),
        *(f"{head} {name}" for name in _starting(last, usable)),
    ]


def _readable(candidates: Sequence[str], read: Callable[[str], Choice]) -> Iterator[Choice]:
    for candidate in candidates:
        with suppress(Refusal):
            yield read(candidate)
