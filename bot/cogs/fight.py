"""The players' buttons in a fight: Act and Next."""

from bot.cards.fights import panels, turns
from bot.cards.fights.panels import PickActor, PickLine, PickTarget, Repeat
from bot.cards.fights.turns import Act, NextTurn, TurnPage
from bot.interactions.cog import Cog
from bot.interactions.context import Context
from bot.interactions.routes import handles
from bot.play.fights import acting, running
from bot.play.fights.acting import Panel
from bot.play.secret import Secret


class Fight(Cog):
    @handles(NextTurn)
    async def next_turn(self, ctx: Context, action: NextTurn) -> None:
        await running.next_turn(ctx.request, action.fight, action.step)

    @handles(TurnPage)
    async def page(self, ctx: Context, action: TurnPage) -> None:
        await ctx.edit_clicked(turns.turn(await running.current(ctx.request, action.fight), action.page))

    @handles(Act)
    async def act(self, ctx: Context, action: Act) -> None:
        await _show(ctx, await acting.open_panel(ctx.request, action.fight))

    @handles(PickActor)
    async def pick_actor(self, ctx: Context, action: PickActor) -> None:
        await _show(ctx, await acting.choose_actor(ctx.request, action.draft, int(ctx.chosen[0])))

    @handles(PickTarget)
    async def pick_target(self, ctx: Context, action: PickTarget) -> None:
        await _show(ctx, await acting.choose_target(ctx.request, action.draft, int(ctx.chosen[0])))

    @handles(PickLine)
    async def pick_line(self, ctx: Context, action: PickLine) -> None:
        await acting.roll(ctx.request, action.draft, int(ctx.chosen[0]))
        ctx.replace_clicked()

    @handles(Repeat)
    async def repeat(self, ctx: Context, action: Repeat) -> None:
        await acting.roll(ctx.request, action.draft, 0)
        ctx.replace_clicked()


async def _show(ctx: Context, panel: Secret[Panel] | None) -> None:
    if panel:
        await ctx.to_invoker(panel.map(panels.act), in_place=True)
