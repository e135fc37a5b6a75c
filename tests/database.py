"""Looking into a database from outside the bot."""

from sqlalchemy import select

from bot.store import schema
from bot.store.migrate import opened


async def contents(url):
    """Every row of every table."""
    async with opened(url) as database, database.reading() as connection:
        return {
            table.name: [
                dict(row)
                for row in (await connection.execute(select(table).order_by(*table.primary_key))).mappings()
            ]
            for table in schema.metadata.sorted_tables
        }
