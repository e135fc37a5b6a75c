"""Amend, Redo and undo take back what they should, and nothing else."""

import re
from dataclasses import replace

import pytest

from bot.play.characters import editing, undo
from tests.commands.test_calls import board
from tests.commands.test_secrecy import all_that_reached
from tests.database import contents
from tests.table import controls, text_of

HIT = [3, 3, 3]  # with Jerra's Strike, 14


async def hp(person, **whose):
    return re.search(r"HP (\S+)", (await person.run("sheet", **whose)).text)[1]


def now(person, card):
    """A card as it is shown after any edits."""
    return next(each for each in person.seen if each.id == card.last.id)


def labels(message):
    return [each.get("label") for each in controls(message)]


async def amend(table, card, dice=(), **typed):
    return await table.sam.submit(await table.sam.amend(card.last), dice, **typed)


async def strike(table, damage, target="stephan"):
    """A hit that the SysAdmin has applied."""
    card = await table.ann.run("check", [*HIT, damage], what=f"strike vs {target} then 1d12")
    await table.sam.click(card, f"Apply {damage} damage")
    return card


@pytest.fixture
async def armed(table):
    await table.ben.run("character set", entries="Evasion 9, Mana 20/20, HP 12/12")
    await table.sam.run("gm npc set", entries="Evasion 7, HP 873/873", character="Gorbag")
    return table


async def test_a_hit_amended_to_a_miss_gives_its_damage_back_and_tells_the_target(armed):
    card = await strike(armed, 6)
    assert "6 damage to Stephan (1d12) · applied" in text_of(now(armed.ann, card))
    await amend(armed, card, bonus="-9")
    assert "Mana 20/20 · HP 12/12" in (await armed.ben.run("sheet")).text
    assert "applied" not in text_of(now(armed.ann, card))
    told = armed.public[-1]
    assert ("HP 6 → 12/12" in text_of(told), [each.id for each in told.mentions]) == (True, [armed.ben.id])
    await amend(armed, card, bonus="+9")
    assert (await hp(armed.ben), labels(now(armed.ann, card))) == ("12/12", ["Again", "Apply 6 damage"])


@pytest.mark.parametrize(
    ("typed", "left"), [("4", "8/12"), ("-5", "11/12"), ("half", "9/12"), ("0", "12/12")]
)
async def test_amend_sets_the_amount(armed, typed, left):
    card = await strike(armed, 6)
    await amend(armed, card, amount=typed)
    damage = 12 - int(left.split("/")[0])
    assert await hp(armed.ben) == left
    assert f"Amended by Sam: amount 6 → {damage}." in text_of(now(armed.ann, card))


async def test_an_amount_set_before_apply_is_what_the_button_takes(armed):
    card = await armed.ann.run("check", [*HIT, 6], what="strike vs stephan then 1d12")
    await amend(armed, card, amount="2")
    await armed.ben.click(now(armed.ben, card), "Apply 2 damage")
    assert await hp(armed.ben) == "10/12"
    for typed, cause in (({"amount": "lots"}, "isn't an amount"), ({"amount": "3", "bonus": "-9"}, "no hit")):
        assert (await amend(armed, card, **typed)).refused(cause)
    assert await hp(armed.ben) == "10/12"


@pytest.mark.parametrize(("dice", "left"), [([*HIT, 5], "7/12"), ([1, 1, 1], "12/12")])
async def test_a_redo_takes_the_place_of_what_was_applied(armed, dice, left):
    await amend(armed, await strike(armed, 6), dice, redo="strike")
    assert await hp(armed.ben) == left
    assert not any("Apply" in label for each in armed.public for label in labels(each))


async def test_only_what_a_hit_really_took_comes_back(armed):
    await armed.ben.run("track", entries="HP 4")
    await amend(armed, await strike(armed, 9), bonus="-9")
    assert await hp(armed.ben) == "4/12"


async def test_healing_that_was_not_needed_is_not_taken_back_twice(armed):
    card = await strike(armed, 6)
    await armed.ben.run("track", entries="HP full")
    await amend(armed, card, amount="4")
    assert await hp(armed.ben) == "12/12"
    await armed.ben.run("character undo")
    assert await hp(armed.ben) == "8/12"


async def test_a_later_change_that_was_cut_short_by_0_does_the_rest(armed):
    first = await strike(armed, 9)
    await strike(armed, 4)
    await armed.ben.run("track", entries="HP +1")
    await armed.ben.run("track", entries="HP -3")
    for typed, left in (({"amount": "2"}, "4/12"), ({"amount": "9"}, "0/12"), ({"bonus": "-9"}, "6/12")):
        await amend(armed, first, **typed)
        assert await hp(armed.ben) == left


async def test_again_in_the_redo_box_rolls_the_same_line(armed):
    card = await strike(armed, 6)
    await amend(armed, card, amount="half")
    assert "as rolled" in (await amend(armed, card, [*HIT, 5], redo="Again")).text
    assert await hp(armed.ben) == "7/12"


@pytest.mark.parametrize("entries", ["max HP 10", "max HP 868", "HP off", "max HP +5, Ammo 1"])
async def test_an_edit_to_the_original_and_its_undo_leave_a_copys_wounds(armed, entries):
    sam = armed.sam
    await sam.run("gm npc set", entries="Ammo 6", character="Gorbag")
    await sam.run("gm initiative", what="agility", npcs="Gorbag x2")
    await sam.run("track", entries="HP -5", character="Gorbag 2")
    await sam.run("gm npc set", entries=entries, character="Gorbag (original)")
    assert "Ammo 6" in (await sam.run("sheet", character="Gorbag 1")).text
    await sam.run("character undo")
    assert [await hp(sam, character=f"Gorbag {each}") for each in (1, 2)] == ["873/873", "868/873"]


async def test_an_undone_hit_can_be_applied_again(armed):
    card = await strike(armed, 6)
    assert "6/12 → 12/12" in (await armed.sam.run("character undo")).text
    assert "applied" not in text_of(now(armed.ann, card))
    await armed.ben.click(now(armed.ben, card), "Apply 6 damage")
    assert await hp(armed.ben) == "6/12"


async def test_an_npcs_name_as_the_difficulty_moves_the_hit_and_hides_the_number(armed):
    await armed.sam.run("gm npc set", entries="Evasion 13", character="Gorbag")
    card = await strike(armed, 6)
    answer = await amend(armed, card, difficulty="gorbag")
    assert ("HP 873 → 867/873" in answer.text, await hp(armed.ben)) == (True, "12/12")
    await amend(armed, card, difficulty="stephan")
    assert (await hp(armed.sam, character="Gorbag"), await hp(armed.ben)) == ("873/873", "6/12")
    seen = all_that_reached(armed.ann) + repr(await (await armed.ann.run("history", format="json")).files())
    assert re.findall(r"DT 13|vs 13|\"difficulty\":13|/873", seen) == []


async def test_an_amendment_that_changes_nothing_leaves_no_trace(armed):
    card = await armed.ann.run("check", HIT, what="strike vs 11")
    for typed in ({"difficulty": "11"}, {"difficulty": "standard"}, {}):
        assert (await amend(armed, card, **typed)).refused("Nothing was amended")
    assert text_of(now(armed.ann, card)) == card.text


async def test_a_contests_hit_follows_the_opponents_amendment_and_redo(armed):
    line = {"what": "strike vs stephan then 1d12", "against": "+0", "character": "Jerra", "open": True}
    card = await armed.sam.run("gm contest", [*HIT, *HIT, 6], **line)
    await armed.sam.click(card, "Apply 6 damage")
    form = await armed.sam.amend(card.last)
    await armed.sam.submit(form, [1, 1, 1], redo=form.boxes["redo"].replace("Opponent: +0", "Opponent: +1"))
    assert await hp(armed.ben) == "6/12"
    await armed.sam.submit(await armed.sam.run("gm amend"), whose=["Opponent"], bonus="20")
    assert await hp(armed.ben) == "12/12"


async def test_a_hit_whose_cause_has_expired_says_so(armed):
    card = await strike(armed, 6)
    await armed.wait_days(32)
    assert "can't be taken back" in (await amend(armed, card, bonus="-9")).text
    assert await hp(armed.ben) == "6/12"


async def test_with_no_health_the_table_is_asked_once(table):
    await table.ben.run("character set", entries="Evasion 9, Gold 50, Grit 9/9")
    card = await table.ann.run("check", [*HIT, 6], what="strike vs stephan then 1d8")
    question = await table.ben.click(card, "Apply 6 damage")
    assert (question.private, labels(question.last)) == (True, ["Gold", "Grit", "Cancel"])
    await table.ben.click(question, "Grit")
    await strike(table, 1)
    assert (await table.ben.run("track", entries="2 damage")).text == "Stephan: Grit 2 → 0/9 🔻"
    assert "or else Grit" in (await table.ann.run("table rules")).text
    await table.sam.run("table rules", health="none")
    assert "🔻" not in (await table.ben.run("sheet")).text


async def test_undo_takes_back_only_the_change_itself_on_a_copy(armed):
    sam = armed.sam
    await sam.run("gm initiative", what="agility", npcs="Gorbag x2")
    await sam.run("track", entries="HP -5", character="Gorbag 2")
    await sam.run("gm npc set", entries="Might 7", character="Gorbag (original)")
    await sam.run("character undo", character="Gorbag 2")
    for name in ("Gorbag", "Gorbag 1", "Gorbag 2"):
        sheet = (await sam.run("sheet", character=name)).text
        assert ("Might 7" in sheet, "HP 873/873" in sheet) == (True, True)


async def test_an_edit_through_a_copy_is_undone_for_all_and_never_over_a_later_one(armed):
    sam = armed.sam
    await sam.run("gm initiative", what="agility", npcs="Gorbag x2")
    await sam.run("gm npc set", entries="Might 7", character="Gorbag 2")
    await sam.run("gm npc set", entries="Guile 5, max HP +7", character="Gorbag (original)")
    assert "HP 873/880" in (await sam.run("sheet", character="Gorbag")).text
    assert (await sam.run("character undo", character="Gorbag 2")).refused("Undo Gorbag first")
    await sam.run("character undo", character="Gorbag")
    await sam.run("character undo", character="Gorbag 2")
    for name in ("Gorbag", "Gorbag 1", "Gorbag 2"):
        sheet = (await sam.run("sheet", character=name)).text
        assert [each in sheet for each in ("Might 0", "Guile 0", "HP 873/873")] == [True] * 3


@pytest.mark.parametrize("after", ["_find", "_plan"])
async def test_undo_is_refused_if_another_change_comes_while_it_reads(armed, monkeypatch, after):
    read = getattr(undo, after)

    async def overtaken(server, request, *more):
        monkeypatch.setattr(undo, after, read)
        found = await read(server, request, *more)
        await editing.set_entries(replace(request, id=request.id + 1), "HP -4", None)
        return found

    await armed.ben.run("track", entries="HP -1")
    monkeypatch.setattr(undo, after, overtaken)
    assert (await armed.ben.run("character undo")).refused("changed just then")
    assert await hp(armed.ben) == "7/12"


@pytest.mark.parametrize("file", [b"Name,Might,HP,Gold\nStephan,1,12,50", b"Name,Might\nStephan,1"])
async def test_importing_a_sheet_again_keeps_its_status(armed, file):
    await armed.ben.run("track", entries="Gold 50")
    await armed.ben.run("track", entries="HP 8, Gold 30, Icy dis")
    await armed.ben.click(await armed.ben.run("character import", file=("x.csv", file)), "Import")
    assert "Mana 20/20 · HP 8/12 · Gold 30 · Icy dis" in (await armed.ben.run("sheet")).text
    await armed.ben.run("character undo")
    assert "Mana 20/20 · HP 8/12 · Gold 30 · Icy dis" in (await armed.ben.run("sheet")).text


async def test_a_revision_holds_no_status_and_causes_go_with_their_table_or_member(armed):
    await strike(armed, 6)
    await armed.sam.run("track", entries="Prone", character="Jerra, Gorbag")
    await armed.ben.run("character set", entries="Level 3")
    stored = await contents(armed.url)
    assert not any('"value":6' in (row["sheet"] or "") for row in stored["revisions"] + stored["characters"])
    await armed.ben.click(await armed.ben.run("forget"), "Erase my data")
    assert len((await contents(armed.url))["status_changes"]) == 3
    await armed.sam.click(await armed.sam.run("table close"), "Close the table")
    assert (await contents(armed.url))["status_changes"] == []


async def test_redo_opens_on_the_line_as_it_was_rolled(table):
    await table.sam.run("gm call", what="strike dis 3 vs 12")
    await table.ann.submit(await table.ann.click(board(table), "Roll with…"), words="with luck")
    form = await table.sam.amend(board(table))
    assert form.boxes["redo"] == "Strike with Luck dis 3 vs 12"
    before = table.dice.rolled
    await table.sam.submit(form, redo="Strike dis 3 vs 12")
    assert table.dice.rolled == before + 6


async def test_a_line_that_is_left_alone_is_never_redone(table):
    card = await table.ann.run("check", HIT, what="strike vs 12")
    stale = await table.sam.amend(card.last)
    await amend(table, card, bonus="1")
    await table.sam.submit(stale, bonus="1")
    assert (table.dice.rolled, "Success by 4" in text_of(now(table.ann, card))) == (3, True)


async def test_every_line_of_a_party_roll_can_be_redone_as_it_is_offered(table):
    await table.sam.run("track", entries="Icy dis", character="party")
    card = await table.sam.run("gm check", what="strike +1 flanking without icy vs standard+2 then 1d6")
    for name in ("Jerra", "Stephan"):
        form = await table.sam.click(card, "Amend")
        (line,) = (each for each in form.boxes["redo"].splitlines() if each.startswith(name))
        card = await table.sam.submit(form, redo=form.boxes["redo"].replace(line, line.lower()))
    assert card.text.count("redone") == 2


async def test_a_redo_as_another_approach_takes_that_approach(table):
    await table.sam.run("gm call", what="strike vs 12; agility vs 18")
    await table.ann.click(board(table), "Strike vs 12")
    await table.sam.submit(await table.sam.amend(board(table)), [5, 5, 5], redo="agility")
    assert "Jerra D’cor: Failure by 3" in text_of(board(table))
    form = await table.sam.amend(board(table))
    await table.sam.submit(form, whose=["Everyone taking approach 2"], difficulty="15")
    assert "Jerra D’cor: Success, exactly" in text_of(board(table))


async def test_a_redone_member_of_a_silent_roll_is_in_its_tell_and_reveal(table):
    card = await table.sam.run("gm check", [1] * 6, what="intellect vs 15")
    form = await table.sam.click(card, "Amend")
    card = await table.sam.submit(form, [6] * 3, whose=["Stephan"], redo="guile")
    await table.sam.submit(await table.sam.click(card, "Tell"), words="A wire.")
    assert (len(table.ann.dms), len(table.ben.dms)) == (0, 1)
    await table.ann.run("check", what="might")
    await table.sam.click(card, "Reveal")
    assert ["1 of 2" in (shown := text_of(table.public[-1])), "Stephan: Success by 5" in shown] == [
        True,
        True,
    ]
    assert (await table.sam.run("gm amend")).form["title"].startswith("Amend the party")
