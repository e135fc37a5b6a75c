"""Set TEST_POSTGRES_URL to run on PostgreSQL. Each worker makes a database of its own on that server."""

import asyncio
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import asyncpg
import pytest
from hypothesis import settings
from yarl import URL

from bot.play.messages import outbox, sending
from bot.store.migrate import migrate
from tests.table import Table

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture
async def empty_url(tmp_path, worker_id):
    if not POSTGRES:
        return str(tmp_path / "100% données" / "bot.sqlite3")
    name = f"checkwright_test_{worker_id}"
    connection = await asyncpg.connect(POSTGRES)
    await connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    await connection.execute(f"CREATE DATABASE {name}")
    await connection.close()
    return str(URL(POSTGRES).with_path(name))


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "bot.sqlite3"
    with ThreadPoolExecutor() as apart:  # from the event loop of whichever test asks first
        apart.submit(asyncio.run, migrate(str(file))).result()
    return file


@pytest.fixture
async def url(empty_url, migrated_file):
    if POSTGRES:
        await migrate(empty_url)
    else:
        Path(empty_url).parent.mkdir()
        shutil.copy(migrated_file, empty_url)
    return empty_url


@pytest.fixture
async def fresh(url, caplog, monkeypatch):
    """A server where nothing is set up. The test fails if the bot logs a fault that it doesn't clear."""
    # SimCord waits out short timers in real time, so these are long, and tests move its clock.
    monkeypatch.setattr(outbox, "HEAD_START", 50)
    monkeypatch.setattr(sending, "RETRY_SECONDS", [50 + each for each in sending.RETRY_SECONDS])
    async with Table(url) as table:
        yield table
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.WARNING] == []


@pytest.fixture
async def table(fresh):
    return await fresh.play_the_system()


@pytest.fixture
async def limitless(fresh):
    return await fresh.play_limitless()


def pytest_itemcollected(item):
    if item.path.parent.name == "process" and not item.get_closest_marker("slow"):
        item.add_marker(pytest.mark.long)
