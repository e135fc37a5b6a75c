"""Entries applied to a counter: `HP 5/8`, `HP -1d6`, `HP full`, `max HP +5`."""

from dataclasses import replace

from bot.rules import limits
from bot.rules.refusal import Ambiguity, Choice, Refusal
from bot.rules.sheets.entries import Change, Set
from bot.rules.sheets.status import POOLS, USUAL_COUNTERS, Counter
from bot.rules.text.names import exactly


def started(entry: Set | Change) -> Counter:
    """Return a counter that the sheet doesn't have yet."""
    name = entry.name
    if isinstance(entry, Change):
        raise _not_started(entry)
    if not entry.has_number:
        raise Refusal(f"There is no counter named {name}. Start it with a number, as in “{name} 8/8”.")
    is_pool = bool(exactly(name, POOLS)) and entry.mark != "counter" and entry.number > 0
    if entry.maximum is None and (is_pool or entry.kind == "max"):
        entry = replace(entry, kind=None, maximum=entry.number)
    counter = changed(Counter(name, 0), entry)
    return counter.starting_at(counter.value)


def ask_if_maximum(counter: Counter, entry: Set | Change) -> None:
    """Ask about adding to a counter that is full, which would do nothing."""
    is_gain = isinstance(entry, Change) and entry.kind != "max" and entry.dice is None and entry.number > 0
    if is_gain and counter.value == counter.maximum:
        raise Ambiguity(
            f"{counter.name} is full. Raise its maximum? To heal, use /track.",
            [entry.choice(f"Raise it by {entry.number}", kind="max")],
        )


def changed(counter: Counter, entry: Set | Change) -> Counter:
    """Apply an entry whose dice, if it had any, have been rolled."""
    name = counter.name
    if entry.advantage:
        raise Refusal(f"{name} is a counter, which has no Advantage. A condition has, as in “Icy dis”.")
    if isinstance(entry, Change):
        if entry.kind == "max":
            return _with_maximum(counter, _maximum(counter) + entry.number)
        return counter.at(counter.value + entry.number)
    if entry.is_full:
        return counter.at(_maximum(counter))
    if not entry.has_number:
        raise Refusal(f"Give {name} a number, as in “{name} -5” or “{name} 8/8”.")
    if entry.maximum is not None:
        counter = _with_maximum(counter, entry.maximum)
        return counter.at(limits.within(name, entry.number, 0, entry.maximum))
    if entry.kind == "max":
        return _with_maximum(counter, entry.number)
    limits.within(name, entry.number, 0, limits.COUNT)
    if counter.maximum is not None and entry.number > counter.maximum:
        raise Ambiguity(
            f"{name} is {counter.amount}, so {entry.number} is over its maximum. Raise the maximum?",
            [
                entry.choice(f"Yes: {entry.number}/{entry.number}", maximum=entry.number),
                entry.choice(f"No: {counter.maximum}/{counter.maximum}", number=counter.maximum),
            ],
        )
    return counter.at(entry.number)


def _maximum(counter: Counter) -> int:
    if counter.maximum is None:
        raise Refusal(f"{counter.name} has no maximum. Give it one, as in “{counter.name} 8/8”.")
    return counter.maximum


def _with_maximum(counter: Counter, maximum: int) -> Counter:
    limits.within(f"The maximum of {counter.name}", maximum, 1, limits.COUNT)
    counter = replace(counter, maximum=maximum).at(counter.value)
    return counter if counter.start is None else counter.starting_at(counter.start)


def _not_started(entry: Change) -> Refusal:
    name = entry.name
    if entry.dice is not None and not exactly(name, USUAL_COUNTERS):
        return Refusal(
            f"There is no counter named {name}, and a condition takes a plain number: “{name} +1”."
        )
    if entry.number <= 0 or entry.dice is not None:
        return Refusal(f"There is no counter named {name} to change. Set it first, as in “{name} 8/8”.")
    start = Choice(f"Start {name} at {entry.number}", str(entry.as_set(entry.number)))
    return Ambiguity(f"There is no counter named {name} yet. Start one?", [start])
