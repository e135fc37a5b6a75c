"""/track, and the Apply button."""

from bot.cards.card import notice
from bot.cards.characters import status
from bot.cards.rolls.effects import Apply, ApplyChosen
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import SEVERAL, CharacterNames
from bot.interactions.routes import handles
from bot.play.status import applying, tracking
from bot.play.status.applying import Done, Wanted


class Track(Cog):
    @command(
        "track",
        "entries: HP 8/8, Blessed +1",
        entries="As in: HP 8/8, HP -5, HP +1d6, HP full, Icy dis, Prone, Icy off, rest",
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
        await _show(ctx, await applying.apply(ctx.request, Wanted(action.roll)))

    @handles(ApplyChosen)
    async def apply_chosen(self, ctx: Context, action: ApplyChosen) -> None:
        done = await applying.apply(
            ctx.request, Wanted(action.record, action.throw, action.choice, action.counter)
        )
        if action.counter and not done.question:  # the answer takes the question's place
            await ctx.to_invoker(notice("Applied."), in_place=True)
        await _show(ctx, done)


async def _show(ctx: Context, done: Done) -> None:
    if done.question:
        await ctx.to_invoker(done.question.map(status.which_health))
    if done.for_sysadmin:
        await ctx.to_invoker(done.for_sysadmin.map(status.in_private))
    if card := status.left_over(done):
        await ctx.to_invoker(card)
