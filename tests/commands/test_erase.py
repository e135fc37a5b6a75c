from pathlib import Path

from simcord.backend import serializers

from bot.client import Checkwright
from tests.commands.test_calls import board
from tests.database import contents
from tests.table import controls


async def test_forget_leaves_nothing_of_a_member_and_all_of_the_others(table):
    ann, sam = table.ann, table.sam
    await sam.run("table sysadmin add", member=ann)
    await ann.run("character set", entries="Level 2")
    await ann.run("character set", entries="Level 3", character="Stephan")
    await ann.run("check", what="strike", note="Ann's note")
    await ann.run("check", what="strike", audience="blind")
    await ann.run("check", what="unsure")
    await ann.run("gm check", what="might", note="Ann's secret")
    await ann.submit(await ann.amend((await table.ben.run("check", what="guile")).last), bonus="1")
    await table.ben.click(
        await ann.run("contest", what="might", opponent=table.ben, against="guile"), "Roll Guile"
    )
    await table.ben.run("contest", what="might", opponent=ann)
    await sam.run("gm call", what="might vs 9", hide_difficulty=True)
    await sam.click(board(table), "Roll for the rest")
    await table.elsewhere(table.ben).run("character create", name="Elsewhere", level=1)

    question = await ann.run("forget")
    assert "Jerra" in str(await contents(table.url))
    await ann.click(question, "Erase my data")
    left = str(await contents(table.url))
    assert [trace for trace in (str(ann.id), "Jerra", "Ann") if trace in left] == []
    assert (await sam.run("history")).text.count("Stephan") == 3
    assert (await sam.run("gm log")).text.count("#") == 4
    assert "Elsewhere" in left
    if "://" not in table.url:
        assert [path.name for path in Path(table.url).parent.iterdir() if b"Jerra" in path.read_bytes()] == []


async def test_forget_can_be_cancelled(table):
    question = await table.ann.run("forget")
    await table.ann.click(question, "Cancel")
    assert (await table.ann.press_again(question.last, "Erase my data")).refused("already done")
    assert "Jerra" in (await table.ann.run("sheet")).text


async def test_closing_a_table_offers_an_export_and_keeps_the_characters(table):
    await table.ann.run("check", what="strike", note="in the open")
    card = await table.sam.run("gm check", what="might", note="in secret")
    assert (await table.ann.run("table close")).refused("Manage Server")
    assert "Export first" not in [
        each["label"] for each in controls((await table.olive.run("table close")).last)
    ]

    question = await table.sam.run("table close")
    files = await (await table.sam.click(question, "Export first")).files()
    assert [b"Gorbag" in files["sheets.json"], b"in the open" in files["history.json"]] == [True, True]
    assert b"in secret" in files["hidden-rolls.json"]
    await table.sam.click(question, "Close the table")
    assert "closed the table" in table.public[-1].content
    left = str(await contents(table.url))
    assert [trace for trace in ("Gorbag", "in the open", "in secret") if trace in left] == []
    assert (await table.sam.click(card, "Reveal")).refused("Only a SysAdmin")
    assert "Jerra" in (await table.ann.run("check", what="strike")).text


async def test_a_deleted_character_is_gone_after_thirty_days(table):
    await table.ann.click(await table.ann.run("character delete", character="Jerra"), "Delete")
    await table.wait_days(31)
    assert "Jerra" not in str(await contents(table.url))


async def test_a_servers_data_goes_thirty_days_after_removal(table):
    await table.elsewhere(table.ben).run("character create", name="Elsewhere", level=1)
    table.env.backend.remove_guild(table.guild.id)
    await table.wait_days(29)
    assert "Jerra" in str(await contents(table.url))
    await table.wait_days(2)
    left = str(await contents(table.url))
    assert (str(table.guild.id) in left, "Elsewhere" in left) == (False, True)


async def test_being_invited_back_stops_the_clock(table):
    backend = table.env.backend
    joined = serializers.guild_create_payload(backend, backend.get_guild(table.guild.id))
    backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.wait_days(20)
    assert (await contents(table.url))["departures"]
    backend.emit("GUILD_CREATE", joined)
    await table.wait_days(20)
    stored = await contents(table.url)
    assert ("Jerra" in str(stored), stored["departures"]) == (True, [])


async def test_an_outage_never_starts_the_clock(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await table.wait_days(1)
    assert (await contents(table.url))["departures"] == []


async def test_another_shards_server_never_starts_the_clock(table):
    await table.restart(shard_count=2, shard_ids=[1 - (table.guild.id >> 22) % 2])
    await table.wait_days(1)
    assert table.env.bot.get_guild(table.guild.id) is None
    assert (await contents(table.url))["departures"] == []


async def test_a_removal_while_the_bot_was_down_is_noticed(table, monkeypatch):
    monkeypatch.delattr(Checkwright, "on_guild_remove")
    table.env.backend.remove_guild(table.guild.id)
    await table.restart()
    assert [row["guild_id"] for row in (await contents(table.url))["departures"]] == [table.guild.id]
