"""Sheets as plain text, a line for each thing: `Name: Mira`, `Might: 2`, `Hit Points 10 (3d6)`."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bot.files.layout import (
    NAME_HEADINGS,
    NOTE_HEADINGS,
    NUMBER,
    SECTION_HEADINGS,
    Cell,
    heading_key,
    is_heading,
)
from bot.rules.text.names import clean, plain_punctuation

_SCORES = ("attributes", "level")
_MOST_LINES = 20_000
_LABEL = r"(?P<label>[^\W\d_][^\d:,;()\"]{0,40}?(?:\([^\d()]{1,40}\))?)"
_LABELLED = re.compile(rf"{_LABEL} ?[:=] ?(?P<value>.*)")
_DASHED = re.compile(rf"{_LABEL} - (?P<value>.+)")
_NUMBERED = re.compile(rf"{_LABEL} (?P<value>{NUMBER.pattern})")
_MARKUP = re.compile(r"^(?:[#>•]+|[-*] )\s*|\*\*|__|`")
_TITLE = re.compile(r"[^\d:,;().]{1,64}")
_BEFORE_A_LABEL = re.compile(r" ?[,;|] ?(?=[^\W\d_]+ ?:|(?i:level|lvl) \d)")


class _Line(NamedTuple):
    where: str
    text: str
    is_set_apart: bool  # by a blank line above it, or as a Markdown heading


def read(text: str) -> list[list[tuple[str, Cell]]]:
    """Return each character's labelled cells. One starts at a "Name:" line or, with none, at a title."""
    lines = list(_lines(text))
    if not any(_is_name(each.text) for each in lines):
        lines = _with_titles_as_names(lines)
    characters: list[list[tuple[str, Cell]]] = []
    before_the_name: list[tuple[str, Cell]] = []
    section, has_text = "Attributes", False
    for where, line, is_set_apart in lines:
        if _is_name(line):
            characters.append([] if characters else before_the_name)
        if _is_name(line) or (is_set_apart and has_text and heading_key(section) in NOTE_HEADINGS):
            section = "Attributes"
        label, value = _split(line)
        cells = characters[-1] if characters else before_the_name
        has_text = bool(value) or not is_heading(label or line)
        if not has_text:
            section = _section_under(label or line)
        elif label and (section == "Attributes" or is_heading(label)):
            cells.append(under_a_heading(label, Cell(value, where)))
        elif characters:
            cells.append((section, Cell(line, where)))
    return characters


def _section_under(heading: str) -> str:
    is_a_list = heading_key(heading) in (*SECTION_HEADINGS, *NOTE_HEADINGS)
    return (
        heading if is_a_list and SECTION_HEADINGS.get(heading_key(heading)) not in _SCORES else "Attributes"
    )


def _with_titles_as_names(lines: list[_Line]) -> list[_Line]:
    """Label the first line as a name, and each later one that is set apart above a score."""
    scores = [_starts_with_a_score(each.text) for each in lines]
    if not any(scores):
        return []
    named = []
    for at, (line, is_above_a_score) in enumerate(zip(lines, [*scores[1:], False], strict=True)):
        is_later_title = line.is_set_apart and is_above_a_score and _TITLE.fullmatch(line.text)
        is_title = (at == 0 or is_later_title) and not (
            scores[at] or is_heading(line.text) or ":" in line.text
        )
        named.append(line._replace(text=f"Name: {line.text}") if is_title else line)
    return named


def _starts_with_a_score(line: str) -> bool:
    label, value = _split(re.split("[,;|]", line)[0].strip())
    return is_heading(label) and NUMBER.match(value) is not None


def under_a_heading(label: str, cell: Cell) -> tuple[str, Cell]:
    """File a value under its label. Words under a label that means nothing to us are a note."""
    if is_heading(label) or NUMBER.fullmatch(cell.text):
        return label, cell
    is_ability = re.fullmatch(r"[-+]?\d+ ?\(.+\).*", cell.text) is not None
    return "Attributes" if is_ability else "Notes", cell._replace(text=f"{label}: {cell.text}")


def _is_name(line: str) -> bool:
    label, value = _split(line)
    return heading_key(label) in NAME_HEADINGS and bool(value.strip(",;\t|")) and value[0] not in ",;|"


def _split(line: str) -> tuple[str, str]:
    """Return a line's label and value, or nothing if it has no label or holds several."""
    plain = plain_punctuation(line)
    dashed = _DASHED.fullmatch(plain)
    if dashed and not (is_heading(dashed["label"]) or NUMBER.fullmatch(dashed["value"])):
        dashed = None
    found = dashed or _LABELLED.fullmatch(plain) or _NUMBERED.fullmatch(plain)
    if found is None:
        return "", ""
    label, value = line[: found.end("label")], line[found.start("value") :]
    is_a_list = heading_key(label) not in SECTION_HEADINGS and re.fullmatch(
        r"[-+]?[\d/]+[ ,;|]+\D+\d.*", value
    )
    return ("", "") if is_a_list and not re.match(r"\S+ ?\(", value) else (label, value)


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines that hold anything. Scores that stand above their numbers are joined with them."""
    lines = deque(_cleaned(text))
    while lines:
        line = lines.popleft()
        labels = [line.text] if is_heading(line.text) else line.text.split()
        below = lines[0].text if lines else ""
        numbers = [] if NUMBER.sub("", below).strip(" |") else NUMBER.findall(below)
        if numbers and len(numbers) == len(labels):
            where = lines.popleft().where
            for label, number in zip(labels, numbers, strict=True):
                yield _Line(f"{where} ({label})", f"{label}: {number}", line.is_set_apart)
        elif _is_name(line.text):
            yield from (line._replace(text=part) for part in _BEFORE_A_LABEL.split(line.text))
        else:
            yield line


def _cleaned(text: str) -> Iterator[_Line]:
    is_after_a_gap = False
    for number, typed in enumerate(text.splitlines()[:_MOST_LINES], 1):
        line = clean(_MARKUP.sub("", typed.strip()))
        has_words = re.search(r"\w", line) is not None
        if has_words:
            yield _Line(f"Line {number}", line, is_after_a_gap or typed.startswith("#"))
        is_after_a_gap = not has_words
