"""Messages that wait for players to answer: calls, initiative and challenges."""

from dataclasses import dataclass
from typing import Literal

from bot.records.roll import Audience, Roller
from bot.rules.games import Line
from bot.rules.system import check, line


@dataclass(frozen=True)
class Called:
    roller: Roller
    roll: int | None = None
    approach: int = 0
    by_sysadmin: bool = False


@dataclass(frozen=True)
class Turn:
    """Where initiative stands. Round 0 is before the first turn."""

    round: int = 0
    up: int | None = None  # a character, not a position, so that latecomers and amendments don't shift it
    step: int = 0  # counts presses of Next, so that a double tap moves once


@dataclass(frozen=True)
class Call:
    id: int
    table_id: int
    channel: int
    approaches: tuple[Line, ...]
    called: tuple[Called, ...]
    prompt: str = ""
    audience: Audience = "everyone"
    hide_difficulty: bool = False
    turn: Turn | None = None  # only initiative has turns
    closed: bool = False
    message: int | None = None
    kind: Literal["call"] = "call"

    @property
    def labels(self) -> list[str]:
        """The approaches as players read them."""
        return [str(line.without_difficulty() if self.hide_difficulty else line) for line in self.approaches]

    @property
    def out(self) -> list[Roller]:
        return [each.roller for each in self.called if each.roll is None]

    @property
    def members(self) -> list[int]:
        return [each.roller.member for each in self.called if each.roller.member]


@dataclass(frozen=True)
class Challenge:
    """No die is rolled until it is answered, so there is no first result to keep from the opponent."""

    id: int
    table_id: int
    actor: Roller
    check: check.Check
    opponent: Roller
    against: line.Line | None
    kind: Literal["challenge"] = "challenge"

    @property
    def members(self) -> list[int]:
        return [roller.member for roller in (self.actor, self.opponent) if roller.member]


Prompt = Call | Challenge
