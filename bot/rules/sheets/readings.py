"""Choosing among an entry's readings, by what the sheet has: is `Action Surge +1` an Action named Surge?"""

from dataclasses import replace

from bot.rules.refusal import Ambiguity, Refusal, quote
from bot.rules.sheets import status
from bot.rules.sheets.entries import Change, Entry, Set
from bot.rules.sheets.known import Known, has_maximum
from bot.rules.sheets.scores import is_plain_number, short_for
from bot.rules.sheets.writing import split_parent
from bot.rules.text import names


def choose(entry: Entry, known: Known, *, expects_status: bool) -> Entry:
    """Return the reading with the longest name that the sheet has, or else the first that is possible.

    `Heal 5` could be a new Ability, and so heals only where a change of status is expected.
    """
    if entry.other is None and entry.kind is None:
        return _with_sign_in_place(entry, known)
    *shorter, longest = entry.readings()
    possible = [each for each in shorter if _is_possible(each, known, expects_status=expects_status)]
    first, *others = [*possible, longest]
    on_sheet = [each for each in others if names.exactly(each.name, known.every)]
    is_in_play = first.kind == "health" and entry.section is None
    if is_in_play and not (on_sheet and names.exactly(on_sheet[-1].name, known.status)):
        on_health = _on_health(first, known)
        if on_sheet:
            raise _health_or_score(
                on_health, on_sheet[-1].named(names.pick(on_sheet[-1].name, known.lasting, ""))
            )
        return on_health
    return on_sheet[-1] if on_sheet and entry.section != "actions" else first


def _is_possible(reading: Entry, known: Known, *, expects_status: bool) -> bool:
    if reading.kind == "max":
        return known.is_counter(reading) or reading.mark == "counter"
    if reading.kind == "health":
        may_be_score = any(map(is_plain_number, reading.readings()))
        return reading.section is None and reading.parent is None and (expects_status or not may_be_score)
    if reading.kind is None:
        return not (reading.is_unsure and reading.section)  # "Use 2 Hands" is no change in a whole sheet
    if reading.effect:
        return True
    if reading.section or reading.parent:  # "Action Points 3" is no Action
        is_augment = reading.section in (None, "augments", "actions") and known.mark_of(reading) != "counter"
    else:
        is_augment = not expects_status and (
            isinstance(reading, Change) or not is_plain_number(replace(reading, kind=None))
        )
    return is_augment and known.game.has_abilities and not has_maximum(reading)


def _on_health(entry: Entry, known: Known) -> Entry:
    """Turn `5 damage` or `heal 5 HP` into a change of the counter that it means."""
    counter = status.named(entry.trailing, known.sheet.counters)
    if counter or names.exactly(entry.trailing, status.HEALTH):
        entry = replace(entry, trailing="")
    counter = counter or known.health
    if counter is None:
        fix = (
            f"Name one, as in “{known.counters[0]} {entry.amount}”, or set /table rules health."
            if known.counters
            else "Start one, as in “HP 8/8”."
        )
        raise Refusal(f"No counter is named HP, Health or the like. {fix}")
    return replace(entry, name=counter.name, kind=None, other=None)


def _health_or_score(on_health: Entry, score: Entry) -> Ambiguity:
    return Ambiguity(
        f"{score.name} is on the sheet. Does {quote(score.typed)} change that, or {on_health.name}?",
        [
            on_health.choice(str(on_health)),
            score.choice(f"Set {score.name} to {score.amount}", is_quoted=True),
        ],
    )


def _with_sign_in_place(entry: Entry, known: Known) -> Entry:
    """Read `HP+ 5` as a change, and ask whether `Strike+ 1` is one, or adds an entry named “Strike+”."""
    if entry.section or entry.is_quoted or not isinstance(entry, Set) or not is_plain_number(entry):
        return entry
    if not names.plain_punctuation(entry.name).endswith("+") or names.exactly(entry.name, known.every):
        return entry
    name = names.exactly(entry.name[:-1], known.every)
    if name is None:
        return entry
    change = entry.placed(Change(name=name, number=entry.number))
    if name in known.status:
        return change
    raise Ambiguity(
        f"Is that {name} {change.amount}, or a new entry? "
        f'For a new one, write "{entry.name}" {entry.amount}.',
        [change.choice(f"{name} {change.amount}"), entry.choice(f"Add {entry.name}", is_quoted=True)],
    )


def with_parent(entry: Entry, known: Known) -> Entry:
    """Read `Strike 3 Might` and `Strike (Might) 3` as `Strike 3 (Might)`."""
    if entry.trailing:
        parent = names.exactly(entry.trailing, known.parents) or short_for(entry.trailing, known.parents)
        return replace(_without_trailing(entry), parent=parent) if parent else entry
    name, inside = split_parent(entry.name)
    if inside is None or entry.is_quoted or names.exactly(entry.name, known.lasting):
        return entry
    return (
        replace(entry, name=name, parent=inside, other=None)
        if names.exactly(inside, known.parents)
        else entry
    )


def _without_trailing(entry: Entry) -> Entry:
    other = _without_trailing(entry.other) if entry.other and entry.other.trailing else None
    return replace(entry, trailing="", other=other)
