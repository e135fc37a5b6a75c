"""/table. Every change is announced in public."""

from discord.ext import commands

from bot.cogs.table.close import TableClose
from bot.cogs.table.settings import TableSettings


class Table(TableClose, TableSettings, commands.GroupCog, group_name="table"):
    """Set up a game"""
