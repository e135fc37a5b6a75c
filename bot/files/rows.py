"""One character's cells as a sheet. Only a fault in one of the game's own numbers stops an import."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from bot.files.columns import entries_in, first_sentence, is_empty, is_for_game, is_own_number
from bot.files.layout import SECTION_HEADINGS, Cell, Column
from bot.rules import games, limits
from bot.rules.refusal import Refusal, Refusals
from bot.rules.sheets import editor, notes
from bot.rules.sheets.entries import Entry
from bot.rules.sheets.known import has_usual_counter_name
from bot.rules.sheets.scores import is_plain_number
from bot.rules.text.names import exactly

_MOST_REMARKS = 12
_WORDY = ("attributes", "abilities", "augments", "actions")  # their cells may turn out to be prose
_HAS_A_PARENT = re.compile(
    r"[^()]{1,80}(?:\d|adv|dis) ?\([^\d()]+\)(?: (?:then|else|costs) .*)?", re.IGNORECASE
)


@dataclass
class Findings:
    """What there is to say about a file."""

    wrong: Refusals = field(default_factory=Refusals)
    ignored: set[str] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)

    def remarks(self) -> tuple[str, ...]:
        more = len(self.left_out) - _MOST_REMARKS
        return (*self.left_out[:_MOST_REMARKS], *([f"{more:,} more like these."] if more > 0 else []))


def sheet_of(
    rules: games.Rules,
    cells: Sequence[tuple[Column, Cell]],
    of_notes: Collection[Column],
    findings: Findings,
    *,
    is_export: bool,
) -> games.Sheet:
    row = _Row(rules, findings, is_export=is_export)
    for column, cell in cells:
        if column in of_notes or not is_for_game(column, cell, rules):
            if column in of_notes or SECTION_HEADINGS.get(column.key) in _WORDY:
                row.note(column, cell.text)
            else:
                findings.ignored.add(column.heading)
        else:
            row.read(column, cell)
    return row.sheet()


class _Row:
    def __init__(self, rules: games.Rules, findings: Findings, *, is_export: bool) -> None:
        self._rules, self._findings, self._is_export = rules, findings, is_export
        self._read: dict[str, tuple[Column, Cell, list[Entry]]] = {}  # by where each is
        self._notes: list[str] = []

    def read(self, column: Column, cell: Cell) -> None:
        try:
            entries = entries_in(column, cell)
        except Refusal as refusal:
            self._set_aside(column, cell, refusal)
            return
        if self._is_export and column.heading == "Attributes":
            entries = [*map(_as_exported, entries)]
        self._read[cell.where] = (column, cell, entries)

    def note(self, column: Column, text: str) -> None:
        has_no_label = (
            exactly(column.heading, notes.UNLABELLED) or SECTION_HEADINGS.get(column.key) == "attributes"
        )
        if self._is_export or not is_empty(text):
            self._notes.append(text if has_no_label else f"{column.heading.rstrip(':* ')}: {text}")

    def sheet(self) -> games.Sheet:
        """Make the sheet, setting aside each cell that keeps it from being made."""
        while True:
            try:
                entries = [entry for _, _, some in self._read.values() for entry in some]
                return self._with_notes(editor.build(self._rules, entries))
            except Refusal as refusal:
                where = next((each for each in self._read if str(refusal).startswith(f"{each}:")), None)
                if where is None or self._findings.wrong.is_full:
                    self._findings.wrong.add(refusal)
                    return games.BLANK[self._rules]
                column, cell, _ = self._read.pop(where)
                self._set_aside(column, cell, refusal)

    def _set_aside(self, column: Column, cell: Cell, refusal: Refusal) -> None:
        """Keep a cell that can't be used as a note. A list's entries that have brackets are used."""
        if is_own_number(column, cell, self._rules):
            self._findings.wrong.add(refusal)
            return
        pieces = [each.strip() for each in re.split(r"[,;\n]", cell.text) if each.strip()]
        whole = [each for each in pieces if _HAS_A_PARENT.fullmatch(each)]
        text = cell.text
        if column.key in SECTION_HEADINGS and 0 < len(whole) < len(pieces):
            text = ", ".join(each for each in pieces if each not in whole)
            self.read(column, cell._replace(text=", ".join(whole)))
        self.note(column, text)
        if column.key not in SECTION_HEADINGS or (re.search(r"\d", text) and len(text) < limits.NOTE):
            self._findings.left_out.append(f"{first_sentence(refusal)} It is kept as a note.")

    def _with_notes(self, sheet: games.Sheet) -> games.Sheet:
        text = notes.tidied("\n".join([*self._notes, sheet.notes]))
        if len(text) > limits.SHEET_NOTES:
            text = f"{text[: limits.SHEET_NOTES - 1].rstrip()}…"
            self._findings.ignored.add(f"notes past {limits.SHEET_NOTES:,} characters")
        return replace(sheet, notes=text) if text else sheet


def _as_exported(entry: Entry) -> Entry:
    """Keep a score named Stamina or the like a score. An export has its counters in another column."""
    return (
        replace(entry, is_quoted=True) if has_usual_counter_name(entry) and is_plain_number(entry) else entry
    )
