"""/table close, and exporting a table that is about to be erased."""

from bot.cards import tables as cards
from bot.cards.tables import CloseTable, ExportDeleted, ExportTable
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.routes import handles
from bot.play.tables import erase


class TableClose(Cog):
    @command("close")
    async def close(self, ctx: Context) -> None:
        """Erase this table, its NPCs and its logs, after asking."""
        await ctx.to_invoker(cards.confirm_close(await erase.ask_to_close(ctx.request)))

    @handles(CloseTable)
    async def confirm_close(self, ctx: Context, action: CloseTable) -> None:
        await erase.close(ctx.request, action.draft)
        ctx.replace_clicked()

    @handles(ExportTable)
    async def export_table(self, ctx: Context, _action: ExportTable) -> None:
        await self._export(ctx, None)

    @handles(ExportDeleted)
    async def export_deleted(self, ctx: Context, action: ExportDeleted) -> None:
        await self._export(ctx, action.table)

    async def _export(self, ctx: Context, table_id: int | None) -> None:
        export = await erase.export_all(ctx.request, table_id)
        await ctx.send_files(f"The sheets and both logs.{cards.left_out(export.left_out)}", export.files)
