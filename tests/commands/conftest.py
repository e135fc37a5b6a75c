import pytest

from tests.commands.test_fights import press_next, turn


@pytest.fixture
async def fight(table):
    """Jerra on 18, Gorbag 1 on 12, Gorbag 2 on 9 and Stephan on 3, with Jerra up."""
    await table.sam.run("gm npc set", entries="Evasion 7, HP 873/873", character="Gorbag")
    await table.sam.run("gm initiative", [4] * 3 + [3] * 3, what="agility", npcs="gorbags x2")
    await table.sam.click(turn(table), "Roll for the rest", [6] * 3 + [1] * 3)
    await press_next(table)
    return table


@pytest.fixture
async def raid(table):
    """Jerra, her Grey Wolf and Stephan are hurt, and fight two goblins and Gorbag."""
    await table.ann.run("character set", entries="Mend 2 (Intellect) then heal 1d8")
    await table.ann.run("character create", name="Grey Wolf", attributes="Might 1")
    await table.ann.run("character use", character="Jerra")
    await table.ann.run("character use", character="Grey Wolf", companion=True)
    await table.sam.run("track", entries="HP 5/20", character="party")
    await table.sam.run("gm npc create", name="Goblin", attributes="Evasion 3, HP 9")
    await table.sam.run("gm npc set", entries="Evasion 3, HP 9", character="Gorbag")
    await table.sam.run("gm initiative", what="might", npcs="2 goblins, Gorbag")
    return table
