"""/gm party and /gm odds."""

from bot.cards.characters import lists
from bot.cards.characters.lists import PartyPage
from bot.cards.rolls import odds as odds_cards
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    PartyLine,
    SceneNames,
)
from bot.interactions.routes import handles
from bot.play.rolls import odds
from bot.play.tables import party, scenes


class GmParty(Cog):
    @command(
        "party",
        "players: everyone",
        players="Who is present here, as in: Zed, Mira, or: all but Vex. To clear it: everyone",
    )
    async def party(self, ctx: Context, players: SceneNames | None = None) -> None:
        """See the party's numbers on one screen, or say who is present here."""
        if players:
            await scenes.set_scene(ctx.request, players)
        await self.party_page(ctx, PartyPage(0))

    @handles(PartyPage)
    async def party_page(self, ctx: Context, action: PartyPage) -> None:
        secret = await party.overview(ctx.request)
        await ctx.to_invoker(secret.map(lambda overview: lists.party(overview, action.page)), in_place=True)

    @command("odds", "what: intellect", what="The Check. Leave out the difficulty to be offered some")
    async def odds(self, ctx: Context, what: PartyLine) -> None:
        """See each party member's odds, and the chance that anyone succeeds."""
        await ctx.to_invoker((await odds.for_party(ctx.request, what)).map(odds_cards.party))
