"""One command, click or keystroke: who, where and when, with the store and dice to serve it."""

from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol

from bot.records.roll import Who
from bot.records.table import Seat, Spot, Table
from bot.rules.dice import Die
from bot.rules.refusal import Refusal
from bot.store.server import Server
from bot.store.store import Store

DAY = 24 * 60 * 60


class Directory(Protocol):
    """What only Discord can say. Asking may be slow, so it is never done inside a transaction."""

    async def readable(self, channels: Collection[int]) -> set[int]:
        """Return those of the channels that the member is known to be able to read."""

    async def departed(self, members: Collection[int]) -> set[int]:
        """Return those of the members who are known to have left the server."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """Some work for one server, started by a member or by a timer."""

    store: Store
    guild: int
    now: int
    owed: list[int] = field(default_factory=list)  # the outbox rows that it has yet to send

    def reading(self) -> AbstractAsyncContextManager[Server]:
        return self.store.reading(self.guild)

    def writing(self) -> AbstractAsyncContextManager[Server]:
        return self.store.writing(self.guild)


@dataclass(frozen=True, kw_only=True)
class Request(Job):
    die: Die
    directory: Directory
    id: int
    token: str = field(repr=False)
    channel: int
    parent: int | None  # in a public thread, its parent channel
    spot: Spot
    in_dm: bool
    message: int | None  # the one whose button was pressed
    member: int
    name: str
    manages_server: bool

    @property
    def who(self) -> Who:
        return Who(self.name, self.member)

    async def own_seat(self) -> Seat:
        """Load the table and active character in one query, outside a transaction."""
        return await self.store.seat(self.guild, self.spot, self.member)

    async def seat(self, server: Server) -> Seat:
        return await server.tables.seat(self.spot, self.member)

    async def table(self, server: Server) -> Table:
        return (await self.seat(server)).table

    def runs(self, table: Table) -> bool:
        return self.member in table.sysadmins

    async def sysadmin_seat(self, server: Server) -> Seat:
        seat = await self.seat(server)
        self.must_run(seat.table)
        return seat

    async def sysadmin_table(self, server: Server) -> Table:
        return self.must_run(await self.table(server))

    async def table_run(self, server: Server, place: int) -> Table:
        """Load the table that a button belongs to, wherever it was pressed, for its SysAdmin."""
        return self.must_run(await server.tables.at(place))

    def must_run(self, table: Table) -> Table:
        if not self.runs(table):
            fix = "/table show names them." if table.sysadmins else "It has none yet: /table setup names one."
            raise Refusal(f"Only a SysAdmin of this table can do that. {fix}")
        return table
