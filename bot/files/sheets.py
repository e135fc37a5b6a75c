"""Sheet files, told apart by what they hold and not by their names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.files.grid import DELIMITERS, Grid, text_grid, workbook_grids
from bot.files.layout import columns_of, find_corner
from bot.files.named import Contents, NamedSheet
from bot.files.sheet_json import read_json, write_json
from bot.files.spreadsheet import read_columns, write_csv
from bot.files.writing import File, Format, in_files
from bot.rules import limits
from bot.rules.games import Rules
from bot.rules.refusal import Refusal

_NO_NAME = (
    "I can't find a “Name” heading in that file. It needs one, beside headings such as Might or Agility."
)


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"The limit for a file is {limits.FILE_BYTES >> 20} MB. Split it, or save it as CSV.")


def read_sheets(data: bytes, rules: Rules) -> Contents:
    check_size(len(data))
    contents = _read_workbook(data, rules) if data.startswith(b"PK\3\4") else _read_text(data, rules)
    if not contents.sheets:
        raise Refusal("That file has no characters in it. Add a row for each, under the headings.")
    return contents


def sheet_files(stem: str, sheets: Sequence[NamedSheet], format_: Format) -> list[File]:
    """Write files that import again: names are made distinct, and no file passes an import's limits."""

    def write(some: Sequence[NamedSheet]) -> bytes | None:
        if len(some) > limits.FILE_CHARACTERS:
            return None
        return write_csv(some) if format_ == "csv" else write_json(some)

    return in_files(stem, format_, Contents(tuple(sheets)).numbered().sheets, write, limits.FILE_BYTES)


def _read_text(data: bytes, rules: Rules) -> Contents:
    from bs4 import UnicodeDammit  # costs memory that a bot needs only once someone imports

    # After a byte-order mark, what Excel saves. A few accented names are too little for a statistical guess.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if not (data and text.strip("\ufeff \t\r\n" + DELIMITERS)):
        raise Refusal("That file is empty. Save your characters in it, and attach it again.")
    if decoded.contains_replacement_characters or "\0" in text:
        raise Refusal("I can't read that kind of file. Save it as .xlsx, CSV UTF-8, or Checkwright's JSON.")
    if re.match(r"\s*(\{|\[\s*[{\]])", text):
        return read_json(text, rules)

    def headings_found(delimiter: str) -> int:
        corner = find_corner(text_grid(text[:100_000], delimiter, rows=100))
        return corner.known if corner else 0

    return _read_grid(text_grid(text, max(DELIMITERS, key=headings_found)), rules)


def _read_workbook(data: bytes, rules: Rules) -> Contents:
    grids = workbook_grids(data)
    corners = {name: corner.known for name, grid in grids.items() if (corner := find_corner(grid))}
    if not corners:
        raise Refusal(_NO_NAME)
    chosen = max(corners, key=corners.__getitem__)
    contents = _read_grid(grids[chosen], rules)
    others = (f"the worksheet {name}" for name in grids if name != chosen)
    return replace(contents, ignored=(*contents.ignored, *others))


def _read_grid(grid: Grid, rules: Rules) -> Contents:
    corner = find_corner(grid)
    if corner is None:
        raise Refusal(_NO_NAME)
    return read_columns(columns_of(grid, corner), rules)
