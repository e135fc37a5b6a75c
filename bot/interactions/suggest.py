"""Autocomplete. discord.py skips every check for it, so it goes through `play` like a command."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from discord import app_commands

from bot.cards.topics import OTHER_NAMES, TOPICS
from bot.delivery.failures import report
from bot.delivery.markdown import length
from bot.interactions.bot_client import Interaction
from bot.play import suggestions
from bot.play.characters.choosing import names_several
from bot.play.request import Request
from bot.play.rolls import history
from bot.play.rolls.checks import CheckInput
from bot.play.suggestions import Among, matching
from bot.play.tables import settings
from bot.rules.lines.options import CheckOptions
from bot.rules.refusal import Choice, Refusal
from bot.rules.text.names import as_choices, starting

Options = Mapping[str, Any]
Source = Callable[[Request, Options, str], Awaitable[list[Choice]]]
"""Given the options filled in so far and the text being typed, returns what to offer."""

_LONGEST = 100
_SECONDS = 2.5


async def offer(interaction: Interaction, source: Source, typed: str) -> list[app_commands.Choice[Any]]:
    """Return a source's suggestions. A line is never cut to fit: it loses its hint, or isn't offered."""
    if length(typed) > _LONGEST or not interaction.client.admission.keystrokes.allows(interaction.user.id):
        return []
    try:
        async with asyncio.timeout(_SECONDS):
            request = await interaction.client.new_request(interaction)
            found = await source(request, vars(interaction.namespace), typed)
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


async def lines(request: Request, given: Options, typed: str, *, hidden: bool = False) -> list[Choice]:
    numbers = (given.get(name) for name in ("advantage", "disadvantage", "bonus"))
    fields = CheckOptions(
        given.get("difficulty"),
        given.get("attribute"),
        *(each if isinstance(each, int) else None for each in numbers),
    )
    return await suggestions.lines(
        request, CheckInput(typed, given.get("character") or None, fields), hidden=hidden
    )


async def party_lines(request: Request, given: Options, typed: str) -> list[Choice]:
    if given.get("character") and not names_several(given["character"]):
        return await lines(request, given, typed, hidden=True)
    return await suggestions.party_lines(request, typed)


async def dice(request: Request, _given: Options, typed: str) -> list[Choice]:
    return await suggestions.dice(request, typed)


async def saved_names(request: Request, _given: Options, typed: str) -> list[Choice]:
    return matching(typed, await suggestions.saved_names(request))


def characters(among: Among) -> Source:
    async def source(request: Request, _given: Options, typed: str) -> list[Choice]:
        return matching(typed, await suggestions.characters(request, among))

    return source


async def several(request: Request, _given: Options, typed: str) -> list[Choice]:
    return _last_of_a_list(typed, await suggestions.characters(request, "playable", with_party=True))


async def npcs_for_a_fight(request: Request, _given: Options, typed: str) -> list[Choice]:
    return _last_of_a_list(typed, await suggestions.npcs_for_a_fight(request))


async def for_a_scene(request: Request, _given: Options, typed: str) -> list[Choice]:
    return _last_of_a_list(typed, await suggestions.for_a_scene(request))


def _last_of_a_list(typed: str, names: list[str]) -> list[Choice]:
    """Complete the last name of a list."""
    earlier, comma, last = typed.rpartition(",")
    whole = [f"{earlier}{comma} {name}".strip() for name, _ in matching(last, names)]
    return [Choice(each, each) for each in whole]


async def rollers(request: Request, _given: Options, typed: str) -> list[Choice]:
    return matching(typed, list(await history.characters(request)))


async def entries(request: Request, given: Options, typed: str) -> list[Choice]:
    return matching(typed, await suggestions.entries(request, given.get("character") or None))


async def topics(request: Request, _given: Options, typed: str) -> list[Choice]:
    own = TOPICS[(await settings.here(request)).rules]
    meant = [OTHER_NAMES[each] for each in starting(typed, OTHER_NAMES) if OTHER_NAMES[each] in own]
    return list(dict.fromkeys([*matching(typed, list(own)), *as_choices(meant)]))
