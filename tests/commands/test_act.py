"""A turn in two taps."""

from tests.commands.test_fights import press_next, turn, who_is_up
from tests.commands.test_secrecy import all_that_reached
from tests.table import Person, controls, text_of


def buttons(answer, row=0):
    return [each.label for each in answer.last.components[row].children]


def initiative(totals):
    return [face for total in totals for face in (total // 3, (total + 1) // 3, (total + 2) // 3)]


async def act(table, person):
    return await person.click(turn(table), "Act")


async def test_a_whole_turn_takes_three_counted_requests_and_leaves_no_panel(table):
    await table.sam.run("gm initiative", [1, 1, 1], what="might", npcs="Gorbag", players="Jerra")
    await table.ann.click(turn(table), "Roll Might")
    await table.ann.click(turn(table), "Next")
    before = len(table.env.http_requests)
    await table.ann.click(await act(table, table.ann), "No target")
    assert sum(each.path.startswith("/channels/") for each in table.env.http_requests[before:]) == 3
    assert not any("No target" in text_of(each) or "Done" in text_of(each) for each in table.ann.seen)


async def test_three_rounds_of_five_against_five(fresh, monkeypatch):
    """It takes one command, at most 55 taps, and leaves at most 28 messages."""
    table, sam = fresh, fresh.sam
    await sam.run("table setup")
    await sam.run("table rules", apply="at_once")
    players = {f"Hero {letter}": table.join(letter) for letter in "ABCDE"}
    for name, player in players.items():
        sheet = {
            "attributes": "Evasion 5, HP 90",
            "abilities": "Climb 9 (Might), Strike 3 (Might) then 1d8+2",
        }
        await player.run("character create", name=name, **sheet)
    for name, health in (("Bandit", 10), ("Varg", 25)):
        sheet = {"attributes": f"Evasion 5, HP {health}", "abilities": "Strike 2 (Might) then 1d6"}
        await sam.run("gm npc create", name=name, **sheet)
    await sam.run("save", name="ambush", what="Bandit x4, Varg")
    before, used, requests = len(table.public), [], len(table.env.http_requests)

    def counted(name):
        method = getattr(Person, name)
        return lambda *given, **options: used.append(name) or method(*given, **options)

    for name in ("run", "click", "pick"):
        monkeypatch.setattr(Person, name, counted(name))
    await sam.run("gm initiative", initiative([17, 5, 4, 3, 15]), what="agility", npcs="ambush")
    for player, total in zip(players.values(), (18, 12, 12, 12, 6), strict=True):
        await player.click(turn(table), "Roll Agility", initiative([total]))
    await sam.click(turn(table), "Next")
    attacks = 0
    while "End" not in [each.get("label") for each in controls(turn(table))]:
        name = text_of(turn(table)).partition("▶️ ")[2].partition("\n")[0].split(" · ")[0].partition(" ")[2]
        actor = players.get(name, sam)
        panel = await act(table, actor)
        await actor.click(panel, buttons(panel)[0], [3] * 4)
        attacks += 1
    await sam.click(turn(table), "End")

    left = [text_of(each) for each in table.public[before:]]
    assert (attacks, used.count("run"), used.count("pick")) == (21, 1, 0)
    assert used.count("click") <= 55
    assert len(left) <= 28
    assert [each for each in left if each.startswith("⚔️ Round")][:3] == [f"⚔️ Round {n}" for n in (1, 2, 3)]
    assert left[-1].endswith("Down: Bandit 1, Varg, Bandit 2, Bandit 3 and Bandit 4.")
    edits = [each for each in table.env.http_requests[requests:] if each.method == "PATCH"]
    assert not [each for each in edits if " is up" in str(each.json)]


async def test_one_tap_rolls_once_and_the_next_turn_follows_the_roll(fight):
    assert (await act(fight, fight.ben)).refused("isn't your turn")
    panel, before = await act(fight, fight.ann), fight.dice.rolled
    assert (buttons(panel), panel.private) == (["Gorbag 1", "Gorbag 2"], True)
    await fight.ann.click(panel, "Gorbag 2", [3, 3, 3])
    assert "Strike vs Gorbag 2: Success\n" in text_of(fight.public[-2])
    assert (fight.public[-1].id, who_is_up(fight)) == (turn(fight).id, "Round 1: Gorbag 1 is up")
    assert (await fight.ann.press_again(panel.last, "Gorbag 2")).refused("already done")
    assert (fight.dice.rolled, "DT 7" in all_that_reached(fight.ann)) == (before + 3, False)


async def test_the_rest_is_one_step_further_and_lasts_for_one_roll(fight):
    panel = await fight.ann.pick(await act(fight, fight.ann), "Dueling")
    panel = await fight.ann.click(await fight.ann.click(panel, "Advantage"), "Keep my turn")
    panel = await fight.ann.pick(panel, "Gorbag")
    assert panel.text.startswith("Jerra D’cor · Dueling adv\nTap to roll. The turn goes on.")
    await fight.ann.click(panel, "Roll: Gorbag 1 and Gorbag 2", [1, 3, 3, 3])
    assert "Dueling vs Gorbag 1, Gorbag 2" in text_of(fight.public[-1])
    assert who_is_up(fight) == "Round 1: Jerra D’cor is up"
    assert (await act(fight, fight.ann)).text.startswith(
        "Jerra D’cor · Dueling\nTap a target to roll and end"
    )


async def test_act_offers_the_last_attack_or_else_the_best_free_one(fight):
    sheet = "Mana 9, Jab 1 (Might) then 1d4, Axe 1 (Might) then 2d8, Zap 1 (Might) then 9d6 costs 1 Mana"
    await fight.ann.run("character set", entries=sheet)
    assert (await act(fight, fight.ann)).text.startswith("Jerra D’cor · Axe then 2d8\n")
    await fight.ann.run("check", what="jab +2 vs gorbag 2")
    await fight.ann.run("check", what="agility vs 12")
    panel = await act(fight, fight.ann)
    assert (panel.text.splitlines()[0], buttons(panel)[0]) == ("Jerra D’cor · Jab then 1d4", "Gorbag 2")
    assert who_is_up(fight) == "Round 1: Jerra D’cor is up"


async def test_healing_offers_the_most_hurt_ally_first(fight):
    await fight.ann.run("character set", entries="HP 9, Mend 1 (Guile) then heal 1d8")
    await fight.ben.run("track", entries="HP 0/9")
    panel = await fight.ann.pick(await act(fight, fight.ann), "Mend")
    assert buttons(panel) == ["Stephan", "Jerra D’cor"]
    await fight.ann.click(panel, "Stephan", [3, 3, 3, 4])
    assert "Stephan · HP 4/9" in text_of(turn(fight))


async def test_back_a_turn_mends_a_slip(fight):
    await fight.sam.run("table rules", apply="at_once")
    await fight.ann.run("character set", entries="Mana 5, Strike then 999 costs 2 Mana")
    await fight.ann.click(await act(fight, fight.ann), "Gorbag 1")
    assert who_is_up(fight) == "Round 1: Gorbag 2 is up"
    panel = await fight.sam.click(await fight.sam.click(turn(fight), "Manage"), "Back a turn")
    assert "Their roll stands" in panel.text
    assert "HP 0 → 873/873" in (await fight.sam.click(panel, "Void the roll")).text
    assert "▶️ 18 Jerra D’cor · Mana 5/5\n▫️ 12 Gorbag 1\n" in text_of(turn(fight))
    assert any("Void" in text_of(each) for each in fight.public)
    assert (await fight.sam.press_again(panel.last, "Void the roll")).refused("void already")
    assert await press_next(fight) == "Round 1: Gorbag 1 is up"


async def test_a_typed_check_is_for_whoever_is_up_if_ones_own_sheet_cannot(fight):
    await fight.ann.run("character create", name="Wolf", abilities="Bite 2 (Might)")
    await fight.ann.run("character use", character="Jerra")
    await fight.ann.run("character use", character="Wolf", companion=True)
    await fight.ann.click(turn(fight), "Next")
    assert "Gorbag 1 · Perception" in (await fight.sam.run("check", what="perception vs 9")).text
    await fight.ann.click(turn(fight), "Act", initiative([10]))
    assert await press_next(fight) == "Round 1: Wolf is up"
    assert "Wolf · Bite vs Gorbag 1" in (await fight.ann.run("check", what="bite vs gorbag 1")).text
    assert "Jerra D’cor · Might" in (await fight.ann.run("check", what="might")).text
    assert who_is_up(fight) == "Round 1: Wolf is up"


async def test_again_is_never_at_oneself_nor_with_anothers_bonus(fight):
    await fight.ben.run("character set", entries="Evasion 5")
    attack = await fight.ann.run("check", what="might vs stephan then 1d4")
    assert (await fight.ben.click(attack, "Again")).refused("aimed at Stephan")
    assert (await fight.ben.click(await fight.ann.run("roll", dice="2d6 on stephan"), "Again")).refused(
        "aimed"
    )
    lucky = await fight.ann.run("check", what="might +5 adv vs 12")
    assert "= 9" in (await fight.ben.click(lucky, "Again", [3, 3, 3])).text.replace("Total", "=")


async def test_a_saved_list_of_npcs(table):
    await table.sam.run("gm npc create", name="Varg, the Black")
    assert (await table.sam.run("save", name="ambush", what="Wolf x2")).refused("no NPC named “Wolf”")
    kept = await table.sam.run("save", name="ambush", what="2 gorbags and varg, the black")
    assert "ambush: Gorbag x2, Varg, the Black" in kept.text
    assert "ambush" in await table.sam.suggestions("gm initiative", "npcs", "am")
    assert "ambush" not in str(await table.sam.suggestions("gm check", "what", "am"))
    assert (await table.sam.run("gm check", what="ambush")).refused("list of NPCs")
    assert "Gorbag" not in (await table.ann.run("save", name="ambush", what="Gorbag x2")).text.replace(
        "“Gorbag", ""
    )
    panel = await table.sam.run("gm initiative", what="might", npcs="ambush, gorbag")
    assert all(name in panel.text for name in ("Gorbag 3", "Varg, the Black"))


async def test_in_limitless_a_typed_check_is_the_rounds_and_act_adds_difficulty(limitless):
    table = limitless
    await table.sam.run("gm npc create", name="Swordsman", attributes="Difficulty 5")
    await table.ann.run("track", entries="Stamina 9, Wounded +1")
    await table.sam.run("gm initiative", npcs="Swordsman")
    assert "⏳ Wren · Stamina 9/9 · Wounded" in text_of(turn(table))
    card = await table.ann.run("check", [4, 7], what="wisdom vs 5", note="a trick")
    assert ("a trick" in card.text, "1. Wren (7)" in text_of(turn(table))) == (True, True)
    await table.ann.run("check", [20, 20], what="wisdom")
    panel = await table.ben.click(await act(table, table.ben), "Difficulty +1")
    await table.ben.click(panel, "Swordsman", [5, 6])
    assert "Endurance 15 vs Swordsman" in text_of(table.public[-1])
    assert "Partial Success" in text_of(table.public[-1])
    form = await table.sam.amend(table.public[-1])
    await table.sam.submit(form, [19, 2], redo="again")
    assert any("A redo" in text_of(each) for each in table.public)
    assert await press_next(table) == "Round 1: Brom is up"


async def test_a_limitless_board_uses_its_targets_present_difficulty(limitless):
    await limitless.sam.run("gm npc create", name="Lurker", attributes="Difficulty 2")
    await limitless.sam.run("gm initiative", what="agility vs lurker", npcs="Lurker")
    await limitless.sam.run("gm npc set", entries="Difficulty 9", character="Lurker")
    await limitless.ann.click(turn(limitless), "Roll Agility vs Lurker", [5, 6])
    assert "Wren (6) · Failure" in text_of(turn(limitless))
