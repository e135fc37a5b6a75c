"""Queries for fights."""

from bot.records.fight import Fight
from bot.store.rows import GuildQueries, dump, load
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

    async def get(self, id_: int | None) -> Fight | None:
        if id_ is None:
            return None
        return next(iter(await self._having(id=id_)), None)

    async def in_channel(self, channel: int, table_id: int) -> Fight | None:
        return next(iter(await self._having(channel=channel, table_id=table_id)), None)

    async def every(self) -> list[Fight]:
        return await self._having()

    async def _having(self, **key: int) -> list[Fight]:
        found = (load(Fight, row.record) for row in await self._find(fights, **key))
        return sorted(found, key=lambda fight: -fight.id)
