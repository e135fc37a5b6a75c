"""A sheet of either game, joined with its status or parted from it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.games import GAMES, Sheet
from bot.rules.sheets.status import Counter, Status, named
from bot.rules.text.names import key


def status_of(sheet: Sheet) -> Status:
    return Status({each.name: each.value for each in sheet.counters}, sheet.conditions)


def with_status(sheet: Sheet, status: Status) -> Sheet:
    """Return a sheet as it is in play. A counter that the status doesn't have is fresh."""
    if not (sheet.counters or sheet.conditions or status.conditions):
        return sheet
    values = {key(name): value for name, value in status.values.items()}
    counters = (
        each.at(values[key(each.name)]) if key(each.name) in values else each.fresh for each in sheet.counters
    )
    return replace(sheet, counters=tuple(counters)).with_conditions(status.conditions)


def fresh(sheet: Sheet) -> Sheet:
    """Return what lasts of a sheet: its counters are whole, and it has no conditions."""
    return with_status(sheet, Status())


def rested(sheet: Sheet) -> Sheet:
    """Return a sheet with each counter that has a maximum refilled, and without its timed conditions."""
    counters = tuple(each if each.maximum is None else each.fresh for each in sheet.counters)
    return replace(sheet, counters=counters).with_conditions(
        each for each in sheet.conditions if not each.rounds
    )


def with_counters_of(sheet: Sheet, other: Sheet) -> Sheet:
    """Return a sheet with another's counters and conditions."""
    return replace(sheet, counters=other.counters).with_conditions(other.conditions)


def health(sheet: Sheet, chosen: Sequence[str]) -> Counter | None:
    """Return the counter that damage takes from: one with a usual name for that, or one that was `chosen`."""
    found = (named(name, sheet.counters) for name in (*GAMES[sheet.rules].health, *chosen))
    return next(filter(None, found), None)
