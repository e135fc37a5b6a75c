"""What a change really did to a status, and the status as it would be had it done something else."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from bot.rules import games
from bot.rules.games import Sheet
from bot.rules.sheets.status import Condition, Counter, Status
from bot.rules.text.names import key

T = TypeVar("T", Counter, Condition)
NONE_CUT_OFF: Mapping[str, int] = MappingProxyType({})


class CounterStep(NamedTuple):
    """A counter before and after a change. None means that it wasn't there."""

    before: Counter | None
    after: Counter | None
    cut_off: int = 0  # what more the change would have done, had it not met 0 or the maximum


class ConditionStep(NamedTuple):
    before: Condition | None
    after: Condition | None


@dataclass(frozen=True)
class Difference:
    counters: tuple[CounterStep, ...] = ()
    conditions: tuple[ConditionStep, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.counters or self.conditions)


NOTHING = Difference()


def moved(counter: Counter, by: int) -> CounterStep:
    after = counter.at(counter.value + by)
    return CounterStep(counter, after, counter.value + by - after.value)


def between(before: Sheet, after: Sheet, cut_off: Mapping[str, int] = NONE_CUT_OFF) -> Difference:
    """Return the counters whose values differ, and the conditions that differ at all."""
    counters = (
        CounterStep(old, new, cut_off.get(new.name, 0) if new else 0)
        for old, new in _paired(before.counters, after.counters)
        if old is None or new is None or old.value != new.value
    )
    conditions = (
        ConditionStep(old, new) for old, new in _paired(before.conditions, after.conditions) if old != new
    )
    return Difference(tuple(counters), tuple(conditions))


def revised(
    sheet: Sheet, done: Difference, instead: Difference, later: Sequence[Difference]
) -> tuple[Status, list[Difference]]:
    """Return a sheet's status had one of its past changes done `instead`, which may be nothing.

    The changes that came `later` are returned as what they would then have done. They differ only where
    they met 0 or a maximum: a hit that was cut short does the rest, and needless healing shrinks.
    """
    counters, conditions = _CounterFixes(done, instead), _ConditionFixes(done, instead)
    corrected = [
        Difference(tuple(map(counters.carry, each.counters)), conditions.carry(each.conditions))
        for each in later
    ]
    left = conditions.apply_to(sheet.conditions)
    if not games.GAMES[sheet.rules].has_burden:  # only Burden adds up by itself
        left = _without_repeats(left, sheet.conditions)
    return Status(counters.apply_to(sheet.counters), tuple(left)), corrected


class _CounterFixes:
    """How far each counter that a change touched is from where it should be."""

    def __init__(self, done: Difference, instead: Difference) -> None:
        self._errors = {_identity(old): old.value - new.value for old, new, _ in done.counters if old and new}
        self._removed = {old.name: old.value for old, new, _ in done.counters if old and new is None}
        for old, new, _ in instead.counters:
            if old and new:
                self._errors[_identity(old)] += new.value - old.value

    def carry(self, step: CounterStep) -> CounterStep:
        """Return a later step as it would have been."""
        old, new, cut_off = step
        error = self._errors.pop(_identity(old or new), 0)
        if old is None or not error:
            return step
        before = old.at(old.value + error)
        if new is None:
            return CounterStep(before, None)
        wanted = new.value + cut_off + before.value - old.value
        after = new.at(wanted)
        self._errors[_identity(new)] = after.value - new.value
        return CounterStep(before, after, wanted - after.value)

    def apply_to(self, present: Iterable[Counter]) -> dict[str, int]:
        return self._removed | {
            each.name: each.value + self._errors.get(_identity(each), 0) for each in present
        }


class _ConditionFixes:
    """For each condition that a change touched: how it was recorded, and how it should be."""

    def __init__(self, done: Difference, instead: Difference) -> None:
        self._fixes = {_identity(old or new): (new, old) for old, new in done.conditions}
        for old, new in instead.conditions:
            recorded, _ = self._fixes.get(_identity(old or new), (old, old))
            self._fixes[_identity(old or new)] = (recorded, new)

    def carry(self, steps: Iterable[ConditionStep]) -> tuple[ConditionStep, ...]:
        """Return a later change's steps as they would have been."""
        corrected = []
        for old, new in steps:
            identity = _identity(old or new)
            if identity not in self._fixes:
                corrected.append(ConditionStep(old, new))
                continue
            before = _fixed(old, *self._fixes[identity])
            after = _fixed(new, old, before)
            self._fixes[identity] = (new, after)
            if before or after:
                corrected.append(ConditionStep(before, after))
        return tuple(corrected)

    def apply_to(self, present: Iterable[Condition]) -> list[Condition]:
        found: dict[Hashable, Condition | None] = {_identity(each): each for each in present}
        for identity, (recorded, right) in self._fixes.items():
            found[identity] = _fixed(found.get(identity), recorded, right)
        return [each for each in found.values() if each]


def without_timed(difference: Difference) -> Difference:
    """Return a change without its timed conditions, so that taking it back can't return one."""
    lasting = (step for step in difference.conditions if not any(each and each.rounds for each in step))
    return replace(difference, conditions=tuple(lasting))


def _fixed(one: Condition | None, recorded: Condition | None, right: Condition | None) -> Condition | None:
    """Return a condition with the correction that turns `recorded` into `right`."""
    if one == recorded:
        return right
    if one is None or recorded is None:
        return one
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


def _paired(before: Iterable[T], after: Iterable[T]) -> list[tuple[T | None, T | None]]:
    old, new = ({_identity(each): each for each in some} for some in (before, after))
    return [(old.get(identity), new.get(identity)) for identity in old | new]
