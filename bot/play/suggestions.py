"""What to offer while someone types. Rights are checked here as for any command."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from bot.play import db
from bot.play.characters import access, choosing, company
from bot.play.request import Request
from bot.play.rolls import checks, naming, recent
from bot.play.rolls.checks import CheckInput
from bot.records.table import MemberState
from bot.rules import any_line, completion, reading
from bot.rules.completion import MOST, Reading
from bot.rules.lines.approaches import is_a_call
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.options import NO_OPTIONS
from bot.rules.lines.saved import SavedLine, is_dice
from bot.rules.refusal import Choice, Refusal
from bot.rules.text import names
from bot.rules.text.remarks import with_remark
from bot.rules.text.words import Words

Among = Literal["usable", "playable", "visible", "npcs", "undoable"]

_SAVED = 12  # the most saved lines that are offered at once


async def lines(request: Request, given: CheckInput, *, hidden: bool = False) -> list[Choice]:
    """Return lines for one character, each labelled with how it reads and its odds."""
    state = await db.member_state(request)
    table, character = state.table, await access.rolling_as(request, state, given.character)
    likely, nameable, typed = await _start(request, state, given, hidden=hidden)

    def read(text: str) -> Reading:
        _, check, remark = checks.prepare(
            request, table, character, CheckInput(text), nameable, must_pay=False
        )
        line = with_remark(check.line, remark)
        if given.options != NO_OPTIONS:
            check = checks.prepare(
                request, table, character, CheckInput(text, options=given.options), nameable, must_pay=False
            ).check
        if any_line.is_against_npc(check.line):
            check = check.without_difficulty()
        return Reading(line, check.hint)

    sheets = [character.sheet] if character else []
    return _merged(likely.read_by(read), completion.complete(typed, sheets, nameable.targets, read))


async def party_lines(request: Request, typed: str) -> list[Choice]:
    """Return lines for the whole party. Of several approaches, the last is completed."""
    state = await db.member_state(request)
    table = request.require_sysadmin(state.table)
    likely, nameable, typed = await _start(request, state, CheckInput(typed), hidden=True)
    async with db.reading(request) as server:
        sheets = [each.sheet for each in (await company.loaded(server, table, request.channel)).present]
    last_start = max(typed.rfind(";"), typed.rfind(":")) + 1
    earlier, last = typed[:last_start], typed[last_start:]

    def read(text: str) -> Reading:
        line, remark = reading.read(table.rules, text, sheets, nameable=nameable)
        return Reading(f"{earlier} {with_remark(line, remark)}".strip())

    calls = [Choice(each.label, each.name) for each in likely.saved if is_a_call(each.text)]
    return _merged([*calls, *likely.read_by(read)], completion.complete(last, sheets, nameable.targets, read))


async def dice(request: Request, typed: str) -> list[Choice]:
    state = await db.member_state(request)
    likely, nameable, typed = await _start(request, state, CheckInput(typed), hidden=False)

    def read(text: str) -> Reading:
        line = reading.read_dice(text, nameable, state.character.sheet if state.character else None)
        if not (line.sequel or is_dice(text, nameable.dice)):
            raise Refusal("That is a Check.")
        return Reading(with_remark(line, line.remark))

    return _merged(likely.read_by(read), list(completion.readable([typed], read)))


async def saved_names(request: Request) -> list[str]:
    return [each.name for each in (await db.member_state(request)).saved]


class _Likely(NamedTuple):
    """The recent and saved lines that fit what has been typed."""

    recent: list[str]
    saved: list[SavedLine]

    def read_by(self, read: Callable[[str], Reading]) -> list[Choice]:
        choices = list(completion.readable(self.recent, read))
        for each in self.saved:
            with suppress(Refusal):
                choices.append(Choice(f"{each.label} {read(each.text).hint}".strip(), each.name))
        return choices


async def _start(
    request: Request, state: MemberState, given: CheckInput, *, hidden: bool
) -> tuple[_Likely, Nameable, str]:
    """Return the likely lines, what they and the typed one may name, and the text to complete.

    Without `hidden`, the lines that hold a SysAdmin's difficulty are neither offered nor completed.
    """
    typed = given.what
    if not hidden:
        if Words(typed).starts(each.name for each in state.saved if each.is_hidden):
            typed = ""
        state = state._replace(saved=tuple(each for each in state.saved if not each.is_hidden))
    saved = [each for each in state.saved if not each.is_npcs and names.starting(given.what, [each.name])]
    lately = [] if given.what.strip() else await recent.lines(request, state.table, hidden=hidden)
    nameable = await naming.load_for_line(request, state, ";".join([typed, *lately]), given.options)
    return _Likely(lately, saved[:_SAVED]), nameable, typed


def _merged(first: Sequence[Choice], then: Sequence[Choice]) -> list[Choice]:
    return list({each.value: each for each in (*first, *then)}.values())[:MOST]


async def characters(request: Request, among: Among, *, with_party: bool = False) -> list[str]:
    async with db.reading(request) as server:
        table = await request.table(server)
        finders = {"visible": access.visible, "undoable": access.undoable, "usable": access.usable}
        found = await finders.get(among, access.playable)(server, request, table)
    labels = [
        label for label, each in choosing.by_label(found, request).items() if among != "npcs" or each.is_npc
    ]
    return ["party", *labels] if with_party and request.is_sysadmin(table) else labels


async def for_a_scene(request: Request) -> list[str]:
    async with db.reading(request) as server:
        known = await server.listing.ever_in_party(await request.sysadmin_table(server))
    return ["everyone", *choosing.by_label(known, request)]


async def npcs_for_a_fight(request: Request) -> list[str]:
    saved = (await db.member_state(request)).saved
    return [*(each.name for each in saved if each.is_npcs), *await characters(request, "npcs")]


async def entries(request: Request, character: str | None) -> list[str]:
    async with db.reading(request) as server:
        found = await access.to_edit(server, request, await request.state(server), character)
    return [label for label in found.sheet.listing() if label != "Level"]


def matching(typed: str, every: Sequence[str]) -> list[Choice]:
    return names.as_choices(names.ranked(typed, every)[:MOST])
