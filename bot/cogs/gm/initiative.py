"""/gm initiative, and the buttons that keep its turns."""

from bot.cards import calls as cards
from bot.cards.calls import AddNpcs, NextTurn, PickNpcs
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    PartyLine,
)
from bot.interactions.routes import handles
from bot.play.calls import initiative


class GmInitiative(Cog):
    @command(
        "initiative",
        "what: agility",
        what="The Check to order by. In LIMITLESS, leave it out to offer every Stat",
    )
    async def initiative(self, ctx: Context, what: PartyLine | None = None) -> None:
        """Call for initiative, and keep the turn order."""
        ctx.check_may_post()
        call = await initiative.start(ctx.request, what)
        if await ctx.has_arrived():
            await self.pick_npcs(ctx, PickNpcs(call, 0))

    @handles(NextTurn)
    async def next_turn(self, ctx: Context, action: NextTurn) -> None:
        await initiative.next_turn(ctx.request, action.call, action.step)

    @handles(PickNpcs)
    async def pick_npcs(self, ctx: Context, action: PickNpcs) -> None:
        secret = await initiative.npc_picker(ctx.request, action.call)
        await ctx.to_invoker(secret.map(lambda shown: cards.npc_picker(shown, action.page)), in_place=True)

    @handles(AddNpcs)
    async def add_npcs(self, ctx: Context, action: AddNpcs) -> None:
        await initiative.add_npcs(ctx.request, action.call, [int(npc) for npc in ctx.chosen])
        await self.pick_npcs(ctx, PickNpcs(action.call, 0))
