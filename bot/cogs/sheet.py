"""/sheet, and rolling from its menu."""

from collections.abc import Callable

from bot.cards.characters import sheets as cards
from bot.cards.characters.sheets import FirstRoll, PickExtras, RollFromSheet, RollWithExtras, SheetPage
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    Member,
    VisibleName,
)
from bot.interactions.routes import handles
from bot.play.characters import lifecycle
from bot.play.rolls import checks
from bot.records.character import Character
from bot.rules.refusal import Refusal
from bot.rules.system.line import Line
from bot.rules.text.names import stamp


class Sheet(Cog):
    @command("sheet", member="Whose active character to show", share="Show it to the whole channel")
    async def sheet(
        self,
        ctx: Context,
        character: VisibleName | None = None,
        member: Member | None = None,
        share: bool = False,
    ) -> None:
        """See a character's sheet."""
        if share:
            await ctx.to_table(cards.shared(await lifecycle.share(ctx.request, character, member)))
        else:
            await ctx.to_invoker((await lifecycle.view(ctx.request, character, member)).map(cards.sheet))

    @handles(SheetPage)
    async def page(self, ctx: Context, action: SheetPage) -> None:
        view = await lifecycle.view_again(ctx.request, action.character)
        await ctx.to_invoker(view.map(lambda shown: cards.sheet(shown, action.page)), in_place=True)

    @handles(PickExtras)
    async def pick_extras(self, ctx: Context, action: PickExtras) -> None:
        view, extras = await lifecycle.view_again(ctx.request, action.character), sum(map(int, ctx.chosen))
        await ctx.to_invoker(view.map(lambda shown: cards.sheet(shown, action.page, extras)), in_place=True)

    @handles(RollFromSheet)
    async def roll(self, ctx: Context, action: RollFromSheet) -> None:
        await self._roll(ctx, action.character, action.page, stamp(ctx.chosen[0]), lambda _: Line())

    @handles(FirstRoll)
    async def first_roll(self, ctx: Context, action: FirstRoll) -> None:
        await self._roll(ctx, action.character, 0, action.name, lambda _: Line())

    @handles(RollWithExtras)
    async def roll_with_extras(self, ctx: Context, action: RollWithExtras) -> None:
        def extras_for(character: Character) -> Line:
            if character.version != action.version:
                raise Refusal(
                    "That sheet has changed since it was opened, so nothing was rolled. Open it again with "
                    "/sheet."
                )
            return cards.chosen_extras(character.sheet, action.page, action.extras)

        await self._roll(ctx, action.character, action.page, stamp(ctx.chosen[0]), extras_for)

    async def _roll(
        self, ctx: Context, character: int, page: int, name: int, extras_for: Callable[[Character], Line]
    ) -> None:
        """Draw the sheet again first: a menu that still shows its last pick won't send that pick twice."""
        view, roll = await checks.roll_from_sheet(ctx.request, character, name, extras_for)
        try:
            await ctx.to_invoker(view.map(lambda shown: cards.sheet(shown, page)), in_place=True)
        finally:
            await ctx.show(roll)
