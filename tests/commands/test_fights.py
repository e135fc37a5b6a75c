"""A whole fight from one message."""

from tests.commands.test_secrecy import all_that_reached
from tests.table import controls, text_of


def turn(table):
    """The fight's newest message."""
    return next(
        each for each in reversed(table.public) if "Manage" in [x.get("label") for x in controls(each)]
    )


def who_is_up(table):
    return text_of(turn(table)).partition(".")[0]


async def press_next(table, times=1):
    for _ in range(times):
        await table.sam.click(turn(table), "Next")
    return who_is_up(table)


async def manage(table, name):
    return await table.sam.pick(await table.sam.click(turn(table), "Manage"), name)


async def test_the_turn_message_is_the_board_and_earlier_ones_go(fight):
    await fight.ann.run("track", entries="HP 5/8, Prone")
    first = turn(fight)
    assert text_of(first).splitlines()[2:6] == [
        "▶️ 18 Jerra D’cor · HP 5/8 · Prone",
        "▫️ 12 Gorbag 1",
        "▫️ 9 Gorbag 2",
        "▫️ 3 Stephan",
    ]
    assert (await fight.ben.click(first, "Next")).refused("whoever is up")
    await fight.restart()
    await fight.ann.click(first, "Next")
    assert (await fight.ann.press_again(first, "Next")).refused("already moved on")
    assert [text_of(each) for each in fight.public if each.id == first.id] == ["⚔️ Round 1"]
    assert (fight.public[-1].id, who_is_up(fight)) == (turn(fight).id, "Round 1: Gorbag 1 is up")
    await press_next(fight, 2)
    assert [each.id for each in turn(fight).mentions] == [fight.ben.id]
    assert [text_of(each)[:7] for each in fight.public[-3:]] == ["⚔️ Roun", "Jerra D", "Round 1"]


async def test_nobody_acts_twice_or_is_skipped_whatever_changes(fight):
    await press_next(fight)
    board = next(each for each in fight.public if each.content.startswith("⚔️ Initiative"))
    for name, bonus in (("Jerra D’cor", "-17"), ("Stephan", "+17")):
        await fight.sam.submit(await fight.sam.amend(board), whose=[name], bonus=bonus)
    await fight.sam.click(await fight.sam.run("character delete", character="Gorbag 2"), "Delete")
    assert [await press_next(fight) for _ in range(4)] == [
        "Round 1: Stephan is up",
        "Round 2: Stephan is up",
        "Round 2: Gorbag 1 is up",
        "Round 2: Jerra D’cor is up",
    ]
    await fight.ben.run("character retire")
    assert await press_next(fight) == "Round 3: Gorbag 1 is up"


async def test_manage_moves_removes_adds_and_goes_back(fight):
    assert (await fight.ann.click(turn(fight), "Manage")).refused("Only a SysAdmin")
    panel = await fight.sam.pick(await manage(fight, "Stephan"), "Before Gorbag 1")
    assert "Gorbag 2 · Evasion 7 · HP 873/873" in panel.text
    assert await press_next(fight) == "Round 1: Stephan is up"
    panel = await fight.sam.click(await manage(fight, "Stephan"), "Remove Stephan")
    assert who_is_up(fight) == "Round 1: Gorbag 1 is up"
    panel = await fight.sam.click(panel, "Back a turn")
    assert who_is_up(fight) == "Round 1: Jerra D’cor is up"
    form = await fight.sam.click(await fight.sam.click(panel, "Add"), "Add copies")
    await fight.sam.submit(form, [5] * 3, npcs="Gorbag")
    assert await press_next(fight) == "Round 1: Gorbag 3 is up"
    assert "has a fight already" in (await fight.sam.run("gm initiative", what="might")).text
    assert "873" not in all_that_reached(fight.ann).replace(str(fight.ann.id), "")


async def test_copies_share_a_sheet_and_not_their_counters(fight):
    assert (await fight.sam.run("track", entries="HP -73", character="gorbag 2")).private
    await fight.sam.run("character set", entries="Might 4", character="Gorbag 1")
    sheets = [
        (await fight.sam.run("sheet", character=name)).text for name in ("Gorbag", "Gorbag 1", "Gorbag 2")
    ]
    assert [("Might 4" in each, "HP 800/873" in each) for each in sheets] == [
        (True, False),
        (True, False),
        (True, True),
    ]
    assert len((await (await fight.sam.run("gm export")).json())["characters"]) == 3


async def test_apply_takes_a_hit_once_and_undo_gives_it_back(fight):
    card = await fight.ann.run("check", [3, 3, 3, 6], what="strike vs gorbag 2 then 1d8")
    assert (await fight.ann.click(card, "Apply 6 damage")).refused("Only a SysAdmin")
    assert "HP 873 → 867/873" in (await fight.sam.click(card, "Apply 6 damage")).text
    assert (await fight.sam.press_again(card.last, "Apply 6 damage")).refused("already been applied")
    assert "applied" in text_of(fight.public[-1])
    assert "/873" not in all_that_reached(fight.ann) + (await fight.ann.run("history")).text
    assert "867/873 → 873/873" in (await fight.sam.run("character undo")).text

    await fight.ben.run("character set", entries="Evasion 5, HP 4/4, Valor 2 (counter)")
    await fight.ben.click(
        await fight.ann.run("check", [3, 3, 3, 6], what="strike vs stephan then 1d8"), "Apply 6 damage"
    )
    assert text_of(fight.public[-1]) == "Stephan: HP 4 → 0/4 🔻"
    assert "Stephan · 🔻 down · HP 0/4 · Valor 2" in text_of(turn(fight))


async def test_a_condition_lasts_for_that_many_of_its_bearers_turns(fight):
    await fight.sam.run("track", entries="Blessed +1", character="party", rounds=1)
    await press_next(fight, 4)
    assert "Blessed has ended for Stephan." in text_of(turn(fight))
    assert "+1 Blessed" in (await fight.ann.run("check", what="strike")).text
    await fight.sam.click(await fight.sam.click(turn(fight), "Manage"), "Back a turn")
    await press_next(fight)
    assert "Blessed +1 (1 round)" in text_of(turn(fight))
    await press_next(fight)
    assert "Blessed has ended for Jerra" in text_of(turn(fight))


async def test_limitless_rolls_afresh_each_round_against_listed_targets(limitless):
    table = limitless
    await table.sam.run("gm npc create", name="Swordsman", attributes="Difficulty 5")
    await table.sam.run("gm initiative", npcs="Swordsman")
    assert (table.dice.rolled, "🎯 Swordsman" in text_of(turn(table))) == (0, True)
    assert (await table.sam.click(turn(table), "Next")).refused("Nobody has rolled")
    await table.ann.click(await table.ann.click(turn(table), "Act"), "Swordsman", [4, 7])
    await table.ben.click(turn(table), "Endurance", [19, 20])
    await table.cal.run("character create", name="Late", attributes="Agility 9")
    await table.cal.click(turn(table), "Agility", [7, 1])
    await table.ann.click(turn(table), "Next")
    assert who_is_up(table) == "Round 1: Brom is up"
    assert "7 Wren · Agility 13 vs Swordsman: Partial Success" in text_of(turn(table))
    assert await press_next(table) == "Round 1: Wren and Late are up together"
    await press_next(table)
    assert "Round 2: choose a Stat" in text_of(turn(table))
    await table.ann.click(await table.ann.click(turn(table), "Act"), "Swordsman", [18, 9])
    await table.sam.click(turn(table), "Roll for the rest", [1, 2, 3, 4])
    assert await press_next(table) == "Round 2: Wren is up"


async def test_act_never_changes_a_difficulty_that_the_sysadmin_set(limitless):
    table = limitless
    await table.sam.run("gm npc create", name="Swordsman", attributes="Difficulty 2")
    await table.ann.run("check", what="agility vs 1")
    await table.sam.run("gm initiative", what="agility vs 8", npcs="Swordsman")
    panel = await table.ann.click(turn(table), "Act")
    assert "Agility vs 1" not in str([controls(each) for each in panel.messages])
    assert "Swordsman" not in panel.text
    await table.ann.click(panel, "Roll", [4, 7])
    assert "Difficulty 8" in text_of(table.public[-1])


async def test_act_offers_a_call_against_someone_outside_the_fight(limitless):
    await limitless.sam.run("gm npc create", name="Lurker", attributes="Difficulty 6")
    await limitless.sam.run("gm initiative", what="agility vs lurker")
    await limitless.ann.click(await limitless.ann.click(turn(limitless), "Act"), "Roll", [7, 9])
    assert "Agility 13 vs Lurker" in text_of(limitless.public[-1])


async def test_a_rush_on_other_servers_never_holds_back_a_turn(fight, monkeypatch):
    monkeypatch.setattr("bot.delivery.rush._LONGEST", 3600)
    for interaction in range(100):
        fight.env.bot.sender.rush.add(interaction)
    assert await press_next(fight) == "Round 1: Gorbag 1 is up"


async def test_act_keeps_a_saved_lines_remark_in_limitless(limitless):
    await limitless.ann.run("save", name="duck", what="agility # behind the cart")
    await limitless.sam.run("gm initiative")
    panel = await limitless.ann.pick(await limitless.ann.click(turn(limitless), "Act"), "duck")
    await limitless.ann.click(panel, "Roll", [4, 7])
    assert "behind the cart" in text_of(limitless.public[-1])


async def test_a_party_with_too_many_stats_to_offer_is_told_so(limitless):
    stats = ", ".join(f'"{letter * 5}" 9' for letter in "ABCDEFGHIJKLMNOP")
    await limitless.cal.run("character create", name="Polymath", attributes=stats)
    assert (await limitless.sam.run("gm initiative")).refused("a fight can offer 15")


async def test_a_companion_is_in_calls_party_rolls_and_fights(table):
    await table.ann.run("character create", name="Owl", attributes="Agility 3")
    assert (await table.ann.run("character use", character="Owl", companion=True)).refused("beside")
    await table.ann.run("character use", character="Jerra")
    await table.ann.run("character use", character="Owl", companion=True)
    assert "Owl" in (await table.sam.run("gm check", what="might")).text
    await table.sam.run("gm initiative", what="agility")
    rolled = [(await table.ann.click(turn(table), "Roll Agility", [3] * 3)).text for _ in range(3)]
    assert ["Jerra" in rolled[0], "Owl" in rolled[1], "already rolled" in rolled[2]] == [True] * 3
    assert await press_next(table) == "Round 1: Owl is up"
    await table.ben.click(turn(table), "Act", [6] * 3)
    assert await press_next(table) == "Round 1: Stephan is up"
    await table.ann.run("character retire", character="Owl")
    assert "Owl" not in text_of(turn(table))


async def test_no_npc_joins_unasked(table):
    assert (await table.sam.run("gm initiative")).refused("name the Check")
    assert (await table.sam.run("gm initiative", what="might", npcs="Gorbag x49")).refused("limit is 50")
    assert "Gorbag" in (await table.sam.run("gm initiative", what="perception")).text
    assert "Gorbag" not in all_that_reached(table.ann)


async def test_fifty_combatants_stay_inside_discords_limits(table):
    name = "*" * 62 + "x"
    await table.sam.run("gm npc create", name=name, attributes="Evasion 9")
    await table.sam.run(
        "track", entries=", ".join(f"{'_' * 50}{chr(97 + n) * 4} +1" for n in range(12)), character=name
    )
    await table.sam.run("gm initiative", [3] * 48 * 23, what="might adv 20", npcs=f"{name} x48")
    await table.ann.click(turn(table), "More")
    await press_next(table)
    assert "Page 2 of" in text_of((await table.ann.click(turn(table), "More")).last)
    await table.sam.click(turn(table), "Act")
    await table.sam.click(await table.sam.click(await manage(table, "Jerra"), "More"), "Back")
    assert sum("Act" in text_of(each).split() for each in table.public) == 1


async def test_an_npc_that_is_given_away_no_longer_shares_its_sheet(fight):
    await fight.sam.run("character give", character="Gorbag", member=fight.cal)
    await fight.sam.run("character set", entries="Might 77", character="Gorbag 1")
    assert "Might 0" in (await fight.cal.run("sheet")).text
    assert "Might 77" in (await fight.sam.run("sheet", character="Gorbag 2")).text


async def test_changing_the_game_ends_the_fight(fight):
    await fight.sam.run("table setup", rules="limitless")
    assert "⚔️ The fight ended in round 1. Nobody is down." in map(text_of, fight.public)


async def test_a_player_who_changes_character_rolls_for_the_one_that_was_called_first(table):
    await table.sam.run("gm initiative", what="agility", players="Jerra")
    await table.ann.run("character create", name="Mira", level=2)
    await table.ann.click(turn(table), "Roll Agility")
    await table.ann.click(turn(table), "Next")
    assert (who_is_up(table), "Mira" in text_of(turn(table))) == ("Round 1: Jerra D’cor is up", False)
