"""The dice of a Check: any number are rolled, and three are kept."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.dice.die import Die

KEPT = 3
LOW_FIRST = (1, 2, 3, 4, 5, 6)
HIGH_FIRST = LOW_FIRST[::-1]


@dataclass(frozen=True)
class Pass:
    """One throw of the dice, in the order rolled, and the positions of those discarded."""

    faces: tuple[int, ...]
    discarded: tuple[int, ...] = ()

    @property
    def remaining(self) -> tuple[int, ...]:
        return tuple(face for index, face in enumerate(self.faces) if index not in self.discarded)


def luck_faces(luck: int) -> tuple[tuple[int, ...], tuple[int, int]]:
    """Return the faces that Luck discards, in order, and the two that it must keep."""
    return ((3, 4, 5, 2), (1, 6)) if luck >= 0 else ((6, 1, 2, 5), (3, 4))


def roll_pool(die: Die, net_advantage: int) -> tuple[Pass, ...]:
    """Roll one more die for each Advantage or Disadvantage, and keep three."""
    faces = tuple(die(6) for _ in range(KEPT + abs(net_advantage)))
    return (_discard(faces, LOW_FIRST if net_advantage > 0 else HIGH_FIRST),)


def roll_luck(die: Die, luck: int) -> tuple[Pass, ...]:
    """Discard in Luck's order, and roll what remains again while it is more than three and mixed."""
    order, _ = luck_faces(luck)
    passes: list[Pass] = []
    count = KEPT + abs(luck)
    while True:
        throw = _discard(tuple(die(6) for _ in range(count)), order)
        remaining = throw.remaining
        if len(remaining) == KEPT or len(set(remaining)) == 1:
            return (*passes, _discard(throw.faces, (*order, remaining[0])))
        passes.append(throw)
        count = len(remaining)


def _discard(faces: tuple[int, ...], order: Sequence[int]) -> Pass:
    """Discard all of one face before the next, and stop at three dice."""
    queue = [index for unwanted in order for index, face in enumerate(faces) if face == unwanted]
    return Pass(faces, tuple(sorted(queue[: len(faces) - KEPT])))
