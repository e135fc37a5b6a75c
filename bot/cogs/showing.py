"""Showing a saved roll, or a board, to the right people. Several commands end here."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import discord

from bot import delivery
from bot.cards import calls, log, rolls
from bot.cards.card import Card
from bot.cogs.context import Interaction, has_left, request
from bot.play import board, history, rolling
from bot.play.rolling import Dispatch
from bot.records.roll import Roll
from bot.store.database import StoreError


async def show(interaction: Interaction, rolled: Roll | Dispatch) -> None:
    if isinstance(rolled, Roll):
        await in_the_open(interaction, rolled, rolls.roll(rolled))
        return
    # The roller hears first, so that neither their answer nor its timing depends on the direct messages.
    try:
        await delivery.to_invoker(interaction, rolls.for_roller(rolled.for_roller))
    finally:
        await to_the_sysadmins(interaction, rolled)


async def in_the_open(interaction: Interaction, roll: Roll, card: Card) -> None:
    try:
        message = await delivery.to_table(interaction, card)
    except discord.NotFound:
        # The event came too late to be answered, as after a reconnect. The roll is saved, so it is shown.
        message = roll.message or await delivery.to_channel(interaction, roll.channel, card)
    history.link(request(interaction), roll, message)


async def to_the_sysadmins(interaction: Interaction, sent: Dispatch, already: Collection[int] = ()) -> None:
    guild = request(interaction).guild
    others = [
        each
        for each in sent.sysadmins
        if each not in already and not await has_left(interaction.client, guild, each)
    ]
    reached = [*already, *await delivery.to_sysadmins(interaction, others, sent.secret.map(log.hidden))]
    with suppress(StoreError):  # at worst, they are pointed to a roll that they have already seen
        await rolling.delivered(request(interaction), sent, reached)


async def refresh_board(interaction: Interaction, call: int) -> None:
    """One redraw at a time, each from the store, so that the last to land has everyone's roll."""
    async with interaction.client.board_locks.setdefault(call, asyncio.Lock()):
        now = await board.current(request(interaction), call)
        clicked = interaction.message
        if (
            clicked
            and clicked.id == (now.message or clicked.id)
            and not delivery.clicked_in_private(interaction)
        ):
            await delivery.redraw_clicked(interaction, calls.board(now))
        else:
            await delivery.redraw(interaction, now.channel, now.message, calls.board(now))
