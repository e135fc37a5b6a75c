"""Finding the headings in a grid, whichever way round it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.files.grid import Grid, column_letters
from bot.rules.games import USUAL_SCORES, Rules
from bot.rules.refusal import Refusal, quote
from bot.rules.sheets import notes
from bot.rules.sheets.entries import Section
from bot.rules.sheets.scores import short_for
from bot.rules.sheets.sheet_text import HEADINGS
from bot.rules.sheets.status import POOLS
from bot.rules.sheets.writing import split_parent
from bot.rules.text.names import clean, key

_KINDS = ("character", "char", "npc", "pc", "monster", "creature", "enemy", "hero", "adventurer")
NAME_HEADINGS = ("name", "character", "fullname", *(f"{kind}name" for kind in _KINDS))
"""Sure headings for names. Beside one of them, a column headed Monster may hold anything."""
ANY_NAME_HEADINGS = (*NAME_HEADINGS, *_KINDS)
RULES_HEADINGS = ("rules", "ruleset")
DEFENCE_HEADINGS: dict[str, Rules] = {"evasion": "system", "difficulty": "limitless"}
SECTION_HEADINGS: dict[str, Section] = {
    **dict.fromkeys(("level", "lvl", "characterlevel"), "level"),
    **HEADINGS,
    "burden": "burdens",
}
NOTE_HEADINGS = tuple(map(key, (*notes.UNLABELLED, *notes.LABELS)))
NUMBER = re.compile(r"[-+−–]? ?\d+(?:[.,]\d+| ?/ ?\d+)?(?: ?\([-+−–\dd ]+\))?")
"""A cell that holds only a number, perhaps with a maximum, a modifier or hit dice."""
COUNTER_HEADING = re.compile(f"(max)?({'|'.join(map(key, POOLS))})(max)?")
_OURS = {*NAME_HEADINGS, *RULES_HEADINGS, *SECTION_HEADINGS, *DEFENCE_HEADINGS, *NOTE_HEADINGS}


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
    """The Name heading. `known` counts the different headings in line with it that mean something to us."""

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


def name_cells(grid: Grid) -> list[tuple[int, int]]:
    """Find the Name headings. A word such as NPC may be a value, so it is one only if no other is."""
    short = {cell: heading_key(text) for cell, text in grid.items() if len(text) < 30}
    sure = [cell for cell, heading in short.items() if heading in NAME_HEADINGS]
    return sure or [cell for cell, heading in short.items() if heading in ANY_NAME_HEADINGS]


def find_corners(grid: Grid) -> list[Corner]:
    """Return the ways in which a grid may be a table, with the most headings first. A title has none."""

    def corner(cell: tuple[int, int], axis: int) -> Corner:
        in_line = (text for at, text in grid.items() if at[axis] == cell[axis])
        known = {heading_key(grid[cell]), *(heading_key(text) for text in in_line if is_heading(text))}
        return Corner(len(known), *cell, sideways=bool(axis))

    lines = {(axis, cell[axis]): corner(cell, axis) for cell in name_cells(grid)[4::-1] for axis in (0, 1)}
    return sorted(lines.values(), key=lambda each: (-each.known, each.sideways, each.row, each.column))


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

    beyond = [] if corner.sideways else [field for field in cells if field > max(headings)]
    for stray in (cell for field in beyond for cell in cells[field].values() if NUMBER.fullmatch(cell.text)):
        raise Refusal(  # a comma in an earlier cell may have pushed each number into the wrong column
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


def is_heading(text: str) -> bool:
    body, parent = split_parent(text)
    if len(text) > 150 or re.search(r" [-+]?\d+$", body):  # as in “Strike 3 (Might)”, which is an entry
        return False
    heading = heading_key(text)
    return heading in _OURS or bool(
        COUNTER_HEADING.fullmatch(heading) or short_for(parent or heading, USUAL_SCORES)
    )


def stacked(characters: Sequence[Sequence[tuple[str, Cell]]]) -> list[Column]:
    """Make columns of each character's labelled cells. A label that one of them repeats gets a second."""
    columns: dict[tuple[str, int], Column] = {}
    for record, cells in enumerate(characters):
        seen = Counter[str]()
        for label, cell in cells:
            place = (heading_key(label), seen[heading_key(label)])
            columns.setdefault(
                place,
                Column(
                    label, cell.where.partition(" (")[0].replace("Row", "row").replace("Line", "line"), {}
                ),
            ).cells[record] = cell
            seen[heading_key(label)] += 1
    return list(columns.values())
