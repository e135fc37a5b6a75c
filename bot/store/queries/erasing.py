"""Erasing rolls a slice at a time, so that the writer is never held for long."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import func, null, select

from bot.records.roll import HiddenRoll, Roll
from bot.store.rows import GuildQueries, id_list, load, mentioning
from bot.store.schema import erasing, hidden_rolls, outbox, rolls

SLICE = 500


class Position(NamedTuple):
    """How far an erasure has come: the history first and then the log, each by table and id."""

    is_hidden: bool = False
    table_id: int = -1
    id: int = 0


class Slice(NamedTuple):
    member: int  # or 0, if all of the rolls are erased
    shared: list[Roll | HiddenRoll]  # a member's rolls, of which some part may have to stay
    next: Position | None


def _read(record: str, message: int | None, *, is_hidden: bool) -> Roll | HiddenRoll:
    return load(HiddenRoll, record) if is_hidden else replace(load(Roll, record), message=message)


class Erasing(GuildQueries):
    async def begin(self, at_least: int, *, member: int | None = None, table_id: int | None = None) -> int:
        """Hide a member's rolls, a table's or, given neither, all. Return the highest id that is hidden.

        A roll that was asked for a moment after the erasure may have been saved before it.
        """
        up_to = at_least
        for log in (rolls, hidden_rolls):
            later = select(func.max(log.c.id)).where(self._here_by_id(log, log.c.id > up_to))
            up_to = (await self._all(later))[0][0] or up_to
        while await self._find(erasing, up_to=up_to):  # it is also the erasure's key
            up_to += 1
        await self._put(
            erasing, up_to=up_to, mention=id_list([member]) if member else None, only_table=table_id
        )
        return up_to

    async def take_slice(self, up_to: int, at: Position) -> Slice:
        """Delete the next slice's rolls.

        Return those of a member, whose other parts are to be saved again.
        """
        found = await self._find(erasing, up_to=up_to)
        if not found:
            return Slice(0, [], None)
        log, (task,) = hidden_rolls if at.is_hidden else rolls, found
        member = int(task.mention) if task.mention else 0
        ahead = [log.c.table_id == at.table_id, log.c.id > at.id]
        last_ids = select(log.c.id).where(self._here(log, *ahead, log.c.id <= up_to)).order_by(log.c.id)
        last = next((row.id for row in await self._all(last_ids.offset(SLICE - 1).limit(1))), None)
        covered = [*ahead, log.c.id <= (last or up_to), *([mentioning(log, member)] if member else [])]
        query = select(log.c.record, null() if at.is_hidden else log.c.message)
        rows = await self._all(query.where(self._here(log, *covered))) if member else ()
        await self._delete(log, *covered)
        shared = [_read(*row, is_hidden=at.is_hidden) for row in rows]
        following = at._replace(id=last) if last else await self._next_table(at, task.only_table)
        if following is None:
            await self._remove(erasing, up_to=up_to)
        return Slice(member, shared, following)

    async def _next_table(self, at: Position, only: int | None) -> Position | None:
        log = hidden_rolls if at.is_hidden else rolls
        wanted = [] if only is None else [log.c.table_id == only]
        query = select(func.min(log.c.table_id)).where(self._here(log, log.c.table_id > at.table_id, *wanted))
        ((table_id,),) = await self._all(query)
        if table_id is not None:
            return Position(at.is_hidden, table_id)
        return None if at.is_hidden else Position(is_hidden=True)

    async def drop_messages_about(self, ids: list[int]) -> None:
        if ids:
            await self._delete(outbox, outbox.c.about.in_(ids))
