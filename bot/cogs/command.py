"""What makes a function a slash command: the guard, its options' descriptions, and buttons for any Doubt."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from bot import delivery
from bot.cards import refusals
from bot.cards.card import MENU_SIZE
from bot.cards.rolls import log as log_cards
from bot.cogs.context import Interaction, request, send_owed
from bot.cogs.guard import serve
from bot.cogs.options import DESCRIPTIONS
from bot.errors import StoreError
from bot.play import drafts
from bot.play.messages import sending
from bot.rules.refusal import Ambiguity, Refusal

Handler = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]
Options = dict[str, Any]


@dataclass(frozen=True)
class _Question(drafts.Draft):
    """A command that is waiting to run again, with `option` set to one of `values`."""

    command: str
    options: Options
    option: str
    values: list[str]


def command(name: str, example: str = "", /, **descriptions: str) -> Callable[[Handler], Command]:
    """The docstring is the command's description. `example` is for the docs, and the tests run it."""

    def build(handler: Handler) -> Command:
        @wraps(handler)
        async def callback(interaction: Interaction, **options: Any) -> None:  # noqa: ANN401
            await serve(interaction, lambda: _invoked(interaction, built, options))

        _, *parameters = inspect.signature(handler).parameters
        described = {each: (DESCRIPTIONS | descriptions)[each] for each in parameters}
        renamed = {each: each.removesuffix("_") for each in parameters if each.endswith("_")}
        app_commands.describe(**described)(app_commands.rename(**renamed)(callback))
        extras = {"handler": handler, "example": example}
        built: Command = app_commands.command(name=name, extras=extras)(callback)
        return built

    return build


async def choose(interaction: Interaction, draft: int, index: int) -> None:
    """Run the doubtful command again, from the top, with the reading that was chosen."""
    question = await drafts.take(request(interaction), draft, _Question)
    commands = interaction.client.tree.walk_commands()
    (again,) = (each for each in commands if each.qualified_name == question.command)
    delivery.replace_clicked(interaction)
    await _run(interaction, again, question.options | {question.option: question.values[index]})


async def _invoked(interaction: Interaction, invoked: Command, options: Options) -> None:
    for value in vars(interaction.namespace).values():
        if getattr(value, "bot", False):
            raise Refusal("is a bot. Choose a person.", about=value.id)
    await _run(interaction, invoked, options)
    if invoked.root_parent and invoked.root_parent.name == "gm":
        await _mention_unread(interaction)


async def _run(interaction: Interaction, invoked: Command | app_commands.Group, options: Options) -> None:
    try:
        await invoked.extras["handler"](interaction, **options)
    except Ambiguity as ambiguity:
        if not (ambiguity.choices and ambiguity.option in options):
            raise
        values = [choice.value for choice in ambiguity.choices[:MENU_SIZE]]
        draft = await drafts.keep(
            request(interaction), _Question(invoked.qualified_name, options, ambiguity.option, values)
        )
        await delivery.to_invoker(interaction, refusals.question(ambiguity, draft))


async def _mention_unread(interaction: Interaction) -> None:
    """If this fails, the rolls stay unread and are mentioned next time."""
    if interaction.response.type is not discord.InteractionResponseType.modal:
        with suppress(StoreError):
            await send_owed(interaction)
            if waiting := await sending.waiting(request(interaction)):
                await delivery.to_sysadmin(interaction, waiting.map(log_cards.waiting))
                await sending.clear_waiting(request(interaction))
