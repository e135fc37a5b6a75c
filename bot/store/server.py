"""One server's share of the database."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import schema
from bot.store.buttons import Drafts, Prompts
from bot.store.characters import Characters
from bot.store.rolls import HiddenRolls, Rolls
from bot.store.rows import Bound
from bot.store.tables import Tables


class Server(Bound):
    def __init__(self, connection: AsyncConnection, guild: int) -> None:
        super().__init__(connection, guild)
        self.tables = Tables(connection, guild)
        self.characters = Characters(connection, guild)
        self.rolls = Rolls(connection, guild)
        self.hidden = HiddenRolls(connection, guild)
        self.prompts = Prompts(connection, guild)
        self.drafts = Drafts(connection, guild)

    async def erase(self) -> None:
        for table in reversed(schema.metadata.sorted_tables):
            await self._delete(table)

    async def erase_table(self, place: int) -> None:
        await self._delete(schema.characters, schema.characters.c.home == place)
        for table in schema.metadata.sorted_tables:
            if "place" in table.c:
                await self._delete(table, table.c.place == place)

    async def erase_member(self, member: int) -> None:
        """Remove the rows that are a member's own, and their id from other people's sheets."""
        characters, drafts = schema.characters, schema.drafts
        owned = await self._all(self._select(characters, characters.c.owner == member))
        about_them = (drafts.c.record.contains(str(id_)) for id_ in (member, *(row.id for row in owned)))
        await self.drafts.erase_those_of([member])
        for condition in about_them:
            await self._delete(drafts, condition)
        await self._delete(characters, characters.c.owner == member)
        await self._delete(schema.unread, schema.unread.c.member == member)
        for table in (characters, schema.revisions):
            await self._update(table, table.c.changed_by == member, changed_by=None)

    async def mark_left(self, now: int) -> None:
        """Start the clock on this server's data, unless it is already running."""
        if not await self._all(self._select(schema.departures)):
            await self._put(schema.departures, left_at=now)

    async def mark_present(self) -> None:
        await self._delete(schema.departures)
