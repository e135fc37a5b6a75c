"""/gm. It has no default permissions: those would hide it from a SysAdmin without Manage Server."""

from discord.ext import commands

from bot.cogs.gm.amend import GmAmend
from bot.cogs.gm.call import GmCall
from bot.cogs.gm.check import GmCheck
from bot.cogs.gm.initiative import GmInitiative
from bot.cogs.gm.log import GmLog
from bot.cogs.gm.npc import GmNpc
from bot.cogs.gm.party import GmParty
from bot.cogs.gm.transfer import GmTransfer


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
