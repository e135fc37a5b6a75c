"""/save."""

from bot.cards.rolls import saved as cards
from bot.cards.rolls.saved import ForgetLine
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import CheckLine, SavedName
from bot.interactions.routes import handles
from bot.play.rolls import saved
from bot.rules.refusal import Refusal


class Save(Cog):
    @command(
        "save",
        "name: opener what: strike adv then 1d8",
        name="What to call it. Alone, offers to forget it",
        what="A check line or dice, as in: strike adv then 1d8. Or a fight's NPCs: Bandit x4, Varg",
    )
    async def save(self, ctx: Context, name: SavedName | None = None, what: CheckLine | None = None) -> None:
        """Keep a line or dice under a name, for your eyes only. With nothing, list yours."""
        if name and what:
            card = (await saved.save(ctx.request, name, what)).map(cards.kept)
        elif name:
            card = (await saved.named(ctx.request, name)).map(cards.offer_to_forget)
        elif what:
            raise Refusal("Give it a name too, as in “name: opener”.")
        else:
            card = (await saved.every(ctx.request)).map(cards.listing)
        await ctx.to_invoker(card)

    @handles(ForgetLine)
    async def forget(self, ctx: Context, action: ForgetLine) -> None:
        await ctx.to_invoker(cards.forgotten(await saved.forget(ctx.request, action.line)), in_place=True)
