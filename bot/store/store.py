"""The store as the rest of the bot sees it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import BigInteger, Insert, bindparam, select

from bot.records.roll import Roll
from bot.records.table import MemberState
from bot.store.engine.batch import Batch
from bot.store.engine.database import Database
from bot.store.engine.fast_path import PooledPath, SqliteFastPath
from bot.store.guild import GuildStore
from bot.store.queries.rolls import LINK, roll_row
from bot.store.queries.tables import ERASURES
from bot.store.rows import insert_into
from bot.store.schema import rolls


def _insert_roll(dialect: str) -> Insert:
    """Insert a roll unless it is there, or its server has erased something since its state was read."""
    values = (
        bindparam("guild" if each.name == "guild_id" else each.name, type_=each.type) for each in rolls.c
    )
    unchanged = select(*values).where(bindparam("erasures", type_=BigInteger) == ERASURES)
    return insert_into(dialect, rolls).from_select(list(rolls.c), unchanged).on_conflict_do_nothing()


class Store:
    def __init__(self, url: str) -> None:
        self.database = database = Database(url)
        self._fast = SqliteFastPath(database, database.path) if database.path else PooledPath(database)
        self._rolls = Batch(partial(self._fast.insert, _insert_roll(database.dialect)))
        # Nobody is waiting to see a link, so they gather first and keep out of the rolls' way.
        self._links = Batch(partial(self._fast.update, LINK), linger=0.02)

    @asynccontextmanager
    async def reading(self, guild: int) -> AsyncIterator[GuildStore]:
        async with self._fast.reading() as session:
            yield GuildStore(session, guild)

    @asynccontextmanager
    async def writing(self, guild: int) -> AsyncIterator[GuildStore]:
        """Open a transaction, during which nobody else edits this server."""
        async with self._fast.writing(guild) as session:
            yield GuildStore(session, guild)

    async def log(self, roll: Roll, state: MemberState, token: str) -> Roll | None:
        """Save a public roll durably, and return what is stored under its id: a repeat leaves the first.

        Return None, with nothing saved, if what it was rolled from may have been erased meanwhile.
        """
        row = {"guild": roll.guild, "erasures": state.erasures, "token": token, **roll_row(roll)}
        if await asyncio.shield(self._rolls.add(row)):
            return roll
        async with self.reading(roll.guild) as server:
            return await server.rolls.get(roll.id)

    def link(self, roll: Roll, message: int) -> None:
        """Note which message shows a public roll. Should that fail, the history only lacks a link."""
        self._links.add({"guild": roll.guild, "with_id": roll.id, "shown_in": message})

    async def links_saved(self) -> None:
        await self._links.caught_up()

    async def scrub(self) -> bool:
        """Clear the last traces of erased rows from the database's files. Return False if that must wait."""
        return await self._fast.scrub()

    async def close(self) -> None:
        await self.links_saved()
        await self._fast.close()
