"""/gm call, and the buttons of a board. The board is posted apart, so the options stay unseen."""

from bot.cards import calls as cards
from bot.cards.calls import AnswerCall, BoardPage, CloseCall, RollTheRest
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    AudienceChoice,
    PartyLine,
)
from bot.interactions.routes import handles
from bot.play.calls import board, calls
from bot.play.calls.calls import CallInput


class GmCall(Cog):
    @command(
        "call",
        "what: agility vs 12; might vs 14 prompt: The floor gives way!",
        what="The Check, or several approaches, as in: agility vs 5; endurance",
        players="Mentions or characters' names (the party, unless you say)",
        prompt="What is happening, for the players to read",
        hide_difficulty="Keep the difficulty from the players",
    )
    async def call(
        self,
        ctx: Context,
        what: PartyLine,
        players: str | None = None,
        prompt: str | None = None,
        audience: AudienceChoice = "everyone",
        hide_difficulty: bool = False,
    ) -> None:
        """Ask players to roll, with one click each."""
        ctx.check_may_post()
        call = await calls.open_call(ctx.request, CallInput(what, players, prompt, audience, hide_difficulty))
        if await ctx.has_arrived():
            await ctx.to_invoker(call.map(cards.posted))

    @handles(AnswerCall)
    async def answer(self, ctx: Context, action: AnswerCall) -> None:
        await ctx.show(await calls.answer(ctx.request, action.call, action.approach))

    @handles(RollTheRest)
    async def roll_the_rest(self, ctx: Context, action: RollTheRest) -> None:
        await calls.roll_the_rest(ctx.request, action.call)

    @handles(CloseCall)
    async def close_call(self, ctx: Context, action: CloseCall) -> None:
        await calls.close(ctx.request, action.call)

    @handles(BoardPage)
    async def board_page(self, ctx: Context, action: BoardPage) -> None:
        await ctx.edit_clicked(cards.board(await board.current(ctx.request, action.call), action.page))
