"""/character."""

from discord.ext import commands

from bot.cogs.character.editing import CharacterEditing
from bot.cogs.character.lifecycle import CharacterLifecycle
from bot.cogs.character.transfer import CharacterTransfer


class Character(
    CharacterTransfer, CharacterEditing, CharacterLifecycle, commands.GroupCog, group_name="character"
):
    """Make and change characters"""
