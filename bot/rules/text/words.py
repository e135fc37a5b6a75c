"""The words of a check line, and a cursor that reads them."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple

from bot.rules import limits
from bot.rules.refusal import typed_in
from bot.rules.text.keywords import DIFFICULTY, KEYWORDS, ON_A_FAILURE, ON_A_SUCCESS, SPELLINGS, VERSUS
from bot.rules.text.names import by_key, clean, key, plain_punctuation

_TOKEN = re.compile(
    rf"""
      (?P<else> (?:or\ else | (?:(?:but|or)\ )? (?:{ON_A_FAILURE})) \b (?:,?\ (?:they|you|i) (?=\ take))? )
    | (?P<then> (?:{ON_A_SUCCESS}) \b )
    | (?:[+-]\ ?)? (?<![^\W\d]) \d*d\d+      # dice
    | [+-]\ ?\d+ | \d+
    | w/o\b | w/ | //
    | [^\W\d_]+ (?:['-][^\W\d_]+)*           # a word
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PUNCTUATION = frozenset(",.:;!?=)")
# What a Check's `hint` adds to a suggestion. Discord may send a suggestion's label in place of its value.
_HINT = re.compile(
    r"\[(?:3d6[+-]\d+|2d20 under \d+)(?: · [<>]?[\d.]+%(?: partial or better| at Standard)?)?\]"
)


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
        self._words = [_keyword_or_word(each) for each in self._tokens]
        self._at = 0

    @property
    def text(self) -> str:
        return self._line

    @property
    def next(self) -> str:
        """The next word or number in lower case, or nothing at the end."""
        while self._at < len(self._words):
            if (word := self._words[self._at]) not in _PUNCTUATION:
                return word
            self._at += 1
        return ""

    @property
    def is_outcome_next(self) -> bool:
        """Whether the next "then" or "else" was typed as "on a hit" or the like."""
        return bool(self.next) and self._tokens[self._at].lastgroup is not None

    @property
    def gap(self) -> str:
        """The spaces and punctuation before the next word."""
        if not self.next:
            return ""
        last = self._at - 1
        while last and self._word(last) in _PUNCTUATION:
            last -= 1
        return self._line[self._tokens[last].end() : self._tokens[self._at].start()]

    @property
    def rest(self) -> Phrase:
        """All that is unread, from the next word."""
        start = self._tokens[self._at].start() if self.next else len(self._line)
        return Phrase(self._line[start:], self._line[:start])

    def ahead(self, count: int) -> str:
        """Return the word that is `count` after the next one."""
        return self._word(self._at + count) if self.next else ""

    def starts(self, names: Iterable[str], skipping: int = 0) -> bool:
        """Return whether one of the names stands whole, `skipping` words from here. Nothing is read."""
        at = self._at if self.next else len(self._tokens)
        self._at += skipping
        found = self.longest(names) is not None
        self._at = at
        return found

    def last(self, count: int) -> Phrase:
        """Return the words that were just read."""
        return self._phrase(self._at - count, self._at) if self._at else Phrase(" ")

    def take(self, *keywords: str) -> bool:
        found = self.next in keywords
        if found:
            self.skip()
        return found

    def take_all(self, *keywords: str) -> bool:
        """Read these words if they all come next, in this order."""
        found = bool(self.next) and all(self._word(self._at + at) == word for at, word in enumerate(keywords))
        if found:
            self.skip(len(keywords))
        return found

    def take_versus(self) -> bool:
        """Read "vs", "at a DT of", or the words around the number in "with 5 difficulty"."""
        if self.next in ("with", "at", *VERSUS):
            lead = 2 if self.ahead(1) in ("a", "an") else 1
        elif self.next.isdecimal():
            lead = 0
        else:
            return False
        is_number_first = self.ahead(lead).isdecimal() and self.ahead(lead + 1) in DIFFICULTY
        if is_number_first and not self.ahead(lead + 2).isdecimal():
            keyword = self._at + lead + 1
            self._tokens = self._tokens[:keyword] + self._tokens[keyword + 1 :]
            self._words = self._words[:keyword] + self._words[keyword + 1 :]
            self.skip(lead)
        elif self.ahead(lead) in DIFFICULTY:
            self.skip(lead + 1)
            self.take("of")
        else:
            return self.take(*VERSUS)
        return True

    def skip(self, count: int = 1) -> None:
        self._at += count

    def until(self, stops: Callable[[], bool]) -> Phrase:
        """Read the next word, and then the others until `stops` says so."""
        first = self._at
        self.skip()
        while self.next and not stops():
            self.skip()
        return self._phrase(first, self._at)

    def unsigned(self) -> int | None:
        return self._number() if self.next.isdecimal() else None

    def signed(self) -> int | None:
        return self._number() if is_signed(self.next) else None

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
        keys = by_key(names)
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

    def run(self, until: Collection[str] = ()) -> list[Phrase]:
        """Return the words up to the next keyword or number, unread: the first, the first two, and so on."""
        phrases, end = [], self._at if self.next else len(self._tokens)
        while not self._stops(end, until):
            end += 1
            if self._word(end - 1) not in _PUNCTUATION:
                phrases.append(self._phrase(self._at, end))
        return phrases

    def consume(self, phrase: Phrase) -> Phrase:
        """Read up to the end of a phrase that is still ahead."""
        stop = len(self._line) - len(phrase.after)
        while self._at < len(self._tokens) and self._tokens[self._at].end() <= stop:
            self._at += 1
        return phrase

    def _word(self, index: int) -> str:
        return self._words[index] if index < len(self._words) else ""

    def _stops(self, index: int, until: Collection[str]) -> bool:
        word = self._word(index)
        return not word or word in KEYWORDS or word in until or word[-1].isdecimal()

    def _number(self) -> int:
        self._at += 1
        return limits.whole(self._word(self._at - 1))

    def _phrase(self, first: int, end: int) -> Phrase:
        start, stop = self._tokens[first].start(), self._tokens[end - 1].end()
        return Phrase(self._line[start:stop], self._line[:start], self._line[stop:])

    def _advance(self, end: int) -> Phrase:
        phrase, self._at = self._phrase(self._at, end), end
        return phrase


def _keyword_or_word(token: re.Match[str]) -> str:
    """Return a token in lower case or, if it is another way to say a keyword, that keyword."""
    word = token[0].lower()
    return token.lastgroup or SPELLINGS.get(word, word)


def is_signed(word: str) -> bool:
    return len(word) > 1 and word[0] in "+-" and "d" not in word


def is_dice(word: str) -> bool:
    return "d" in word and word[-1].isdecimal()
