"""Rolling against someone, and the dice that follow a hit."""

import re

import pytest

from tests.commands.test_calls import board
from tests.database import contents
from tests.table import raw_text, text_of


async def bring_in_gorbag(table, evasion):
    await table.sam.run("gm npc set", entries=f"Evasion {evasion}", character="Gorbag")
    await table.sam.pick(await table.sam.run("gm initiative", what="agility"), "Gorbag", dice=[3] * 3)


async def test_a_party_members_evasion_is_the_dt(table):
    assert (await table.ann.run("check", what="strike vs stephan")).refused(
        "/character set, as in “Evasion 9”"
    )
    await table.ben.run("character set", entries="Evasion 9")
    card = await table.ann.run("check", [3, 4, 2], what="strike vs steph +1")
    assert ("Strike vs Stephan: Success by 6" in card.text, "DT 9 (Evasion)" in card.text) == (True, True)
    assert "Strike vs Stephan [3d6+5 · 99.5%]" in await table.ann.suggestions("check", "what", "strike vs ")
    assert (await table.ben.run("check", what="evasion")).refused("never rolled")
    await table.ben.click(await table.ben.run("forget"), "Erase my data")
    assert "Stephan" not in str(await contents(table.url))


async def test_an_npc_outside_the_turn_order_is_like_a_made_up_name(table):
    await table.sam.run("gm npc set", entries="Evasion 9", character="Gorbag")
    real, unreal = [
        (await table.ann.run("check", what=f"strike vs {name}")).text for name in ("Gorbag", "Shagrat")
    ]
    assert real.replace("Gorbag", "Shagrat") == unreal
    assert "vs Gorbag" in (await table.sam.run("gm check", what="might vs gor")).text
    await table.sam.run("gm npc create", name="Lurker", attributes="Evasion 9")
    await bring_in_gorbag(table, 9)
    assert (await table.ann.run("check", what="strike vs lurker")).refused("isn't a DT")
    offered = str(await table.ann.suggestions("check", "what", "strike vs "))
    assert ("Gorbag" in offered, "Lurker" in offered) == (True, False)
    assert (await table.ann.at(table.thread_in(table.channel)).run("check", what="strike vs gorbag")).refused(
        "isn't a DT"
    )
    await table.sam.click(
        await table.sam.click(await table.sam.click(board(table), "Manage"), "End"), "End the fight"
    )
    assert (await table.ann.run("check", what="strike vs gorbag")).refused("isn't a DT")


async def test_an_npcs_number_changes_nothing_that_players_see(table):
    await bring_in_gorbag(table, 1)
    worlds = []
    for evasion in (7, 13):
        await table.sam.run("gm npc set", entries=f"Evasion {evasion}", character="Gorbag")
        line, dice, start = "strike vs gorbag then d4", [4] * 9, len(table.ann.seen)
        answers = [
            await table.ann.run("check", dice, what=line, audience=each)
            for each in ("everyone", "private", "blind")
        ]
        answers += [
            await table.ann.run("odds", what=line),
            await table.ann.run("odds", what=line, against="+1"),
        ]
        await table.sam.click(table.sam.dms[-1], "Reveal")
        await table.ben.click(
            await table.ann.run("contest", what=line, opponent=table.ben, against="guile"), "Roll Guile", dice
        )
        await table.sam.run("gm contest", dice, what=line, against="+0", character="Jerra", open=True)
        await table.sam.run("gm call", what=line)
        await table.ann.click(board(table), "Roll Strike vs Gorbag then 1d4", dice)
        history = await (await table.ann.run("history", format="json")).json()
        seen = [
            *map(raw_text, table.ann.seen[start:]),
            str(history[-7:]),
            str([await each.files() for each in answers]),
        ]
        seen.append(str(await table.ann.suggestions("check", "what", line)))
        worlds.append(re.sub(r"\d{15,}", "ID", "\n".join(seen)))
    assert worlds[0] == worlds[1]
    assert "DT 13 (Evasion)" in (await table.sam.pick(await table.sam.run("gm log"), "#1 ")).text


@pytest.mark.parametrize(
    ("line", "rolled"), [("strike vs 14", True), ("strike vs 15", False), ("strike", True)]
)
async def test_then_dice_follow_only_a_hit(table, line, rolled):
    card = await table.ann.run("check", [3, 3, 3, 5], what=f"{line} then 1d8 + 2")
    assert ("7 damage" in card.text, table.dice.rolled) == (rolled, 3 + rolled)


async def test_an_amendment_that_makes_a_hit_rolls_them_once(table):
    await bring_in_gorbag(table, 15)
    card = await table.ann.run("check", [3, 3, 3], what="strike vs gorbag then 1d8+2")
    for bonus, dice, shown in (("+1", [5], True), ("-1", [], False), ("+1", [8], True)):
        await table.sam.submit(await table.sam.amend(card.last), dice, bonus=bonus)
        (now,) = (text_of(each) for each in table.public if each.id == card.last.id)
        assert ("7 damage" in now, "15" in now.replace("Total 15", "")) == (shown, False)
