"""Characters, NPCs, and their earlier versions."""

import asyncio
from collections.abc import Collection, Iterable
from functools import lru_cache, partial

from sqlalchemy import select

from bot.records.character import ChangeKind, Character, Revision
from bot.records.table import Table
from bot.rules.games import Rules, Sheet
from bot.store.engine.session import AnyRow
from bot.store.queries.listing import LIVING, by_name, in_party
from bot.store.rows import Condition, GuildQueries, dump, load
from bot.store.schema import changes, characters, revisions

_STORED = [each.name for each in characters.c if each.name != "guild_id"]
_ACTIVE = in_party(select(characters))


@lru_cache(maxsize=64)
def _sheet(text: str) -> Sheet:
    """Read a sheet. Each keystroke of a line asks for the same few."""
    sheet: Sheet = load(Sheet, text)
    return sheet


def character_from(row: AnyRow, *, is_companion: bool = False) -> Character:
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


def character_row(character: Character) -> dict[str, object]:
    fields = vars(character) | character.listed._asdict() | {"sheet": dump(character.sheet)}
    return {name: fields[name] for name in _STORED}


def _revision_from(row: AnyRow) -> Revision:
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
        return next(iter(await self.among([id_])), None)

    async def among(self, ids: Collection[int], *, even_deleted: bool = False) -> list[Character]:
        rows = await self._with_ids(characters, ids, *[LIVING] * (not even_deleted))
        return by_name(map(character_from, rows))

    async def owned_by(self, member: int) -> list[Character]:
        return by_name(map(character_from, await self._find(characters, LIVING, owner=member)))

    async def npcs(self, table_id: int) -> list[Character]:
        return await self._where(characters.c.owner.is_(None), characters.c.table_id == table_id, LIVING)

    async def party(self, table: Table) -> list[Character]:
        """Return the active characters and companions at a table that belong to its game."""
        return await self.active_at(table.id, table.rules)

    async def active_at(self, table_id: int, rules: Rules | None = None) -> list[Character]:
        rows = await self._look_up(_ACTIVE, table_id=table_id)
        fitting = (row for row in rows if rules in (None, row.rules))
        return by_name(character_from(row, is_companion=bool(row.is_companion)) for row in fitting)

    async def sharing_a_sheet(self, original: int) -> list[Character]:
        """Return an NPC's copies and, if it has any, the NPC itself unless it has been given away."""
        copies = await self._where(characters.c.copy_of == original, LIVING)
        return [*copies, *(each for each in await self.among([original]) if each.is_npc)] if copies else []

    async def save(self, *saved: Character) -> None:
        await self._put_all(characters, [character_row(each) for each in saved])

    async def are_current(self, loaded: Iterable[Character]) -> bool:
        """Return whether none of some characters has changed since it was loaded."""
        versions = {each.id: each.version for each in loaded}
        query = select(characters.c.id, characters.c.version)
        rows = await self._all(query.where(self._here(characters, characters.c.id.in_(versions))))
        return {row.id: row.version for row in rows} == versions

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
        return by_name(map(character_from, await self._all(self._select(characters, *conditions))))
