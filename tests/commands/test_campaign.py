"""What comes naturally in a campaign is understood, or asked about."""

import re

import pytest

from tests.commands.test_calls import board
from tests.commands.test_corrections import labels
from tests.commands.test_fights import press_next, turn
from tests.table import text_of


async def test_a_traps_wound_is_for_every_approach_if_the_sysadmin_says_so(limitless):
    question = await limitless.sam.run("gm call", what="agility vs 5; endurance vs 6 else Wounded +1")
    await limitless.sam.click(question, "Only that one")
    assert labels(board(limitless))[:2] == ["Endurance vs 6 else Wounded +1", "Agility vs 5"]
    question = await limitless.sam.run("gm call", what="agility vs 5; endurance vs 6 else Wounded +1")
    await limitless.sam.click(question, "Every approach")
    assert labels(board(limitless))[:2] == ["Agility vs 5", "Endurance vs 6"]
    assert "On a failure: Wounded +1" in text_of(board(limitless))


@pytest.mark.parametrize("failure", ["on fail", "on a failure:", "if they fail, take", "else"])
async def test_a_failure_that_stands_alone_follows_every_approach(limitless, failure):
    await limitless.ben.run("track", entries="HP 9, Wounded +2")
    await limitless.sam.run("gm call", what=f"agility vs 5; endurance; {failure} 1d6 and wounded 1")
    await limitless.ben.click(board(limitless), "Agility vs 5", [20, 20, 4])
    await limitless.ben.click(board(limitless), "Apply 4 damage and Wounded")
    assert "HP 5/9 · Wounded +3" in (await limitless.ben.run("sheet")).text


@pytest.mark.parametrize(
    ("what", "meant"),
    [
        ("agility vs 5 or endurance", "Agility vs 5; Endurance"),
        ("agility vs 5, endurance", "Agility vs 5; Endurance"),
        ("agility or endurance vs 5", "Agility vs 5; Endurance vs 5"),
        ("agility or endurance vs 5", "Agility; Endurance vs 5"),
    ],
)
async def test_approaches_without_a_semicolon_take_one_tap(limitless, what, meant):
    await limitless.sam.click(await limitless.sam.run("gm call", what=what), meant)
    assert labels(board(limitless))[:2] == meant.split("; ")


async def test_a_reminder_goes_once_its_call_is_over(table):
    await table.sam.run("gm call", what="guile vs 12", players="just jerra", deadline="4 days")
    await table.wait_days(3.5)
    assert "when you will be rolled for" in text_of(table.public[-1])
    await table.wait_days(1)
    assert "rolled at the deadline" in text_of(table.public[-1])


@pytest.mark.parametrize(
    "effects", ["then 1d6 on fail", "then 2d6 on a fail, 1d6 on a success", "else 1d6 on a success"]
)
async def test_an_outcome_after_its_dice_never_swaps_them(table, effects):
    assert (await table.ann.run("check", what=f"might vs 9 {effects}")).refused("which Effect")


async def test_an_outcome_can_end_its_effect_or_open_a_remark(table):
    hit = await table.ann.run("check", [6, 6, 6, 4], what="might vs 9 then 1d6 on a hit")
    assert ("4 damage" in hit.text, "💬" in hit.text) == (True, False)
    assert "“on a miss I fall”" in (await table.ann.run("check", what="might vs easy on a miss I fall")).text
    assert (await table.ann.run("check", what="might vs 9 on a miss, half damage")).refused("A miss does no")


async def test_an_approach_keeps_its_own_failure(table):
    what = "Jerra: agility vs 5; on fail 2d6; Stephan: might vs 9; if they fail they take 1d6"
    posted = await table.sam.run("gm call", what=what)
    assert "Agility vs 5 else 2d6; Stephan: Might vs 9 else 1d6" in posted.text
    assert (await table.sam.run("gm call", what="agility else 2d6; else 1d6")).refused("its own already")


async def test_separate_approaches_keep_their_remark(table):
    question = await table.sam.run("gm call", what="guile or presence vs 12 to talk your way in")
    question = await table.sam.click(question, "Guile vs 12; Presence vs 12 # to talk your way in")
    await table.sam.click(question, "Show it as the prompt")
    assert "to talk your way in" in text_of(board(table))


@pytest.fixture
async def pack(table):
    for name in ("Wolf", "Dire Wolf"):
        await table.sam.run("gm npc create", name=name, attributes="Evasion 3, HP 9")
    await table.sam.run("gm npc set", entries="Evasion 3, HP 9", character="Gorbag")
    await table.sam.run("gm initiative", what="might", npcs="2 wolves, Gorbag", players="Jerra")
    return table


@pytest.mark.parametrize(
    ("whom", "hurt"),
    [
        ("vs all enemies but gorbag", "Wolf 1 and Wolf 2"),
        ("vs enemies but not wolf 1", "Gorbag and Wolf 2"),
        ("vs gorbag and wolves", "Gorbag, Wolf 1 and Wolf 2"),
        ("vs 3 on the wolves", "Wolf 1 and Wolf 2"),
    ],
)
async def test_a_group_is_read_wherever_names_go(pack, whom, hurt):
    versus, _, on = whom.partition(" on ")
    what = f"might {versus} then 3" + (f" on {on}" if on else "")
    assert f"3 damage to {hurt}\n" in (await pack.ann.run("check", [6, 6, 6], what=what)).text
    await pack.ann.run("save", name="sweep", what=what)
    assert f"3 damage to {hurt}\n" in (await pack.ann.run("check", [6, 6, 6], what="sweep")).text


@pytest.mark.parametrize("whom", ["the wolf", "enemy", "the enemy"])
async def test_a_singular_is_never_the_whole_group(pack, whom):
    assert (await pack.sam.run("track", entries="HP -5", character=whom)).refused("")


async def test_a_plural_never_reaches_another_channels_fight(pack):
    elsewhere = pack.sam.at(pack.thread_in(pack.channel))
    await elsewhere.run("gm initiative", what="might", npcs="2 dire wolves", players="Stephan")
    assert (await elsewhere.run("check", what="+5 vs wolves then 1")).refused("wolves")
    assert "Hits 2 of 2" in (await elsewhere.run("check", what="+5 vs dire wolves then 1")).text


async def test_losing_a_contest_is_failing_but_only_for_those_in_the_fight(table):
    await table.sam.run("gm contest", [6] * 3 + [1] * 6, what="guile", against="guile", character="Gorbag")
    question = await table.sam.run("gm initiative", what="might", players="Jerra", surprised="whoever failed")
    assert question.refused("❓ Jerra D’cor failed Guile.")


@pytest.mark.parametrize("typed", ["heal Jerra 1d8", "heal jerra for 1d8", "heals Jerra D'cor by d8"])
async def test_healing_can_name_its_target_first(table, typed):
    await table.ann.run("track", entries="HP 2/20")
    assert "HP 7/20" in (await table.ben.run("roll", [5], dice=typed)).text
    assert "HP 10/20" in (await table.ben.run("check", [6, 6, 6, 3], what=f"guile vs 5 then {typed}")).text


async def test_an_attack_with_only_dice_asks_what_it_is_rolled_with(limitless):
    question = await limitless.ann.run("character set", entries="Long sword 1d8")
    await limitless.ann.click(question, "Agility")
    assert "Long sword (Agility) · then 1d8" in (await limitless.ann.run("sheet")).text
    refusal = await limitless.sam.run("gm npc create", name="Orc", attributes="difficulty 4, damage 1d6")
    assert refusal.refused("else 1d6")


async def test_those_who_failed_can_be_surprised(table):
    fight = {"what": "agility", "npcs": "a gorbag", "surprised": "those who failed"}
    assert (await table.sam.run("gm initiative", **fight)).refused("Nobody in this fight failed")
    await table.sam.run("gm check", [3] * 6, what="intellect vs 12")
    question = await table.sam.run("gm initiative", **fight)
    assert question.refused("Jerra D’cor failed Intellect vs 12")
    await table.sam.click(question, "Surprise them")
    assert "Jerra D’cor · surprised" in text_of(board(table))
    assert text_of(board(table)).count("surprised") == 1


@pytest.mark.parametrize("whom", ["wolves", "all the wolves", "all enemies"])
async def test_a_plural_means_the_copies_in_this_channels_fight(table, whom):
    await table.sam.run("gm npc create", name="Wolf", attributes="Evasion 3, HP 9")
    await table.sam.run("gm initiative", what="might", npcs="two wolves", players="Jerra")
    elsewhere = table.sam.at(table.thread_in(table.channel))
    await elsewhere.run("gm initiative", what="might", npcs="3 wolves", players="Stephan")
    hurt = (await table.sam.run("track", entries="HP -1", character=whom)).text
    assert re.findall(r"Wolf (\d)", hurt) == ["1", "2"]
    assert "Hits 3 of 3" in (await elsewhere.run("check", what=f"+5 vs {whom} then 1d6")).text
    assert (await table.sam.run("track", entries="HP -1", character="wolf, jerra")).refused("Which one?")


async def test_act_keeps_a_saved_lines_name(table):
    await table.ann.run("save", name="opener", what="strike adv then 1d8")
    await table.sam.run("gm npc set", entries="Evasion 3", character="Gorbag")
    await table.sam.run("gm initiative", [1, 1, 1], what="might", npcs="Gorbag", players="Jerra")
    await table.ann.click(board(table), "Roll Might", [6, 6, 6])
    await press_next(table)
    await table.ann.run("check", what="opener vs gorbag")
    panel = await table.ann.click(turn(table), "Act")
    assert "opener: Strike adv then 1d8" in panel.text
    assert "Strike adv then 1d8" not in panel.text.splitlines()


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
    assert "Jerra" in (await table.sam.run("history", since="last session", character="jerra")).text
    assert f"<#{slow.channel.id}>" in (await table.sam.run("history", since="3 days")).text


async def test_an_attack_needs_no_brackets(table):
    made = await table.cal.run("character create", name="Mira", abilities="sword 3 might then d8")
    assert "Rank 3, Might · then 1d8" in made.text
    await table.cal.click(await table.cal.run("character set", entries="Axe 2 d12"), "Might")
    assert "Rank 2, Might · then 1d12" in (await table.cal.run("sheet")).text
    assert (await table.cal.run("track", entries="Axe 1d4")).refused("need a sign")


@pytest.mark.parametrize("is_over", [False, True])
async def test_a_late_tap_on_an_old_rounds_board_leaves_its_apply(limitless, is_over):
    sam = limitless.sam
    await sam.run("gm npc create", name="Orc", attributes="Difficulty 2, HP 9")
    await sam.run("gm initiative", npcs="Orc", players="Wren")
    first = board(limitless)
    await limitless.ann.run("check", [5, 6, 4], what="agility vs orc then 1d6")
    await sam.click(first, "Next")
    await press_next(limitless)
    if is_over:
        question = await sam.click(await sam.click(board(limitless), "Manage"), "End")
        await sam.click(question, "End the fight")
    await limitless.env.advance_time(60)
    assert (await sam.press_again(first, "Next")).refused("")
    (now,) = (each for each in limitless.public if each.id == first.id)
    assert labels(now) == ["Apply 4 damage"]


@pytest.mark.parametrize(
    ("whom", "sides", "hurt"),
    [
        ("all but gorbag", ["All NPCs", "The party", "Both sides"], "Wolf 1 and Wolf 2"),
        ("everyone", ["All NPCs", "The party", "Both sides"], "Gorbag, Wolf 1 and Wolf 2"),
    ],
)
async def test_everyone_asks_which_side_while_there_are_two(pack, whom, sides, hurt):
    for command, options in (
        ("check", {"what": f"might vs 3 then 3 on {whom}"}),
        ("roll", {"dice": f"3 on {whom}"}),
    ):
        question = await pack.ann.run(command, **options)
        assert labels(question.last) == sides
        assert f"3 damage to {hurt}\n" in (await pack.ann.click(question, "All NPCs")).text
    question = await pack.ann.run("roll", dice=f"heal {whom} 1d4")
    assert "Jerra D’cor" in (await pack.ann.click(question, "Both sides")).text.partition("healing for")[2]


async def test_everyone_is_the_party_until_enemies_come(table):
    await table.sam.run("save", name="quake", what="+5 vs 3 then 2 on everyone")
    assert "2 damage to Jerra D’cor and Stephan" in (await table.sam.run("check", what="quake")).text
    await table.sam.run("gm initiative", what="might", npcs="Gorbag")
    assert (await table.sam.run("check", what="quake")).refused("all NPCs, the party or both sides")
    assert "“for all to see”" in (await table.ann.run("check", what="might then heal 2 for all to see")).text


@pytest.mark.parametrize("whom", ["party but me", "the party but stephan and me", "everyone else"])
async def test_leaving_oneself_out_takes_a_name(table, whom):
    assert (await table.ann.run("roll", dice=f"heal 1d4 on {whom}")).refused("give your character's name")


@pytest.mark.parametrize(
    ("name", "what"),
    [("potion", "heal 2d4"), ("potion", "2d4 healing"), ("healing potion", "2d4"), ("heal", "2d4")],
)
async def test_saved_healing_heals(table, name, what):
    await table.ann.run("track", entries="HP 2/20")
    await table.ann.run("save", name=name, what=what)
    assert "HP 5/20" in (await table.ann.run("roll", [1, 2], dice=f"{name} on me")).text
    assert "HP 8/20" in (await table.ann.run("check", [6, 6, 6, 1, 2], what=f"might then {name}")).text
    assert "HP 9/20" in (await table.ann.run("roll", [1], dice="heal 1d6 on me")).text


async def test_saved_dice_that_only_speak_of_healing_ask(table):
    await table.ann.run("save", name="drain", what="1d6 # heals me for half")
    question = await table.ann.run("roll", dice="drain on stephan")
    assert "4 damage to Stephan" in (await table.ann.click(question, "Damage", [4])).text
    assert (await table.ann.run("save", name="trap", what="2d6 on stephan")).refused("Save the dice alone")
