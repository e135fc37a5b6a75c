"""Answering one interaction within Discord's three seconds.

A slow answer is deferred in private, whoever it is meant for. What is then public follows as a message of its
own, so neither a placeholder nor a refusal can ever land in the channel.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.delivery.render import Message

DEFER_AFTER = 2.0
_QUICK_UPLOAD = 200_000  # bytes; sending more may itself outlast the deadline
POSTED = Message("Done. The result is in the channel.")


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._on_time_up)
        self._deferring: asyncio.Task[object] | None = None
        self.has_placeholder = False  # a private message that the answer should take the place of

    async def send(self, message: Message, *, private: bool) -> int:
        await self.hold()
        if (
            message.file
            and len(message.file.data) > _QUICK_UPLOAD
            and not self._interaction.response.is_done()
        ):
            self._on_time_up()
            await self.hold()
        if self.has_placeholder:
            self.has_placeholder = False
            replaced = await self.edit(**(message if private else POSTED).to_replace())
            if private:
                return replaced
        if self._interaction.response.is_done():
            sent: discord.Message = await self._interaction.followup.send(
                **message.to_send(), ephemeral=private, wait=True
            )
            return sent.id
        response = await self._interaction.response.send_message(**message.to_send(), ephemeral=private)
        return response.message_id or 0

    async def edit(self, **parts: Any) -> int:  # noqa: ANN401
        """Edit the message that was clicked, or the placeholder. Only a first answer can."""
        await self.hold()
        if self._interaction.response.is_done():
            return (await self._interaction.edit_original_response(**parts)).id
        await self._interaction.response.edit_message(**parts)
        return self._interaction.message.id if self._interaction.message else 0

    async def hold(self) -> None:
        """Stop the clock, letting a defer that has already left finish first."""
        self._timer.cancel()
        if self._deferring:
            deferring, self._deferring = self._deferring, None
            await deferring

    def _on_time_up(self) -> None:
        # A click is acknowledged invisibly, which leaves every audience open.
        self.has_placeholder |= self._interaction.message is None
        thinking = self._interaction.message is None
        self._deferring = asyncio.create_task(
            self._interaction.response.defer(ephemeral=True, thinking=thinking)
        )

    def close(self) -> None:
        self._timer.cancel()


@contextmanager
def in_time(interaction: discord.Interaction) -> Iterator[None]:
    interaction.extras["reply"] = reply = Reply(interaction)
    try:
        yield
    finally:
        reply.close()
        del interaction.extras["reply"]


def reply_to(interaction: discord.Interaction) -> Reply:
    reply: Reply = interaction.extras["reply"]
    return reply
