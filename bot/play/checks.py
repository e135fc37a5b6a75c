"""Rolling a Check or free dice."""

from dataclasses import dataclass, replace

from bot.play import cast, party, rolling
from bot.play.characters import Viewed
from bot.play.request import Request
from bot.play.rolling import Receipt, Side
from bot.records.character import Character
from bot.records.roll import Audience, Roll, RollKind, Throw, Who
from bot.records.table import Seat, Table
from bot.rules import free, games
from bot.rules.names import valid_note
from bot.rules.refusal import Refusal
from bot.rules.words import NO_FIELDS, Fields, is_bare
from bot.store.server import Server


@dataclass(frozen=True)
class Ask:
    """A Check as a command's options give it."""

    what: str
    character: str | None = None
    fields: Fields = NO_FIELDS
    note: str | None = None


async def roll(request: Request, ask: Ask, audience: Audience) -> Roll | Receipt | None:
    """Roll a Check, and return what is to be shown of it unless that is owed."""
    note = valid_note(ask.note)
    seat = await request.own_seat()
    table, character = seat.table, await cast.rolling_as(request, seat, ask.character)
    side = ready(request, table, character, ask)
    rolling.check_audience(table, audience)
    made = rolling.new_roll(request, table, [side.throw(request.die)], note)
    if cast.joins_by_rolling(request, seat, character):
        made = replace(made, joined_party=True)
    return await _log(request, seat, made, audience, str(side.check.line))


async def roll_from_sheet(request: Request, character: int, name: str) -> tuple[Viewed, Roll | None]:
    async with request.reading() as server:
        seat = await request.seat(server)
        found = cast.by_id(character, await cast.playable(server, request, seat.table))
    if name not in found.sheet.rollable():
        raise Refusal(f"{name} is no longer on that sheet. Open it again with /sheet.")
    made = rolling.new_roll(
        request, seat.table, [ready(request, seat.table, found, Ask(name)).throw(request.die)]
    )
    made = replace(made, joined_party=cast.joins_by_rolling(request, seat, found))
    return Viewed(found, True, seat.table), await rolling.log_openly(request, seat, made)


async def roll_silently(request: Request, ask: Ask, *, by_dm: bool) -> None:
    """Roll for one character or, with none named, for the whole party."""
    if ask.character is None:
        await party.drop_departed(request)
    async with request.reading() as server:
        seat = await request.sysadmin_seat(server)
        note = valid_note(ask.note)
        sides, skipped = await line_up(server, request, seat, ask)
    throws = [side.throw(request.die) for side in sides]
    kind: RollKind = "party" if ask.character is None and sides[0].who.character else "single"
    made = rolling.new_roll(request, seat.table, throws, note, kind, skipped)
    await rolling.log_silently(request, seat, made, by_dm=by_dm)


async def roll_free(
    request: Request, dice: str, audience: Audience, note: str | None
) -> Roll | Receipt | None:
    terms, note = free.read(dice), valid_note(note)
    seat = await request.own_seat()
    rolling.check_audience(seat.table, audience)
    result = free.roll(terms, request.die)
    made = rolling.new_roll(request, seat.table, [Throw(cast.roller(request, seat.character), result)], note)
    return await _log(request, seat, made, audience, result.expression)


def ready(request: Request, table: Table, character: Character | None, ask: Ask) -> Side:
    """The character's rule set picks the grammar; with no character, the table's does."""
    if character is None:
        line = games.read(table.rules, ask.what, [], ask.fields)
        return Side(request.who, games.prepare(line, None, table.house))
    line = games.read(character.sheet.rules, ask.what, [character.sheet], ask.fields)
    return rolling.side_of(character, line, table)


async def line_up(server: Server, request: Request, seat: Seat, ask: Ask) -> party.Lineup:
    """Whom a SysAdmin's line is for: the character named, else the party, or nobody if it needs no sheet."""
    table = seat.table
    if ask.character is not None:
        return party.Lineup(
            [ready(request, table, await cast.to_edit(server, request, seat, ask.character), ask)], []
        )
    members = await server.characters.party(table)
    if not members and not is_bare(ask.what):
        raise Refusal(cast.NO_PARTY)
    line = games.read(table.rules, ask.what, [each.sheet for each in members], ask.fields)
    if line.bare:
        return party.Lineup([Side(Who("The SysAdmin"), games.prepare(line, None, table.house))], [])
    return party.line_up(members, line, table)


async def _log(
    request: Request, seat: Seat, made: Roll, audience: Audience, asked: str
) -> Roll | Receipt | None:
    if audience == "everyone":
        return await rolling.log_openly(request, seat, made)
    await rolling.log_for_sysadmins(request, seat, made, audience)
    return Receipt(made.throws[0].who.name, asked, made.note) if audience == "blind" else None
