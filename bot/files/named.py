"""What a sheet file holds, whatever its format."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import reduce

from bot.rules.games import Sheet
from bot.rules.text.names import exactly, numbered


@dataclass(frozen=True)
class NamedSheet:
    name: str
    sheet: Sheet


@dataclass(frozen=True)
class Contents:
    sheets: tuple[NamedSheet, ...]
    ignored: tuple[str, ...] = ()  # columns, fields and worksheets, by name
    assumed: tuple[str, ...] = ()  # unknown headings that were taken as Attributes or Stats
    left_out: tuple[str, ...] = ()  # why each other unknown column with numbers in it was not

    def without(self, headings: Collection[str]) -> "Contents":
        """Leave out some of the columns that were taken as Attributes or Stats."""
        chosen = [heading for heading in self.assumed if heading in headings]

        def trimmed(sheet: Sheet) -> Sheet:
            labels = (
                label for label in sheet.listing() if any(_is_named(label, heading) for heading in chosen)
            )
            return reduce(lambda so_far, label: so_far.without(label), labels, sheet)

        return replace(
            self,
            sheets=tuple(NamedSheet(each.name, trimmed(each.sheet)) for each in self.sheets),
            ignored=(*self.ignored, *chosen),
            assumed=tuple(heading for heading in self.assumed if heading not in chosen),
        )

    def numbered(self) -> "Contents":
        """Give each repeat of a name a number."""
        names = numbered(each.name for each in self.sheets)
        return replace(self, sheets=tuple(map(NamedSheet, names, (each.sheet for each in self.sheets))))


def _is_named(label: str, heading: str) -> bool:
    name = label.removesuffix(" (counter)")
    return bool(
        exactly(heading.rstrip(":* "), (name, f"Max {name}", f"{name} Max") if name != label else (name,))
    )
