"""/character import and export, and the buttons of any import's preview."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.cards import refusals
from bot.cards.card import Card, with_files
from bot.cards.characters import importing as cards
from bot.cards.characters.importing import CancelImport, Import, ImportPage, LeaveOut, Paste, ReadAs
from bot.files.sheets import check_size
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    CharacterName,
    FormatChoice,
)
from bot.interactions.routes import handles
from bot.play.characters import transfer
from bot.play.characters.transfer import Preview
from bot.play.secret import Secret


class CharacterTransfer(Cog):
    @command("import", "file: party.csv")
    async def import_own(self, ctx: Context, file: discord.Attachment | None = None) -> None:
        """Import one character or several from a file or pasted text, after a preview."""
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
        await _show(
            ctx, transfer.preview_again(ctx.request, action.draft), partial(cards.preview, page=action.page)
        )

    @handles(LeaveOut)
    async def leave_out(self, ctx: Context, action: LeaveOut) -> None:
        await _show(
            ctx, transfer.leave_out(ctx.request, action.draft, [*map(int, ctx.chosen)]), cards.preview
        )

    @handles(ReadAs)
    async def read_as(self, ctx: Context, action: ReadAs) -> None:
        await _show(ctx, transfer.read_as(ctx.request, action.draft, action.reading), cards.preview)

    @handles(Paste)
    async def paste(self, ctx: Context, action: Paste) -> None:
        data = ctx.filled["text"].encode(errors="replace")
        await _show(ctx, transfer.preview(ctx.request, data, for_table=bool(action.for_table)), cards.preview)

    @handles(Import)
    async def confirm_import(self, ctx: Context, action: Import) -> None:
        await _show(ctx, transfer.carry_out(ctx.request, action.draft), cards.imported)

    @handles(CancelImport)
    async def cancel_import(self, ctx: Context, action: CancelImport) -> None:
        await transfer.cancel(ctx.request, action.draft)
        await ctx.to_invoker(refusals.CANCELLED, in_place=True)


async def preview(ctx: Context, file: discord.Attachment | None, *, for_table: bool) -> None:
    if file is None:
        await transfer.check_may_import(ctx.request, for_table=for_table)
        await ctx.open_form(cards.paste_form(for_table=for_table))
        return

    async def read() -> Secret[Preview]:
        return await transfer.preview(ctx.request, await file.read(), for_table=for_table)

    check_size(file.size)
    await _show(ctx, read(), cards.preview)


async def _show(ctx: Context, work: Awaitable[Secret[Preview]], draw: Callable[[Preview], Card]) -> None:
    async with ctx.file_work():
        await ctx.to_invoker(await asyncio.to_thread((await work).map, draw), in_place=True)
