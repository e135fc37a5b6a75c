"""Exact chances, and the one place where they are rounded."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import erfc, exp, floor, lgamma, log, prod, sqrt


@dataclass(frozen=True)
class Distribution:
    """How many of `cases`, all equally likely, give each total."""

    ways: Mapping[int, int]
    cases: int

    def plus(self, bonus: int) -> "Distribution":
        return Distribution({total + bonus: ways for total, ways in self.ways.items()}, self.cases)

    def chance_of(self, total: int) -> Fraction:
        return Fraction(self.ways.get(total, 0), self.cases)

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(ways for total, ways in self.ways.items() if total >= target), self.cases)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.cases)


def at_least_one(chances: Iterable[Fraction]) -> Fraction:
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal. It is never rounded to 0% or 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = floor(chance * 1000 + Fraction(1, 2))
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths // 10}.{tenths % 10}%")


def rough_percent(chance: Fraction) -> str:
    """Write a chance as a whole percentage, unless that would round it to 0% or 100%."""
    whole = floor(chance * 100 + Fraction(1, 2))
    return percent(chance) if whole in (0, 100) else f"{whole}%"


def as_uneven_by_chance(counts: list[int]) -> float | None:
    """Return how often a fair die gives counts at least this uneven (Pearson's test), or None if too few."""
    expected = sum(counts) / len(counts)
    if expected < 5:
        return None
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    if half == 0:
        return 1.0
    # The upper tail of chi-squared is a finite sum when the degrees of freedom are a whole number.
    terms, odd = divmod(len(counts) - 1, 2)
    powers = (term + odd / 2 for term in range(terms))
    return odd * erfc(sqrt(half)) + sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
