"""Set TEST_POSTGRES_URL to run on PostgreSQL. That database is emptied before every test."""

import logging
import os

import asyncpg
import pytest
from hypothesis import settings

from bot.store.migrate import migrate
from tests.table import Table

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture
async def empty_url(tmp_path):
    if not POSTGRES:
        return str(tmp_path / "100% données" / "bot.sqlite3")
    connection = await asyncpg.connect(POSTGRES)
    await connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    await connection.close()
    return POSTGRES


@pytest.fixture
async def url(empty_url):
    await migrate(empty_url)
    return empty_url


@pytest.fixture
async def fresh(url, caplog):
    """A server where nothing is set up. The test fails if the bot logs a fault that it doesn't clear."""
    async with Table(url) as table:
        yield table
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.WARNING] == []


@pytest.fixture
async def table(fresh):
    return await fresh.play_the_system()


@pytest.fixture
async def limitless(fresh):
    return await fresh.play_limitless()
