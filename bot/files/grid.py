"""A spreadsheet's cells, from delimited text or a workbook, within bounds of time and memory."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.files.writing import unguarded
from bot.rules.refusal import Refusal

Grid = dict[tuple[int, int], str]
"""The cells that hold something, by row and column, counted from 1."""

DELIMITERS = ",;\t|"
_MOST_CELLS = 100_000
_MOST_ROWS = 20_000
_MOST_COLUMNS = 1_000
_MOST_UNPACKED = 10 * 1024 * 1024
_MOST_TAGS = 500_000
_MOST_HELD_TAGS = 60_000
_TOO_BIG = "That file holds far more than character sheets. Copy just the characters into a new file."


def text_grid(text: str, delimiter: str, rows: int | None = None) -> Grid:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return _grid([unguarded(cell) for cell in row] for row in islice(reader, rows))
    except csv.Error:
        raise Refusal(
            f"Line {reader.line_num} is unreadable. Look for a quote mark that is never closed."
        ) from None


def workbook_grids(data: bytes) -> dict[str, Grid]:
    """Return each visible worksheet that holds anything, by name."""
    try:
        _check_size(data)
        return {name: grid for name, grid in _worksheets(data) if grid}
    except Refusal:
        raise
    except Exception:  # noqa: BLE001 (a damaged workbook fails in many ways)
        raise Refusal("That isn't a workbook that I can open. Save it as .xlsx or CSV.") from None


def column_letters(column: int) -> str:
    earlier, last = divmod(column - 1, 26)
    return (column_letters(earlier) if earlier else "") + chr(ord("A") + last)


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > _MOST_UNPACKED:
            raise Refusal(f"That workbook unpacks to more than {_MOST_UNPACKED >> 20} MB. {_TOO_BIG}")
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile
        # Asking for the stated size keeps a part that lies about it from unpacking any further.
        unpacked = {part.filename: archive.open(part).read(part.file_size + 1) for part in parts}
    if any(re.search(rb'<row r="\d{8}', xml) for xml in unpacked.values()):  # past any spreadsheet's last row
        raise Refusal(_TOO_BIG)
    tags = sum(xml.count(b"<") for xml in unpacked.values())
    if tags > _MOST_TAGS or sum(_tags_held(name, xml) for name, xml in unpacked.items()) > _MOST_HELD_TAGS:
        raise Refusal(_TOO_BIG)


def _tags_held(name: str, xml: bytes) -> int:
    """Count the most tags that openpyxl will have in memory for one part.

    It holds a worksheet a row at a time, and other parts whole.
    """
    pieces = xml.split(b"<row ") if name.startswith("xl/worksheets/") else [xml]
    return max(piece.count(b"<") for piece in pieces)


def _worksheets(data: bytes) -> Iterator[tuple[str, Grid]]:
    import openpyxl  # costs memory that most bots never need

    # A formula's cell holds its last result. One that was never calculated shows its formula, to be refused.
    results, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            twin.reset_dimensions()
            rows = zip(sheet.iter_rows(), twin.iter_rows(values_only=True), strict=True)
            yield sheet.title, _grid(map(_value, cells, written) for cells, written in rows)


def _value(cell: object, written: object) -> object:
    value = getattr(cell, "value", None)
    return written if value is None and getattr(cell, "data_type", "n") == "n" else value


def _grid(rows: Iterable[Iterable[object]]) -> Grid:
    grid: Grid = {}
    seen = 0
    for row, cells in enumerate(rows, 1):
        for column, value in enumerate(cells, 1):
            seen += 1
            if text := "" if value is None else str(value).strip():
                grid[row, column] = text
                if row > _MOST_ROWS or column > _MOST_COLUMNS or len(grid) > _MOST_CELLS:
                    raise Refusal(_TOO_BIG)
        if max(seen, row) > 2_100_000:  # more than the largest text file can hold
            raise Refusal(_TOO_BIG)
    return grid
