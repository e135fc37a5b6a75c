"""Characters, NPCs, and their earlier versions."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Row, or_, select

from bot.records.character import Character, Revision
from bot.rules.games import Sheet
from bot.rules.names import key
from bot.store.rows import Bound, Condition, codec, dump
from bot.store.schema import characters, revisions, seats

LIVING = characters.c.deleted_at.is_(None)


def character_from(row: Row[*tuple[Any, ...]]) -> Character:
    sheet = codec(Sheet).validate_json(row.sheet)
    return Character(
        row.id,
        row.name,
        sheet,
        row.owner,
        row.home,
        row.version,
        row.changed_by,
        row.changed_at,
        row.deleted_at,
    )


class Characters(Bound):
    async def get(self, id_: int) -> Character | None:
        return next(iter(await self._where(characters.c.id == id_, LIVING)), None)

    async def owned_by(self, member: int) -> list[Character]:
        return await self._where(characters.c.owner == member, LIVING)

    async def npcs(self, place: int) -> list[Character]:
        return await self._where(characters.c.owner.is_(None), characters.c.home == place, LIVING)

    async def party(self, place: int) -> list[Character]:
        seated = select(seats.c.character_id).where(self._here(seats, seats.c.place == place))
        return await self._where(characters.c.id.in_(seated), LIVING)

    async def deleted(self, member: int, npcs_of: int | None) -> list[Character]:
        """A member's deleted characters and, with a place, that table's deleted NPCs."""
        theirs = [characters.c.owner == member] + ([] if npcs_of is None else [characters.c.home == npcs_of])
        return await self._where(or_(*theirs), ~LIVING)

    async def save(self, character: Character) -> None:
        await self._put(characters, **{**vars(character), "sheet": dump(character.sheet)})

    async def remember(self, revision: Revision) -> None:
        stored = {"sheet": revision.sheet and dump(revision.sheet), "undoable": int(revision.undoable)}
        await self._put(revisions, **vars(revision) | stored)

    async def last_revisions(self, ids: Collection[int], since: int) -> list[Revision]:
        """For each character, what the next Undo would go back to."""
        query = self._select(revisions, revisions.c.character_id.in_(ids), revisions.c.changed_at >= since)
        last = {row.character_id: row for row in await self._all(query.order_by(revisions.c.version))}
        return [
            Revision(
                row.character_id,
                row.version,
                row.change_id,
                row.changed_by,
                row.changed_at,
                row.name,
                row.sheet and codec(Sheet).validate_json(row.sheet),
                bool(row.undoable),
            )
            for row in last.values()
        ]

    async def drop_revisions(self, id_: int, from_version: int = 0) -> None:
        await self._delete(revisions, revisions.c.character_id == id_, revisions.c.version >= from_version)

    async def _where(self, *conditions: Condition) -> list[Character]:
        found = map(character_from, await self._all(self._select(characters, *conditions)))
        return sorted(found, key=lambda character: (key(character.name), character.owner or 0))
