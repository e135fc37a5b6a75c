"""Who is up: ties, holding, falling, surprise, deadlines, and whose a place is."""

import pytest

from tests.commands.test_act import act, buttons, initiative
from tests.commands.test_fights import manage, press_next, turn, who_is_up
from tests.table import controls, text_of

HOUR = 60 * 60


def said(table):
    return [text_of(each) for each in table.public]


@pytest.fixture
async def tie(table):
    """Jerra, Stephan and Gorbag are up together."""
    await table.sam.run("gm initiative", initiative([9]), what="agility", npcs="Gorbag")
    await table.sam.click(turn(table), "Roll for the rest", initiative([9, 9]))
    await press_next(table)
    return table


async def test_each_in_a_tie_ends_their_own_turn(tie):
    first = turn(tie)
    await tie.ann.click(first, "Next")
    answer = next(each.json for each in reversed(tie.env.http_requests) if each.path.endswith("/callback"))
    assert answer["data"]["allowed_mentions"] == {"parse": []}  # Stephan has been pinged once already
    assert (await tie.ann.press_again(first, "Next")).refused("already moved on")
    await tie.sam.press_again(first, "Next")
    assert (await tie.sam.press_again(first, "Next")).refused("already moved on")
    assert who_is_up(tie) == "Round 1: Stephan is up"
    await tie.sam.click(await tie.sam.click(turn(tie), "Manage"), "Back a turn")
    assert who_is_up(tie) == "Round 1: Gorbag and Stephan are up together"


async def test_a_typed_check_asks_which_of_a_tie_rolls(table):
    await table.sam.run("gm initiative", initiative([9, 9]), what="agility", npcs="Gorbag x2")
    await press_next(table)
    question = await table.sam.run("check", what="perception")
    assert "Gorbag 2 · Perception" in (await table.sam.click(question, "Gorbag 2")).text


async def test_whoever_holds_acts_when_they_choose_or_else_last(fight):
    await fight.sam.run("track", entries="Blessed +1", character="Gorbag 1", rounds=1)
    assert (await fight.ben.click(turn(fight), "Hold")).refused("whoever is up")
    await fight.ann.click(turn(fight), "Hold")
    await fight.sam.click(turn(fight), "Hold")
    assert "✋ 18 Jerra D’cor · holding\n✋ 12 Gorbag 1 · holding · Blessed" in text_of(turn(fight))
    await fight.ann.click(await act(fight, fight.ann), "Gorbag 2")
    assert (who_is_up(fight), "✔️ 18 Jerra" in text_of(turn(fight))) == ("Round 1: Gorbag 2 is up", True)
    assert await press_next(fight, 2) == "Round 1: Gorbag 1 is up"
    assert "Hold" not in [each["label"] for each in controls(turn(fight))]
    assert await press_next(fight) == "Round 2: Jerra D’cor is up"
    assert "Blessed has ended" in text_of(turn(fight))


async def test_someone_who_is_moved_later_on_their_turn_acts_there(fight):
    await fight.sam.pick(await manage(fight, "Jerra"), "Last")
    assert [await press_next(fight) for _ in range(5)][2:] == [
        "Round 1: Stephan is up",
        "Round 1: Jerra D’cor is up",
        "Round 2: Gorbag 1 is up",
    ]


async def test_an_npc_that_is_down_loses_its_turns_until_it_is_healed(fight):
    await fight.ben.run("track", entries="HP 0/5")
    await fight.sam.run("track", entries="HP 0", character="Gorbag 1")
    assert "12 Gorbag 1 · 🔻 down\n" in text_of(turn(fight))
    assert buttons(await act(fight, fight.ann)) == ["Gorbag 2"]
    assert await press_next(fight) == "Round 1: Gorbag 2 is up"
    last = await fight.sam.run("track", entries="HP 0", character="Gorbag 2")
    assert (who_is_up(fight), buttons(last)[0]) == ("Round 1: Stephan is up", "End")
    assert (await fight.ann.click(turn(fight), "End")).refused("Only a SysAdmin")
    await fight.sam.run("track", entries="HP 5", character="Gorbag 1")
    assert "End" not in [each["label"] for each in controls(turn(fight))]
    assert [await press_next(fight) for _ in range(2)] == [
        "Round 1: Gorbag 1 is up",
        "Round 2: Jerra D’cor is up",
    ]
    assert "End this fight?" in (await fight.sam.click(last, "End")).text
    await fight.sam.click(
        await fight.sam.click(await fight.sam.click(turn(fight), "Manage"), "End"), "End the fight"
    )
    assert said(fight)[-1] == "⚔️ The fight ended in round 2. Down: Gorbag 2 and Stephan."


async def test_the_sysadmin_is_told_that_players_see_an_npcs_condition(fight):
    assert "Players see" in (await fight.sam.run("track", entries="Prone", character="Gorbag 1")).text
    assert "Players see" not in (await fight.sam.run("track", entries="HP -1", character="Gorbag 1")).text


async def test_a_place_belongs_to_the_character(fight):
    await fight.ann.run("character create", name="Mira", level=2)
    assert (await act(fight, fight.ann)).text.startswith("Jerra")
    assert "Jerra D’cor: HP" in (await fight.sam.run("track", entries="HP 9", character="Jerra")).text
    await fight.ann.click(turn(fight), "Next")
    assert (await act(fight, fight.ann)).refused("isn't your turn")
    await fight.sam.click(await fight.sam.click(turn(fight), "Manage"), "Back a turn")
    await fight.sam.click(await manage(fight, "Stephan"), "Remove Stephan")
    assert (await act(fight, fight.ben)).refused("Only a SysAdmin can bring them back")
    await fight.ann.run("character use", character="Jerra")
    await fight.ann.run("character retire")
    assert (who_is_up(fight), "Jerra" in text_of(turn(fight))) == ("Round 1: Gorbag 1 is up", False)
    await fight.ann.run("character use", character="Jerra")
    assert "18 Jerra" in text_of(turn(fight))
    await fight.sam.click(await fight.sam.run("character delete", character="Gorbag 1"), "Delete")
    assert who_is_up(fight) == "Round 1: Jerra D’cor is up"
    await fight.ann.click(await fight.ann.run("forget"), "Erase my data")
    assert who_is_up(fight) == "Round 1: Gorbag 2 is up"


async def test_roll_for_the_rest_redraws_manage(table):
    panel = await table.sam.run("gm initiative", what="agility", npcs="Gorbag")
    assert "Roll for the rest" not in (await table.sam.click(panel, "Roll for the rest")).text


async def test_a_fight_that_never_began_leaves_only_its_last_message(table):
    before = len(table.public)
    await table.sam.run("gm initiative", what="agility")
    await table.sam.click(
        await table.sam.click(await table.sam.click(turn(table), "Manage"), "End"), "End the fight"
    )
    assert said(table)[before:] == ["⚔️ The fight ended in round 1. Nobody is down."]


@pytest.mark.parametrize(
    ("surprised", "first_round"),
    [("party", ["Gorbag 1", "Gorbag 2"]), ("the gorbags, steph", ["Jerra D’cor"]), ("npcs and everyone", [])],
)
async def test_the_surprised_miss_the_first_round(table, surprised, first_round):
    options = {"what": "agility", "npcs": "Gorbag x2"}
    assert (await table.sam.run("gm initiative", **options, surprised="Bob")).refused("in the fight")
    await table.sam.run("gm initiative", initiative([12, 9]), **options, surprised=surprised)
    await table.sam.click(turn(table), "Roll for the rest", initiative([18, 3]))
    assert "surprised" in text_of(turn(table))
    assert [await press_next(table) for _ in range(len(first_round) + 1)] == [
        *(f"Round 1: {name} is up" for name in first_round),
        "Round 2: Jerra D’cor is up",
    ]


async def test_in_limitless_the_surprised_make_no_check_in_the_first_round(limitless):
    await limitless.sam.run("gm initiative", surprised="Wren")
    assert (await limitless.ann.click(turn(limitless), "Agility")).refused("surprised")
    await limitless.ben.click(turn(limitless), "Agility")
    await press_next(limitless, 2)
    await limitless.ann.click(turn(limitless), "Agility")
    assert "1. Wren" in text_of(turn(limitless))


async def test_by_post_a_turn_passes_after_one_reminder(table):
    assert (await table.sam.run("gm initiative", what="agility", deadline="soon")).refused("length of time")
    await table.sam.run("gm initiative", initiative([9]), what="agility", npcs="Gorbag", deadline="24h")
    await table.ann.click(turn(table), "Roll Agility", initiative([18]))
    table.dice.load(*initiative([3]))
    await table.env.advance_time(24 * HOUR + 60)
    assert who_is_up(table) == "Round 1: Jerra D’cor is up"
    await table.restart()
    await table.env.advance_time(19 * HOUR)
    assert (said(table)[-1][:1], table.public[-1].mentions[0].id) == ("⏳", table.ann.id)
    await table.env.advance_time(6 * HOUR)
    assert said(table)[-3:-1] == ["⚔️ Round 1", "⌛ Time ran out for Jerra D’cor, so the turn passed."]
    assert "⌛ 18 Jerra D’cor · out of time" in text_of(turn(table))
    assert [each.id for each in turn(table).mentions] == [table.sam.id]
    await table.wait_days(9)
    assert who_is_up(table) == "Round 1: Gorbag is up"


async def test_a_quick_turn_does_not_call_the_sysadmin(fight):
    await fight.ann.click(turn(fight), "Next")
    assert turn(fight).mentions == []


@pytest.mark.parametrize("game", ["play_the_system", "play_limitless"])
async def test_deadlines_stop_when_nobody_plays(fresh, game):
    table = await getattr(fresh, game)()
    await table.sam.run("gm initiative", what="agility", deadline="1h")
    await table.wait_days(2)
    count = len(table.public)
    await table.wait_days(2)
    assert (len(table.public), "Nobody played for a round" in text_of(turn(table))) == (count, True)
    assert count < 15


async def test_by_post_a_limitless_round_begins_with_its_last_check(limitless):
    await limitless.sam.run("gm initiative", deadline="1h")
    await limitless.ann.run("check", [4, 9], what="agility")
    await limitless.env.advance_time(HOUR / 2)
    await limitless.ben.run("check", [4, 5], what="agility")
    assert (limitless.public[-1].id, who_is_up(limitless)) == (turn(limitless).id, "Round 1: Wren is up")
    assert {each.id for each in turn(limitless).mentions} == {limitless.ann.id, limitless.sam.id}


async def test_a_holder_who_fells_the_last_in_the_order_has_had_their_turn(fight):
    await fight.sam.run("table rules", apply="at_once")
    await fight.ann.run("character set", entries="Strike then 999")
    await fight.ben.run("character retire")
    await fight.ann.click(turn(fight), "Hold")
    await press_next(fight)
    await fight.ann.click(await act(fight, fight.ann), "Gorbag 2", [3, 3, 3])
    assert who_is_up(fight) == "Round 2: Jerra D’cor is up"


async def test_by_post_the_surprised_are_waited_for_but_not_one_who_is_removed(table):
    await table.sam.run("gm initiative", what="agility", npcs="Gorbag", surprised="party", deadline="24h")
    await table.ann.click(turn(table), "Roll Agility")
    assert "⚔️ Initiative" in text_of(turn(table))
    await table.sam.click(await manage(table, "Stephan"), "Remove Stephan")
    assert who_is_up(table) == "Round 1: Gorbag is up"


async def test_a_limitless_check_restarts_the_clock_and_the_late_lose_the_round(limitless):
    await limitless.sam.run("gm initiative", deadline="1h")
    await limitless.wait_days(1)
    await limitless.ann.click(turn(limitless), "Agility")
    await limitless.env.advance_time(HOUR + 60)
    assert who_is_up(limitless).endswith("Wren is up")
    assert (await act(limitless, limitless.ben)).refused("has run out")
    assert "already made" in (await act(limitless, limitless.ann)).text
