"""One command, click or keystroke: who, where and when, with the store and dice to serve it."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from bot.records.roll import Who
from bot.records.table import Seat, Spot, Table
from bot.rules.dice import Die
from bot.rules.refusal import Refusal
from bot.store.server import Server
from bot.store.store import Store

DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Request:
    store: Store
    die: Die
    id: int
    now: int
    guild: int
    channel: int
    spot: Spot
    member: int
    name: str
    manages_server: bool

    @property
    def who(self) -> Who:
        return Who(self.name, self.member)

    def reading(self) -> AbstractAsyncContextManager[Server]:
        return self.store.reading(self.guild)

    def writing(self) -> AbstractAsyncContextManager[Server]:
        return self.store.writing(self.guild)

    async def own_seat(self) -> Seat:
        """For when nothing else is read or written with it."""
        return await self.store.seat(self.guild, self.spot, self.member)

    async def seat(self, server: Server) -> Seat:
        return await server.tables.seat(self.spot, self.member)

    def runs(self, table: Table) -> bool:
        return self.member in table.sysadmins

    async def sysadmin_seat(self, server: Server) -> Seat:
        seat = await self.seat(server)
        self._must_run(seat.table)
        return seat

    async def table_run(self, server: Server, place: int) -> Table:
        """The table that a button belongs to, wherever it was pressed, if the member is its SysAdmin now."""
        return self._must_run(await server.tables.at(place))

    def _must_run(self, table: Table) -> Table:
        if not self.runs(table):
            fix = "/table show names them." if table.sysadmins else "It has none yet: /table setup names one."
            raise Refusal(f"Only a SysAdmin of this table can do that. {fix}")
        return table
