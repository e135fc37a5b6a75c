"""One server's share of the database."""

from functools import cache

from sqlalchemy import Insert

from bot.records.table import Table
from bot.store import schema
from bot.store.engine.session import Session
from bot.store.queries.characters import Characters
from bot.store.queries.drafts import Drafts
from bot.store.queries.erasing import Erasing
from bot.store.queries.fights import Fights
from bot.store.queries.listing import Listing
from bot.store.queries.outbox import Outbox
from bot.store.queries.prompts import Prompts
from bot.store.queries.revisions import Revisions
from bot.store.queries.rolls import HiddenRolls, Rolls
from bot.store.queries.scenes import Scenes
from bot.store.queries.status_changes import StatusChanges
from bot.store.queries.tables import Tables
from bot.store.rows import GuildQueries, insert_into

_ERASED_AT_ONCE = [each for each in schema.PER_SERVER if each not in (schema.rolls, schema.hidden_rolls)]


@cache
def _mark_handled(dialect: str) -> Insert:
    return insert_into(dialect, schema.handled).on_conflict_do_nothing()


class GuildStore(GuildQueries):
    def __init__(self, session: Session, guild: int) -> None:
        super().__init__(session, guild)
        self.guild = guild
        self.tables = Tables(session, guild)
        self.characters = Characters(session, guild)
        self.listing = Listing(session, guild)
        self.revisions = Revisions(session, guild)
        self.status_changes = StatusChanges(session, guild)
        self.rolls = Rolls(session, guild)
        self.hidden = HiddenRolls(session, guild)
        self.prompts = Prompts(session, guild)
        self.fights = Fights(session, guild)
        self.scenes = Scenes(session, guild)
        self.erasing = Erasing(session, guild)
        self.drafts = Drafts(session, guild)
        self.outbox = Outbox(session, guild)

    async def erase(self) -> None:
        """Erase everything but the rolls, which go in slices."""
        for table in reversed(_ERASED_AT_ONCE):
            await self._delete(table)

    async def erase_table(self, erased: Table) -> None:
        table_id = erased.id
        await self.drafts.erase_those_of(erased.sysadmins)  # they may hold NPCs
        await self._delete(schema.characters, schema.characters.c.table_id == table_id)
        for table in _ERASED_AT_ONCE:
            if "table_id" in table.c:
                await self._delete(table, table.c.table_id == table_id)
        await self._count_erasure()

    async def erase_member(self, member: int) -> None:
        """Remove the rows that are a member's own, and their id from other people's sheets."""
        characters, drafts, outbox = schema.characters, schema.drafts, schema.outbox
        owned = await self._all(self._select(characters, characters.c.owner == member))
        about_them = (drafts.c.record.contains(str(id_)) for id_ in (member, *(row.id for row in owned)))
        await self.drafts.erase_those_of([member])
        for condition in about_them:
            await self._delete(drafts, condition)
        await self._delete(characters, characters.c.owner == member)
        await self._delete(outbox, (outbox.c.member == member) | outbox.c.subject.contains(str(member)))
        for table in (schema.changes, schema.saved_lines):
            await self._delete(table, table.c.member == member)
        await self._count_erasure()
        for table in (characters, schema.revisions, schema.status_changes):
            await self._update(table, table.c.changed_by == member, changed_by=None)

    async def mark_handled(self, interaction: int, now: int) -> bool:
        """Record that an interaction has made its change. Return False if it already had."""
        row = {"id": interaction, "guild_id": self._guild, "made_at": now}
        return await self._session.change(_mark_handled(self._session.dialect), row) == 1

    async def mark_known(self) -> bool:
        """Record that the bot has been in this server. Return False if anything shows that it was before."""
        for table in (schema.servers, schema.departures, schema.tables, schema.characters, schema.rolls):
            if await self._all(self._select(table).with_only_columns(table.c.guild_id).limit(1)):
                return False
        await self._put(schema.servers, erasures=0)
        return True

    async def mark_left(self, now: int) -> bool:
        """Start the grace period for this server's data. Return False if it had already started."""
        await self._update(schema.servers, used_at=None)
        if await self.has_left():
            return False
        await self._put(schema.departures, left_at=now)
        return True

    async def has_left(self) -> bool:
        return bool(await self._all(self._select(schema.departures)))

    async def mark_present(self) -> None:
        await self._delete(schema.departures)

    async def mark_used(self, now: int) -> None:
        await self._put(schema.servers, erasures=await self._erasures(), used_at=now)
        await self.mark_present()

    async def _count_erasure(self) -> None:
        await self._put(schema.servers, erasures=await self._erasures() + 1)

    async def _erasures(self) -> int:
        return next((row.erasures for row in await self._all(self._select(schema.servers))), 0)
