"""Rolling a Check or free dice."""

from dataclasses import dataclass, replace

from bot.play import db
from bot.play.characters import access
from bot.play.characters.lifecycle import SheetView, secret_view
from bot.play.request import Request
from bot.play.rolls import saving
from bot.play.rolls.saving import PreparedCheck, Receipt
from bot.play.secret import Secret
from bot.play.tables import party
from bot.records.character import Character
from bot.records.roll import Audience, Roll, Roller, RollKind, Throw
from bot.records.table import MemberState, Table
from bot.rules import free, games
from bot.rules.names import valid_note
from bot.rules.refusal import Refusal
from bot.rules.words import NO_OPTIONS, CheckOptions, is_bare
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class CheckInput:
    """A Check as a command's options give it."""

    what: str
    character: str | None = None
    fields: CheckOptions = NO_OPTIONS
    note: str | None = None


async def roll(request: Request, ask: CheckInput, audience: Audience) -> Roll | Receipt | None:
    """Roll a Check, and return what is to be shown of it unless that is owed."""
    note = valid_note(ask.note)
    state = await db.member_state(request)
    table, character = state.table, await access.rolling_as(request, state, ask.character)
    side = ready(request, table, character, ask)
    saving.check_audience(table, audience)
    made = saving.new_roll(request, table, [side.throw(request.die)], note)
    if access.joins_by_rolling(request, state, character):
        made = replace(made, joined_party=True)
    return await _log(request, state, made, audience, str(side.check.line))


async def roll_from_sheet(
    request: Request, character: int, name: str
) -> tuple[Secret[SheetView], Roll | None]:
    async with db.reading(request) as server:
        state = await request.state(server)
        found = access.by_id(character, await access.playable(server, request, state.table))
    if name not in found.sheet.rollable():
        raise Refusal(f"{name} is no longer on that sheet. Open it again with /sheet.")
    made = saving.new_roll(
        request, state.table, [ready(request, state.table, found, CheckInput(name)).throw(request.die)]
    )
    made = replace(made, joined_party=access.joins_by_rolling(request, state, found))
    return secret_view(request, SheetView(found, True, state.table)), await saving.log_openly(
        request, state, made
    )


async def roll_silently(request: Request, ask: CheckInput, *, by_dm: bool) -> None:
    """Roll for one character or, with none named, for the whole party."""
    if ask.character is None:
        await party.drop_departed(request)
    async with db.reading(request) as server:
        state = await request.sysadmin_state(server)
        note = valid_note(ask.note)
        sides, skipped = await prepare_party(server, request, state, ask)
    throws = [side.throw(request.die) for side in sides]
    kind: RollKind = "party" if ask.character is None and sides[0].roller.character else "single"
    made = saving.new_roll(request, state.table, throws, note, kind, skipped)
    await saving.log_silently(request, state, made, by_dm=by_dm)


async def roll_free(
    request: Request, dice: str, audience: Audience, note: str | None
) -> Roll | Receipt | None:
    terms, note = free.read(dice), valid_note(note)
    state = await db.member_state(request)
    saving.check_audience(state.table, audience)
    result = free.roll(terms, request.die)
    made = saving.new_roll(
        request, state.table, [Throw(access.roller_for(request, state.character), result)], note
    )
    return await _log(request, state, made, audience, result.expression)


def ready(request: Request, table: Table, character: Character | None, ask: CheckInput) -> PreparedCheck:
    """The character's rule set picks the grammar; with no character, the table's does."""
    if character is None:
        line = games.read(table.rules, ask.what, [], ask.fields)
        return PreparedCheck(request.roller, games.prepare(line, None, table.house))
    line = games.read(character.sheet.rules, ask.what, [character.sheet], ask.fields)
    return saving.prepare_for(character, line, table)


async def prepare_party(
    server: GuildStore, request: Request, state: MemberState, ask: CheckInput
) -> party.PreparedParty:
    """Whom a SysAdmin's line is for: the character named, else the party, or nobody if it needs no sheet."""
    table = state.table
    if ask.character is not None:
        return party.PreparedParty(
            [ready(request, table, await access.to_edit(server, request, state, ask.character), ask)], []
        )
    members = await server.characters.party(table)
    if not members and not is_bare(ask.what):
        raise Refusal(access.NO_PARTY)
    line = games.read(table.rules, ask.what, [each.sheet for each in members], ask.fields)
    if line.bare:
        return party.PreparedParty(
            [PreparedCheck(Roller("The SysAdmin"), games.prepare(line, None, table.house))], []
        )
    return party.prepare_party(members, line, table)


async def _log(
    request: Request, state: MemberState, made: Roll, audience: Audience, asked: str
) -> Roll | Receipt | None:
    if audience == "everyone":
        return await saving.log_openly(request, state, made)
    await saving.log_for_sysadmins(request, state, made, audience)
    return Receipt(made.throws[0].roller.name, asked, made.note) if audience == "blind" else None
