"""/gm amend, the "Amend roll" message command, and a hidden roll's Amend button."""

import re

import discord
from discord import app_commands

from bot.cards.card import notice
from bot.cards.characters import status
from bot.cards.rolls import amend as cards
from bot.cards.rolls import log as log_cards
from bot.cards.rolls.amend import Amend, SaveAmendment
from bot.interactions.bot_client import Interaction
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.guard import serve
from bot.interactions.routes import handles
from bot.play.rolls import amend, amendable, log
from bot.play.rolls.amend import Correction
from bot.rules.refusal import Refusal, quote


class GmAmend(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.tree.add_command(app_commands.ContextMenu(name="Amend roll", callback=self._from_menu))

    @command("amend", message="A link to the roll's message (the latest in this channel, unless you say)")
    async def amend(self, ctx: Context, message: str | None = None) -> None:
        """Correct an open roll's bonus, difficulty or damage, or have it redone."""
        found = re.search(r"(?<!\d)(\d{1,18}|[1-8]\d{18})\s*$", message or "")
        if message and not found:
            raise Refusal(
                f"{quote(message)} isn't a message. Use Copy Message Link on the roll, or leave this out."
            )
        await self._open_for_message(ctx, int(found[1]) if found else None)

    @handles(Amend)
    async def amend_hidden(self, ctx: Context, action: Amend) -> None:
        await ctx.open_form((await amendable.hidden_roll(ctx.request, action.roll)).map(cards.form))

    @handles(SaveAmendment)
    async def save_amendment(self, ctx: Context, action: SaveAmendment) -> None:
        form = ctx.filled
        correction = Correction(
            whose=form.get("whose") or form.get("group", ""),
            bonus=form.get("bonus", ""),
            difficulty=form.get("difficulty", ""),
            amount=form.get("amount", ""),
            redo=form.get("redo", ""),
            offered=action.offered,
        )
        done = await amend.amend(ctx.request, action.record, correction, whole_call=bool(action.whole_call))
        word = "Redone." if done.is_redo else "Amended."
        if done.dropped_amount:
            word += " Its damage is as rolled, so amend the new roll if that needs setting again."
        if ctx.clicked_in_private:
            entry = await log.entry(ctx.request, action.record)
            await ctx.to_invoker(entry.map(log_cards.hidden), in_place=True)
        if done.followed:
            await ctx.to_invoker(done.followed.map(lambda shown: status.in_private(shown, word)))
        elif done.dropped_amount or not ctx.clicked_in_private:
            await ctx.to_invoker(notice(word))

    async def _from_menu(self, interaction: Interaction, message: discord.Message) -> None:
        controls = (each for row in message.components for each in getattr(row, "children", ()))
        actions = (self.bot.routes.action_of(getattr(each, "custom_id", None) or "") for each in controls)
        own = next((action for action in actions if isinstance(action, Amend)), None)
        await serve(
            interaction,
            lambda ctx: self.amend_hidden(ctx, own) if own else self._open_for_message(ctx, message.id),
        )

    async def _open_for_message(self, ctx: Context, message: int | None) -> None:
        await ctx.open_form((await amendable.shown_in(ctx.request, message)).map(cards.form))
