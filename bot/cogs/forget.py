"""/forget."""

from bot.cards import refusals
from bot.cards import tables as cards
from bot.cards.card import notice
from bot.cards.tables import CancelErase, Forget
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.routes import handles
from bot.play.tables import erase


class Privacy(Cog):
    @command("forget")
    async def forget(self, ctx: Context) -> None:
        """Erase all that this server stores about you, after asking."""
        await ctx.to_invoker(cards.confirm_forget(await erase.ask_to_forget(ctx.request)))

    @handles(Forget)
    async def confirm(self, ctx: Context, action: Forget) -> None:
        ctx.expect_delay()
        await erase.forget(ctx.request, action.draft)
        ctx.confirm(notice("Erased. I now hold nothing about you on this server."), in_place=True)

    @handles(CancelErase)
    async def cancel(self, ctx: Context, action: CancelErase) -> None:
        await erase.cancel(ctx.request, action.draft)
        await ctx.to_invoker(refusals.CANCELLED, in_place=True)
