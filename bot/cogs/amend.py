"""Amending a roll: from its message's menu, by command, or from a hidden roll's card."""

import re

import discord

from bot import delivery
from bot.cards import log, rolls
from bot.cards.card import Action, notice
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, filled, request
from bot.cogs.guard import serve
from bot.delivery.controls import target_of
from bot.play import amend
from bot.play import log as hidden_log
from bot.play.amend import Amended, Correction
from bot.records.roll import Roll
from bot.rules.refusal import Refusal, quote


async def from_menu(interaction: Interaction, message: discord.Message) -> None:
    ids = (
        getattr(each, "custom_id", "") for row in message.components for each in getattr(row, "children", ())
    )
    own = next((target for target in map(target_of, ids) if target and target.action is Action.AMEND), None)
    await serve(
        interaction, lambda: from_card(interaction, *own.ids) if own else _open(interaction, message.id)
    )


@command("amend", message="A link to the roll's message (the latest open roll, unless you say)")
async def by_command(interaction: Interaction, message: str | None = None) -> None:
    """Correct an open roll's bonus or difficulty. Its dice stay."""
    found = re.search(r"(?<!\d)(\d{1,18}|[1-8]\d{18})\s*$", message or "")
    if message and not found:
        raise Refusal(
            f"{quote(message)} isn't a message. Use Copy Message Link on the roll, or leave this out."
        )
    await _open(interaction, int(found[1]) if found else None)


async def from_card(interaction: Interaction, _guild: int, roll: int) -> None:
    secret = await hidden_log.entry(request(interaction), roll)
    await delivery.ask(interaction, secret.map(lambda hidden: log.amend_form([hidden.roll])))


async def save(interaction: Interaction, _guild: int, roll: int, whole_board: int) -> None:
    form = filled(interaction)
    correction = Correction(*(form.get(field, "") for field in Correction._fields))
    amended = await amend.amend(request(interaction), roll, correction, whole_board=bool(whole_board))
    if amended.hidden:
        await delivery.to_sysadmin(interaction, amended.hidden.map(log.hidden), in_place=True)
    if amended.public:
        await _show(interaction, amended, amended.public)


async def _open(interaction: Interaction, message: int | None) -> None:
    await delivery.ask(interaction, log.amend_form(await amend.shown_in(request(interaction), message)))


async def _show(interaction: Interaction, amended: Amended, roll: Roll) -> None:
    """Change the card where it stands. Where that can't be done, or it has none of its own, post it."""
    card = rolls.roll(roll)
    if roll.call:
        await showing.refresh_board(interaction, roll.call)
    if not amended.on_board and await delivery.redraw(interaction, roll.channel, roll.message, card):
        if not amended.hidden:
            await delivery.to_invoker(interaction, notice("Amended. The card now says what changed."))
    elif interaction.channel_id == roll.channel:
        await delivery.to_table(interaction, card)
    else:
        await delivery.to_invoker(interaction, notice("Amended."))
        await delivery.to_channel(interaction, roll.channel, card)
