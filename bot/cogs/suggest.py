"""Autocomplete. discord.py skips every check for it, so it goes through `play` like a command."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from discord import app_commands

from bot.cards.topics import TOPICS
from bot.cogs.context import Interaction, attach_request, request
from bot.delivery.failures import report
from bot.delivery.markdown import length
from bot.play import suggestions
from bot.play.rolls import history
from bot.play.rolls.checks import CheckInput
from bot.play.suggestions import Among, matching
from bot.play.tables import settings
from bot.rules.refusal import Choice, Refusal
from bot.rules.words import CheckOptions

Source = Callable[[Interaction, str], Awaitable[list[Choice]]]

_LONGEST = 100
_SECONDS = 2.5


async def offer(interaction: Interaction, source: Source, typed: str) -> list[app_commands.Choice[Any]]:
    """A line is never cut to fit: it loses its hint, or isn't offered."""
    if length(typed) > _LONGEST or not interaction.client.admission.keystrokes.allows(interaction.user.id):
        return []
    try:
        async with asyncio.timeout(_SECONDS):
            await attach_request(interaction)
            found = await source(interaction, typed)
    except (Refusal, TimeoutError):
        return []
    except Exception as error:  # noqa: BLE001
        report(error)
        return []
    return [
        app_commands.Choice(name=label if length(label) <= _LONGEST else value, value=value)
        for label, value in found
        if length(value) <= _LONGEST
    ]


async def lines(interaction: Interaction, typed: str) -> list[Choice]:
    given = vars(interaction.namespace)
    numbers = (given.get(name) for name in ("advantage", "disadvantage", "bonus"))
    fields = CheckOptions(
        given.get("difficulty"),
        given.get("attribute"),
        *(each if isinstance(each, int) else None for each in numbers),
    )
    return await suggestions.lines(
        request(interaction), CheckInput(typed, given.get("character") or None, fields)
    )


async def party_lines(interaction: Interaction, typed: str) -> list[Choice]:
    if interaction.namespace.character:
        return await lines(interaction, typed)
    return await suggestions.party_lines(request(interaction), typed)


def characters(among: Among) -> Source:
    async def source(interaction: Interaction, typed: str) -> list[Choice]:
        return matching(typed, await suggestions.characters(request(interaction), among))

    return source


async def opponents(interaction: Interaction, typed: str) -> list[Choice]:
    """Complete the last name of a list."""
    earlier, comma, last = typed.rpartition(",")
    names = ["party", *await suggestions.characters(request(interaction), "playable")]
    whole = [f"{earlier}{comma} {name}".strip() for name, _ in matching(last, names)]
    return [Choice(each, each) for each in whole]


async def rollers(interaction: Interaction, typed: str) -> list[Choice]:
    return matching(typed, list(await history.characters(request(interaction))))


async def entries(interaction: Interaction, typed: str) -> list[Choice]:
    return matching(
        typed, await suggestions.entries(request(interaction), interaction.namespace.character or None)
    )


async def topics(interaction: Interaction, typed: str) -> list[Choice]:
    return matching(typed, list(TOPICS[(await settings.here(request(interaction))).rules]))
