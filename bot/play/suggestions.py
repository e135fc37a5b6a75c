"""What to offer while someone types. Rights are checked here as for any command."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple

from bot.play import db
from bot.play.characters import access
from bot.play.request import Request
from bot.play.rolls import checks, recent, saved, targets
from bot.play.rolls.checks import CheckInput
from bot.play.tables import party
from bot.records.character import Character
from bot.records.table import MemberState
from bot.rules import games
from bot.rules.dice import roll_line
from bot.rules.limitless.line import DIFFICULTIES
from bot.rules.lines.options import NO_OPTIONS
from bot.rules.lines.targets import Targets
from bot.rules.refusal import Ambiguity, Choice, Refusal
from bot.rules.system.difficulty import BANDS
from bot.rules.system.sheet import LUCK
from bot.rules.system.sheet_names import SheetNames
from bot.rules.text import names
from bot.rules.text.remarks import with_remark

Among = Literal["own", "playable", "visible", "npcs", "undoable"]

MOST = 25
_FEW = 12  # of what may follow one keyword
_KEYWORDS = ("adv", "dis", "vs", "with", "without")


async def lines(request: Request, given: CheckInput, *, hidden: bool = False) -> list[Choice]:
    """Return lines for one character, each labelled with how it reads and its odds."""
    state = await db.member_state(request)
    table, character = state.table, await access.rolling_as(request, state, given.character)

    likely, named, what = await _start(request, state, given, hidden=hidden)

    def read(text: str) -> Choice:
        _, check, remark = checks.prepare(request, table, character, CheckInput(text), named)
        line = with_remark(check.line, remark)
        if given.options != NO_OPTIONS:
            check = checks.prepare(
                request, table, character, CheckInput(text, options=given.options), named
            ).check
        check = check.without_difficulty() if games.is_against_npc(check.line) else check
        return Choice(f"{line} {check.hint}", line)

    return _merged(likely.read_by(read), _complete(what, [character] if character else [], named, read))


async def party_lines(request: Request, typed: str) -> list[Choice]:
    """Return lines for the whole party. Of several approaches, the last is completed."""
    state = await db.member_state(request)
    table = request.require_sysadmin(state.table)
    likely, named, typed = await _start(request, state, CheckInput(typed), hidden=True)
    async with db.reading(request) as server:
        members = await server.characters.party(table)
    earlier, last = typed[: (cut := max(typed.rfind(";"), typed.rfind(":")) + 1)], typed[cut:]

    def read(text: str) -> Choice:
        line = f"{earlier} {with_remark(*party.read(text, members, table, named))}".strip()
        return Choice(line, line)

    calls = [Choice(f"{name}: {text}", name) for name, text in likely.saved if ";" in text or ":" in text]
    return _merged([*calls, *likely.read_by(read)], _complete(last, members, named, read))


async def dice(request: Request, typed: str) -> list[Choice]:
    likely, _, typed = await _start(request, await db.member_state(request), CheckInput(typed), hidden=False)

    def read(text: str) -> Choice:
        if not roll_line.has_dice_first(text):
            raise Refusal("That is a Check.")
        line = roll_line.read(text)
        return Choice(with_remark(line, line.remark), with_remark(line, line.remark))

    return _merged(likely.read_by(read), list(_readable([typed], read)))


async def saved_names(request: Request) -> list[str]:
    return [each.name for each in (await db.member_state(request)).saved]


class _Likely(NamedTuple):
    """The recent and saved lines that fit what has been typed."""

    recent: list[str]
    saved: list[tuple[str, str]]  # each name, and its line

    def read_by(self, read: Callable[[str], Choice]) -> list[Choice]:
        named = [
            Choice(f"{name}: {each.label}", name)
            for name, text in self.saved
            for each in _readable([text], read)
        ]
        return [*_readable(self.recent, read), *named]


async def _start(
    request: Request, state: MemberState, given: CheckInput, *, hidden: bool
) -> tuple[_Likely, Targets, str]:
    """Return the likely lines, whom they and the typed one may name, and that one with saved names put in."""
    typed, what = given.what, await saved.expand(request, given.what)
    kept = [
        each for each in state.saved if (hidden or not each.is_hidden) and names.starting(typed, [each.name])
    ]
    if (
        what != typed
        and not hidden
        and any(each.is_hidden and names.starting(each.name, [typed]) for each in state.saved)
    ):
        what = ""
    lines = [] if typed.strip() else await recent.lines(request, state.table, hidden=hidden)
    likely = _Likely(lines, [(each.name, each.text) for each in kept[:_FEW]])
    every = ";".join([what, *lines, *(text for _, text in likely.saved)])
    return likely, await targets.load_for_line(request, state.table, every, given.options), what


def _merged(first: Sequence[Choice], then: Sequence[Choice]) -> list[Choice]:
    return list({each.value: each for each in (*first, *then)}.values())[:MOST]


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
    system = SheetNames.of([sheet for sheet in sheets if sheet.rules == "system"])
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
