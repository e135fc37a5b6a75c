"""Sheets as a spreadsheet: what each column means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.files.layout import NAME_HEADINGS, RULES_HEADINGS, SECTION_HEADINGS, Cell, Column
from bot.files.named import Contents, NamedSheet
from bot.files.writing import as_csv
from bot.rules import games, limits
from bot.rules.entries import Entry, Section, level_entry, read_entries, short_for, split_parent
from bot.rules.names import clean, exactly, key, keyboard, misspelt, valid_name
from bot.rules.refusal import Refusal, listed, located, quote
from bot.rules.system.sheet import ATTRIBUTES

_SECTIONS: dict[games.Rules, Sequence[Section]] = {
    "system": ("level", "attributes", "abilities", "augments"),
    "limitless": ("attributes", "burdens"),
}
# These often hold numbers, and are never rolled.
_BOOKKEEPING = re.compile(
    r"(player|note|comment|discord|total).*|(max|current)?(hp|health|hitpoints|mana)"
    r"|#|id|no|row|index|unnamed:\d+|xp|exp|experience|age|gold|money|height|weight|evasion"
)
_WHOLE = re.compile(r"([+-]?) ?(\d+)(?:[.,]0*)?")
_NOTHING = ("-", "--", "n/a")


def read_columns(columns: Sequence[Column], rules: games.Rules) -> Contents:
    """Make a sheet of each character's cells. `rules` is the table's, for a file that shows none."""
    by_key = {column.key: column for column in columns}
    names = by_key[next(heading for heading in NAME_HEADINGS if heading in by_key)]
    stated = next((by_key[heading] for heading in RULES_HEADINGS if heading in by_key), None)
    wanted = [column for column in columns if column not in (names, stated) and _is_wanted(column, columns)]
    _refuse_repeats([column for column in columns if column in wanted or column.key == names.key])
    rules = _likely_rules(wanted, rules)

    records = sorted({record for column in (names, *wanted) for record in column.cells})
    limits.at_most("characters in a file", records, limits.FILE_CHARACTERS)
    ignored = {column.heading or column.where for column in columns if column not in (names, stated, *wanted)}
    sheets = []
    for record in records:
        cells = [(column, column.cells[record]) for column in wanted if record in column.cells]
        if record not in names.cells:
            raise Refusal(f"{cells[0][1].where}: this character has no name. Add one, or clear its cells.")
        own = _stated_rules(stated.cells[record]) if stated and record in stated.cells else rules
        entries = []
        for column, cell in cells:
            if SECTION_HEADINGS.get(column.key, "attributes") not in _SECTIONS[own]:
                ignored.add(column.heading)
            elif keyboard(cell.text).lower() not in _NOTHING:
                with located(cell.where):
                    entries += [replace(entry, where=cell.where) for entry in _entries(column, cell.text)]
        with located(names.cells[record].where):
            name = valid_name(names.cells[record].text)
        sheets.append(NamedSheet(name, games.edit(games.BLANK[own], entries)))
    return Contents(tuple(sheets), tuple(sorted(ignored)))


def write_csv(sheets: Sequence[NamedSheet]) -> bytes:
    rows = [dict(_cells(each)) for each in sheets]
    every = ("Name", "Rules", "Level", *games.USUAL_SCORES, "Attributes", "Abilities", "Augments", "Burdens")
    used = [column for column in every if any(row.get(column, "") != "" for row in rows)]
    return as_csv(used, rows)


def _cells(named: NamedSheet) -> Iterator[tuple[str, object]]:
    sheet, typed = named.sheet, named.sheet.typed()
    usual = [name for name in games.USUAL[sheet.rules] if name in sheet.listing()]
    yield from (("Name", named.name), ("Rules", games.TITLES[sheet.rules]), ("Level", typed.level))
    yield from ((name, int(sheet.listing()[name])) for name in usual)
    yield "Attributes", ", ".join(typed.attributes.splitlines()[len(usual) :])
    for heading, lines in (
        ("Abilities", typed.abilities),
        ("Augments", typed.augments),
        ("Burdens", typed.burdens),
    ):
        yield heading, ", ".join(lines.splitlines())


def _is_wanted(column: Column, columns: Sequence[Column]) -> bool:
    """Whether a column belongs on a sheet. An unknown one is an Attribute if it holds mostly numbers."""
    body, parent = split_parent(column.heading)
    if column.key in SECTION_HEADINGS or short_for(column.key, games.USUAL_SCORES):
        return True
    if not column.key or _BOOKKEEPING.fullmatch(key(body)) or column.key in NAME_HEADINGS:
        return False
    if parent and exactly(
        parent, (split_parent(other.heading)[0] for other in columns if other is not column)
    ):
        return True
    numbers = sum(bool(_WHOLE.fullmatch(keyboard(cell.text))) for cell in column.cells.values())
    if parent and (short_for(parent, ATTRIBUTES) or misspelt(parent, ATTRIBUTES)):
        return True
    return numbers > 0 and 2 * numbers >= len(column.cells)


def _entries(column: Column, text: str) -> list[Entry]:
    section = SECTION_HEADINGS.get(column.key)
    if section == "level":
        return [level_entry(_whole(text))]
    if section == "burdens" and _WHOLE.fullmatch(keyboard(text)):
        return [Entry(f"Burden {_whole(text)}", None, section)]
    if section:
        return read_entries(text, section)
    name, parent = split_parent(column.heading.rstrip(":* "))
    if parent is None:
        spelling = name if short_for(name, games.USUAL_SCORES) or not re.search(r"\d", name) else f'"{name}"'
        return [Entry(f"{spelling} {_whole(text)}", None, "attributes")]
    is_augment = re.search("adv|dis", text, re.IGNORECASE)
    return [Entry(f'"{name}" {clean(text) if is_augment else _whole(text)}', parent)]


def _whole(text: str) -> str:
    match = _WHOLE.fullmatch(keyboard(clean(text)))
    if not match:
        raise Refusal(
            f"{quote(text)} isn't a whole number. Write one such as 2 or -1, or leave the cell empty."
        )
    return match[1] + match[2]


def _likely_rules(columns: Sequence[Column], at_table: games.Rules) -> games.Rules:
    def evidence(rules: games.Rules) -> tuple[int, bool]:
        named = sum(
            bool(short_for(split_parent(column.heading)[1] or column.key, games.USUAL[rules]))
            or (column.key != "level" and SECTION_HEADINGS.get(column.key) in _SECTIONS[rules])
            for column in columns
            if column.cells
        )
        return named, rules == at_table

    return max(games.TITLES, key=evidence)


def _stated_rules(cell: Cell) -> games.Rules:
    for rules, title in games.TITLES.items():
        if exactly(cell.text, (rules, title)):
            return rules
    raise Refusal(
        f"{cell.where}: {quote(cell.text)} isn't a rule set. Write {listed([*games.TITLES.values()])}."
    )


def _refuse_repeats(columns: Sequence[Column]) -> None:
    first: dict[str, Column] = {}
    for column in columns:
        if (twin := first.setdefault(column.key, column)) is not column:
            raise Refusal(f"{quote(column.heading)} heads both {twin.where} and {column.where}. Keep one.")
