"""Scores such as `Might 2`, and what the editors of both games share in setting them."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from bot.rules import limits
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote
from bot.rules.sheets.entries import Change, Entry, Set
from bot.rules.sheets.parsing import EXAMPLES, needs_a_number, run_together
from bot.rules.sheets.status import USUAL_COUNTERS
from bot.rules.sheets.writing import written
from bot.rules.text.names import exactly, key, misspelt, plain_punctuation, similar

LEVEL = "Level"
LEVEL_NAMES = (LEVEL, "Lvl", "Lv")


@dataclass(frozen=True)
class Score:
    """An Attribute, a Stat or a burden."""

    name: str
    value: int

    def __str__(self) -> str:
        return f"{written(self.name)} {self.value}"


def written_scores(scores: Iterable[Score], usual: Sequence[str], defence: str, value: int | None) -> str:
    """Return scores one to a line, and then the Evasion or Difficulty. A mistakable name is in quotes."""
    known = [*usual, defence, "Burden", "Burdens"]
    lines = []
    for score in scores:
        is_mistakable = score.name not in usual and (
            short_for(score.name, known)
            or misspelt(score.name, known)
            or exactly(score.name, (*USUAL_COUNTERS, *LEVEL_NAMES))
        )
        lines.append(f'"{score.name}" {score.value}' if is_mistakable else str(score))
    if value is not None:
        lines.append(f"{defence} {value}")
    return "\n".join(lines)


def short_for(name: str, usual: Sequence[str]) -> str | None:
    """Return the game's own name that this is, or abbreviates: Dex for Dexterity."""
    return next((full for full in usual if len(key(name)) > 2 and key(full).startswith(key(name))), None)


def is_plain_number(entry: Entry) -> bool:
    """Return whether an entry is a name and a whole number, and no more."""
    if entry.kind or entry.trailing:
        return False
    if isinstance(entry, Change):
        return entry.dice is None and not entry.advantage
    return isinstance(entry, Set) and entry.has_number and entry.maximum is None and not entry.advantage


def as_score(entry: Entry, example: str = "") -> Set | Change:
    """Return an entry's reading as a name and a whole number, or refuse it."""
    score = next(filter(is_plain_number, entry.readings()), None)
    if not isinstance(score, Set | Change):
        raise needs_a_number(entry.typed, example or EXAMPLES[entry.section])
    ask_if_dash(score)
    return score


def ask_if_dash(entry: Set | Change) -> None:
    if isinstance(entry, Change) and entry.is_dash:
        readings = [str(entry.as_set(-entry.number)), str(replace(entry, is_dash=False))]
        raise Ambiguity(
            f"Is the dash in {quote(entry.typed)} a minus? Write {listed(readings)}.",
            [Choice(each, each) for each in readings],
        )


def applied(entry: Set | Change, what: str, now: int | None, low: int = 0) -> int:
    """Return the new value of a number that can't be negative, for which a sign means "change by"."""
    if isinstance(entry, Set) or now is None:
        return limits.within(what, entry.number, low)
    if now + entry.number < low:
        raise Refusal(f"{what} is {now} and stops at {low}, so it can't go down by {-entry.number}.")
    return limits.within(what, now + entry.number, low)


def is_level(entry: Entry) -> bool:
    return bool(exactly(entry.name, [LEVEL] if entry.is_quoted else LEVEL_NAMES))


def is_defence(entry: Entry, defence: str) -> bool:
    """Return whether a name is "Evasion" or "Difficulty", or short for it. A slip away is refused."""
    if entry.is_quoted:
        return False
    if not short_for(entry.name, [defence]) and misspelt(entry.name, [defence]):
        raise Refusal(
            f'Write {quote(entry.name)} as {defence} or, if it is something else, in quotes: "{entry.name}".'
        )
    return bool(short_for(entry.name, [defence]))


def score_name(entry: Entry, present: Iterable[str], usual: Sequence[str]) -> str:
    """Return the spelling to keep a score under: the sheet's or the game's, or else a new one."""
    name = entry.name
    if known := exactly(name, [*present, *usual]):
        return known
    if entry.is_quoted:
        return name
    if full := short_for(name, usual):
        return full
    if re.search(r"\d\.? +\D", plain_punctuation(name)):
        raise run_together(entry.typed)
    if close := misspelt(name, usual):
        raise Ambiguity(
            f'Is {quote(name)} meant to be {close[0]}? If not, put it in quotes: "{name}" {entry.amount}.',
            [entry.choice(close[0], name=close[0]), entry.choice(f"Keep {name}", is_quoted=True)],
        )
    return name


def ask_if_mistyped(entry: Entry, present: Collection[str]) -> None:
    """Ask before adding a name that is close to one already on the sheet."""
    name = entry.name
    if not entry.is_quoted and not exactly(name, present) and (close := similar(name, present)):
        raise Ambiguity(
            f"{name} isn't on the sheet. Did you mean {listed(close)}? "
            f'To add it, put it in quotes: "{name}" {entry.amount}.',
            [*meant(entry, close), entry.choice(f"Add {name}", is_quoted=True)],
        )


def meant(entry: Entry, names: Iterable[str]) -> list[Choice]:
    return [entry.choice(f"I meant {name}", name=name, is_quoted=False) for name in names]


class NoRepeats:
    """Refuses a thing that one edit sets twice, since either value could be the one meant."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def add(self, name: str) -> str:
        if key(name) in self._seen:
            raise Refusal(f"{name} is given twice. Keep one.")
        self._seen.add(key(name))
        return name
