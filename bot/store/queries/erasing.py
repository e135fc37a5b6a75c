"""Erasing rolls a slice at a time, so that the writer is never held for long."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import case, delete, func, null, select, tuple_

from bot.records.roll import HiddenRoll, Roll
from bot.store.rows import GuildQueries, id_list, load, mentioning
from bot.store.schema import erasing, hidden_rolls, outbox, rolls

SLICE = 300


class Position(NamedTuple):
    """How far an erasure has come: the history first and then the log, each by table and id."""

    is_hidden: bool = False
    table_id: int = -1
    id: int = 0


class Slice(NamedTuple):
    shared: list[Roll | HiddenRoll]  # a member's rolls, of which some part may have to stay
    next: Position | None


class Erasing(GuildQueries):
    async def begin(self, at_least: int, *, member: int | None = None, table_id: int | None = None) -> int:
        """Hide a member's rolls, a table's, or with neither all. Return the highest id that this covers.

        A roll that was asked for a moment after the erasure may have been saved before it.
        """
        up_to = at_least
        for ids, gap in ((rolls.c.id, 0), (hidden_rolls.c.id, 0), (erasing.c.up_to, 1)):  # the last is a key
            later = select(func.max(ids)).where(self._here(ids.table, ids >= up_to))
            up_to = max(up_to, ((await self._all(later))[0][0] or 0) + gap)
        await self._put(
            erasing, up_to=up_to, mention=id_list([member]) if member else None, only_table=table_id
        )
        return up_to

    async def member_of(self, up_to: int) -> int | None:
        rows = await self._all(self._select(erasing, erasing.c.up_to == up_to))
        return int(rows[0].mention) if rows and rows[0].mention else None

    async def take_slice(self, up_to: int, at: Position) -> Slice:
        """Delete the next slice's rolls.

        Return those of a member, whose other parts are to be saved again.
        """
        found = await self._all(self._select(erasing, erasing.c.up_to == up_to))
        if not found:
            return Slice([], None)
        log, (task,) = hidden_rolls if at.is_hidden else rolls, found
        record = case((mentioning(log, int(task.mention)), log.c.record)) if task.mention else null()
        only = [] if task.only_table is None else [log.c.table_id == task.only_table]
        query = select(
            log.c.table_id, log.c.id, record.label("record"), null() if at.is_hidden else log.c.message
        )
        later = tuple_(log.c.table_id, log.c.id) > (at.table_id, at.id)
        rows = await self._all(
            query.where(self._here(log, later, *only)).order_by(log.c.table_id, log.c.id).limit(SLICE)
        )
        covered = [row for row in rows if row.id <= up_to and (row.record or not task.mention)]
        await self._session.execute(delete(log).where(log.c.id.in_([row.id for row in covered])))
        shared: list[Roll | HiddenRoll] = [
            load(HiddenRoll, row.record) if at.is_hidden else replace(load(Roll, row.record), message=row[3])
            for row in covered
            if row.record
        ]
        if len(rows) == SLICE:
            return Slice(shared, Position(at.is_hidden, rows[-1].table_id, rows[-1].id))
        if not at.is_hidden:
            return Slice(shared, Position(is_hidden=True))
        await self._delete(erasing, erasing.c.up_to == up_to)
        return Slice(shared, None)

    async def drop_messages_about(self, ids: list[int]) -> None:
        await self._delete(outbox, outbox.c.about.in_(ids))
