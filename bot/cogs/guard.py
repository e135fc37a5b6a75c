"""Every command, click and form is served here, so none can go unanswered or fail in public."""

import logging
import traceback
from collections.abc import Awaitable, Callable

import discord

from bot import delivery
from bot.cards import refusals
from bot.cards.card import Card
from bot.cogs.context import Interaction, attach_request
from bot.rules.refusal import Refusal
from bot.store.database import StoreError

log = logging.getLogger("checkwright")

_TOO_LATE = (10062, 40060)  # expired, or already answered by an earlier delivery of the same event


async def serve(
    interaction: Interaction, work: Callable[[], Awaitable[None]], guild: int | None = None
) -> None:
    door = interaction.client.door
    if door.is_repeat(interaction.id):
        return
    with door.inside(), delivery.in_time(interaction):
        try:
            door.admit(interaction.user.id)
            await attach_request(interaction, guild)
            await work()
        except Exception as error:  # noqa: BLE001
            await _apologise(interaction, error)


def report(error: Exception) -> None:
    """Log where it failed, but not its message, which may quote a sheet or a hidden roll."""
    if isinstance(error, StoreError):
        log.warning("The database is unavailable: %s", error)
    elif isinstance(error, discord.HTTPException):
        log.warning("Discord refused a request: status %s, code %s", error.status, error.code)
    else:
        log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


async def _apologise(interaction: Interaction, error: Exception) -> None:
    card: Card
    if isinstance(error, Refusal):
        card = refusals.refusal(error)
    else:
        report(error)
        card = refusals.STORE_DOWN if isinstance(error, StoreError) else refusals.BROKEN
    if isinstance(error, discord.HTTPException) and error.code in _TOO_LATE:
        return
    try:
        await delivery.to_invoker(interaction, card)
    except Exception as unanswerable:  # noqa: BLE001
        report(unanswerable)
