"""/track, and the Apply button."""

from bot.cards.characters import status
from bot.cards.rolls.rolls import Apply
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import SEVERAL, CharacterNames
from bot.interactions.routes import handles
from bot.play.characters import tracking
from bot.play.characters.tracking import TrackedInPrivate
from bot.play.secret import Secret


class Track(Cog):
    @command(
        "track",
        "entries: HP 8/8, Blessed +1",
        entries="As in: HP 8/8, HP -5, HP +1d6, HP full, Icy dis, Prone, Icy off",
        character=SEVERAL,
        rounds="How many rounds a condition lasts",
    )
    async def track(
        self, ctx: Context, entries: str, character: CharacterNames | None = None, rounds: int | None = None
    ) -> None:
        """Set or change counters and conditions."""
        await _show(ctx, await tracking.track(ctx.request, entries, character, rounds))

    @handles(Apply)
    async def apply(self, ctx: Context, action: Apply) -> None:
        await _show(ctx, await tracking.apply(ctx.request, action.roll))


async def _show(ctx: Context, private: Secret[TrackedInPrivate] | None) -> None:
    if private:
        await ctx.to_invoker(private.map(status.in_private))
