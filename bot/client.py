"""The Discord client: commands in, and the upkeep of servers that come and go."""

from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from bot.cogs import actions, guard
from bot.cogs.context import Host, Interaction, now
from bot.cogs.door import Door
from bot.cogs.tree import build_tree
from bot.config import Settings
from bot.play import retention
from bot.rules.dice import Die, fair_die
from bot.store.database import StoreError
from bot.store.store import Store

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, send_messages_in_threads=True
)


class Checkwright(Host):
    def __init__(self, settings: Settings, die: Die = fair_die) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None means all
            shard_count=settings.shard_count,
        )
        self.store = Store(settings.database_url)
        self.die = die
        self.door = Door(settings.flood_limit)
        self.tree = build_tree(self)
        self.board_locks = WeakValueDictionary()

    async def setup_hook(self) -> None:
        self.add_dynamic_items(actions.Control)
        # Commands are global, so one process of several syncs them.
        if 0 in (self.shard_ids or [0]):
            await self.tree.sync()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await actions.act(interaction)

    async def on_ready(self) -> None:
        if not self.upkeep.is_running():
            self.upkeep.start()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Only a true removal comes here; an outage is another event."""
        await retention.left(self.store, guild.id, now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.returned(self.store, guild.id)

    @tasks.loop(hours=6)
    async def upkeep(self) -> None:
        try:
            await retention.reconcile(self.store, self.is_in, now())
            await retention.sweep(self.store, self.is_in, now())
        except StoreError as error:
            guard.report(error)

    def is_in(self, guild: int) -> bool | None:
        """None for a server on another process's shard. One in an outage is still in the cache."""
        if self.shard_ids and (guild >> 22) % (self.shard_count or 1) not in self.shard_ids:
            return None
        return self.get_guild(guild) is not None

    async def close(self) -> None:
        self.upkeep.cancel()
        await super().close()
        await self.store.close()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
