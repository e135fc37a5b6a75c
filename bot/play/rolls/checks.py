"""Rolling a Check or free dice."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.play import db
from bot.play.characters import access, choosing, company
from bot.play.characters.lifecycle import SheetView, secret_view
from bot.play.fights import typed
from bot.play.request import Request
from bot.play.rolls import naming, saving
from bot.play.rolls.saving import PreparedCheck, Receipt
from bot.play.secret import Secret
from bot.play.tables import departures, party
from bot.records.character import Character
from bot.records.roll import Audience, Roll, Roller, RollKind, Throw
from bot.records.table import MemberState, Table
from bot.rules import any_line, games, limits, reading
from bot.rules.dice import rolling
from bot.rules.effects import resolving
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.options import NO_OPTIONS, CheckOptions
from bot.rules.refusal import Ambiguity, NeedsSheet, Refusal
from bot.rules.system.line import Line as SystemLine
from bot.rules.text.names import as_choices, stamp, valid_note
from bot.rules.text.words import Words
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class CheckInput:
    """A Check as a command's options give it."""

    what: str
    character: str | None = None
    options: CheckOptions = NO_OPTIONS
    note: str | None = None


async def roll(request: Request, given: CheckInput, audience: Audience) -> Roll | Receipt | None:
    """Roll a Check, and return what is to be shown of it unless that is owed."""
    state = await db.member_state(request)
    table, character = state.table, await access.rolling_as(request, state, given.character)
    nameable = await naming.load_for_line(request, state, given.what, given.options)
    try:
        prepared_check = prepare(request, table, character, given, nameable)
    except Refusal as refusal:
        if given.character or isinstance(refusal, resolving.CannotPay):
            raise
        character = await _whoever_is_up(request, table, character, given, nameable)
        if character is None:
            raise
        prepared_check = prepare(request, table, character, given, nameable)
    saving.check_audience(request, table, audience)
    note = valid_note(given.note, prepared_check.remark)
    for_round = prepared_check._replace(remark=note)
    if audience == "everyone" and await typed.roll_for_the_round(request, table, for_round):
        return None
    made = saving.new_roll(request, table, [prepared_check.throw(request.die)], note)
    if access.joins_by_rolling(request, state, character):
        made = replace(made, joined_party=True)
    return await _log(request, state, made, audience, str(prepared_check.check.line))


async def _whoever_is_up(
    request: Request, table: Table, own: Character | None, given: CheckInput, nameable: Nameable
) -> Character | None:
    """Return who is up and has what a line names, for a member whose own sheet can't roll it."""
    if own and Words(given.what).starts(own.sheet.names_in_lines()):
        return None

    def fits(character: Character) -> bool:
        try:
            prepare(request, table, character, given, nameable)
        except Refusal:
            # The refusal or question should then be about them.
            return own is None or Words(given.what).starts(character.sheet.names_in_lines())
        return True

    able = [each for each in await typed.those_up(request, table) if each != own and fits(each)]
    if len(able) > 1:
        raise Ambiguity("Several are up. Who rolls it?", as_choices(each.name for each in able), "character")
    return next(iter(able), None)


async def roll_from_sheet(
    request: Request, character: int, stamped: int, extras_for: Callable[[Character], SystemLine]
) -> tuple[Secret[SheetView], Roll | None]:
    """Roll a name on a sheet, by its stamp. Return the sheet, and the roll unless it is owed."""
    async with db.reading(request) as server:
        state = await request.state(server)
        found = await access.playable_by_id(server, request, state.table, character)
    name = next((each for each in found.sheet.names_in_lines() if stamp(each) == stamped), None)
    if name is None:
        raise Refusal("That is no longer on that sheet. Open it again with /sheet.")
    line = any_line.with_extras(any_line.line_for(found.sheet, name), extras_for(found), found.sheet)
    prepared = saving.prepare_for(found, line, state.table)
    view = secret_view(request, SheetView(found, state.table, may_play=True))
    if await typed.roll_for_the_round(request, state.table, prepared):
        return view, None
    made = saving.new_roll(request, state.table, [prepared.throw(request.die)])
    made = replace(made, joined_party=access.joins_by_rolling(request, state, found))
    return view, await saving.log(request, state, made, "everyone")


async def roll_silently(request: Request, given: CheckInput, *, by_dm: bool) -> None:
    """Roll for those named or, with none, for the whole party."""
    state = await db.member_state(request)
    request.require_sysadmin(state.table)
    if given.character is None or choosing.names_several(given.character):
        departures.check_afterwards(request)
    async with db.reading(request) as server:
        prepared, skipped = await prepare_party(server, request, state, given)
    note = valid_note(given.note, prepared[0].remark)
    throws = [prepared_check.throw(request.die) for prepared_check in prepared]
    is_group = given.character is None or len(prepared) + len(skipped) > 1
    kind: RollKind = "party" if is_group and prepared[0].roller.character else "single"
    made = saving.new_roll(request, state.table, throws, note, kind, skipped)
    await saving.log(request, state, made, "silent", by_dm=by_dm)


async def roll_free(
    request: Request, dice: str, audience: Audience, note: str | None
) -> Roll | Receipt | None:
    state = await db.member_state(request)
    character = await access.rolling_as(request, state, None) if request.asked_about else state.character
    nameable = await naming.for_dice(request, state, dice)
    line = reading.read_dice(dice, nameable, character.sheet if character else None)
    resolving.check_can_pay(line.sequel, character.sheet.counters if character else ())
    note = valid_note(note, line.remark)
    saving.check_audience(request, state.table, audience)
    roller = access.roller_for(request, character)
    throws = [
        Throw(roller, rolling.roll(line.dice, request.die), free_sequel=line.sequel)
        for _ in range(line.repeats)
    ]
    made = saving.new_roll(request, state.table, throws, note, "repeats" if line.repeats > 1 else "single")
    return await _log(request, state, made, audience, str(line))


def prepare(
    request: Request,
    table: Table,
    character: Character | None,
    given: CheckInput,
    nameable: Nameable,
    *,
    must_pay: bool = True,
) -> PreparedCheck:
    """Prepare a Check, in the grammar of the character's game or, with none, the table's."""
    if character is None:
        line, remark = reading.read(table.rules, given.what, [], given.options, nameable)
        return PreparedCheck(request.roller, games.prepare(line, None, table.house), remark)
    line, remark = reading.read(character.sheet.rules, given.what, [character.sheet], given.options, nameable)
    return saving.prepare_for(character, line, table, remark, must_pay=must_pay)


async def prepare_party(
    server: GuildStore, request: Request, state: MemberState, given: CheckInput, *, must_pay: bool = True
) -> party.PreparedParty:
    """Prepare a SysAdmin's line for those named, else the party, or nobody if it needs no sheet."""
    table = state.table
    nameable = await naming.for_line(server, request, state, given.what, given.options)
    if given.character is None:
        members = (await company.loaded(server, table, request.channel)).present
    else:
        members = await access.several_to_edit(server, request, state, given.character)
        if len(members) == 1:
            return party.PreparedParty(
                [prepare(request, table, members[0], given, nameable, must_pay=must_pay)], []
            )
        limits.at_most("characters in one roll", members, limits.CALLED)
    try:
        line, remark = reading.read(
            table.rules, given.what, [each.sheet for each in members], given.options, nameable
        )
    except NeedsSheet:
        if members:
            raise
        raise Refusal(access.NO_PARTY) from None
    if line.bare and given.character is None:
        check = games.prepare(line, None, table.house)
        return party.PreparedParty([PreparedCheck(Roller("The SysAdmin"), check, remark)], [])
    return party.prepare_party(members, line, table, remark, must_pay=must_pay)


async def _log(
    request: Request, state: MemberState, made: Roll, audience: Audience, asked: str
) -> Roll | Receipt | None:
    shown = await saving.log(request, state, made, audience)
    return Receipt(made.throws[0].roller.name, asked, made.note) if audience == "blind" else shown
