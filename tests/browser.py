"""Using the demo's page in Chromium, as a person would."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot import demo
from tests.dice import LoadedDice

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Page:
    def __init__(self, page, dice):
        self.page, self.dice = page, dice
        self.messages = page.locator("#channel-message-list > *")

    async def view_as(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self._settled()

    async def run(self, command, dice=(), /, **options):
        self.dice.load(*dice)
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.locator(
            f'.command-entry[data-entry-key$=":{command.replace(" ", ".")}"]'
        ).first.click()
        for name, value in options.items():
            box = self.page.locator(f'.command-option-input[data-option="{name}"]')
            if not await box.count():
                await self.page.locator(".command-ghost").click()
                await self.page.locator(f'.command-suggestion[data-value="{name}"]').click()
            await box.fill(value.removeprefix("pick "))
            if value.startswith("pick "):
                await self.page.locator(
                    ".command-suggestion", has_text=value.removeprefix("pick ")
                ).first.click()
            await self._settled()
        await self.page.locator("#send-message").click()
        await self._settled()

    async def say(self, text):
        box = self.page.locator("#channel-composer-input")
        await self._settled()
        await box.fill(text)
        await self._settled()
        await box.press("Enter")
        await self._settled()

    async def click(self, label, dice=()):
        self.dice.load(*dice)
        await self.messages.get_by_role("button", name=label, exact=True).last.click()
        await self._settled()

    async def pick(self, label, dice=(), menu=-1):
        self.dice.load(*dice)
        await self.messages.get_by_role("combobox").nth(menu).click()
        await self.page.get_by_role("option", name=label).last.click()
        if await (
            apply := self.page.get_by_role("button", name="Apply").and_(self.page.locator("[class*=select]"))
        ).count():
            await apply.click()
        await self._settled()

    async def submit(self, **typed):
        """Fill in a form's boxes by the first word of their labels."""
        form = self.page.locator("#modal-root")
        for label, text in typed.items():
            await form.get_by_role("textbox", name=label).fill(text)
        await form.get_by_role("button", name="Submit").click()
        await self._settled()

    async def shows(self, text):
        await expect(self.page.locator("#channel-message-list")).to_contain_text(text)

    async def lacks(self, text):
        await expect(self.page.locator("#channel-message-list")).not_to_contain_text(text)

    async def _settled(self):
        await asyncio.sleep(0.3)  # the page waits a moment before it asks for suggestions
        await self.page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")


@asynccontextmanager
async def demo_page(width=1100, height=900, scale=1, *, is_new=False):
    initiative = [2, 2, 2, 1, 2, 2, 1, 1, 2, 1, 1, 1, 4, 4, 4]  # the bandits', and Varg's
    dice = LoadedDice() if is_new else LoadedDice(*initiative)
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    async with demo.running(dice, is_new=is_new) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(15_000)
        await page.goto(preview.url)
        player = Page(page, dice)
        await player.shows("Welcome to the demo")
        yield player
        await browser.close()
