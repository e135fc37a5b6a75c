"""A fight: one channel's turn order. It holds only ids, so a rename or an erasure shows at once."""

from dataclasses import dataclass

from bot.rules.turns import Turns


@dataclass(frozen=True)
class Ended:
    """A condition that has run out."""

    character: int
    name: str


@dataclass(frozen=True)
class Wait:
    """The time in which the same characters are up. It lasts several steps if they end their turns apart."""

    step: int = 0  # its first
    since: int = 0
    deadline: int | None = None
    calls_sysadmin: bool = False  # it is theirs to end, and they may have stopped watching


@dataclass(frozen=True)
class Fight:
    id: int
    table_id: int
    channel: int
    call: int  # for initiative; in LIMITLESS, this round's
    turns: Turns
    step: int = 0  # counts the turn messages, so that a double tap moves once
    ended: tuple[Ended, ...] = ()  # as this step began
    joined_down: tuple[int, ...] = ()  # NPCs that came with no health left, and may be started fresh
    last_roll: int | None = None  # the one that ended the step before this
    wait: Wait = Wait()
    time_limit: int | None = None  # the seconds that each player's turn may take
    attended_at: int = 0  # when a SysAdmin last moved it on, or was called to
    played_in: int = 1  # the last round in which anyone did more than let their time run out
