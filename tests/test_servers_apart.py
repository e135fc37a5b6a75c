"""No query reaches another server's rows, even when it is given their ids."""

from pathlib import Path

import pytest

from bot.store.backup import restore
from bot.store.migrate import formats
from bot.store.queries.revisions import Stamp
from bot.store.store import Store
from tests.database import contents

STRANGER = 1


@pytest.fixture
async def store(empty_url):
    await restore(Path(__file__).with_name("formats") / f"{formats()[0]}.sqlite3", empty_url)
    opened = Store(empty_url)
    yield opened
    await opened.close()


async def test_another_servers_ids_find_nothing(store, empty_url):
    stored = await contents(empty_url)

    async def found_by(guild):
        async with store.reading(guild) as server:
            characters = [row["id"] for row in stored["characters"]]
            found = {
                "characters": await server.characters.among(characters),
                "revisions": await server.revisions.last(characters, 0),
                "rolls": await server.rolls.among([row["id"] for row in stored["rolls"]]),
            }
            by_id = {"hidden_rolls": server.hidden, "prompts": server.prompts, "fights": server.fights}
            by_id |= {"outbox": server.outbox, "characters": server.characters, "rolls": server.rolls}
            for name, queries in by_id.items():
                found[f"one of {name}"] = await queries.get(stored[name][0]["id"])
        return {name: bool(rows) for name, rows in found.items()}

    assert set((await found_by(stored["fights"][0]["guild_id"])).values()) == {True}
    assert set((await found_by(STRANGER)).values()) == {False}


async def test_another_servers_ids_change_nothing(store, empty_url):
    before = await contents(empty_url)
    characters = [row["id"] for row in before["characters"]]
    async with store.writing(STRANGER) as server:
        await server.revisions.keep(characters, Stamp(1, 1, 1))
        await server.revisions.drop(characters)
        by_id = {"hidden_rolls": server.hidden, "prompts": server.prompts, "fights": server.fights}
        for name, queries in (by_id | {"outbox": server.outbox, "rolls": server.rolls}).items():
            await queries.erase(before[name][0]["id"])
    assert await contents(empty_url) == before
