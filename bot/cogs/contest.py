"""/contest, and the buttons of a challenge."""

from bot.cards.rolls import contests as cards
from bot.cards.rolls.contests import AnswerChallenge, Decline, TypeAnswer
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    CheckLine,
    Member,
)
from bot.interactions.routes import handles
from bot.play.rolls import challenges


class Contest(Cog):
    @command(
        "contest",
        "what: dueling opponent: @Ben against: guile",
        opponent="The member to challenge",
        against="What they roll (their choice, unless you say)",
    )
    async def contest(
        self, ctx: Context, what: CheckLine, opponent: Member, against: str | None = None
    ) -> None:
        """Challenge another player to a contested Check."""
        await challenges.challenge(ctx.request, what, opponent, against)

    @handles(AnswerChallenge)
    async def answer(self, ctx: Context, action: AnswerChallenge) -> None:
        """Take the answer from the button, the menu or the form."""
        typed = "".join([*ctx.chosen, *ctx.filled.values()])
        await challenges.answer(ctx.request, action.challenge, typed)

    @handles(TypeAnswer)
    async def type_answer(self, ctx: Context, action: TypeAnswer) -> None:
        await challenges.check_may_answer(ctx.request, action.challenge)
        await ctx.open_form(cards.answer_form(action.challenge))

    @handles(Decline)
    async def decline(self, ctx: Context, action: Decline) -> None:
        await challenges.call_off(ctx.request, action.challenge)
