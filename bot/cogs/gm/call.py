"""/gm call, and the buttons of a board. The board is posted apart, so the options stay unseen."""

from bot.cards import calls as cards
from bot.cards.calls import AnswerCall, BoardPage, CloseCall, RollTheRest, RollWith, SendRollWith
from bot.cards.fights import panels
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    AudienceChoice,
    PartyLine,
)
from bot.interactions.routes import handles
from bot.play.calls import answers, board, calls
from bot.play.calls.calls import CallInput
from bot.play.fights import running


class GmCall(Cog):
    @command(
        "call",
        "what: agility vs 12; might vs 14 prompt: The floor gives way!",
        what="One Check, a choice (agility vs 5; might), or one each (Jerra: might; Mira: guile)",
        players="Mentions or characters' names (the party, unless you say)",
        prompt="What is happening, for the players to read",
        hide_difficulty="Keep the difficulty from the players",
        deadline="When the rest are rolled for, as in: 30m, 24h, 2 days",
    )
    async def call(
        self,
        ctx: Context,
        what: PartyLine,
        players: str | None = None,
        prompt: str | None = None,
        audience: AudienceChoice = "everyone",
        hide_difficulty: bool = False,
        deadline: str | None = None,
    ) -> None:
        """Ask players to roll, with one click each."""
        ctx.check_may_post()
        call = await calls.open_call(
            ctx.request, CallInput(what, players, prompt, audience, hide_difficulty, deadline)
        )
        ctx.confirm(call.map(cards.posted))

    @handles(AnswerCall)
    async def answer(self, ctx: Context, action: AnswerCall) -> None:
        await ctx.show(await answers.answer(ctx.request, action.call, action.approach))

    @handles(RollWith)
    async def roll_with(self, ctx: Context, action: RollWith) -> None:
        await ctx.open_form(cards.roll_with_form(await answers.options(ctx.request, action.call)))

    @handles(SendRollWith)
    async def send_roll_with(self, ctx: Context, action: SendRollWith) -> None:
        form = ctx.filled
        approach = int(form["approach"]) if form.get("approach") else None
        await ctx.show(
            await answers.answer(
                ctx.request, action.call, approach, form.get("words", ""), form.get("whose", "")
            )
        )

    @handles(RollTheRest)
    async def roll_the_rest(self, ctx: Context, action: RollTheRest) -> None:
        fight = await answers.roll_the_rest(ctx.request, action.call)
        if fight and ctx.clicked_in_private:  # in Manage
            await ctx.to_invoker(
                (await running.overview(ctx.request, fight)).map(panels.manage), in_place=True
            )

    @handles(CloseCall)
    async def close_call(self, ctx: Context, action: CloseCall) -> None:
        await calls.close(ctx.request, action.call)

    @handles(BoardPage)
    async def board_page(self, ctx: Context, action: BoardPage) -> None:
        await ctx.edit_clicked(cards.board(await board.current(ctx.request, action.call), action.page))
