"""/character import and export, and the buttons of any import's preview."""

import discord

from bot.cards import refusals
from bot.cards.card import with_files
from bot.cards.characters import editing as cards
from bot.cards.characters.editing import CancelImport, Import, ImportPage, LeaveOut
from bot.files.sheets import check_size
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    CharacterName,
    FormatChoice,
)
from bot.interactions.routes import handles
from bot.play.characters import transfer


class CharacterTransfer(Cog):
    @command("import", "file: party.csv")
    async def import_own(self, ctx: Context, file: discord.Attachment) -> None:
        """Import one character or several from a file, after a preview."""
        await preview(ctx, file, for_table=False)

    @command("export", "format: CSV")
    async def export_own(
        self, ctx: Context, character: CharacterName | None = None, format_: FormatChoice = "json"
    ) -> None:
        """Get a character's sheet as a file."""
        secret = await transfer.export(ctx.request, character, format_)
        await ctx.to_invoker(
            secret.map(lambda files: with_files("/character import reads this, on any server.", files))
        )

    @handles(ImportPage)
    async def import_page(self, ctx: Context, action: ImportPage) -> None:
        secret = await transfer.preview_again(ctx.request, action.draft)
        await ctx.to_invoker(secret.map(lambda shown: cards.preview(shown, action.page)), in_place=True)

    @handles(LeaveOut)
    async def leave_out(self, ctx: Context, action: LeaveOut) -> None:
        secret = await transfer.leave_out(ctx.request, action.draft, [int(each) for each in ctx.chosen])
        await ctx.to_invoker(secret.map(cards.preview), in_place=True)

    @handles(Import)
    async def confirm_import(self, ctx: Context, action: Import) -> None:
        await ctx.to_invoker(
            (await transfer.carry_out(ctx.request, action.draft)).map(cards.imported), in_place=True
        )

    @handles(CancelImport)
    async def cancel_import(self, ctx: Context, action: CancelImport) -> None:
        await transfer.cancel(ctx.request, action.draft)
        await ctx.to_invoker(refusals.CANCELLED, in_place=True)


async def preview(ctx: Context, file: discord.Attachment, *, for_table: bool) -> None:
    check_size(file.size)
    await ctx.to_invoker(
        (await transfer.preview(ctx.request, await file.read(), for_table=for_table)).map(cards.preview)
    )
