"""Formats, migrations and backups."""

import json
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.records.prompt import Prompt
from bot.records.roll import HiddenRoll, Roll
from bot.records.table import Table
from bot.rules.games import Sheet
from bot.store import migrate as migrations
from bot.store import schema
from bot.store.backup import back_up, restore
from bot.store.database import StoreError
from bot.store.migrate import formats, migrate, opened
from bot.store.rows import codec
from tests.database import contents

FORMATS = Path(__file__).with_name("formats")
RECORDS = [
    ("tables", "record", Table),
    ("characters", "sheet", Sheet),
    ("revisions", "sheet", Sheet),
    ("rolls", "record", Roll),
    ("hidden_rolls", "record", HiddenRoll),
    ("prompts", "record", Prompt),
]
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
    assert {name: len(rows) for name, rows in stored.items()} == json.loads(
        (FORMATS / f"{format_}.json").read_text()
    )
    for table, column, kind in RECORDS:
        for text in filter(None, (row[column] for row in stored[table])):
            assert holds(
                codec(kind).dump_python(codec(kind).validate_json(text), mode="json"), json.loads(text)
            )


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
    add_migration('op.drop_table("seats"); op.execute("DELETE FROM rolls"); op.execute("nonsense")')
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


async def test_a_commit_is_durable(url):
    async with opened(url) as database, database.writing() as connection:
        setting = "PRAGMA synchronous" if database.path else "SHOW synchronous_commit"
        assert (await connection.exec_driver_sql(setting)).scalar() in (2, "on")
