"""What comes naturally in a campaign is understood, or asked about."""

from tests.commands.test_calls import board
from tests.table import text_of


async def test_a_traps_wound_is_for_every_approach_if_the_sysadmin_says_so(limitless):
    question = await limitless.sam.run("gm call", what="agility vs 5; endurance vs 6 else Wounded +1")
    await limitless.sam.click(question, "Only that one")
    assert text_of(board(limitless)).count("Endurance vs 6") == 2
    question = await limitless.sam.run("gm call", what="agility vs 5; endurance vs 6 else Wounded +1")
    assert (await limitless.sam.click(question, "Every approach")).text.count("else Wounded +1") == 2


async def test_half_on_a_miss_is_never_a_remark(table):
    for what in ("might vs 9 then 3d6 fire, half on a miss", "might vs 9 then 3d6 else half"):
        assert (await table.ann.run("check", what=what)).refused("A miss does no damage")


async def test_a_plural_names_every_copy(table):
    await table.sam.run("gm npc set", entries="Evasion 3", character="Gorbag")
    await table.sam.run("gm initiative", what="might", npcs="Gorbag x2")
    assert "Hits 2 of 2" in (await table.ann.run("check", what="strike vs the gorbags then 1d6")).text


async def test_a_fall_that_names_someone_asks_whether_it_hurts(table):
    question = await table.sam.run("roll", dice="2d6 falling damage to jerra")
    assert "7 damage to Jerra" in (await table.sam.click(question, "It's damage", [3, 4])).text


async def test_more_health_with_a_level_asks_about_the_maximum(table):
    await table.ann.run("character set", entries="HP 20")
    await table.ann.click(await table.ann.run("character set", entries="level up, HP +5"), "Raise it by 5")
    sheet = (await table.ann.run("sheet")).text
    assert ("Level 2 " in sheet, "/25" in sheet) == (True, True)


async def test_each_scene_has_its_own_last_session(table):
    slow = table.ann.at(table.thread_in(table.channel))
    await slow.run("check", what="strike")
    await table.wait_days(1)
    await table.ben.run("check", what="guile")
    assert "Jerra" in (await slow.run("history", since="last session", here=True)).text


async def test_an_attack_needs_no_brackets(table):
    made = await table.cal.run("character create", name="Mira", abilities="sword 3 might then d8")
    assert "Rank 3, Might · then 1d8" in made.text
