"""/gm. It has no default permissions: those would hide it from a SysAdmin without Manage Server."""

from contextlib import suppress

from discord.ext import commands

from bot.cards.rolls import log as log_cards
from bot.cogs.gm.amend import GmAmend
from bot.cogs.gm.call import GmCall
from bot.cogs.gm.check import GmCheck
from bot.cogs.gm.initiative import GmInitiative
from bot.cogs.gm.log import GmLog
from bot.cogs.gm.npc import GmNpc
from bot.cogs.gm.party import GmParty
from bot.cogs.gm.transfer import GmTransfer
from bot.errors import StoreError
from bot.interactions.context import Context
from bot.play.messages import sending


class Gm(
    GmNpc,
    GmTransfer,
    GmParty,
    GmAmend,
    GmLog,
    GmInitiative,
    GmCall,
    GmCheck,
    commands.GroupCog,
    group_name="gm",
):
    """For this table's SysAdmins"""

    async def after_command(self, ctx: Context) -> None:
        """Show what could not reach this SysAdmin by direct message. If this fails, it goes on waiting."""
        await ctx.send_owed()
        with suppress(StoreError):
            if ctx.can_say_more and (waiting := await sending.waiting(ctx.request)):
                await ctx.to_invoker(waiting.map(log_cards.waiting))
                await sending.clear_waiting(ctx.request)
