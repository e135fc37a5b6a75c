"""A character's life: made, chosen, handed over, retired and deleted."""

from dataclasses import replace
from typing import NamedTuple

from bot.play import cast, changes
from bot.play.changes import Change
from bot.play.request import Request
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import games
from bot.rules.entries import Typed
from bot.rules.names import valid_name
from bot.rules.refusal import Refusal
from bot.store.server import Server


class Roster(NamedTuple):
    characters: list[Character]
    active: Character | None


class Viewed(NamedTuple):
    character: Character
    may_play: bool
    table: Table


async def create(
    request: Request,
    name: str,
    rules: games.Rules | None,
    typed: Typed,
    *,
    npc: bool = False,
    by_line: bool = False,
) -> Viewed:
    """Make an NPC, or a character that becomes the member's active one."""
    async with request.writing() as server:
        table = await (request.sysadmin_table(server) if npc else request.table(server))
        sheet = games.build(rules or table.rules, typed.entries(by_line=by_line))
        character = changes.new_character(request, table, valid_name(name), sheet, npc=npc)
        await changes.check_room(server, character)
        await changes.begin(server, request, character)
        await changes.note(server, request, "edit")
        if not npc:
            await server.tables.sit(table.place, character, request.spot)
        return Viewed(character, True, table)


async def view(request: Request, typed: str | None, member: int | None) -> Viewed:
    async with request.reading() as server:
        seat = await request.seat(server)
        if typed is not None:
            allowed = await cast.visible(server, request, seat.table)
            character = cast.choose(
                typed, [each for each in allowed if member in (None, each.owner)], request
            )
        elif member in (None, request.member):
            character = await cast.to_edit(server, request, seat, None)
        else:
            character = cast.seated(member or 0, await server.characters.party(seat.table))
        return _viewed(request, seat.table, character)


async def view_again(request: Request, id_: int) -> Viewed:
    async with request.reading() as server:
        table = await request.table(server)
        return _viewed(request, table, cast.by_id(id_, await cast.visible(server, request, table)))


async def roster(request: Request) -> Roster:
    async with request.reading() as server:
        active = (await request.seat(server)).character
        return Roster(await server.characters.owned_by(request.member), active)


async def use(request: Request, typed: str) -> Viewed:
    async with request.writing() as server:
        table = await request.table(server)
        character = cast.choose(typed, await server.characters.owned_by(request.member), request)
        await server.tables.sit(table.place, character, request.spot)
        await changes.note(server, request, "party")
        return Viewed(character, True, table)


async def retire(request: Request, typed: str | None) -> Character:
    async with request.writing() as server:
        seat = await request.seat(server)
        character = await cast.to_edit(server, request, seat, typed)
        if character not in await server.characters.active_at(seat.table.place):
            raise Refusal(f"{character.name} isn't in this table's party. /table show lists who is.")
        await server.tables.stand(character, seat.table.place)
        await changes.note(server, request, "party")
        return character


async def give(request: Request, typed: str, member: int) -> Character:
    """Hand a character over without its earlier versions, which may hold a SysAdmin's secrets."""
    async with request.writing() as server:
        before = await _disposable(server, request, typed)
        if before.owner == member:
            raise Refusal(f"{before.name} is already yours. Choose another member.")
        table, active, _ = await server.tables.seat(request.spot, member)
        given = replace(before, owner=member, home=None)
        await changes.check_room(server, given)
        await changes.begin(server, request, given)
        await server.tables.stand(given)
        await changes.note(server, request, "gift")
        if active is None and given.sheet.rules == table.rules:
            await server.tables.sit(table.place, given, request.spot)
        return given


async def to_delete(request: Request, typed: str) -> Character:
    async with request.reading() as server:
        return await _disposable(server, request, typed)


async def delete(request: Request, id_: int) -> Change:
    async with request.writing() as server:
        table = await request.table(server)
        allowed = [
            each for each in await cast.playable(server, request, table) if cast.may_dispose(request, each)
        ]
        character = cast.by_id(id_, allowed)
        return await changes.save(server, request, character, replace(character, deleted_at=request.now))


async def _disposable(server: Server, request: Request, typed: str) -> Character:
    character = await cast.to_edit(server, request, await request.seat(server), typed)
    if not cast.may_dispose(request, character):
        raise Refusal(f"Only its owner can give away or delete {character.name}. Try /character retire.")
    return character


def _viewed(request: Request, table: Table, character: Character) -> Viewed:
    return Viewed(character, character.owner == request.member or request.runs(table), table)
