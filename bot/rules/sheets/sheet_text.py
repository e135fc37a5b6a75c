"""A sheet as text, and splitting that text into entries."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache

from bot.rules import limits
from bot.rules.refusal import Refusal, located, quote
from bot.rules.sheets import effect_text
from bot.rules.sheets.entries import SECTIONS, Entry, Section
from bot.rules.sheets.parsing import read_amount, read_entry, split_rounds
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.names import clean, plain_punctuation, valid_note
from bot.rules.text.words import Phrase

_MOST_ENTRIES = 2 + limits.COUNTERS + limits.ATTRIBUTES + limits.ABILITIES + limits.AUGMENTS
_LONGEST_ENTRY = 4 * limits.NAME + limits.EFFECT
_PIECE = re.compile(r"[^,;\r\n]*[^,;\s.]")
_REMARK = re.compile(r'(?P<entries>(?:"[^"]*"|[^"])*?\S)\s+#(?!\d)(?P<remark>.*)', re.DOTALL)
_LINKS = ("from", "by", "to", "on", "vs", "against", "then", "else", "costs", *ADVANTAGE, *DISADVANTAGE)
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
        found = [_level(self.level)] if self.level.strip() else []
        for section in SECTIONS[1:]:
            found += read_entries(getattr(self, section), section, option=section, by_line=by_line)
        return found

    def longest(self) -> int:
        return max(map(len, astuple(self)))


@lru_cache(maxsize=8)  # one command may be for 50 characters
def read_command(text: str) -> tuple[Sequence[Entry], str]:
    """Read the entries that were typed in a command, and any remark after a "#"."""
    remark = _REMARK.fullmatch(plain_punctuation(text))
    if remark is None:
        return read_entries(text), ""
    return read_entries(text, end=remark.end("entries")), valid_note(text[remark.start("remark") :])


def read_entries(
    text: str,
    section: Section | None = None,
    *,
    option: str = "entries",
    by_line: bool = False,
    end: int | None = None,
    where: str = "",
) -> list[Entry]:
    """Read the entries between commas, semicolons and line ends. With `by_line`, refusals name the line."""
    pieces = [
        (span, piece)
        for piece in _PIECE.finditer(plain_punctuation(text[:end]))
        for span in _stat_line(piece)
    ]
    limits.at_most("entries on a sheet", pieces, _MOST_ENTRIES)
    entries: list[Entry] = []
    for (start, stop), piece in pieces:
        if by_line:
            line = text.count("\n", 0, start) + 1
            where = f"{option.capitalize()}, line {line}"
        if typed := _tidied(text[start:stop], section):
            is_in_stat_line = (start, stop) != piece.span()
            comma = ", " if is_in_stat_line else ""  # a retyped entry may no longer fit in one
            source = Phrase(typed, text[:start] + comma, comma + text[stop:], option)
            try:
                _add(entries, source, section, where, is_in_stat_line=is_in_stat_line)
            except Refusal:
                with (
                    located(where if by_line else ""),
                    source.retyping(),
                ):  # only now, since a file may have 100,000 entries
                    raise
    return entries


def _level(typed: str) -> Entry:
    number = re.sub(r"(?i)^\s*(?:level|lvl)[ :]*", "", typed)
    return replace(read_amount("Level", number, "Level"), section="level")


def _add(
    entries: list[Entry], source: Phrase, section: Section | None, where: str, *, is_in_stat_line: bool
) -> None:
    """Read a piece. One that is only a duration, as in `Icy dis, 2 rounds`, joins the entry before it.

    So does one that is only an Effect or a cost.
    """
    if entries and effect_text.OPENS.match(source.text) and effect_text.split(f"x {source.text}")[0] == "x":
        last = entries[-1]
        effect = f"{last.effect} {source.text}".strip()
        entries[-1] = replace(last, effect=effect, source=last.source._replace(after=source.after))
        return
    if entries and section in (None, "burdens"):
        rest, rounds = split_rounds(source.text)
        if not rest:
            last = entries[-1]
            entries[-1] = replace(last, rounds=rounds, source=last.source._replace(after=source.after))
            return
    entry = read_entry(source, section, where)
    entries.append(replace(entry, is_unsure=True) if is_in_stat_line else entry)


def _tidied(piece: str, section: Section | None) -> str:
    """Return a piece without a list's bullet, or the modifier that other games put after a score."""
    typed = re.sub(r"^(?:-(?! \d+ )|[*•]|[Aa]nd) ", "", clean(piece))
    if len(typed) > _LONGEST_ENTRY:
        raise Refusal(f"{quote(typed)} is too long for one entry: names stop at {limits.NAME} characters.")
    return _MODIFIER.sub("", typed) if section in (None, "attributes") else typed


def _stat_line(piece: re.Match[str]) -> list[tuple[int, int]]:
    """Split `STR 15 AGI 14`, or `Strike 3 (Might) Dodge 2 (Agility)`. Anything less regular stays whole."""
    if len(piece[0]) <= limits.FORM_BOX:
        for pattern in _STAT_LINES:
            spans, at = [], piece.start()
            while found := pattern.match(piece.string, at, piece.end()):
                spans.append(found.span(1))
                at = found.end()
            first_words = (piece.string[start:end].split()[0].lower() for start, end in spans[1:])
            is_sentence = any(word in _LINKS for word in first_words)  # as in "HP -5 from bandit 2"
            if len(spans) > 1 and at == piece.end() and not is_sentence:
                return spans
    return [piece.span()]
