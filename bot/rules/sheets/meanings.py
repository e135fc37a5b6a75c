"""Which thing on a sheet a typed name means, and that one edit means each only once."""

import re
from collections.abc import Iterable, Sequence

from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.sheets.entries import Amount, TypedName, run_together, short_for, written
from bot.rules.text.names import exactly, key, misspelt, plain_punctuation


def is_defence(named: TypedName, defence: str) -> bool:
    """Return whether a name is "Evasion" or "Difficulty", or short for it. A slip away is refused."""
    if not named.quoted and not short_for(named.name, [defence]) and misspelt(named.name, [defence]):
        raise Refusal(
            f'Write {quote(named.name)} as {defence} or, if it is something else, in quotes: "{named.name}".'
        )
    return not named.quoted and bool(short_for(named.name, [defence]))


def is_burden(word: str) -> bool:
    return key(word) in ("burden", "burdens")


def score_name(named: TypedName, value: Amount, present: Iterable[str], usual: Sequence[str]) -> str:
    """Return the spelling to keep a score under: the sheet's or the game's, or else a new one."""
    name = named.name
    if known := exactly(name, [*present, *usual]):
        return known
    if named.quoted:
        return name
    if full := short_for(name, usual):
        return full
    if re.search(r"\d\.? +\D", plain_punctuation(name)):
        raise run_together(f"{name} {value}")
    if close := misspelt(name, usual):
        raise Ambiguity(
            f'Is {quote(name)} meant to be {close[0]}? If not, put it in quotes: "{name}" {value}.',
            [Choice(close[0], f"{written(close[0])} {value}"), Choice(f"Keep {name}", f'"{name}" {value}')],
        )
    return name


class NoRepeats:
    """Refuses a thing that one edit sets twice, since either value could be the one meant."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def has(self, name: str) -> bool:
        return key(name) in self._seen

    def add(self, name: str) -> str:
        if key(name) in self._seen:
            raise Refusal(f"{name} is given twice. Keep one.")
        self._seen.add(key(name))
        return name
