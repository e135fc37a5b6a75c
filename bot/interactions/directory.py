"""Who can read a channel, and who has left a server. What can't be told is unreadable, and has not left."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import discord

from bot.delivery.failures import REQUEST_ERRORS, UNKNOWN_MEMBER
from bot.delivery.look_ups import LookUps, answers_to, as_thread, those_that
from bot.rules.refusal import Refusal

_HIDDEN = "___hidden___"  # the name of a channel that the bot can't view; its permissions aren't real either

FindChannel = Callable[[int], discord.abc.GuildChannel | None]


class DiscordDirectory:
    """Answers for the member who sent one interaction."""

    def __init__(
        self, interaction: discord.Interaction[Any], guild: int, parent: int | None, look_ups: LookUps
    ) -> None:
        self._interaction = interaction
        self._guild = guild
        self._here = (interaction.channel_id, parent)
        self._look_ups = look_ups

    async def readable(self, channels: Collection[int]) -> set[int]:
        return await those_that(self._invoker_reads, channels)

    async def read_by_any(self, channels: Collection[int], members: Collection[int]) -> dict[int, str]:
        try:
            guild, known = await self._look_ups.server(self._guild)
        except REQUEST_ERRORS:
            return {}
        found = {id_ for id_ in channels if _is_open_to_all(known.get(id_))}
        fetched: list[discord.Member] = []

        async def fetch(id_: int) -> bool:
            fetched.append(await self._look_ups.member(guild, id_))
            return True

        async def anyone_reads(id_: int) -> bool:
            return any(await asyncio.gather(*(self._reads(known.get, each, id_) for each in fetched)))

        if doubtful := set(channels) - found:
            await those_that(fetch, members)
            found |= await those_that(anyone_reads, doubtful)
        return {
            id_: _name_to_post_in(known.get(id_) or guild.get_thread(id_)) for id_ in channels if id_ in found
        }

    async def outside_this_thread(self, members: Collection[int]) -> set[int]:
        thread = as_thread(self._interaction.channel)
        if thread is None or not thread.is_private or self._interaction.channel_id is None:
            return set()
        others = set(members) - {self._interaction.user.id}
        is_inside = partial(self._look_ups.is_in_thread, self._guild, self._interaction.channel_id)
        answers = await answers_to(is_inside, others)
        if len(answers) < len(others):
            raise Refusal(
                "I can't tell who is in this private thread, so nothing was done. "
                "Mention me here if I am not in it, and try again."
            )
        return {member for member in others if not answers[member]}

    async def departed(self, members: Collection[int]) -> set[int]:
        if self._interaction.client.get_guild(self._guild) is None:
            return set()
        return await those_that(self._has_left, set(members) - {self._interaction.user.id})

    async def _invoker_reads(self, id_: int) -> bool:
        if id_ in self._here:
            return _allows_reading(self._interaction.permissions, self._interaction.channel)
        guild, member = self._interaction.client.get_guild(self._guild), self._interaction.user
        if guild is None or not isinstance(member, discord.Member):
            return False
        return await self._reads(guild.get_channel, member, id_)

    async def _reads(self, channel_with: FindChannel, member: discord.Member, id_: int) -> bool:
        thread = None if channel_with(id_) else await self._look_ups.thread(self._guild, id_)
        channel = channel_with(thread.parent if thread else id_)
        if channel is None or channel.name == _HIDDEN:
            return False
        granted = channel.permissions_for(member)
        if not _allows_reading(granted, channel):
            return False
        if thread and thread.is_private and not granted.manage_threads:
            return await self._look_ups.is_in_thread(self._guild, id_, member.id)
        return True

    async def _has_left(self, member: int) -> bool:
        try:
            await self._look_ups.check_member(self._guild, member)
        except discord.NotFound as error:
            return error.code == UNKNOWN_MEMBER
        return False


def _allows_reading(granted: discord.Permissions, channel: object) -> bool:
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not granted.connect:
        return False
    return granted.view_channel and granted.read_message_history


def _is_open_to_all(channel: discord.abc.GuildChannel | None) -> bool:
    """Return whether every member can read a channel whatever their roles, which takes no look-up."""
    if channel is None or channel.name == _HIDDEN:
        return False
    denied = (overwrite.pair()[1] for overwrite in channel.overwrites.values())
    if any(each.view_channel or each.read_message_history or each.connect for each in denied):
        return False
    return _allows_reading(channel.permissions_for(channel.guild.default_role), channel)


def _name_to_post_in(channel: discord.abc.GuildChannel | discord.Thread | None) -> str:
    """Return nothing for a forum, which takes no messages, or a thread that has been archived."""
    return channel.name if channel and not isinstance(channel, discord.ForumChannel) else ""
