"""What changes during play: counters such as `HP 5/8`, and conditions such as `Icy dis`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.rules import limits
from bot.rules.sheets.writing import written, written_effect, written_rounds
from bot.rules.text.names import key

HEALTH = ("HP", "Hit Points", "Hit Point", "HPs", "Health", "Health Points", "Life", "Life Points")
POOLS = (*HEALTH, "MP", "Mana", "Stamina")
"""The counters that start full, so that their first number is also their maximum."""

USUAL_COUNTERS = (*POOLS, "Valor", "Valour", "Ammo", "Gold", "GP", "Coins", "XP", "EXP", "Experience")


@dataclass(frozen=True)
class Counter:
    name: str
    value: int
    maximum: int | None = None

    @property
    def amount(self) -> str:
        return str(self.value) if self.maximum is None else f"{self.value}/{self.maximum}"

    @property
    def label(self) -> str:
        return f"{self.name} (counter)"

    def at(self, value: int) -> "Counter":
        """Return it at a value, held between 0 and its maximum."""
        highest = limits.COUNT if self.maximum is None else self.maximum
        return replace(self, value=max(0, min(value, highest)))

    def __str__(self) -> str:
        """Return it as an entry on a sheet."""
        name = f'"{self.name}"' if self.name.islower() else written(self.name)  # or it would gain a capital
        entry = f"{name} {self.amount}"
        return f"{entry} (counter)" if self.maximum is None else entry


@dataclass(frozen=True)
class Condition:
    """A state that applies to every Check. Its `value` is a bonus or, in LIMITLESS, Burden."""

    name: str
    value: int = 0
    advantage: int = 0
    rounds: int | None = None
    skips_next_tick: bool = False  # it began after its bearer's turn, so this round doesn't count

    @property
    def effect(self) -> str:
        return written_effect(self.value, self.advantage) if self.value or self.advantage else ""

    @property
    def summary(self) -> str:
        """What it does, and for how long."""
        return f"{self.effect} ({written_rounds(self.rounds)})".strip() if self.rounds else self.effect


T = TypeVar("T", Counter, Condition)


def named(name: str, some: Iterable[T]) -> T | None:
    return next((each for each in some if key(each.name) == key(name)), None)


def with_one(some: Sequence[T], new: T) -> tuple[T, ...]:
    """Put one in its namesake's place, or last."""
    by_name = {key(each.name): each for each in some} | {key(new.name): new}
    return tuple(by_name.values())


def after_a_round(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """Count a round off each condition that has rounds, and drop those that have none left."""
    left = []
    for each in conditions:
        if each.rounds is None or each.skips_next_tick:
            left.append(replace(each, skips_next_tick=False))
        elif each.rounds > 1:
            left.append(replace(each, rounds=each.rounds - 1))
    return tuple(left)


def without_counter(counters: Sequence[Counter], label: str) -> tuple[Counter, ...]:
    return tuple(each for each in counters if each.label != label)
