"""What a sheet file holds, whatever its format."""

from collections.abc import Callable, Collection, Mapping, Sized
from dataclasses import dataclass, replace
from functools import reduce

from bot.rules import limits
from bot.rules.games import Sheet
from bot.rules.refusal import Refusal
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
    left_out: tuple[str, ...] = ()  # why each other column or cell with numbers in it was not used
    reading: str = ""  # how the file was read, if it can be in several ways: "as LIMITLESS"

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


def those_that_read(ways: Mapping[str, Callable[[], list[Contents]]]) -> list[Contents]:
    """Try each way of reading a file, and label the readings. If all are refused, so is the file."""
    readings: dict[str, list[Contents]] = {}
    refusals = []
    for way, read in ways.items():
        try:
            if found := [each for each in read() if each.sheets]:
                readings[way] = found
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and not readings:
        raise refusals[0]
    if len(readings) == 1:
        return next(iter(readings.values()))
    return [
        replace(each, reading=f"{way} {each.reading}".strip())
        for way, some in readings.items()
        for each in some
    ]


def check_count(sheets: Sized) -> None:
    if len(sheets) > limits.FILE_CHARACTERS:
        raise Refusal(
            f"A file can hold {limits.FILE_CHARACTERS} sheets, and this one has {len(sheets):,}. Split it up."
        )


def _is_named(label: str, heading: str) -> bool:
    name = label.removesuffix(" (counter)")
    return bool(
        exactly(heading.rstrip(":* "), (name, f"Max {name}", f"{name} Max") if name != label else (name,))
    )
