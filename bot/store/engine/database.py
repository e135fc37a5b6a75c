"""Connections to SQLite or PostgreSQL, set up so that a commit is durable and writers take turns."""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, event, func, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import StoreError
from bot.store.engine import postgres

# A lock held this long is reported in the first answer, before Discord's deadline forces a defer.
LOCK_SECONDS = 1.5
_GIVE_UP_SECONDS = 5
_OLDEST_SQLITE = (3, 27)  # the first with VACUUM INTO, which backups and migrations use
PRAGMAS = (
    "PRAGMA synchronous=FULL",
    # On macOS an ordinary sync stops at the drive's cache. Other systems ignore these two.
    "PRAGMA fullfsync=ON",
    "PRAGMA checkpoint_fullfsync=ON",
    "PRAGMA secure_delete=ON",
    # A burst touches a page of the index for each server, and would stop to checkpoint at the default 1,000.
    "PRAGMA wal_autocheckpoint=8000",
)


class Database:
    """Reads run outside transactions, on several connections. On SQLite, writes take turns on one."""

    def __init__(self, url: str, *, patient: bool = False) -> None:
        """Open a database. A `patient` one (for migrations and copies) waits, and enforces no foreign keys.

        Alembic rebuilds a SQLite table by dropping it, which with foreign keys on empties its children.
        """
        self._queues: WeakValueDictionary[int | str, asyncio.Lock] = WeakValueDictionary()
        self._last_commit = float("-inf")
        self.path: Path | None = None
        self.sqlite_writer: sqlite3.Connection  # the one under `writing`, once that has connected
        self._explain: Callable[[str], str] = str
        scheme, _, rest = url.partition("://")
        if scheme.split("+")[0] in ("postgres", "postgresql"):
            address = postgres.Address.parse(rest)
            self.name, self._explain = address.name, address.explain
            lock_seconds = None if patient else LOCK_SECONDS
            self._writer = postgres.engine(address, lock_seconds)
            self._reader = postgres.engine(address, lock_seconds, isolation_level="AUTOCOMMIT")
        elif not re.search("://|password *=", url) or (scheme.split("+")[0] == "sqlite" and rest[:1] == "/"):
            _check_sqlite_version()
            self.path = Path(rest[1:] or url).expanduser().absolute()
            self.name = str(self.path)
            self._writer = _sqlite(self.path, self._connect_writer, patient=patient, pool_size=1)
            self._reader = _sqlite(
                self.path, sqlite3.Connection, patient=patient, pool_size=3, isolation_level="AUTOCOMMIT"
            )
            event.listen(self._writer.sync_engine, "begin", _begin_immediate)
        else:
            raise StoreError("database_url must be a file's path, sqlite:///path, or a postgresql:// URL.")
        self.dialect = self._writer.dialect.name

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        async with self._connected(self._reader) as connection:
            yield connection

    @asynccontextmanager
    async def writing(self, lock: int | None = None) -> AsyncIterator[AsyncConnection]:
        """Open a transaction. No two with one `lock` overlap, in any process, so they may read then write."""
        async with self.queued(lock), self.turn():
            async with self._connected(self._writer) as connection, connection.begin():
                if lock is not None and self.path is None:
                    await connection.execute(select(func.pg_advisory_xact_lock(lock)))
                yield connection
            self._last_commit = asyncio.get_running_loop().time()

    def turn(self) -> AbstractAsyncContextManager[None]:
        """Wait for SQLite's only writer.

        Every commit and every checkpoint holds this turn. Most versions of SQLite before 3.51.3 can lose
        commits or corrupt the file if one connection checkpoints while another writes.
        """
        return self.queued("writer" if self.path else None)

    @asynccontextmanager
    async def queued(self, name: int | str | None) -> AsyncIterator[None]:
        """Wait in a queue, if one is named, for as long as anything is still being committed."""
        if name is None:
            yield
            return
        queue, clock = self._queues.setdefault(name, asyncio.Lock()), asyncio.get_running_loop().time
        patience = _GIVE_UP_SECONDS if self.path else postgres.GIVE_UP_SECONDS
        while True:
            try:
                async with asyncio.timeout(patience if queue.locked() else None):
                    await queue.acquire()
                break
            except TimeoutError:
                if clock() - self._last_commit > patience:
                    raise StoreError("earlier writes are still waiting") from None
        try:
            yield
        finally:
            queue.release()

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    def _connect_writer(self, *arguments: Any, **options: Any) -> sqlite3.Connection:  # noqa: ANN401
        """Make the writer's connection for aiosqlite, which offers no way to get it back."""
        self.sqlite_writer = sqlite3.Connection(*arguments, **options)
        return self.sqlite_writer

    @asynccontextmanager
    async def _connected(self, engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
        try:
            connection = await engine.connect()
        except Exception as error:  # noqa: BLE001 (drivers raise their own types until connected)
            raise StoreError(self._explain(_cause(error))) from None
        with store_errors():
            try:
                yield connection
            finally:
                await connection.close()


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise StoreError(_cause(error)) from None


def _cause(error: Exception) -> str:
    """Return the driver's first line only: later ones may quote a row, and so a secret."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    timed_out = "it did not answer in time" if isinstance(cause, TimeoutError) else type(cause).__name__
    return str(cause).partition("\n")[0] or timed_out


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise StoreError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and {needed} or later is needed. "
            "Use a newer Python, such as one from “uv python install”."
        )


def _sqlite(
    path: Path, factory: Callable[..., sqlite3.Connection], *, patient: bool, **options: object
) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={
            "timeout": 60 if patient else LOCK_SECONDS,
            "isolation_level": None,
            "check_same_thread": False,
            "factory": factory,
        },
        max_overflow=0,
        pool_timeout=_GIVE_UP_SECONDS,
        skip_autocommit_rollback="isolation_level" in options,
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in (
            PRAGMAS if patient else (*PRAGMAS, "PRAGMA foreign_keys=ON", "PRAGMA temp_store=MEMORY")
        ):
            cursor.execute(pragma)
        cursor.close()

    return engine


def _begin_immediate(connection: Connection) -> None:
    """Take the write lock at once: a transaction that reads first can't wait for it later."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")
