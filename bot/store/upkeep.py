"""The few queries that look across servers, to find what has outlived its time."""

from sqlalchemy import delete, select, union

from bot.store import schema
from bot.store.database import Database


async def expire(database: Database, *, undo_before: int, drafts_before: int) -> None:
    async with database.writing() as connection:
        await connection.execute(
            delete(schema.characters).where(schema.characters.c.deleted_at < undo_before)
        )
        await connection.execute(delete(schema.revisions).where(schema.revisions.c.changed_at < undo_before))
        await connection.execute(delete(schema.drafts).where(schema.drafts.c.made_at < drafts_before))


async def known_servers(database: Database) -> set[int]:
    every = union(*(select(table.c.guild_id).distinct() for table in schema.metadata.sorted_tables))
    async with database.reading() as connection:
        return set(await connection.scalars(every))


async def departures(database: Database) -> dict[int, int]:
    """When the bot was removed from each server that it is no longer in."""
    async with database.reading() as connection:
        return {row.guild_id: row.left_at for row in await connection.execute(select(schema.departures))}
