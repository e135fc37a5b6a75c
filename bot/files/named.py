"""What a sheet file holds, whatever its format."""

from dataclasses import dataclass

from bot.rules.games import Sheet


@dataclass(frozen=True)
class NamedSheet:
    name: str
    sheet: Sheet


@dataclass(frozen=True)
class Contents:
    sheets: tuple[NamedSheet, ...]
    ignored: tuple[str, ...] = ()  # columns, fields and worksheets, by name
    assumed: tuple[str, ...] = ()  # unknown headings that were taken as Attributes or Stats
