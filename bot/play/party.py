"""One line for several characters, whose sheets and even rule sets may differ."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.play import cast
from bot.play.request import Request
from bot.play.rolling import Side, side_of
from bot.play.secret import Secret
from bot.play.tables import Overview
from bot.records.character import Character
from bot.records.roll import Skipped
from bot.records.table import Table
from bot.rules import games
from bot.rules.refusal import Refusal
from bot.rules.words import NO_FIELDS, Fields


class Lineup(NamedTuple):
    sides: list[Side]
    skipped: list[Skipped]


def read(
    text: str, characters: Sequence[Character], table: Table, fields: Fields = NO_FIELDS
) -> list[games.Line]:
    """The line under each rule set present. The table's own decides what is refused or asked."""
    sheets = [each.sheet for each in characters]
    main, *others = sorted(
        {sheet.rules for sheet in sheets} or {table.rules}, key=lambda rules: rules != table.rules
    )
    lines = [games.read(main, text, sheets, fields)]
    for rules in others:
        with suppress(Refusal):
            lines.append(games.read(rules, text, sheets, fields))
    return lines


def side(character: Character, lines: Sequence[games.Line], table: Table) -> Side:
    return side_of(
        character, next((each for each in lines if each.rules == character.sheet.rules), lines[0]), table
    )


def line_up(characters: Sequence[Character], lines: Sequence[games.Line], table: Table) -> Lineup:
    """Everyone who can make the Check, and why the others can't."""
    lineup = Lineup([], [])
    for character in characters:
        try:
            lineup.sides.append(side(character, lines, table))
        except Refusal as refusal:
            lineup.skipped.append(Skipped(cast.who(character), str(refusal)))
    if not lineup.sides:
        raise Refusal(
            f"{lineup.skipped[0].who.name}: {lineup.skipped[0].reason}" if characters else cast.NO_PARTY
        )
    return lineup


async def overview(request: Request) -> Secret[Overview]:
    async with request.reading() as server:
        table, _ = await request.sysadmin_seat(server)
        party = await server.characters.party(table.place)
    if not party:
        raise Refusal(cast.NO_PARTY)
    return Secret(Overview(table, party))


async def npcs(request: Request) -> Secret[list[Character]]:
    async with request.reading() as server:
        table, _ = await request.sysadmin_seat(server)
        return Secret(await server.characters.npcs(table.place))


async def npc_named(request: Request, typed: str) -> str:
    """Settle a name among the NPCs alone, and give it as the /character commands know it."""
    async with request.reading() as server:
        table, _ = await request.sysadmin_seat(server)
        called = cast.handles(await cast.playable(server, request, table), request)
    npc = cast.choose(
        typed.removesuffix(" (NPC)"), [each for each in called.values() if each.is_npc], request
    )
    return next(handle for handle, each in called.items() if each == npc)
