"""One game."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.records.character import Character
from bot.rules.games import GAMES, Game, Rules
from bot.rules.house import HouseRules
from bot.rules.lines.saved import SavedLine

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

    @property
    def game(self) -> Game:
        return GAMES[self.rules]


@dataclass(frozen=True)
class SavedLines:
    lines: tuple[SavedLine, ...] = ()


class MemberState(NamedTuple):
    """The table nearest to a location, and a member's active character there."""

    table: Table
    character: Character | None
    erasures: int  # how many the server had seen when this was read
    saved: tuple[SavedLine, ...] = ()
