"""The one tokeniser for dice. A space only ends a token, so at most it turns a reading into a question."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bot.rules import limits
from bot.rules.text.names import by_key, key, plain_punctuation

_TOKEN = re.compile(
    r"""
      \[[^\[\]\d]*\]                # a [label]
    | \d+(?:[.,]\d+)?               # a number. One with a decimal point is kept whole, to be refused.
    | x(?=d[\d%]) | w/              # the x of 6xd20, and "with"
    | [^\W\d_]+(?:'[^\W\d_]+)*      # a word
    | !! | // | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FLAGS = ("ie", "ro", "rr", "ra", "mi", "ma", "cs", "cf", "nr", "ul", "kh", "kl", "dh", "dl")
_LONGEST_NAME = 16  # in tokens
_INLINE_ROLL = re.compile(r"\[\[|\]\]")


class Token(NamedTuple):
    text: str  # in lower case, with plain punctuation
    start: int
    end: int

    @property
    def is_label(self) -> bool:
        return len(self.text) > 1 and self.text.startswith("[")


class Tokens:
    """A text being read from left to right."""

    def __init__(self, text: str, start: int = 0, *, sets_labels_aside: bool = False) -> None:
        self.text = text
        plain = _INLINE_ROLL.sub("  ", plain_punctuation(text))
        found = [Token(each[0].lower(), *each.span()) for each in _TOKEN.finditer(plain, start)]
        self.labels = [each for each in found if each.is_label and sets_labels_aside]
        self.tokens = [each for each in found if each not in self.labels]
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        """Return a token that is yet to be read, or nothing past the end."""
        index = self.at + ahead
        return self.tokens[index].text if index < len(self.tokens) else ""

    def is_spaced(self, ahead: int = 0) -> bool:
        """Return whether a space stands before a token."""
        index = self.at + ahead
        return 0 < index < len(self.tokens) and self.tokens[index - 1].end < self.tokens[index].start

    def take(self, *wanted: str) -> str:
        """Read the next token if it is one of these, and return it."""
        token = self.peek()
        if token not in wanted:
            return ""
        self.at += 1
        return token

    def skip(self, count: int = 1) -> None:
        self.at += count

    def number(self) -> int | None:
        """Read a whole number, if one is next."""
        if not self.peek().isdecimal():
            return None
        self.at += 1
        return limits.whole(self.tokens[self.at - 1].text)

    @property
    def next_start(self) -> int:
        """Where in the text the next token starts."""
        return self.tokens[self.at].start if self.at < len(self.tokens) else len(self.text)

    @property
    def last_end(self) -> int:
        """Where in the text the token that was just read ends."""
        return self.tokens[self.at - 1].end if self.at else self.next_start

    def typed(self, count: int) -> str:
        """Return the next few tokens as they were typed."""
        some = self.tokens[self.at : self.at + count]
        return self.text[some[0].start : some[-1].end] if some else ""

    def are_dice_next(self, ahead: int = 0) -> bool:
        """Return whether `d6` or `d%` is next, with no count before it."""
        return self.peek(ahead) == "d" and (self.peek(ahead + 1) == "%" or is_number(self.peek(ahead + 1)))

    def name_among(
        self, names: Collection[str], ahead: int, *, may_be_short: bool = False
    ) -> tuple[str, int] | None:
        """Return the longest name that starts at a token, and its length in tokens."""
        if not (names and is_word(self.peek(ahead))):
            return None
        some = self.tokens[self.at + ahead :][:_LONGEST_NAME]
        for length in range(len(some), 0, -1):
            name = by_key(names).get(key(self.text[some[0].start : some[length - 1].end]))
            if name and some[length - 1].text[-1].isalnum():
                return name, length
        word = some[0].text
        begun = [name for name in names if may_be_short and len(word) > 2 and key(name).startswith(word)]
        return (begun[0], 1) if len(begun) == 1 else None

    def is_flag_next(self) -> bool:
        """Return whether the next word looks like another bot's switch, such as the `e` of `4d6 e`."""
        word = self.peek()
        is_lone_letter = len(word) == 1 and is_word(word) and word.isascii()
        opens_words = word in ("a", "i", "v", "w") and bool(self.peek(1))
        return word in _FLAGS or (is_lone_letter and not opens_words)

    def retyped(self, start: int, text: str) -> str:
        """Return the whole text with other words in place of all that has been read since `start`."""
        return self.text[:start] + text + self.text[self.last_end :]


def is_number(token: str) -> bool:
    return token[:1].isdecimal()


def is_word(token: str) -> bool:
    return token[:1].isalpha()
