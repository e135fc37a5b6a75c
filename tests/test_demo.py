"""An evening of each game in the demo's page. Run with `pytest -m browser`; it needs Chromium."""

import pytest
from playwright.async_api import expect

from tests.browser import demo_page

pytestmark = pytest.mark.browser


@pytest.fixture
def phone():
    return demo_page(width=390, height=844)


async def test_a_new_group_reaches_its_first_roll_with_no_command():
    async with demo_page(width=390, height=844, is_new=True) as page:
        await page.view_as("Sam")
        await page.click("Run a game")
        await page.click("The System")
        await page.view_as("Ann")
        await page.click("Make a character")
        await page.submit(Name="Mira", Level="might 2 agility 1\nhp 10", Abilities="sword 3 might then d8")
        await page.click("Roll sword", [4, 4, 4, 6])
        await page.view_as("Ben")
        await page.shows("Mira · sword: Total 17")


async def test_an_ambush_from_the_lie_to_the_level(phone):
    async with phone as page:
        await page.view_as("Sam")
        await page.click("End")
        await page.click("End the fight")
        await page.run("gm check", [1, 1, 2], what="guile vs 12", character="jerra")
        await page.click("Tell")
        await page.submit(What="The road looks safe.")
        await page.run("gm check", [1, 2, 3, 2, 2, 2], what="intellect vs 14, the ambush")
        await page.shows("0 of 2 succeeded")
        await page.run("table rules", apply="pick At once")
        npcs = [2, 2, 2, 1, 1, 1, 4, 4, 4]
        await page.run(
            "gm initiative", npcs, what="agility", npcs="2 bandits and varg", surprised="the party"
        )
        await page.click("Roll for the rest", [6, 6, 6, 5, 5, 5])
        await page.click("Next")
        await page.shows("Varg is up")
        await page.click("Act")
        await page.click("Jerra D’cor", [5, 5, 5, 8])
        await page.click("Act")
        await page.click("Jerra D’cor", [5, 5, 5, 6])
        await page.shows("🔻")
        await page.run("gm amend")
        await page.submit(Bonus="-10")
        await page.shows("HP 0 → 4/12")
        await page.click("Next")

        await page.view_as("Ann")
        await page.shows("The road looks safe.")
        await page.shows("Round 2: Jerra D’cor is up")
        await page.click("Hold")
        await page.view_as("Ben")
        await page.run("check", [4, 4, 4, 3, 4], what="fireball vs the bandits")
        await page.shows("Bandit 2 · 🔻 down")
        await page.click("Act")
        await page.pick("Enhance", menu=-2)
        await page.click("Jerra D’cor", [3, 3, 3, 5])
        await page.shows("HP 9/12")
        await page.view_as("Ann")
        await page.click("Act")
        await page.click("Varg", [6, 6, 6, 6, 8])
        await page.shows("10 damage to Varg")

        await page.view_as("Sam")
        await page.click("Manage")
        await page.click("End")
        await page.click("End the fight")
        await page.run("track", entries="long rest", character="everyone")
        await page.shows("Mana 6 → 12/12")
        await page.run("character set", entries="level up", character="the party")
        await page.shows("Level 12 → 13")
        await page.view_as("Ben")
        await page.lacks("the ambush")


async def test_an_evening_of_the_system(phone):
    async with phone as page:
        await expect(page.page.get_by_text("Welcome to the demo.", exact=True)).to_be_in_viewport()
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
