"""Amending a roll: from its message's menu, by command, or from a hidden roll's card."""

import re

import discord

from bot import delivery
from bot.cards.card import Action, notice
from bot.cards.rolls import amend as cards
from bot.cards.rolls import log
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, filled, request, send_owed
from bot.cogs.guard import serve
from bot.delivery.controls import target_of
from bot.delivery.reply import reply_to
from bot.play.rolls import amend
from bot.play.rolls import log as hidden_log
from bot.play.rolls.amend import Correction
from bot.play.rolls.copies import RollCard
from bot.rules.refusal import Refusal, quote


async def from_menu(interaction: Interaction, message: discord.Message) -> None:
    ids = (
        getattr(each, "custom_id", None) or ""
        for row in message.components
        for each in getattr(row, "children", ())
    )
    own = next((target for target in map(target_of, ids) if target and target.action is Action.AMEND), None)
    await serve(
        interaction, lambda: from_card(interaction, *own.ids) if own else _open(interaction, message.id)
    )


@command("amend", message="A link to the roll's message (the latest in this channel, unless you say)")
async def by_command(interaction: Interaction, message: str | None = None) -> None:
    """Correct an open roll's bonus or difficulty. Its dice stay."""
    found = re.search(r"(?<!\d)(\d{1,18}|[1-8]\d{18})\s*$", message or "")
    if message and not found:
        raise Refusal(
            f"{quote(message)} isn't a message. Use Copy Message Link on the roll, or leave this out."
        )
    await _open(interaction, int(found[1]) if found else None)


async def from_card(interaction: Interaction, _guild: int, roll: int) -> None:
    await delivery.ask(interaction, (await amend.hidden_roll(request(interaction), roll)).map(cards.form))


async def save(interaction: Interaction, _guild: int, id_: int, whole_call: int) -> None:
    form = filled(interaction)
    correction = Correction(
        form.get("whose") or form.get("group", ""), form.get("bonus", ""), form.get("difficulty", "")
    )
    await amend.amend(request(interaction), id_, correction, whole_call=bool(whole_call))
    outcomes = await send_owed(interaction)
    if reply_to(interaction).clicked_in_private:
        secret = await hidden_log.entry(request(interaction), id_)
        await delivery.to_sysadmin(interaction, secret.map(log.hidden), in_place=True)
    elif not any(each.state == "failed" and isinstance(each.subject, RollCard) for each in outcomes):
        await delivery.to_invoker(interaction, notice("Amended."))
    elif (
        roll := await amend.public_roll(request(interaction), id_)
    ) and roll.channel == interaction.channel_id:
        await showing.show(interaction, roll)


async def _open(interaction: Interaction, message: int | None) -> None:
    await delivery.ask(interaction, (await amend.shown_in(request(interaction), message)).map(cards.form))
