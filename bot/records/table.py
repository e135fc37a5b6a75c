"""One game."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.records.character import Character
from bot.rules.any_sheet import health
from bot.rules.games import GAMES, Game, Rules, Sheet
from bot.rules.house import HouseRules
from bot.rules.lines.saved import SavedLine
from bot.rules.sheets.status import Counter

Scope = Literal["server", "category", "channel"]

SERVER_TABLE = 0
"""The id of a server's own table. The server's id won't do: in old servers that is also a channel's."""


class Location(NamedTuple):
    """Where someone acts. In a thread or forum post, `channel` is its parent."""

    channel: int
    category: int | None = None


@dataclass(frozen=True)
class Table:
    id: int = SERVER_TABLE  # that of its channel or category
    scope: Scope = "server"
    rules: Rules = "system"
    sysadmins: tuple[int, ...] = ()
    house: HouseRules = field(default_factory=HouseRules)
    deleted_at: int | None = None  # when its channel or category was found to be gone
    health: tuple[str, ...] = ()  # the counters that take damage where none has a usual name for that
    applies_at_once: bool = False  # an open roll's Effects wait for no tap

    @property
    def game(self) -> Game:
        return GAMES[self.rules]

    def health_of(self, sheet: Sheet) -> Counter | None:
        return health(sheet, self.health)

    def is_down(self, character: Character) -> bool:
        counter = self.health_of(character.sheet)
        return counter is not None and counter.value == 0


@dataclass(frozen=True)
class SavedLines:
    lines: tuple[SavedLine, ...] = ()


class MemberState(NamedTuple):
    """The table nearest to a location, and a member's character there: the scene's, or their active one."""

    table: Table
    character: Character | None
    erasures: int  # how many the server had seen when this was read
    saved: tuple[SavedLine, ...] = ()
