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
