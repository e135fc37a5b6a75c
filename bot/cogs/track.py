"""/track, and the Apply button."""

from bot.cards.card import notice
from bot.cards.characters import status
from bot.cards.characters.status import ApplyTo
from bot.cards.rolls.rolls import Apply
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import SEVERAL, CharacterNames
from bot.interactions.routes import handles
from bot.play.status import hits, tracking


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
        if private := await tracking.track(ctx.request, entries, character, rounds):
            await ctx.to_invoker(private.map(status.in_private))

    @handles(Apply)
    async def apply(self, ctx: Context, action: Apply) -> None:
        if private := await hits.apply(ctx.request, action.roll):
            await ctx.to_invoker(private.map(status.in_private))

    @handles(ApplyTo)
    async def apply_to(self, ctx: Context, action: ApplyTo) -> None:
        private = await hits.apply(ctx.request, action.roll, action.counter)
        await ctx.to_invoker(private.map(status.in_private) if private else notice("Applied."), in_place=True)
