"""/roll."""

from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    AudienceChoice,
    DiceLine,
)
from bot.play.rolls import checks


class Roll(Cog):
    @command("roll", "dice: 2d10+3", dice="As in: 2d10+3 fire, d20 adv, 6x 4d6d1, (2d6+3)*2, d10!")
    async def roll(
        self, ctx: Context, dice: DiceLine, audience: AudienceChoice = "everyone", note: str | None = None
    ) -> None:
        """Roll any dice, for damage or a table."""
        await ctx.show(await checks.roll_free(ctx.request, dice, audience, note))
