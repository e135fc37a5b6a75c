"""Conditions that end, add up or change just one thing, and NPCs that join a fight hurt."""

import pytest

from tests.commands.test_fights import press_next, turn
from tests.table import text_of


async def status(person, **whose):
    return (await person.run("sheet", **whose)).text


async def panel(table, *labels):
    answer = await table.sam.click(turn(table), "Manage")
    for label in labels:
        answer = await table.sam.click(answer, label)
    return answer


async def test_a_condition_ends_with_its_bearers_turn_and_back_a_turn_returns_it(fight):
    await fight.sam.run("track", entries="Icy dis for 1 round", character="Gorbag 1")
    await press_next(fight, 2)
    assert "Icy has ended for Gorbag 1." in text_of(turn(fight))
    await panel(fight, "Back a turn")
    assert "Gorbag 1 · Icy dis (1 round)" in text_of(turn(fight))
    await press_next(fight)
    assert "Icy has ended for Gorbag 1." in text_of(turn(fight))


async def test_back_a_turn_does_not_return_a_condition_that_was_undone(fight):
    await fight.sam.run("track", entries="Icy dis for 1 round", character="Gorbag 1")
    await press_next(fight, 2)
    await fight.sam.run("character undo")
    await panel(fight, "Back a turn")
    assert "Icy" not in text_of(turn(fight))


async def test_a_timed_condition_ends_with_the_fight_even_for_one_who_left_it(fight):
    await fight.sam.run("track", entries="Icy dis for 2 rounds, Prone", character="party")
    await fight.sam.click(await fight.sam.pick(await panel(fight), "Stephan"), "Remove Stephan")
    await panel(fight, "End", "End the fight")
    assert text_of(fight.public[-1]).count("Icy has ended for") == 2
    for player in (fight.ann, fight.ben):
        assert ["Icy" in (sheet := await status(player)), "Prone" in sheet] == [False, True]


async def test_undo_never_brings_back_a_condition_that_has_run_out(fight):
    await fight.ben.run("track", entries="HP 9/9, Blessed +1 for 1 round")
    await fight.ben.run("track", entries="HP -5")
    await press_next(fight, 8)
    await fight.ben.run("character undo")
    assert ["HP 9/9" in (sheet := await status(fight.ben)), "Blessed" in sheet] == [True, False]


async def test_a_timed_burden_takes_away_only_itself(limitless):
    table = limitless
    await table.sam.run("gm initiative")
    await table.ann.run("track", entries="Wounded +2")
    answer = await table.ann.run("track", entries="Wounded +1", rounds=1)
    assert answer.text == "Wren: Wounded +2 · Wounded +1 (1 round)"
    await table.ann.submit(await table.ann.run("character edit"))
    assert "Burden 3 (Wounded 3)" in (await table.ann.run("check", what="agility")).text
    await table.sam.click(turn(table), "Roll for the rest", [1, 1, 20, 20])
    await press_next(table, 2)
    assert "Wounded +1 has ended for Wren" in text_of(turn(table))
    assert "Burden 2 (Wounded 2)" in (await table.ann.run("check", what="agility")).text


@pytest.mark.parametrize(
    ("choice", "shown"),
    [
        ("End it after 2 rounds", "Icy dis (2 rounds)"),
        ("Add to it for 2 rounds", "Icy dis · Icy dis (2 rounds)"),
    ],
)
async def test_rounds_for_a_condition_that_is_there_already_are_asked_about(table, choice, shown):
    await table.ann.run("track", entries="Icy dis")
    answer = await table.ann.click(await table.ann.run("track", entries="icy dis for 2 rounds"), choice)
    assert answer.text.endswith(f"Jerra D’cor: {shown}")


@pytest.mark.parametrize(
    "typed",
    [
        "Shielded Evasion +2",
        "shielded +2 evasion",
        "Shielded: Evasion +2",
        "shielded +2 to evasion for 2 rounds",
        "evasion +2 for 1 round",
        "+2 to evasion",
        "Shielded (Evasion +2)",
        "Shielded +2 (evasion)",
    ],
)
async def test_a_condition_on_evasion_changes_only_that(table, typed):
    await table.ben.run("character set", entries="Evasion 9")
    await table.ben.run("track", entries=typed)
    assert "Success by 3" in (await table.ann.run("check", [3] * 3, what="strike vs stephan")).text
    assert "Total 9" in (await table.ben.run("check", [3] * 3, what="might")).text
    assert "Evasion 11" in await status(table.ben)
    assert "Evasion 9" in (await table.ben.run("character edit")).boxes["attributes"]
    (exported,) = (await (await table.ben.run("character export", format="csv")).files()).values()
    assert b",9," in exported


@pytest.mark.parametrize(
    ("typed", "changed", "unchanged"),
    [
        ("Lamed Might dis", ["might", "strike"], ["agility", "strike with agility", "+5"]),
        ("lamed dis on strike", ["strike"], ["might", "dueling"]),
        ("dis on might for 2 rounds", ["might"], ["guile"]),
        ("Lamed dis (Might)", ["might"], ["guile"]),
        ("Lamed (dis on might)", ["might"], ["guile"]),
        ("Lamed Might dis, Lamed Guile dis, lamed might off", ["guile"], ["might"]),
        ("might dis", ["might", "dueling"], ["guile"]),
    ],
)
async def test_a_condition_on_an_attribute_or_ability_changes_only_its_checks(
    table, typed, changed, unchanged
):
    await table.ann.run("track", entries=typed)
    cards = {line: (await table.ann.run("check", what=line)).text for line in changed + unchanged}
    assert [line for line, card in cards.items() if "Disadvantage 1" in card] == changed


@pytest.mark.parametrize(
    ("command", "typed", "choice", "shown"),
    [
        ("track", "Shielded AC +2", "Only Evasion", "Shielded Evasion +2"),
        ("track", "lamed agi dis", "Only Agility", "Lamed Agility dis"),
        ("track", "Shielded evasoin +2", "Only Evasion", "Shielded Evasion +2"),
        ("track", "bad luck -1", "Every Check", "Bad luck -1"),
        ("track", "Shielded Evasion 2", "+2 on Evasion", "Shielded Evasion +2"),
        ("track", "Evasion -2", "Add a condition", "Evasion 7"),
        ("character set", "Keen +1 to Strike", "Part of the sheet", "↳ Keen +1"),
    ],
)
async def test_what_may_or_may_not_change_one_thing_is_asked_about(table, command, typed, choice, shown):
    await table.ann.run("character set", entries="Evasion 9")
    await table.ann.click(await table.ann.run(command, entries=typed), choice)
    assert shown in await status(table.ann)


async def test_a_score_can_be_set_while_a_condition_is_on_it(table):
    await table.ann.run("track", entries="Evasion 9")
    await table.ann.run("track", entries="Evasion +2 for 2 rounds")
    await table.ann.run("track", entries="Evasion 10")
    assert "Evasion 12" in await status(table.ann)


async def test_a_condition_on_an_ability_spares_the_other_checks_of_one_who_lacks_it(table):
    await table.sam.run("track", entries="Blinded Perception dis", character="party")
    cards = [
        (await table.ann.run("check", what=line)).text
        for line in ("might", "untrained perception with guile")
    ]
    assert ["Disadvantage" in each for each in cards] == [False, True]


async def test_undo_does_not_bring_a_timed_condition_back_after_its_fight(fight):
    await fight.ann.run("track", entries="Icy dis for 2 rounds")
    await fight.ann.run("track", entries="Icy off")
    await panel(fight, "End", "End the fight")
    await fight.ann.run("character undo")
    assert "Icy" not in await status(fight.ann)


@pytest.mark.parametrize("typed", ["Agility +2 for 2 rounds", "Lamed Agility -2"])
async def test_in_limitless_what_reads_as_a_change_of_a_stat_is_asked_about(limitless, typed):
    await limitless.ann.click(await limitless.ann.run("track", entries=typed), "Burden 2 on Agility")
    assert "Burden 2" in (await limitless.ann.run("check", what="agility")).text


async def test_in_limitless_it_is_burden_on_one_stat_or_an_npcs_difficulty(limitless):
    await limitless.ann.run("track", entries="Lamed Agility +2")
    cards = [(await limitless.ann.run("check", what=stat)).text for stat in ("agility", "wisdom")]
    assert ["Burden 2" in each for each in cards] == [True, False]
    await limitless.sam.run("gm npc create", name="Squire", attributes="Difficulty 5")
    await limitless.sam.run("track", entries="Stunned Difficulty -3", character="Squire")
    card = await limitless.sam.run("gm check", what="wisdom vs squire", character="Wren")
    assert "Difficulty 2" in card.text


async def test_copies_start_whole_and_a_fallen_npc_is_offered_fresh(table):
    sam = table.sam
    await sam.run("gm npc set", entries="HP 8, Ammo 6, Stress 0/4", character="Gorbag")
    await sam.run("track", entries="HP 0, Ammo -4, Stress +3, Prone", character="Gorbag")
    offer = await sam.run("gm initiative", what="agility", npcs="Gorbag")
    await sam.submit(await sam.click(await panel(table, "Add"), "Add copies"), npcs="Gorbag x2")
    whole = "HP 8/8 · Ammo 6 · Stress 0/4\n"
    assert whole in await status(sam, character="Gorbag 2")
    assert "HP 0/8 🔻 · Ammo 2" in await status(sam, character="Gorbag")
    await sam.click(offer, "Start Gorbag fresh")
    assert whole in await status(sam, character="Gorbag")
    assert (await sam.press_again(offer.last, "Start Gorbag fresh")).refused("healed or removed")


async def test_only_health_marks_anyone(fight):
    answer = await fight.sam.run("track", entries="Fatigue 0", character="party")
    assert ("🔻" in answer.text + text_of(turn(fight)), "Remove" in answer.text) == (False, False)
