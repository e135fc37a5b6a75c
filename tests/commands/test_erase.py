import os
from pathlib import Path

import pytest
from simcord.backend import serializers

from bot.client import Checkwright
from bot.errors import StoreError
from bot.play import db
from bot.play.tables import retention
from bot.records.table import Location
from bot.rules.text.times import DAY
from bot.store.backup import back_up, restore
from tests.commands.test_calls import board
from tests.database import contents
from tests.formats.make import play_a_little_of_everything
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


async def test_the_copies_from_before_upgrades_go_thirty_days_after_the_last(table):
    if "://" in table.url:
        pytest.skip("only a SQLite file is copied")
    older, newer, hosts = (Path(f"{table.url}.format-{each}") for each in ("0001", "0002", "0002.keep"))
    today = (await table.ann.run("check", what="strike")).last.created_at.timestamp()
    for copy, age in ((older, 400), (newer, 10), (hosts, 400)):
        copy.touch()
        os.utime(copy, (today - age * DAY,) * 2)
    await table.wait_days(19)
    assert (older.exists(), newer.exists()) == (True, True)
    await table.wait_days(3)
    assert (older.exists(), newer.exists(), hosts.exists()) == (False, False, True)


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
    await table.env.bot.upkeep()  # to wait a day for it, a shared database would be polled 1,440 times
    assert table.env.bot.get_guild(table.guild.id) is None
    assert (await contents(table.url))["departures"] == []


async def test_a_removal_while_the_bot_was_down_is_noticed(table, monkeypatch):
    monkeypatch.delattr(Checkwright, "on_guild_remove")
    table.env.backend.remove_guild(table.guild.id)
    await table.restart()
    assert [row["guild_id"] for row in (await contents(table.url))["departures"]] == [table.guild.id]


async def anns_state(table):
    async with table.env.bot.store.reading(table.guild.id) as server:
        return await server.tables.member_state(Location(table.channel.id), table.ann.id)


@pytest.mark.parametrize("erasing", ["table close", "forget"])
@pytest.mark.parametrize("audience", ["everyone", "blind"])
async def test_a_roll_that_races_an_erasure_does_not_outlive_it(table, monkeypatch, erasing, audience):
    before = await anns_state(table)
    person, label = (
        (table.sam, "Close the table") if erasing == "table close" else (table.ann, "Erase my data")
    )
    await person.click(await person.run(erasing), label)

    async def as_read_before(*_):
        return before

    monkeypatch.setattr(db, "member_state", as_read_before)
    assert (await table.ann.run("check", what="strike", audience=audience, note="xyzzy")).refused("erased")
    assert "xyzzy" not in str(await contents(table.url))


@pytest.mark.parametrize("erasing", ["table close", "forget"])
async def test_a_roll_that_overtakes_an_erasure_goes_with_it(table, erasing):
    for audience in ("everyone", "blind"):
        await table.ann.run("check", what="strike", audience=audience, note="xyzzy")
    async with table.env.bot.store.database.writing() as connection:
        for log in ("rolls", "hidden_rolls"):  # as if Discord had numbered them after the click
            await connection.exec_driver_sql(f"UPDATE {log} SET id = id + {1 << 50}")
    person, label = (
        (table.sam, "Close the table") if erasing == "table close" else (table.ann, "Erase my data")
    )
    await person.click(await person.run(erasing), label)
    assert "xyzzy" not in str(await contents(table.url))


async def test_a_roll_that_races_somebody_elses_erasure_counts(table, monkeypatch):
    before = await anns_state(table)
    await table.ben.click(await table.ben.run("forget"), "Erase my data")

    async def as_read_before(*_):
        return before

    monkeypatch.setattr(db, "member_state", as_read_before)
    card = await table.ann.run("check", what="strike")
    assert card.last.jump_url in (await table.ann.run("history")).text


async def test_a_server_with_only_the_commands_is_kept_while_it_plays(table, caplog):
    caplog.set_level("INFO", "checkwright")
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.wait_days(1)
    assert f"server {table.guild.id}, whose data will be erased in 30 days" in caplog.text
    await table.ann.run("check", what="strike")
    await table.wait_days(45)
    stored = await contents(table.url)
    assert ("Jerra" in str(stored), stored["departures"]) == (True, [])


async def test_a_deleted_channels_table_can_be_exported_for_thirty_days(table):
    doomed = table.guild.create_text_channel("doomed")
    await table.olive.at(doomed).run("table setup", scope="channel", sysadmin=table.cal)
    await table.cal.at(doomed).run("gm npc create", name="Stranded")
    await table.cal.at(doomed).run("roll", dice="d6", note="in the open")
    table.env.backend.delete_channel(doomed.id)
    await table.wait_days(29)
    assert "/gm export" in table.cal.dms[-1].content
    assert "Export it" not in (await table.sam.run("gm export")).text
    files = await (await table.cal.click(await table.cal.run("gm export"), "Export it")).files()
    assert [b"Stranded" in files["sheets.json"], b"in the open" in files["history.json"]] == [True, True]
    await table.wait_days(2)
    left = str(await contents(table.url))
    assert ("Stranded" in left, "Gorbag" in left) == (False, True)


async def test_old_calls_and_challenges_expire(table):
    challenge = await table.ann.run("contest", what="might", opponent=table.ben, against="guile")
    await table.sam.run("gm call", what="might")
    await table.sam.click(board(table), "Close")
    await retention.expire(table.env.bot.store, int(table.env.now().timestamp()) + 181 * DAY)
    stored = await contents(table.url)
    assert (stored["prompts"], stored["outbox"]) == ([], [])
    assert (await table.ben.click(challenge, "Roll Guile")).refused("expired")


async def test_a_database_that_names_no_application_erases_nothing_for_a_stranger(table, caplog):
    async with table.env.bot.store.database.writing() as connection:
        await connection.exec_driver_sql("DELETE FROM application")
    await table.restart()
    assert len((await contents(table.url))["application"]) == 1

    async with table.env.bot.store.database.writing() as connection:
        await connection.exec_driver_sql("DELETE FROM application")
    del table.env.backend.guilds[table.guild.id]
    await table.restart()
    stored = await contents(table.url)
    assert (stored["application"], stored["departures"], "checkwright adopt" in caplog.text) == ([], [], True)
    caplog.clear()


@pytest.mark.parametrize(
    ("command", "button", "left"), [("forget", "Erase my data", 3), ("table close", "Close the table", 0)]
)
@pytest.mark.long
async def test_erasing_hides_at_once_and_finishes_after_a_crash(
    table, monkeypatch, caplog, command, button, left
):
    async def crash(*_):
        raise StoreError

    monkeypatch.setattr("bot.store.queries.erasing.SLICE", 2)
    for _ in range(3):
        await table.sam.run("roll", dice="d6", note="xyzzy")
        await table.sam.run("roll", dice="d6", note="xyzzy", audience="blind")
        await table.ann.run("roll", dice="d6")
    with monkeypatch.context() as patch:
        patch.setattr("bot.play.messages.sending.run_timer", crash)
        await table.sam.click(await table.sam.run(command), button)
        await table.olive.run("table setup")
        await table.ben.run("roll", dice="d6", note="later")
        seen = (await table.ann.run("history")).text + (await table.olive.run("gm log")).text
        assert ("xyzzy" in seen, "later" in seen, "xyzzy" in str(await contents(table.url))) == (
            False,
            True,
            True,
        )
    await table.restart()
    await table.env.advance_time(120)
    stored = await contents(table.url)
    assert ("xyzzy" in str(stored), len(stored["rolls"]), stored["erasing"]) == (False, left + 1, [])
    caplog.clear()


async def test_forgetting_and_closing_cover_fights_companions_and_saved_lines(table):
    ann, sam = table.ann, table.sam
    await ann.run("character create", name="Owl")
    await ann.run("character use", character="Jerra")
    await ann.run("character use", character="Owl", companion=True)
    await ann.run("save", name="opener", what="strike # xyzzy")
    await ann.run("character portrait", link="https://example.com/xyzzy.png")
    await sam.run("gm call", what="might", deadline="2 days")
    await sam.run("gm initiative", what="agility", npcs="Gorbag x2")
    await sam.click(table.public[-1], "Roll for the rest")
    await sam.click(table.public[-1], "Next")
    await ann.click(await ann.run("forget"), "Erase my data")
    left = str(await contents(table.url))
    assert [each for each in ("xyzzy", "Owl", "Jerra", str(ann.id)) if each in left] == []
    await sam.click(await sam.run("table close"), "Close the table")
    stored = await contents(table.url)
    assert {name for name, rows in stored.items() if rows} <= {
        "characters",
        "revisions",
        "changes",
        "handled",
        "servers",
        "application",
    }
    assert [each["name"] for each in stored["characters"]] == ["Stephan"]


async def test_backing_up_and_erasing_reach_all_that_is_stored(fresh, tmp_path):
    await play_a_little_of_everything(fresh)
    stored = await contents(fresh.url)
    assert [name for name, rows in stored.items() if not rows] == ["erasing", "servers"]
    await back_up(fresh.url, tmp_path / "backup.sqlite3")
    await restore(tmp_path / "backup.sqlite3", str(tmp_path / "restored.sqlite3"))
    restored = await contents(str(tmp_path / "restored.sqlite3"))
    assert {name: sorted(map(str, rows)) for name, rows in restored.items()} == {
        name: sorted(map(str, rows)) for name, rows in stored.items()
    }

    await fresh.ann.click(await fresh.ann.run("forget"), "Erase my data")
    left = str(await contents(fresh.url))
    assert [each for each in ("Jerra", "Owl", "Zoë", str(fresh.ann.id)) if each in left] == []
    await fresh.sam.click(await fresh.sam.run("table close"), "Close the table")
    for person in (fresh.sam, fresh.ben, fresh.cal):
        await person.click(await person.run("forget"), "Erase my data")
    left = await contents(fresh.url)
    here = {name for name, rows in left.items() if any(row.get("guild_id") == fresh.guild.id for row in rows)}
    assert here == {"handled", "servers"}
