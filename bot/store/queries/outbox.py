"""The messages that are owed, and those that are kept up to date."""

from collections.abc import Sequence

from sqlalchemy import and_, literal_column

from bot.records.outbox import OutboxRow
from bot.store.engine.session import AnyRow
from bot.store.rows import GuildQueries
from bot.store.schema import outbox

WAITING = and_(outbox.c.messages == literal_column("''"), outbox.c.due_at.is_(None))
_NOT_WAITING = ~WAITING


class Outbox(GuildQueries):
    async def save(self, row: OutboxRow) -> None:
        values = vars(row) | {"messages": " ".join(map(str, row.messages))}
        del values["guild_id"]
        await self._put(outbox, **values)

    async def erase(self, id_: int) -> None:
        await self._remove(outbox, id=id_)

    async def get(self, id_: int) -> OutboxRow | None:
        return next(iter(_read(await self._find(outbox, id=id_))), None)

    async def about(self, record: int) -> list[OutboxRow]:
        return _read(await self._find(outbox, _NOT_WAITING, about=record))

    async def posted_in(self, channel: int, kind: str) -> list[OutboxRow]:
        """Return the public messages of one kind in a channel that are kept up to date."""
        posted = (outbox.c.channel == channel, outbox.c.kind == kind, outbox.c.messages != "")
        return _read(await self._all(self._select(outbox, *posted)))

    async def shown_in(self, channel: int, message: int) -> list[OutboxRow]:
        """Return the row of a public message, if it is kept up to date."""
        posted = (outbox.c.channel == channel, outbox.c.messages.contains(str(message)))
        return _read(await self._all(self._select(outbox, *posted)))

    async def waiting_for(self, member: int) -> list[OutboxRow]:
        return _read(await self._find(outbox, WAITING, member=member))


def _read(rows: Sequence[AnyRow]) -> list[OutboxRow]:
    return sorted(map(row_from, rows), key=lambda row: row.made_at)


def row_from(row: AnyRow) -> OutboxRow:
    values = row._asdict()
    values["messages"] = tuple(map(int, row.messages.split()))
    return OutboxRow(**values)
