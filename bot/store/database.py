"""Connections to SQLite or PostgreSQL, set up so that a commit is durable and writers take turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from sqlalchemy import URL, Connection, event, func, select
from sqlalchemy.engine.interfaces import AdaptedConnection, DBAPIConnection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

# A lock held this long is reported in the first answer, before Discord's deadline forces a defer.
LOCK_SECONDS = 1.5
_GIVE_UP_SECONDS = 5
# A burst touches a page of the index for each server. At the default of 1,000, it would stop to checkpoint.
PRAGMAS = ("PRAGMA synchronous=FULL", "PRAGMA secure_delete=ON", "PRAGMA wal_autocheckpoint=8000")
# Hosts put these in their URLs for other drivers; asyncpg would send them on as server settings.
_NOT_FOR_ASYNCPG = ("channel_binding", "connect_timeout", "pgbouncer", "schema", "supa")


class StoreError(Exception):
    """The database is locked, full, unreachable or unusable. The message is for the host."""


class Database:
    """Reads run outside transactions, on several connections. On SQLite, writes take turns on one."""

    def __init__(self, url: str, *, patient: bool = False) -> None:
        """A `patient` database is for migrations and copies: it waits, and does not enforce foreign keys.

        Alembic rebuilds a SQLite table by dropping it, which with foreign keys on empties its children.
        """
        self._turn = asyncio.Lock()
        self.path: Path | None = None
        scheme, _, rest = url.partition("://")
        if scheme.split("+")[0] in ("postgres", "postgresql"):
            self.name = f"postgresql://{rest.rpartition('@')[2].partition('?')[0]}"  # without the password
            self._writer = _postgres(f"postgresql://{rest}", patient=patient)
            self._reader = _postgres(f"postgresql://{rest}", patient=patient, isolation_level="AUTOCOMMIT")
        elif "://" not in url or (scheme.split("+")[0] == "sqlite" and rest.startswith("/")):
            self.path = Path(rest[1:] or url).expanduser().absolute()
            self.name = str(self.path)
            self._writer = _sqlite(self.path, patient=patient, pool_size=1)
            self._reader = _sqlite(self.path, patient=patient, pool_size=2, isolation_level="AUTOCOMMIT")
            event.listen(self._writer.sync_engine, "begin", _begin_immediate)
        else:
            raise StoreError("database_url must be a file's path, sqlite:///path, or a postgresql:// URL.")
        self.dialect = self._writer.dialect.name

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        async with _connected(self._reader) as connection:
            yield connection

    @asynccontextmanager
    async def writing(self, lock: int | None = None) -> AsyncIterator[AsyncConnection]:
        """One transaction. No two with one `lock` overlap, in any process, so they may read then write."""
        async with self.turn(), _connected(self._writer) as connection, connection.begin():
            if lock is not None and self.path is None:
                await connection.execute(select(func.pg_advisory_xact_lock(lock)))
            yield connection

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """SQLite has one writer at a time, and waits by sleeping and retrying. This is a queue."""
        if self.path is None:
            yield
            return
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS if self._turn.locked() else None):
                await self._turn.acquire()
        except TimeoutError:
            raise StoreError("earlier writes are still waiting") from None
        try:
            yield
        finally:
            self._turn.release()

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    try:
        connection = await engine.connect()
    except Exception as error:  # noqa: BLE001 (drivers raise their own types until connected)
        raise StoreError(_cause(error)) from None
    try:
        try:
            yield connection
        finally:
            await connection.close()
    except (DBAPIError, OSError) as error:
        raise StoreError(_cause(error)) from None


def _cause(error: Exception) -> str:
    """The driver's first line only: later ones may quote a row, and so a secret."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def _sqlite(path: Path, *, patient: bool, **options: object) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": 60 if patient else LOCK_SECONDS, "isolation_level": None},
        max_overflow=0,
        pool_timeout=_GIVE_UP_SECONDS,
        skip_autocommit_rollback="isolation_level" in options,
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in (*PRAGMAS, f"PRAGMA foreign_keys={int(not patient)}"):
            cursor.execute(pragma)
        cursor.close()

    return engine


def _begin_immediate(connection: Connection) -> None:
    """Take the write lock at once: a transaction that reads first can't wait for it later."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _postgres(url: str, *, patient: bool, **options: object) -> AsyncEngine:
    if not find_spec("asyncpg"):
        raise StoreError('PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"')
    address, _, query = url.partition("?")
    kept = urlencode([pair for pair in parse_qsl(query) if pair[0] not in _NOT_FOR_ASYNCPG])
    waits = {"timeout": 10} if patient else {"timeout": LOCK_SECONDS, "command_timeout": _GIVE_UP_SECONDS}
    engine = create_async_engine(
        "postgresql+asyncpg://",
        connect_args={"dsn": f"{address}?{kept}", **waits},
        pool_size=5,
        max_overflow=0,
        pool_timeout=_GIVE_UP_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: AdaptedConnection, _record: object) -> None:
        milliseconds = 0 if patient else round(LOCK_SECONDS * 1000)
        connection.run_async(lambda driver: driver.execute(f"SET lock_timeout = {milliseconds}"))

    return engine
