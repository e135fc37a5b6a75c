"""One command, click or keystroke: who, where and when, with the store and dice to serve it."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from typing import Protocol

from bot.records.outbox import OutboxRow
from bot.records.roll import Roller
from bot.records.table import Location, MemberState, Table
from bot.rules.dice.die import Die, fair_die
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.store import Store


class Directory(Protocol):
    """What only Discord can say. Asking may be slow, so it is never done inside a transaction."""

    async def readable(self, channels: Collection[int]) -> set[int]:
        """Return those of the channels that the member is known to be able to read."""

    async def read_by_any(self, channels: Collection[int], members: Collection[int]) -> dict[int, str]:
        """Return the channels that one of the members is known to read, named if they take posts."""

    async def outside_this_thread(self, members: Collection[int]) -> set[int]:
        """Return those of the members who are not in this private thread. Elsewhere, there are none."""

    async def departed(self, members: Collection[int]) -> set[int]:
        """Return those of the members who are known to have left the server."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """Some work for one server, started by a member or by a timer."""

    _store: Store  # reached through `play.db`
    guild: int
    now: int
    die: Die = fair_die
    owed: dict[int, OutboxRow] = field(default_factory=dict)  # the rows that it has yet to send, by id


@dataclass(frozen=True, kw_only=True)
class Request(Job):
    directory: Directory
    id: int
    token: str = field(repr=False)
    channel: int
    parent: int | None  # in a public thread, its parent channel
    location: Location
    in_dm: bool
    message: int | None  # the one whose button was pressed
    member: int
    name: str
    manages_server: bool
    invited: tuple[int, ...] = ()  # those whom the member has agreed to bring into this private thread
    asked_about: int | None = None  # in the answer to a question, who was active when it was asked
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)  # once it is answered
    _first_state: list[MemberState] = field(default_factory=list, init=False)  # kept by `play.db`

    @property
    def roller(self) -> Roller:
        return Roller(self.name, self.member)

    async def state(self, server: GuildStore) -> MemberState:
        return await server.tables.member_state(self.location, self.member, self.channel)

    async def table(self, server: GuildStore) -> Table:
        return (await self.state(server)).table

    def is_sysadmin(self, table: Table) -> bool:
        return self.member in table.sysadmins

    async def sysadmin_state(self, server: GuildStore) -> MemberState:
        state = await self.state(server)
        self.require_sysadmin(state.table)
        return state

    async def sysadmin_table(self, server: GuildStore) -> Table:
        return self.require_sysadmin(await self.table(server))

    async def sysadmin_table_by_id(self, server: GuildStore, table_id: int) -> Table:
        """Load the table that a button belongs to, wherever it was pressed, for its SysAdmin."""
        return self.require_sysadmin(await server.tables.at(table_id))

    def require_sysadmin(self, table: Table) -> Table:
        if not table.sysadmins:
            raise self.no_sysadmin("Only a SysAdmin of this table can do that. It has none yet")
        if not self.is_sysadmin(table):
            raise Refusal("Only a SysAdmin of this table can do that. /table show names them.")
        return table

    def no_sysadmin(self, cause: str) -> Refusal:
        """Return the refusal for something that takes a SysAdmin, at a table that has none."""
        if self.manages_server:
            return Refusal(f"{cause}: press Run a game, or use /table setup.", next_step="run a game")
        return Refusal(f"{cause}: someone with Manage Server can name one with /table setup.")
