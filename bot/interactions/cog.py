"""The base of every cog, and the decorator that makes a method a slash command."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cards import refusals
from bot.interactions.bot_client import BotClient, Interaction
from bot.interactions.context import Context
from bot.interactions.guard import serve
from bot.interactions.options import DESCRIPTIONS
from bot.play import drafts
from bot.play.characters import access
from bot.play.tables.threads import Outsiders
from bot.rules.refusal import MOST_CHOICES, Ambiguity, Refusal

Command = app_commands.Command[Any, ..., None]
Options = dict[str, Any]


class Cog(commands.Cog):
    """A feature: its `@command` methods, and the `@handles` methods of its buttons, menus and forms."""

    def __init__(self, bot: BotClient) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.bot.routes.add(self)


@dataclass(frozen=True)
class Question(drafts.Draft):
    """A command that is waiting to run again, with `option` set to one of `values`, and those in `also`."""

    command: str
    options: Options
    option: str
    values: list[str]
    also: list[dict[str, str]] = field(default_factory=list)
    character: int | None = None  # who was active, in case the member switches before they answer

    def answered(self, index: int) -> Options:
        return self.options | {self.option: self.values[index]} | (self.also[index] if self.also else {})


@dataclass(frozen=True)
class Invitation(drafts.Draft):
    """A command that is waiting to run again, with leave to bring members into a private thread."""

    command: str
    options: Options
    members: tuple[int, ...]


def command(
    name: str, example: str = "", group: app_commands.Group | None = None, /, **descriptions: str
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a slash command that runs under the guard, and asks with buttons about any Ambiguity.

    The docstring is its description. `example` is for the docs, and the tests run it.
    """

    def build(handler: Callable[..., Awaitable[None]]) -> Command:
        @wraps(handler)
        async def callback(_cog: Cog, interaction: Interaction, **options: Any) -> None:  # noqa: ANN401
            await serve(interaction, lambda ctx: _invoke(interaction, ctx, options))

        _self, _ctx, *parameters = inspect.signature(handler).parameters
        described = {each: (DESCRIPTIONS | descriptions)[each] for each in parameters}
        renamed = {each: each.removesuffix("_") for each in parameters if each.endswith("_")}
        app_commands.describe(**described)(app_commands.rename(**renamed)(callback))
        make: Any = group.command if group else app_commands.command
        built: Command = make(name=name, extras={"handler": handler, "example": example})(callback)
        return built

    return build


async def run(invoked: Command, ctx: Context, options: Options) -> None:
    """Run a command's handler. If an option could mean several things, ask which."""
    try:
        await invoked.extras["handler"](invoked.binding, ctx, **options)
    except Outsiders as outsiders:
        members = (*ctx.request.invited, *outsiders.members)
        draft = await drafts.keep(ctx.request, Invitation(invoked.qualified_name, options, members))
        await ctx.to_invoker(refusals.invitation(outsiders, draft))
    except Ambiguity as ambiguity:
        also = [dict(each) for each in ambiguity.also]
        if not ambiguity.choices or {ambiguity.option}.union(*also) - options.keys():
            raise
        values = [choice.value for choice in ambiguity.choices[:MOST_CHOICES]]
        character = await access.active_id(ctx.request)
        question = Question(invoked.qualified_name, options, ambiguity.option, values, also, character)
        draft = await drafts.keep(ctx.request, question)
        await ctx.to_invoker(refusals.question(ambiguity, draft))


async def _invoke(interaction: Interaction, ctx: Context, options: Options) -> None:
    for value in vars(interaction.namespace).values():
        if getattr(value, "bot", False):
            raise Refusal("is a bot. Choose a person.", about=value.id)
    if isinstance(interaction.command, app_commands.Command):
        await run(interaction.command, ctx, options)
