"""The client as cogs see it. It turns an interaction into a request, and offers no way to the store."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import failures, look_ups
from bot.delivery.alarm import now
from bot.delivery.long_work import LongWork
from bot.delivery.sender import OutboxSender
from bot.delivery.symbols import Symbols
from bot.interactions.admission import Admission
from bot.interactions.directory import DiscordDirectory
from bot.interactions.routes import Routes
from bot.play.messages.sending import Schedule
from bot.play.request import Request
from bot.records.table import Location
from bot.rules.dice.die import Die
from bot.rules.refusal import Refusal
from bot.rules.text.names import clean
from bot.store.store import Store
from bot.store.upkeep import Shards

_NOT_THERE = (10004, 10007, 50001)  # unknown server, unknown member, no access


class BotClient(commands.AutoShardedBot):
    def __init__(
        self, store: Store, die: Die, flood_limit: int, shards: Shards, shard_count: int | None
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=look_ups.overhearing(),
            max_messages=None,
            max_ratelimit_timeout=failures.LONGEST_SLEEP,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_ids=shards.ids and list(shards.ids),  # type: ignore[arg-type]  # None means all
            shard_count=shard_count,
        )
        self._store = store
        self._die = die
        self.admission = Admission(flood_limit)
        self.routes = Routes()
        self.symbols = Symbols()
        self.long_work = LongWork()
        self.sender = OutboxSender(self, Schedule(store, shards, die), self.symbols)

    async def new_request(self, interaction: "Interaction", named_guild: int | None = None) -> Request:
        """Describe an interaction for `play`. In a direct message, the button names the server."""
        user, here, channel = interaction.user, interaction.channel, interaction.channel_id
        if channel is None:
            raise Refusal("Discord didn't say which channel that came from. Try it again.")
        guild = interaction.guild_id or await self._check_member(named_guild, user.id)
        parent = here.parent_id if isinstance(here, discord.Thread) and not here.is_private() else None
        location = (
            await self._locate(interaction, guild, channel) if interaction.guild_id else Location(channel)
        )
        return Request(
            _store=self._store,
            guild=guild,
            now=now(),
            die=self._die,
            directory=DiscordDirectory(interaction, guild, parent, self.sender.look_ups),
            id=interaction.id,
            token=interaction.token,
            channel=channel,
            parent=parent,
            location=location,
            in_dm=interaction.guild_id is None,
            message=interaction.message.id if interaction.message else None,
            member=user.id,
            name=clean(user.display_name) or user.name,
            manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        )

    async def _locate(self, interaction: "Interaction", guild: int, channel_id: int) -> Location:
        """Find the channel and category, asking Discord if need be. A guess could pick the wrong table."""

        async def fetch(id_: int) -> discord.abc.Snowflake:
            return await self.sender.look_ups.ask(guild, lambda: self.fetch_channel(id_))

        try:
            channel = interaction.channel or await fetch(channel_id)
            if isinstance(channel, discord.Thread):
                channel = channel.parent or await fetch(channel.parent_id)
        except discord.Forbidden:
            raise Refusal(
                "I can't see this thread's channel, so I can't tell which table plays here. Play in the "
                "channel itself, or ask an admin to add me to the server with my invite link."
            ) from None
        return Location(channel.id, getattr(channel, "category_id", None))

    async def _check_member(self, guild: int | None, user: int) -> int:
        if guild is None:
            raise Refusal("That only works in a server. Run it in your game's channel.")
        try:
            await self.sender.look_ups.check_member(guild, user)
        except discord.HTTPException as error:
            if error.code in _NOT_THERE:
                raise Refusal("You, or I, have left that server, so its rolls are closed to you.") from None
            raise
        return guild


Interaction = discord.Interaction[BotClient]
