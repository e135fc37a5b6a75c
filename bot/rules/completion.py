"""The ways to finish a check line that is still being typed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from bot.rules.games import Sheet
from bot.rules.limitless.line import DIFFICULTIES
from bot.rules.lines.targets import Targets
from bot.rules.refusal import Ambiguity, Choice, Refusal
from bot.rules.system.difficulty import BANDS
from bot.rules.system.sheet import LUCK
from bot.rules.system.sheet_names import SheetNames
from bot.rules.text import names

MOST = 25
_FEW = 12  # of what may follow one keyword
_BEFORE_NAMES = ("vs", "with", "without")
_KEYWORDS = ("adv", "dis", *_BEFORE_NAMES)


class Reading(NamedTuple):
    line: str
    hint: str = ""  # its dice and odds


def complete(
    typed: str, sheets: Sequence[Sheet], targets: Targets, read: Callable[[str], Reading]
) -> list[Choice]:
    """Return the line as it stands if it can be read, and the ways to finish its last word or settle it."""
    rollable = names.distinct(name for sheet in sheets for name in sheet.names_in_lines())
    if not typed.strip():
        return list(islice(readable(rollable, read), MOST))
    endings = _endings(typed, sheets, targets)
    try:
        read(typed)
    except Ambiguity as doubt:
        candidates = endings if doubt.also else [*endings, *(choice.value for choice in doubt.choices)]
    except Refusal:
        candidates = endings
    else:
        candidates = [*_with_endings(typed, endings), *names.ranked(typed, rollable)]
    return list(dict.fromkeys(islice(readable(candidates[: 2 * MOST], read), MOST)))


def readable(candidates: Sequence[str], read: Callable[[str], Reading]) -> Iterator[Choice]:
    for candidate in candidates:
        with suppress(Refusal):
            line, hint = read(candidate)
            yield Choice(f"{line} {hint}".strip(), line)


def _with_endings(typed: str, endings: Sequence[str]) -> list[str]:
    """Return a line that reads as it stands, and its endings if its last word may be a keyword's start."""
    *earlier, last = typed.lower().split()
    if not earlier or not any(word.startswith(last) and word != last for word in _KEYWORDS):
        return [typed]
    return [*endings, typed] if len(last) < 3 else [typed, *endings[:MOST]]


def _endings(typed: str, sheets: Sequence[Sheet], targets: Targets) -> list[str]:
    """Return the line with its last word finished: as a keyword and what may follow it, or as a name."""
    head, _, last = typed.rstrip().rpartition(" ")
    if not head.strip():
        return []
    system = SheetNames.of([sheet for sheet in sheets if sheet.rules == "system"])
    follows = {
        "adv": [""],
        "dis": [""],
        "vs": [*targets, *(BANDS if system.sheets else DIFFICULTIES)],
        "with": [*system.actions, LUCK, *system.attributes],
        "without": system.augments,
    }
    previous = head.split()[-1].lower()
    if previous in _BEFORE_NAMES:
        return [f"{head} {name}" for name in names.ranked(last, follows[previous])]
    keywords = [
        f"{head} {word} {each}" for word in names.ranked(last, follows) for each in follows[word][:_FEW]
    ]
    return [*keywords, *(f"{head} {name}" for name in names.ranked(last, follows["with"]))]
