"""The players' buttons in a fight: Act, Next and Hold."""

from bot.cards.card import MENU_SIZE
from bot.cards.fights import act, turns
from bot.cards.fights.act import ActOn, AddEdge, KeepTurn, PickActor, PickLine, PickTargets, RollChosen
from bot.cards.fights.turns import Act, Hold, NextTurn, TurnPage
from bot.interactions.cog import Cog
from bot.interactions.context import Context
from bot.interactions.routes import handles
from bot.play.fights import acting, running
from bot.play.fights.acting import Panel
from bot.play.secret import Secret


class Fight(Cog):
    @handles(NextTurn)
    async def next_turn(self, ctx: Context, action: NextTurn) -> None:
        await running.next_turn(ctx.request, action.fight, action.step, "answer")

    @handles(Hold)
    async def hold(self, ctx: Context, action: Hold) -> None:
        await running.hold(ctx.request, action.fight, action.step)

    @handles(TurnPage)
    async def page(self, ctx: Context, action: TurnPage) -> None:
        await ctx.edit_clicked(turns.turn(await running.current(ctx.request, action.fight), action.page))

    @handles(Act)
    async def act(self, ctx: Context, action: Act) -> None:
        await _show(ctx, await acting.open_panel(ctx.request, action.fight))

    @handles(PickActor)
    async def pick_actor(self, ctx: Context, action: PickActor) -> None:
        await _show(ctx, await acting.choose_actor(ctx.request, action.draft, int(ctx.chosen[0])))

    @handles(PickTargets)
    async def pick_targets(self, ctx: Context, action: PickTargets) -> None:
        chosen, menu = [int(each) for each in ctx.chosen], slice(action.menu, action.menu + MENU_SIZE)
        await _show(ctx, await acting.choose_targets(ctx.request, action.draft, chosen, menu))

    @handles(PickLine)
    async def pick_line(self, ctx: Context, action: PickLine) -> None:
        await _show(ctx, await acting.choose_line(ctx.request, action.draft, int(ctx.chosen[0])))

    @handles(AddEdge)
    async def add_edge(self, ctx: Context, action: AddEdge) -> None:
        await _show(ctx, await acting.add_edge(ctx.request, action.draft, 1 if action.is_more else -1))

    @handles(KeepTurn)
    async def keep_turn(self, ctx: Context, action: KeepTurn) -> None:
        await _show(ctx, await acting.keep_turn(ctx.request, action.draft))

    @handles(ActOn)
    async def act_on(self, ctx: Context, action: ActOn) -> None:
        await acting.roll(ctx.request, action.draft, action.target)
        ctx.replace_clicked()

    @handles(RollChosen)
    async def roll_chosen(self, ctx: Context, action: RollChosen) -> None:
        await acting.roll(ctx.request, action.draft)
        ctx.replace_clicked()


async def _show(ctx: Context, panel: Secret[Panel] | None) -> None:
    if panel:
        await ctx.to_invoker(panel.map(act.panel), in_place=True)
