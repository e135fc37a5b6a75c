"""Rolling a Check or free dice."""

from dataclasses import dataclass, replace

from bot.play import cast, party, rolling
from bot.play.characters import Viewed
from bot.play.request import Request
from bot.play.rolling import Dispatch, Side
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.roll import Audience, HiddenRoll, Roll, RollKind, Throw, Who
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


async def roll(request: Request, ask: Ask, audience: Audience) -> Roll | Dispatch:
    note = valid_note(ask.note)
    seat = await request.own_seat()
    table, character = seat.table, await cast.rolling_as(request, seat, ask.character)
    side = ready(request, table, character, ask)
    rolling.check_audience(table, audience)
    made = rolling.new_roll(request, table, [side.throw(request.die)], note)
    if character and not (seat.character or ask.character):
        made = replace(made, outside_party=True)
    return await rolling.log(request, table, made, audience, str(side.check.line))


async def roll_from_sheet(request: Request, character: int, name: str) -> tuple[Viewed, Roll]:
    async with request.reading() as server:
        table, _ = await request.seat(server)
        found = cast.by_id(character, await cast.playable(server, request, table))
    if name not in found.sheet.rollable():
        raise Refusal(f"{name} is no longer on that sheet. Open it again with /sheet.")
    side = ready(request, table, found, Ask(name))
    made = await request.store.log(rolling.new_roll(request, table, [side.throw(request.die)]))
    return Viewed(found, True, table.house), made


async def roll_silently(request: Request, ask: Ask) -> Secret[HiddenRoll]:
    """For one character or, with none named, for the whole party."""
    async with request.reading() as server:
        seat = await request.sysadmin_seat(server)
        note = valid_note(ask.note)
        sides, skipped = await line_up(server, request, seat, ask)
    throws = [side.throw(request.die) for side in sides]
    kind: RollKind = "party" if ask.character is None and sides[0].who.character else "single"
    return await rolling.log_silently(
        request, rolling.new_roll(request, seat.table, throws, note, kind, skipped)
    )


async def roll_free(request: Request, dice: str, audience: Audience, note: str | None) -> Roll | Dispatch:
    terms, note = free.read(dice), valid_note(note)
    table, character = await request.own_seat()
    rolling.check_audience(table, audience)
    result = free.roll(terms, request.die)
    made = rolling.new_roll(request, table, [Throw(cast.roller(request, character), result)], note)
    return await rolling.log(request, table, made, audience, result.expression)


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
    members = await server.characters.party(table.place)
    if not members and not is_bare(ask.what):
        raise Refusal(cast.NO_PARTY)
    lines = party.read(ask.what, members, table, ask.fields)
    if lines[0].bare:
        return party.Lineup([Side(Who("The SysAdmin"), games.prepare(lines[0], None, table.house))], [])
    return party.line_up(members, lines, table)
