"""Buttons, menus and forms. Each holds only ids and reloads its state, so it outlives a restart."""

import re
from dataclasses import replace
from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.cards import refusals
from bot.cards.refusals import Cancel, Choose, Invite
from bot.delivery.controls import ID_PATTERN
from bot.interactions.bot_client import Interaction
from bot.interactions.cog import Cog, Command, Invitation, Question, run
from bot.interactions.context import Context
from bot.interactions.guard import serve
from bot.interactions.routes import handles
from bot.play import drafts
from bot.rules.refusal import Refusal


class Components(Cog):
    """Routes every click and form to its handler, and handles the buttons of a question."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.add_dynamic_items(_AnyControl)

    @handles(Choose)
    async def choose(self, ctx: Context, action: Choose) -> None:
        """Run the ambiguous command again, from the top, with the reading that was chosen."""
        question = await drafts.take(ctx.request, action.draft, Question)
        ctx.replace_clicked()
        ctx.request = replace(ctx.request, asked_about=question.character)
        await run(self._command(question.command), ctx, question.answered(action.index))

    @handles(Invite)
    async def invite(self, ctx: Context, action: Invite) -> None:
        invitation = await drafts.take(ctx.request, action.draft, Invitation)
        ctx.replace_clicked()
        ctx.request = replace(ctx.request, invited=invitation.members)
        await run(self._command(invitation.command), ctx, invitation.options)

    @handles(Cancel)
    async def cancel(self, ctx: Context, _action: Cancel) -> None:
        await ctx.to_invoker(refusals.CANCELLED, in_place=True)

    def _command(self, name: str) -> Command:
        commands = (each for each in self.bot.tree.walk_commands() if isinstance(each, app_commands.Command))
        return next(each for each in commands if each.qualified_name == name)


async def route(interaction: Interaction) -> None:
    """Serve a click or a form. Forms come straight from the gateway, since a restart forgets open ones."""
    data: Any = interaction.data
    routes = interaction.client.routes
    action = routes.action_of(data["custom_id"])

    async def work(ctx: Context) -> None:
        if action is None:
            raise Refusal("That button is from another version of me. Run its command again.")
        await routes.handler_of(action)(ctx, action)

    await serve(interaction, work, guild=getattr(action, "guild", None))


class _AnyControl(ui.DynamicItem[ui.Item[Any]], template=ID_PATTERN):
    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction[Any], item: ui.Item[Any], _match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await route(interaction)
