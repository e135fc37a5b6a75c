"""/history and /stats."""

import asyncio

from bot.cards.rolls import history as cards
from bot.cards.rolls.history import OpenHistory, OpenRecap
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    FormatChoice,
    Member,
    RollerName,
)
from bot.interactions.routes import handles
from bot.play.rolls import history
from bot.play.rolls.history import Filter


class History(Cog):
    @command(
        "history",
        "format: CSV",
        character="Only this character's rolls",
        format_="Get them all as a file",
        since="A recap from then on, as in: last session, 3h, Monday, 2026-03-14",
        here="A recap of just this channel or thread",
    )
    async def history(
        self,
        ctx: Context,
        character: RollerName | None = None,
        format_: FormatChoice | None = None,
        since: str | None = None,
        here: bool = False,
    ) -> None:
        """See this table's open rolls."""
        only = Filter(
            character=await history.character_named(ctx.request, character),
            channel=ctx.request.channel if here else 0,
        )
        only = only._replace(since=await history.start_of(ctx.request, since, only))
        if format_:
            await ctx.send_files(
                "The open rolls here, oldest first.", history.export(ctx.request, only, format_)
            )
        else:
            await self._show(ctx, only, 0)

    @handles(OpenHistory)
    async def page(self, ctx: Context, action: OpenHistory) -> None:
        await self._show(ctx, Filter(action.character), action.page)

    @handles(OpenRecap)
    async def recap_page(self, ctx: Context, action: OpenRecap) -> None:
        await self._show(ctx, Filter(action.character, action.since, action.channel), action.page)

    async def _show(self, ctx: Context, only: Filter, page: int) -> None:
        await ctx.to_invoker(cards.page(await history.page(ctx.request, only, page)), in_place=True)

    @command("stats", member="Whose dice (the whole table's, unless you say)")
    async def stats(self, ctx: Context, member: Member | None = None) -> None:
        """Are these dice rigged? Compare the faces seen with those expected."""
        async with ctx.long_work("stats"):
            tallies = await history.tallies(ctx.request, member)
        await ctx.to_invoker(await asyncio.to_thread(cards.stats, tallies, member))
