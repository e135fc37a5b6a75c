"""The party: who is in it, and one line read for all of their sheets."""

from collections.abc import Sequence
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


class Lineup(NamedTuple):
    sides: list[Side]
    skipped: list[Skipped]


def read(text: str, characters: Sequence[Character], table: Table) -> games.Line:
    return games.read(table.rules, text, [each.sheet for each in characters])


def line_up(characters: Sequence[Character], line: games.Line, table: Table) -> Lineup:
    """Everyone who can make the Check, and why the others can't."""
    lineup = Lineup([], [])
    for character in characters:
        try:
            lineup.sides.append(side_of(character, line, table))
        except Refusal as refusal:
            lineup.skipped.append(Skipped(cast.who(character), str(refusal)))
    if not lineup.sides:
        raise Refusal(
            f"{lineup.skipped[0].who.name}: {lineup.skipped[0].reason}" if characters else cast.NO_PARTY
        )
    return lineup


async def drop_departed(request: Request) -> None:
    """Before a SysAdmin acts on the whole party, take out those who have left the server."""
    async with request.reading() as server:
        party = await server.characters.party(await request.sysadmin_table(server))
    if departed := await request.directory.departed({each.owner for each in party if each.owner}):
        async with request.store.writing(request.guild) as server:
            await server.tables.remove_members(departed)


async def overview(request: Request) -> Secret[Overview]:
    await drop_departed(request)
    async with request.reading() as server:
        table = await request.sysadmin_table(server)
        party = await server.characters.party(table)
    if not party:
        raise Refusal(cast.NO_PARTY)
    return Secret(Overview(table, party))


async def npcs(request: Request) -> Secret[list[Character]]:
    async with request.reading() as server:
        table = await request.sysadmin_table(server)
        return Secret(await server.characters.npcs(table.place))


async def npc_named(request: Request, typed: str) -> str:
    """Settle a name among the NPCs alone, and give it as the /character commands know it."""
    async with request.reading() as server:
        table = await request.sysadmin_table(server)
        called = cast.handles(await cast.playable(server, request, table), request)
    npc = cast.choose(
        typed.removesuffix(" (NPC)"), [each for each in called.values() if each.is_npc], request
    )
    return next(handle for handle, each in called.items() if each == npc)
