"""Every worked example in the two rule books, typed as a player would type it."""

import pytest

from tests.commands.test_calls import board
from tests.table import text_of


@pytest.fixture
async def fight(fresh):
    """Jerra faces a bandit whose Evasion is 9."""
    await fresh.sam.run("table setup")
    await fresh.ann.run(
        "character create",
        name="Jerra D’cor",
        attributes="might 2",
        abilities="Strike 3 (might), Dueling 2 (might)",
        augments="Action Feint adv (Dueling)",
    )
    await fresh.sam.run("gm npc create", name="Bandit", attributes="Evasion 9")
    await fresh.sam.pick(await fresh.sam.run("gm initiative", what="agility"), "Bandit")
    return fresh


async def test_jerra_hacks_with_her_sword(fight):
    card = await fight.ann.run("check", [3, 4, 2, 5], what="strike vs bandit then 1d8+2")
    for part in (
        "· Strike vs Bandit: Success\n",
        "+2 Might · +3 Strike",
        "Total 14 vs a hidden DT",
        "7 damage to Bandit",
    ):
        assert part in card.text


@pytest.mark.parametrize("typed", ["dueling feint adv", "dueling with feint, advantage", "feint adv"])
async def test_jerra_feints_on_the_ice(fight, typed):
    card = await fight.ann.run("check", [2, 1, 6, 4, 3], what=f"{typed} vs the bandit")
    for part in ("Dueling vs Bandit: Success", "~~2~~ ~~1~~ 6 4 3 = 13", "Advantage 2", "Total 17"):
        assert part in card.text
    assert "Advantage" not in (await fight.ann.run("check", what="dueling vs bandit")).text


@pytest.mark.parametrize("attribute", ["Agility", "Dexterity", "Might", "Intellect", "Luck"])
async def test_five_ways_across_a_beam(fight, attribute):
    card = await fight.ann.run("check", what=f"crossing the beam with {attribute.lower()}")
    assert ("Crossing the beam (Untrained)" in card.text, attribute in card.text) == (True, True)


async def test_advantage_3_and_disadvantage_4(fight):
    card = await fight.ann.run("check", [5, 2, 6, 1], what="strike advantage 3 disadvantage 4")
    assert ("5 2 ~~6~~ 1 = 8" in card.text, "Disadvantage 1" in card.text) == (True, True)


@pytest.mark.parametrize("luck", [3, -3])
async def test_luck_3_and_minus_3_both_add_three_dice(fight, luck):
    await fight.ann.run("character set", entries=f"Luck {luck}")
    before = fight.dice.rolled
    await fight.ann.run("check", [2, 5, 2, 5, 2, 5], what="strike with luck")
    assert fight.dice.rolled - before == 6


async def test_hiding_from_a_guard_who_looks_and_one_who_does_not(fight):
    sneak = {
        "what": "stealth with agility vs 8",
        "against": "intellect",
        "character": "jerra",
        "opponents": "bandit",
    }
    assert "Bandit wins, 12 to 11" in (await fight.sam.run("gm contest", [3, 4, 4, 4, 4, 4], **sneak)).text
    assert (
        "prevails against Bandit, 11 to 10"
        in (await fight.sam.run("gm contest", [3, 4, 4], **sneak, passive=True)).text
    )


async def test_the_standard_difficulty_of_three_characters(fight):
    assert "DT 11" in (await fight.ann.run("check", what="strike vs standard")).text
    await fight.ben.run(
        "character create",
        name="Stephan Rudger",
        level=12,
        attributes="Intellect 4, Guile 2",
        abilities="Mage Blast at Rank 5 (Intellect), Enhance at Rank 3 (Guile), "
        "Herbalism 2 (Int), Harvesting 2 (Int)",
    )
    await fight.cal.run(
        "character create",
        name="Charlie Leftinger",
        level=20,
        attributes="Might 5, Agility 1",
        abilities="Mighty Blow 7 (Might), Heavy Blades 2 (Might), Light Blades 2 (Agility)",
    )
    hints = [
        next(iter(await player.suggestions("check", "what", f"{name} vs standard")))
        for player, names in (
            (fight.ben, ["mage blast", "herbalism", "enhance"]),
            (fight.cal, ["mighty", "light"]),
        )
        for name in names
    ]
    assert [hint.partition("[3d6")[2] for hint in hints] == [
        "+9 · 90.7%]",
        "+6 · 62.5%]",
        "+5 · 50.0%]",
        "+12 · 83.8%]",
        "+3 · 1.9%]",
    ]


async def test_superior_sixes_and_onerous_ones(fight):
    await fight.sam.run("table rules", degrees="cancel")
    shown = [
        (await fight.ann.run("check", dice, what="strike vs 14")).text
        for dice in ([6, 6, 3], [1, 2, 3], [6, 1, 4])
    ]
    assert ["×2: a greater success" in shown[0], "×1: a worse failure" in shown[1], "×" in shown[2]] == [
        True,
        True,
        False,
    ]


async def test_the_arrow_trap_and_its_intensity(limitless):
    await limitless.ann.run("character set", entries="Dexterity 14")
    await limitless.sam.run("gm call", what="agility; endurance; dexterity", prompt="An arrow trap!")
    await limitless.ann.click(board(limitless), "Endurance", [12, 4])
    assert "Wren: Partial Success\n↳ Endurance 10 · ~~12~~ 4 vs 1 · Intensity 12" in text_of(board(limitless))


async def test_a_squire_faces_a_swordsman(limitless):
    await limitless.ann.run("character set", entries="Strength 12")
    await limitless.sam.run("gm npc create", name="Swordsman", attributes="Difficulty 5")
    await limitless.sam.pick(await limitless.sam.run("gm initiative"), "Swordsman")
    assert limitless.dice.rolled == 0
    card = await limitless.ann.run("check", [4, 5, 3], what="strength vs swordsman then d6")
    assert ("Strength 12 vs Swordsman: Partial Success" in card.text, "3 damage" in card.text) == (True, True)
