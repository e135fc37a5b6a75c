from pathlib import Path

import pytest

from bot.errors import StoreError
from bot.store.queries.drafts import Drafts
from tests.database import contents

PARTY = ("party.csv", (Path(__file__).parents[2] / "docs" / "examples" / "the-system.csv").read_bytes())


async def test_a_preview_then_all_at_once_and_undo(table):
    preview = await table.ann.run("character import", file=PARTY)
    assert preview.private
    for part in (
        "2 added, 1 changed",
        "Ignored: Player",
        "Level 1 → 5",
        "Zoë Marchetti (The System): Level 3",
    ):
        assert part in preview.text
    assert "Zoë" not in (await table.ann.run("character list")).text

    await table.restart()
    await table.ann.click(preview, "Import")
    assert (await table.ann.press_again(preview.last, "Import")).refused("already done")
    assert "Zoë" in (await table.ann.run("character list")).text
    await table.ann.run("character undo")
    assert "Zoë" not in (await table.ann.run("character list")).text
    assert "Level 1" in (await table.ann.run("sheet")).text


async def test_a_first_import_is_ready_to_roll(fresh):
    await fresh.ann.click(await fresh.ann.run("character import", file=PARTY), "Import")
    assert "Jerra" in (await fresh.ann.run("check", what="strike")).text


async def test_one_bad_cell_imports_nothing(table):
    answer = await table.cal.run("character import", file=("x.csv", b"Name,Might\nA,1\nB,two"))
    assert answer.refused("Row 3, column B (Might)")
    assert "no characters" in (await table.cal.run("character list")).text


async def test_a_sheet_changed_since_the_preview_is_not_overwritten(table):
    preview = await table.ann.run("character import", file=PARTY)
    await table.sam.run("character set", entries="Level 9", character="Jerra")
    assert (await table.ann.click(preview, "Import")).refused("changed since the preview")
    assert "Zoë" not in (await table.ann.run("character list")).text


async def test_pregenerated_characters_are_npcs_until_given(fresh):
    await fresh.sam.run("table setup")
    await fresh.sam.click(await fresh.sam.run("gm import", file=PARTY), "Import")
    assert await fresh.ann.suggestions("sheet", "character") == {}
    await fresh.sam.run("character give", character="Zoe", member=fresh.ann)
    assert "+2 Épée" in (await fresh.ann.run("check", what="epee")).text


async def test_the_largest_import_is_previewed_in_pages(table):
    rows = "Name,Might\n" + "".join(f"Orc {number}x,1\n" for number in range(499))
    preview = await table.sam.run("gm import", file=("orcs.csv", rows.encode()))
    await table.sam.click(await table.sam.click(preview, "More"), "Import")
    assert "500 NPCs" in (await table.sam.click(await table.sam.run("gm npc list"), "More")).text
    assert (await table.sam.run("gm npc create", name="One more")).refused("limit is 500")
    assert (await table.ann.run("character import", file=("orcs.csv", rows.encode()))).refused("limit is 50")


async def test_a_large_preview_takes_the_place_of_the_last_large_one(table, monkeypatch):
    monkeypatch.setattr("bot.store.queries.drafts._LARGE", 2000)
    many = "Name\n" + "\n".join(f"Orc {number}" for number in range(20))
    small, first, second = [
        await table.sam.run("gm import", file=("x.csv", text.encode())) for text in ("Name\nElf", many, many)
    ]
    assert (await table.sam.click(first, "Import")).refused("replaced")
    assert "20 added" in (await table.sam.click(second, "Import")).text
    assert "1 added" in (await table.sam.click(small, "Import")).text


async def test_an_import_stands_even_if_its_draft_can_not_be_erased(table, monkeypatch):
    async def fail(*_):
        raise StoreError

    preview = await table.sam.run("gm import", file=("x.csv", b"Name\nElf"))
    monkeypatch.setattr(Drafts, "erase", fail)
    assert "1 added" in (await table.sam.click(preview, "Import")).text
    (stored,) = (await contents(table.url))["drafts"]
    async with table.env.bot.store.reading(table.guild.id) as server:
        assert await server.drafts.get(table.sam.id, stored["id"], dict) is None


async def test_two_previews_of_one_file_add_each_once(table):
    preview = await table.sam.run("gm import", file=("x.csv", b"Name\nElf"))
    twin = await table.sam.run("gm import", file=("x.csv", b"Name\nElf"))
    await table.sam.click(preview, "Import")
    assert (await table.sam.click(twin, "Import")).refused("changed")
    assert (await table.sam.run("gm npc list")).text.count("Elf") == 1


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_an_export_moves_to_another_server_unchanged(table, format_):
    exported = await (await table.sam.run("gm export", format=format_)).files()
    (file,) = exported.items()
    assert "0 added, 0 changed, 3 unchanged" in (await table.sam.run("gm import", file=file)).text

    away = table.elsewhere(table.ann)
    own = await (await table.ann.run("character export", format=format_)).files()
    await away.click(await away.run("character import", file=next(iter(own.items()))), "Import")
    assert await (await away.run("character export", format=format_)).files() == own


async def test_undoing_an_import_destroys_nothing(table):
    await table.cal.click(
        await table.cal.run("character import", file=("x.csv", b"Name,Might\nZed,2")), "Import"
    )
    assert (await table.sam.run("character undo", character="Zed")).refused("Its owner")
    assert "Zed is deleted" in (await table.cal.run("character undo")).text
    assert "Zed is back" in (await table.cal.run("character undo", character="Zed")).text
    assert "Might 2" in (await table.cal.run("sheet")).text


async def test_an_npc_with_a_players_name_never_lands_on_their_sheet(table):
    preview = await table.sam.run("gm import", file=("x.csv", b"Name,Might,Stealth\nStephan,77,1"))
    assert "Taken as extra scores or counters: Stealth" in preview.text
    await table.sam.click(preview, "Import")
    assert "Might 77" not in (await table.ben.run("sheet")).text
    assert "Might 77" in (await table.sam.run("gm npc sheet", character="Stephan")).text
