"""The few queries that look across servers: what is due, and what has outlived its time."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, CompoundSelect, Table, delete, insert, select, true, union

from bot.records.outbox import OutboxRow
from bot.records.table import SERVER_TABLE
from bot.records.table import Table as GameTable
from bot.store import schema
from bot.store.engine.database import Database
from bot.store.migrate import WHOLE_DATABASE
from bot.store.queries.outbox import WAITING, row_from
from bot.store.rows import load


class Shards(NamedTuple):
    """The shards that this process runs. With no `ids`, it runs them all."""

    ids: Sequence[int] | None
    total: int

    @property
    def leave_others(self) -> bool:
        """Whether other processes run the rest of the shards."""
        return self.ids is not None and len(self.ids) < self.total

    def has(self, guild: int) -> bool:
        return not self.ids or (guild >> 22) % self.total in self.ids

    def rows_of(self, table: Table) -> ColumnElement[bool]:
        return (table.c.guild_id // (1 << 22) % self.total).in_(self.ids) if self.ids else true()


class Expiry(NamedTuple):
    """For each kind of thing, the time before which it is too old to keep."""

    undo: int
    drafts: int
    prompts: int
    tokens: int


async def expire(database: Database, before: Expiry) -> None:
    outbox, prompts, fights = schema.outbox, schema.prompts, schema.fights
    old_prompts = prompts.c.changed_at < before.prompts
    old_prompts &= (
        ~select(fights)
        .where(fights.c.guild_id == prompts.c.guild_id, fights.c.channel == prompts.c.channel)
        .exists()
    )
    old_fights = select(fights.c.id).where(fights.c.changed_at < before.prompts)
    expired = (
        (schema.characters, schema.characters.c.deleted_at < before.undo),
        (schema.revisions, schema.revisions.c.changed_at < before.undo),
        (schema.status_changes, schema.status_changes.c.made_at < before.undo),
        (schema.changes, schema.changes.c.made_at < before.undo),
        (schema.drafts, schema.drafts.c.made_at < before.drafts),
        (schema.handled, schema.handled.c.made_at < before.drafts),
        (schema.characters, schema.characters.c.fight.in_(old_fights)),
        (outbox, outbox.c.about.in_(old_fights)),
        (fights, fights.c.changed_at < before.prompts),
        (outbox, outbox.c.about.in_(select(prompts.c.id).where(old_prompts))),
        (prompts, old_prompts),
        (outbox, WAITING & (outbox.c.made_at < before.prompts)),
        (
            outbox,
            outbox.c.token.is_not(None) & outbox.c.due_at.is_(None) & (outbox.c.made_at < before.tokens),
        ),
    )
    async with database.writing() as connection:
        for table, condition in expired:
            await connection.execute(delete(table).where(condition))


async def known_servers(database: Database) -> set[int]:
    async with database.reading() as connection:
        return set(await connection.scalars(_every_guild_id()))


async def departures(database: Database) -> dict[int, int]:
    """Return when the bot was removed from each server that it is no longer in."""
    async with database.reading() as connection:
        return {row.guild_id: row.left_at for row in await connection.execute(select(schema.departures))}


async def used_since(database: Database, time: int) -> set[int]:
    """Return the servers that have used the commands, without the bot, since a time."""
    async with database.reading() as connection:
        return set(
            await connection.scalars(
                select(schema.servers.c.guild_id).where(schema.servers.c.used_at >= time)
            )
        )


async def channel_tables(database: Database) -> list[tuple[int, GameTable]]:
    """Return each table that belongs to a channel or category, with its server."""
    async with database.reading() as connection:
        rows = await connection.execute(select(schema.tables).where(schema.tables.c.table_id != SERVER_TABLE))
        return [(row.guild_id, load(GameTable, row.record)) for row in rows]


async def due(database: Database, shards: Shards, now: int) -> tuple[list[OutboxRow], int | None]:
    """Return the owed messages that are due, oldest first, and when the next one will be."""
    outbox, ours = schema.outbox, shards.rows_of(schema.outbox)
    ready = select(outbox).where(outbox.c.due_at <= now, ours).order_by(outbox.c.due_at, outbox.c.made_at)
    later = select(outbox.c.due_at).where(outbox.c.due_at > now, ours).order_by(outbox.c.due_at).limit(1)
    async with database.reading() as connection:
        return [*map(row_from, await connection.execute(ready))], await connection.scalar(later)


async def waiting_readers(database: Database) -> set[tuple[int, int]]:
    """Return the server and reader of each message that could not be sent."""
    query = select(schema.outbox.c.guild_id, schema.outbox.c.member).where(WAITING)
    async with database.reading() as connection:
        return {(row.guild_id, row.member) for row in await connection.execute(query)}


async def unshown_rolls(database: Database, shards: Shards) -> list[tuple[int, int, str]]:
    """Return the server, id and token of each open roll whose card is not known to have arrived."""
    rolls = schema.rolls
    query = select(rolls.c.guild_id, rolls.c.id, rolls.c.token).where(
        rolls.c.token.is_not(None), shards.rows_of(rolls)
    )
    async with database.reading() as connection:
        return sorted((row.guild_id, row.id, row.token) for row in await connection.execute(query))


async def application(database: Database) -> int | None:
    async with database.reading() as connection:
        found: int | None = await connection.scalar(select(schema.application.c.id))
        return found


async def set_application(database: Database, id_: int) -> None:
    async with database.writing(lock=WHOLE_DATABASE) as connection:
        await connection.execute(delete(schema.application))
        await connection.execute(insert(schema.application).values(id=id_))


@cache
def _every_guild_id() -> CompoundSelect[Any]:
    return union(*(select(table.c.guild_id).distinct() for table in schema.PER_SERVER))
