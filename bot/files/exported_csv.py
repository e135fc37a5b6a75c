"""Writing sheets as CSV, a character to a row."""

from collections.abc import Iterator, Sequence

from bot.files.named import NamedSheet
from bot.files.writing import as_csv
from bot.rules import any_sheet, games

HEADINGS = (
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
    "Notes",
)


def write_csv(sheets: Sequence[NamedSheet]) -> bytes:
    rows = [dict(_cells(each)) for each in sheets]
    used = [column for column in HEADINGS if any(row.get(column, "") != "" for row in rows)]
    return as_csv(used, rows)


def _cells(named: NamedSheet) -> Iterator[tuple[str, object]]:
    sheet, typed = named.sheet, named.sheet.typed()
    scores = sheet.attributes if sheet.rules == "system" else sheet.stats
    usual = {each.name: each.value for each in scores if each.name in games.USUAL[sheet.rules]}
    yield from (("Name", named.name), ("Rules", games.TITLES[sheet.rules]), ("Level", typed.level))
    yield from usual.items()
    yield from (
        (name, number) for name, number in any_sheet.fresh(sheet).defences().items() if number is not None
    )
    yield "Attributes", ", ".join(typed.attributes.splitlines()[len(usual) : len(scores)])
    yield "Notes", sheet.notes
    yield "Counters", ", ".join(map(str, sheet.counters))
    for heading, lines in (
        ("Abilities", typed.abilities),
        ("Augments", typed.augments),
        ("Actions", typed.actions),
        ("Burdens", typed.burdens),
    ):
        yield heading, ", ".join(lines.splitlines())
