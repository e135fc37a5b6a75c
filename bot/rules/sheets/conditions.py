"""Entries applied to a condition: `Prone`, `Icy dis`, `Blessed +1`, or in LIMITLESS `Wounded 2`."""

from dataclasses import replace

from bot.rules import limits
from bot.rules.limitless.line import NO_ADVANTAGE
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.sheets.entries import Change, Set
from bot.rules.sheets.scores import applied, ask_if_dash
from bot.rules.sheets.status import Condition


def changed(condition: Condition, entry: Set | Change, *, is_burden: bool) -> Condition | None:
    """Return a condition with an entry's effect, or None if that leaves it with nothing to do."""
    name = condition.name
    if isinstance(entry, Change) and entry.dice is not None:
        raise Refusal(f"A condition takes a plain number, as in “{name} +1”. Only a counter changes by dice.")
    if isinstance(entry, Set) and (entry.maximum is not None or entry.is_full):
        raise Refusal(f"{name} is a condition, which has no maximum. “{name} off” removes it.")
    if isinstance(entry, Set) and not (entry.has_number or entry.advantage):
        return condition
    after = _as_burden(condition, entry) if is_burden else _as_bonus(condition, entry)
    return after if after.effect else None


def _as_burden(condition: Condition, entry: Set | Change) -> Condition:
    if entry.advantage:
        raise Refusal(f"{NO_ADVANTAGE} A condition's number is Burden, as in “{condition.name} +1”.")
    ask_if_dash(entry)
    return replace(condition, value=applied(entry, condition.name, condition.value))


def _as_bonus(condition: Condition, entry: Set | Change) -> Condition:
    name, bonus, advantage = condition.name, entry.number, entry.advantage
    if isinstance(entry, Change) and entry.is_sure:
        bonus, advantage = bonus + condition.value, advantage + condition.advantage
    elif isinstance(entry, Set) and bonus > 0 and not entry.is_sure and condition.value <= 0:
        raise _which_sign(entry)
    limits.within(f"The Advantage of {name}", advantage, -limits.EXTRA_DICE, limits.EXTRA_DICE)
    return replace(condition, value=limits.within(name, bonus), advantage=advantage)


def _which_sign(entry: Set) -> Ambiguity:
    choices = []
    for bonus in (-entry.number, entry.number):
        signed = replace(entry, number=bonus, is_sure=True, parent="condition")
        choices.append(Choice(f"{bonus:+} on every Check", str(signed)))
    return Ambiguity(
        f"Is the number in {quote(entry.typed)} a penalty or a bonus? A sign says which.", choices
    )
