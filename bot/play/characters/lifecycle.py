"""A character's life: made, chosen, handed over, retired and deleted."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access, changes, choosing
from bot.play.characters.changes import Change
from bot.play.fights import places
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import games, limits
from bot.rules.refusal import Refusal
from bot.rules.sheets import editor
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.text.names import valid_name
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class Given(Subject, kind="given"):
    name: str
    owner: int


class Roster(NamedTuple):
    characters: list[Character]
    active: Character | None


class SheetView(NamedTuple):
    character: Character
    table: Table
    may_play: bool


async def create(
    request: Request,
    name: str,
    rules: games.Rules | None,
    typed: SheetText,
    *,
    npc: bool = False,
    by_line: bool = False,
) -> Secret[SheetView]:
    """Make an NPC, or a character that becomes the member's active one."""
    async with db.changing(request) as server:
        table = await (request.sysadmin_table(server) if npc else request.table(server))
        sheet = editor.build(rules or table.rules, typed.entries(by_line=by_line))
        character = changes.new_character(request, table, valid_name(name), sheet, npc=npc)
        await changes.check_room(server, character)
        await changes.begin(server, request, character)
        await changes.note(server, request, "edit")
        if not npc:
            await server.tables.activate(table.id, character, request.location)
        return secret_view(request, SheetView(character, table, may_play=True))


async def view(request: Request, typed: str | None, member: int | None) -> Secret[SheetView]:
    return secret_view(request, await share(request, typed, member))


async def share(request: Request, typed: str | None, member: int | None) -> SheetView:
    """Load a sheet that the member has chosen to show to the channel, even if it is an NPC's."""
    async with db.reading(request) as server:
        state = await request.state(server)
        if typed is not None:
            allowed = await access.visible(server, request, state.table)
            theirs = [each for each in allowed if member in (None, each.owner)]
            character = await access.load(server, choosing.choose(typed, theirs, request))
        elif member is None or member == request.member:
            character = await access.to_edit(server, request, state, None)
        else:
            character = choosing.active_of(member, await server.characters.party(state.table))
        return _view(request, state.table, character)


async def view_again(request: Request, id_: int) -> Secret[SheetView]:
    async with db.reading(request) as server:
        table = await request.table(server)
        character = await access.load(server, access.by_id(id_, await access.visible(server, request, table)))
        return secret_view(request, _view(request, table, character))


def secret_view(request: Request, shown: SheetView) -> Secret[SheetView]:
    return access.secret(shown, request, shown.table, [shown.character])


async def roster(request: Request) -> Roster:
    async with db.reading(request) as server:
        active = (await request.state(server)).character
        return Roster(await server.characters.owned_by(request.member), active)


async def use(request: Request, typed: str, *, as_companion: bool = False) -> SheetView:
    async with db.changing(request) as server:
        table, active, *_ = await request.state(server)
        character = choosing.choose(typed, await server.characters.owned_by(request.member), request)
        if as_companion:
            await _bring_along(server, request, table, character, active)
        else:
            await server.tables.activate(table.id, character, request.location)
        await changes.note(server, request, "party")
        await places.set_away(server, request, [character.id], table.id, is_away=False)
        return SheetView(replace(character, is_companion=as_companion), table, may_play=True)


async def _bring_along(
    server: GuildStore, request: Request, table: Table, character: Character, active: Character | None
) -> None:
    if active in (None, character):
        raise Refusal(
            "A companion goes beside your active character, so choose that one first with /character use."
        )
    await server.tables.add_companion(table.id, character)
    own = [
        each
        for each in await server.characters.active_at(table.id)
        if each.is_companion and each.owner == request.member
    ]
    limits.at_most("companions for a member", own, limits.COMPANIONS)


async def retire(request: Request, typed: str | None) -> Character:
    async with db.changing(request) as server:
        state = await request.state(server)
        character = await access.to_edit(server, request, state, typed)
        is_here = any(each.id == character.id for each in await access.at_the_table(server, state.table))
        if not (is_here or character in await server.characters.active_at(state.table.id)):
            raise Refusal(f"{character.name} isn't in this table's party. /table show lists who is.")
        await server.tables.deactivate(character, state.table.id)
        await changes.note(server, request, "party")
        await places.set_away(server, request, [character.id], state.table.id, is_away=True)
        return character


async def give(request: Request, typed: str, member: int) -> None:
    """Hand a character over without its earlier versions, which may hold a SysAdmin's secrets."""
    async with db.changing(request) as server:
        before = await _own_or_npc(server, request, typed)
        if before.fight:
            raise Refusal(f"{before.name} is a copy, which ends with its fight. Give the NPC that it copies.")
        if before.owner == member:
            raise Refusal(f"{before.name} is already yours. Choose another member.")
        table, active, *_ = await server.tables.member_state(request.location, member)
        given = replace(before, owner=member, table_id=None)
        await changes.check_room(server, given)
        await changes.begin(server, request, given)
        await server.tables.deactivate(given)
        await changes.note(server, request, "gift")
        if active is None and given.sheet.rules == table.rules:
            await server.tables.activate(table.id, given, request.location)
        await outbox.answer(server, request, table.id, Given(given.name, member))
        await places.set_away(server, request, [given.id], table.id, is_away=False)


async def to_delete(request: Request, typed: str) -> Secret[Character]:
    async with db.reading(request) as server:
        character = await _own_or_npc(server, request, typed)
        return access.secret(character, request, await request.table(server), [character])


async def delete(request: Request, id_: int) -> Secret[list[Change]]:
    async with db.changing(request) as server:
        table = await request.table(server)
        allowed = [
            each
            for each in await access.playable(server, request, table)
            if access.may_give_or_delete(request, each)
        ]
        character = await access.load(server, access.by_id(id_, allowed))
        return await changes.save(
            server, request, table, [(character, replace(character, deleted_at=request.now))]
        )


async def _own_or_npc(server: GuildStore, request: Request, typed: str) -> Character:
    character = await access.to_edit(server, request, await request.state(server), typed)
    if not access.may_give_or_delete(request, character):
        raise Refusal(f"Only its owner can give away or delete {character.name}. Try /character retire.")
    return character


def _view(request: Request, table: Table, character: Character) -> SheetView:
    may_play = character.owner == request.member or request.is_sysadmin(table)
    return SheetView(character, table, may_play=may_play)
