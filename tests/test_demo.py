"""An evening of each game in the demo's page. Run with `pytest -m browser`; it needs Chromium."""

import pytest

from tests.browser import demo_page

pytestmark = pytest.mark.browser


@pytest.fixture
def phone():
    return demo_page(width=390, height=844)


async def test_an_evening_of_the_system(phone):
    async with phone as page:
        await page.run("character create", name="Mira")
        await page.submit(Attributes="Agility 2, Luck 2", Abilities="Stealth 3 (Agility)")
        await page.run("check", what="crossing the beam vs 12")
        await page.click("Agility", [3, 3, 4])
        await page.shows("Crossing the beam (Untrained): Success, exactly")
        await page.run("check", [1, 6, 6, 6, 3, 2, 3, 4, 5], what="stealth with luck vs hard")
        await page.shows("Pass 2")

        await page.view_as("Sam")
        await page.run("gm check", [1, 2, 3, 2, 2, 2], what="intellect vs 14", note="The ambush")
        await page.run("gm check", [1, 1, 2], what="guile vs 12", character="Mira")
        await page.click("Tell")
        await page.submit(What="The merchant seems honest.")
        sneak = {"what": "stealth", "against": "perception", "character": "Mira", "opponents": "Guard"}
        await page.run("gm contest", [3, 3, 3], **sneak, passive="pick True")
        await page.shows("prevails against Guard")
        await page.run("gm initiative", what="agility")
        await page.pick("Guard", [5, 5, 4])
        await page.click("Roll for the rest", [6, 5, 4, 1, 2, 3])
        await page.click("Next")

        await page.view_as("Ann")
        await page.shows("The merchant seems honest.")
        await page.lacks("The ambush")
        await page.run("check", [2, 2, 3], what="might vs 9")
        await page.click("Next")
        await page.shows("Guard is up")

        await page.view_as("Sam")
        await page.run("gm amend")
        await page.submit(Bonus="+2")
        await page.run("gm log")
        await page.pick("#3")
        await page.click("Reveal")
        await page.view_as("Ben")
        await page.shows("Amended by Sam")
        await page.shows("Revealed")
        await page.lacks("The ambush")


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
        await page.run("character burden", entries="Wounded 2")
        await page.run("check", [12, 2], what="agility")
        await page.shows("Burden 2 (Wounded 2)")

        await page.view_as("Sam")
        await page.run("gm initiative")
        await page.view_as("Ben")
        await page.click("Strength", [4, 15])
        await page.view_as("Sam")
        await page.click("Roll for the rest", [3, 8])
        await page.click("Next")
        await page.shows("Round 1: Brom is up")
