"""A fight: one channel's turn order. It holds only ids, so a rename or an erasure shows at once."""

from dataclasses import dataclass

from bot.rules.turns import Turns


@dataclass(frozen=True)
class Ended:
    """A condition that has run out."""

    character: int
    name: str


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
