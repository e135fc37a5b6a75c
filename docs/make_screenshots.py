"""Take the README's pictures in the demo: `python -m docs.make_screenshots`. It needs Chromium."""

import asyncio
from pathlib import Path

from tests.browser import demo_page

IMAGES = Path(__file__).with_name("images")


async def main():
    async with demo_page(width=440, height=2000, scale=2) as page:
        await page.run("check", [2, 1, 6, 4, 3], what="feint adv vs 15 then 1d8, on the ice")
        await page.messages.last.screenshot(path=IMAGES / "check.png")
        await page.view_as("Sam")
        await page.run("gm check", [2, 4, 3, 5, 3, 4], what="intellect vs 14", note="The ambush")
        await page.messages.last.screenshot(path=IMAGES / "sysadmin.png")
        await page.run("track", entries="Icy dis", character="Jerra, Varg")
        await page.run("track", entries="HP -5", character="Stephan")
        await page.click("Roll for the rest", [6, 5, 4, 5, 3, 3, 4])
        await page.click("Next")
        await page.view_as("Ann")
        await page.page.mouse.move(0, 0)
        await page.messages.last.screenshot(path=IMAGES / "fight.png")


if __name__ == "__main__":
    asyncio.run(main())
