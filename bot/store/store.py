"""The store as the rest of the bot sees it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import bindparam, update

from bot.records.roll import Roll
from bot.store.batch import Batch
from bot.store.database import Database
from bot.store.rolls import roll_row
from bot.store.rows import insert_into
from bot.store.schema import rolls
from bot.store.server import Server

_LINK = update(rolls).where(rolls.c.guild_id == bindparam("guild"), rolls.c.id == bindparam("roll"))


class Store:
    def __init__(self, url: str) -> None:
        self.database = Database(url)
        self._insert = (
            insert_into(self.database.dialect, rolls).on_conflict_do_nothing().returning(rolls.c.id)
        )
        self._rolls = Batch(self._insert_rolls)
        self._links = Batch(self._update_links)

    @asynccontextmanager
    async def reading(self, guild: int) -> AsyncIterator[Server]:
        async with self.database.reading() as connection:
            yield Server(connection, guild)

    @asynccontextmanager
    async def writing(self, guild: int) -> AsyncIterator[Server]:
        """One transaction, during which nobody else edits this server."""
        async with self.database.writing(lock=guild) as connection:
            yield Server(connection, guild)

    async def log(self, roll: Roll) -> Roll:
        """Save a public roll durably. If its interaction was seen before, the first roll stands."""
        if await self._rolls.submit(roll):
            return roll
        async with self.reading(roll.guild) as server:
            return await server.rolls.get(roll.id) or roll

    async def link(self, roll: Roll, message: int) -> None:
        """Note which message shows a public roll."""
        await self._links.submit({"guild": roll.guild, "roll": roll.id, "message": message})

    async def _insert_rolls(self, batch: list[Roll]) -> list[bool]:
        rows = [{"guild_id": roll.guild, **roll_row(roll)} for roll in batch]
        async with self.database.writing() as connection:
            new = set(await connection.scalars(self._insert, rows))
        return [roll.id in new for roll in batch]

    async def _update_links(self, batch: list[dict[str, int]]) -> list[None]:
        async with self.database.writing() as connection:
            await connection.execute(_LINK, batch)
        return [None] * len(batch)
