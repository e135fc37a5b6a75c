"""The floor: a bare discord.py bot that answers a constant."""

import os

import discord
from discord import app_commands


def main():
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    tree = app_commands.CommandTree(client)

    @tree.command()
    async def check(interaction: discord.Interaction, what: str):  # noqa: ARG001
        await interaction.response.send_message("Total 14")

    @check.autocomplete("what")
    async def suggest(_interaction, _typed):
        return [app_commands.Choice(name="Strike", value="Strike")]

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
