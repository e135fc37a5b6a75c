"""Queries for fights."""

from bot.records.fight import Fight
from bot.store.rows import Condition, GuildQueries, dump, load
from bot.store.schema import characters, fights


class Fights(GuildQueries):
    async def save(self, fight: Fight, now: int) -> None:
        await self._put(
            fights,
            id=fight.id,
            table_id=fight.table_id,
            channel=fight.channel,
            record=dump(fight),
            changed_at=now,
        )

    async def erase(self, id_: int) -> None:
        """Erase a fight, and the copies that were made for it."""
        await self._delete(characters, characters.c.fight == id_)
        await self._delete(fights, fights.c.id == id_)

    async def get(self, id_: int) -> Fight | None:
        return next(iter(await self._where(fights.c.id == id_)), None)

    async def in_channel(self, channel: int, table_id: int) -> Fight | None:
        return next(iter(await self._where(fights.c.channel == channel, fights.c.table_id == table_id)), None)

    async def every(self) -> list[Fight]:
        return await self._where()

    async def _where(self, *conditions: Condition) -> list[Fight]:
        rows = await self._all(self._select(fights, *conditions).order_by(fights.c.id.desc()))
        return [load(Fight, row.record) for row in rows]
