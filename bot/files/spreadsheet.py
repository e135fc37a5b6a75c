"""Sheets as a spreadsheet, a character to a row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.files.columns import entries_in, is_for_game, is_unknown, is_wanted, likely_rules, misfit
from bot.files.layout import ANY_NAME_HEADINGS, NAME_HEADINGS, RULES_HEADINGS, Cell, Column, heading_key
from bot.files.named import Contents, NamedSheet
from bot.files.writing import as_csv
from bot.rules import games, limits
from bot.rules.refusal import Refusal, Refusals, listed, located, quote
from bot.rules.sheets import editor
from bot.rules.sheets.entries import Entry
from bot.rules.sheets.known import has_usual_counter_name
from bot.rules.sheets.scores import is_plain_number
from bot.rules.text.names import clean, valid_name

_EXPORTED = (
    "Name",
    "Rules",
    "Level",
    *games.USUAL_SCORES,
    "Evasion",
    "Difficulty",
    "Attributes",
    "Abilities",
    "Augments",
    "Actions",
    "Burdens",
    "Counters",
)
_SUMS = ("total", "totals", "grandtotal", "sum", "average")


def read_columns(columns: Sequence[Column], rules: games.Rules) -> Contents:
    """Make a sheet of each character's cells. `rules` is the table's, for a file that shows none."""
    return _Reader(columns, rules).read()


class _Reader:
    def __init__(self, columns: Sequence[Column], at_table: games.Rules) -> None:
        by_key = {column.key: column for column in columns}
        self.names = _name_column(columns)
        self.stated = next((by_key[heading] for heading in RULES_HEADINGS if heading in by_key), None)
        others = [column for column in columns if column not in (self.names, self.stated)]
        wanted = [column for column in others if is_wanted(column, columns)]
        _refuse_repeats([column for column in wanted if not is_unknown(column)])
        self.ignored = {column.heading or column.where for column in others if column not in wanted}
        headings = [column.heading for column in columns]
        self.is_export = headings[:2] == ["Name", "Rules"] and set(headings) <= set(_EXPORTED)
        self.wrong = Refusals()
        self.usual_game = likely_rules(wanted, at_table)
        self.games = self._stated_games()
        self.wanted, self.left_out = _without_misfits(wanted, {*self.games.values()} or {self.usual_game})

    def read(self) -> Contents:
        sheets: list[NamedSheet] = []
        records = self._records()
        if len(records) > limits.FILE_CHARACTERS:
            raise Refusal(f"The limit is {limits.FILE_CHARACTERS} characters in a file. Split it in two.")
        for record in records:
            sheet = self._sheet(record)
            with self.wrong.noting():
                sheets.append(NamedSheet(self._name(record), sheet))
        self.wrong.raise_any()
        assumed = tuple(column.heading for column in self.wanted if is_unknown(column))
        return Contents(tuple(sheets), tuple(sorted(self.ignored)), assumed, tuple(self.left_out))

    def _stated_games(self) -> dict[int, games.Rules]:
        """Return the game of each record that has a cell under Rules."""
        found = {}
        if self.stated:
            for record, cell in self.stated.cells.items():
                with self.wrong.noting():
                    found[record] = _stated_rules(cell)
        return found

    def _records(self) -> list[int]:
        """Return the records that are characters. A name with no numbers, or a row of totals, is ignored."""
        filled = {record for column in (*self.wanted, self.stated) if column for record in column.cells}
        records = []
        for record in sorted({*filled, *self.names.cells}):
            name = self.names.cells.get(record)
            is_footnote = bool(filled) and record not in filled
            is_total = name is not None and record not in self.games and heading_key(name.text) in _SUMS
            if name and (is_footnote or is_total):
                self.ignored.add(f"{quote(clean(name.text))} (no character's numbers)")
            else:
                records.append(record)
        return records

    def _sheet(self, record: int) -> games.Sheet:
        game, cells = self.games.get(record, self.usual_game), []
        for column in self.wanted:
            if record in column.cells and is_for_game(column, column.cells[record], game):
                cells.append((column, column.cells[record]))
            elif record in column.cells:
                self.ignored.add(column.heading)
        return _sheet(game, cells, self.wrong, is_export=self.is_export)

    def _name(self, record: int) -> str:
        if name := self.names.cells.get(record):
            with located(name.where):
                return valid_name(name.text)
        cells = (column.cells.get(record) for column in (*self.wanted, self.stated) if column)
        first = next(filter(None, cells))
        raise Refusal(f"{first.where}: this character has no name. Add one, or clear its cells.")


def write_csv(sheets: Sequence[NamedSheet]) -> bytes:
    rows = [dict(_cells(each)) for each in sheets]
    used = [column for column in _EXPORTED if any(row.get(column, "") != "" for row in rows)]
    return as_csv(used, rows)


def _cells(named: NamedSheet) -> Iterator[tuple[str, object]]:
    sheet, typed = named.sheet, named.sheet.typed()
    scores = sheet.attributes if sheet.rules == "system" else sheet.stats
    usual = {each.name: each.value for each in scores if each.name in games.USUAL[sheet.rules]}
    yield from (("Name", named.name), ("Rules", games.TITLES[sheet.rules]), ("Level", typed.level))
    yield from usual.items()
    yield from (
        (name, number) for name, number in games.fresh(sheet).defences().items() if number is not None
    )
    yield "Attributes", ", ".join(typed.attributes.splitlines()[len(usual) : len(scores)])
    yield "Counters", ", ".join(map(str, sheet.counters))
    for heading, lines in (
        ("Abilities", typed.abilities),
        ("Augments", typed.augments),
        ("Actions", typed.actions),
        ("Burdens", typed.burdens),
    ):
        yield heading, ", ".join(lines.splitlines())


def _name_column(columns: Sequence[Column]) -> Column:
    """Find the column of names. Two are refused: beside Character, Name may be the player's."""
    headed = [column for column in columns if column.key in NAME_HEADINGS]
    headed = headed or [column for column in columns if column.key in ANY_NAME_HEADINGS][:1]
    first, *others = [column for column in headed if column.cells] or headed[:1]
    if others:
        raise Refusal(
            f"Both {first.where} ({first.heading}) and {others[0].where} ({others[0].heading}) could hold "
            "the characters' names. Give one another heading, such as Player or Notes."
        )
    return first


def _without_misfits(columns: Sequence[Column], played: set[games.Rules]) -> tuple[list[Column], list[str]]:
    """Leave out each unknown column that can't be taken whole, and say why."""
    kept, reasons, taken = [], [], set[str]()
    for column in columns:
        if not is_unknown(column):
            kept.append(column)
        elif column.key in taken:
            reasons.append(f"{column.heading}: {column.where} repeats that heading.")
        elif len(taken) >= limits.ATTRIBUTES - len(games.USUAL["system"]):
            reasons.append(f"{column.heading}: a sheet has no room for more scores.")
        elif why := misfit(column, played):
            reasons.append(why)
        else:
            kept.append(column)
            taken.add(column.key)
    return kept, reasons


def _sheet(
    rules: games.Rules, cells: Sequence[tuple[Column, Cell]], wrong: Refusals, *, is_export: bool
) -> games.Sheet:
    """Make a sheet of the cells that can be read, and note the others."""
    entries: list[Entry] = []
    for column, cell in cells:
        with wrong.noting():
            found = entries_in(column, cell)
            entries += map(_as_exported, found) if is_export and column.heading == "Attributes" else found
    while True:
        with wrong.noting():
            return editor.build(rules, entries)
        rest = [entry for entry in entries if not wrong.last.startswith(f"{entry.where}:")]
        entries = rest if len(rest) < len(entries) and not wrong.is_full else []


def _as_exported(entry: Entry) -> Entry:
    """Keep a score named Stamina or the like a score. An export has its counters in another column."""
    return (
        replace(entry, is_quoted=True) if has_usual_counter_name(entry) and is_plain_number(entry) else entry
    )


def _stated_rules(cell: Cell) -> games.Rules:
    if rules := games.rules_named(cell.text):
        return rules
    raise Refusal(
        f"{cell.where}: {quote(cell.text)} isn't a rule set. Write {listed([*games.TITLES.values()])}."
    )


def _refuse_repeats(columns: Sequence[Column]) -> None:
    first: dict[str, Column] = {}
    for column in columns:
        if (twin := first.setdefault(column.key, column)) is not column:
            raise Refusal(f"{quote(column.heading)} heads both {twin.where} and {column.where}. Keep one.")
