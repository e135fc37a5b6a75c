"""/odds."""

import asyncio

from bot.cards.rolls import odds as cards
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    CharacterName,
    CheckLine,
)
from bot.play.rolls import odds
from bot.play.rolls.checks import CheckInput


class Odds(Cog):
    @command(
        "odds",
        "what: strike vs hard",
        against="For a contest: a bonus such as +4 adv, or as in: Stephan: guile",
    )
    async def odds(
        self,
        ctx: Context,
        what: CheckLine,
        character: CharacterName | None = None,
        against: str | None = None,
    ) -> None:
        """See the exact odds of a Check."""
        given = CheckInput(what, character)
        if against:
            contest = await odds.for_contest(ctx.request, given, against)
            card = await asyncio.to_thread(contest.map, cards.contest)
        else:
            check = await odds.for_check(ctx.request, given)
            card = await asyncio.to_thread(check.map, cards.odds)
        await ctx.to_invoker(card)
