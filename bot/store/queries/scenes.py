"""Queries for who is present in a channel or thread."""

from collections.abc import Sequence

from bot.store.rows import GuildQueries
from bot.store.schema import scenes


class Scenes(GuildQueries):
    async def at(self, table_id: int) -> dict[int, list[int]]:
        """Return the characters in each of a table's scenes, by its channel."""
        found: dict[int, list[int]] = {}
        for row in sorted(await self._find(scenes, table_id=table_id), key=lambda row: row.place):
            found.setdefault(row.channel, []).append(row.character_id)
        return found

    async def save(self, table_id: int, channel: int, characters: Sequence[int]) -> None:
        await self.erase_in(channel)
        rows = [
            {"character_id": id_, "channel": channel, "table_id": table_id, "place": place}
            for place, id_ in enumerate(characters)
        ]
        await self._put_all(scenes, rows)

    async def erase_in(self, channel: int) -> None:
        await self._delete(scenes, scenes.c.channel == channel)

    async def erase_at(self, table_id: int) -> None:
        await self._delete(scenes, scenes.c.table_id == table_id)
