"""Characters, NPCs, and their earlier versions."""

import asyncio
from collections.abc import Collection, Iterable
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import Row, literal, or_, select, union_all

from bot.records.character import ChangeKind, Character, Revision
from bot.records.table import Table
from bot.rules.games import Sheet
from bot.rules.names import key
from bot.store.rows import Condition, GuildQueries, dump, load
from bot.store.schema import active_characters, changes, characters, companions, revisions

LIVING = characters.c.deleted_at.is_(None)


@lru_cache(maxsize=64)
def _sheet(text: str) -> Sheet:
    """Read a sheet. Each keystroke of a line asks for the same few."""
    sheet: Sheet = load(Sheet, text)
    return sheet


def character_from(row: Row[*tuple[Any, ...]], *, is_companion: bool = False) -> Character:
    return Character(
        row.id,
        row.name,
        partial(_sheet, row.sheet),
        row.owner,
        row.table_id,
        row.version,
        row.changed_by,
        row.changed_at,
        row.deleted_at,
        row.portrait or "",
        row.copy_of,
        row.fight,
        is_companion,
    )


def _revision_from(row: Row[*tuple[Any, ...]]) -> Revision:
    sheet = row.sheet and load(Sheet, row.sheet)
    return Revision(
        row.character_id,
        row.version,
        row.change_id,
        row.changed_by,
        row.changed_at,
        row.name,
        sheet,
        bool(row.undoable),
    )


class Characters(GuildQueries):
    async def get(self, id_: int) -> Character | None:
        return next(iter(await self._where(characters.c.id == id_, LIVING)), None)

    async def among(self, ids: Collection[int]) -> list[Character]:
        return await self._where(characters.c.id.in_(ids), LIVING)

    async def owned_by(self, member: int) -> list[Character]:
        return await self._where(characters.c.owner == member, LIVING)

    async def npcs(self, table_id: int) -> list[Character]:
        return await self._where(characters.c.owner.is_(None), characters.c.table_id == table_id, LIVING)

    async def party(self, table: Table) -> list[Character]:
        """Return the active characters and companions at a table that belong to its game."""
        return [each for each in await self.active_at(table.id) if each.sheet.rules == table.rules]

    async def active_at(self, table_id: int) -> list[Character]:
        active_of = select(active_characters.c.character_id).where(
            self._here(active_characters, active_characters.c.table_id == table_id)
        )
        beside = select(companions.c.character_id).where(
            self._here(companions, companions.c.table_id == table_id)
        )
        chosen = union_all(
            active_of.add_columns(literal(0).label("is_companion")), beside.add_columns(literal(1))
        ).subquery()
        query = select(characters, chosen.c.is_companion).join(
            chosen, chosen.c.character_id == characters.c.id
        )
        rows = await self._all(query.where(self._here(characters, LIVING)))
        return _by_name(character_from(row, is_companion=bool(row.is_companion)) for row in rows)

    async def sharing_a_sheet(self, original: int) -> list[Character]:
        """Return an NPC's copies and, if it has any, the NPC itself unless it has been given away."""
        copies = await self._where(characters.c.copy_of == original, LIVING)
        return [*copies, *(each for each in await self.among([original]) if each.is_npc)] if copies else []

    async def deleted(self, member: int, npcs_of: int | None) -> list[Character]:
        """Return a member's deleted characters and, with `npcs_of`, that table's deleted NPCs."""
        theirs = [characters.c.owner == member] + (
            [] if npcs_of is None else [characters.c.table_id == npcs_of]
        )
        return await self._where(or_(*theirs), ~LIVING)

    async def save(self, *saved: Character) -> None:
        rows = (
            {name: value for name, value in vars(each).items() if name in characters.c}
            | {"sheet": dump(each.sheet)}
            for each in saved
        )
        await self._put_all(characters, list(rows))

    async def originals(self) -> set[int]:
        """Return the NPCs that have copies."""
        query = select(characters.c.copy_of).where(self._here(characters, characters.c.copy_of.is_not(None)))
        return {row.copy_of for row in await self._all(query)}

    async def remember(self, *kept: Revision) -> None:
        rows = (
            vars(each) | {"sheet": each.sheet and dump(each.sheet), "undoable": int(each.undoable)}
            for each in kept
        )
        await self._put_all(revisions, list(rows))

    async def last_revisions(self, ids: Collection[int], since: int) -> list[Revision]:
        """Return, for each character, what the next Undo would go back to."""
        later = revisions.alias("later")
        is_last = (
            ~select(later)
            .where(later.c.character_id == revisions.c.character_id, later.c.version > revisions.c.version)
            .exists()
        )
        query = self._select(
            revisions, revisions.c.character_id.in_(ids), revisions.c.changed_at >= since, is_last
        )
        rows = await self._all(query)
        return await asyncio.to_thread(lambda: [*map(_revision_from, rows)])

    async def drop_revisions(self, ids: Collection[int], change: int | None = None) -> None:
        """Drop some characters' earlier versions: those of one change, or all."""
        only = [] if change is None else [revisions.c.change_id == change]
        await self._delete(revisions, revisions.c.character_id.in_(ids), *only)

    async def note_change(self, id_: int, member: int, now: int, kind: ChangeKind) -> None:
        await self._put(changes, id=id_, member=member, made_at=now, kind=kind)

    async def last_change(self, member: int, since: int) -> tuple[int, ChangeKind] | None:
        """Return the id and kind of the last thing that a member did to any character."""
        query = self._select(changes, changes.c.member == member, changes.c.made_at >= since)
        rows = await self._all(query.order_by(changes.c.id.desc()).limit(1))
        return (rows[0].id, rows[0].kind) if rows else None

    async def drop_change_if_undone(self, id_: int) -> None:
        left = self._select(revisions, revisions.c.change_id == id_).exists()
        await self._delete(changes, changes.c.id == id_, ~left)

    async def _where(self, *conditions: Condition) -> list[Character]:
        return _by_name(map(character_from, await self._all(self._select(characters, *conditions))))


def _by_name(found: Iterable[Character]) -> list[Character]:
    return sorted(found, key=lambda character: (key(character.name), character.owner or 0))
