"""Rolling a Check or free dice."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.play import db
from bot.play.characters import access
from bot.play.characters.lifecycle import SheetView, secret_view
from bot.play.request import Request
from bot.play.rolls import saving, targets
from bot.play.rolls.saving import PreparedCheck, Receipt
from bot.play.secret import Secret
from bot.play.tables import party
from bot.records.character import Character
from bot.records.roll import Audience, Roll, Roller, RollKind, Throw
from bot.records.table import MemberState, Table
from bot.rules import games, limits
from bot.rules.dice import roll_line, rolling
from bot.rules.lines.options import NO_OPTIONS, CheckOptions
from bot.rules.lines.targets import NO_TARGETS, Targets
from bot.rules.refusal import Refusal
from bot.rules.text.names import valid_note
from bot.rules.text.words import is_bare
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
    prepared_check = prepare(
        request,
        table,
        character,
        given,
        await targets.load_for_line(request, table, given.what, given.options),
    )
    saving.check_audience(table, audience)
    note = valid_note(given.note, prepared_check.remark)
    made = saving.new_roll(request, table, [prepared_check.throw(request.die)], note)
    if access.joins_by_rolling(request, state, character):
        made = replace(made, joined_party=True)
    return await _log(request, state, made, audience, str(prepared_check.check.line))


async def roll_from_sheet(
    request: Request, character: int, name: str, words: Callable[[Character], str]
) -> tuple[Secret[SheetView], Roll | None]:
    async with db.reading(request) as server:
        state = await request.state(server)
        found = await access.playable_by_id(server, request, state.table, character)
    if name not in found.sheet.rollable():
        raise Refusal(f"{name} is no longer on that sheet. Open it again with /sheet.")
    made = saving.new_roll(
        request,
        state.table,
        [prepare(request, state.table, found, CheckInput(f"{name} {words(found)}")).throw(request.die)],
    )
    made = replace(made, joined_party=access.joins_by_rolling(request, state, found))
    return secret_view(request, SheetView(found, True, state.table)), await saving.log_openly(
        request, state, made
    )


async def roll_silently(request: Request, given: CheckInput, *, by_dm: bool) -> None:
    """Roll for those named or, with none, for the whole party."""
    state = await db.member_state(request)
    request.require_sysadmin(state.table)
    if given.character is None or access.names_several(given.character):
        await party.drop_departed(request)
    async with db.reading(request) as server:
        prepared, skipped = await prepare_party(server, request, state, given)
    note = valid_note(given.note, prepared[0].remark)
    throws = [prepared_check.throw(request.die) for prepared_check in prepared]
    is_group = given.character is None or len(prepared) + len(skipped) > 1
    kind: RollKind = "party" if is_group and prepared[0].roller.character else "single"
    made = saving.new_roll(request, state.table, throws, note, kind, skipped)
    await saving.log_silently(request, state, made, by_dm=by_dm)


async def roll_free(
    request: Request, dice: str, audience: Audience, note: str | None
) -> Roll | Receipt | None:
    line = roll_line.read(dice)
    note = valid_note(note, line.remark)
    state = await db.member_state(request)
    saving.check_audience(state.table, audience)
    roller = access.roller_for(request, state.character)
    throws = [Throw(roller, rolling.roll(line.dice, request.die)) for _ in range(line.repeats)]
    made = saving.new_roll(request, state.table, throws, note, "repeats" if line.repeats > 1 else "single")
    return await _log(request, state, made, audience, str(line))


def prepare(
    request: Request,
    table: Table,
    character: Character | None,
    given: CheckInput,
    named: Targets = NO_TARGETS,
) -> PreparedCheck:
    """Prepare a Check, in the grammar of the character's game or, with none, the table's."""
    if character is None:
        line, remark = games.read(table.rules, given.what, [], given.options, named)
        return PreparedCheck(request.roller, games.prepare(line, None, table.house), remark)
    line, remark = games.read(character.sheet.rules, given.what, [character.sheet], given.options, named)
    return saving.prepare_for(character, line, table, remark)


async def prepare_party(
    server: GuildStore, request: Request, state: MemberState, given: CheckInput
) -> party.PreparedParty:
    """Prepare a SysAdmin's line for those named, else the party, or nobody if it needs no sheet."""
    table = state.table
    named = await targets.for_line(server, request, table, given.what, given.options)
    if given.character is None:
        members = await server.characters.party(table)
    else:
        members = await access.several_to_edit(server, request, state, given.character)
        if len(members) == 1:
            return party.PreparedParty([prepare(request, table, members[0], given, named)], [])
        limits.at_most("characters in one roll", members, limits.CALLED)
    if not members and not is_bare(given.what):
        raise Refusal(access.NO_PARTY)
    line, remark = games.read(table.rules, given.what, [each.sheet for each in members], given.options, named)
    if line.bare and given.character is None:
        check = games.prepare(line, None, table.house)
        return party.PreparedParty([PreparedCheck(Roller("The SysAdmin"), check, remark)], [])
    return party.prepare_party(members, line, table, remark)


async def _log(
    request: Request, state: MemberState, made: Roll, audience: Audience, asked: str
) -> Roll | Receipt | None:
    if audience == "everyone":
        return await saving.log_openly(request, state, made)
    await saving.log_for_sysadmins(request, state, made, audience)
    return Receipt(made.throws[0].roller.name, asked, made.note) if audience == "blind" else None
