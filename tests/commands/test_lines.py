"""Lines, dice, entries and names that could be misread, typed as players type them."""

import pytest

from tests.table import controls, text_of


def buttons(answer):
    return [each["label"] for each in controls(answer.last)]


@pytest.fixture
async def armed(table):
    await table.ann.run(
        "character set",
        entries="Ward against Evil 2 (Presence), Action Lunge +1 (Strike), Keen Edge +1 (Strike), HP 8",
    )
    return table


@pytest.mark.parametrize(
    ("saved", "typed", "whole"),
    [
        ("strike vs standard", "opener +2", "strike +2 vs standard"),
        ("strike adv then 1d8", "opener 2 dis", "strike adv dis 2 then 1d8"),
        ("strike adv then 1d8", "opener, then I run", "strike adv then 1d8 # then I run"),
        ("ward against evil +2 adv", "opener vs 14", "ward against evil +2 adv vs 14"),
        ("strike with luck", "opener with lunge", "strike with luck with lunge"),
        ("strike vs 9", "open", "strike vs 9"),
        ("strike adv vs 9", "opener: Strike adv vs 9 [3d6+6 · 99.9%] +1", "strike +1 adv vs 9"),
    ],
)
async def test_a_saved_line_and_the_words_after_it(armed, saved, typed, whole):
    await armed.ann.run("save", name="opener", what=saved)
    dice = [4] * 8
    assert (await armed.ann.run("check", dice, what=typed)).text == (
        await armed.ann.run("check", dice, what=whole)
    ).text


@pytest.mark.parametrize(
    ("typed", "asked"), [("opener 14", "can't place “14”"), ("opner", "your saved opener")]
)
async def test_what_is_unclear_about_a_saved_line_is_asked(table, typed, asked):
    await table.ann.run("save", name="opener", what="strike adv then 1d8")
    question = await table.ann.run("check", what=typed)
    assert question.refused(asked)
    assert "Strike" in (await table.ann.click(question, buttons(question)[0])).text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("dmg *2", "(2d6+3)*2: Total 22"),
        ("2x dmg", "2x 2d6+3: 11, 11"),
        ("1d8 + dmg", "Total 15"),
        ("dmg: 2d6+3", "2d6+3: Total 11"),
        ("1d20 -1 adv", "2d20kh1-1: Total 3"),
        ("2d6 drop kick", "2d6: Total 8"),
        ("4d6 drop lowest 6 times", "6x 4d6dl1: 12, 12, 12, 12, 12, 12"),
        ("(Attack) 1d20+5", "“Attack”"),
    ],
)
async def test_dice(table, typed, shown):
    await table.ann.run("save", name="dmg", what="2d6+3")
    assert shown in (await table.ann.run("roll", [4] * 24, dice=typed)).text


@pytest.mark.parametrize("typed", ["d20 + 5 x2", "4d6 drop lowest x6", "p 2d6", "4d6 e", "+d%", "7d10kh1!"])
async def test_dice_that_bots_read_differently_are_asked_about(table, typed):
    question = await table.ann.run("roll", dice=typed)
    assert (question.private, question.text[0], len(buttons(question)) > 1) == (True, "❓", True)


async def test_two_d20_under_a_number_points_to_a_check(table):
    assert (await table.ann.run("roll", dice="2d20<12")).refused("/check stat 12")


async def test_a_saved_calls_remark_is_offered_as_the_prompt(table):
    await table.sam.run("save", name="trap", what="agility vs 12; might vs 15 # the floor gives way")
    await table.sam.click(await table.sam.run("gm call", what="trap +1"), "Show it as the prompt")
    board = text_of(table.public[-1])
    assert [each in board for each in ("floor gives way", "Agility +1 vs 12", "Might +1 vs 15")] == [True] * 3


@pytest.mark.parametrize("command", ["track", "character set"])
@pytest.mark.parametrize(
    ("typed", "on_sheet"),
    [
        ("HP -5 fire", "HP 3/8"),
        ("max HP +5", "HP 8/13"),
        ("5 damage", "HP 3/8"),
        ("Dazed dis for 2 rounds", "Dazed dis (2 rounds)"),
        ("Blessed +1 (3 rounds)", "Blessed +1 (3 rounds)"),
        ("Gold 15, Mana 20", "Gold 15 · Mana 20/20"),
        ("Keen Edge += 1", "Keen Edge +2"),
        ("lvl 7", "Level 7"),
    ],
)
async def test_the_same_words_do_the_same_in_each_command(armed, command, typed, on_sheet):
    await armed.ann.run(command, entries=typed)
    assert on_sheet in (await armed.ann.run("sheet")).text


@pytest.mark.parametrize(
    ("typed", "choice", "shown"),
    [
        ("Temp HP +5", "A new counter, Temp HP", "Temp HP 5"),
        ("Poisoned 2 for 2 rounds", "-2 on every Check", "Poisoned -2 (2 rounds)"),
        ("Arrows -1", "Make it a counter", "Arrows 11"),
        ("HP 10", "Yes: 10/10", "HP 8 → 10/10"),
        ("XP +100", "Start XP at 100", "XP 100"),
        ("Strike +1", "Change the sheet", "Strike 3 (Might) → 4 (Might)"),
        ("damage -5", "HP -5", "HP 8 → 3/8"),
        ("no hp", "Set it to 0", "HP 8 → 0/8"),
        ("take 2 hp", "Take away 2", "HP 8 → 6/8"),
        ("Icy, cure icy", "Icy is off", "no change"),
        ("HP -2 (strike)", "It's a remark", "HP 8 → 6/8 · strike"),
        ("HP -2 strike", "It's a remark", "HP 8 → 6/8 · strike"),
    ],
)
async def test_an_entry_in_doubt_takes_one_tap(armed, typed, choice, shown):
    await armed.ann.run("character set", entries='"Arrows" 12')
    before = list(armed.public)
    question = await armed.ann.run("track", entries=typed)
    assert (question.private, armed.public) == (True, before)
    await armed.ann.click(question, choice)
    assert shown in text_of(armed.public[-1])


async def test_tracking_says_all_that_it_changed(armed):
    answer = await armed.ann.run("track", entries="Level +1, took 3 fire damage, heal 1 # a long day")
    assert answer.text == "Jerra D’cor: HP 8 → 6/8 · Level 1 → 2 · fire · a long day"


async def test_usual_names_among_the_scores_are_counters(limitless):
    made = await limitless.cal.run(
        "character create", name="Vex", attributes="Agility 9, HP: 24, Valor 2, Gold 15"
    )
    assert "HP 24/24 · Valor 2 · Gold 15" in made.text
    assert list(await limitless.cal.suggestions("check", "what")) == [
        "Agility [2d20 under 9 · 64.0% partial or better]"
    ]


@pytest.mark.parametrize("command", ["track", "character burden", "character set"])
async def test_a_timed_burden_keeps_its_timer(limitless, command):
    await limitless.ann.run("track", entries="Wounded +2", rounds=3)
    await limitless.ann.run(command, entries="Wounded +1")
    assert "Wounded +3 (3 rounds)" in (await limitless.ann.run("sheet")).text


async def test_a_question_remembers_whom_it_was_about(table):
    question = await table.ann.run("character set", entries="Might +1")
    await table.ann.run("character create", name="Torvald", attributes="Might 5")
    assert "Jerra D’cor: Might 2 → 3" in (await table.ann.click(question, "Change by +1, to 3")).text
    assert "Might 5" in (await table.ann.run("sheet")).text


@pytest.fixture
async def bandits(table):
    await table.sam.run("gm npc create", name="Bandit", attributes="Evasion 9, HP 8")
    await table.sam.run("gm initiative", what="agility", npcs="Bandit x2")
    return table


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm check", {"what": "strike vs bandit", "character": "Jerra"}),
        ("track", {"entries": "HP -3", "character": "bandit"}),
        ("check", {"what": "might", "character": "bandit"}),
    ],
)
async def test_an_npc_whose_copies_fight_is_asked_about(bandits, command, options):
    question = await bandits.sam.run(command, **options)
    assert buttons(question) == ["Bandit (original)", "Bandit 1", "Bandit 2"]
    assert "Bandit 2" in (await bandits.sam.click(question, "Bandit 2")).text


async def test_the_original_is_still_edited_by_its_name(bandits):
    assert (
        "Evasion 9 → 7" in (await bandits.sam.run("gm npc set", entries="Evasion 7", character="bandit")).text
    )


async def test_a_copy_that_was_removed_is_no_target(bandits):
    await bandits.sam.click(
        await bandits.sam.run("track", entries="HP 0", character="Bandit 2"), "Remove Bandit 2"
    )
    assert (await bandits.ann.run("check", what="strike vs bandit 2")).refused("out of the fight")
    assert (await bandits.sam.run("gm check", what="+1 vs bandit 2")).refused("out of the fight")


@pytest.mark.parametrize(
    "players", ["-stephan", "everyone but Stephan", "party, except steph", "not Stephan"]
)
async def test_everyone_but_one(table, players):
    await table.sam.run("gm call", what="might", players=players)
    assert "Still out: Jerra D’cor\n" in text_of(table.public[-1])


async def test_a_list_names_those_in_or_those_out(table):
    assert (await table.sam.run("gm call", what="might", players="jerra, -stephan")).refused("everyone but")


async def test_a_contest_offers_only_what_the_opponent_can_roll(table):
    question = await table.sam.run("gm contest", what="+2", against="14")
    assert "DT 14" not in buttons(question)
    assert "+14" in (await table.sam.click(question, "A bonus of +14")).text


@pytest.mark.parametrize(
    ("since", "notes"),
    [
        ("last session", ["c", "d"]),
        ("previous session", ["b", "c", "d"]),
        ("last week", ["b", "c", "d"]),
        ("last month", ["a", "b", "c", "d"]),
    ],
)
async def test_a_recap_by_session(table, since, notes):
    for note, hours in (("a", 10 * 24), ("b", 7), ("c", 5), ("d", 30)):
        await table.ann.run("check", what="might", note=note)
        await table.env.advance_time(hours * 60 * 60)
    recap = (await table.ann.run("history", since=since)).text
    assert [note for note in "abcd" if f"“{note}”" in recap] == notes


@pytest.mark.parametrize(
    "typed", ["take 2 potions", "+2 damage", "lost 5", "Dazed, dis", "HP 5 temp", "HP -5/20"]
)
async def test_an_entry_that_is_not_understood_changes_nothing(armed, typed):
    before = (await armed.ann.run("sheet")).text
    assert (await armed.ann.run("track", entries=typed)).private
    assert (await armed.ann.run("sheet")).text == before


async def test_a_remark_in_brackets_is_no_ability(armed):
    assert (await armed.ann.run("track", entries="HP -5 (ward)")).text == "Jerra D’cor: HP 8 → 3/8 · ward"


async def test_a_saved_name_leaves_other_readings_alone(table):
    await table.ann.run("save", name="climb rope", what="might +3 vs 9")
    await table.ann.run("save", name="dmg", what="2d6+3")
    assert "1d8+3: Total" in (await table.ann.run("roll", dice="dmg: 1d8+3")).text
    question = await table.ann.run("check", what="climb with agility")
    assert "+3" not in (await table.ann.click(question, "No, climb Untrained")).text


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("strike minus 2", ["A bonus of -2", "It's a remark"]),
        (
            "strike hard",
            ["Roll against Hard", "Roll strike hard Untrained", "It's a remark"],
        ),
        ("strike vs 14 vs 3", ["It's a remark", "Cancel"]),
    ],
)
async def test_a_question_about_a_line_offers_only_what_works(table, typed, offered):
    assert buttons(await table.ann.run("check", what=typed)) == offered


async def test_a_question_about_dice_remembers_the_roller(table):
    question = await table.ann.run("roll", dice="d20 + 5 x2")
    await table.ann.run("character create", name="Torvald", level=1)
    await table.ann.click(question, "Times 2")
    assert "Jerra" in text_of(table.public[-1])
