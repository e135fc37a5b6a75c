"""Sheets as plain text, a line for each thing: `Name: Mira`, `Might: 2`, `Hit Points 10 (3d6)`."""

import re
from collections import deque
from collections.abc import Iterator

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
_LABELLED = re.compile(r"(?P<label>[^\W\d_][^\d:,;()\"]{0,40}?) ?[:=] ?(?P<value>.*)")
_NUMBERED = re.compile(rf"(?P<label>[^\W\d_][^\d:,;()\"]{{0,40}}?) (?P<value>{NUMBER.pattern})")
_MARKUP = re.compile(r"^(?:[#>•]+|[-*] )\s*|\*\*|__|`")


def read(text: str) -> list[list[tuple[str, Cell]]]:
    """Return each character's labelled cells. One starts at a "Name:" line or, with none, at the first."""
    lines = list(_lines(text))
    has_names = any(_is_name(line) for _, line in lines)
    if lines and not has_names:
        if not any(
            is_heading(label) and NUMBER.match(value)
            for label, value in map(_split, (each for _, each in lines))
        ):
            return []
        where, title = lines[0]
        lines[0] = (where, f"Name: {title}") if _split(title)[0] == "" else lines[0]
    characters: list[list[tuple[str, Cell]]] = []
    before_the_name: list[tuple[str, Cell]] = []
    section = "Attributes"
    for where, line in lines:
        if _is_name(line):
            characters.append([] if characters else before_the_name)
            section = "Attributes"
        label, value = _split(line)
        cells = characters[-1] if characters else before_the_name
        if is_heading(label or line) and not value:
            heading = label or line
            is_a_list = heading_key(heading) in (*SECTION_HEADINGS, *NOTE_HEADINGS)
            section = (
                heading
                if is_a_list and SECTION_HEADINGS.get(heading_key(heading)) not in _SCORES
                else "Attributes"
            )
        elif label and (section == "Attributes" or is_heading(label)):
            cells.append(under_a_heading(label, Cell(value, where)))
        elif characters:
            cells.append((section, Cell(line, where)))
    return characters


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
    found = _LABELLED.fullmatch(plain) or _NUMBERED.fullmatch(plain)
    if found is None:
        return "", ""
    label, value = line[: found.end("label")], line[found.start("value") :]
    is_a_list = heading_key(label) not in SECTION_HEADINGS and re.fullmatch(
        r"[-+]?[\d/]+[ ,;|]+\D+\d.*", value
    )
    return ("", "") if is_a_list and not re.match(r"\S+ ?\(", value) else (label, value)


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """Yield the lines that hold anything. Scores that stand above their numbers are joined with them."""
    cleaned = (clean(_MARKUP.sub("", line.strip())) for line in text.splitlines()[:_MOST_LINES])
    lines = deque(
        (f"Line {number}", line) for number, line in enumerate(cleaned, 1) if re.search(r"\w", line)
    )
    while lines:
        where, line = lines.popleft()
        labels = [line] if is_heading(line) else line.split()
        numbers = (
            NUMBER.findall(lines[0][1]) if lines and NUMBER.sub("", lines[0][1]).strip(" |") == "" else []
        )
        if numbers and len(numbers) == len(labels):
            where, _ = lines.popleft()
            yield from (
                (f"{where} ({label})", f"{label}: {number}")
                for label, number in zip(labels, numbers, strict=True)
            )
        else:
            yield where, line
