"""Setting up a table: its bounds, rule set, SysAdmins and house rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from bot.play import db
from bot.play.calls import board
from bot.play.characters import access
from bot.play.fights import taking
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.records.character import Character
from bot.records.outbox import OutboxRow
from bot.records.roll import Roller
from bot.records.table import SERVER_TABLE, Scope, Table
from bot.rules import limits
from bot.rules.games import Rules
from bot.rules.refusal import Ambiguity, Choice, Refusal
from bot.rules.sheets.writing import entry_name
from bot.rules.text import names
from bot.store.guild import GuildStore


class Overview(NamedTuple):
    table: Table
    party: list[Character]


class SetUp(NamedTuple):
    overview: Overview
    left: Sequence[Roller]


@dataclass(frozen=True)
class TableSetUp(Subject, kind="table_set_up"):
    left: tuple[Roller, ...]  # characters of the other game, which are now out of the party

    async def load(self, server: GuildStore, row: OutboxRow) -> SetUp:
        table = await server.tables.at(row.table_id)
        return SetUp(Overview(table, await server.characters.party(table)), self.left)


@dataclass(frozen=True)
class Appointed(Subject, kind="appointed"):
    member: int

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't announce a new SysAdmin, whom /table show names: {cause}"]


@dataclass(frozen=True)
class SelfAppointed(Subject, kind="self_appointed"):
    """Warns a SysAdmin, since someone may appoint themself in a channel that the table never reads."""

    member: int
    channel: int
    if_undelivered = "drop"


@dataclass(frozen=True)
class Dismissed(Subject, kind="dismissed"):
    member: int
    was_last: bool


@dataclass(frozen=True)
class HouseRulesChanged(Subject, kind="house_rules_changed"):
    table: Table
    changed: tuple[str, ...]


async def here(request: Request) -> Table:
    return (await db.member_state(request)).table


async def overview(request: Request) -> Overview:
    async with db.reading(request) as server:
        table = await request.table(server)
        return Overview(table, await server.characters.party(table))


async def set_up(
    request: Request,
    sysadmin: int | None,
    rules: Rules | None,
    scope: Scope | Literal["parent"] | None,
    *,
    only_if_new: bool = False,
) -> None:
    """Open a table, or change one. Changing one never appoints the invoker unasked: they may be a player."""
    if not request.manages_server:
        raise Refusal("Setting up a table takes the Manage Server permission. Ask someone who has it.")
    async with db.changing(request) as server:
        nearest = await request.table(server)
        wanted = _table_meant(request, nearest, scope)
        existing = await server.tables.get(wanted.id)
        before = existing or wanted
        if only_if_new and before.sysadmins:
            raise Refusal("Someone has just set this table up. /table show names its SysAdmin.")
        table = replace(before, rules=rules or before.rules)
        if sysadmin or not table.sysadmins:
            table = _appointed(table, sysadmin or request.member)
        for fight in await server.fights.every() if table.rules != before.rules else ():
            if fight.table_id == table.id:
                await board.close(server, request, await board.call_of(server, fight.call))
        if table.rules != before.rules:
            await server.scenes.erase_at(table.id)
        await server.tables.save(table)
        if existing is None and table.id != SERVER_TABLE:
            await server.tables.inherit_party(table, nearest.id if table.scope == "channel" else SERVER_TABLE)
        left = [
            each for each in await server.characters.active_at(table.id) if each.sheet.rules != table.rules
        ]
        left = left if rules or existing is None else []
        for character in left:
            await server.tables.deactivate(character, table.id)
        await outbox.answer(server, request, table.id, TableSetUp(tuple(map(access.as_roller, left))))
        await _warn_of_self_appointment(server, request, before, table)


def _table_meant(request: Request, nearest: Table, scope: Scope | Literal["parent"] | None) -> Table:
    """Return the bounds of the table to set up. "parent" is the answer to the question asked in a thread."""
    location = request.location
    if scope is None and nearest.id != SERVER_TABLE:
        choices = [Choice(f"This {nearest.scope}'s", nearest.scope), Choice("The server's", "server")]
        raise Ambiguity(
            f"This {nearest.scope} has a table of its own. Which table do you mean?", choices, "scope"
        )
    if scope == "channel" and request.channel != location.channel != nearest.id:
        raise Ambiguity(
            "is this thread's channel, and a thread has no table of its own. A new table would cover that "
            f"channel and all its threads, while the NPCs, history and hidden rolls stay with the "
            f"{nearest.scope}'s table, out of reach from there. Open it?",
            [Choice("Open a table for the whole channel", "parent")],
            "scope",
            channel=location.channel,
        )
    if scope in ("channel", "parent"):
        return Table(location.channel, "channel")
    if scope != "category":
        return Table()
    if location.category is None:
        raise Refusal("This channel is in no category. Choose this channel or the server as the scope.")
    return Table(location.category, "category")


async def add_sysadmin(request: Request, member: int) -> None:
    async with db.changing(request) as server:
        before = await managed_table(server, request)
        if member in before.sysadmins:
            raise Refusal("is already a SysAdmin of this table.", about=member)
        table = _appointed(before, member)
        await server.tables.save(table)
        await outbox.answer(server, request, table.id, Appointed(member))
        await _warn_of_self_appointment(server, request, before, table)


async def remove_sysadmin(request: Request, member: int) -> None:
    async with db.changing(request) as server:
        table = await managed_table(server, request)
        if member not in table.sysadmins:
            raise Refusal("isn't a SysAdmin of this table. /table show names those who are.", about=member)
        table = dismissed(table, member)
        await server.tables.save(table)
        await outbox.answer(server, request, table.id, Dismissed(member, not table.sysadmins))


async def set_house_rules(
    request: Request, changes: dict[str, Any], health: str | None, apply: str | None
) -> None:
    async with db.changing(request) as server:
        table = await managed_table(server, request)
        table = replace(table, house=replace(table.house, **changes))
        if apply is not None:
            table = replace(table, applies_at_once=apply == "at_once")
        if health is not None:
            table = replace(table, health=_counters_named(health))
        await server.tables.save(table)
        await outbox.answer(server, request, table.id, HouseRulesChanged(table, tuple(changes)))
        await taking.follow_table(server, request, table.id)


def _counters_named(text: str) -> tuple[str, ...]:
    if names.exactly(text, ["none"]):
        return ()
    listed = names.distinct(entry_name(each) for each in text.split(","))
    limits.at_most("counters on a sheet", listed, limits.COUNTERS)
    return tuple(listed)


async def managed_table(server: GuildStore, request: Request) -> Table:
    """Return this table if the member may change its settings. That gives no right to its secrets."""
    table = await request.table(server)
    if not (request.manages_server or request.is_sysadmin(table)):
        raise Refusal("Only this table's SysAdmin, or someone with Manage Server, can change it. Ask them.")
    return table


def dismissed(table: Table, member: int) -> Table:
    return replace(table, sysadmins=tuple(each for each in table.sysadmins if each != member))


def _appointed(table: Table, member: int) -> Table:
    sysadmins = tuple(dict.fromkeys((*table.sysadmins, member)))
    limits.at_most("SysAdmins at a table", sysadmins, limits.SYSADMINS)
    return replace(table, sysadmins=sysadmins)


async def _warn_of_self_appointment(
    server: GuildStore, request: Request, before: Table, after: Table
) -> None:
    if request.is_sysadmin(after) and not request.is_sysadmin(before):
        for member in before.sysadmins:
            await outbox.send_dm(
                server, request, after.id, SelfAppointed(request.member, request.channel), member
            )
