"""Saving a character, with what it was before, and going back."""

from collections.abc import Sized
from dataclasses import replace
from typing import NamedTuple

from bot.play import cast
from bot.play.request import DAY, Request
from bot.records.character import Character, Revision
from bot.records.table import Table
from bot.rules import limits
from bot.rules.games import Sheet
from bot.rules.names import exactly
from bot.rules.refusal import Refusal
from bot.store.rows import new_id
from bot.store.server import Server


class Change(NamedTuple):
    """With no `before` the character was added, and with no `after` it was removed."""

    before: Character | None
    after: Character | None


def new_character(request: Request, table: Table, name: str, sheet: Sheet, *, npc: bool) -> Character:
    owner, home = (None, table.place) if npc else (request.member, None)
    return Character(new_id(), name, sheet, owner, home, changed_by=request.member, changed_at=request.now)


async def peers(server: Server, character: Character) -> list[Character]:
    """The others among which a character's name must be unique: its owner's, or its table's NPCs."""
    if character.owner is None:
        everyone = await server.characters.npcs(character.home or 0)
    else:
        everyone = await server.characters.owned_by(character.owner)
    return [each for each in everyone if each.id != character.id]


def check_room(character: Character, others: list[Character]) -> None:
    whose = "This table already has an NPC" if character.is_npc else "Its owner already has a character"
    if taken := exactly(character.name, (each.name for each in others)):
        raise Refusal(f"{whose} named {taken}. Choose another name, or rename that one first.")
    check_count([*others, character], npc=character.is_npc)


def check_count(characters: Sized, *, npc: bool) -> None:
    what, limit = ("NPCs at a table", limits.NPCS) if npc else ("characters for a member", limits.CHARACTERS)
    limits.at_most(what, characters, limit)


async def save(server: Server, request: Request, before: Character | None, after: Character) -> Change:
    """Save a change that Undo can reverse."""
    if after == before:
        return Change(before, after)
    saved = await _write(server, request, after)
    was = before or after
    await server.characters.remember(
        Revision(
            after.id,
            was.version,
            request.id,
            request.member,
            request.now,
            was.name,
            before.sheet if before else None,
        )
    )
    return Change(before, None if saved.deleted_at else saved)


async def undo(request: Request, typed: str | None) -> list[Change]:
    """Reverse one character's last change or, with no name, all that the member's last change touched."""
    async with request.writing() as server:
        table, _ = await request.seat(server)
        deleted = await server.characters.deleted(
            request.member, table.place if request.runs(table) else None
        )
        allowed = [*await cast.playable(server, request, table), *deleted]
        if typed is not None:
            allowed = [cast.choose(typed, allowed, request)]
        by_id = {each.id: each for each in allowed}
        revisions = await server.characters.last_revisions(by_id, since=request.now - limits.UNDO_DAYS * DAY)
        if typed is None:
            revisions = [
                r for r in revisions if request.member in (r.changed_by, by_id[r.character_id].owner)
            ]
        if not revisions:
            raise Refusal(f"There is nothing to undo. Changes can be undone for {limits.UNDO_DAYS} days.")
        last = max(revision.change_id for revision in revisions)
        return [
            await _revert(server, request, by_id[revision.character_id], revision)
            for revision in revisions
            if revision.change_id == last
        ]


async def _revert(server: Server, request: Request, character: Character, revision: Revision) -> Change:
    if revision.sheet is None:
        await server.characters.erase(character.id)
        return Change(character, None)
    restored = replace(character, name=revision.name, sheet=revision.sheet, deleted_at=None)
    if character.deleted_at or restored.name != character.name:
        check_room(restored, await peers(server, restored))
    await server.characters.drop_revisions(character.id, revision.version)
    return Change(None if character.deleted_at else character, await _write(server, request, restored))


async def _write(server: Server, request: Request, character: Character) -> Character:
    stamped = replace(
        character, version=character.version + 1, changed_by=request.member, changed_at=request.now
    )
    await server.characters.save(stamped)
    return stamped
