"""Damage, healing, conditions and costs: in lines, on sheets, and applied."""

import re

import pytest

from tests.commands.test_calls import board
from tests.commands.test_corrections import HIT, amend, hp, labels, now
from tests.commands.test_fights import press_next, turn
from tests.commands.test_secrecy import all_that_reached
from tests.database import contents
from tests.table import text_of

MISS = [1, 1, 1]


async def sheet(person, **whose):
    return (await person.run("sheet", **whose)).text


@pytest.fixture
async def battle(table):
    """Jerra is up, with an axe. Stephan has spells. Of three Gorbags, the third is nimble."""
    await table.ann.run("character set", entries="Evasion 9, HP 10/20, Axe 3 (Might) then 2d8+3")
    await table.ben.run(
        "character set",
        entries="Evasion 9, HP 12/12, Mana 6/6, Blast 5 (Intellect) then 1d6, Mend 2 (Guile) then heal 1d8, "
        "Action Fireball (Blast) then 2d6 costs 4 Mana",
    )
    bite = "Bite 2 (Might) then 1d4 and Poisoned dis for 2 rounds costs 31 Mana"
    entries = "Evasion 7, HP 873/873, Mana 77/77, " + bite
    await table.sam.run("gm npc set", entries=entries, character="Gorbag")
    await table.sam.run("gm initiative", [2, 2, 2, 2, 2, 1, 2, 1, 1], what="agility", npcs="Gorbag x3")
    await table.sam.run("track", entries="Nimble Evasion +20", character="Gorbag 3")
    await table.sam.click(turn(table), "Roll for the rest", [6] * 3 + [1] * 3)
    await press_next(table)
    return table


@pytest.mark.parametrize(
    ("typed", "dice", "shown"),
    [
        ("strike vs gorbag 1 then 1d8 + might", [5], "7 damage to Gorbag 1 (1d8+2: 5"),
        ("axe vs gorbag 1", [4, 5], "12 damage to Gorbag 1"),
        ("axe vs gorbag 1 then 3", [], "3 damage to Gorbag 1"),
        (
            "axe vs gorbag 1 then 1d6 fire damage and prone",
            [2],
            "2 fire damage to Gorbag 1 (1d6)\n🔸 Prone on Gorbag 1",
        ),
        ("axe vs gorbag 1 then 1d8 for stephan", [4], "4 damage to Gorbag 1"),
        ("axe vs gorbag 1 for stephan", [4, 5], "12 damage to Gorbag 1"),
        ("axe vs 10", [4, 5], "💥 12 damage (2d8+3: 4 5"),
    ],
)
async def test_a_hit_says_what_it_does(battle, typed, dice, shown):
    assert shown in (await battle.ann.run("check", HIT + dice, what=typed)).text


async def test_without_effect_leaves_it_out_and_an_actions_replaces_its_abilitys(battle):
    assert "damage" not in (await battle.ann.run("check", HIT, what="axe vs gorbag 1 without effect")).text
    card = await battle.ben.run("check", [*HIT, 3, 4], what="fireball vs gorbag 1")
    assert ["7 damage" in card.text, "Costs 4 Mana · paid · Mana 2/6" in card.text] == [True, True]


async def test_one_check_and_one_effect_roll_are_judged_against_each_target(battle):
    before = battle.dice.rolled
    card = await battle.ben.run("check", [*HIT, 3, 4], what="fireball vs all gorbags")
    assert battle.dice.rolled == before + 5
    for part in (
        "Hits 2 of 3",
        "✅ Gorbag 1 · ✅ Gorbag 2 · ❌ Gorbag 3",
        "7 damage to Gorbag 1 and Gorbag 2",
    ):
        assert part in card.text
    assert (await battle.sam.click(card, "Apply 7 damage")).text.count("873 → 866") == 2
    await amend(battle, card, amount="gorbag 2: half")
    await amend(battle, card, bonus="+20")
    assert [await hp(battle.sam, character=f"Gorbag {at}") for at in (1, 2, 3)] == [
        "866/873",
        "870/873",
        "866/873",
    ]
    exported = repr(await (await battle.ann.run("history", format="json")).files())
    assert re.findall(r"\((7|27)\)|(DT|vs) 2?7|/873", all_that_reached(battle.ann) + exported) == []


@pytest.mark.parametrize("typed", ["gorbag 1, gorbag 2", "gorbag 1 and 2", "Gorbag 1, 2", "gor 1 & gorbag 2"])
async def test_targets_are_listed_as_people_list_them(battle, typed):
    assert (
        "Axe vs Gorbag 1, Gorbag 2: Hits 2 of 2"
        in (await battle.ann.run("check", HIT, what=f"axe vs {typed}")).text
    )


@pytest.mark.parametrize(
    ("command", "typed", "whose", "left"),
    [
        ("check", "guile vs 10 then heal 1d8 on jerra", "Jerra", "14/20"),
        ("check", "mend on jerra vs 10", "Jerra", "14/20"),
        ("check", "guile vs 10 then heal 1d8 to jerra", "Jerra", "14/20"),
        ("check", "mend vs jerra", "Jerra", "14/20"),
        ("check", "mend vs 10", "Stephan", "9/12"),
        ("check", "mend vs jerra on me", "Stephan", "9/12"),
        ("roll", "heal 1d8 on jerra", "Jerra", "14/20"),
    ],
)
async def test_a_players_healing_of_the_party_needs_no_tap(battle, command, typed, whose, left):
    await battle.ben.run("track", entries="HP 5")
    given = {"what" if command == "check" else "dice": typed}
    card = await battle.ben.run(command, [*(HIT if command == "check" else []), 4], **given)
    assert (f"applied · HP {left}" in card.text, await hp(battle.sam, character=whose)) == (True, left)


async def test_an_effect_with_no_check_needs_on(battle):
    card = await battle.ann.run("roll", [3, 4], dice="2d6 on gorbag 2 # the chandelier")
    assert "873 → 866" in (await battle.sam.click(card, "Apply 7 damage")).text
    await amend(battle, card, bonus="2")
    assert await hp(battle.sam, character="Gorbag 2") == "864/873"
    for typed in ("2d6", "heal 2d6", "2d6 on the table"):
        assert labels((await battle.ann.run("roll", dice=typed)).last) == ["Again"]


async def test_an_npcs_bite_gives_a_timed_condition_and_shows_none_of_its_numbers(battle):
    card = await battle.sam.run("check", [*HIT, 2], what="bite vs stephan", character="Gorbag 1")
    assert (await battle.ann.click(card, labels(card.last)[1])).refused("target's owner")
    await battle.ben.click(card, "Apply 2 damage and Poisoned")
    assert "Stephan · HP 10/12 · Mana 6/6 · Poisoned dis (2 rounds)" in text_of(turn(battle))
    assert "Mana 46/77" in await sheet(battle.sam, character="Gorbag 1")
    await amend(battle, card, bonus="-9")
    assert "Poisoned" not in text_of(turn(battle))
    assert re.findall("31 Mana|/77", all_that_reached(battle.ann)) == []


async def test_a_cost_is_paid_on_a_miss_refused_when_short_and_returned_if_void(battle):
    card = await battle.ben.run("check", MISS, what="fireball vs gorbag 3")
    before = battle.dice.rolled
    assert (await battle.ben.click(card, "Again")).refused("Mana is 2/6")
    assert (battle.dice.rolled, "%" in (await battle.ben.run("odds", what="fireball vs 9")).text) == (
        before,
        True,
    )
    await amend(battle, card, MISS, redo="again")
    assert "Mana 2/6" in await sheet(battle.ben)
    await battle.sam.submit(await battle.sam.run("gm amend"), redo="blast")
    assert "Mana 6/6" in await sheet(battle.ben)


async def test_a_trap_hurts_each_who_fails_with_one_tap_on_the_board(battle):
    await battle.sam.run("gm call", what="agility vs 13 else 2d6")
    await battle.ann.click(board(battle), "Roll Agility vs 13 else 2d6", [*MISS, 1, 2])
    await battle.ben.click(board(battle), "Roll Agility vs 13 else 2d6", [*MISS, 2, 2])
    trap = next(each for each in reversed(battle.public) if "Apply damage" in labels(each))
    await battle.ann.click(trap, "Apply damage")
    assert (await hp(battle.ann), await hp(battle.ben)) == ("7/20", "12/12")
    await battle.sam.click(next(each for each in battle.public if each.id == trap.id), "Apply 4 damage")
    assert await hp(battle.ben) == "8/12"
    await battle.sam.submit(await battle.sam.amend(trap), whose=["Stephan"], bonus="10")
    assert await hp(battle.ben) == "12/12"


async def test_at_once_needs_no_tap_and_is_corrected_like_any_other(battle):
    await battle.sam.run("table rules", apply="at_once")
    card = await battle.ann.click(await battle.ann.click(turn(battle), "Act"), "Gorbag 1", [*HIT, 4, 5])
    assert ("applied" in card.text, "861" in card.text, await hp(battle.sam, character="Gorbag 1")) == (
        True,
        False,
        "861/873",
    )
    await battle.sam.run("character undo", character="Gorbag 1")
    assert labels(now(battle.ann, card)) == ["Again", "Apply 12 damage"]
    missed = await battle.ann.run("check", MISS, what="axe vs stephan")
    await amend(battle, missed, [1, 1], bonus="+5")
    assert await hp(battle.ben) == "7/12"


@pytest.mark.parametrize("audience", ["private", "blind", "silent"])
async def test_a_hidden_rolls_effect_and_cost_wait_for_the_sysadmin(battle, audience):
    await battle.sam.run("table rules", apply="at_once")
    line, before = "fireball vs 5 then heal 1d8 on jerra", [*map(text_of, battle.public)]
    if audience == "silent":
        card = (await battle.sam.run("gm check", [*HIT, 4], what=line, character="Stephan")).last
    else:
        await battle.ben.run("check", [*HIT, 4], what=line, audience=audience)
        card = battle.sam.dms[-1]
    assert (await hp(battle.ann), "Mana 6/6" in await sheet(battle.ben)) == ("10/20", True)
    assert [*map(text_of, battle.public)] == before
    assert "Costs 4 Mana · not paid yet" in text_of(card)
    await battle.sam.click(card, labels(card)[-1])
    assert (await hp(battle.ann), "Mana 2/6" in await sheet(battle.ben)) == ("14/20", True)


async def test_act_gives_healing_to_the_chosen_ally(battle):
    await press_next(battle, 4)
    panel = await battle.ben.pick(await battle.ben.click(turn(battle), "Act"), "Mend")
    await battle.ben.click(panel, "Jerra D’cor", [*MISS, 4])
    assert await hp(battle.ann) == "14/20"


@pytest.fixture
async def duel(limitless):
    entries = "Strength 14, Stamina 20, Action Long Sword (Strength) then 3d10!!kh1 costs 3 Stamina"
    await limitless.ann.run("character set", entries=entries)
    await limitless.sam.run("gm npc create", name="Squire", attributes="Difficulty 5, HP 873")
    await limitless.sam.run("gm initiative", npcs="Squire")
    return limitless


async def test_in_limitless_an_action_belongs_to_a_stat_and_a_difficulty_can_be_raised(duel):
    card = await duel.ann.run("check", [6, 7, 2, 9, 3], what="long sword vs squire +2")
    for part in (
        "Long Sword (Strength 14) vs Squire: Partial Success",
        "9 damage to Squire",
        "Stamina 17/20",
    ):
        assert part in card.text
    assert "Difficulty 7" not in card.text
    assert "Difficulty 7" in (await duel.sam.pick(await duel.sam.run("gm log"), "#1")).text
    await press_next(duel)
    panel = await duel.ann.click(turn(duel), "Act")
    assert "damage to Squire" in (await duel.ann.click(panel, "Squire", [6, 7])).text


async def test_on_a_partial_success_the_sysadmin_chooses_even_at_once(duel):
    await duel.sam.run("table rules", apply="at_once")
    card = await duel.ann.run("check", [6, 20, 4, 2], what="strength vs squire then 1d8 else 1d6")
    assert labels(card.last) == ["Apply 4 damage to Squire", "Apply 2 damage to Wren", "Apply both"]
    assert (await duel.ann.click(card, "Apply 2 damage to Wren")).refused("only a SysAdmin")
    await duel.sam.click(card, "Apply 2 damage to Wren")
    assert ("Stamina 18/20" in await sheet(duel.ann), await hp(duel.sam, character="Squire")) == (
        True,
        "873/873",
    )

    await duel.sam.run("gm call", what="agility vs 5 else 1d6")
    await duel.ann.click(board(duel), "Roll Agility vs 5 else 1d6", [6, 20, 5])
    await duel.sam.click(await duel.sam.click(board(duel), "Apply…"), "Apply 5 damage to Wren")
    assert "Stamina 13/20" in await sheet(duel.ann)


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_effects_go_through_the_form_and_files(battle, format_):
    await battle.cal.run(
        "character create",
        name="Wren",
        rules="limitless",
        attributes="Strength 12, Stamina 9",
        actions="Long Sword (Strength) then 1d10+str and Prone costs 3 Stamina",
    )
    for owner, shown in (
        (battle.ben, "Action: Fireball then 2d6 costs 4 Mana"),
        (battle.cal, "Long Sword (Strength) · then 1d10+Strength and Prone costs 3 Stamina"),
    ):
        assert "Nothing changed" in (await owner.submit(await owner.run("character edit"))).text
        (file,) = (await (await owner.run("character export", format=format_)).files()).items()
        await battle.olive.click(await battle.olive.run("character import", file=file), "Import")
        assert shown in await sheet(
            battle.olive, character="Stephan (yours)" if owner is battle.ben else "Wren"
        )


async def test_an_entry_changes_only_the_clause_that_it_gives(battle):
    for typed, shown in (
        ("Axe 4", "4 (Might) then 2d8+3"),
        ("axe costs 1 HP", "4 (Might) then 2d8+3 costs 1 HP"),
        ("Axe then 1d12, costs 2 HP", "4 (Might) then 1d12 costs 2 HP"),
        ("Axe without cost", "4 (Might) then 1d12"),
        ("Axe without effect", "4 (Might)"),
    ):
        assert (
            (await battle.ann.run("character set", entries=typed)).text.splitlines()[0].endswith(f"→ {shown}")
        )


async def test_odds_give_the_average(battle):
    assert (
        "Average damage 12.0 on a success (2d8+3), or 6.0 a try"
        in (await battle.ann.run("odds", what="axe vs 16")).text
    )


async def test_rest_refills_and_a_change_skips_those_who_lack_the_counter(battle):
    answer = await battle.sam.run(
        "track", entries="Mana -2, HP -1, Prone, Icy dis for 3 rounds", character="party"
    )
    assert (
        answer.text.splitlines()[0]
        == "Jerra D’cor: HP 10 → 9/20 · Prone · Icy dis (3 rounds) · has no Mana, so that is skipped"
    )
    rested = await battle.sam.run("track", entries="rest", character="party")
    assert rested.text.splitlines()[1] == "Stephan: HP 11 → 12/12 · Mana 4 → 6/6 · Icy is off"
    await battle.sam.run("character undo")
    assert "HP 9/20 · Prone · Icy dis" in await sheet(battle.ann)


async def test_forgetting_a_member_takes_them_out_of_others_effects(battle):
    await battle.ben.run("check", what="fireball vs gorbag 1, jerra then 1d4 and heal 1 on jerra")
    await battle.ben.run("roll", dice="heal 1d8 on jerra")
    await battle.ann.click(await battle.ann.run("forget"), "Erase my data")
    await battle.env.advance_time(600)
    stored = await contents(battle.url)
    assert [name for name in ("rolls", "hidden_rolls") if "Jerra" in repr(stored[name])] == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("mend on bob", "isn't a character"),
        ("guile vs 9 then heal 1d8 on jera", "isn't a character"),
        ("axe on gorbag 1", "To attack"),
        ("mend vs 5 to help jerra", "Who gets"),
        ("guile vs 5 then heal 1d8 jerra", "Who gets"),
        ("blast vs gorbag 1-3", "or a penalty"),
        ("blast costs 4 Valor", "no counter named"),
        ("blast then 1d4, prone", "only a remark"),
        ("blast then 1d4 and knocked prone", "only a remark"),
        ("blast then HP -3", "is no condition"),
        ("blast vs gorbag 1 and 7", "out of the fight"),
    ],
)
async def test_what_is_unclear_changes_nothing(battle, typed, cause):
    before = battle.dice.rolled
    assert (
        await battle.sam.run("check", what=typed, character="Jerra" if "axe" in typed else "Stephan")
    ).refused(cause)
    assert battle.dice.rolled == before


async def test_an_attack_with_no_target_falls_on_nobody(battle):
    card = await battle.sam.run("check", [*HIT, 2], what="bite vs 5", character="Gorbag 1")
    assert ("on Gorbag" in card.text, labels(card.last)) == (False, ["Again"])


async def test_a_sort_of_damage_is_never_taken_for_an_action(battle):
    card = await battle.ben.run("check", [*HIT, 2], what="blast vs gorbag 1 then 1d6 fire")
    assert ("Fireball" in card.text, "2 fire damage" in card.text) == (False, True)


async def test_the_button_gives_all_the_damage_that_one_target_takes(battle):
    card = await battle.ann.run("check", [*HIT, 3, 3], what="axe vs gorbag 1 then 1d8 and 1d6")
    assert "873 → 867" in (await battle.sam.click(card, "Apply 6 damage")).text


async def test_a_redo_as_an_attack_does_not_hurt_the_one_who_was_healed(battle):
    card = await battle.ben.run("check", [*HIT, 4], what="mend vs 5 on jerra and me")
    assert (await battle.ben.run("character undo")).refused("ask a SysAdmin")
    await amend(battle, card, [*HIT, 4], redo="blast")
    assert await hp(battle.ann) == "10/20"


async def test_an_npc_that_is_short_gives_no_number_in_a_reveal(battle):
    await battle.sam.run("track", entries="Mana 15", character="Gorbag 2")
    card = await battle.sam.run("gm check", HIT, what="bite vs jerra", character="Gorbag 1, Gorbag 2")
    await battle.sam.click(card, "Reveal")
    seen = all_that_reached(battle.ann)
    assert ("can't pay" in seen, re.findall("31 Mana|/77", seen)) == (True, [])
    await battle.sam.run("track", entries="Mana 1", character="Gorbag 1")
    assert "Mana is 1/77" in (await battle.sam.click(card, labels(card.last)[-1])).text


async def test_a_number_that_an_effect_counts_on_can_not_be_removed(battle):
    await battle.ann.run("character set", entries="Axe then 1d4+Dueling")
    assert (await battle.ann.run("character remove", entry="Dueling")).refused("Change that Effect first")


@pytest.mark.parametrize("typed", ["d20 attack on stephan", "d20 adv on stephan", "d20 the drinks are on me"])
async def test_a_remark_that_ends_in_a_name_is_still_only_a_remark(battle, typed):
    card = await battle.ann.run("roll", dice=typed)
    assert labels(card.last) == ["Again"]


async def test_odds_are_given_against_each_target(battle):
    odds = await battle.sam.run("gm odds", what="might vs gorbag 3, gorbag 1")
    assert "Jerra D’cor: Gorbag 3 0% · Gorbag 1 98.1%" in odds.text
