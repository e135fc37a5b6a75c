"""What changes during play: counters such as `HP 5/8`, and conditions such as `Icy dis`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from bot.rules import limits
from bot.rules.sheets.writing import written, written_effect, written_rounds
from bot.rules.text.names import exactly, key

HEALTH = ("HP", "Hit Points", "Hit Point", "HPs", "Health", "Health Points", "Life", "Life Points")
POOLS = (*HEALTH, "MP", "Mana", "Stamina")
"""The counters that start full, so that their first number is also their maximum."""

USUAL_COUNTERS = (*POOLS, "Valor", "Valour", "Ammo", "Gold", "GP", "Coins", "XP", "EXP", "Experience")


@dataclass(frozen=True)
class Counter:
    name: str
    value: int
    maximum: int | None = None
    start: int | None = None  # its value on a fresh sheet, unless that is its maximum

    @property
    def amount(self) -> str:
        return str(self.value) if self.maximum is None else f"{self.value}/{self.maximum}"

    @property
    def label(self) -> str:
        return f"{self.name} (counter)"

    @property
    def fresh(self) -> "Counter":
        """It as a new copy of its character would have it."""
        value = self.maximum if self.start is None else self.start
        return self if value is None else self.at(value)

    def at(self, value: int) -> "Counter":
        """Return it at a value, held between 0 and its maximum."""
        highest = limits.COUNT if self.maximum is None else self.maximum
        value = max(0, min(value, highest))
        return self if value == self.value else replace(self, value=value)

    def starting_at(self, value: int) -> "Counter":
        """Return it with a first value. One with a maximum starts full, unless it counts up from 0."""
        counts_up = value == 0 and not exactly(self.name, POOLS)
        return replace(self, start=value if self.maximum is None or counts_up else None)

    def __str__(self) -> str:
        """Return it as an entry on a sheet."""
        name = f'"{self.name}"' if self.name.islower() else written(self.name)  # or it would gain a capital
        entry = f"{name} {self.amount}"
        return f"{entry} (counter)" if self.maximum is None else entry


class FightRound(NamedTuple):
    fight: int
    number: int


@dataclass(frozen=True)
class Condition:
    """A state whose `value` is a bonus or, in LIMITLESS, Burden.

    Several may share a name, as when a timed one adds to a lasting one.
    """

    name: str
    value: int = 0
    advantage: int = 0
    rounds: int | None = None
    scope: str = ""  # the one thing on the sheet that it changes, if it isn't every Check
    began_late_in: FightRound | None = None  # its bearer's turn had come, so that round doesn't count
    id: int = field(default=0, compare=False)  # tells it from earlier and later ones of its name

    @property
    def title(self) -> str:
        return self.name if self.scope in ("", self.name) else f"{self.name} {self.scope}"

    @property
    def effect(self) -> str:
        return written_effect(self.value, self.advantage) if self.value or self.advantage else ""

    @property
    def summary(self) -> str:
        """What it does, and for how long."""
        return f"{self.effect} ({written_rounds(self.rounds)})".strip() if self.rounds else self.effect

    def is_like(self, other: "Condition") -> bool:
        """Return whether two have one name and scope."""
        return (key(self.name), self.scope) == (key(other.name), other.scope)

    def __str__(self) -> str:
        return f"{self.title} {self.summary}".strip()


@dataclass(frozen=True)
class Status:
    """All that play has done to a character. It is stored apart from the sheet."""

    values: Mapping[str, int] = field(default_factory=dict)  # each counter's, by its name
    conditions: tuple[Condition, ...] = ()


T = TypeVar("T", Counter, Condition)


def named(name: str, some: Iterable[T]) -> T | None:
    return next((each for each in some if key(each.name) == key(name)), None)


def with_one(counters: Sequence[Counter], new: Counter) -> tuple[Counter, ...]:
    """Put a counter in its namesake's place, or last."""
    by_name = {key(each.name): each for each in counters} | {key(new.name): new}
    return tuple(by_name.values())


def redefined(counter: Counter | None, definition: Counter) -> Counter:
    """Give a counter another's maximum and start. It keeps its value, but one that was full stays so."""
    if counter is None or (counter.value == counter.maximum and definition.start is None):
        return definition.fresh
    return definition.at(counter.value)


def without_counter(counters: Sequence[Counter], label: str) -> tuple[Counter, ...]:
    return tuple(each for each in counters if each.label != label)


def applying_to(
    conditions: Iterable[Condition], rolled: Iterable[str | None], without: Sequence[str]
) -> list[Condition]:
    """Return the conditions that apply to a Check of some Attribute, Ability or Stat."""
    scopes = {"", *(key(name) for name in rolled if name)}
    return [each for each in conditions if key(each.scope) in scopes and not exactly(each.name, without)]


def defence_with(conditions: Iterable[Condition], name: str, number: int | None) -> int | None:
    """Return an Evasion or Difficulty with the conditions that change it."""
    if number is None:
        return None
    return max(0, number + sum(each.value for each in conditions if each.scope == name))


def totals(burdens: Iterable[Condition]) -> dict[str, int]:
    """Return the Burden that each name adds to every Check."""
    found: dict[str, int] = {}
    for each in burdens:
        if each.value and not each.scope:
            found[each.name] = found.get(each.name, 0) + each.value
    return found


def summaries(conditions: Iterable[Condition]) -> dict[str, str]:
    """Return, for each name, what all the conditions that have it do."""
    found: dict[str, list[str]] = {}
    for each in conditions:
        found.setdefault(each.name, []).append(str(each).removeprefix(each.name).strip())
    return {name: ", ".join(filter(None, parts)) for name, parts in found.items()}


def after_a_turn(conditions: Iterable[Condition], now: FightRound) -> tuple[Condition, ...]:
    """Count a round off each timed condition, and drop those that have none left."""
    left = []
    for each in conditions:
        began = each.began_late_in
        if each.rounds is None or (began and began.fight == now.fight and began.number >= now.number):
            left.append(each)
        elif each.rounds > 1:
            left.append(replace(each, rounds=each.rounds - 1))
    return tuple(left)
