"""Sheet files, told apart by what they hold and not by their names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.files import labelled, text_blocks
from bot.files.exported_csv import write_csv
from bot.files.grid import DELIMITERS, Grid, text_grid, workbook_grids
from bot.files.layout import Column, columns_of, find_corners, stacked
from bot.files.named import Contents, NamedSheet, those_that_read
from bot.files.sheet_json import read_json, write_json
from bot.files.spreadsheet import read_columns
from bot.files.writing import File, Format, in_files
from bot.rules import limits
from bot.rules.games import Rules
from bot.rules.refusal import Refusal

_A_TABLE = 2  # headings in a line, counting the one for names
_MARKDOWN_RULE = re.compile(r"(?m)^[| :]*-{3}[- :]*\|[-| :]*(?=\r?$)")  # under a table's headings
_NO_NAME = (
    "I can't find a “Name” heading in that file. It needs one, beside headings such as Might or Agility."
)


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"The limit for a file is {limits.FILE_BYTES >> 20} MB. Split it, or save it as CSV.")


def readings_of(data: bytes, rules: Rules) -> list[Contents]:
    """Return each way in which a file can be read at a table that plays `rules`, the likeliest first."""
    check_size(len(data))
    readings = _read_workbook(data, rules) if data.startswith(b"PK\3\4") else _read_text(data, rules)
    readings = [each for each in readings if each.sheets]
    if not readings:
        raise Refusal("That file has no characters in it. Add a row for each, under the headings.")
    return readings


def sheet_files(stem: str, sheets: Sequence[NamedSheet], format_: Format) -> list[File]:
    """Write files that import again: names are made distinct, and no file passes an import's limits."""

    def write(some: Sequence[NamedSheet]) -> bytes | None:
        if len(some) > limits.FILE_CHARACTERS:
            return None
        return write_csv(some) if format_ == "csv" else write_json(some)

    return in_files(stem, format_, Contents(tuple(sheets)).numbered().sheets, write, limits.FILE_BYTES)


def _read_text(data: bytes, rules: Rules) -> list[Contents]:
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

    text = _MARKDOWN_RULE.sub("", text)
    found = {each: _known(text_grid(text[:100_000], each, rows=100)) for each in DELIMITERS}
    delimiter = max(found, key=found.__getitem__)
    if found[delimiter] < _A_TABLE and (blocks := text_blocks.read(text)):
        return read_columns(stacked(blocks), rules)
    return _read_grid(text_grid(text, delimiter), rules)


def _read_workbook(data: bytes, rules: Rules) -> list[Contents]:
    """Read the worksheet with the most headings or, if that is one character's, all such."""
    grids = workbook_grids(data)
    if not grids:
        raise Refusal(_NO_NAME)
    chosen = max(grids, key=lambda name: _known(grids[name]))
    forms = {
        name: form
        for name, grid in grids.items()
        if (form := labelled.read(grid)) and form.known == _known(grid)
    }
    if chosen in forms and len(forms) > 1:
        used, readings = list(forms), read_columns(stacked([each.cells for each in forms.values()]), rules)
    else:
        used, readings = [chosen], _read_grid(grids[chosen], rules)
    others = [f"the worksheet {name}" for name in grids if name not in used]
    return [replace(each, ignored=(*each.ignored, *others)) for each in readings]


class _Layout(NamedTuple):
    known: int
    reading: str
    columns: Callable[[], list[Column]]


def _layouts(grid: Grid) -> list[_Layout]:
    """Return the layouts in which the most headings are found, which is usually one."""
    layouts = [
        _Layout(
            each.known,
            f"with a {'column' if each.sideways else 'row'} for each",
            partial(columns_of, grid, each),
        )
        for each in find_corners(grid)
    ]
    if form := labelled.read(grid):
        layouts.append(_Layout(form.known, "as one character", partial(stacked, [form.cells])))
    most = max((each.known for each in layouts), default=0)
    best = {each.reading: each for each in reversed(layouts) if each.known == most}
    return [each for each in layouts if each in best.values()][: None if most >= _A_TABLE else 1]


def _known(grid: Grid) -> int:
    return max((each.known for each in _layouts(grid)), default=0)


def _read_grid(grid: Grid, rules: Rules) -> list[Contents]:
    layouts = _layouts(grid)
    if not layouts:
        raise Refusal(_NO_NAME)
    return those_that_read({each.reading: partial(_read_layout, each, rules) for each in layouts})


def _read_layout(layout: _Layout, rules: Rules) -> list[Contents]:
    return read_columns(layout.columns(), rules)
