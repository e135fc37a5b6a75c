"""The messages that are owed, and those that are kept up to date."""

from collections.abc import Collection
from dataclasses import replace

from bot.records.outbox import OutboxRow
from bot.store.rows import Condition, GuildQueries
from bot.store.schema import outbox

_UNSENT = outbox.c.messages == ""
WAITING = _UNSENT & outbox.c.due_at.is_(None)


class Outbox(GuildQueries):
    async def save(self, row: OutboxRow) -> None:
        values = vars(row) | {"messages": " ".join(map(str, row.messages))}
        del values["guild_id"]
        await self._put(outbox, **values)

    async def erase(self, ids: Collection[int]) -> None:
        await self._delete(outbox, outbox.c.id.in_(ids))

    async def get(self, id_: int) -> OutboxRow | None:
        return next(iter(await self._where(outbox.c.id == id_)), None)

    async def about(self, record: int) -> list[OutboxRow]:
        return await self._where(outbox.c.about == record, ~WAITING)

    async def waiting_for(self, member: int) -> list[OutboxRow]:
        return await self._where(outbox.c.member == member, WAITING)

    async def _where(self, *conditions: Condition) -> list[OutboxRow]:
        rows = await self._all(self._select(outbox, *conditions).order_by(outbox.c.made_at))
        return [
            replace(OutboxRow(**row._asdict()), messages=tuple(map(int, row.messages.split())))
            for row in rows
        ]
