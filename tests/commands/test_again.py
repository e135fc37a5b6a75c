"""Never typing it twice: Again, saved and recent lines, and the sheet's menu."""

import pytest

from tests.commands.test_calls import board
from tests.commands.test_secrecy import all_that_reached
from tests.table import controls, text_of


async def test_again_rolls_the_line_on_todays_sheet_or_the_pressers_own(table):
    card = await table.ann.run("check", [1, 1, 1], what="strike +1 vs 12", note="Ha!")
    await table.ann.run("character set", entries="Strike 5")
    await table.restart()
    own, other = [await each.click(card, "Again", [3, 3, 3]) for each in (table.ann, table.ben)]
    assert ("Jerra D’cor · Strike: Success by 5" in own.text, "Ha!" in own.text) == (True, True)
    assert ("Stephan · Strike (Untrained): Failure by 3" in other.text, "Ha!" in other.text) == (True, False)
    assert (own.private, other.private) == (False, False)
    assert (await table.cal.click(card, "Again")).refused("needs a sheet")


async def test_again_repeats_free_dice(table):
    card = await table.ann.run("roll", dice="2x (d6+1)*2")
    assert "Cal · 2x (1d6+1)*2: 4, 14" in (await table.cal.click(card, "Again", [1, 6])).text


async def test_again_keeps_the_audience(table):
    before = table.ben.seen
    private = await table.ann.run("check", what="might", audience="private")
    assert (await table.ann.click(private, "Again")).private
    assert len(table.sam.dms) == 2
    await table.sam.run("gm check", what="might vs 9", deliver="dm")
    assert "Jerra D’cor and Stephan · Might vs 9" in (await table.sam.click(table.sam.dms[-1], "Again")).text
    assert controls((await table.ann.run("check", what="might", audience="blind")).last) == []
    assert (table.ben.seen, "no open rolls" in (await table.ben.run("history")).text) == (before, True)


@pytest.mark.parametrize("audience", ["everyone", "private"])
async def test_a_hidden_difficulty_is_not_among_the_recent_lines(table, audience):
    await table.sam.run("gm call", what="might vs 873", hide_difficulty=True, audience=audience)
    assert "Failure\n" in (await table.ann.click(board(table), "Roll Might")).text
    offered = await table.ann.suggestions("check", "what")
    assert "DT 873" not in all_that_reached(table.ann) + (await table.ann.run("history")).text
    assert "873" not in str(offered)


async def test_again_takes_the_targets_number_as_it_is_now(table):
    await table.ben.run("character set", entries="Evasion 9")
    card = await table.ann.run("check", what="strike vs stephan")
    await table.ben.run("character set", entries="Evasion 13")
    assert "DT 13" in (await table.ann.click(card, "Again")).text


@pytest.mark.parametrize(
    ("command", "options", "read"),
    [
        ("check", {"what": "Opener"}, "vs DT 9\n💥 1 damage (1d8)\n+2 Might · +3 Strike · Advantage 1"),
        (
            "check",
            {"what": "opener +2 vs 14"},
            "vs DT 14\n💥 1 damage (1d8)\n+2 Might · +3 Strike · +2 situational · Adv",
        ),
        ("check", {"what": "dueling then big hit"}, "damage (2d6+1: "),
        ("roll", {"dice": "big hit + 2"}, "2d6+1+2"),
        ("odds", {"what": "opener"}, "Strike adv vs 9"),
    ],
)
async def test_a_saved_name_works_wherever_a_line_does(table, command, options, read):
    assert (await table.ann.run("save", name="opener", what="strike adv vs 9 then d8")).private
    await table.ann.run("save", name="big hit", what="2d6+1")
    await table.restart()
    assert read in (await table.ann.run(command, **options)).text
    assert read not in (await table.ben.run(command, **options)).text


async def test_saved_lines_are_listed_replaced_and_forgotten(table):
    for line in ("strike", "dueling"):
        await table.ann.run("save", name="opener", what=line)
    assert "opener: Dueling\n\n" in (await table.ann.run("save")).text
    offer = await table.ann.run("save", name="open")
    assert "forgotten" in (await table.ann.click(offer, "Forget it")).text
    assert "no saved lines" in (await table.ann.run("save")).text


@pytest.mark.parametrize(
    ("name", "what", "cause"),
    [
        ("Strike", "might", "already means Strike"),
        ("duel", "might", "already means Dueling"),
        ("adv", "might", "part of a line"),
        ("d6", "might", "part of a line"),
        ("x", "strike vs banana", "isn't a DT"),
        ("x", "4dF", "another game's"),
    ],
)
async def test_what_cannot_be_saved(table, name, what, cause):
    assert (await table.ann.run("save", name=name, what=what)).refused(cause)


async def test_a_sysadmin_prepares_a_call(table):
    await table.sam.run("save", name="trap", what="agility vs 873; might vs 14")
    await table.sam.run("save", name="spot", what="intellect vs 873")
    await table.sam.run("gm check", what="guile vs 873")
    offered = list((await table.sam.suggestions("gm call", "what")).values())
    assert offered[:3] == ["trap", "Guile vs 873", "spot"]
    for typed in ("", "s", "spot"):
        assert "873" not in str(await table.sam.suggestions("check", "what", typed, character="Jerra"))
    await table.sam.run("gm call", what="trap dis", hide_difficulty=True)
    assert "Choose one: Agility dis · Might dis" in text_of(board(table))


async def test_suggestions_start_with_recent_and_saved_lines(table):
    await table.ann.run("save", name="opener", what="strike adv")
    await table.ann.run("check", what="dueling vs 9")
    await table.ann.run("check", what="guile vs 11", audience="blind")
    await table.ann.run("roll", dice="2x d20")
    await table.ben.run("check", what="intellect vs 13")
    assert list((await table.ann.suggestions("check", "what")).values())[:3] == [
        "Dueling vs 9",
        "opener",
        "Strike",
    ]
    assert list((await table.ann.suggestions("roll", "dice")).values()) == ["2x 1d20"]


async def test_the_sheets_menu_adds_to_a_roll(table):
    await table.ann.run("character set", entries="Action Feint adv (Dueling)")
    sheet = await table.ann.run("sheet")
    sheet = await table.ann.pick(sheet, "Disadvantage 2", "Feint", "With Luck")
    await table.ann.pick(sheet, "Dueling")
    assert "+2 Luck · +2 Dueling · Luck cancels all Advantage and Disadvantage (Feint adv, -2)" in text_of(
        table.public[-1]
    )


async def test_forgetting_a_member_takes_their_saved_lines(table):
    await table.ann.run("save", name="opener", what="strike adv")
    await table.ann.click(await table.ann.run("forget"), "Erase my data")
    assert "no saved lines" in (await table.ann.run("save")).text
