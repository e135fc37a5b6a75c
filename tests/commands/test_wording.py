"""Words that name a group, a recipient or an outcome do what they say, or are asked about."""

import pytest

from tests.commands.test_calls import board
from tests.commands.test_corrections import labels
from tests.table import text_of


def changed(answer, *posts):
    lines = "\n".join([answer.text, *map(text_of, posts)]).splitlines()
    return sorted({line.partition(":")[0] for line in lines if "→" in line})


@pytest.mark.parametrize(
    ("whom", "meant"),
    [
        ("all enemies but gorbag", ["Goblin 1", "Goblin 2"]),
        ("goblins except goblin 2", ["Goblin 1"]),
        ("all but stephan", ["Grey Wolf", "Jerra D’cor"]),
    ],
)
async def test_any_list_can_have_exceptions(raid, whom, meant):
    assert changed(await raid.sam.run("track", entries="HP -1", character=whom)) == meant


@pytest.mark.parametrize(
    ("side", "meant"),
    [
        ("The party", ["Grey Wolf", "Jerra D’cor"]),
        ("All NPCs", ["Goblin 1", "Goblin 2"]),
        ("Both sides", ["Goblin 1", "Goblin 2", "Grey Wolf", "Jerra D’cor"]),
    ],
)
async def test_leaving_out_an_npc_asks_which_side(raid, side, meant):
    question = await raid.sam.run("track", entries="HP -1", character="everyone but stephan and gorbag")
    before = len(raid.public)
    answer = await raid.sam.click(question, side)
    assert changed(answer, *raid.public[before:]) == meant


async def test_a_name_can_hold_a_but(raid):
    await raid.sam.run("gm npc create", name="Nothing but Trouble", attributes="HP 9")
    hurt = await raid.sam.run("track", entries="HP -1", character="Gorbag, nothing but trouble")
    assert changed(hurt) == ["Gorbag", "Nothing but Trouble"]


async def test_an_npc_is_not_its_own_enemy(raid):
    refusal = await raid.sam.run("check", what="might vs all enemies then 1", character="Gorbag")
    assert refusal.refused("Write “the party” or “all NPCs”")
    assert "Hits 3 of 3" in (await raid.sam.run("check", what="might vs all npcs", character="Gorbag")).text


async def test_a_number_before_a_group_may_be_a_count(raid):
    question = await raid.ann.run("check", what="strike vs 2 goblins then 3")
    assert "3 damage to Goblin 1 and Goblin 2" in (await raid.ann.click(question, "Against all Goblins")).text
    question = await raid.ann.run("check", what="strike vs 12 goblins then 3")
    assert "vs DT 12" in (await raid.ann.click(question, "A difficulty of 12")).text
    for what in ("vs 12 flames roar", "vs 12 goblins are watching", "dc 12 goblins", "vs 12 gorbag's door"):
        assert "vs DT 12" in (await raid.ann.run("check", what=f"strike {what}")).text


async def test_a_number_before_a_group_may_be_a_count_in_limitless(limitless):
    await limitless.sam.run("gm npc create", name="Orc", attributes="Difficulty 4")
    await limitless.sam.run("gm initiative", npcs="2 orcs")
    assert (await limitless.ann.run("check", what="agility vs 2 orcs")).refused("how many")


@pytest.mark.parametrize("whom", ["on my wolf", "for my wolf", "on the dog"])
@pytest.mark.parametrize("what", ["mend", "might vs 3 then heal 1d8"])
async def test_healing_asks_who_a_remark_means(raid, what, whom):
    question = await raid.ann.run("check", what=f"{what} {whom}")
    assert "3 healing for Grey Wolf" in (await raid.ann.click(question, "Grey Wolf", [6, 6, 6, 3])).text


@pytest.mark.parametrize(
    ("dice", "answer", "done"),
    [
        ("heal 1d8 stephan", "It's healing", "3 healing for Stephan"),
        ("heal my wolf 1d4", "It's healing", "3 healing for Grey Wolf"),
        ("1d8 to goblins", "It's damage", "3 damage to Goblin 1 and Goblin 2"),
        ("1d6 to all enemies but gorbag", "It's damage", "3 damage to Goblin 1 and Goblin 2\n"),
        ("1d6 on the big goblin", "Goblin 2", "3 damage to Goblin 2"),
    ],
)
async def test_free_dice_ask_about_whoever_their_remark_names(raid, dice, answer, done):
    question = await raid.ann.run("roll", dice=dice)
    assert done in (await raid.ann.click(question, answer, [3])).text
    question = await raid.ann.run("roll", dice=dice)
    assert "Total 3" in (await raid.ann.click(question, "It's a remark", [3])).text


async def test_free_dice_that_name_nobody_are_only_rolled(raid):
    for dice in (
        "2d4 healing potion",
        "1d8 to hit",
        "d100 loot for the goblins",
        "1d6 to step aside",
        "1d100 to see what the goblins carry",
        "1d6 on both sides of the door",
        "2d6 on players handbook table",
    ):
        assert labels((await raid.ann.run("roll", dice=dice)).last) == ["Again"]
    assert "fire damage to Goblin 1" in (await raid.ann.run("roll", dice="2d6 fire to goblin 1")).text


async def test_all_after_a_target_opens_a_remark(raid):
    hit = await raid.ann.run("check", what="strike vs gorbag, all for nothing")
    assert ("Strike vs Gorbag:" in hit.text, "“all for nothing”" in hit.text) == (True, True)


async def test_healing_someone_is_no_counter(table):
    assert (await table.ann.run("track", entries="heal Stephan 4")).refused("name them under character")
    assert (await table.ann.run("track", entries="heal me 1d8")).refused("name them under character")
    assert (await table.ann.run("save", name="potion", what="heal me 2d4")).refused("Save the dice alone")


@pytest.mark.parametrize(
    "effects",
    [
        "then 2d6 fire, if I fail",
        "then 2d6 (on a fail)",
        "then 2d6 on a failed save",
        "then 2d6 on miss",
        "else 2d6, on a success",
    ],
)
async def test_an_outcome_that_is_set_off_never_swaps_its_effect(table, effects):
    assert (await table.ann.run("check", what=f"might vs 9 {effects}")).refused("which Effect")


async def test_each_outcome_can_open_its_own_effect(table):
    what = "might vs 9 on success heal 1d4 on failure 1d6"
    assert "3 healing" in (await table.ann.run("check", [6, 6, 6, 3], what=what)).text
    assert "5 damage" in (await table.ann.run("check", [1, 1, 1, 5], what=what)).text
    refusal = await table.ann.run("check", what="might vs 9 on a hit 2d6, on a miss 1d6")
    assert refusal.refused("write “else 1d6”")
    assert (
        "5 damage"
        in (await table.ann.run("check", [1, 1, 1, 5], what="might vs 9 on a miss I take 1d6")).text
    )


@pytest.mark.parametrize(
    ("entry", "kept"),
    [
        ("Bow 2 (Agility) on a hit 1d6", "Bow 2 (Agility) then 1d6"),
        ("Axe 2 (Might) then 1d8, on fail 1d4", "Axe 2 (Might) then 1d8 else 1d4"),
        ("Club 2 might 1d8 + 2", "Club 2 (Might) then 1d8+2"),
        ("Claw 2 (Might) then 1d8, on fail 2", "Claw 2 (Might) then 1d8 else 2"),
        ("Claw 2 (Might) then 1d8, else Prone", "Claw 2 (Might) then 1d8 else Prone"),
        ("Claw 2 (Might) then 1d8, but on a fail 2", "Claw 2 (Might) then 1d8 else 2"),
        ("Trip 2 (Might), on a hit Prone", "Trip 2 (Might) then Prone"),
        ("Jab 2 (Might) on a hit 3", "Jab 2 (Might) then 3"),
        ("Trip 2 (Might) on a hit Prone", "Trip 2 (Might) then Prone"),
    ],
)
async def test_a_sheet_takes_an_effect_as_a_line_does(table, entry, kept):
    assert f"adds {kept}\n" in (await table.ann.run("character set", entries=entry)).text


async def test_an_effect_on_a_sheet_heals_nobody_by_name(table):
    refusal = await table.ann.run("character set", entries="Mend 1 (Might) then heal Stephan 1d8")
    assert refusal.refused("goes to the target")


async def test_a_cost_that_stands_alone_is_for_every_approach(table):
    await table.sam.run("track", entries="Mana 3/3", character="party")
    posted = await table.sam.run("gm call", what="agility; might; costs 1 Mana")
    assert "Agility costs 1 Mana; Might costs 1 Mana" in posted.text


@pytest.mark.parametrize(
    ("typed", "surprised"),
    [
        ("those who failed", 2),
        ("whoever failed to see him, and jerra", 3),
        ("those who failed but gorbag 2", 1),
        ("those who failed to see and hear him", 2),
        ("those who failed the spot and listen check", 2),
    ],
)
async def test_npcs_that_failed_can_be_surprised(table, typed, surprised):
    await table.sam.run(
        "gm contest",
        [6] * 3 + [1] * 3,
        what="guile",
        against="guile",
        character="Stephan",
        opponents="Gorbag",
    )
    question = await table.sam.run("gm initiative", what="might", npcs="Gorbag x2", surprised=typed)
    assert question.refused("Gorbag 1 and Gorbag 2 failed Guile")
    await table.sam.click(question, "Surprise them")
    assert text_of(board(table)).count("surprised") == surprised


async def test_a_mistake_in_a_limitless_form_is_among_the_stats(limitless):
    form = await limitless.cal.run("character create", name="Zed")
    assert (await limitless.cal.submit(form, attributes="Strength 9\nAgility")).refused("Stats, line 2")


@pytest.mark.parametrize(
    ("typed", "plainly"),
    [
        ("then 1d8 then prone", "then 1d8 and Prone"),
        ("then 1d8 and then 1d4", "then 1d8 and 1d4"),
        ("then 1d8, and on a hit prone", "then 1d8 and Prone"),
        ("then 1d8 else 2 on a hit prone", "then 1d8 and Prone else 2"),
        ("else 2 and on a fail prone", "else 2 and Prone"),
        ("and then 1d8 or else 2", "then 1d8 else 2"),
        ("then 1d8 but on a fail 2 and costs 1 HP", "then 1d8 else 2 costs 1 HP"),
        ("then 2 or else 3", "then 2 else 3"),
        ("then heal 2 on the party but on a fail 3", "then heal 2 on the party else 3"),
        ("then 1d6 fire but on a fail 3", "then 1d6 fire damage else 3"),
        ("then prone or else 3", "then Prone else 3"),
        ("then 1d8 and then I run", "then 1d8 # and then I run"),
    ],
)
async def test_a_clause_can_be_joined_on_or_opened_again(raid, typed, plainly):
    saved = await raid.ann.run("save", name="swing", what=f"might vs gorbag {typed}")
    assert f"Might vs Gorbag {plainly}." in saved.text


@pytest.mark.parametrize("effects", ["else 2 and then prone", "then 1d8 else 2 then prone"])
async def test_then_after_a_failure_may_be_part_of_it(table, effects):
    assert (await table.ann.run("check", what=f"might vs 9 {effects}")).refused("which Effect")


async def test_an_attack_may_be_typed_with_a_signed_number(table):
    await table.ann.run("character set", entries="Axe 1 (Might)")
    assert "3 (Might) then 1d12" in (await table.ann.run("character set", entries="Axe +2 1d12")).text


@pytest.mark.parametrize(
    ("effects", "done"),
    [
        ("3 on gorbag and prone", ["3 damage to Gorbag", "Prone on Gorbag"]),
        ("3 on gorbag and 2 cold", ["3 damage to Gorbag", "2 cold damage to Gorbag"]),
        ("3 on me and prone", ["3 damage to Jerra", "Prone on Jerra"]),
        ("heal 3 on stephan and Blessed +1", ["3 healing for Stephan", "Blessed +1 on Stephan"]),
        ("3 on gorbag and heal 2", ["3 damage to Gorbag", "2 healing for Jerra"]),
        ("heal 2 and 3 on gorbag", ["3 damage to Gorbag", "2 healing for Jerra"]),
        ("1 on me and 3 fire", ["1 damage to Jerra", "3 fire damage\n"]),
        ("3 on gorbag and prone on gorbag and heal 2", ["2 healing for Jerra"]),
        ("3 and heal 2 on stephan", ["3 damage\n", "2 healing for Stephan"]),
    ],
)
@pytest.mark.parametrize(
    ("command", "option", "opening"), [("check", "what", "might vs 3 then"), ("roll", "dice", "")]
)
async def test_effects_share_a_recipient(raid, command, option, opening, effects, done):
    card = await raid.ann.run(command, **{option: f"{opening} {effects}"})
    assert [each for each in done if each not in card.text] == []


async def test_a_wound_on_a_failure_is_no_burden_of_the_sheet(limitless):
    entry = "Action Sword (Agility) then 1d8, on fail Wounded 1"
    assert "then 1d8 else Wounded 1" in (await limitless.ann.run("character set", entries=entry)).text


@pytest.mark.parametrize(
    "rest",
    [
        "without jerra",
        "-jerra",
        "(not jerra)",
        "apart from jerra",
        "as well as gorbag",
        "& goblins",
        "and vex",
    ],
)
async def test_no_name_after_those_who_failed_is_passed_over(table, rest):
    await table.sam.run("gm check", [1] * 6, what="might vs 18")
    typed = f"those who failed {rest}"
    refusal = await table.sam.run("gm initiative", what="might", npcs="Gorbag", surprised=typed)
    assert refusal.refused("give their names")


async def roll_with(table, called, words):
    await table.sam.run("gm call", what=called, players="Jerra")
    form = await table.ann.click(table.public[-1], "Roll with…")
    return await table.ann.submit(form, [6, 6, 6, 2], words=words)


@pytest.mark.parametrize(
    ("called", "words"), [("mend vs 3", "on stephan"), ("might vs 3", "then heal 1d4 on stephan")]
)
async def test_an_answer_to_a_call_can_heal_another(raid, called, words):
    await roll_with(raid, called, words)
    assert "2 healing for Stephan" in text_of(raid.public[-1])


@pytest.mark.parametrize(
    ("called", "words", "cause"),
    [
        ("mend vs 3", "to help stephan", "“on Stephan”"),
        ("mend vs 3", "on my wolf", "“on Grey Wolf”"),
        ("strike vs gorbag then 1d4", "on goblin 1", "The SysAdmin has set that part"),
    ],
)
async def test_an_answer_to_a_call_gives_no_effect_to_the_wrong_one(raid, called, words, cause):
    assert (await roll_with(raid, called, words)).refused(cause)


async def test_an_answer_to_a_call_may_repeat_its_target(raid):
    await roll_with(raid, "strike vs gorbag then 1d4", "+1 on gorbag")
    assert "2 damage to Gorbag" in text_of(raid.public[-1])


async def test_an_augment_may_be_named_as_an_outcome_is(table):
    answer = await table.ann.run("character set", entries="Axe 2 (Might) then 1d8, On hit +1 (Strike)")
    assert "then 1d8; adds On hit (Strike) +1" in answer.text
