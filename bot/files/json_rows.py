"""Other programs' JSON: a plain list of objects, read as the rows of a spreadsheet."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.files.layout import ANY_NAME_HEADINGS, SECTION_HEADINGS, Cell, Column, heading_key
from bot.files.named import check_count
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.text.names import clean

Row = Mapping[str, object]
_SCORES = ("stats", "attributes", "abilities", "scores", "abilityscores")
_MOST_FIELDS = 1_000


def rows_in(document: object) -> Sequence[Row]:
    """Find the characters: the document itself, the list that it is, or the only such list that it holds."""
    if isinstance(document, dict) and not _is_named(document):
        lists = [each for each in document.values() if isinstance(each, list) and any(map(_is_named, each))]
        document = lists[0] if len(lists) == 1 else None
    rows: list[Any] = document if isinstance(document, list) else [document]
    if not (any(map(_is_named, rows)) and all(isinstance(row, dict) for row in rows)):
        raise Refusal(
            "That JSON isn't a list of characters, each with a “name”. /character export gives a file to "
            "start from."
        )
    check_count(rows)
    return rows


def as_columns(rows: Sequence[Row]) -> list[Column]:
    columns: dict[str, Column] = {}
    for number, row in enumerate(rows, 1):
        for heading, text in _cells(row):
            column = columns.setdefault(heading_key(heading), Column(heading, f"the field {heading}", {}))
            if text:
                column.cells[number] = Cell(text, f"Character {number} ({heading[:40]})")
            limits.at_most("fields in a file", columns, _MOST_FIELDS)
    return list(columns.values())


def _is_named(row: object) -> bool:
    return isinstance(row, dict) and any(heading_key(field) in ANY_NAME_HEADINGS for field in row)


def _cells(row: Row) -> Iterator[tuple[str, str]]:
    for field, value in row.items():
        heading, key = clean(field.replace("_", " ")), heading_key(field)
        if isinstance(value, dict) and key in _SCORES:
            yield from ((clean(name), _text(each)) for name, each in value.items())
        elif (
            isinstance(value, list)
            and key in SECTION_HEADINGS
            and all(isinstance(each, str) for each in value)
        ):
            yield heading, ", ".join(value)
        elif isinstance(value, list | dict):
            yield f"{heading} (a list)", ""
        else:
            yield heading, _text(value)


def _text(value: object) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)[:100]
