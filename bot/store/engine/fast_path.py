"""A short way to the database, for the three statements that every Check runs.

On SQLite, a trip through SQLAlchemy's pool and cursor crosses to aiosqlite's thread half a dozen times, which
costs more than all the rest of a Check. So these are compiled once and handed straight to the driver.
"""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import aiosqlite
from sqlalchemy import ClauseElement, Insert, Select, Update, select, text
from sqlalchemy.dialects import sqlite

from bot.errors import StoreError
from bot.store.engine.database import LOCK_SECONDS, PRAGMAS, Database

Values = Mapping[str, object]
Query = Select[*tuple[Any, ...]]

_SHARE_LOCKS = text(
    "SELECT guild FROM unnest(CAST(:guilds AS bigint[])) AS guild WHERE "
    "pg_try_advisory_xact_lock_shared(guild)"
)


class PooledPath:
    """The ordinary way, through the pool, which PostgreSQL takes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def one(self, query: Query, values: Values) -> Any:  # noqa: ANN401 (a row)
        async with self._database.reading() as connection:
            return (await connection.execute(query, values)).one()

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

    async def close(self) -> None:
        await self._database.close()


class SqliteFastPath(PooledPath):
    def __init__(self, database: Database, path: Path) -> None:
        super().__init__(database)
        self._path = path
        self._connections: dict[str, aiosqlite.Connection] = {}
        self._opening = asyncio.Lock()

    async def one(self, query: Query, values: Values) -> Any:  # noqa: ANN401 (a row)
        sql, constants = _compiled(query)
        try:
            reader = self._connections.get("reader") or await self._open("reader")
            (row,) = await reader.execute_fetchall(sql, {**constants, **values})
        except sqlite3.Error as error:
            raise StoreError(str(error)) from None
        return SimpleNamespace(**dict(zip(_columns(query), row, strict=True)))

    async def update(self, statement: Update, rows: Sequence[Values]) -> None:
        """Commit without waiting for the disk. Only links come this way, and start-up recovers a lost one."""
        await self._commit(statement, rows, "unsynced")

    async def insert(self, statement: Insert, rows: Sequence[Values]) -> bool:
        return await self._commit(statement, rows, "writer") == len(rows)

    async def _commit(self, statement: Insert | Update, rows: Sequence[Values], use: str) -> int:
        """Run a statement for each row in one transaction, and return how many rows changed."""
        sql, constants = _compiled(statement)
        rows = [{**constants, **row} for row in rows]
        async with self._database.turn():
            try:
                writer = self._connections.get(use) or await self._open(use)
                before = writer.total_changes
                if len(rows) == 1:
                    await writer.execute_fetchall(sql, rows[0])
                else:
                    await _in_one_transaction(writer, sql, rows)
            except sqlite3.Error as error:
                raise StoreError(str(error)) from None
            return writer.total_changes - before

    async def close(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()
        await super().close()

    async def _open(self, use: str) -> aiosqlite.Connection:
        async with self._opening:
            if use not in self._connections:
                self._connections[use] = await _connect(
                    self._path, ["PRAGMA synchronous=NORMAL"] * (use == "unsynced")
                )
            return self._connections[use]


async def _connect(path: Path, pragmas: Sequence[str]) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
    try:
        await connection.executescript(";".join([*PRAGMAS, *pragmas]))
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


@cache
def _compiled(statement: ClauseElement) -> tuple[str, Values]:
    """Return a statement's SQL, and the values that are written into it."""
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), compiled.params or {}


@cache
def _columns(query: Query) -> list[str]:
    return query.selected_columns.keys()
