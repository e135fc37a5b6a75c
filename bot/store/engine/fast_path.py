"""Each database's way to a server's rows, and to the two statements that every open roll runs."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

import aiosqlite
from sqlalchemy import Insert, Update, select, text

from bot.store.engine.batch import Batch
from bot.store.engine.database import LOCK_SECONDS, PRAGMAS, Database, store_errors
from bot.store.engine.session import Session, SqliteSession, Values, compiled
from bot.store.engine.shared_commits import SharedCommits

_SHARE_LOCKS = text(
    "SELECT guild FROM unnest(CAST(:guilds AS bigint[])) AS guild WHERE "
    "pg_try_advisory_xact_lock_shared(guild)"
)
_MORE_PRAGMAS = {
    "writer": [],
    "unsynced": ["PRAGMA synchronous=NORMAL"],
    "checkpoints": ["PRAGMA busy_timeout=20"],  # every writer waits while a checkpoint waits for a reader
}


class PooledPath:
    """The ordinary way, through the pool, which PostgreSQL takes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._database.reading() as connection:
            yield Session(lambda: nullcontext(connection))

    @asynccontextmanager
    async def writing(self, guild: int) -> AsyncIterator[Session]:
        async with self._database.writing(lock=guild) as connection:
            yield Session(lambda: nullcontext(connection))

    async def update(self, statement: Update, rows: Sequence[Values]) -> None:
        async with self._database.writing() as connection:
            await connection.execute(statement, rows)

    async def insert(self, statement: Insert, rows: Sequence[Values]) -> bool:
        """Insert rows in one durable transaction. Return False if any was left out.

        Those of a server that is being edited are, since this transaction can't see that edit yet.
        """
        table = statement.table
        async with self._database.writing() as connection:
            free = set(
                await connection.scalars(_SHARE_LOCKS, {"guilds": list({row["guild"] for row in rows})})
            )
            if unlocked := [row for row in rows if row["guild"] in free]:
                await connection.execute(statement, unlocked)
            ids = [row["id"] for row in rows]
            stored = set(await connection.scalars(select(table.c.record).where(table.c.id.in_(ids))))
        return all(row["record"] in stored for row in rows)

    async def scrub(self) -> bool:
        """Clear erased rows from the database's files, which PostgreSQL does by itself."""
        return True

    async def close(self) -> None:
        await self._database.close()


class SqliteFastPath(PooledPath):
    def __init__(self, database: Database, path: Path) -> None:
        super().__init__(database)
        self._path = path
        self._connections: dict[str, aiosqlite.Connection] = {}
        self._reader: sqlite3.Connection | None = None
        # Each large write is checkpointed by itself, since several together would hold the writer for long.
        self._checkpoints = Batch(self._checkpoint)
        self._commits = SharedCommits(database, after_large=lambda: self._checkpoints.add("PASSIVE"))

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        with store_errors():
            if self._reader is None:
                self._reader = sqlite3.connect(self._path, timeout=LOCK_SECONDS, isolation_level=None)
            yield SqliteSession(self._database.reading, self._reader)

    @asynccontextmanager
    async def writing(self, guild: int) -> AsyncIterator[Session]:
        """A server has one transaction waiting at a time, so that its flood holds up no other's."""
        async with self._database.queued(guild), self._commits.transaction() as session:
            yield session

    async def update(self, statement: Update, rows: Sequence[Values]) -> None:
        """Commit without waiting for the disk. Only links come this way, and start-up recovers a lost one."""
        await self._commit(statement, rows, "unsynced")

    async def insert(self, statement: Insert, rows: Sequence[Values]) -> bool:
        return await self._commit(statement, rows, "writer") == len(rows)

    async def _commit(self, statement: Insert | Update, rows: Sequence[Values], use: str) -> int:
        """Run a statement for each row in one transaction, and return how many rows changed."""
        sql, constants = compiled(statement)
        rows = [{**constants, **row} for row in rows]
        async with self._database.turn():
            with store_errors():
                writer = await self._connection(use)
                before = writer.total_changes
                if len(rows) == 1:
                    await writer.execute_fetchall(sql, rows[0])
                else:
                    await _in_one_transaction(writer, sql, rows)
            return writer.total_changes - before

    async def scrub(self) -> bool:
        """Empty the write-ahead log, where erased rows linger. Return False if a reader is still using it."""
        return await asyncio.shield(self._checkpoints.add("TRUNCATE"))

    async def _checkpoint(self, modes: list[str]) -> bool:
        """Run the strongest checkpoint that was asked for, and return whether it finished.

        This runs in a batch's own task, so no caller's cancellation can give the turn up while it runs.
        """
        mode = "TRUNCATE" if "TRUNCATE" in modes else "PASSIVE"
        async with self._database.turn():
            with store_errors():
                connection = await self._connection("checkpoints")
                ((was_blocked, _, _),) = await connection.execute_fetchall(f"PRAGMA wal_checkpoint({mode})")
        return not was_blocked

    async def _connection(self, use: str) -> aiosqlite.Connection:
        if use not in self._connections:
            self._connections[use] = await _connect(self._path, [*PRAGMAS, *_MORE_PRAGMAS[use]])
        return self._connections[use]

    async def close(self) -> None:
        await self._commits.caught_up()
        await self._checkpoints.caught_up()
        if self._reader:
            self._reader.close()
        while self._connections:
            await self._connections.popitem()[1].close()
        await super().close()


async def _connect(path: Path, pragmas: Sequence[str]) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
    try:
        await connection.executescript(";".join(pragmas))
    except sqlite3.Error:
        await connection.close()
        raise
    return connection


async def _in_one_transaction(writer: aiosqlite.Connection, sql: str, rows: Sequence[Values]) -> None:
    await writer.execute_fetchall("BEGIN IMMEDIATE")
    try:
        await writer.executemany(sql, rows)
        await writer.commit()
    except BaseException:
        await writer.rollback()
        raise
