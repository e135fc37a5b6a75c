"""Entries applied to a condition: `Prone`, `Icy dis`, `Blessed +1`, or in LIMITLESS `Wounded 2`.

Each function takes the parts that have one name and scope: a lasting one if there is one, and any timed ones.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.limitless.line import NO_ADVANTAGE
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.sheets.entries import Change, Set
from bot.rules.sheets.scores import applied, ask_if_dash
from bot.rules.sheets.status import Condition
from bot.rules.sheets.writing import written_rounds


class AlreadyThere(Ambiguity):
    """Rounds were given for a condition that is there with no end."""


def changed(
    parts: Sequence[Condition], new: Condition, entry: Set | Change, *, is_burden: bool
) -> list[Condition]:
    """Return a condition's parts after an entry. `new` is one with the entry's rounds and no effect yet."""
    name = new.name
    if isinstance(entry, Change) and entry.dice is not None:
        raise Refusal(f"A condition takes a plain number, as in “{name} +1”. Only a counter changes by dice.")
    if isinstance(entry, Set) and (entry.maximum is not None or entry.is_full):
        raise Refusal(f"{name} is a condition, which has no maximum. “{name} off” removes it.")
    parts = sorted(parts, key=lambda each: each.rounds is not None)
    if isinstance(entry, Set) and not (entry.has_number or entry.advantage):
        return _with_rounds(parts, new)
    return _as_burden(parts, new, entry) if is_burden else _as_bonus(parts, new, entry)


def _with_rounds(parts: Sequence[Condition], new: Condition) -> list[Condition]:
    """Apply a name alone. It adds the condition or, with rounds, says how long it has left."""
    if not parts:
        return [new]
    if new.rounds is None:
        return list(parts)
    *others, last = parts
    return [*others, _timed_like(last, new)]


def _timed_like(part: Condition, new: Condition) -> Condition:
    id_ = new.id if part.rounds is None else part.id
    return replace(part, rounds=new.rounds, began_late_in=new.began_late_in, id=id_)


def _as_burden(parts: Sequence[Condition], new: Condition, entry: Set | Change) -> list[Condition]:
    if entry.advantage:
        raise Refusal(f"{NO_ADVANTAGE} A condition's number is Burden, as in “{new.title} +1”.")
    ask_if_dash(entry)
    total = sum(each.value for each in parts)
    wanted = applied(entry, new.title, total)
    if wanted == 0:
        return []
    if new.rounds is None:
        return _with_total(parts or [new], wanted)
    if wanted > total:
        return [*parts, replace(new, value=wanted - total)]
    if wanted == total:
        return _with_rounds(parts, new)
    if parts[0].rounds is None:
        raise Refusal(
            f"{new.title} is {total}, and a timed entry can only add to it. "
            f"“without {new.name}” leaves it out of one Check."
        )
    return _with_rounds(_with_total(parts, wanted), new)


def _with_total(parts: Sequence[Condition], wanted: int) -> list[Condition]:
    """Add Burden to the first part, or ease it from each part in turn."""
    change, left = wanted - sum(each.value for each in parts), []
    for part in parts:
        value = max(0, part.value + change)
        change -= value - part.value
        if value or not part.value:
            left.append(replace(part, value=value))
    return left


def _as_bonus(parts: Sequence[Condition], new: Condition, entry: Set | Change) -> list[Condition]:
    """Apply a bonus or Advantage. It replaces a part's own, unless it is written with "+=" or "-="."""
    adds = isinstance(entry, Change) and entry.is_sure
    if isinstance(entry, Set) and entry.number > 0 and not entry.is_sure:
        _ask_unless_a_bonus(parts, entry)
    if new.rounds is None:
        part, *others = parts or [new]
        left = [_with_effect(part, entry, adds=adds), *others]
    elif parts and parts[-1].rounds and not adds:
        left = [*parts[:-1], _with_effect(_timed_like(parts[-1], new), entry, adds=False)]
    else:
        left = [*parts, _with_effect(new, entry, adds=False)]
        if parts and not adds and parts[0].effect == left[-1].effect:
            raise _end_or_addition(parts[0], new.rounds, entry)
    return [each for each in left if each.effect or each in parts]


def _with_effect(part: Condition, entry: Set | Change, *, adds: bool) -> Condition:
    bonus, advantage = entry.number, entry.advantage
    if adds:
        bonus, advantage = bonus + part.value, advantage + part.advantage
    limits.within(f"The Advantage of {part.name}", advantage, -limits.EXTRA_DICE, limits.EXTRA_DICE)
    return replace(part, value=limits.within(part.name, bonus), advantage=advantage)


def _ask_unless_a_bonus(parts: Sequence[Condition], entry: Set) -> None:
    if parts and parts[0].value > 0:
        return
    choices = []
    for bonus in (-entry.number, entry.number):
        signed = replace(entry, number=bonus, is_sure=True, parent="condition")
        choices.append(Choice(f"{bonus:+} on {entry.scope or 'every Check'}", str(signed)))
    raise Ambiguity(
        f"Is the number in {quote(entry.typed)} a penalty or a bonus? A sign says which.", choices
    )


def _end_or_addition(lasting: Condition, rounds: int, entry: Set | Change) -> Ambiguity:
    length = written_rounds(rounds)
    name_alone = Set(name=lasting.name, scope=lasting.scope, has_number=False, rounds=entry.rounds)
    addition = Change(
        name=lasting.name,
        scope=lasting.scope,
        number=entry.number,
        advantage=entry.advantage,
        is_sure=True,
        rounds=entry.rounds,
    )
    return AlreadyThere(
        f"{lasting} is there already, with no end. Give it one, or add to it for a while?",
        [Choice(f"End it after {length}", str(name_alone)), Choice(f"Add to it for {length}", str(addition))],
    )
