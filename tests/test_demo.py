"""An evening of each game in the demo's page. Run with `pytest -m browser`; it needs Chromium."""

import pytest

from tests.browser import demo_page

pytestmark = pytest.mark.browser


@pytest.fixture
def phone():
    return demo_page(width=390, height=844)


async def test_an_evening_of_the_system(phone):
    async with phone as page:
        await page.run("help")
        await page.shows("/check strike vs 9 rolls")
        await page.say("/gm check intellect vs 14")
        await page.shows("Type just /gm check, pick it from the list")
        await page.run("character set", entries="Stealth 3 Agility")
        await page.run("check", what="crossing the beam vs 11")
        await page.click("Agility", [3, 3, 4])
        await page.shows("Crossing the beam (Untrained): Success, exactly")

        await page.view_as("Sam")
        await page.run("gm check", [1, 1, 2], what="guile vs 12", character="Jerra")
        await page.click("Tell")
        await page.submit(What="The merchant seems honest.")
        await page.run("gm check", [1, 2, 3, 2, 2, 2], what="intellect vs 14, the ambush")
        await page.run("track", entries="Icy dis", character="party")
        await page.click("Roll for the rest", [6] * 4 + [3] * 4)
        await page.click("Next")

        await page.view_as("Ann")
        await page.shows("The merchant seems honest.")
        await page.lacks("the ambush")
        await page.run("check", [6, 4, 3, 5], what="feint vs bandit 2 then 1d8+2")
        await page.shows("Dueling vs Bandit 2: Success")
        await page.view_as("Sam")
        await page.click("Apply 7 damage")
        await page.shows("Bandit 2 · 🔻 down")
        await page.view_as("Ann")
        await page.click("Next")
        await page.shows("Varg is up")
        await page.view_as("Sam")
        await page.click("Act")
        await page.click("Jerra D’cor", [5, 5, 5])
        await page.shows("Bite vs Jerra D’cor: Success")

        await page.view_as("Ann")
        await page.run("check", [1, 6, 6, 6, 3, 2, 3, 4, 5], what="strike luck vs varg")
        await page.shows("Pass 2")
        await page.view_as("Sam")
        await page.run("gm amend")
        await page.submit(Redo="strike")
        await page.run("gm log")
        await page.pick("Intellect")
        await page.click("Reveal")
        await page.run("character set", entries="Level +1", character="party")
        await page.shows("Level 12 → 13")
        await page.view_as("Ben")
        await page.shows("Void")
        await page.shows("Revealed")
        await page.lacks("the ambush")
        await page.lacks("HP 0/6")


async def test_a_direct_messages_buttons_work(phone):
    async with phone as page:
        await page.run("check", [1, 1, 1], what="guile vs 12", audience="pick SysAdmin only")
        await page.view_as("Sam")
        await page.click("Amend")
        await page.submit(Bonus="+2")
        await page.shows("Failure by 7")
        await page.click("Tell")
        await page.submit(What="He seems honest.")
        await page.click("Reveal")
        await page.view_as("Ann")
        await page.shows("He seems honest.")
        await page.shows("Failure by 7")


async def test_an_evening_of_limitless(phone):
    async with phone as page:
        await page.view_as("Sam")
        await page.run("table setup", rules="pick LIMITLESS")
        await page.view_as("Ann")
        await page.run("character use", character="Wren")
        await page.view_as("Ben")
        await page.run("character use", character="Brom")
        await page.view_as("Sam")
        await page.run(
            "gm call", what="agility vs 5; endurance; dexterity vs 8", prompt="Arrows hiss from the wall!"
        )
        await page.view_as("Ann")
        await page.click("Agility vs 5", [9, 17])
        await page.shows("Wren: Partial Success")
        await page.run("track", entries="Wounded +2")

        await page.view_as("Sam")
        await page.run("gm npc create", name="Swordsman", attributes="Difficulty 5, HP 12/12")
        await page.run("gm initiative", npcs="swordsman")
        await page.view_as("Ann")
        await page.click("Act")
        await page.click("Swordsman", [12, 6])
        await page.shows("Dagger (Dexterity 14) vs Swordsman: Partial Success")
        await page.shows("Burden 2 (Wounded 2)")
        await page.view_as("Ben")
        await page.click("Strength", [4, 15])
        await page.click("Next")
        await page.shows("Round 1: Brom is up")
        await page.click("Next")
        await page.view_as("Ann")
        await page.click("Next")
        await page.shows("Round 2: choose a Stat")
        await page.click("Act")
        await page.click("Swordsman", [19, 8])
        await page.view_as("Sam")
        await page.click("Roll for the rest", [3, 8])
        await page.click("Next")
        await page.shows("Round 2: Wren is up")
