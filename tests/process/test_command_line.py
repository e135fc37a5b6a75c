import asyncio
import os
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from tests.database import contents
from tests.gateway import TOKEN
from tests.gateway.payloads import BOT
from tests.process import ANN, GUILD

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's terminals and folders")

PYTHON = os.environ.get("INSTALLED_PYTHON", sys.executable)  # CI sets it to try installed copies too


@pytest.fixture
def checkwright(gateway, tmp_path):
    async def run(*arguments, **variables):
        process = await gateway.launch(*arguments, home=tmp_path, **variables)
        output = (await asyncio.wait_for(process.communicate(), 60))[0].decode()
        assert ("Traceback" in output, TOKEN in output) == (False, False), output
        return process.returncode, output

    return run


async def test_a_first_run_sets_everything_up(gateway, tmp_path):
    process = await gateway.launch(home=tmp_path, python=PYTHON)
    await gateway.connected()
    assert "Total" in (await gateway.ask(gateway.command(GUILD, ANN, "check", what="+5 vs 12"))).text
    process.terminate()
    output = (await process.communicate())[0].decode()
    assert "client_id=900&scope=bot+applications.commands&permissions=274877926400" in output
    assert (process.returncode, "WARNING" in output) == (0, False)
    assert (tmp_path / ".local/share/checkwright/checkwright.sqlite3").stat().st_mode & 0o777 == 0o600
    assert {(*each["contexts"], *each["integration_types"]) for each in gateway.commands} == {(0, 0)}


async def test_a_terminal_is_asked_for_the_token_once(gateway, tmp_path):
    keyboard, terminal = os.openpty()
    process = await gateway.launch(home=tmp_path, stdin=terminal, DISCORD_TOKEN="")
    assert b"discord.com/developers" in await process.stdout.readuntil(b"try the demo")
    await asyncio.sleep(0.3)  # typing before the prompt has turned echo off is thrown away
    os.write(keyboard, f" {TOKEN} \n".encode())
    await gateway.connected()
    saved = tmp_path / ".config/checkwright/config.toml"
    assert (saved.read_text(), saved.stat().st_mode & 0o777) == (f'token = "{TOKEN}"\n', 0o600)
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize(
    ("arguments", "variables", "said"),
    [
        ((), {"DISCORD_TOKEN": ""}, ["DISCORD_TOKEN", "config.toml", "checkwright demo"]),
        (("run",), {"DISCORD_TOKEN": "wrong"}, ["rejected the token", "Reset Token"]),
        ((), {"CHECKWRIGHT_DATABSE_URL": "x"}, ["Did you mean database_url?"]),
        (("run", "--shard-ids", "0,4", "--shard-count", "4"), {}, ["from 0 to 3"]),
        (("run", "--shard-ids", "0", "--shard-count", "2"), {}, ["Only one process", "PostgreSQL"]),
        (("--config", "absent.toml", "doctor"), {}, ["no file absent.toml"]),
        ((), {"CHECKWRIGHT_DATABASE_URL": "mysql://x"}, ["postgresql://"]),
        (
            ("doctor",),
            {"DISCORD_TOKEN": "wrong"},
            ["ok   The database will be created", "FIX  Discord rejected"],
        ),
    ],
)
async def test_what_is_wrong_is_said_plainly(checkwright, arguments, variables, said):
    code, output = await checkwright(*arguments, **variables)
    assert (code, [part for part in said if part not in output]) == (1, [])


async def test_no_network(gateway, checkwright):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        gateway.port = unanswered.getsockname()[1]
        url = f"postgres://bot:hunter2@127.0.0.1:{gateway.port}/bot"
        assert await checkwright() == (
            1,
            "Discord can't be reached. Check this machine's network, DNS and firewall.\n",
        )
        code, output = await checkwright("doctor", CHECKWRIGHT_DATABASE_URL=url)
    assert (code, output.count("FIX"), "hunter2" in output) == (1, 2, False)


async def test_doctor_backup_and_restore_while_the_bot_runs(gateway, start, checkwright, empty_url, tmp_path):
    await start()
    await gateway.ask(gateway.command(GUILD, ANN, "character create", name="Zoë", level=3))
    live, moved = (
        {"CHECKWRIGHT_DATABASE_URL": empty_url},
        {"CHECKWRIGHT_DATABASE_URL": f"sqlite:///{tmp_path}/new"},
    )
    code, output = await checkwright("doctor", **live)
    assert (code, output.count("ok   ")) == (0, 3)
    assert (await checkwright("backup", "copy", **live))[0] == 0
    assert "exists already" in (await checkwright("backup", "copy", **live))[1]
    cause = "already holds data" if "://" in empty_url else "another Checkwright is running"
    assert cause in (await checkwright("restore", "copy", **live))[1]
    assert (await checkwright("restore", "copy", **moved))[0] == 0
    assert "already holds data" in (await checkwright("restore", "copy", **moved))[1]
    assert await contents(str(tmp_path / "new")) == await contents(empty_url)


async def test_a_second_bot_is_kept_off_a_sqlite_file_until_the_first_is_gone(
    start, checkwright, empty_url, tmp_path
):
    if "://" in empty_url:
        pytest.skip("PostgreSQL takes several processes")
    first = await start()
    code, output = await checkwright(CHECKWRIGHT_DATABASE_URL=empty_url)
    assert (code, "another Checkwright is running" in output) == (1, True)
    (link := tmp_path / "link").symlink_to(empty_url)
    assert "another Checkwright" in (await checkwright(CHECKWRIGHT_DATABASE_URL=str(link)))[1]
    first.kill()
    await first.wait()
    assert (await start()).returncode is None


async def test_a_database_from_a_newer_release_is_refused(checkwright, tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as connection:
        connection.executescript(
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')"
        )
    code, output = await checkwright(CHECKWRIGHT_DATABASE_URL="newer")
    assert (code, "newer release" in output) == (1, True)


async def test_the_demo_needs_no_token_and_keeps_nothing(tmp_path):
    process = await asyncio.create_subprocess_exec(
        *(Path(PYTHON).with_name("checkwright"), "demo", "--no-browser"),
        env={"HOME": str(tmp_path), "TMPDIR": str(tmp_path)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    first_line = (await process.stdout.readline()).decode()
    assert first_line.startswith("The demo is at http://127.0.0.1:")
    async with aiohttp.request("GET", first_line.split()[-1]) as page:
        assert page.status == 200
    process.terminate()
    output, _ = await asyncio.wait_for(process.communicate(), 20)
    assert (process.returncode, b"Traceback" in output, list(tmp_path.rglob("*.sqlite3"))) == (0, False, [])


async def test_a_database_refuses_another_application_until_it_is_adopted(
    gateway, start, checkwright, empty_url
):
    process = await start()
    process.terminate()
    await process.wait()
    gateway.application, database = "901", {"CHECKWRIGHT_DATABASE_URL": empty_url}
    code, output = await checkwright(**database)
    assert (code, "application 900" in output, "checkwright adopt" in output) == (1, True, True)
    assert (await checkwright("adopt", **database))[0] == 0
    assert (await contents(empty_url))["application"] == [{"id": 901}]


async def test_the_bot_serves_though_its_commands_can_not_be_synced(gateway, start):
    gateway.refuses_commands = True
    process = await start()
    assert "Total" in (await gateway.ask(gateway.command(GUILD, ANN, "check", what="+5"))).text
    process.terminate()
    assert "Turn Activities off" in (await process.communicate())[0].decode()


async def test_it_starts_with_its_output_in_an_encoding_that_has_no_emoji(gateway, start, monkeypatch):
    monkeypatch.setitem(BOT, "username", "Dice 🎲")
    process = await start(PYTHONIOENCODING="cp1252")
    assert "Total" in (await gateway.ask(gateway.command(GUILD, ANN, "check", what="+5"))).text
    assert b"running as Dice" in await process.stdout.readline()
