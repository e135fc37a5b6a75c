"""Saving a character, with what it was before."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import replace
from typing import NamedTuple

from bot.play.characters import access, copies
from bot.play.fights import taking
from bot.play.request import Request
from bot.play.secret import Secret
from bot.play.status import ledger
from bot.records.character import ChangeKind, Character
from bot.records.status import StatusChange
from bot.records.table import SERVER_TABLE, Table
from bot.rules import any_sheet, limits
from bot.rules.games import Sheet
from bot.rules.refusal import Refusal
from bot.rules.sheets import differences
from bot.rules.text.names import exactly
from bot.store.guild import GuildStore
from bot.store.queries.characters import CharacterRows
from bot.store.queries.revisions import Stamp
from bot.store.rows import new_id


class Change(NamedTuple):
    """With no `before` the character was added, and with no `after` it was removed."""

    before: Character | None
    after: Character | None


class Planned(NamedTuple):
    edited: list[tuple[Character, Character]]  # those of whom more than the status changes
    added: list[int]
    status_changes: list[StatusChange]
    rows: CharacterRows


def new_character(request: Request, table: Table, name: str, sheet: Sheet, *, npc: bool) -> Character:
    owner, table_id = (None, table.id) if npc else (request.member, None)
    return Character(
        new_id(), name, sheet, owner, table_id, changed_by=request.member, changed_at=request.now
    )


async def check_room(server: GuildStore, character: Character) -> None:
    """Refuse a repeated name, or one too many, among one owner's characters or one table's NPCs."""
    if character.owner is not None:
        everyone = await server.listing.owned_by(character.owner)
    else:
        everyone = await server.listing.npcs(
            SERVER_TABLE if character.table_id is None else character.table_id
        )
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
    await save_all(server, request, plan(request, table, pairs))
    shown = [Change(before, None if after.deleted_at else after) for before, after in pairs]
    return access.secret(shown, request, table, (after for _, after in pairs))


def plan(
    request: Request,
    table: Table,
    pairs: Sequence[tuple[Character | None, Character]],
    cut_off: Mapping[int, Mapping[str, int]] | None = None,
) -> Planned:
    """Work out what is to be written. Each pair is a character as it is stored, and as it is to be."""
    changed = [(before, after) for before, after in pairs if after != before]
    edited, status_changes, cause = [], [], ledger.cause_of(request, table)
    for before, after in changed:
        if before is None:
            continue
        if _lasting(before) != _lasting(after):
            edited.append((before, after))
        if difference := differences.between(before.sheet, after.sheet, (cut_off or {}).get(before.id, {})):
            status_changes.append(ledger.new_change(before, cause, difference))
    added = [after.id for before, after in changed if not before]
    return Planned(edited, added, status_changes, stamped(request, (after for _, after in changed)))


def _lasting(character: Character) -> Character:
    return replace(character, sheet=any_sheet.fresh(character.sheet))


async def save_all(server: GuildStore, request: Request, planned: Planned) -> None:
    """Save characters as one change that Undo can reverse: each sheet as it was, and each status's change."""
    sharing = await copies.sharing(server, planned.edited, planned.rows.characters)
    edited = {after.id for _, after in planned.edited}
    # An edit to a copy is kept with its original too, since the copy will end with its fight.
    await server.revisions.keep(edited | {each.id for each in sharing if not each.copy_of}, _stamp(request))
    await server.characters.save(planned.rows)
    await server.characters.save(CharacterRows(sharing))
    await server.revisions.mark_new(planned.added, _stamp(request), undoable=True)
    await server.status_changes.save(planned.status_changes)
    await note(server, request, "edit" if planned.rows.characters else "nothing")
    await taking.follow(server, request, [each.id for each in planned.rows.characters])


async def begin(server: GuildStore, request: Request, *characters: Character) -> None:
    """Save characters that are new to their owner. Undo stops here, and nothing earlier is kept."""
    ids = [each.id for each in characters]
    await server.characters.save(stamped(request, characters))
    await server.revisions.drop(ids)
    await server.status_changes.erase_those_of(ids)
    await server.revisions.mark_new(ids, _stamp(request), undoable=False)


async def note(server: GuildStore, request: Request, kind: ChangeKind) -> None:
    """Record the last thing that the member did, so that a bare Undo doesn't reach past it."""
    await server.revisions.note_change(request.id, request.member, request.now, kind)


def _stamp(request: Request) -> Stamp:
    return Stamp(request.id, request.member, request.now)


def stamped(request: Request, characters: Iterable[Character]) -> CharacterRows:
    return CharacterRows(
        replace(each, version=each.version + 1, changed_by=request.member, changed_at=request.now)
        for each in characters
    )
