"""What both games' check lines are read with: a cursor over the words, and the named options."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bot.rules import free, limits
from bot.rules.names import clean, key, plain_punctuation
from bot.rules.refusal import Refusal, quote, typed_in

T = TypeVar("T")

ADVANTAGE = ("adv", "advantage")
DISADVANTAGE = ("dis", "disadv", "disadvantage")
VERSUS = ("vs", "versus", "against", "dt", "dc", "difficulty")
HIDING = (
    "secret",
    "secretly",
    "hidden",
    "blind",
    "private",
    "privately",
    "silent",
    "silently",
    "whisper",
    "gm",
)
KEYWORDS = frozenset((*ADVANTAGE, *DISADVANTAGE, *VERSUS, "with", "without", "untrained", "then", "("))

_TOKEN = re.compile(r"[+-] ?\d+|\d+|[^\W\d_]+(?:['-][^\W\d_]+)*|\S")
_PUNCTUATION = frozenset(",.:;!?=)")
# What a Check's `hint` adds to a suggestion. Discord may send a suggestion's label in place of its value.
_HINT = re.compile(
    r"\[(?:3d6[+-]\d+|2d20 under \d+)(?: · [<>]?[\d.]+%(?: partial or better| at Standard)?)?\]"
)


@dataclass(frozen=True)
class CheckOptions:
    """The named options, which say the same things as the line."""

    difficulty: str | None = None
    attribute: str | None = None
    advantage: int | None = None
    disadvantage: int | None = None
    bonus: int | None = None


NO_OPTIONS = CheckOptions()


class Phrase(NamedTuple):
    """Some words of a line, with what stands around them so that an Ambiguity can retype them."""

    text: str
    before: str = ""
    after: str = ""
    option: str = "what"

    def retyping(self) -> AbstractContextManager[None]:
        return typed_in(self.option, self.before, self.after)


class Words:
    """A line being read from left to right. Punctuation between words is passed over; words never are."""

    def __init__(self, line: str) -> None:
        limits.at_most("characters in a check line", line, limits.LINE)
        self._line = clean(_HINT.sub(" ", line))
        self._tokens = list(_TOKEN.finditer(plain_punctuation(self._line)))
        self._at = 0

    @property
    def next(self) -> str:
        """The next word or number in lower case, or nothing at the end."""
        while self._word(self._at) in _PUNCTUATION:
            self._at += 1
        return self._word(self._at)

    @property
    def gap(self) -> str:
        """The spaces and punctuation before the next word."""
        if not self.next:
            return ""
        last = self._at - 1
        while last and self._word(last) in _PUNCTUATION:
            last -= 1
        return self._line[self._tokens[last].end() : self._tokens[self._at].start()]

    def last(self, count: int) -> Phrase:
        """Return the words that were just read."""
        return self._phrase(self._at - count, self._at)

    def take(self, *keywords: str) -> bool:
        found = self.next in keywords
        self._at += found
        return found

    def take_all(self, *keywords: str) -> bool:
        """Read these words if they all come next, in this order."""
        found = bool(self.next) and all(self._word(self._at + at) == word for at, word in enumerate(keywords))
        self._at += found * len(keywords)
        return found

    def skip(self) -> None:
        self._at += 1

    def until(self, keywords: Collection[str]) -> Phrase | None:
        """Read everything up to one of the keywords, or to the end."""
        end = self._at
        while self._word(end) and self._word(end) not in keywords:
            end += 1
        return self._advance(end) if end > self._at else None

    def unsigned(self) -> int | None:
        return self._number() if self.next.isdecimal() else None

    def signed(self) -> int | None:
        return self._number() if _is_signed(self.next) else None

    def keyword(self, names: Iterable[str]) -> Phrase | None:
        """Read one of these single words, whatever follows it."""
        found = self.next in map(str.lower, names)
        return self._advance(self._at + 1) if found else None

    def exact(self, names: Iterable[str], until: Collection[str] = ()) -> Phrase | None:
        """Read the longest of `names` that stands here whole, even one that holds a keyword or a digit."""
        return self.longest(names, lambda end: self._word(end) in _PUNCTUATION or self._stops(end, until))

    def longest(self, names: Iterable[str], may_end: Callable[[int], bool] = bool) -> Phrase | None:
        """Read the longest of `names` that starts here, whatever follows it."""
        if not self.next:
            return None
        keys = {key(name) for name in names}
        # A name may open with the punctuation that was just passed over: "!Kung Lore".
        starts = [self._at]
        while starts[0] and self._word(starts[0] - 1) in _PUNCTUATION and len(starts) < limits.NAME:
            starts.insert(0, starts[0] - 1)
        for end in range(min(len(self._tokens), self._at + limits.NAME), self._at, -1):
            if may_end(end):
                for start in starts:
                    if key(self._phrase(start, end).text) in keys:
                        self._at = start
                        return self._advance(end)
        return None

    def name(self, names: Iterable[str], until: Collection[str] = ()) -> Phrase | None:
        """Read an exact name, or else the words up to the next keyword or number."""
        if exact := self.exact(names, until):
            return exact
        run = self.run(until)
        return self.consume(run[-1]) if run else None

    def run(self, until: Collection[str] = ()) -> list[Phrase]:
        """Return the words up to the next keyword or number, unread: the first, the first two, and so on."""
        phrases, end = [], self._at if self.next else len(self._tokens)
        while not self._stops(end, until):
            end += 1
            if self._word(end - 1) not in _PUNCTUATION:
                phrases.append(self._phrase(self._at, end))
        return phrases

    def consume(self, phrase: Phrase) -> Phrase:
        """Read one of the phrases that `run` returned."""
        stop = len(self._line) - len(phrase.after)
        while self._at < len(self._tokens) and self._tokens[self._at].end() <= stop:
            self._at += 1
        return phrase

    def stray(self, example: str) -> Refusal:
        """Return the refusal for words that have no place in the line."""
        rest = self._phrase(self._at, len(self._tokens)).text
        return Refusal(f"I can't place {quote(rest)} in that line. A line reads like {quote(example)}.")

    def _word(self, index: int) -> str:
        return self._tokens[index][0].lower() if index < len(self._tokens) else ""

    def _stops(self, index: int, until: Collection[str]) -> bool:
        word = self._word(index)
        return not word or word in KEYWORDS or word in until or word.isdecimal() or _is_signed(word)

    def _number(self) -> int:
        self._at += 1
        return limits.whole(self._word(self._at - 1))

    def _phrase(self, first: int, end: int) -> Phrase:
        start, stop = self._tokens[first].start(), self._tokens[end - 1].end()
        return Phrase(self._line[start:stop], self._line[:start], self._line[stop:])

    def _advance(self, end: int) -> Phrase:
        phrase, self._at = self._phrase(self._at, end), end
        return phrase


@contextmanager
def whole_option(text: str, example: str) -> Iterator[Words]:
    """Read a named difficulty, which may repeat the line's "vs" and must hold nothing else."""
    words = Words(text)
    words.take(*VERSUS)
    with typed_in("difficulty"):
        yield words
    if words.next:
        raise Refusal(f"{quote(text)} is more than a difficulty. Give just that, such as {example}.")


def read_then(words: Words) -> str:
    """Read the dice after "then", and return them in their plainest form."""
    dice = words.until(VERSUS)
    if dice is None:
        raise Refusal("Give dice after “then”, as in “then 1d8+2”.")
    with dice.retyping():
        return free.plain(dice.text.strip(",.; "))


def is_bare(line: str) -> bool:
    """Return whether a line opens as one that needs no sheet does."""
    return bool(re.match(r"\s*([+-]|stat\b)", plain_punctuation(line), re.IGNORECASE))


def agreed(what: str, in_line: T | None, in_option: T | None) -> T | None:
    if in_line is not None and in_option is not None and in_line != in_option:
        raise Refusal(f"The line and the {what} option disagree. Give it in one place only.")
    return in_option if in_line is None else in_line


def _is_signed(word: str) -> bool:
    return len(word) > 1 and word[0] in "+-"
