"""Showing what is not owed of a roll: an open Check's card, or a blind roller's receipt."""

import discord

from bot import delivery
from bot.cards.card import Card
from bot.cards.rolls import rolls
from bot.cogs.context import Interaction, request
from bot.play.rolls import history
from bot.play.rolls.saving import Receipt
from bot.records.roll import Roll


async def show(interaction: Interaction, rolled: Roll | Receipt | None) -> None:
    if isinstance(rolled, Roll):
        await in_the_open(interaction, rolled, rolls.roll(rolled))
    elif rolled:
        await delivery.to_invoker(interaction, rolls.receipt(rolled))


async def in_the_open(interaction: Interaction, roll: Roll, card: Card) -> None:
    try:
        message = await delivery.to_table(interaction, card)
    except discord.NotFound:
        # The event came too late to be answered, as after a reconnect. The roll is saved, so it is shown.
        message = roll.message or await delivery.to_channel(interaction, roll.channel, card)
    history.link(request(interaction), roll, message)
