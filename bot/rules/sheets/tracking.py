"""Typed changes to counters and conditions: `HP 8/8`, `HP -1d6`, `Icy dis`, `Prone`, `Icy off`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from bot.rules import limits
from bot.rules.dice import notation, rolling
from bot.rules.dice.die import Die
from bot.rules.limitless import sheet as limitless
from bot.rules.limitless.line import NO_ADVANTAGE
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote, typed_in
from bot.rules.sheets.entries import Entry, entry_name, written
from bot.rules.sheets.status import Condition, Counter
from bot.rules.system import sheet as system
from bot.rules.text import names

Sheet = system.Sheet | limitless.Sheet
T = TypeVar("T", Counter, Condition)

USUAL_COUNTERS = (
    "HP",
    "Hit Points",
    "Health",
    "Life",
    "MP",
    "Mana",
    "Stamina",
    "Valor",
    "Ammo",
    "Gold",
    "XP",
)
_NAME = r'(?P<name>".+"|.+?)'
_FRACTION = re.compile(rf"{_NAME}[ :=]*(?P<value>\d+) ?(?:/|of) ?(?P<maximum>\d+)", re.IGNORECASE)
_SET = re.compile(rf"{_NAME}(?:[ :]*(?P<sure>=) ?|[ :]*(?<![-+\d])(?<![-+] ))(?P<value>\d+)")
_CHANGE = re.compile(rf"{_NAME}[ :]*(?P<sign>[-+])=? ?(?P<amount>[\d(d][-+*/()\ddkhl!% ]*)", re.IGNORECASE)
_WORD = re.compile(
    rf"(?:(?P<first>no|not|remove|clear) )?{_NAME}(?: (?P<last>off|gone|full|max))?", re.IGNORECASE
)


def counter_in(entry: Entry, sheet: Sheet) -> bool:
    """Return whether an entry that was typed with a sheet is a counter."""
    if entry.section not in (None, "attributes") or entry.parent:
        return names.key(entry.parent or "") == "counter"
    body = names.plain_punctuation(entry.body)
    match = None if entry.section else _CHANGE.fullmatch(body) or _SET.fullmatch(body)
    is_known = match and names.exactly(match["name"], (each.name for each in sheet.counters))
    return bool(_FRACTION.fullmatch(body) or (is_known and match and match["name"] not in sheet.rollable()))


def with_counters(sheet: Sheet, entries: Sequence[Entry]) -> Sheet:
    """Apply the entries that `counter_in` picked out."""

    def no_dice(_sides: int) -> int:
        raise Refusal("Use /track to change a counter by dice.")

    tracker = Tracker(sheet, no_dice)
    for entry in entries:
        with entry.locating_errors():
            if not tracker.apply_counter(replace(entry, parent=None), is_sure=True):
                raise Refusal(f"{quote(entry.body)} needs a name and a number, as in “HP 8/8”.")
    return tracker.sheet


class Tracker:
    """Applies /track's entries to one sheet. `rolled` gains the result of any dice among them."""

    def __init__(self, sheet: Sheet, die: Die, rounds: int | None = None, *, is_late: bool = False) -> None:
        self.sheet, self.rolled = sheet, list[rolling.Result]()
        self._die, self._rounds, self._is_late = die, rounds, is_late and rounds is not None

    def apply(self, entry: Entry) -> None:
        with entry.locating_errors():
            if turned := re.fullmatch(
                r"([-+] ?[\dd]\S*) (\D+)", names.plain_punctuation(entry.body)
            ):  # -5 HP
                entry = replace(entry, body=f"{entry.body[turned.start(2) :]} {turned[1]}")
            is_sure = names.key(entry.parent or "") == "counter"
            if entry.parent and not is_sure and names.key(entry.parent) not in ("condition", "burden"):
                raise Refusal(f"{quote(entry.source.text)} belongs on the sheet. Use /character set.")
            is_condition = bool(entry.parent and not is_sure) or _has_advantage(entry.body)
            if is_condition or not self.apply_counter(entry, is_sure=is_sure):
                self._apply_condition(entry)

    def apply_counter(self, entry: Entry, *, is_sure: bool) -> bool:
        """Set or change a counter. Return False if the entry is something else."""
        body = names.plain_punctuation(entry.body)
        match = _FRACTION.fullmatch(body) or _CHANGE.fullmatch(body) or _SET.fullmatch(body)
        if match is None:
            return False
        name, parts = _name(entry, match), match.groupdict()
        if match.re is _CHANGE:
            return self._change(name, parts["sign"] + parts["amount"], is_sure=is_sure)
        old = _named(name, self.sheet.counters)
        if (
            match.re is _SET
            and not (old or is_sure or parts["sure"])
            and self._is_condition(name, parts["value"])
        ):
            return False
        if not (old or is_sure):
            self._check_new(name, match, [each.name for each in self.sheet.counters])
        value = limits.within(name, limits.whole(parts["value"]), 0, limits.COUNT)
        counter = old or Counter(name, 0)
        if parts.get("maximum"):
            highest = limits.within(f"The maximum of {name}", limits.whole(parts["maximum"]), 1, limits.COUNT)
            counter = replace(counter, maximum=highest)
            limits.within(name, value, 0, highest)
        self._put_counter(counter.at(value, limits.COUNT))
        return True

    def _change(self, name: str, amount: str, *, is_sure: bool) -> bool:
        counter, has_dice = _named(name, self.sheet.counters), "d" in amount.lower()
        if counter is None:
            known = [each.name for each in self.sheet.counters]
            if not _named(name, self.sheet.conditions) and (close := names.similar(name, known)):
                raise Ambiguity(
                    f"There is no counter named {name}. Did you mean {listed(close)}?",
                    [
                        *(Choice(each, f"{written(each)} {amount}") for each in close),
                        Choice("It's a condition", f"{written(name)} {amount} (condition)"),
                    ],
                )
            if has_dice or is_sure or names.exactly(name, USUAL_COUNTERS):
                raise Refusal(
                    f"There is no counter named {name} to change. Set it first, as in “{name} 8/8”."
                )
            return False
        size = amount[1:].strip()
        dice, end = notation.read_start(size) if has_dice else (None, len(size) * size.isdecimal())
        if end != len(size):
            raise Refusal(f"{quote(amount)} isn't one number or roll. Write “{name} -5” or “{name} +1d6”.")
        self.rolled += [rolling.roll(dice, self._die)] if dice else []
        by = max(self.rolled[-1].total, 0) if dice else limits.whole(size)
        self._put_counter(counter.at(counter.value + (by if amount[0] == "+" else -by), limits.COUNT))
        return True

    def _is_condition(self, name: str, number: str) -> bool:
        """Return whether `Wounded 2` is a condition.

        In LIMITLESS it may well be, so a new name is asked about.
        """
        if self._rounds or _named(name, self.sheet.conditions):
            return True
        if self.sheet.rules == "limitless" and not names.exactly(name, USUAL_COUNTERS):
            raise Ambiguity(
                f"Is {name} {number} a counter, or a condition that adds Burden to every Check?",
                [
                    Choice("A counter", f"{written(name)} = {number}"),
                    Choice("Burden", f"{written(name)} +{number}"),
                ],
            )
        return False

    def _apply_condition(self, entry: Entry) -> None:
        body = names.plain_punctuation(entry.body)
        if not (re.search(r"\d$", body) or _has_advantage(body)):
            self._apply_word(entry)
            return
        (name, is_quoted), value, advantage = entry.effect()
        old = _named(name, self.sheet.conditions)
        if self.sheet.rules == "limitless":
            value = self._burden(
                name, body, value + (old.value if old and _CHANGE.fullmatch(body) else 0), advantage
            )
        if old and not (value or advantage):
            self.sheet = self.sheet.with_conditions(each for each in self.sheet.conditions if each != old)
            return
        if not (old or is_quoted):
            self._check_new(
                name, re.match(f"(?P<name>{re.escape(body[: len(name)])}).*", body), self._condition_names
            )
        limits.within(f"The Advantage of {name}", advantage, -limits.EXTRA_DICE, limits.EXTRA_DICE)
        self._put_condition(
            Condition(old.name if old else _titled(name), limits.within(name, value), advantage)
        )

    @staticmethod
    def _burden(name: str, body: str, value: int, advantage: int) -> int:
        if advantage:
            raise Refusal(f"{NO_ADVANTAGE} A condition's number is Burden, as in “{name} +1”.")
        if value < 0:
            raise Refusal(f"{quote(body)} would take Burden below 0. A hindrance adds it, as in “{name} +1”.")
        return value

    def _apply_word(self, entry: Entry) -> None:
        match = _WORD.fullmatch(names.plain_punctuation(entry.body))
        name, word = _name(entry, match), (match["last"] or match["first"] or "").lower() if match else ""
        counters = [each.name for each in self.sheet.counters]
        if word in ("full", "max"):
            with typed_in("entries", after=" full"):
                counter = _named(
                    names.pick(name, counters, f"There is no counter named {name}."), self.sheet.counters
                )
            if counter is None or counter.maximum is None:
                raise Refusal(f"{name} has no maximum. Give it one, as in “{name} 8/8”.")
            self._put_counter(counter.at(counter.maximum, limits.COUNT))
        elif word:
            self._remove(name, [*counters, *self._condition_names])
        elif names.exactly(name, [*counters, *USUAL_COUNTERS]):
            raise Refusal(f"Give {name} a number, as in “{name} -5” or “{name} 8/8”.")
        else:
            old = _named(name, self.sheet.conditions)
            if old is None:
                self._check_new(name, match, self._condition_names)
            self._put_condition(old or Condition(name))

    def _remove(self, typed: str, known: list[str]) -> None:
        with typed_in("entries", after=" off"):
            has = f"It has {listed(known, 'and')}." if known else "It has none."
            name = names.pick(typed, known, f"{quote(typed)} isn't a counter or condition here. {has}")
        counters = tuple(each for each in self.sheet.counters if each.name != name)
        conditions = (each for each in self.sheet.conditions if each.name != name)
        self.sheet = replace(self.sheet, counters=counters).with_conditions(conditions)

    @cached_property
    def _own_names(self) -> list[str]:
        """The names on the sheet itself, which tracking never changes."""
        return [*self.sheet.rollable(), *self.sheet.defences(), "Level"]

    @property
    def _condition_names(self) -> list[str]:
        return [each.name for each in self.sheet.conditions]

    def _check_new(self, name: str, typed: re.Match[str] | None, known: list[str]) -> None:
        """Stop a new name that the sheet has for something else, or that may be a slip."""
        if typed is None or typed["name"].startswith('"'):
            return
        rest = typed.string[typed.end("name") :]
        if taken := names.exactly(name, self._own_names):
            raise Refusal(
                f"{taken} is on the sheet itself. Change it with /character set, or use another name here."
            )
        if close := names.misspelt(name, known) if len(name) > 3 else []:
            choices = [
                *(Choice(each, written(each) + rest) for each in close),
                Choice(f"Add {name}", f'"{name}"{rest}'),
            ]
            raise Ambiguity(f"Is {quote(name)} meant to be {listed(close)}?", choices)

    def _put_counter(self, counter: Counter) -> None:
        self.sheet = replace(self.sheet, counters=_with(self.sheet.counters, counter))
        limits.at_most("counters on a sheet", self.sheet.counters, limits.COUNTERS)

    def _put_condition(self, condition: Condition) -> None:
        timed = replace(condition, rounds=self._rounds, is_new=self._is_late)
        self.sheet = self.sheet.with_conditions(_with(self.sheet.conditions, timed))
        limits.at_most("conditions on a sheet", self.sheet.conditions, limits.CONDITIONS)


def _has_advantage(body: str) -> bool:
    return bool(re.search(rf"(?i) {notation.ADVANTAGE_WORD} ?[-+\d ]*$", body))


def _name(entry: Entry, match: re.Match[str] | None) -> str:
    name = entry.body[slice(*match.span("name"))] if match else entry.body
    name = entry_name(
        name[1:-1] if match and len(name) > 2 and match["name"][0] == match["name"][-1] == '"' else name
    )
    return name if match and match["name"].startswith('"') else _titled(name)


def _titled(name: str) -> str:
    return (names.exactly(name, USUAL_COUNTERS) or name.capitalize()) if name.islower() else name


def _named(name: str, some: Sequence[T]) -> T | None:
    return next((each for each in some if names.key(each.name) == names.key(name)), None)


def _with(some: Sequence[T], new: T) -> tuple[T, ...]:
    """Put one in its namesake's place, or last."""
    by_name = {names.key(each.name): each for each in some} | {names.key(new.name): new}
    return tuple(by_name.values())
