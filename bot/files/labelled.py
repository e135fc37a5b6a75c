"""A spreadsheet for one character: labels beside their values, and blocks such as one of Abilities."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.files import text_blocks
from bot.files.grid import Grid, column_letters
from bot.files.layout import (
    ANY_NAME_HEADINGS,
    NOTE_HEADINGS,
    NUMBER,
    RULES_HEADINGS,
    Cell,
    heading_key,
    is_heading,
    name_cells,
)
from bot.rules.games import USUAL_SCORES
from bot.rules.sheets.scores import short_for
from bot.rules.text.names import clean

_BLOCKS = {
    **dict.fromkeys(("ability", "abilities", "abilityname", "skill", "skills", "name"), "Abilities"),
    **dict.fromkeys(("augment", "augments"), "Augments"),
    **dict.fromkeys(("action", "actions", "attack", "attacks", "weapon", "weapons"), "Actions"),
}
_PARTS = {
    **dict.fromkeys(("rank", "ranks", "score"), "rank"),
    **dict.fromkeys(("bonus", "modifier"), "bonus"),
    **dict.fromkeys(("keyattribute", "key", "attribute", "attr", "stat", "ability"), "parent"),
    **dict.fromkeys(("effect", "damage", "dmg"), "effect"),
    "cost": "cost",
}
_HEADS_VALUES = ("score", "value", "rank", "total")
_MOST_CELLS = 2_000

Place = tuple[int, int]


class Labelled(NamedTuple):
    """`known` counts the labels that mean something to us, as a table's corner counts its headings."""

    known: int
    cells: list[tuple[str, Cell]]


def read(grid: Grid) -> Labelled | None:
    """Read a grid as one character's sheet, if it holds something that no table would."""
    names = name_cells(grid) if len(grid) <= _MOST_CELLS else []
    if not names:
        return None
    (row, column), rest = names[0], dict(grid)
    if not (_is_a_row_of_labels(grid, row, column) or _is_above_one_name(grid, row, column)):
        return None
    in_blocks = [cell for place in sorted(grid) if place in rest for cell in _take_block(rest, place)]
    in_blocks += [cell for place in sorted(grid) if place in rest for cell in _take_ability(rest, place)]
    pairs = list(_pairs(rest))
    alone = [_by_itself(text, _where(place, text)) for place, text in sorted(rest.items()) if place[0] > row]
    numbered = [place for place, label, cell in pairs if is_heading(label) and NUMBER.fullmatch(cell.text)]
    if not in_blocks and all(at == column for _, at in numbered):
        return None
    cells = [text_blocks.under_a_heading(label, cell) for _, label, cell in pairs]
    return Labelled(1 + len(numbered) + len(in_blocks), [*cells, *in_blocks, *filter(None, alone)])


def _is_a_row_of_labels(grid: Grid, row: int, first: int) -> bool:
    """Return whether the name's row holds labels and their values, and not headings or several names."""
    columns = sorted(column for at, column in grid if at == row and column >= first)
    while columns:
        column = columns.pop(0)
        label, value = grid[row, column], grid[row, columns[0]] if columns else ""
        is_set_apart = column > first and (row, column - 1) not in grid
        if not value or is_heading(value):  # so it is a label only if it has been left unfilled
            if not ((is_set_apart and is_heading(label)) or (not value and label.endswith(":"))):
                return False
            continue
        is_wordy = heading_key(label) in (*ANY_NAME_HEADINGS, *NOTE_HEADINGS, *RULES_HEADINGS, "player")
        if not (is_set_apart or is_wordy or NUMBER.fullmatch(value) or label.endswith(":")):
            return False
        columns.pop(0)
    return True


def _is_above_one_name(grid: Grid, row: int, column: int) -> bool:
    """Return whether a single name stands under its label, with other labels further down."""
    below = [grid[place] for place in sorted(grid) if place[1] == column and place[0] > row]
    if len(below) < 2 or is_heading(below[0]):
        return False
    return is_heading(below[1]) and heading_key(below[1]) not in ANY_NAME_HEADINGS


def _take_ability(grid: Grid, place: Place) -> list[tuple[str, Cell]]:
    """Take cells such as `Hide, 1, Agility` out of a grid, though no headings stand over them."""
    row, column = place
    before, name, rank, parent, after = (grid.get((row, column + at), "") for at in range(-1, 4))
    is_alone = not (before or after or NUMBER.fullmatch(grid.get((row + 1, column + 2), "")))
    if not (is_alone and NUMBER.fullmatch(rank) and short_for(parent, USUAL_SCORES)) or is_heading(name):
        return []
    for at in range(3):
        del grid[row, column + at]
    return _entry("Abilities", clean(name), {"rank": rank, "parent": parent}, _where(place, name))


def _take_block(grid: Grid, corner: Place) -> list[tuple[str, Cell]]:
    """Take the block that a cell heads out of a grid, if it heads one, and return an entry for each row."""
    (top, left), section = corner, _BLOCKS.get(heading_key(grid[corner]))
    headings: list[str] = []
    while (top, left + 1 + len(headings)) in grid:
        heading = grid[top, left + 1 + len(headings)]
        if heading_key(heading) in _BLOCKS and heading_key(heading) not in _PARTS:
            break
        headings.append(heading)
    parts = [_PARTS.get(heading_key(each), "") for each in headings]
    if section is None or not {"rank", "bonus", "parent"} & set(parts):
        return []
    for offset in range(len(parts) + 1):
        del grid[top, left + offset]
    found, row = [], top + 1
    while (row, left) in grid and not _heads_a_block(grid, (row, left)):
        name = clean(grid.pop((row, left)))
        values = [clean(grid.pop((row, at), "")) for at in range(left + 1, left + 1 + len(parts))]
        named, where = dict(zip(parts, values, strict=True)), _where((row, left), name)
        if is_heading(name) and not is_heading(named.get("parent", "")):  # such as Might or HP
            found += [(name, Cell(value, where)) for value in filter(None, values)][:1]
        else:
            found += _entry(section, name, named, where)
        row += 1
    return found


def _heads_a_block(grid: Grid, place: Place) -> bool:
    row, column = place
    return heading_key(grid[place]) in _BLOCKS and heading_key(grid.get((row, column + 1), "")) in _PARTS


def _entry(section: str, name: str, parts: dict[str, str], where: str) -> list[tuple[str, Cell]]:
    """Write a block's row as it would be typed. An Effect that is only words becomes a note."""
    parent, effect, cost = (parts.get(each, "") for each in ("parent", "effect", "cost"))
    words = [f'"{name}"', parts.get("rank") or parts.get("bonus", ""), f"({parent})" if parent else ""]
    notes = []
    if re.match(r"(?i)(then|else|costs) ", effect):
        words.append(effect)
    elif re.match(r"(?i)(heal )?\d", effect) or re.match(r"(?i)d\d", effect):
        words.append(f"then {effect}")
    elif effect.strip("-"):
        notes.append(("Notes", Cell(f"{name}: {effect}", f"{where}, its Effect")))
    if re.match(r"\d.*[^\W\d_]", cost):
        words.append(f"costs {cost}")
    return [(section, Cell(" ".join(filter(None, words)), where)), *notes]


def _pairs(grid: Grid) -> Iterator[tuple[Place, str, Cell]]:
    """Take each label out of a grid, with its value, which is to its right or else below it."""
    for row, column in sorted(grid):
        label = grid.get((row, column))
        if label is None or re.search(r"\d", label):
            continue
        right, below = (row, column + 1), (row + 1, column)
        if right not in grid and is_heading(label) and NUMBER.fullmatch(grid.get((row, column + 2), "")):
            right = (row, column + 2)  # the label's cell is merged with the next
        if right in grid and not is_heading(grid[right]):
            value = right
        elif is_heading(label) and below in grid and not _is_a_label(grid, below):
            value = below
        else:
            continue
        del grid[row, column]
        text = grid.pop(value)
        if heading_key(text) not in _HEADS_VALUES:
            yield (row, column), clean(label).rstrip(":"), Cell(text, _where(value, label))


def _is_a_label(grid: Grid, place: Place) -> bool:
    """Return whether a cell is a heading, or words beside a number that has no heading of its own above."""
    row, column = place
    has_number = NUMBER.fullmatch(grid.get((row, column + 1), "")) and (row - 1, column + 1) not in grid
    return is_heading(grid[place]) or bool(has_number and not NUMBER.fullmatch(grid[place]))


def _by_itself(text: str, where: str) -> tuple[str, Cell] | None:
    """File a cell that has no label among the entries. A bare number or a heading says nothing by itself."""
    return None if NUMBER.fullmatch(text) or is_heading(text) else ("Attributes", Cell(text, where))


def _where(place: Place, label: str) -> str:
    return f"Row {place[0]}, column {column_letters(place[1])} ({clean(label)[:40]})"
