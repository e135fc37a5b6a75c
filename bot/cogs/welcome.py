"""Run a game, and Make a character."""

from bot.cards import welcome as cards
from bot.cards.characters import form as form_cards
from bot.cards.welcome import ChooseGame, MakeACharacter, RunAGame
from bot.interactions.cog import Cog
from bot.interactions.context import Context
from bot.interactions.routes import handles
from bot.play.characters import forms
from bot.play.tables import welcome
from bot.rules import games


class Welcome(Cog):
    @handles(RunAGame)
    async def run_a_game(self, ctx: Context, _action: RunAGame) -> None:
        await welcome.table_to_run(ctx.request)
        await ctx.to_invoker(cards.which_game(), in_place=True)

    @handles(ChooseGame)
    async def choose_game(self, ctx: Context, action: ChooseGame) -> None:
        await welcome.run_a_game(ctx.request, list(games.TITLES)[action.rules])
        ctx.replace_clicked()

    @handles(MakeACharacter)
    async def make_a_character(self, ctx: Context, _action: MakeACharacter) -> None:
        await ctx.open_form(form_cards.form(await forms.blank(ctx.request)))
