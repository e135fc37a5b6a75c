"""Who can read a channel, and who has left a server. What can't be told is unreadable, and has not left."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection
from typing import Any, NamedTuple

import discord

from bot.delivery.failures import NETWORK, UNKNOWN_MEMBER

_HIDDEN = "___hidden___"  # the name of a channel that the bot can't view; its permissions aren't real either
_PATIENCE = 1.5  # seconds
_REMEMBER_SECONDS = 600


class _Thread(NamedTuple):
    parent: int
    is_private: bool


class Threads:
    """Looks up threads that discord.py hasn't cached, such as archived ones, and remembers the answers."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: OrderedDict[int, tuple[float, _Thread | None]] = OrderedDict()

    async def find(self, id_: int) -> _Thread | None:
        now = time.monotonic()
        while self._known and next(iter(self._known.values()))[0] <= now - _REMEMBER_SECONDS:
            self._known.popitem(last=False)
        if id_ not in self._known:
            try:
                channel: object = await self._client.fetch_channel(id_)
            except (discord.Forbidden, discord.NotFound):
                channel = None
            self._known[id_] = (now, _as_thread(channel))
        return self._known[id_][1]


class DiscordDirectory:
    """Answers for the member who sent one interaction."""

    def __init__(
        self, interaction: discord.Interaction[Any], guild: int, parent: int | None, threads: Threads
    ) -> None:
        self._interaction = interaction
        self._guild = guild
        self._here = (interaction.channel_id, parent)
        self._threads = threads

    async def readable(self, channels: Collection[int]) -> set[int]:
        return await _those_that(self._can_read, channels)

    async def departed(self, members: Collection[int]) -> set[int]:
        if self._interaction.client.get_guild(self._guild) is None:
            return set()
        return await _those_that(self._has_left, set(members) - {self._interaction.user.id})

    async def _can_read(self, id_: int) -> bool:
        if id_ in self._here:
            return _reads(self._interaction.permissions)
        guild, member = self._interaction.client.get_guild(self._guild), self._interaction.user
        if guild is None or not isinstance(member, discord.Member):
            return False
        cached = guild.get_channel_or_thread(id_)
        thread = _as_thread(cached) if cached else await self._threads.find(id_)
        channel = guild.get_channel(thread.parent if thread else id_)
        if (
            channel is None
            or channel.name == _HIDDEN
            or not _reads(granted := channel.permissions_for(member))
        ):
            return False
        if thread and thread.is_private and not granted.manage_threads:
            await self._interaction.client.http.get_thread_member(id_, member.id)  # fails for an outsider
        return True

    async def _has_left(self, member: int) -> bool:
        try:
            await self._interaction.client.http.get_member(self._guild, member)
        except discord.NotFound as error:
            return error.code == UNKNOWN_MEMBER
        return False


async def _those_that(test: Callable[[int], Awaitable[bool]], ids: Collection[int]) -> set[int]:
    """Test ids at the same time. One whose test fails or takes too long is left out."""

    async def passes(id_: int) -> bool:
        try:
            async with asyncio.timeout(_PATIENCE):
                return await test(id_)
        except (discord.HTTPException, *NETWORK):  # a timeout is an OSError
            return False

    return {id_ for id_, passed in zip(ids, await asyncio.gather(*map(passes, ids)), strict=True) if passed}


def _as_thread(channel: object) -> _Thread | None:
    return _Thread(channel.parent_id, channel.is_private()) if isinstance(channel, discord.Thread) else None


def _reads(granted: discord.Permissions) -> bool:
    return granted.view_channel and granted.read_message_history
