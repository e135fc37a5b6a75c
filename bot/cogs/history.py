"""/history and /stats."""

import asyncio

from bot.cards.card import with_files
from bot.cards.rolls import history as cards
from bot.cards.rolls.history import OpenHistory
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    FormatChoice,
    Member,
    RollerName,
)
from bot.interactions.routes import handles
from bot.play.rolls import history


class History(Cog):
    @command(
        "history", "format: CSV", character="Only this character's rolls", format_="Get them all as a file"
    )
    async def history(
        self, ctx: Context, character: RollerName | None = None, format_: FormatChoice | None = None
    ) -> None:
        """See this table's open rolls."""
        only = await history.character_named(ctx.request, character)
        if format_:
            files = await history.export(ctx.request, only, format_)
            await ctx.to_invoker(with_files("The open rolls here, oldest first.", files))
        else:
            await self.page(ctx, OpenHistory(only, 0))

    @handles(OpenHistory)
    async def page(self, ctx: Context, action: OpenHistory) -> None:
        await ctx.to_invoker(
            cards.page(await history.page(ctx.request, action.character, action.page)), in_place=True
        )

    @command("stats", member="Whose dice (the whole table's, unless you say)")
    async def stats(self, ctx: Context, member: Member | None = None) -> None:
        """Are these dice rigged? Compare the faces seen with those expected."""
        tallies = await history.tallies(ctx.request, member)
        await ctx.to_invoker(await asyncio.to_thread(cards.stats, tallies, member))
