"""The Discord client: commands in, and the upkeep of servers that come and go."""

import discord
from discord.ext import tasks

from bot.cogs import all_cogs
from bot.config import Settings
from bot.delivery.alarm import now
from bot.delivery.failures import REQUEST_ERRORS, explain, obstacle, report
from bot.delivery.transport import application_of
from bot.errors import StoreError, log
from bot.interactions import components
from bot.interactions.bot_client import BotClient, Interaction
from bot.play.request import Job
from bot.play.rolls import copies
from bot.play.tables import ownership, retention, welcome
from bot.rules.dice.die import Die, fair_die
from bot.rules.text.times import DAY
from bot.store.store import Store
from bot.store.upkeep import Shards

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, send_messages_in_threads=True
)
SYNC_AGAIN_SECONDS = 30
_FIXES = {50240: "Turn Activities off for this application, and restart."}


class Checkwright(BotClient):
    def __init__(self, settings: Settings, die: Die = fair_die) -> None:
        self.store = Store(settings.database_url)
        self.shards_here = Shards(settings.shard_ids, settings.shard_count or 1)
        super().__init__(self.store, die, settings.flood_limit, self.shards_here, settings.shard_count)
        # Commands and emojis are global, so one process sends them.
        self._is_first = 0 in (settings.shard_ids or [0])
        self._last_used: dict[int, int] = {}  # the day, for servers that have only the commands

    async def setup_hook(self) -> None:
        await ownership.check(self.store.database, application_of(self))
        await ownership.claim_if_empty(self.store.database, application_of(self))
        await copies.recover(self.store, self.shards_here, now())
        await self.add_cogs()
        self.find_faces.start()
        self.sync_commands.start()
        self.sender.wake()

    async def add_cogs(self) -> None:
        await self.add_cog(components.Components(self))
        for cog in all_cogs():
            await self.add_cog(cog(self))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await components.route(interaction)
        guild = interaction.guild_id
        if guild and self.get_guild(guild) is None and self._last_used.get(guild) != now() // DAY:
            await retention.used_without_the_bot(self.store, guild, now())
            self._last_used[guild] = now() // DAY

    async def on_ready(self) -> None:
        if not self.upkeep.is_running():
            self.upkeep.start()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the grace period for a server's data. Discord reports an outage by a different event."""
        self._last_used.pop(guild.id, None)
        await retention.left(self.store, guild.id, now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        job = Job(_store=self.store, guild=guild.id, now=now())
        await welcome.joined(job, _where_to_welcome(guild))
        self.sender.send(job)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        job = Job(_store=self.store, guild=channel.guild.id, now=now())
        await retention.channel_deleted(job, channel.id)
        self.sender.send(job)

    @tasks.loop(hours=24)
    async def upkeep(self) -> None:
        try:
            if await ownership.claim_if_recognised(self.store.database, application_of(self), self):
                await retention.sweep_servers(self.store, self, now())
            await retention.sweep_tables(self.store, self, now())
            await retention.expire(self.store, now())
        except StoreError as error:
            report(error)
        self.sender.wake()

    @tasks.loop(hours=1)
    async def find_faces(self) -> None:
        """Get the dice's emojis, trying each hour. Dice show as digits until they are there."""
        try:
            if await self.symbols.learn_faces(self, may_upload=self._is_first):
                self.find_faces.cancel()
        except REQUEST_ERRORS as error:
            log.warning("Dice show as numbers for now, since their emojis couldn't be set up: %s", error)

    @tasks.loop(seconds=SYNC_AGAIN_SECONDS)
    async def sync_commands(self) -> None:
        """Send Discord the commands, until that succeeds. The bot connects and plays meanwhile."""
        try:
            synced = await (self.tree.sync() if self._is_first else self.tree.fetch_commands())
        except REQUEST_ERRORS as error:
            failure = explain(error)
            if isinstance(error, discord.HTTPException) and failure.kind != "passing":
                fix = _FIXES.get(error.code, "")
                log.error(
                    "Discord refused to update the commands (code %s): %s %s", error.code, error.text, fix
                )
                self.sync_commands.change_interval(seconds=DAY)
            else:
                log.warning("The commands aren't updated yet, and will be tried again: %s", failure.cause)
                self.sync_commands.change_interval(seconds=max(SYNC_AGAIN_SECONDS, failure.wait))
        else:
            self.symbols.learn_commands(synced)
            self.sync_commands.cancel()

    def is_in(self, guild: int) -> bool | None:
        """Return None for a server on another process's shard. One in an outage is still in the cache."""
        return self.get_guild(guild) is not None if self.shards_here.has(guild) else None

    def has_channel(self, guild: int, channel: int) -> bool | None:
        cached = self.get_guild(guild)
        return None if cached is None or cached.unavailable else cached.get_channel(channel) is not None

    async def close(self) -> None:
        self.upkeep.cancel()
        self.find_faces.cancel()
        self.sync_commands.cancel()
        self.sender.close()
        await super().close()
        await self.store.close()


def _where_to_welcome(guild: discord.Guild) -> int | None:
    """Choose a channel that the bot may post in: the system one or else the first, and public if any is."""
    allowed = [each for each in guild.text_channels if not obstacle(each, each.permissions_for(guild.me))]

    def unsuitability(channel: discord.TextChannel) -> tuple[bool, bool, bool]:
        everyone = channel.permissions_for(guild.default_role)
        return not everyone.view_channel, channel != guild.system_channel, not everyone.send_messages

    return min(allowed, key=unsuitability).id if allowed else None


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
