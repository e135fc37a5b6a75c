"""A sheet as text, and splitting that text into entries."""

import re
from dataclasses import astuple, dataclass

from bot.rules import limits
from bot.rules.refusal import Refusal, quote
from bot.rules.sheets.entries import SECTIONS, Entry, Section, level_entry, split_parent
from bot.rules.text.names import clean, plain_punctuation
from bot.rules.text.words import Phrase

_MOST_ENTRIES = 2 + limits.COUNTERS + limits.ATTRIBUTES + limits.ABILITIES + limits.AUGMENTS
_LONGEST_ENTRY = 4 * limits.NAME
_MODIFIER = re.compile(r"(?<=\d) ?\([-+−–]\d+\)$")  # as in "14 (+2)"
_PAIR = rf"[^\W\d_][^\d()\"|/]{{0,{limits.NAME}}}?(?<!\badv )(?<!\bdis )[+-]?\d+(?:/\d+)?"
_STAT_LINES = [
    re.compile(rf"\s*({_PAIR}{ending})(?:[\s|/·]+|$)", re.IGNORECASE)
    for ending in (r"(?: ?\([+-]\d+\))?", r" ?\([^()]+\)")
]


@dataclass(frozen=True)
class SheetText:
    """A whole sheet as text, the way a form or a command's options hold it."""

    level: str = ""
    attributes: str = ""
    abilities: str = ""
    augments: str = ""
    burdens: str = ""
    actions: str = ""

    @classmethod
    def from_options(
        cls, level: int | None, attributes: str, abilities: str, augments: str, actions: str
    ) -> "SheetText":
        return cls("" if level is None else str(level), attributes, abilities, augments, actions=actions)

    def entries(self, *, by_line: bool = False) -> list[Entry]:
        found = [level_entry(self.level)] if self.level.strip() else []
        for section in SECTIONS[1:]:
            found += read_entries(getattr(self, section), section, option=section, by_line=by_line)
        return found

    def longest(self) -> int:
        return max(map(len, astuple(self)))


def read_entries(
    text: str, section: Section | None = None, *, option: str = "entries", by_line: bool = False
) -> list[Entry]:
    """Split at commas, semicolons and line ends. With `by_line`, refusals name the line."""
    plain = plain_punctuation(text)
    pieces = [span for piece in re.finditer(r"[^,;\r\n]*[^,;\s.]", plain) for span in _stat_line(piece)]
    limits.at_most("entries on a sheet", pieces, _MOST_ENTRIES)
    entries = []
    for start, end in pieces:
        line = text.count("\n", 0, start) + 1
        where = f"{option.capitalize()}, line {line}" if by_line else ""
        typed = re.sub(r"^(?:[-*•]|[Aa]nd) ", "", clean(text[start:end]))
        typed = _MODIFIER.sub("", typed) if section in (None, "attributes") else typed
        if len(typed) > _LONGEST_ENTRY:
            raise Refusal(
                f"{quote(typed)} is too long for one entry: names stop at {limits.NAME} characters."
            )
        if typed:
            source = Phrase(typed, text[:start], text[end:], option)
            entries.append(Entry(*split_parent(typed), section, where, source))
    return entries


def _stat_line(piece: re.Match[str]) -> list[tuple[int, int]]:
    """Split `STR 15 AGI 14`, or `Strike 3 (Might) Dodge 2 (Agility)`. Anything less regular stays whole."""
    if len(piece[0]) <= limits.FORM_BOX:
        for pattern in _STAT_LINES:
            spans, at = [], piece.start()
            while found := pattern.match(piece.string, at, piece.end()):
                spans.append(found.span(1))
                at = found.end()
            if len(spans) > 1 and at == piece.end():
                return spans
    return [piece.span()]
