"""/help and /rules."""

from bot.cards import help as cards
from bot.cards.help import OpenHelp
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    TopicName,
)
from bot.interactions.routes import handles
from bot.play.tables import settings


class Help(Cog):
    @command("help")
    async def overview(self, ctx: Context) -> None:
        """Get going, as a player or as the SysAdmin."""
        await ctx.to_invoker(cards.overview(await settings.here(ctx.request), ctx.request.member))

    @handles(OpenHelp)
    async def page(self, ctx: Context, _action: OpenHelp) -> None:
        await ctx.to_invoker(
            cards.overview(await settings.here(ctx.request), ctx.request.member, ctx.chosen[0]), in_place=True
        )

    @command("rules", "topic: luck", topic="Which rule")
    async def rules(self, ctx: Context, topic: TopicName) -> None:
        """Read one rule, with this table's house rules."""
        await ctx.to_invoker(cards.rule(await settings.here(ctx.request), topic))
