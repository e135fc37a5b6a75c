"""What every exported file shares."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from pydantic_core import to_json

T = TypeVar("T")
Format = Literal["csv", "json"]

# Apostrophes already in front are guarded too, so that taking one off always gives the original.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


class File(NamedTuple):
    name: str
    data: bytes


def guarded(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_start(columns: Sequence[str]) -> bytes:
    """Return the headings after a byte-order mark, without which Excel garbles accents."""
    return codecs.BOM_UTF8 + csv_line(columns)


def csv_line(values: Iterable[object]) -> bytes:
    def cell(value: object) -> object:
        if isinstance(value, list):
            return json.dumps(value, ensure_ascii=False)
        return guarded(value) if isinstance(value, str) else value

    text = io.StringIO()
    csv.writer(text).writerow(map(cell, values))
    return text.getvalue().encode()


def as_csv(columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> bytes:
    return csv_start(columns) + b"".join(csv_line(map(row.get, columns)) for row in rows)


def as_json(value: object) -> bytes:
    return to_json(value, indent=1)


def in_files(
    stem: str, format_: Format, items: Sequence[T], write: Callable[[Sequence[T]], bytes | None], largest: int
) -> list[File]:
    """Write one file, or as many whole files as it takes.

    `write` gives None for more items than one may hold.
    """

    def parts(some: Sequence[T]) -> list[bytes]:
        data = write(some)
        if data is not None and (len(data) <= largest or len(some) < 2):
            return [data]
        return parts(some[: len(some) // 2]) + parts(some[len(some) // 2 :])

    stem = re.sub(r"[^\w]+", "-", stem).strip("-_").lower() or "sheet"
    written = parts(items)
    if len(written) == 1:
        return [File(f"{stem}.{format_}", written[0])]
    return [File(f"{stem}-{number}.{format_}", data) for number, data in enumerate(written, 1)]
