"""Words in a line that are only a remark. One that may have been meant for more is asked about."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.rules.refusal import Ambiguity, Choice, quote
from bot.rules.text.keywords import HIDING, OPENERS
from bot.rules.text.names import by_key, clean, key, plain_punctuation

_AUDIENCES = {"private": "Me and the SysAdmin", "blind": "SysAdmin only", "everyone": "Everyone"}
_LONGEST_NAME = 4  # in words
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_WRAPPINGS = [
    re.compile(each)
    for each in (r"\(([^()]*)\)", r'"([^"]*)"', r"'(.*)'", r"""(?:!+(?= ?\w))?[-,:; ]*([^"]*?)[-,:;" ]*""")
]

Meanings = Mapping[str, str]
"""Words that a remark must not swallow, each with what to type for it, if that can be told."""


class Remark(NamedTuple):
    """Words that have no place in a line, and the rest of the line."""

    text: str
    before: str
    after: str = ""

    @property
    def bare(self) -> str:
        """Its text without the dash, brackets or quotes that set it off."""
        plain = plain_punctuation(self.text)
        for pattern in _WRAPPINGS:
            if wrapped := pattern.fullmatch(plain):
                return self.text[wrapped.start(1) : wrapped.end(1)].strip()
        return self.text

    def retyped(self, typed: str = "", *, keep: bool = True) -> str:
        """Return the line with `typed` in the remark's place, and the remark marked as one at the end."""
        rest, _, marked = self.after.partition("#")
        note = clean(f"{self.bare} {marked}" if keep else marked)
        return with_remark(clean(f"{self.before} {typed} {rest}"), note)

    def checked(
        self, close: Meanings, exact: Meanings, *, is_plain: bool = True, others: Sequence[Choice] = ()
    ) -> str:
        """Return the remark, unless it holds a number, one of `exact`, or anything near to one of `close`."""
        words = _WORD.findall(plain_punctuation(self.text))
        if hiding := _found(words, dict.fromkeys(HIDING, ""), {}):
            raise self.ask_who_sees(hiding[0][0], keep=len(words) > 1)
        found = _found(words, close, exact)
        if is_plain and not found and not re.search(r"\d", self.text):
            return self.bare
        meant = [
            Choice(f"I meant “{typed}”", self._meaning(said, typed))
            for said, typed in dict(found).items()
            if typed and not (said == typed == "vs") and words[0].lower() not in ("no", "not")
        ]
        raise Ambiguity(
            f"I can't place {quote(self.bare)}. Is it only a remark? Those can go last, after a #.",
            [*(meant or others), Choice("It's a remark", self.retyped())],
        )

    def ask_who_sees(self, word: str, *, keep: bool) -> Ambiguity:
        """Return the question for a word that may have been meant to hide the roll."""
        line = self.retyped(keep=keep)
        return Ambiguity(
            f"{quote(word)} doesn't hide a roll, so nothing is rolled yet. "
            "Take it out, and say who sees it under audience.",
            [Choice(label, line) for label in _AUDIENCES.values()],
            also=[{"audience": audience} for audience in _AUDIENCES],
        )

    def _meaning(self, said: str, typed: str) -> str:
        """Return the line with a word put right. If it is the first, the rest is read again after it."""
        if self.bare.startswith(f"{said} "):
            return clean(f"{self.before} {typed}{self.bare.removeprefix(said)} {self.after}")
        return self.retyped(typed, keep=key(said) != key(self.bare))


def with_remark(line: object, remark: str) -> str:
    """Return a line and its remark, so that they read back the same."""
    return f"{line} # {remark}" if remark else str(line)


def mentioned(words: Sequence[str], names: Iterable[str]) -> list[tuple[str, str]]:
    """Return each run of words that is one of the names, with that name."""
    known, found = by_key(names), []
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            run = " ".join(words[start:end])
            if name := known.get(key(run)):
                found.append((run, name))
    return found


def _found(words: Sequence[str], close: Meanings, exact: Meanings) -> list[tuple[str, str]]:
    """Return the words that match, each with what to type for it."""
    by_length: dict[int, dict[str, str]] = {}
    for name, typed in close.items():
        by_length.setdefault(len(name.split()), {})[key(name)] = typed
    found = [(said, exact[name]) for said, name in mentioned(words, exact)]
    for length, names in by_length.items():
        for start in range(len(words) - length + 1):
            said = " ".join(words[start : start + length])
            if nearest := _nearest(key(said), list(names), is_first=start == 0):
                found.append((said, names[nearest]))
    return found


def _nearest(word: str, names: Sequence[str], *, is_first: bool) -> str | None:
    """Find the name that a word is, misspells, or adds an ending to. Short words have many neighbours."""
    if (stem := re.sub("(?<=....)(ing|ed|s)$", "", word)) in names:
        return stem
    if len(word) > 8:
        slips = 2
    elif len(word) > 4 or (is_first and len(word) > 2 and word not in OPENERS):
        slips = 1
    else:
        slips = 0
    best = process.extractOne(word, names, scorer=DamerauLevenshtein.distance, score_cutoff=slips)
    return best[0] if best and (not best[1] or len(best[0]) > 2) else None
