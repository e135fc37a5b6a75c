"""Every command, click and form is served here, so none can go unanswered or fail in public."""

from collections.abc import Awaitable, Callable

import discord

from bot import delivery
from bot.cards import refusals
from bot.cards.card import Card, notice
from bot.cogs.context import Interaction, attach_request, send_owed
from bot.delivery.failures import report
from bot.delivery.render import render
from bot.delivery.reply import reply_to
from bot.errors import StoreError
from bot.rules.refusal import Refusal

_TOO_LATE = (10062, 40060)  # expired, or already answered by an earlier delivery of the same event


async def serve(
    interaction: Interaction, work: Callable[[], Awaitable[None]], guild: int | None = None
) -> None:
    admission = interaction.client.admission
    if admission.is_repeat(interaction.id):
        return
    with admission.inside(), delivery.in_time(interaction):
        try:
            admission.admit(interaction.user.id)
            await attach_request(interaction, guild)
            await work()
        except Exception as error:  # noqa: BLE001
            await _tell_of_error(interaction, error)
        await _finish(interaction)


async def _finish(interaction: Interaction) -> None:
    """Send what is still owed, and make sure that the interaction has had an answer."""
    try:
        outcomes = await send_owed(interaction) if "request" in interaction.extras else []
        delay = next((each.cause for each in outcomes if each.state == "delayed"), None)
        (otherwise,) = render(refusals.delayed(delay) if delay else notice("Done."))
        await reply_to(interaction).finish(otherwise)
    except Exception as error:  # noqa: BLE001
        report(error)


async def _tell_of_error(interaction: Interaction, error: Exception) -> None:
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
