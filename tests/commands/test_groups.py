"""A group means those who were in it, in that channel, when it was typed."""

import pytest

from tests.commands.test_fights import turn
from tests.table import raw_text, text_of

HIT = [6, 6, 6]


async def fight_backstage(table):
    await table.sam.run("gm npc create", name="Assassin", attributes="Evasion 3, HP 77")
    backstage = table.private_channel(table.sam, table.ben)
    await table.sam.at(backstage).run("gm initiative", what="might", npcs="Assassin", players="Stephan")
    return backstage


async def end_the_fight(table):
    manage = await table.sam.click(turn(table), "Manage")
    await table.sam.click(await table.sam.click(manage, "End"), "End the fight")


async def redo(table, card, line="again", dice=HIT):
    """Redo a roll, and return the text of the card that replaces it."""
    await table.sam.submit(await table.sam.amend(card.last), dice, redo=line)
    return next(text for text in map(text_of, reversed(table.public)) if "A redo, in place of" in text)


def seen_by_all(table):
    return "\n".join(map(raw_text, table.public))


@pytest.mark.parametrize("whom", ["both sides", "everyone", "all enemies", "all but assassin"])
async def test_a_group_has_nobody_from_another_channels_fight(table, whom):
    await fight_backstage(table)
    await table.sam.run("roll", dice=f"2 on {whom}")
    await table.sam.run("gm call", what=f"might vs 30 else 2 on {whom}")
    assert "Assassin" not in seen_by_all(table)


async def test_a_redo_adds_nobody_whom_only_the_sysadmin_can_name(table):
    card = await table.ann.run("roll", dice="2 on both sides")
    await fight_backstage(table)
    assert "2 damage to Jerra D’cor and Stephan" in await redo(table, card, dice=[])
    assert "Assassin" not in seen_by_all(table)


async def test_a_redo_leaves_out_those_who_joined_since(raid):
    await raid.sam.run("gm npc create", name="Troll", attributes="Evasion 3, HP 9")
    card = await raid.ann.run("check", HIT, what="strike vs all enemies then 2")
    await raid.sam.pick(await raid.sam.click(await raid.sam.click(turn(raid), "Manage"), "Add"), "Troll")
    assert "Troll" in text_of(turn(raid))
    assert "2 damage to Goblin 1, Goblin 2 and Gorbag\n" in await redo(raid, card)


async def test_after_a_fight_its_copies_are_not_their_original(raid):
    card = await raid.ann.run("roll", dice="4 on all goblins")
    await end_the_fight(raid)
    assert (await raid.ann.click(card, "Again")).refused("Goblin 1 and Goblin 2, now gone")
    assert "4 damage to Goblin 1 and Goblin 2" in await redo(raid, card, dice=[])


@pytest.mark.parametrize(
    ("command", "typed", "dice"),
    [("check", {"what": "strike vs all enemies then 2"}, HIT), ("roll", {"dice": "1d4 on all enemies"}, [2])],
)
async def test_a_redo_keeps_more_targets_than_a_line_can_name(table, command, typed, dice):
    await table.sam.run("gm npc create", name="Skeleton of the Ninth Legion", attributes="Evasion 3, HP 9")
    await table.sam.run("gm initiative", what="might", npcs="Skeleton of the Ninth Legion x12")
    card = await table.ann.run(command, dice, **typed)
    await end_the_fight(table)
    assert (await redo(table, card, dice=dice)).partition("💥")[2].count("Legion") == 12


@pytest.mark.parametrize("box", [{"redo": "might vs all enemies"}, {"difficulty": "all enemies"}])
async def test_no_correction_makes_an_npc_its_own_enemy(raid, box):
    card = await raid.sam.run("check", what="might vs 9 then 2", character="Gorbag")
    refusal = await raid.sam.submit(await raid.sam.amend(card.last), **box)
    assert refusal.refused("Write “the party” or “all NPCs”")


async def test_a_hidden_npc_that_is_left_out_is_not_named(raid):
    await raid.sam.run("gm npc create", name="Assassin", attributes="Evasion 3")
    card = await raid.sam.run("check", what="might vs all npcs but assassin, goblin 1", character="Jerra")
    assert "vs all NPCs but Goblin 1:" in card.text


@pytest.mark.parametrize("box", [{"redo": "might vs all enemies then 2"}, {"difficulty": "all enemies"}])
async def test_a_revealed_roll_is_corrected_among_those_who_see_it(raid, box):
    backstage = raid.private_channel(raid.sam, raid.cal)
    await raid.sam.run("gm npc create", name="Lurker", attributes="Evasion 3, HP 9")
    await raid.cal.run("character create", name="Zed", attributes="Might 1")
    await raid.sam.at(backstage).run("gm initiative", what="might", npcs="Lurker", players="Zed")
    await raid.sam.at(backstage).run("gm check", HIT, what="might vs 9 then 2", character="Jerra")
    card = await raid.sam.pick(await raid.sam.run("gm log"), "#1")
    await raid.sam.click(await raid.sam.click(card, "Reveal"), "Here")
    await raid.sam.submit(await raid.sam.amend(raid.public[-1]), HIT, **box)
    assert "2 damage to Goblin 1, Goblin 2 and Gorbag" in text_of(raid.public[-1])
    assert "Lurker" not in seen_by_all(raid)


async def test_a_redo_keeps_both_of_two_namesakes(table):
    await table.cal.run("character create", name="Stephan", attributes="Might 1")
    card = await table.ann.run("roll", dice="2 on the party")
    assert "Stephan (2)" in (await table.sam.amend(card.last)).boxes["redo"]
    await redo(table, card, dice=[])
    again = next(each for each in reversed(table.public) if "A redo" in text_of(each))
    assert "Stephan (2)" in (await table.sam.amend(again)).boxes["redo"]


async def test_a_redo_can_make_a_recipient_its_target(raid):
    card = await raid.ann.run("check", HIT, what="might vs 9 then 2 on gorbag")
    assert "vs Gorbag" in await redo(raid, card, "might vs gorbag")
