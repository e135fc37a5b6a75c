"""Setting up a table: its bounds, rule set, SysAdmins and house rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.play.request import Request
from bot.records.character import Character
from bot.records.table import SERVER, Scope, Table
from bot.rules import limits
from bot.rules.games import Rules
from bot.rules.refusal import Choice, Doubt, Refusal
from bot.store.server import Server


class Overview(NamedTuple):
    table: Table
    party: list[Character]


class SetUp(NamedTuple):
    overview: Overview
    to_warn: Sequence[int]


async def here(request: Request) -> Table:
    return (await request.own_seat()).table


async def overview(request: Request) -> Overview:
    async with request.reading() as server:
        table, _ = await request.seat(server)
        return Overview(table, await server.characters.party(table.place))


async def set_up(request: Request, sysadmin: int | None, rules: Rules | None, scope: Scope | None) -> SetUp:
    """Open a table, or change one. Changing one never appoints the invoker unasked: they may be a player."""
    if not request.manages_server:
        raise Refusal("Setting up a table takes the Manage Server permission. Ask someone who has it.")
    spot = request.spot
    place = {"category": spot.category, "channel": spot.channel}.get(scope or "server", SERVER)
    if place is None:
        raise Refusal("This channel is in no category. Choose this channel or the server as the scope.")
    async with request.writing() as server:
        nearest, _ = await request.seat(server)
        if scope is None and nearest.place != SERVER:
            choices = [Choice(f"This {nearest.scope}'s", nearest.scope), Choice("The server's", "server")]
            raise Doubt(
                f"This {nearest.scope} has a table of its own. Which table do you mean?", choices, "scope"
            )
        existing = await server.tables.get(place)
        before = existing or Table(place, scope or "server")
        table = replace(before, rules=rules or before.rules)
        if sysadmin or not table.sysadmins:
            table = _appointed(table, sysadmin or request.member)
        await server.tables.save(table)
        if existing is None and place != SERVER:
            await server.tables.inherit_party(table, nearest.place if scope == "channel" else SERVER)
        return SetUp(Overview(table, await server.characters.party(place)), _to_warn(request, before, table))


async def add_sysadmin(request: Request, member: int) -> Sequence[int]:
    """Gives the SysAdmins to warn."""
    async with request.writing() as server:
        before = await governed(server, request)
        if member in before.sysadmins:
            raise Refusal("is already a SysAdmin of this table.", about=member)
        table = _appointed(before, member)
        await server.tables.save(table)
        return _to_warn(request, before, table)


async def remove_sysadmin(request: Request, member: int) -> Table:
    async with request.writing() as server:
        table = await governed(server, request)
        if member not in table.sysadmins:
            raise Refusal("isn't a SysAdmin of this table. /table show names those who are.", about=member)
        table = dismissed(table, member)
        await server.tables.save(table)
        return table


async def set_house_rules(request: Request, changes: dict[str, Any]) -> Table:
    async with request.writing() as server:
        table = await governed(server, request)
        table = replace(table, house=replace(table.house, **changes))
        await server.tables.save(table)
        return table


async def governed(server: Server, request: Request) -> Table:
    """This table, for a member who may change it. That is no right to its secrets."""
    table, _ = await request.seat(server)
    if not (request.manages_server or request.runs(table)):
        raise Refusal("Only this table's SysAdmin, or someone with Manage Server, can change it. Ask them.")
    return table


def dismissed(table: Table, member: int) -> Table:
    return replace(table, sysadmins=tuple(each for each in table.sysadmins if each != member))


def _appointed(table: Table, member: int) -> Table:
    sysadmins = tuple(dict.fromkeys((*table.sysadmins, member)))
    limits.at_most("SysAdmins at a table", sysadmins, limits.SYSADMINS)
    return replace(table, sysadmins=sysadmins)


def _to_warn(request: Request, before: Table, after: Table) -> Sequence[int]:
    """Someone who appoints themself may do it in a channel that the table never reads."""
    return before.sysadmins if request.runs(after) and not request.runs(before) else ()
