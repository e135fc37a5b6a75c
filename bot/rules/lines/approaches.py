"""Splitting a call into its approaches: `agility vs 12; might`, or `Jerra: agility; Charlie: guile`."""

import re
from typing import NamedTuple

from bot.rules import limits
from bot.rules.text.names import plain_punctuation
from bot.rules.text.words import Phrase

_APPROACH = re.compile(r"(?:(?P<whom>[^;:#]*):)?(?P<line>[^;#]*(?:#.*)?)", re.DOTALL)


class Piece(NamedTuple):
    """One approach as typed. The words before a colon may say whom it is for, or belong to its line."""

    whole: Phrase
    whom: Phrase | None
    line: Phrase


def split(text: str) -> list[Piece]:
    """Split at semicolons. A remark after a # runs to the end, whatever it holds."""

    def phrase(match: re.Match[str], group: int | str) -> Phrase:
        start, end = match.span(group)
        return Phrase(text[start:end], text[:start], text[end:])

    found = [each for each in _APPROACH.finditer(plain_punctuation(text)) if each[0].strip()]
    limits.at_most("approaches in a call", found, limits.APPROACHES)
    pieces = [
        Piece(phrase(each, 0), None if each["whom"] is None else phrase(each, "whom"), phrase(each, "line"))
        for each in found
    ]
    return pieces or [Piece(Phrase(""), None, Phrase(""))]


def is_a_call(text: str) -> bool:
    """Return whether a text has several approaches, or says whom one is for."""
    first, *others = split(text)
    return bool(others or first.whom)
