"""/gm import and /gm export."""

import discord

from bot.cards import tables as table_cards
from bot.cards.card import with_files
from bot.cogs.character.transfer import preview
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    FormatChoice,
)
from bot.play.characters import transfer
from bot.play.tables import erase, settings


class GmTransfer(Cog):
    @command("import", "file: party.csv")
    async def import_npcs(self, ctx: Context, file: discord.Attachment | None = None) -> None:
        """Import NPCs or pregenerated characters from a file or pasted text, after a preview."""
        await preview(ctx, file, for_table=True)

    @command("export")
    async def export_sheets(self, ctx: Context, format_: FormatChoice = "json") -> None:
        """Get every sheet at this table as a file, NPCs included."""
        deleted = await erase.deleted_tables(ctx.request)
        for table in deleted:
            await ctx.to_invoker(table_cards.deleted(table))
        if not deleted or ctx.request.is_sysadmin(await settings.here(ctx.request)):
            words = "The party and the NPCs. /gm import reads this, on any server."
            async with ctx.file_work():
                secret = await transfer.export_table(ctx.request, format_)
                await ctx.to_invoker(secret.map(lambda files: with_files(words, files)))
