"""/check, and the Again button."""

from bot.cards.rolls.rolls import Again
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    AudienceChoice,
    CharacterName,
    CheckLine,
)
from bot.interactions.routes import handles
from bot.play.rolls import again, checks
from bot.play.rolls.checks import CheckInput
from bot.rules.lines.options import CheckOptions


class Check(Cog):
    @command("check", "what: strike adv vs 12")
    async def check(
        self,
        ctx: Context,
        what: CheckLine,
        difficulty: str | None = None,
        attribute: str | None = None,
        advantage: int | None = None,
        disadvantage: int | None = None,
        bonus: int | None = None,
        character: CharacterName | None = None,
        note: str | None = None,
        audience: AudienceChoice = "everyone",
    ) -> None:
        """Roll a Check."""
        options = CheckOptions(difficulty, attribute, advantage, disadvantage, bonus)
        await ctx.show(await checks.roll(ctx.request, CheckInput(what, character, options, note), audience))

    @handles(Again)
    async def again(self, ctx: Context, action: Again) -> None:
        await ctx.show(await again.roll(ctx.request, action.roll, in_private=bool(action.in_private)))
