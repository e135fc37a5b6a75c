"""A roll's Effects and cost, as they were asked for: `then 1d4 and Prone else 2d6 costs 4 Mana`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.lines.targets import Target, written_targets

Kind = Literal["damage", "healing", "condition", "cost"]
When = Literal["then", "else", "costs"]
CLAUSES: tuple[When, ...] = ("then", "else", "costs")


@dataclass(frozen=True)
class Effect:
    kind: Kind
    text: str  # dice or a number, or a condition as /track takes it, in its plainest form
    when: When = "then"
    label: str = ""  # the sort of damage, or the counter that pays a cost
    on: tuple[Target, ...] = ()

    @property
    def has_amount(self) -> bool:
        return self.kind != "condition"

    def __str__(self) -> str:
        words = ["heal" if self.kind == "healing" else "", self.text, self.label]
        if self.label and self.kind == "damage":
            words.append("damage")
        if self.on:
            words.append(f"on {written_targets(self.on)}")
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Sequel:
    """All that follows a Check. A line's goes over its Action's, and that goes over its Ability's."""

    effects: tuple[Effect, ...] = ()
    on: tuple[Target, ...] = ()  # who gets the Effects of a success that name nobody themselves
    without_effect: bool = False  # so it takes none from whatever it goes over
    without_cost: bool = False

    def __bool__(self) -> bool:
        return bool(self.effects or self.on or self.without_effect or self.without_cost)

    def clause(self, when: When) -> list[Effect]:
        return [each for each in self.effects if each.when == when]

    @property
    def named(self) -> list[Target]:
        return [*self.on, *(target for each in self.effects for target in each.on)]

    def over(self, other: "Sequel") -> "Sequel":
        """Return it with each clause that it lacks taken from another."""
        if not (self and other):
            return self or other
        effects = []
        for when in CLAUSES:
            is_left_out = self.without_cost if when == "costs" else self.without_effect
            effects += self.clause(when) or ([] if is_left_out else other.clause(when))
        return Sequel(
            tuple(effects),
            self.on or other.on,
            self.without_effect or other.without_effect,
            self.without_cost or other.without_cost,
        )

    def given_to(self, whom: Target) -> "Sequel":
        """Return it with a success's Effects on someone: its own or, with none, those from a sheet."""
        if not self.clause("then"):
            return replace(self, on=(whom,))
        effects = (replace(each, on=(whom,)) if each.when == "then" else each for each in self.effects)
        return replace(self, effects=tuple(effects))

    def with_targets(self, change: Callable[[Target], Target]) -> "Sequel":
        effects = (replace(each, on=tuple(map(change, each.on))) for each in self.effects)
        return replace(self, effects=tuple(effects), on=tuple(map(change, self.on)))

    def __str__(self) -> str:
        """Return it in its plainest form, which reads back as itself."""
        words = [f"on {written_targets(self.on)}"] if self.on else []
        if self.without_effect:
            words.append("without effect")
        if self.without_cost:
            words.append("without cost")
        words += [
            f"{when} {' and '.join(map(str, self.clause(when)))}" for when in CLAUSES if self.clause(when)
        ]
        return " ".join(words)


NO_SEQUEL = Sequel()


def together(some: Iterable[Sequel]) -> Sequel:
    """Return the Effects and costs of several Actions, which all apply."""
    return Sequel(tuple(effect for each in some for effect in each.effects))
