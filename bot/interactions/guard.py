"""Every command, click and form is served here, so none can go unanswered or fail in public."""

from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from bot.cards import refusals
from bot.delivery import failures
from bot.delivery.render import render
from bot.delivery.reply import Reply
from bot.errors import StoreError
from bot.interactions.bot_client import Interaction
from bot.interactions.context import Context
from bot.play.messages.outbox import Stale
from bot.rules.refusal import Refusal

Work = Callable[[Context], Awaitable[None]]


async def serve(interaction: Interaction, work: Work, guild: int | None = None) -> None:
    admission = interaction.client.admission
    if admission.is_repeat(interaction.id):
        return
    with admission.under_way(), closing(Reply(interaction, interaction.client.sender.rush)) as reply:
        try:
            admission.admit(interaction.user.id)
            is_double_tap = interaction.message is not None and admission.is_double_tap(
                interaction.message.id
            )
            ctx = Context(interaction, await interaction.client.new_request(interaction, guild), reply)
        except failures.REQUEST_ERRORS as error:
            cause = failures.explain(error).cause
            await _tell_of(Refusal(f"Nothing was done: {cause} Try again in a moment."), reply)
            return
        except Exception as error:  # noqa: BLE001
            await _tell_of(error, reply)
            return
        try:
            await work(ctx)
        except Exception as error:  # noqa: BLE001
            # After a double tap, the message may already show the first tap's answer, with other buttons.
            if isinstance(error, Stale) and (error.subject or not is_double_tap):
                with suppress(StoreError, *failures.REQUEST_ERRORS):
                    await ctx.redraw_stale(error)
            await _tell_of(error, reply)
        try:
            await ctx.finish()
        except Exception as error:  # noqa: BLE001
            failures.report(error)


async def _tell_of(error: Exception, reply: Reply) -> None:
    symbols = reply.interaction.client.symbols
    if isinstance(error, Refusal):
        card = refusals.refusal(error)
    else:
        failures.report(error)
        if reply.is_lost:
            return
        card = refusals.STORE_DOWN if isinstance(error, StoreError) else refusals.BROKEN
    try:
        for page in render(card, symbols):
            await reply.privately(page)
    except Exception as unanswerable:  # noqa: BLE001
        failures.report(unanswerable)
