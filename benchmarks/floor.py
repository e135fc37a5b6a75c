"""The floor: a bare discord.py bot that answers a constant. `saving` first does what no Check can skip."""

import os

import aiosqlite
import discord
from discord import app_commands, ui


def main(answer=lambda interaction: interaction.response.send_message("Total 14")):
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    tree = app_commands.CommandTree(client)

    @tree.command()
    async def check(interaction: discord.Interaction, what: str):  # noqa: ARG001
        await answer(interaction)

    @check.autocomplete("what")
    async def suggest(_interaction, _typed):
        return [app_commands.Choice(name="Strike", value="Strike")]

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


def saving():
    """Commit one constant row durably, and answer with a constant card and its button."""
    from bot.store.engine.database import PRAGMAS  # here, to keep SQLAlchemy out of the floor's memory

    opened = []

    async def answer(interaction):
        if not opened:
            opened.append(await aiosqlite.connect("floor.sqlite3", isolation_level=None))
            setup = (
                "PRAGMA journal_mode=WAL",
                *PRAGMAS,
                "CREATE TABLE rolls (id INTEGER PRIMARY KEY, record)",
            )
            await opened[0].executescript(";".join(setup))
        await opened[0].execute_fetchall("INSERT INTO rolls VALUES (?, ?)", (interaction.id, "x" * 800))
        view = ui.View(timeout=None).add_item(ui.Button(label="Again", custom_id="again"))
        view.stop()
        await interaction.response.send_message(
            "Jerra", embed=discord.Embed(description="Total 14"), view=view
        )

    main(answer)
