"""Sheets as a spreadsheet, a character to a row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.files.columns import entries_in, is_in_game, is_unknown, is_wanted, likely_rules, misfit
from bot.files.layout import ANY_NAME_HEADINGS, NAME_HEADINGS, RULES_HEADINGS, Cell, Column, heading_key
from bot.files.named import Contents, NamedSheet
from bot.files.writing import as_csv
from bot.rules import games, limits
from bot.rules.refusal import Refusal, Refusals, listed, located, quote
from bot.rules.sheets.entries import Entry
from bot.rules.text.names import clean, valid_name

_SUMS = ("total", "totals", "grandtotal", "sum", "average")


def read_columns(columns: Sequence[Column], rules: games.Rules) -> Contents:
    """Make a sheet of each character's cells. `rules` is the table's, for a file that shows none."""
    by_key = {column.key: column for column in columns}
    names = _name_column(columns)
    stated = next((by_key[heading] for heading in RULES_HEADINGS if heading in by_key), None)
    wanted = [column for column in columns if column not in (names, stated) and is_wanted(column, columns)]
    _refuse_repeats([column for column in wanted if not is_unknown(column)])
    rules = likely_rules(wanted, rules)
    ignored = {column.heading or column.where for column in columns if column not in (names, stated, *wanted)}
    wrong = Refusals()
    played: dict[int, games.Rules] = {}
    for record, cell in stated.cells.items() if stated else ():
        with wrong.noting():
            played[record] = _stated_rules(cell)
    wanted, left_out = _without_misfits(wanted, {*played.values()} or {rules})

    filled = {record for column in (*wanted, stated) if column for record in column.cells}
    sheets: list[NamedSheet] = []
    for count, record in enumerate(sorted({*filled, *names.cells})):
        cells = [(column, column.cells[record]) for column in wanted if record in column.cells]
        name, game = names.cells.get(record), played.get(record, rules)
        if name and (
            (filled and record not in filled) or (record not in played and heading_key(name.text) in _SUMS)
        ):
            ignored.add(f"{quote(clean(name.text))} (no character's numbers)")
            continue
        if count - len(ignored) > limits.FILE_CHARACTERS or len(sheets) >= limits.FILE_CHARACTERS:
            raise Refusal(f"The limit is {limits.FILE_CHARACTERS} characters in a file. Split it in two.")
        ignored.update(column.heading for column, _ in cells if not is_in_game(column, game))
        sheet = _sheet(game, [each for each in cells if is_in_game(each[0], game)], wrong)
        with wrong.noting():
            if name is None:
                where = cells[0][1].where if cells or not stated else stated.cells[record].where
                raise Refusal(f"{where}: this character has no name. Add one, or clear its cells.")
            with located(name.where):
                sheets.append(NamedSheet(valid_name(name.text), sheet))
    wrong.raise_any()
    assumed = tuple(column.heading for column in wanted if is_unknown(column))
    return Contents(tuple(sheets), tuple(sorted(ignored)), assumed, tuple(left_out))


def write_csv(sheets: Sequence[NamedSheet]) -> bytes:
    rows = [dict(_cells(each)) for each in sheets]
    every = (
        "Name",
        "Rules",
        "Level",
        *games.USUAL_SCORES,
        "Evasion",
        "Difficulty",
        "Attributes",
        "Abilities",
        "Augments",
        "Burdens",
        "Counters",
    )
    used = [column for column in every if any(row.get(column, "") != "" for row in rows)]
    return as_csv(used, rows)


def _cells(named: NamedSheet) -> Iterator[tuple[str, object]]:
    sheet, typed = named.sheet, named.sheet.typed()
    scores = sheet.attributes if sheet.rules == "system" else sheet.stats
    usual = {each.name: each.value for each in scores if each.name in games.USUAL[sheet.rules]}
    yield from (("Name", named.name), ("Rules", games.TITLES[sheet.rules]), ("Level", typed.level))
    yield from usual.items()
    yield from ((name, number) for name, number in sheet.defences().items() if number is not None)
    yield "Attributes", ", ".join(typed.attributes.splitlines()[len(usual) : len(scores)])
    yield "Counters", ", ".join(map(str, sheet.counters))
    for heading, lines in (
        ("Abilities", typed.abilities),
        ("Augments", typed.augments),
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
        why = None
        if is_unknown(column):
            is_full = len(taken) >= limits.ATTRIBUTES - len(games.USUAL["system"])
            why = (
                f"{column.heading}: a sheet has no room for more scores."
                if is_full
                else misfit(column, played)
            )
            why = f"{column.heading}: {column.where} repeats that heading." if column.key in taken else why
            taken.update([] if why else [column.key])
        if why:
            reasons.append(why)
        else:
            kept.append(column)
    return kept, reasons


def _sheet(rules: games.Rules, cells: Sequence[tuple[Column, Cell]], wrong: Refusals) -> games.Sheet:
    """Make a sheet of the cells that can be read, and note the others."""
    entries: list[Entry] = []
    for column, cell in cells:
        with wrong.noting(), located(cell.where):
            entries += [replace(entry, where=cell.where) for entry in entries_in(column, cell.text)]
    while True:
        with wrong.noting():
            return games.build(rules, entries)
        rest = [entry for entry in entries if not wrong.last.startswith(f"{entry.where}:")]
        entries = rest if len(rest) < len(entries) and not wrong.is_full else []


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
