"""Who gets to read a card. This is the only module that opens a Secret, and never for the table."""

from typing import TypeVar

import discord

from bot.cards.card import Card, Form
from bot.delivery import controls, failures
from bot.delivery.render import render
from bot.delivery.reply import reply_to
from bot.delivery.transport import nonce
from bot.play.secret import Secret
from bot.rules.refusal import Refusal

T = TypeVar("T")
Interaction = discord.Interaction[discord.Client]


async def to_table(interaction: Interaction, card: Card) -> int:
    """Answer in public, which also shows everyone the command's options. Gives the message's id."""
    reply = reply_to(interaction)
    first, *_ = [
        await reply.publicly(page, nonce(interaction.id, at)) for at, page in enumerate(render(card))
    ]
    return first


async def to_invoker(interaction: Interaction, card: Card, *, in_place: bool = False) -> None:
    """With `in_place`, a click on a private message is answered by changing that message."""
    if in_place:
        replace_clicked(interaction)
    for page in render(card):
        await reply_to(interaction).privately(page)


async def to_sysadmin(interaction: Interaction, secret: Secret[Card], *, in_place: bool = False) -> None:
    """Answer the SysAdmin who asked."""
    await to_invoker(interaction, _open(secret), in_place=in_place)


async def to_member(interaction: Interaction, member: int, card: Card) -> bool:
    """Whether a direct message got through. Discord refuses with several codes, so any failure counts."""
    try:
        channel = await interaction.client.create_dm(discord.Object(member))
        for message in render(card):
            await channel.send(**message.to_send())
    except (discord.HTTPException, *failures.NETWORK):
        return False
    return True


async def to_channel(interaction: Interaction, channel: int, card: Card) -> int:
    """Post as the bot, with no trace of the command that caused it. Gives the message's id."""
    destination = interaction.client.get_partial_messageable(channel)
    first, *_ = [await destination.send(**message.to_send()) for message in render(card)]
    return first.id


def check_may_post(interaction: Interaction) -> None:
    if found := failures.obstacle(interaction.channel, interaction.app_permissions):
        raise Refusal(f"I can't post in this channel: {found}")


async def redraw_clicked(interaction: Interaction, card: Card) -> None:
    """Answer a click by changing the public message that it was on."""
    (message,) = render(card)
    await reply_to(interaction).edit(message.to_replace)


async def disarm_clicked(interaction: Interaction) -> None:
    """Answer a click by taking the buttons off its message."""
    await reply_to(interaction).edit(lambda: {"view": None})


def replace_clicked(interaction: Interaction) -> None:
    reply_to(interaction).replace_clicked()


async def ask(interaction: Interaction, form: Form | Secret[Form]) -> None:
    """Open a form, which only the invoker sees."""
    if not await reply_to(interaction).open_form(
        controls.modal(_open(form) if isinstance(form, Secret) else form)
    ):
        raise Refusal("I was too slow for Discord to open the form. Please try again.")


def _open(secret: Secret[T]) -> T:
    return secret._value  # noqa: SLF001
