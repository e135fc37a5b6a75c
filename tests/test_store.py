"""Formats, migrations and backups."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import aiosqlite
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.errors import StoreError
from bot.records.roll import Roll, Roller, Throw
from bot.records.table import Location
from bot.rules import any_sheet
from bot.rules.games import Sheet
from bot.store import migrate as migrations
from bot.store import schema
from bot.store.backup import back_up, restore
from bot.store.engine.database import Database
from bot.store.engine.postgres import Address
from bot.store.migrate import formats, migrate, opened
from bot.store.queries.characters import read_sheet
from bot.store.rows import codec, dump, load
from bot.store.store import Store
from tests.database import contents
from tests.dice import LoadedDice
from tests.formats.fields import RECORDS, stored_fields
from tests.sheets import check

FORMATS = Path(__file__).with_name("formats")
MOVED = {"unread": "outbox", "seats": "active_characters"}
NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{current}"

def upgrade():
    with op.batch_alter_table("characters", recreate="auto") as table:
        table.alter_column("version", nullable=True)
    {then}
"""


def holds(new, old):
    """Whether a record kept all that it was stored with. It may have gained fields since."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


@pytest.fixture
async def filled(empty_url):
    await restore(FORMATS / f"{formats()[0]}.sqlite3", empty_url)
    return empty_url


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(then):
        folder = shutil.copytree(migrations.scripts_folder(), tmp_path / "100% migrations")
        (folder / "versions" / "9000_next.py").write_text(NEXT_FORMAT.format(current=formats()[0], then=then))
        monkeypatch.setattr(migrations, "scripts_folder", lambda: folder)

    return add


async def test_the_schema_matches_the_migrations(url):
    async with opened(url) as database, database.reading() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
        )
    assert differences == []


@pytest.mark.parametrize("format_", formats())
async def test_every_released_format_opens_whole(empty_url, format_):
    await restore(FORMATS / f"{format_}.sqlite3", empty_url)
    stored = await contents(empty_url)
    counts = json.loads((FORMATS / f"{format_}.json").read_text())
    assert {name: len(stored[MOVED.get(name, name)]) for name in counts} == counts
    for table, column, kind in RECORDS:
        for text in filter(None, (row[column] for row in stored[table])):
            assert holds(codec(kind).dump_python(load(kind, text), mode="json"), json.loads(text))


def test_a_new_stored_field_is_a_new_format():
    """If this fails, add a migration, even an empty one, so that older releases refuse the database."""
    assert stored_fields() == (FORMATS / f"{formats()[0]}.fields").read_text().splitlines()


def test_a_field_from_a_newer_release_is_never_stripped():
    with pytest.raises(ValueError, match="portrait"):
        load(Sheet, '{"rules": "limitless", "portrait": "x"}')


async def test_the_upgrade_sets_every_status_apart_and_loses_none(empty_url):
    def shown(text):
        old = json.loads(text)
        conditions = old.get("conditions") or old.get("burdens", [])
        return (
            [(each["name"], each["value"], each["maximum"]) for each in old["counters"]],
            [(each["name"], each["value"], each["advantage"], each["rounds"]) for each in conditions],
        )

    with closing(sqlite3.connect(f"file:{FORMATS / '0002.sqlite3'}?immutable=1", uri=True)) as connection:
        before = {id_: shown(text) for id_, text in connection.execute("SELECT id, sheet FROM characters")}
    await restore(FORMATS / "0002.sqlite3", empty_url)
    stored = await contents(empty_url)
    after = {row["id"]: shown(dump(read_sheet(row["sheet"], row["status"]))) for row in stored["characters"]}
    assert (after, any(conditions for _, conditions in before.values())) == (before, True)
    lasting = [read_sheet(row["sheet"]) for row in stored["characters"] + stored["revisions"] if row["sheet"]]
    assert lasting == [*map(any_sheet.fresh, lasting)]
    assert len(stored["status_changes"]) == 3


async def test_the_upgrade_takes_a_sysadmins_note_out_of_the_history(empty_url, tmp_path):
    old = shutil.copy(FORMATS / "0001.sqlite3", tmp_path)
    with closing(sqlite3.connect(old)) as connection, connection:
        for table in ("rolls", "hidden_rolls"):
            connection.execute(
                f"""UPDATE {table} SET record = replace(record, '"note":""', '"note":"xyzzy"')"""
            )
    await restore(Path(old), empty_url)
    stored = await contents(empty_url)
    (revealed,) = (roll for row in stored["rolls"] if (roll := load(Roll, row["record"])).was_hidden)
    (logged,) = (row["record"] for row in stored["hidden_rolls"] if row["id"] == revealed.id)
    assert (revealed.note, "xyzzy" in logged) == ("", True)


async def test_the_upgrade_gives_every_sheet_eight_attributes_and_its_evasion(empty_url, tmp_path):
    old = shutil.copy(FORMATS / "0001.sqlite3", tmp_path)
    with closing(sqlite3.connect(old)) as connection, connection:
        extra = '"attributes":[{"name":"evasion","value":9},{"name":"presence","value":3},'
        connection.execute("""UPDATE characters SET sheet = replace(sheet, '"attributes":[', ?)""", [extra])
    await restore(Path(old), empty_url)
    (sheet,) = (
        load(Sheet, row["sheet"])
        for row in (await contents(empty_url))["characters"]
        if row["name"] == "Stephan"
    )
    assert (sheet.evasion, [each.value for each in sheet.attributes]) == (9, [0, 0, 0, 0, 4, 2, 3, 0])


async def test_the_upgrade_keeps_portraits_from_expiring(empty_url, tmp_path):
    old, link = (
        shutil.copy(FORMATS / "0002.sqlite3", tmp_path),
        "https://cdn.discordapp.com/attachments/1/2/a.png",
    )
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute(
            "UPDATE characters SET portrait = ? WHERE name = 'Stephan'", [f"{link}?ex=1&is=2&hm=3"]
        )
    await restore(Path(old), empty_url)
    portraits = {row["portrait"] for row in (await contents(empty_url))["characters"] if row["portrait"]}
    assert portraits == {link, "https://example.com/jerra.png"}


@pytest.mark.parametrize(
    ("url", "dsn", "password"),
    [
        ("u:[s3cret]@h:1/d?ssl=require", "postgresql://u@h:1/d?sslmode=require", "[s3cret]"),
        ("u:s3/c#r?e@t@[::1]:1/d?ssl=true&supa=x", "postgresql://u@[::1]:1/d?sslmode=require", "s3/c#r?e@t"),
        ("h/d?password=s3cr%40t&pgbouncer=false", "postgresql://h/d?", "s3cr@t"),
    ],
)
def test_a_postgresql_url_as_services_give_it(url, dsn, password):
    address = Address.parse(url)
    assert (address.dsn, address.password, "s3" in repr(address)) == (dsn, password, False)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgres://u:s3cret@h/d?pgbouncer=true", "pgbouncer=true"),
        ("postgres://u:s3cret/d", "must read like"),
        ("host=h password=s3cret", "postgresql:// URL"),
    ],
)
def test_a_url_that_can_not_work_is_refused_by_name(url, cause):
    with pytest.raises(StoreError, match=cause) as error:
        Database(url)
    assert "s3cret" not in str(error.value)


async def test_a_backup_holds_everything(filled, tmp_path):
    await back_up(filled, tmp_path / "backup")
    assert [path.name for path in tmp_path.glob("backup*")] == ["backup"]
    assert await contents(str(tmp_path / "backup")) == await contents(filled)


async def test_a_migration_keeps_child_rows_and_a_copy_of_sqlite(filled, add_migration):
    before, current = await contents(filled), formats()[0]
    add_migration("pass")
    await migrate(filled)
    assert await contents(filled) == before
    if "://" not in filled:
        assert await contents(f"{filled}.format-{current}") == before


async def test_a_failed_migration_changes_nothing(filled, add_migration):
    before, current = await contents(filled), formats()[0]
    add_migration(
        'op.drop_table("active_characters"); op.execute("DELETE FROM rolls"); op.execute("nonsense")'
    )
    with pytest.raises(StoreError, match="nothing was changed"):
        await migrate(filled)
    assert await contents(filled) == before
    async with opened(filled) as database:
        assert await migrations.examine(database) == current


@pytest.mark.parametrize("data", [b"", b"Name,Might\n" * 100])
async def test_a_file_that_is_no_backup_is_refused(empty_url, tmp_path, data):
    (tmp_path / "odd").write_bytes(data)
    with pytest.raises(StoreError, match="can't be restored"):
        await restore(tmp_path / "odd", empty_url)


async def test_a_commit_is_durable(url, monkeypatch):
    """Ask each connection that has saved something, the fast path's included."""
    writers, connect = [], aiosqlite.connect
    monkeypatch.setattr(
        aiosqlite,
        "connect",
        lambda *given, **options: writers.append(connect(*given, **options)) or writers[-1],
    )
    store, sheetless = Store(url), check("+1").roll(LoadedDice())
    roll = Roll(1, 1, 0, 1, 0, 1, (Throw(Roller("A"), sheetless),))
    async with store.reading(1) as server:
        state = await server.tables.member_state(Location(1), 1)
    assert await store.log(roll, state, "token") == roll
    async with store.database.writing() as connection:
        setting = "PRAGMA synchronous" if store.database.path else "SHOW synchronous_commit"
        assert (await connection.exec_driver_sql(setting)).scalar() in (2, "on")
    for pragma, wanted in (("synchronous", 2), ("fullfsync", 1), ("checkpoint_fullfsync", 1)):
        settings = [await each.execute_fetchall(f"PRAGMA {pragma}") for each in writers]
        assert settings == [[(wanted,)]] * (2 if store.database.path else 0)
    await store.close()


def test_a_sqlite_that_is_too_old_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    with pytest.raises(StoreError, match=r"has SQLite 3\.22\.0, and 3\.27 or later"):
        Database(str(tmp_path / "bot.sqlite3"))
