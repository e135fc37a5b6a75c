"""Putting one owed message into Discord, in such a way that doing it again adds nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

import discord
from discord.http import Route

from bot.cards.text import MessageLink
from bot.delivery import failures
from bot.delivery.direct_messages import DirectMessages
from bot.delivery.markdown import write
from bot.delivery.render import Message
from bot.delivery.reply import POSTED, Reply
from bot.records.outbox import OutboxRow


class Gone(Exception):
    """The message can't be reached any more, and nobody needs to hear of that."""


class Transport:
    def __init__(self, client: discord.Client, direct_messages: DirectMessages) -> None:
        self._client = client
        self._direct_messages = direct_messages

    async def deliver(
        self, row: OutboxRow, pages: Sequence[Message], reply: Reply | None, *, may_dm: bool
    ) -> OutboxRow:
        """Post or edit a row's message, through `reply` if possible. Return the row as it then is."""
        client = self._client
        if row.messages:
            return await _edit(client, row, pages, reply)
        if reply and row.token == reply.interaction.token and (answered := await _answer(row, pages, reply)):
            return answered
        if row.token and (found := await _finish_answer(client, row, pages)):
            return found
        if row.member:
            if not may_dm:
                raise Gone
            row = replace(row, channel=await self._direct_messages.channel_to(row.guild_id, row.member))
        return await _update(_Channel(client, row.channel), replace(row, token=None), pages)

    async def withdraw(self, row: OutboxRow) -> None:
        """Delete a row's public messages, if it has any."""
        await _update(_Channel(self._client, row.channel), row, pages=[])


async def _answer(row: OutboxRow, pages: Sequence[Message], reply: Reply) -> OutboxRow | None:
    """Send a row as the answer to its interaction. Return None if Discord no longer takes one."""
    if reply.is_lost:
        return None
    try:
        if row.member:
            return replace(row, messages=tuple([await reply.privately(page) for page in pages]))
        ids = [await reply.publicly(page, nonce(row.id, at)) for at, page in enumerate(pages)]
    except discord.HTTPException as error:
        if error.code != failures.TOO_LATE:
            raise
        return None
    return replace(row, token=None, messages=tuple(ids))


async def _finish_answer(
    client: discord.Client, row: OutboxRow, pages: Sequence[Message]
) -> OutboxRow | None:
    """Ask Discord whether an interrupted answer arrived and, if it did, send the rest of it."""
    answers = _Ephemeral(client, row.token or "")
    original = await answers.original()
    if original is None:
        return None
    if row.member:
        # Any other message that the interaction shows must stay as it is, so the row follows it.
        is_own = original.flags.ephemeral and (original.flags.loading or original.answers == row.id)
        return await _update(answers, replace(row, messages=(original.id,)) if is_own else row, pages)
    if original.flags.loading:
        await answers.edit(original.id, POSTED)
    if original.flags.ephemeral or original.answers != row.id:
        return None
    row = replace(row, token=None, messages=(original.id,))
    return await _update(_Channel(client, row.channel), row, pages, current=1)


async def _edit(
    client: discord.Client, row: OutboxRow, pages: Sequence[Message], reply: Reply | None
) -> OutboxRow:
    current = 0
    if reply and reply.can_edit(row.messages[0]):
        with suppress(*failures.REQUEST_ERRORS):
            await reply.edit(pages[0].to_replace)
            current = 1
    destination = _Ephemeral(client, row.token) if row.token else _Channel(client, row.channel)
    try:
        return await _update(destination, row, pages, current)
    except discord.HTTPException as error:
        if error.status in (401, 404):  # deleted, or its token has expired
            raise Gone from None
        if error.code != failures.THREAD_ARCHIVED:
            raise
    # An edit doesn't reopen a thread that has archived itself, but a post does.
    link = MessageLink("This message", row.guild_id, row.channel, row.messages[0])
    await destination.send(
        Message(write(["✏️ ", link, " has been updated."])), f"{row.id}.r{row.version % 1000}"
    )
    return await _update(destination, row, pages, current)


async def _update(
    destination: "_Destination", row: OutboxRow, pages: Sequence[Message], current: int = 0
) -> OutboxRow:
    """Make a row's messages show `pages`. The first `current` of them do already."""
    ids = list(row.messages[: len(pages)])
    for id_, page in list(zip(ids, pages, strict=False))[current:]:
        await destination.edit(id_, page)
    ids += [await destination.send(pages[at], nonce(row.id, at)) for at in range(len(ids), len(pages))]
    for surplus in row.messages[len(pages) :]:
        with suppress(discord.NotFound):
            await destination.delete(surplus)
    return replace(row, messages=tuple(ids))


def nonce(id_: int, page: int) -> str:
    return f"{id_}.{page}"


class _Destination(Protocol):
    async def send(self, message: Message, nonce: str, /) -> int: ...

    async def edit(self, id_: int, message: Message, /) -> None: ...

    async def delete(self, id_: int, /) -> None: ...


class _Channel:
    def __init__(self, client: discord.Client, id_: int) -> None:
        self._channel = client.get_partial_messageable(id_)

    async def send(self, message: Message, nonce: str) -> int:
        sent: discord.Message = await self._channel.send(**message.to_send(), nonce=nonce)
        return sent.id

    async def edit(self, id_: int, message: Message) -> None:
        await self._channel.get_partial_message(id_).edit(**message.to_replace())

    async def delete(self, id_: int) -> None:
        await self._channel.get_partial_message(id_).delete()


class _Original(NamedTuple):
    id: int
    flags: discord.MessageFlags
    answers: int  # after a click, it may be the message that was clicked, which answers an earlier one


class _Ephemeral:
    """The answers to an interaction, which its token reaches for 15 minutes."""

    def __init__(self, client: discord.Client, token: str) -> None:
        self._http = client.http
        self._webhook = discord.Webhook.partial(application_of(client), token, client=client)
        self._webhook.type = discord.WebhookType.application

    async def original(self) -> _Original | None:
        """Return the interaction's first answer, if it has one."""
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        route = Route("GET", path, webhook_id=self._webhook.id, webhook_token=self._webhook.token)
        try:
            found = await self._http.request(route)
        except discord.HTTPException as error:
            if error.status in (401, 404):
                return None
            raise
        flags = discord.MessageFlags()
        flags.value = found.get("flags", 0)
        return _Original(int(found["id"]), flags, int(found.get("interaction_metadata", {}).get("id", 0)))

    async def send(self, message: Message, _nonce: str) -> int:
        sent: discord.Message = await self._webhook.send(**message.to_send(), ephemeral=True, wait=True)
        return sent.id

    async def edit(self, id_: int, message: Message) -> None:
        await self._webhook.edit_message(id_, **message.to_replace())

    async def delete(self, id_: int) -> None:
        await self._webhook.delete_message(id_)


def application_of(client: discord.Client) -> int:
    """Return the id of a client's application, which discord.py learns when it logs in."""
    if client.application_id is None:
        raise RuntimeError("The client has not logged in.")
    return client.application_id
