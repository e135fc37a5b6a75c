"""Characters' earlier versions, and what each member last changed."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, delete, insert, literal, select

from bot.records.character import ChangeKind, Revision
from bot.rules.games import Sheet
from bot.store.queries.characters import read_sheet
from bot.store.rows import Condition, GuildQueries
from bot.store.schema import changes, characters, revisions, status_changes

_WITHOUT_SHEET = [revisions.c[name] for name in Revision._fields]


class Stamp(NamedTuple):
    change_id: int
    changed_by: int
    changed_at: int


class Revisions(GuildQueries):
    async def keep(self, ids: Collection[int], stamp: Stamp) -> None:
        """Copy characters as they are stored now, before a change to them is saved."""
        await self._copy(
            ids, stamp, version=characters.c.version, sheet=characters.c.sheet, undoable=literal(1)
        )

    async def mark_new(self, ids: Collection[int], stamp: Stamp, *, undoable: bool) -> None:
        """Record that characters which have just been saved did not exist before."""
        await self._copy(ids, stamp, version=characters.c.version - 1, undoable=literal(int(undoable)))

    async def _copy(self, ids: Collection[int], stamp: Stamp, **values: ColumnElement[Any]) -> None:
        if ids:
            values |= {name: literal(value, BigInteger) for name, value in stamp._asdict().items()}
            values |= {
                "character_id": characters.c.id,
                "guild_id": characters.c.guild_id,
                "name": characters.c.name,
            }
            query = select(*values.values()).where(self._here_by_id(characters, characters.c.id.in_(ids)))
            await self._session.execute(insert(revisions).from_select(list(values), query))

    async def last(self, ids: Collection[int], since: int) -> list[Revision]:
        """Return, for each character, what the next Undo would go back to."""
        later = revisions.alias("later")
        is_last = ~(
            select(later.c.version)
            .where(later.c.character_id == revisions.c.character_id, later.c.version > revisions.c.version)
            .exists()
        )
        query = select(*_WITHOUT_SHEET).where(self._of(ids), revisions.c.changed_at >= since, is_last)
        return [Revision(*row) for row in await self._all(query)]

    async def sheets_before(self, ids: Collection[int], change: int) -> dict[int, Callable[[], Sheet]]:
        """Return a loader of each character's sheet from before a change, unless the change created it."""
        rows = await self._all(select(revisions).where(self._of(ids), revisions.c.change_id == change))
        return {row.character_id: partial(read_sheet, row.sheet) for row in rows if row.sheet}

    async def drop(self, ids: Collection[int], change: int | None = None) -> None:
        """Drop some characters' earlier versions: those of one change, or all."""
        only = [] if change is None else [revisions.c.change_id == change]
        await self._session.execute(delete(revisions).where(self._of(ids), *only))

    def _of(self, ids: Collection[int]) -> Condition:
        return self._here_by_id(revisions, revisions.c.character_id.in_(ids))

    async def note_change(self, id_: int, member: int, now: int, kind: ChangeKind) -> None:
        await self._put(changes, id=id_, member=member, made_at=now, kind=kind)

    async def last_change(self, member: int, since: int) -> tuple[int, ChangeKind] | None:
        """Return the id and kind of the last thing that a member did to any character."""
        query = self._select(changes, changes.c.member == member, changes.c.made_at >= since)
        rows = await self._all(query.order_by(changes.c.id.desc()).limit(1))
        return (rows[0].id, rows[0].kind) if rows else None

    async def drop_change_if_undone(self, id_: int) -> None:
        gone = (~self._select(each, each.c.change_id == id_).exists() for each in (revisions, status_changes))
        await self._delete(changes, changes.c.id == id_, *gone)
