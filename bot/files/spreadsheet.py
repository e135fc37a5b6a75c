"""Reading columns as characters: where their names are, which game they are for, and which rows count."""

from collections.abc import Sequence
from functools import partial

from bot.files import exported_csv
from bot.files.columns import is_unknown, is_wanted, misfit, possible_games
from bot.files.layout import (
    ANY_NAME_HEADINGS,
    COUNTER_HEADING,
    NAME_HEADINGS,
    NOTE_HEADINGS,
    RULES_HEADINGS,
    SECTION_HEADINGS,
    Column,
    heading_key,
)
from bot.files.named import Contents, NamedSheet, check_count, those_that_read
from bot.files.rows import Findings, sheet_of
from bot.rules import games, limits
from bot.rules.refusal import Refusal, listed, located, quote
from bot.rules.text.names import clean, valid_name

_SUMS = ("total", "totals", "grandtotal", "sum", "average")


def read_columns(columns: Sequence[Column], at_table: games.Rules) -> list[Contents]:
    """Return each way in which columns can be read, the likeliest first."""
    stated = next((each for each in columns if each.key in RULES_HEADINGS), None)
    played = [at_table] if stated and stated.cells else possible_games(columns, at_table)

    def with_names(names: Column) -> list[Contents]:
        return those_that_read(
            {f"as {games.TITLES[each]}": partial(_read, columns, names, stated, each) for each in played}
        )

    return those_that_read(
        {
            f"with names from {quote(each.heading)}": partial(with_names, each)
            for each in _name_columns(columns)
        }
    )


def _read(
    columns: Sequence[Column], names: Column, stated: Column | None, rules: games.Rules
) -> list[Contents]:
    findings = Findings()
    others = [column for column in columns if column not in (names, stated)]
    wanted = [column for column in others if is_wanted(column, columns)]
    _refuse_repeats([each for each in wanted if not is_unknown(each) and not _holds_entries(each)])
    notes = [column for column in others if column.key in NOTE_HEADINGS and column not in wanted]
    findings.ignored.update(each.heading or each.where for each in others if each not in (*wanted, *notes))
    stated_games = _stated_games(stated, findings)
    wanted = _without_misfits(wanted, {*stated_games.values()} or {rules}, findings)
    used = [column for column in others if column in (*wanted, *notes)]
    headings = [column.heading for column in columns]
    is_export = headings[:2] == ["Name", "Rules"] and set(headings) <= set(exported_csv.HEADINGS)

    records = _records(names, [*used, *([stated] if stated else [])], stated_games, findings)
    check_count(records)
    sheets = []
    for record in records:
        cells = [(column, column.cells[record]) for column in used if record in column.cells]
        sheet = sheet_of(stated_games.get(record, rules), cells, notes, findings, is_export=is_export)
        with findings.wrong.noting(), located(names.cells[record].where):
            sheets.append(NamedSheet(valid_name(names.cells[record].text), sheet))
    findings.wrong.raise_any()
    assumed = tuple(column.heading for column in wanted if is_unknown(column))
    return [Contents(tuple(sheets), tuple(sorted(findings.ignored)), assumed, findings.remarks())]


def _name_columns(columns: Sequence[Column]) -> list[Column]:
    """Find the columns that may hold the names. Beside Character, Name is likely to be the player's."""
    headed = [column for column in columns if column.key in NAME_HEADINGS]
    headed = headed or [column for column in columns if column.key in ANY_NAME_HEADINGS][:1]
    if not headed:
        raise Refusal("I can't find the character's name. Give it a line or cell, as in “Name: Mira”.")
    filled = [column for column in headed if column.cells] or headed[:1]
    return sorted(filled, key=lambda each: each.key == "name")[:2]


def _stated_games(stated: Column | None, findings: Findings) -> dict[int, games.Rules]:
    """Return the game of each record that has one under Rules."""
    found = {}
    for record, cell in stated.cells.items() if stated else ():
        if rules := games.rules_named(cell.text):
            found[record] = rules
        else:
            titles = listed([*games.TITLES.values()])
            findings.left_out.append(f"{cell.where}: {quote(cell.text)} isn't a rule set. Write {titles}.")
    return found


def _records(
    names: Column, used: Sequence[Column], stated_games: dict[int, games.Rules], findings: Findings
) -> list[int]:
    """Return the records that are characters. A name with nothing else, or a row of totals, is not."""
    first_cells = {record: cell for column in reversed(used) for record, cell in column.cells.items()}
    records = []
    for record in sorted({*first_cells, *names.cells}):
        name = names.cells.get(record)
        if name is None:
            findings.left_out.append(f"{first_cells[record].where}: this character has no name.")
        elif (first_cells and record not in first_cells) or (
            record not in stated_games and heading_key(name.text) in _SUMS
        ):
            findings.ignored.add(f"{quote(clean(name.text))} (no character's numbers)")
        else:
            records.append(record)
    if findings.left_out and not records:
        raise Refusal(f"{findings.left_out[-1]} Add one, or clear its cells.")
    return records


def _holds_entries(column: Column) -> bool:
    return SECTION_HEADINGS.get(column.key, "level") != "level"


def _without_misfits(columns: Sequence[Column], played: set[games.Rules], findings: Findings) -> list[Column]:
    """Leave out each unknown column that can't be taken whole, and say why. A counter's goes cell by cell."""
    kept, taken = [], set[str]()
    for column in columns:
        if not is_unknown(column):
            kept.append(column)
        elif column.key in taken:
            findings.left_out.append(f"{column.heading}: {column.where} repeats that heading.")
        elif COUNTER_HEADING.fullmatch(column.key):
            kept.append(column)
            taken.add(column.key)
        elif len(taken) >= limits.ATTRIBUTES - len(games.USUAL_SCORES):
            findings.left_out.append(f"{column.heading}: a sheet has no room for more scores.")
        elif why := misfit(column, played):
            findings.left_out.append(why)
        else:
            kept.append(column)
            taken.add(column.key)
    return kept


def _refuse_repeats(columns: Sequence[Column]) -> None:
    first: dict[str, Column] = {}
    for column in columns:
        if (twin := first.setdefault(column.key, column)) is not column:
            raise Refusal(f"{quote(column.heading)} heads both {twin.where} and {column.where}. Keep one.")
