"""Saving a character, with what it was before."""

from collections.abc import Sequence, Sized
from dataclasses import replace
from typing import NamedTuple

from bot.play.characters import access
from bot.play.fights import state as fights
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import ChangeKind, Character, Revision
from bot.records.table import Table
from bot.rules import games, limits
from bot.rules.games import Sheet
from bot.rules.names import exactly
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.rows import new_id


class Change(NamedTuple):
    """With no `before` the character was added, and with no `after` it was removed."""

    before: Character | None
    after: Character | None


def new_character(request: Request, table: Table, name: str, sheet: Sheet, *, npc: bool) -> Character:
    owner, table_id = (None, table.id) if npc else (request.member, None)
    return Character(
        new_id(), name, sheet, owner, table_id, changed_by=request.member, changed_at=request.now
    )


async def check_room(server: GuildStore, character: Character) -> None:
    """Refuse a repeated name, or one too many, among one owner's characters or one table's NPCs."""
    if character.owner is None:
        everyone = await server.listing.npcs(character.table_id or 0)
    else:
        everyone = await server.listing.owned_by(character.owner)
    others = [each for each in everyone if each.id != character.id]
    whose = "This table already has an NPC" if character.is_npc else "Its owner already has a character"
    if taken := exactly(character.name, (each.name for each in others)):
        raise Refusal(f"{whose} named {taken}. Choose another name, or rename that one first.")
    check_count([*(each for each in others if not each.fight), character], npc=character.is_npc)


def check_count(characters: Sized, *, npc: bool) -> None:
    what, limit = ("NPCs at a table", limits.NPCS) if npc else ("characters for a member", limits.CHARACTERS)
    limits.at_most(what, characters, limit)


async def save(
    server: GuildStore, request: Request, table: Table, pairs: Sequence[tuple[Character, Character]]
) -> Secret[list[Change]]:
    return access.secret(
        await save_all(server, request, pairs), request, table, (after for _, after in pairs)
    )


async def save_all(
    server: GuildStore, request: Request, pairs: Sequence[tuple[Character | None, Character]]
) -> list[Change]:
    """Save characters, each with what it was before, as one change that Undo can reverse."""
    changed = [(before, after) for before, after in pairs if after != before]
    await write(server, request, *(after for _, after in changed))
    await server.characters.remember(
        *(_revision(request, before or after, before.sheet if before else None) for before, after in changed)
    )
    await note(server, request, "edit" if changed else "nothing")
    await fights.redraw_those_with(server, request, [after.id for _, after in changed])
    return [Change(before, None if after.deleted_at else after) for before, after in pairs]


async def begin(server: GuildStore, request: Request, *characters: Character) -> None:
    """Save characters that are new to their owner. Undo stops here, and nothing earlier is kept."""
    await write(server, request, *characters)
    await server.characters.drop_revisions([each.id for each in characters])
    await server.characters.remember(*(_revision(request, each, None, undoable=False) for each in characters))


async def note(server: GuildStore, request: Request, kind: ChangeKind) -> None:
    """Record the last thing that the member did, so that a bare Undo doesn't reach past it."""
    await server.characters.note_change(request.id, request.member, request.now, kind)


def _revision(request: Request, was: Character, sheet: Sheet | None, *, undoable: bool = True) -> Revision:
    return Revision(was.id, was.version, request.id, request.member, request.now, was.name, sheet, undoable)


async def write(server: GuildStore, request: Request, *characters: Character) -> list[Character]:
    stamped = [
        replace(each, version=each.version + 1, changed_by=request.member, changed_at=request.now)
        for each in characters
    ]
    await server.characters.save(*stamped)
    edited_npcs = [each for each in stamped if each.is_npc and each.version > 1]
    originals = await server.characters.originals() if edited_npcs else set()
    for npc in {
        each.copy_of or each.id: each for each in edited_npcs if (each.copy_of or each.id) in originals
    }.values():
        await _share(server, npc)
    return stamped


async def _share(server: GuildStore, npc: Character) -> None:
    """Give an NPC's sheet to the others that share it. Each keeps its own counters and conditions."""
    others = await server.characters.sharing_a_sheet(npc.copy_of or npc.id)
    shared = (
        (each, games.with_status(npc.sheet, each.sheet))
        for each in others
        if each.sheet.rules == npc.sheet.rules
    )
    await server.characters.save(
        *(
            replace(each, sheet=sheet, version=each.version + 1)
            for each, sheet in shared
            if sheet != each.sheet
        )
    )
