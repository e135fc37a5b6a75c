"""Transactions that run at once. On SQLite they share a commit, and each must still be all or nothing."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import aiosqlite
import pytest
from sqlalchemy import text

from bot.errors import StoreError
from bot.records.roll import Roll, Roller, Throw
from bot.records.table import Location, Table
from bot.rules.refusal import Refusal
from bot.store.store import Store
from tests.conftest import POSTGRES
from tests.database import contents
from tests.dice import LoadedDice
from tests.sheets import check

only_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="PostgreSQL commits each apart")


@pytest.fixture
async def store(url):
    opened = Store(url)
    yield opened
    await opened.close()


async def set_up(store, guild, then=None):
    async with store.writing(guild) as server:
        await server.tables.save(Table())
        if then:
            await then(server)
    async with store.reading(guild) as server:
        return await server.tables.get(0)


async def guilds_in(url):
    return {row["guild_id"] for row in (await contents(url))["tables"]}


async def test_a_refused_transaction_takes_back_only_its_own_work(store, url):
    async def refuse(_):
        raise Refusal("No.")

    work = (set_up(store, guild, refuse if guild % 3 == 0 else None) for guild in range(1, 100))
    outcomes = await asyncio.gather(*work, return_exceptions=True)
    assert [each == Table() for each in outcomes] == [guild % 3 != 0 for guild in range(1, 100)]
    assert await guilds_in(url) == {guild for guild in range(1, 100) if guild % 3}


async def test_a_cancelled_transaction_saves_nothing_and_holds_nobody_up(store, url):
    started = asyncio.Event()

    async def hang(_):
        started.set()
        await asyncio.Event().wait()

    running, waiting, last = (
        asyncio.create_task(set_up(store, *each)) for each in ((1, hang), (2, hang), (3, None))
    )
    await started.wait()
    waiting.cancel()
    running.cancel()
    assert await last == Table()
    await asyncio.wait([running, waiting])
    assert await guilds_in(url) == {3}


@only_sqlite
async def test_when_sqlite_undoes_a_shared_commit_everyone_in_it_is_told(store, url, monkeypatch):
    async def lose_everything(server):
        await server._session.execute(text("ROLLBACK"))  # noqa: SLF001 (as SQLite does on a full disk)

    monkeypatch.setattr("bot.store.engine.shared_commits._LONGEST", 60)
    work = set_up(store, 1), set_up(store, 2, lose_everything), set_up(store, 3)
    outcomes = await asyncio.gather(*work, return_exceptions=True)
    assert [type(each) for each in outcomes] == [StoreError] * 3
    assert await set_up(store, 4) == Table()
    assert await guilds_in(url) == {4}


@only_sqlite
@pytest.mark.parametrize("cause", ["a large write", "a scrub", "a cancelled scrub"])
async def test_nothing_is_written_while_a_checkpoint_runs(store, monkeypatch, cause):
    """Together they can corrupt the file: see "The WAL-Reset Bug" on sqlite.org/wal.html."""
    events, fetch, began = [], aiosqlite.Connection.execute_fetchall, asyncio.Event()

    async def watched(connection, sql, *values):
        if "wal_checkpoint" not in sql:
            events.append("write")
            return await fetch(connection, sql, *values)
        events.append("begin")
        began.set()
        await asyncio.sleep(0.1)
        rows = await fetch(connection, sql, *values)
        events.append("end")
        return rows

    async def note(_):
        events.append("write")

    async with store.reading(2) as server:
        state = await server.tables.member_state(Location(1), 1)
    roll = Roll(1, 2, 0, 1, 0, 1, (Throw(Roller("A"), check("+1").roll(LoadedDice())),))
    monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", watched)
    work = set_up(store, 1, lambda _: asyncio.sleep(0.02)) if cause == "a large write" else store.scrub()
    first = asyncio.create_task(work)
    await began.wait()
    if cause == "a cancelled scrub":
        first.cancel()
    store.link(roll, 5)
    await asyncio.gather(store.log(roll, state, "token"), set_up(store, 3, note), store.links_saved())
    await asyncio.wait([first])
    assert (events[:2], events.count("write")) == (["begin", "end"], 3)


@only_sqlite
async def test_a_scrub_says_whether_a_reader_kept_it_from_finishing(store, url):
    await set_up(store, 1)
    with closing(sqlite3.connect(url, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM tables")
        await set_up(store, 2)
        assert not await store.scrub()
    assert (await store.scrub(), Path(f"{url}-wal").stat().st_size) == (True, 0)
