"""/gm npc. The /character commands work on NPCs too."""

from discord import app_commands

from bot.cards.characters import editing as edit_cards
from bot.cards.characters import lists, sheets
from bot.cards.characters.lists import NpcPage
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    NpcName,
)
from bot.interactions.routes import handles
from bot.play.characters import editing, lifecycle
from bot.play.tables import party
from bot.rules.sheets.sheet_text import SheetText


class GmNpc(Cog):
    npc = app_commands.Group(name="npc", description="This table's NPCs")

    @command(
        "create",
        "name: Bandit attributes: Might 1, Evasion 9 abilities: Strike 2 (Might)",
        npc,
        name="The NPC's name",
    )
    async def create_npc(
        self,
        ctx: Context,
        name: str,
        level: int | None = None,
        attributes: str = "",
        abilities: str = "",
        augments: str = "",
        actions: str = "",
    ) -> None:
        """Make an NPC, which players can't see."""
        typed = SheetText.from_options(level, attributes, abilities, augments, actions)
        await ctx.to_invoker(
            (await lifecycle.create(ctx.request, name, None, typed, npc=True)).map(sheets.created)
        )

    @command("sheet", "character: Guard", npc, character="Which NPC")
    async def npc_sheet(self, ctx: Context, character: NpcName) -> None:
        """See an NPC's sheet."""
        view = await lifecycle.view(ctx.request, await party.npcs_named(ctx.request, character), None)
        await ctx.to_invoker(view.map(sheets.sheet))

    @command("set", "entries: Intellect 2 character: Guard", npc, character="Which NPC, or several")
    async def set_npc(self, ctx: Context, entries: str, character: NpcName) -> None:
        """Change or add entries on an NPC's sheet."""
        change = await editing.set_entries(
            ctx.request, entries, await party.npcs_named(ctx.request, character, several=True)
        )
        await ctx.to_invoker(change.map(edit_cards.changed))

    @command("delete", "character: Guard", npc, character="Which NPC")
    async def delete_npc(self, ctx: Context, character: NpcName) -> None:
        """Delete an NPC, after asking."""
        doomed = await lifecycle.to_delete(ctx.request, await party.npcs_named(ctx.request, character))
        await ctx.to_invoker(doomed.map(edit_cards.confirm_delete))

    @command("list", "", npc)
    async def list_npcs(self, ctx: Context) -> None:
        """List this table's NPCs."""
        await self.npc_page(ctx, NpcPage(0))

    @handles(NpcPage)
    async def npc_page(self, ctx: Context, action: NpcPage) -> None:
        secret = await party.npcs(ctx.request)
        await ctx.to_invoker(secret.map(lambda npcs: lists.npcs(npcs, action.page)), in_place=True)
