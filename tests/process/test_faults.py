import asyncio
import copy
import resource
import signal
import sys
from contextlib import asynccontextmanager, suppress

import pytest
from yarl import URL

from bot.store.migrate import opened
from tests.conftest import POSTGRES
from tests.database import contents
from tests.process import ANN, GUILD, OTHER_GUILD, SAM
from tests.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits")

DISCORDS_DEADLINE = 3


def check(gateway, by=ANN):
    return gateway.command(GUILD, by, "check", what="+1 vs 12")


async def burst_until(gateway, exchanges, answered):
    """Send a burst, and return as soon as some of it has been answered."""
    for exchange in exchanges:
        await gateway.send(exchange)
    await exchanges[answered].answered.wait()


async def saved_rolls(url):
    return {row["id"] for row in (await contents(url))["rolls"]}


async def test_kill_9_loses_nothing_that_was_shown(gateway, start, empty_url):
    process = await start()
    members = range(2000, 2040)
    await gateway.ask(
        *(gateway.command(GUILD, each, "character create", name="X", level=1) for each in members)
    )
    edits = {each: gateway.command(GUILD, each, "character set", entries="Level 7") for each in members}
    burst = [
        each for edit in edits.values() for each in (edit, *(check(gateway, by) for by in range(3000, 3030)))
    ]
    await burst_until(gateway, burst[:620], answered=93)
    await until(lambda: any("Total" in each.text for each in burst), 60)
    await until(lambda: any("Level 1 → 7" in each.text for each in edits.values()), 60)
    for each in burst[620:]:
        await gateway.send(each)
    process.kill()
    await process.wait()

    await start()
    shown = {each.id for each in burst if "Total" in each.text}
    assert 0 < len(shown) < 1200
    assert shown <= await saved_rolls(empty_url)
    edited = [member for member, edit in edits.items() if "Level 1 → 7" in edit.text]
    assert edited
    for member in edited:
        assert "Level **7**" in (await gateway.ask(gateway.command(GUILD, member, "sheet"))).text


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_finishes_what_was_accepted(gateway, start, empty_url, stop):
    process = await start()
    burst = [check(gateway, by) for by in range(3000, 3500)]
    await burst_until(gateway, burst, answered=10)
    process.send_signal(stop)
    output, _ = await asyncio.wait_for(process.communicate(), 10)
    assert (process.returncode, b"Traceback" in output) == (0, False)
    assert all("Total" in each.text or "restarting" in each.text for each in burst)
    assert {each.id for each in burst if "Total" in each.text} == await saved_rolls(empty_url)


async def test_an_interaction_delivered_twice_rolls_once_even_across_a_restart(gateway, start, empty_url):
    process = await start()
    await gateway.ask(gateway.command(GUILD, SAM, "table setup"))
    twice = [check(gateway), gateway.command(GUILD, SAM, "gm check", what="+1")]
    await gateway.ask(*twice, *twice)
    process.terminate()
    await process.wait()
    first = await contents(empty_url)
    assert [len(each.said) for each in twice] == [len(first["rolls"]), len(first["hidden_rolls"])] == [1, 1]

    await start()
    for each in twice:  # as if the first answer had never arrived
        each.seconds, each.answered = 0, asyncio.Event()
    await gateway.ask(*twice)
    assert [each.said[0] == each.said[1] for each in twice] == [True, True]
    assert (await contents(empty_url))["hidden_rolls"] == first["hidden_rolls"]


async def test_fifty_simultaneous_edits_all_land(gateway, start):
    await start()
    await gateway.ask(gateway.command(GUILD, ANN, "character create", name="X", level=1))
    await gateway.ask(
        *(gateway.command(GUILD, ANN, "character set", entries=f"A{n}x 1 (Might)") for n in range(50))
    )
    shared = await gateway.ask(gateway.command(GUILD, ANN, "sheet", share=True))
    assert shared.text.count("Rank 1") == 50


async def test_twenty_simultaneous_clicks_roll_once(gateway, start, empty_url):
    await start()
    await gateway.ask(
        gateway.command(GUILD, SAM, "table setup"),
        gateway.command(GUILD, ANN, "character create", name="X", level=1),
    )
    await gateway.ask(gateway.command(GUILD, SAM, "gm call", what="might; guile"))
    _, board = gateway.posts[GUILD + 1]
    board = copy.deepcopy(board)
    clicks = await gateway.ask(
        *(gateway.click(GUILD, ANN, board, label) for label in ("Might", "Guile") * 10)
    )
    # A refusal follows the redrawing of the board.
    await until(lambda: sum("no second try" in each.text for each in clicks) >= 19, 20)
    assert sum("no second try" in each.text for each in clicks) == 19
    assert len(await saved_rolls(empty_url)) == 1


async def test_a_flood_is_limited_in_private_and_for_that_member_only(gateway, start):
    await start()
    *flood, other = await gateway.ask(*(check(gateway) for _ in range(100)), check(gateway, SAM))
    refused = [each for each in flood if "60 commands in 10 seconds" in each.text]
    assert (len(refused), all(each.private for each in refused), "Total" in other.text) == (40, True, True)


async def assert_honest_then_well_again(gateway, url, fault):
    async with fault:
        edits = (
            gateway.command(guild, ANN, "save", name="hit", what="1d8") for guild in (GUILD, OTHER_GUILD)
        )
        failed = await gateway.ask(*(check(gateway) for _ in range(5)), *edits)
    for each in failed:
        assert ("database is locked, full or out of reach" in each.text, each.private) == (True, True)
        assert each.seconds < DISCORDS_DEADLINE
        assert "Total" not in each.text
    after = await gateway.ask(check(gateway))
    assert "Total" in after.text
    assert {each.id for each in (*failed, after)} & await saved_rolls(url) == {after.id}
    assert (await contents(url))["saved_lines"] == []


async def test_a_locked_database(gateway, start, empty_url):
    @asynccontextmanager
    async def locked():
        async with opened(empty_url) as database, database.writing() as connection:
            if POSTGRES:
                await connection.exec_driver_sql("LOCK TABLE rolls, saved_lines")
            yield

    await start()
    await assert_honest_then_well_again(gateway, empty_url, locked())


@pytest.mark.skipif(bool(POSTGRES), reason="fills SQLite's disk")
async def test_a_full_disk(gateway, start, empty_url):
    @asynccontextmanager
    async def full():
        # No write fits, not even one into room that a checkpoint has freed in the log.
        before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        yield
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)

    process = await start()
    await gateway.ask(gateway.command(GUILD, SAM, "table setup"))
    await assert_honest_then_well_again(gateway, empty_url, full())


def relay_to(url, writers, delay=0):
    """A server's handler that passes everything on to PostgreSQL, and back, `delay` seconds later."""

    async def pour(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                await asyncio.sleep(delay)
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(url.host, url.port)
        writers.extend((writer, far_writer))
        await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))

    return relay


@pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")
async def test_a_database_250_ms_away(gateway, start, url):
    async with await asyncio.start_server(relay_to(URL(url), [], 0.125), "127.0.0.1", 0) as server:
        process = await start(
            CHECKWRIGHT_DATABASE_URL=str(URL(url).with_port(server.sockets[0].getsockname()[1]))
        )
        assert "Total" in (await gateway.ask(check(gateway))).text
        process.kill()
        await process.wait()


async def test_rolls_racing_a_close_never_outlive_it(gateway, start, empty_url):
    async def is_erased():
        return not (await contents(empty_url))["erasing"]

    await start()
    await gateway.ask(gateway.command(GUILD, SAM, "table setup", scope="channel"))
    question = await gateway.ask(gateway.command(GUILD, SAM, "table close"))
    close = gateway.click(GUILD, SAM, gateway.message(question.said[0]), "Close the table")
    await gateway.ask(
        *(check(gateway, by) for by in range(3000, 3020)),
        close,
        *(check(gateway, by) for by in range(4000, 4200)),
    )
    await until(is_erased, 30)  # the answer comes once the rolls are hidden, and their slices follow
    assert [row for row in (await contents(empty_url))["rolls"] if row["table_id"] == GUILD + 1] == []


@pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")
async def test_an_unreachable_database(gateway, start, empty_url):
    """The bot reaches PostgreSQL through a relay on loopback, which goes down for a while."""
    real, writers = URL(empty_url), []
    relay = relay_to(real, writers)
    servers = [await asyncio.start_server(relay, "127.0.0.1", 0)]
    port = servers[0].sockets[0].getsockname()[1]

    def cut():
        for each in (servers.pop(), *writers):
            each.close()

    @asynccontextmanager
    async def down():
        cut()
        yield
        servers.append(await asyncio.start_server(relay, "127.0.0.1", port))

    await start(CHECKWRIGHT_DATABASE_URL=str(real.with_port(port)))
    await gateway.ask(check(gateway))
    await assert_honest_then_well_again(gateway, empty_url, down())
    cut()


@pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")
async def test_two_processes_migrate_once_and_a_dm_button_crosses_shards(gateway, empty_url, tmp_path):
    pasted = f"postgres://{empty_url.partition('://')[2]}?sslmode=prefer&channel_binding=prefer"
    for shard in "01":
        arguments = ("run", "--shard-ids", shard, "--shard-count", "2")
        await gateway.launch(*arguments, home=tmp_path, CHECKWRIGHT_DATABASE_URL=pasted)
    await gateway.connected(0, 1)
    await gateway.ask(gateway.command(OTHER_GUILD, SAM, "table setup"))
    await gateway.ask(
        gateway.command(OTHER_GUILD, ANN, "check", what="+1", audience="blind", note="the secret")
    )
    dm = copy.deepcopy(await gateway.posted_in(SAM))
    await gateway.ask(*(gateway.click(None, SAM, dm, "Reveal") for _ in range(5)))
    await until(lambda: len(gateway.posts[OTHER_GUILD + 1]) > 1, 60)
    _, revealed = gateway.posts[OTHER_GUILD + 1]
    assert "the secret" in str(revealed)
    assert "the secret" in (await gateway.ask(gateway.command(OTHER_GUILD, ANN, "history"))).text


async def test_a_change_delivered_again_after_a_restart_acts_once(gateway, start, empty_url):
    process = await start()
    await gateway.ask(gateway.command(GUILD, SAM, "table setup"))
    await gateway.ask(gateway.command(GUILD, ANN, "character create", name="X", level=1))
    for level in (2, 3):
        await gateway.ask(gateway.command(GUILD, ANN, "character set", entries=f"Level {level}"))
    changes = [
        gateway.command(GUILD, SAM, "gm call", what="might"),
        gateway.command(GUILD, ANN, "character undo"),
        gateway.command(GUILD, ANN, "character set", entries="Level +5"),
    ]
    for each in changes:
        await gateway.ask(each)
    process.terminate()
    await process.wait()
    before = await contents(empty_url)

    await start()
    for each in changes:
        each.seconds, each.answered = 0, asyncio.Event()
    await gateway.ask(*changes)
    assert all("only once" in each.text for each in changes)
    assert await contents(empty_url) == before


async def test_ten_taps_on_import_at_once_add_each_once(gateway, start, empty_url):
    await start()
    await gateway.ask(gateway.command(GUILD, SAM, "table setup"))
    preview = await gateway.ask(gateway.command(GUILD, SAM, "gm import", file=b"Name\nElf\nOrc"))
    await gateway.ask(*(gateway.click(GUILD, SAM, preview.original, "Import") for _ in range(10)))
    assert sorted(row["name"] for row in (await contents(empty_url))["characters"]) == ["Elf", "Orc"]


async def test_a_burst_of_hidden_rolls_is_saved_answered_and_delivered(gateway, start, empty_url):
    await start()
    for guild in (GUILD, OTHER_GUILD):
        await gateway.ask(gateway.command(guild, SAM, "table setup"))
    burst = [
        gateway.command(guild, by, "check", what="+1", audience="blind")
        for by in range(3000, 3040)
        for guild in (GUILD, OTHER_GUILD)
    ]
    await gateway.ask(*burst)
    assert all("Only the SysAdmin sees" in each.text and each.private for each in burst)
    await until(lambda: len(gateway.posts[SAM]) >= len(burst), 60)
    assert {row["id"] for row in (await contents(empty_url))["hidden_rolls"]} == {each.id for each in burst}
