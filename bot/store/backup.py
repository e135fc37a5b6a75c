"""Backups. One is always a SQLite file, whichever database it came from or goes to."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import MetaData, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import StoreError
from bot.store import schema
from bot.store.engine.database import Database
from bot.store.migrate import WHOLE_DATABASE, as_only_writer, copy_sqlite, examine, format_of, migrate, opened


async def back_up(url: str, file: Path) -> None:
    """Copy the database in its present format. The file appears only once it is whole."""
    async with opened(url) as source:
        if source.path and not source.path.exists():
            raise StoreError("there is no such file, so there is nothing to back up.")
        with TemporaryDirectory(dir=file.parent) as folder:
            partial = Path(folder, "backup")
            if source.path:
                copy_sqlite(source.path, partial)
            else:
                await _copy_postgres(source, Path(folder, "rows"))
                copy_sqlite(Path(folder, "rows"), partial)
            partial.replace(file)


async def restore(file: Path, url: str) -> None:
    """Fill an empty database, all or nothing. The backup is migrated in a copy and left as it is."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        await _checked_copy(file, copy)
        async with as_only_writer(url):
            await migrate(url)
            await _fill(url, copy)


async def _fill(url: str, file: Path) -> None:
    async with (
        opened(str(file)) as source,
        opened(url) as target,
        source.reading() as reader,
        target.writing(lock=WHOLE_DATABASE) as writer,
    ):
        for table in schema.PER_SERVER:
            if (await writer.execute(select(table).limit(1))).first():
                raise StoreError(
                    "it already holds data. Restore into an empty database, or move this one away."
                )
        await writer.execute(delete(schema.application))
        await _copy_rows(schema.metadata, reader, writer)


async def _checked_copy(file: Path, copy: Path) -> None:
    try:
        async with opened(str(file)) as backup:
            if await examine(backup) is None:
                raise StoreError("it holds none of Checkwright's tables.")
        copy_sqlite(file, copy)
        await migrate(str(copy))
    except StoreError as error:
        raise StoreError(f"{file} can't be restored: {error}") from None


async def _copy_postgres(source: Database, file: Path) -> None:
    async with source.writing() as reader:
        await reader.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        current = await reader.run_sync(format_of)
        if current is None:
            raise StoreError("the bot has never run on it, so there is nothing to back up.")
        await migrate(str(file), to=current)
        async with opened(str(file)) as target, target.writing() as writer:
            tables = MetaData()
            await writer.run_sync(tables.reflect, only=lambda name, _: name != "alembic_version")
            await _copy_rows(tables, reader, writer)


async def _copy_rows(tables: MetaData, reader: AsyncConnection, writer: AsyncConnection) -> None:
    for table in tables.sorted_tables:
        async with reader.stream(select(table)) as rows:
            async for some in rows.mappings().partitions(1000):
                await writer.execute(insert(table), [dict(row) for row in some])
