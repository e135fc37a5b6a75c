"""The average of free dice, from the chance of each total."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from math import comb

from bot.rules.dice.rolling import OPERATORS
from bot.rules.dice.values import Expression, Term

Chances = dict[int, float]

_MOST_STEPS = 200_000  # so that no table waits for another's 200d1000
_NEGLIGIBLE = 1e-7


class _TooMany(Exception):
    pass


@lru_cache(maxsize=64)  # a party's lines share their dice
def average(dice: Expression) -> float | None:
    """Return the mean, with totals below 0 counted as 0, unless it takes too long to work out."""
    try:
        return sum(max(total, 0) * chance for total, chance in _Work().chances(dice).items())
    except _TooMany:
        return None


class _Work:
    def __init__(self) -> None:
        self._steps = 0

    def chances(self, dice: Expression) -> Chances:
        if not isinstance(dice, Term):
            return self._combined(self.chances(dice.left), self.chances(dice.right), OPERATORS[dice.operator])
        if dice.sides is None:
            return {dice.sign * dice.count: 1.0}
        die = _one_die(dice, dice.sides)
        totals: Chances = {0: 1.0}
        if dice.rule:
            totals = self._kept(dice, die)
        else:
            for _ in range(dice.count):
                totals = self._combined(totals, die, OPERATORS["+"])
        return {dice.sign * total: chance for total, chance in totals.items()}

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise _TooMany

    def _combined(self, left: Chances, right: Chances, operation: Callable[[int, int], int]) -> Chances:
        self._spend(len(left) * len(right))
        totals: Chances = defaultdict(float)
        for first, first_chance in left.items():
            for second, second_chance in right.items():
                totals[operation(first, second)] += first_chance * second_chance
        return totals

    def _kept(self, dice: Term, die: Chances) -> Chances:
        """Deal out the faces from the end that is kept, counting how many dice show each."""
        if dice.explodes and not dice.compounds:  # the pool has no fixed size
            raise _TooMany
        kept = dice.many if dice.rule.startswith("k") else dice.count - dice.many
        states: dict[tuple[int, int], float] = {(0, 0): 1.0}  # by the dice dealt, and the total of those kept
        for face in sorted(die, reverse=dice.rule in ("kh", "dl")):
            self._spend(len(states) * dice.count)
            following: dict[tuple[int, int], float] = defaultdict(float)
            for (dealt, total), chance in states.items():
                for showing in range(dice.count - dealt + 1):
                    counted = min(showing, max(kept - dealt, 0))
                    ways = comb(dice.count - dealt, showing) * die[face] ** showing
                    following[dealt + showing, total + counted * face] += chance * ways
            states = following
        return {total: chance for (dealt, total), chance in states.items() if dealt == dice.count}


def _one_die(dice: Term, sides: int) -> Chances:
    if not dice.explodes:
        return {(face % 10 * 10 if dice.is_tens else face): 1 / sides for face in range(1, sides + 1)}
    chances: Chances = {}
    before, chance = 0, 1 / sides
    while chance * sides > _NEGLIGIBLE:
        chances |= {before + face: chance for face in range(1, sides)}
        before, chance = before + sides, chance / sides
    return chances
