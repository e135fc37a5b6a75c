"""Opening direct messages: only to members of the server, and at a pace that Discord won't mind."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection
from functools import partial

import discord
from aiolimiter import AsyncLimiter

from bot.delivery.lanes import Lanes
from bot.delivery.look_ups import LookUps

OPENED_AT_ONCE, IN_SECONDS = 10, 2  # for the whole bot. Discord doesn't publish its limit.
_REMEMBERED = 10_000


class DirectMessages:
    def __init__(self, client: discord.Client, look_ups: LookUps) -> None:
        self._client = client
        self._look_ups = look_ups
        self._pace = AsyncLimiter(OPENED_AT_ONCE, IN_SECONDS)
        self._queues = Lanes(OPENED_AT_ONCE // 2)  # so that no server has the pace to itself
        self._channels: OrderedDict[int, int] = OrderedDict()  # by member, the last used at the end

    async def channel_to(self, guild: int, member: int) -> int:
        """Return a member's direct-message channel. This fails for someone who has left the server."""
        is_there, channel = await asyncio.gather(
            self._look_ups.check_member(guild, member), self._open(guild, member), return_exceptions=True
        )
        if isinstance(is_there, BaseException):
            raise is_there
        if isinstance(channel, BaseException):
            raise channel
        return channel

    async def prepare(self, guild: int, members: Collection[int]) -> None:
        """Open some members' channels while a message to them is still being typed.

        One is looked up too, since discord.py sends a server's look-ups singly until it knows their limit.
        """
        if len(members) > 1:
            first, *others = members
            steps = [self.channel_to(guild, first), *(self._open(guild, each) for each in others)]
            await asyncio.gather(*steps, return_exceptions=True)

    async def _open(self, guild: int, member: int) -> int:
        channel = self._channels.get(member)
        if channel is None:
            async with self._queues[guild], self._pace:
                opened = await self._look_ups.ask(
                    guild, partial(self._client.create_dm, discord.Object(member))
                )
            channel = opened.id
        self._channels[member] = channel
        self._channels.move_to_end(member)
        if len(self._channels) > _REMEMBERED:
            self._channels.popitem(last=False)
        return channel
