"""Answering one interaction within Discord's three seconds.

A slow answer is deferred in private, whoever it is meant for. What is then public follows as a message of its
own, so neither a placeholder nor a refusal can ever land in the channel.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import discord

from bot.delivery import failures
from bot.delivery.render import Message
from bot.delivery.rush import Rush

T = TypeVar("T")

DEFER_AFTER = 2.0
DEFER_IN_A_RUSH = 1.5  # the event may already have waited behind the others
WORKING_AFTER = 0.5
WORKING = Message("⏳ Working on it…")
_QUICK_UPLOAD = 200_000  # bytes; sending more may itself outlast the deadline
POSTED = Message("Done. The result is in the channel.")

_Response = Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]


class Reply:
    """The first response to an interaction, and whatever follows it."""

    def __init__(self, interaction: discord.Interaction[Any], rush: Rush) -> None:
        self.interaction = interaction
        self._rush = rush
        rush.add(interaction.id)
        self.has_responded = False  # or has tried to
        self.is_lost = False  # the first response never arrived, so nothing can follow it
        self.has_placeholder = False  # a private message that the next answer should take the place of
        self._can_edit_clicked = interaction.message is not None
        patience = DEFER_IN_A_RUSH if rush.is_on else DEFER_AFTER
        self._timer = asyncio.get_running_loop().call_later(patience, self._defer_now)
        self._under_way: asyncio.Task[object] | None = None
        self._deleting: asyncio.Task[None] | None = None

    @property
    def clicked_in_private(self) -> bool:
        clicked = self.interaction.message
        return clicked is not None and (clicked.flags.ephemeral or self.interaction.guild_id is None)

    @property
    def is_unanswered(self) -> bool:
        return self.has_placeholder or not self.has_responded

    @property
    def can_say_more(self) -> bool:
        """Whether another answer can follow, which it can't after a form or a lost response."""
        return not (self.is_lost or self.interaction.response.type is discord.InteractionResponseType.modal)

    def can_edit(self, message: int) -> bool:
        clicked = self.interaction.message
        return self._can_edit_clicked and not self.is_lost and clicked is not None and clicked.id == message

    def replace_clicked(self) -> None:
        """Let the next answer take the place of the message that was clicked, if that one is private."""
        self.has_placeholder |= self.clicked_in_private and self._can_edit_clicked

    async def privately(self, message: Message) -> int:
        """Send a message that only the invoker sees, and return its id."""
        await self._stop_clock()
        if message.file and len(message.file.data) > _QUICK_UPLOAD and not self.has_responded:
            await self._defer()
        if self.has_placeholder:
            return await self.edit(message.to_replace)
        if self.has_responded:
            return await self._follow_up(message, private=True)
        return await self._respond_with(message, private=True)

    async def publicly(self, message: Message, nonce: str) -> int:
        """Send a message to the channel, and return its id.

        Only a first response or a post with a nonce can be tried again safely, so a follow-up comes last.
        """
        await self._stop_clock()
        if not (self.has_responded or self.has_placeholder):
            return await self._respond_with(message, private=False)
        if self.has_placeholder:
            self._under_way = asyncio.create_task(self._give_way())
        interaction = self.interaction
        try:
            if interaction.channel_id and not failures.obstacle(
                interaction.channel, interaction.app_permissions
            ):
                with suppress(discord.Forbidden, discord.RateLimited):
                    channel = interaction.client.get_partial_messageable(interaction.channel_id)
                    posted: discord.Message = await channel.send(**message.to_send(), nonce=nonce)
                    return posted.id
        finally:
            await self._stop_clock()
        return await self._follow_up(message, private=False)

    async def _give_way(self) -> None:
        """Clear away the private message whose place a public one takes."""
        self.has_placeholder = self._can_edit_clicked = False
        if self.has_responded:  # a follow-up must never take the place of "thinking…", which is private
            await _twice(lambda: self.interaction.edit_original_response(**POSTED.to_replace()))
        else:
            await self._defer()
            self._deleting = asyncio.create_task(_twice(self.interaction.delete_original_response))

    async def until_cleared(self) -> None:
        if self._deleting:
            with suppress(*failures.REQUEST_ERRORS):  # its buttons say that they are used up
                await self._deleting

    async def edit(self, parts: Callable[[], dict[str, Any]]) -> int:
        """Edit the message that was clicked, or the placeholder, and return its id."""
        await self._stop_clock()
        self.has_placeholder = False
        if self.has_responded:
            return (await _twice(lambda: self.interaction.edit_original_response(**parts()))).id
        await self._respond(lambda: self.interaction.response.edit_message(**parts()))
        return self.interaction.message.id if self.interaction.message else 0

    async def open_form(self, modal: discord.ui.Modal) -> bool:
        """Return False if it is too late, since a form can only be a first response."""
        await self._stop_clock()
        if self.has_responded:
            return False
        await self._respond(lambda: self.interaction.response.send_modal(modal))
        return True

    async def finish(self, otherwise: Message) -> None:
        """Acknowledge an interaction that has had no answer, saying `otherwise` where it needs words."""
        await self._stop_clock()
        if self.is_lost:
            return
        if self.has_placeholder or (not self.has_responded and self.interaction.message is None):
            await self.privately(otherwise)
        elif not self.has_responded:
            await self._defer()

    def close(self) -> None:
        self._timer.cancel()
        self._rush.discard(self.interaction.id)

    async def _respond_with(self, message: Message, *, private: bool) -> int:
        self._can_edit_clicked = False
        response = self.interaction.response
        sent = await self._respond(lambda: response.send_message(**message.to_send(), ephemeral=private))
        return sent or (await self.interaction.original_response()).id

    async def _respond(self, response: _Response) -> int | None:
        """Make the first response. Discord takes only one, so it is safe to repeat when the network fails."""
        self.has_responded = True
        try:
            sent = await _twice(response)
        except discord.HTTPException as error:
            if error.code == failures.ALREADY_ANSWERED:
                return None
            # A refused body leaves the interaction open, and so does an edit to a message that has gone.
            self.is_lost = error.status != 400 and error.code != failures.UNKNOWN_MESSAGE
            self.has_responded = self.is_lost
            raise
        except failures.NETWORK:
            self.is_lost = True
            raise
        finally:
            self._rush.discard(self.interaction.id)
        return sent.message_id if sent else None

    async def _follow_up(self, message: Message, *, private: bool) -> int:
        sent: discord.Message = await self.interaction.followup.send(
            **message.to_send(), ephemeral=private, wait=True
        )
        return sent.id

    async def _stop_clock(self) -> None:
        """Cancel the timer, letting an acknowledgement that has already left finish first."""
        self._timer.cancel()
        if self._under_way:
            under_way, self._under_way = self._under_way, None
            with suppress(*failures.REQUEST_ERRORS):  # it has set `is_lost`
                await under_way

    def _defer_now(self) -> None:
        self._under_way = asyncio.create_task(self._defer())

    def expect_delay(self) -> None:
        """Say that work is under way, if there is no answer very soon."""
        self._timer.cancel()
        if not self.has_responded:
            self._timer = asyncio.get_running_loop().call_later(WORKING_AFTER, self._say_working_now)

    def _say_working_now(self) -> None:
        self._under_way = asyncio.create_task(
            self._say_working() if self.clicked_in_private else self._defer()
        )

    async def _say_working(self) -> None:
        await self._respond(lambda: self.interaction.response.edit_message(**WORKING.to_replace()))
        self.has_placeholder = True

    async def _defer(self) -> None:
        """Acknowledge in private or, for a click, invisibly, so that any audience can follow."""
        thinking = self.interaction.message is None
        await self._respond(lambda: self.interaction.response.defer(ephemeral=True, thinking=thinking))
        self.has_placeholder |= thinking


async def _twice(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request that is safe to repeat, and repeat it once if the network fails."""
    try:
        return await request()
    except failures.NETWORK:
        return await request()
