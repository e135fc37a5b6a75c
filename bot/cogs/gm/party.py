"""/gm party and /gm odds."""

from bot.cards.characters import sheets
from bot.cards.characters.sheets import PartyPage
from bot.cards.rolls import odds as odds_cards
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    PartyLine,
)
from bot.interactions.routes import handles
from bot.play.rolls import odds
from bot.play.tables import party


class GmParty(Cog):
    @command("party")
    async def party(self, ctx: Context) -> None:
        """See the whole party's numbers on one screen."""
        await self.party_page(ctx, PartyPage(0))

    @handles(PartyPage)
    async def party_page(self, ctx: Context, action: PartyPage) -> None:
        secret = await party.overview(ctx.request)
        await ctx.to_invoker(secret.map(lambda overview: sheets.party(overview, action.page)), in_place=True)

    @command("odds", "what: intellect", what="The Check. Leave out the difficulty to be offered some")
    async def odds(self, ctx: Context, what: PartyLine) -> None:
        """See each party member's odds, and the chance that anyone succeeds."""
        await ctx.to_invoker((await odds.for_party(ctx.request, what)).map(odds_cards.party))
