"""From Discord's interaction to play's request."""

from typing import Any

import discord
from discord import app_commands

from bot.delivery.reply import reply_to
from bot.delivery.sender import OutboxSender, Outcome, now
from bot.interactions.admission import Admission
from bot.interactions.directory import DiscordDirectory, Threads
from bot.play.request import Request
from bot.records.table import Location
from bot.rules.dice import Die
from bot.rules.names import clean
from bot.rules.refusal import Refusal
from bot.store.store import Store

_NOT_THERE = (10004, 10007, 50001)  # unknown server, unknown member, no access


class BotClient(discord.AutoShardedClient):
    """What cogs need of the client."""

    store: Store
    die: Die
    admission: Admission
    tree: app_commands.CommandTree["BotClient"]
    sender: OutboxSender
    threads: Threads


Interaction = discord.Interaction[BotClient]


def request(interaction: Interaction) -> Request:
    built: Request = interaction.extras["request"]
    return built


async def attach_request(interaction: Interaction, named_guild: int | None = None) -> None:
    """A click in a direct message has no server, so its button names one."""
    client, user, channel = interaction.client, interaction.user, interaction.channel_id or 0
    guild = interaction.guild_id or await _still_member(client, named_guild, user.id)
    here = interaction.channel
    parent = here.parent_id if isinstance(here, discord.Thread) and not here.is_private() else None
    interaction.extras["request"] = Request(
        store=client.store,
        guild=guild,
        now=now(),
        die=client.die,
        directory=DiscordDirectory(interaction, guild, parent, client.threads),
        id=interaction.id,
        token=interaction.token,
        channel=channel,
        parent=parent,
        location=await _location(interaction) if interaction.guild_id else Location(channel),
        in_dm=interaction.guild_id is None,
        message=interaction.message.id if interaction.message else None,
        member=user.id,
        name=clean(user.display_name) or user.name,
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


async def send_owed(interaction: Interaction) -> list[Outcome]:
    """Send what the request owes, and return the outcome of all that it has owed so far."""
    outcomes: list[Outcome] = interaction.extras.setdefault("outcomes", [])
    outcomes += await interaction.client.sender.send_owed(request(interaction), reply_to(interaction))
    return outcomes


def chosen(interaction: Interaction) -> list[str]:
    """What was picked from a menu."""
    data: Any = interaction.data
    return list(data.get("values", []))


def filled(interaction: Interaction) -> dict[str, str]:
    """A form's fields by name. Several picks are joined by spaces."""
    data: Any = interaction.data
    fields = [
        field for row in data.get("components", []) for field in row.get("components") or [row["component"]]
    ]
    return {field["custom_id"]: field.get("value") or " ".join(field.get("values", [])) for field in fields}


async def _location(interaction: Interaction) -> Location:
    """What isn't cached is fetched, never guessed: the wrong table would mean the wrong SysAdmin."""
    client = interaction.client
    channel = interaction.channel or await client.fetch_channel(interaction.channel_id or 0)
    if isinstance(channel, discord.Thread):
        channel = channel.parent or await client.fetch_channel(channel.parent_id)
    return Location(channel.id, getattr(channel, "category_id", None))


async def has_left(client: BotClient, guild: int, user: int) -> bool:
    """Whether Discord says that a member, or the bot, is gone from a server."""
    try:
        await client.http.get_member(guild, user)
    except discord.HTTPException as error:
        return error.code in _NOT_THERE
    return False


async def _still_member(client: BotClient, guild: int | None, user: int) -> int:
    if guild is None:
        raise Refusal("That only works in a server. Run it in your game's channel.")
    if await has_left(client, guild, user):
        raise Refusal("You, or I, have left that server, so its rolls are closed to you.")
    return guild
