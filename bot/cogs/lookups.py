"""Odds, history and help. All are private, and none changes anything."""

import asyncio

from bot import delivery
from bot.cards import help as help_cards
from bot.cards.card import with_files
from bot.cards.rolls import history as history_cards
from bot.cards.rolls import odds as odds_cards
from bot.cogs.command import command
from bot.cogs.context import Interaction, request
from bot.cogs.options import CharacterName, CheckLine, FormatChoice, Member, PartyLine, RollerName, TopicName
from bot.play.rolls import history, odds
from bot.play.rolls.checks import CheckInput
from bot.play.tables import settings


@command(
    "odds", "what: strike vs hard", against="For a contest: a bonus such as +4 adv, or as in: Stephan: guile"
)
async def for_check(
    interaction: Interaction,
    what: CheckLine,
    character: CharacterName | None = None,
    against: str | None = None,
) -> None:
    """See the exact odds of a Check."""
    asked, ask = request(interaction), CheckInput(what, character)
    if against:
        card = await asyncio.to_thread(odds_cards.contest, await odds.for_contest(asked, ask, against))
    else:
        card = await asyncio.to_thread(odds_cards.odds, await odds.for_check(asked, ask))
    await delivery.to_invoker(interaction, card)


@command("odds", "what: intellect", what="The Check. Leave out the difficulty to be offered some")
async def for_party(interaction: Interaction, what: PartyLine) -> None:
    """See each party member's odds, and the chance that anyone succeeds."""
    secret = await odds.for_party(request(interaction), what)
    await delivery.to_sysadmin(interaction, secret.map(odds_cards.party))


@command("history", "format: CSV", character="Only this character's rolls", format_="Get them all as a file")
async def show_history(
    interaction: Interaction, character: RollerName | None = None, format_: FormatChoice | None = None
) -> None:
    """See this table's open rolls."""
    only = await history.character_named(request(interaction), character)
    if format_:
        files = await history.export(request(interaction), only, format_)
        await delivery.to_invoker(interaction, with_files("The open rolls here, oldest first.", files))
    else:
        await history_page(interaction, only, 0)


async def history_page(interaction: Interaction, character: int, number: int) -> None:
    shown = await history.page(request(interaction), character, number)
    await delivery.to_invoker(interaction, history_cards.page(shown), in_place=True)


@command("stats", member="Whose dice (the whole table's, unless you say)")
async def stats(interaction: Interaction, member: Member | None = None) -> None:
    """Are these dice rigged? Compare the faces seen with those expected."""
    tallies = await history.tallies(request(interaction), member)
    await delivery.to_invoker(interaction, await asyncio.to_thread(history_cards.stats, tallies, member))


@command("help")
async def show_help(interaction: Interaction) -> None:
    """Get going, as a player or as the SysAdmin."""
    table = await settings.here(request(interaction))
    await delivery.to_invoker(interaction, help_cards.overview(table, interaction.user.id))


@command("rules", "topic: luck", topic="Which rule")
async def rule(interaction: Interaction, topic: TopicName) -> None:
    """Read one rule, with this table's house rules."""
    await delivery.to_invoker(interaction, help_cards.rule(await settings.here(request(interaction)), topic))
