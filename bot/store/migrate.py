"""Bring a database to this release's format: once, in one transaction, after copying a SQLite file."""

import glob
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from bot.errors import StoreError
from bot.store.engine.database import Database, store_errors

WHOLE_DATABASE = 0  # as a lock: no server has this id
_PACKAGE = Path(__file__).parent.parent


def scripts_folder() -> Path:
    """Find the migrations: inside the package in a wheel, and beside it in a checkout."""
    packed = _PACKAGE / "migrations"
    return packed if packed.is_dir() else _PACKAGE.parent / "migrations"


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    database = Database(url, patient=True)
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def as_only_writer(url: str) -> AsyncIterator[None]:
    """Keep any other bot off a SQLite database. The lock is SQLite's own, so it ends with its process."""
    async with opened(url) as database:
        path = database.path
    if path is None:
        yield
        return
    lock = Path(f"{os.path.realpath(path)}.lock")
    _create_file(lock)
    with store_errors():
        holder = sqlite3.connect(lock, timeout=0, isolation_level=None)
    with closing(holder):
        with store_errors():
            try:
                holder.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise StoreError(f"another Checkwright is running on {path}. Stop that one first.") from None
        yield


async def migrate(url: str, to: str = "head") -> None:
    async with opened(url) as database:
        if database.path:
            _create_file(database.path)
            async with database.reading() as connection:
                await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        async with database.writing(lock=WHOLE_DATABASE) as connection:
            await connection.run_sync(_upgrade, database.path, to)


async def examine(database: Database) -> str | None:
    """Return a database's format, once a SQLite file has been found whole."""
    async with database.reading() as connection:
        if database.path and (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar() != "ok":
            raise StoreError(f"{database.name} is damaged. Restore a backup.")
        return await connection.run_sync(format_of)


def formats() -> list[str]:
    """Return every format that this release can open, the current one first.

    Its number starts its script's name.
    """
    scripts = scripts_folder().glob("versions/[0-9]*.py")
    return sorted((script.name.partition("_")[0] for script in scripts), reverse=True)


def format_of(connection: Connection) -> str | None:
    """Return a database's format, or None if it has never been set up."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if found is not None and found not in formats():
        raise StoreError(
            f"it was written by a newer release (format {found}). Upgrade Checkwright, or restore a backup."
        )
    return found


def copy_sqlite(source: Path, target: Path) -> None:
    """Make a consistent copy, whoever is writing meanwhile."""
    _create_file(target)
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(target),))
    except sqlite3.Error as error:
        target.unlink()
        raise StoreError(f"copying it to {target} failed: {error}") from None


def expire_copies(path: Path, before: int) -> list[Path]:
    """Delete the copies that migrations have made, if even the latest is too old. Return those deleted."""
    with store_errors():
        copies = sorted(path.parent.glob(f"{glob.escape(path.name)}.format-[0-9][0-9][0-9][0-9]"))
        if any(each.stat().st_mtime >= before for each in copies):
            return []
        for each in copies:
            each.unlink()
    return copies


def _upgrade(connection: Connection, path: Path | None, to: str) -> None:
    current = format_of(connection)
    if current == formats()[0]:
        return
    if current and path:
        copy = path.with_name(f"{path.name}.format-{current}")
        copy.unlink(missing_ok=True)
        copy_sqlite(path, copy)
    _run_alembic(connection, to)


def _run_alembic(connection: Connection, to: str) -> None:
    # Imported here, since it would hold 9 MiB in every run and few runs migrate.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(scripts_folder()).replace("%", "%%"))
    config.attributes["connection"] = connection
    try:
        command.upgrade(config, to)
    except Exception as error:
        raise StoreError(f"its migration failed, and nothing was changed: {error!r}") from error


def _create_file(path: Path) -> None:
    """Create a file that only its owner can read, since it holds the SysAdmins' secrets."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"{path} can't be created: {error.strerror}.") from None
