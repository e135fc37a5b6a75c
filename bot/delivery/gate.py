"""Who gets to read a card. This is the only module that opens a Secret, and never for the table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

import aiohttp
import discord

from bot.cards.card import Card, Form, notice
from bot.delivery import controls
from bot.delivery.render import render
from bot.delivery.reply import reply_to
from bot.play.secret import Secret
from bot.rules.refusal import Refusal, listed

T = TypeVar("T")
Interaction = discord.Interaction[discord.Client]

_NEEDED = {"view_channel": "View Channel", "embed_links": "Embed Links"}
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


async def to_table(interaction: Interaction, card: Card) -> int:
    """Answer in public, which also shows everyone the command's options. Gives the message's id."""
    return await _answer(interaction, card, private=False)


async def to_invoker(interaction: Interaction, card: Card, *, in_place: bool = False) -> None:
    """With `in_place`, a click on a private message is answered by changing that message."""
    if in_place:
        replace_clicked(interaction)
    await _answer(interaction, card, private=True)


async def to_sysadmin(interaction: Interaction, secret: Secret[Card], *, in_place: bool = False) -> None:
    """Answer the SysAdmin who asked."""
    await to_invoker(interaction, _open(secret), in_place=in_place)


async def to_sysadmin_by_dm(interaction: Interaction, secret: Secret[Card]) -> None:
    """Send a direct message to the SysAdmin who asked or, if that fails, answer them privately."""
    card = _open(secret)
    if await to_member(interaction, interaction.user.id, card):
        await to_invoker(interaction, notice("Rolled, and sent to you by direct message."))
    else:
        await to_invoker(interaction, replace(card, lead=["I can't send you direct messages. ", *card.lead]))


async def to_sysadmins(interaction: Interaction, sysadmins: Iterable[int], secret: Secret[Card]) -> list[int]:
    """Send direct messages, and give those reached. For the others it falls back to nothing."""
    return [member for member in sysadmins if await to_member(interaction, member, _open(secret))]


async def to_member(interaction: Interaction, member: int, card: Card) -> bool:
    """Whether a direct message got through. Discord refuses with several codes, so any failure counts."""
    try:
        channel = await interaction.client.create_dm(discord.Object(member))
        for message in render(card):
            await channel.send(**message.to_send())
    except _FAILURES:
        return False
    return True


async def to_channel(interaction: Interaction, channel: int, card: Card) -> int:
    """Post as the bot, with no trace of the command that caused it. Gives the message's id."""
    place = interaction.client.get_partial_messageable(channel)
    try:
        first, *_ = [await place.send(**message.to_send()) for message in render(card)]
    except discord.NotFound:
        raise Refusal("That channel no longer exists, so nothing was posted.") from None
    except discord.Forbidden:
        if channel == interaction.channel_id:
            check_may_post(interaction)
        raise Refusal(
            "I may not post in that channel, so nothing was posted. I need View Channel, Embed Links and "
            "Send Messages there (in a thread, Send Messages in Threads)."
        ) from None
    return first.id


def check_may_post(interaction: Interaction) -> None:
    sending = {"send_messages": "Send Messages"}
    if isinstance(interaction.channel, discord.Thread):
        sending = {"send_messages_in_threads": "Send Messages in Threads"}
    granted = interaction.app_permissions
    if missing := [name for flag, name in (_NEEDED | sending).items() if not getattr(granted, flag)]:
        raise Refusal(
            f"I can't post here: I lack {listed(missing, 'and')}. Ask a server admin to allow that."
        )


async def redraw_clicked(interaction: Interaction, card: Card) -> None:
    """Answer a click by changing the public message that it was on, even if it is too late to answer."""
    (message,) = render(card)
    try:
        await reply_to(interaction).edit(**message.to_replace())
    except discord.HTTPException:
        clicked = interaction.message.id if interaction.message else None
        await redraw(interaction, interaction.channel_id or 0, clicked, card)


async def disarm_clicked(interaction: Interaction) -> None:
    """Answer a click by taking the buttons off its message."""
    await reply_to(interaction).edit(view=None)


async def redraw(interaction: Interaction, channel: int, message: int | None, card: Card) -> bool:
    """Change an earlier public message, and say whether that could be done."""
    first, *more = render(card)
    if more or message is None:
        return False
    earlier = interaction.client.get_partial_messageable(channel).get_partial_message(message)
    try:
        await earlier.edit(**first.to_replace())
    except _FAILURES:
        return False
    return True


def replace_clicked(interaction: Interaction) -> None:
    """Let the next answer take the place of the message that was clicked, if that one is private."""
    reply_to(interaction).has_placeholder |= clicked_in_private(interaction)


def clicked_in_private(interaction: Interaction) -> bool:
    clicked = interaction.message
    return clicked is not None and (clicked.flags.ephemeral or interaction.guild_id is None)


async def ask(interaction: Interaction, form: Form | Secret[Form]) -> None:
    """Open a form, which only the invoker sees."""
    await reply_to(interaction).hold()
    if interaction.response.is_done():
        raise Refusal("I was too slow for Discord to open the form. Please try again.")
    await interaction.response.send_modal(controls.modal(_open(form) if isinstance(form, Secret) else form))


async def _answer(interaction: Interaction, card: Card, *, private: bool) -> int:
    reply = reply_to(interaction)
    first, *_ = [await reply.send(message, private=private) for message in render(card)]
    return first


def _open(secret: Secret[T]) -> T:
    return secret._value  # noqa: SLF001
