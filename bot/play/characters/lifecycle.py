"""A character's life: made, chosen, handed over, retired and deleted."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access, changes, choosing, company
from bot.play.characters.changes import Change
from bot.play.fights import places
from bot.play.fights import state as fights
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.secret import Secret
from bot.play.tables import scenes
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import games, limits
from bot.rules.refusal import Ambiguity, Choice, Refusal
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
    is_in_scene: bool = True  # or there is none here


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
        rules = rules or table.rules
        sheet = editor.build(rules, typed.entries(by_line=by_line, score=games.GAMES[rules].score))
        character = changes.new_character(request, table, valid_name(name), sheet, npc=npc)
        await changes.check_room(server, character)
        await changes.begin(server, request, character)
        await changes.note(server, request, "edit")
        shown = SheetView(character, table, may_play=True)
        if not npc:
            await server.tables.activate(table.id, character, request.location)
            shown = shown._replace(is_in_scene=await scenes.follow_choice(server, request, table, character))
        return secret_view(request, shown)


async def view(request: Request, typed: str | None, member: int | None) -> Secret[SheetView]:
    return secret_view(request, await _find(request, typed, member))


async def share(request: Request, typed: str | None, member: int | None) -> SheetView:
    """Load a sheet that the member has chosen to show to the channel, even if it is an NPC's."""
    return _without_notes(await _find(request, typed, member))


async def _find(request: Request, typed: str | None, member: int | None) -> SheetView:
    async with db.reading(request) as server:
        state = await request.state(server)
        if typed is not None:
            allowed = await access.visible(server, request, state.table)
            theirs = [each for each in allowed if member in (None, each.owner)]
            character = await access.load(server, choosing.choose(typed, theirs, request))
        elif member is None or member == request.member:
            character = await access.to_edit(server, request, state, None)
        else:
            character = choosing.active_of(
                member, (await company.loaded(server, state.table, request.channel)).everyone
            )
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
    """Choose a member's own character or, for a SysAdmin, bring back another's."""
    async with db.changing(request) as server:
        table = await request.table(server)
        character = await access.load(
            server, choosing.choose(typed, await access.usable(server, request, table), request)
        )
        theirs = [
            each for each in await server.characters.active_at(table.id) if each.owner == character.owner
        ]
        active = next((each for each in theirs if not each.is_companion), None)
        if as_companion:
            await _bring_along(server, table, character, active)
        elif active and character.owner != request.member:
            raise Refusal(
                f"The player of {character.name} now plays {active.name}, and only they can switch. "
                "Add “companion: True” to bring both, or name it under players in /gm party, for one scene."
            )
        else:
            await server.tables.activate(table.id, character, request.location)
        await changes.note(server, request, "party")
        is_in_scene = await scenes.follow_choice(server, request, table, character, as_companion=as_companion)
        await places.set_away(server, request, [character.id], table.id, is_away=False)
        return SheetView(
            replace(character, is_companion=as_companion), table, may_play=True, is_in_scene=is_in_scene
        )


async def _bring_along(
    server: GuildStore, table: Table, character: Character, active: Character | None
) -> None:
    if active in (None, character):
        raise Refusal(
            "A companion goes beside an active character, so choose that one first with /character use."
        )
    await server.tables.add_companion(table.id, character)
    own = [
        each
        for each in await server.characters.active_at(table.id)
        if each.is_companion and each.owner == character.owner
    ]
    limits.at_most("companions for a member", own, limits.COMPANIONS)


async def retire(request: Request, typed: str | None) -> Character:
    async with db.changing(request) as server:
        state = await request.state(server)
        character = await access.to_edit(server, request, state, typed)
        is_here = any(
            each.id == character.id for each in (await company.listed(server, state.table)).everyone
        )
        if not (is_here or character in await server.characters.active_at(state.table.id)):
            raise Refusal(f"{character.name} isn't in this table's party. /table show lists who is.")
        await server.tables.deactivate(character, state.table.id)
        await changes.note(server, request, "party")
        await places.set_away(server, request, [character.id], state.table.id, is_away=True)
        return character


async def give(request: Request, typed: str, member: int, notes: str | None) -> None:
    """Hand a character over without its earlier versions, which may hold a SysAdmin's secrets."""
    async with db.changing(request) as server:
        before = await _own_or_npc(server, request, typed)
        if before.fight:
            raise Refusal(f"{before.name} is a copy, which ends with its fight. Give the NPC that it copies.")
        if before.owner == member:
            raise Refusal(f"{before.name} is already yours. Choose another member.")
        if before.is_npc and before.sheet.notes and notes is None:
            choices = [Choice("Give the notes too", "keep"), Choice("Erase the notes", "erase")]
            raise Ambiguity(
                f"{before.name} has notes, which its new owner could read. What of them?", choices, "notes"
            )
        table, active, *_ = await server.tables.member_state(request.location, member)
        sheet = replace(before.sheet, notes="") if notes == "erase" else before.sheet
        given = replace(before, sheet=sheet, owner=member, table_id=None)
        await changes.check_room(server, given)
        await changes.begin(server, request, given)
        await server.tables.unseat(given)
        for fight in await fights.those_with(server, [given.id]):  # where it keeps its place
            await server.tables.remember(fight.table_id, given)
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
    shown = SheetView(character, table, may_play=may_play)
    return shown if may_play else _without_notes(shown)


def _without_notes(shown: SheetView) -> SheetView:
    character = shown.character
    return shown._replace(character=replace(character, sheet=replace(character.sheet, notes="")))
