"""What a change really did to a status, and the status as it would be had it done something else."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.rules import games
from bot.rules.games import Sheet
from bot.rules.sheets.status import Condition, Counter, Status
from bot.rules.text.names import key

T = TypeVar("T", Counter, Condition)
Step = tuple[T | None, T | None]
"""One counter or condition before and after a change. None means that it wasn't there."""


@dataclass(frozen=True)
class Difference:
    counters: tuple[Step[Counter], ...] = ()
    conditions: tuple[Step[Condition], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.counters or self.conditions)


NOTHING = Difference()


def between(before: Sheet, after: Sheet) -> Difference:
    """Return the counters whose values differ, and the conditions that differ at all."""
    counters = (
        (old, new)
        for old, new in _paired(before.counters, after.counters)
        if old is None or new is None or old.value != new.value
    )
    conditions = ((old, new) for old, new in _paired(before.conditions, after.conditions) if old != new)
    return Difference(tuple(counters), tuple(conditions))


def revised(
    sheet: Sheet, done: Difference, instead: Difference, later: Sequence[Difference]
) -> tuple[Status, list[Difference]]:
    """Return a sheet's status had one of its past changes done `instead`, which may be nothing.

    The changes that came `later` are returned as what they would then have done. They are never larger
    than they were, but healing that is no longer needed shrinks, so that it can't be taken back twice.
    """
    counters = _Correction(done.counters, instead.counters, _shifted_counter)
    conditions = _Correction(done.conditions, instead.conditions, _shifted_condition)
    corrected = [
        Difference(counters.carry_through(each.counters), conditions.carry_through(each.conditions))
        for each in later
    ]
    left = conditions.apply_to(sheet.conditions)
    if not games.GAMES[sheet.rules].has_burden:  # only Burden adds up by itself
        left = _without_repeats(left, sheet.conditions)
    values = {each.name: each.value for each in counters.apply_to(sheet.counters)}
    return Status(values, tuple(left)), corrected


class _Correction(Generic[T]):
    """For each counter or condition that a change touched: how it was recorded, and how it should be."""

    def __init__(
        self, done: Iterable[Step[T]], instead: Iterable[Step[T]], shift: Callable[[T, T, T | None], T | None]
    ) -> None:
        self._shift: Callable[[T, T, T | None], T | None] = shift
        self._fixes: dict[Hashable, Step[T]] = {}
        for before, after in done:
            self._fixes[_identity(before or after)] = (after, before)
        for before, after in instead:
            recorded, _ = self._fixes[_identity(before or after)]
            self._fixes[_identity(before or after)] = (recorded, after)

    def carry_through(self, steps: Iterable[Step[T]]) -> tuple[Step[T], ...]:
        """Return a later change's steps as they would have been."""
        corrected = []
        for before, after in steps:
            identity = _identity(before or after)
            if identity not in self._fixes:
                corrected.append((before, after))
                continue
            new_before = self._moved(before, *self._fixes[identity])
            new_after = self._moved(after, before, new_before)
            self._fixes[identity] = (after, new_after)
            if new_before or new_after:
                corrected.append((new_before, new_after))
        return tuple(corrected)

    def apply_to(self, present: Iterable[T]) -> list[T]:
        found: dict[Hashable, T | None] = {_identity(each): each for each in present}
        for identity, (recorded, right) in self._fixes.items():
            found[identity] = self._moved(found.get(identity), recorded, right)
        return [each for each in found.values() if each]

    def _moved(self, one: T | None, recorded: T | None, right: T | None) -> T | None:
        """Return `one` with the correction that turns `recorded` into `right`."""
        if one == recorded:
            return right
        if one is None or recorded is None:
            return one
        return self._shift(one, recorded, right)


def _shifted_counter(one: Counter, recorded: Counter, right: Counter | None) -> Counter | None:
    return one.at(one.value + right.value - recorded.value) if right else one


def _shifted_condition(one: Condition, recorded: Condition, right: Condition | None) -> Condition | None:
    if right is None:  # it never began, so only what has been added to it since is left
        if abs(one.value) <= abs(recorded.value) and abs(one.advantage) <= abs(recorded.advantage):
            return None
        right = replace(recorded, value=0, advantage=0)
    shifted = replace(
        one,
        value=one.value + right.value - recorded.value,
        advantage=one.advantage + right.advantage - recorded.advantage,
    )
    if one.rounds and recorded.rounds and right.rounds:
        rounds = one.rounds + right.rounds - recorded.rounds
        return replace(shifted, rounds=rounds) if rounds > 0 else None
    return shifted


def _without_repeats(conditions: Sequence[Condition], present: Sequence[Condition]) -> list[Condition]:
    """Leave out a condition that would come back, if it has been given again since it ended."""
    there = {_identity(each) for each in present}
    staying = [each for each in conditions if _identity(each) in there]

    def is_repeat(one: Condition) -> bool:
        return any(
            each.is_like(one) and each.effect == one.effect and bool(each.rounds) == bool(one.rounds)
            for each in staying
        )

    return [each for each in conditions if _identity(each) in there or not is_repeat(each)]


def _identity(one: Counter | Condition | None) -> Hashable:
    if isinstance(one, Condition):
        return key(one.name), one.scope, one.rounds is None, one.id
    return key(one.name) if one else None


def _paired(before: Iterable[T], after: Iterable[T]) -> list[Step[T]]:
    old, new = ({_identity(each): each for each in some} for some in (before, after))
    return [(old.get(identity), new.get(identity)) for identity in old | new]
