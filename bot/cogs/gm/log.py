"""/gm log, with Tell and Reveal."""

from bot.cards.rolls import log as cards
from bot.cards.rolls.log import OpenEntry, OpenLog, Reveal, RevealIn, SendTell, Tell
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    FormatChoice,
)
from bot.interactions.routes import handles
from bot.play.rolls import log, reveal, tell


class GmLog(Cog):
    @command("log", format_="Get them all as a file")
    async def log(self, ctx: Context, format_: FormatChoice | None = None) -> None:
        """See this table's hidden rolls, to Tell, Reveal or Amend one."""
        if format_:
            await ctx.send_files("Every hidden roll here.", log.export(ctx.request, format_))
        else:
            await self.log_page(ctx, OpenLog(0))

    @handles(OpenLog)
    async def log_page(self, ctx: Context, action: OpenLog) -> None:
        await ctx.to_invoker((await log.page(ctx.request, action.page)).map(cards.page), in_place=True)

    @handles(OpenEntry)
    async def open_entry(self, ctx: Context, action: OpenEntry) -> None:
        """Draw the page again first: a menu that still shows its last pick won't send that pick twice."""
        secret = await log.entry(ctx.request, int(ctx.chosen[0]))
        await self.log_page(ctx, OpenLog(action.page))
        await ctx.to_invoker(secret.map(cards.hidden))

    @handles(Tell)
    async def open_tell(self, ctx: Context, action: Tell) -> None:
        recipients, members = await tell.recipients(ctx.request, action.roll)
        await ctx.open_form(recipients.map(cards.tell_form))
        await ctx.prepare_to_write_to(members)

    @handles(SendTell)
    async def send_tell(self, ctx: Context, action: SendTell) -> None:
        form = ctx.filled
        await tell.tell(
            ctx.request, action.roll, form["words"], [int(each) for each in form.get("to", "").split()]
        )
        ctx.report(cards.told)

    @handles(Reveal)
    async def reveal(self, ctx: Context, action: Reveal) -> None:
        await self._reveal(ctx, action.roll, None)

    @handles(RevealIn)
    async def reveal_in(self, ctx: Context, action: RevealIn) -> None:
        await self._reveal(ctx, action.roll, action.channel)

    async def _reveal(self, ctx: Context, roll: int, channel: int | None) -> None:
        if question := await reveal.reveal(ctx.request, roll, channel):
            await ctx.to_invoker(cards.where_to_reveal(question))
        else:
            ctx.confirm((await log.entry(ctx.request, roll)).map(cards.hidden), in_place=True)
