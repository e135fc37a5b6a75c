"""What changes during play: counters such as `HP 5/8`, and conditions such as `Icy dis`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.rules.sheets.entries import written, written_effect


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

    def at(self, value: int, highest: int) -> "Counter":
        """Return it at a value, held between 0 and its maximum."""
        return replace(self, value=max(0, min(value, highest if self.maximum is None else self.maximum)))

    def __str__(self) -> str:
        """Return it as an entry on a sheet."""
        return f"{written(self.name)} {self.amount}{' (counter)' * (self.maximum is None)}"


@dataclass(frozen=True)
class Condition:
    """It applies to every Check. Its `value` is a bonus in The System, and Burden in LIMITLESS."""

    name: str
    value: int = 0
    advantage: int = 0
    rounds: int | None = None
    is_new: bool = False  # it came after its bearer's Check in this round, which so doesn't count

    @property
    def effect(self) -> str:
        return written_effect(self.value, self.advantage) if self.value or self.advantage else ""

    @property
    def summary(self) -> str:
        """What it does, and for how long."""
        left = f"({self.rounds} round{'s' * (self.rounds != 1)})" if self.rounds else ""
        return f"{self.effect} {left}".strip()


def after_a_round(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """Count a round off each condition that has rounds, and drop those that have none left."""
    counted = (
        each if each.rounds is None else replace(each, rounds=each.rounds - (not each.is_new), is_new=False)
        for each in conditions
    )
    return tuple(each for each in counted if each.rounds != 0)


def without_counter(counters: Sequence[Counter], label: str) -> tuple[Counter, ...]:
    return tuple(each for each in counters if each.label != label)
