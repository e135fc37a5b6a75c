"""Finding the headings in a grid, whichever way round it is."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from bot.files.grid import Grid, column_letters
from bot.rules.games import USUAL_SCORES, Rules
from bot.rules.refusal import Refusal, quote
from bot.rules.sheets.entries import Section
from bot.rules.sheets.scores import short_for
from bot.rules.sheets.writing import split_parent
from bot.rules.text.names import clean, key

_KINDS = ("character", "char", "npc", "pc", "monster", "creature", "enemy", "hero", "adventurer")
NAME_HEADINGS = ("name", "character", "fullname", *(f"{kind}name" for kind in _KINDS))
"""Sure headings for names. Beside one of them, a column headed Monster may hold anything."""
ANY_NAME_HEADINGS = (*NAME_HEADINGS, *_KINDS)
RULES_HEADINGS = ("rules", "ruleset")
DEFENCE_HEADINGS: dict[str, Rules] = {"evasion": "system", "difficulty": "limitless"}
SECTION_HEADINGS: dict[str, Section] = {
    "level": "level",
    "lvl": "level",
    "characterlevel": "level",
    "attributes": "attributes",
    "stats": "attributes",
    "counters": "attributes",
    "abilities": "abilities",
    "augments": "augments",
    "actions": "actions",
    "burdens": "burdens",
    "burden": "burdens",
}


class Cell(NamedTuple):
    text: str
    where: str


@dataclass(frozen=True, eq=False)
class Column:
    """A heading and its cells, by character. On its side, a spreadsheet's rows are these."""

    heading: str
    where: str
    cells: dict[int, Cell]

    @property
    def key(self) -> str:
        return heading_key(self.heading)


class Corner(NamedTuple):
    """The Name heading. `known` counts the headings in line with it that mean something to us."""

    known: int
    row: int
    column: int
    sideways: bool


def heading_key(text: str) -> str:
    return key(score_heading(text)).rstrip(":*")


def score_heading(text: str) -> str:
    """Return `Str Score`, `Base Str` or `Strength (STR)` as just the score's name."""
    text = text.rstrip(":* ")
    body, parent = split_parent(text)
    bare = re.sub(r"(?i)^(base|stat|attribute)s?[ _.:]+|[ _]*(score|stat|attribute|value)$", "", body)
    full = short_for(bare, USUAL_SCORES)
    return bare if full and (parent is None or short_for(parent, [full]) or key(parent) == "score") else text


def find_corner(grid: Grid) -> Corner | None:
    """Find the Name cell with the most headings beside or below it, so that a title is passed over."""
    names = [cell for cell, text in grid.items() if len(text) < 30 and heading_key(text) in ANY_NAME_HEADINGS]
    corners = [
        Corner(
            sum(_is_heading(text) for at, text in grid.items() if at[axis] == cell[axis]), *cell, bool(axis)
        )
        for cell in names[:5]
        for axis in (0, 1)
    ]
    return max(corners, key=lambda corner: corner.known, default=None)


def columns_of(grid: Grid, corner: Corner) -> list[Column]:
    top = corner.column if corner.sideways else corner.row
    headings: dict[int, str] = {}
    cells: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    for (row, column), text in grid.items():
        record, field = (column, row) if corner.sideways else (row, column)
        if record == top:
            headings[field] = clean(text)
        elif record > top:
            heading = f" ({headings[field][:40]})" if field in headings else ""
            cells[field][record] = Cell(text, f"Row {row}, column {column_letters(column)}{heading}")

    if not corner.sideways and (beyond := [field for field in cells if field > max(headings)]):
        stray = next(iter(cells[min(beyond)].values()))
        raise Refusal(
            f"{stray.where}: {quote(stray.text)} has no heading. Give its column one, "
            "or put quotes around a cell in that row that holds commas."
        )
    # A long table may repeat its headings.
    real = {
        record for field in cells for record, cell in cells[field].items() if cell.text != headings.get(field)
    }
    return [
        Column(
            headings.get(field, ""),
            f"row {field}" if corner.sideways else f"column {column_letters(field)}",
            {record: cell for record, cell in cells[field].items() if record in real},
        )
        for field in sorted({*headings, *cells})
    ]


def _is_heading(text: str) -> bool:
    if len(text) > 150:
        return False
    heading = heading_key(text)
    _, parent = split_parent(text)
    ours = heading in (*ANY_NAME_HEADINGS, *RULES_HEADINGS, *SECTION_HEADINGS, *DEFENCE_HEADINGS)
    return ours or bool(short_for(parent or heading, USUAL_SCORES))
