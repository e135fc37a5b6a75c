"""Starting the real process on a filled database, and reading its memory. Linux only."""

import asyncio
import re
from pathlib import Path

import asyncpg
from yarl import URL

from bot.store.backup import restore

ROOT = Path(__file__).parents[1]


async def launch(gateway, database, postgres=None, program="bot.cli:app"):
    """With `postgres`, a server's URL, the SQLite file is first copied into a new database there."""
    url = str(database)
    if postgres:
        connection = await asyncpg.connect(postgres)
        await connection.execute("DROP DATABASE IF EXISTS checkwright_benchmark WITH (FORCE)")
        await connection.execute("CREATE DATABASE checkwright_benchmark")
        await connection.close()
        url = str(URL(postgres).with_path("checkwright_benchmark"))
        await restore(database, url)
        connection = await asyncpg.connect(url)
        await connection.execute("ANALYZE")
        await connection.close()
    settings = {
        "CHECKWRIGHT_DATABASE_URL": url,
        "CHECKWRIGHT_FLOOD_LIMIT": "1000000",
        "PYTHONPATH": str(ROOT),
    }
    process = await gateway.launch(home=database.parent, program=program, **settings)
    await gateway.connected()
    return process


def memory(process, field="VmRSS"):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024


def reset_peak(process):
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")


async def idle(process):
    """Wait until a process has used no processor time for a while, and so has sent all that it owed."""
    before = None
    while before != (before := Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]):  # noqa: ASYNC110
        await asyncio.sleep(0.3)
