"""Counters and conditions."""

import pytest

from tests.commands.test_secrecy import all_that_reached
from tests.table import text_of


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("hp -5", "HP 6 → 1/8"),
        ("-2 HP", "HP 6 → 4/8"),
        ("HP-50", "HP 6 → 0/8 🔻"),
        ("HP +1d6", "HP 6 → 8/8 · 1d6: 4"),
        ("HP full", "HP 6 → 8/8"),
        ("HP 3", "HP 6 → 3/8"),
        ("Valor 2, on fire", "Valor 2 · On fire"),
        ("icy disadvantage, Blessed +1 adv 2", "Icy dis · Blessed +1 adv 2"),
        ("HP off", "HP is off"),
    ],
)
async def test_a_players_change_is_public(table, typed, shown):
    await table.ann.run("track", entries="HP 6/8")
    answer = await table.ann.run("track", [4], entries=typed)
    assert (answer.private, answer.text) == (False, f"Jerra D’cor: {shown}")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"entries": "HP -5"}, "no counter named HP"),
        ({"entries": "Vigour -1"}, "Did you mean Vigor"),
        ({"entries": "Vigor full"}, "no maximum"),
        ({"entries": "Might +1"}, "would change the sheet itself"),
        ({"entries": "HP 9/8"}, "from 0 to 8"),
        ({"entries": "Icy off"}, "no counter or condition named Icy"),
        ({"entries": "Vigor -1", "rounds": 2}, "Only a condition"),
        ({"entries": "Prone", "character": "Stephan"}, "isn't yours"),
    ],
)
async def test_refused(table, options, cause):
    await table.ann.run("track", entries="Vigor 3")
    assert (await table.ann.run("track", **options)).refused(cause)


async def test_conditions_apply_to_every_check_unless_left_out(table):
    await table.ann.run("track", entries="Icy dis, Blessed +1, Prone")
    card = (await table.ann.run("check", what="strike")).text
    assert [each in card for each in ("+1 Blessed", "Disadvantage 1 (Icy)", "Prone")] == [True, True, False]
    assert "3d6+6" in str(await table.ann.suggestions("check", "what", "strike"))
    assert "Disadvantage" not in (await table.ann.run("odds", what="strike without icy vs 9")).text
    await table.ann.submit(await table.ann.run("character edit"), notes="Class: Mage")
    assert "Icy dis · Blessed +1 · Prone" in (await table.ann.run("sheet")).text


async def test_in_limitless_a_conditions_number_is_burden(limitless):
    ann = limitless.ann
    await ann.click(await ann.run("track", entries="Wounded 2, Prone"), "A burden")
    await ann.run("character burden", entries="Wounded +1")
    assert "1 + Burden 3 (Wounded 3)" in (await ann.run("check", what="agility")).text
    assert "Difficulty 1 " in (await ann.run("check", what="agility without wounded")).text
    assert (await ann.run("track", entries="Icy dis")).refused("Burden")


async def test_an_npcs_counters_are_never_shown(table):
    answer = await table.sam.run("track", entries="HP 873/873", character="Gorbag")
    await table.sam.run("track", entries="Valor 1", character="Gorbag, party")
    assert (answer.private, text_of(table.public[-1])) == (True, "Jerra D’cor: Valor 1\nStephan: Valor 1")
    assert table.public[-1].interaction_metadata is None
    assert "Gorbag" not in all_that_reached(table.ann)


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_counters_are_typed_exported_and_imported_and_never_rolled(table, format_):
    await table.ann.run("character set", entries="HP 14/14, Valor 2 (counter)")
    await table.ann.run("character set", entries="HP -4")
    (file,) = (await (await table.ann.run("character export", format=format_)).files()).items()
    await table.cal.click(await table.cal.run("character import", file=file), "Import")
    assert "HP 10/14 · Valor 2" in (await table.cal.run("sheet")).text
    assert (await table.cal.run("check", what="hp")).refused("isn't on the sheet")


async def test_a_rosters_hit_points_become_a_counter(table):
    preview = await table.sam.run("gm import", file=("x.csv", b"Name,Might,Hit Points\nImp,1,22 (5d8)"))
    assert "Hit Points (counter) 22/22" in preview.text
    assert "22/22" not in (await table.sam.pick(preview, "Hit Points")).text
