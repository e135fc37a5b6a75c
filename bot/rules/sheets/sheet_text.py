"""A sheet as text, and splitting that text into entries."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache

from bot.rules import limits
from bot.rules.refusal import Refusal, located, quote
from bot.rules.sheets import effect_text, notes
from bot.rules.sheets.entries import SECTIONS, Entry, Note, Section, Set
from bot.rules.sheets.parsing import read_amount, read_entry, split_rounds
from bot.rules.sheets.writing import split_parent
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.names import clean, key, plain_punctuation, valid_note
from bot.rules.text.words import Phrase

_MOST_ENTRIES = 2 + limits.COUNTERS + limits.ATTRIBUTES + limits.ABILITIES + limits.AUGMENTS
_LONGEST_ENTRY = 4 * limits.NAME + limits.EFFECT
_PIECE = re.compile(r"[^,;\r\n]*[^,;\s.]")
_REMARK = re.compile(r'(?P<entries>(?:"[^"]*"|[^"])*?\S)\s+#(?!\d)(?P<remark>.*)', re.DOTALL)
_LINKS = ("from", "by", "to", "on", "vs", "against", "then", "else", "costs", *ADVANTAGE, *DISADVANTAGE)
_MODIFIER = re.compile(r"(?<=\d) ?\((?:[-+−–]\d+|\d+d\d+(?: ?[-+−–] ?\d+)?)\)$")  # "14 (+2)" or "10 (3d6)"
HEADINGS: dict[str, Section] = {
    **dict.fromkeys(("attributes", "stats", "counters"), "attributes"),
    **{each: each for each in SECTIONS[2:]},
}
"""The words that head a part of a sheet."""
_HEADING = re.compile(rf"(?im)^[ \t#*]*(?P<word>{'|'.join(HEADINGS)})[ \t*]*(?::\**|\r?$)")
_PAIR = rf"[^\W\d_][^\d()\"|/]{{0,{limits.NAME}}}?(?<!\badv )(?<!\bdis )[+-]?\d+(?:/\d+)?"
_ATTACK = re.compile(r"(?i) then | d\d")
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
    notes: str = ""

    @classmethod
    def from_options(
        cls, level: int | None, attributes: str, abilities: str, augments: str, actions: str
    ) -> "SheetText":
        return cls("" if level is None else str(level), attributes, abilities, augments, actions=actions)

    def entries(self, *, by_line: bool = False, score: str = "Attribute") -> list[Entry]:
        """Read it. With `by_line` a refusal names the line and its box, which `score` may call Stats."""
        found = [_level(self.level)] if self.level.strip() else []
        if self.notes.strip():
            found.append(Note(name="", text=self.notes))
        for section in SECTIONS[1:]:
            box = f"{score}s" if section == "attributes" else section.capitalize()
            found += read_entries(getattr(self, section), section, option=section, box=box if by_line else "")
        return _without_replaced_zeros(found) if by_line else found

    def for_a_form(self) -> "SheetText":
        """Return it with its Level among the Attributes, since a form has room for only five boxes."""
        if not self.level.strip():
            return self
        return replace(self, level="", attributes=f"Level {self.level}\n{self.attributes}")

    def longest(self) -> int:
        return max(map(len, astuple(self)))


@lru_cache(maxsize=8)  # one command may be for 50 characters
def read_command(text: str, *, has_notes: bool) -> tuple[Sequence[Entry], str]:
    """Read the entries that were typed in a command, and any remark after a "#"."""
    remark = _REMARK.fullmatch(plain_punctuation(text))
    spans = [range(start, stop) for start, stop, _ in notes.find(text, is_likely=False)]
    if remark is None or any(remark.start("remark") in each for each in spans):
        return read_entries(text, has_notes=has_notes), ""
    return read_entries(text, end=remark.end("entries"), has_notes=has_notes), valid_note(
        text[remark.start("remark") :]
    )


def read_entries(
    text: str,
    section: Section | None = None,
    *,
    option: str = "entries",
    box: str = "",
    end: int | None = None,
    where: str = "",
    has_notes: bool = True,
) -> list[Entry]:
    """Read the entries between commas, semicolons and line ends. In a `box`, refusals name the line."""
    plain = plain_punctuation(text[:end])
    headings = list(_HEADING.finditer(plain)) if section else []
    plain = _blanked(plain, [each.span() for each in headings])
    is_likely = has_notes and section != "burdens"
    found = list(notes.find(_blanked(text[:end], [each.span() for each in headings]), is_likely=is_likely))
    plain = _blanked(plain, [(start, stop) for start, stop, _ in found])
    pieces = [(span, piece) for piece in _PIECE.finditer(plain) for span in _stat_line(piece)]
    limits.at_most("entries on a sheet", pieces, _MOST_ENTRIES)
    entries: list[Entry] = []
    written: list[Entry] = [replace(note, where=where) for _, _, note in found]
    for (start, stop), piece in pieces:
        if box:
            line = text.count("\n", 0, start) + 1
            where = f"{box}, line {line}"
        if typed := _tidied(text[start:stop], section):
            is_in_stat_line = (start, stop) != piece.span()
            comma = ", " if is_in_stat_line else ""  # a retyped entry may no longer fit in one
            source = Phrase(typed, text[:start] + comma, comma + text[stop:], option)
            try:
                above = [HEADINGS[each["word"].lower()] for each in headings if each.start() < start]
                _add(
                    entries,
                    source,
                    _section_of(typed, section, above),
                    where,
                    is_in_stat_line=is_in_stat_line,
                )
            except Refusal:
                # These are entered only now, since a file may have 100,000 entries.
                with located(where if box else ""), source.retyping():
                    raise
    return [*entries, *written]


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Put separators in the place of some parts of a text, so that the rest keep their positions."""
    for start, stop in spans:
        text = text[:start] + ";" * (stop - start) + text[stop:]
    return text


def _section_of(typed: str, box: Section | None, headings_above: Sequence[Section]) -> Section | None:
    """Return the part of a sheet that an entry is in.

    A whole sheet may have been pasted among the Attributes. There, an entry with brackets or an Effect goes
    by the heading above it or, with none, by what its brackets hold.
    """
    if box != "attributes":
        return box
    heading = headings_above[-1] if headings_above else box
    body, effect = effect_text.split(typed)
    parent = split_parent(body)[1]
    if heading == "burdens":
        return heading
    if not effect and (parent is None or Set(name="", parent=parent).mark):
        return box
    return None if heading == box else heading


def _without_replaced_zeros(entries: Sequence[Entry]) -> list[Entry]:
    """Drop the `Might 0` that a form opened with, if Might has been typed in again."""
    scores = [each for each in entries if each.section == "attributes"]
    zeros = [each for each in scores if isinstance(each, Set) and each.amount == "0"]
    typed = [key(each.name) for each in scores if each not in zeros and len(key(each.name)) > 2]
    replaced = [each for each in zeros if key(each.name).startswith(tuple(typed))]
    return [each for each in entries if each not in replaced]


def _level(typed: str) -> Entry:
    number = re.sub(r"(?i)^\s*(?:level|lvl)[ :]*", "", typed)
    return replace(read_amount("Level", number, "Level"), section="level")


def _add(
    entries: list[Entry], source: Phrase, section: Section | None, where: str, *, is_in_stat_line: bool
) -> None:
    """Read a piece. One that is only a duration, as in `Icy dis, 2 rounds`, joins the entry before it.

    So does one that is only an Effect or a cost.
    """
    follows_an_attack = bool(entries and (entries[-1].effect or entries[-1].parent))
    if entries and effect_text.is_all_of(source.text, follows_an_attack=follows_an_attack):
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
    if len(piece[0]) <= limits.FORM_BOX and not _ATTACK.search(piece[0]):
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
