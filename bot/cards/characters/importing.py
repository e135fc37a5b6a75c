"""An import's preview, and the form that a sheet is pasted in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.cards.card import Action, Box, Button, Card, ControlRow, Form, Menu, notice
from bot.cards.characters.editing import change_line
from bot.cards.text import TextLine, bold, joined, prose
from bot.play.characters.changes import Change
from bot.play.characters.transfer import Preview
from bot.rules import games
from bot.rules.refusal import Choice

_LONGEST_LABEL = 70


@dataclass(frozen=True)
class Import(Action, id="import"):
    draft: int


@dataclass(frozen=True)
class ImportPage(Action, id="import_page"):
    draft: int
    page: int


@dataclass(frozen=True)
class LeaveOut(Action, id="import_without"):
    draft: int


@dataclass(frozen=True)
class ReadAs(Action, id="import_as"):
    draft: int
    reading: int


@dataclass(frozen=True)
class CancelImport(Action, id="import_cancel"):
    draft: int


@dataclass(frozen=True)
class Paste(Action, id="import_paste"):
    for_table: int


def paste_form(*, for_table: bool) -> Form:
    example = "Name: Mira\nMight: 2\nEvasion: 9\nHP: 10\nStrike 3 (Might) then 1d8"
    box = Box("text", "A sheet, or cells from a spreadsheet", example=example, required=True, tall=True)
    return Form("Paste a sheet", Paste(for_table), [box])


def preview(shown: Preview, page: int = 0) -> Card:
    kept = any(before and (before.sheet.counters or before.sheet.conditions) for before, _ in shown.changes)
    footnote = "Nothing changes until you press Import."
    rows: list[ControlRow] = [
        [Button(f"Read it {label}", ReadAs(shown.draft, at)) for at, label in enumerate(shown.other_readings)]
    ]
    if extras := [Choice(heading, str(at)) for at, heading in enumerate(shown.contents.assumed)]:
        rows.append(Menu("Leave out…", LeaveOut(shown.draft), extras, several=True))
    rows.append(
        [Button("Import", Import(shown.draft), "primary"), Button("Cancel", CancelImport(shown.draft))]
    )
    return Card(
        [*_remarks(shown), *map(_planned, shown.changes)],
        f"Preview: {_tally(shown)}",
        footnote=f"{footnote} Wounds and conditions stay as they are." if kept else footnote,
        lead=[_question(shown)],
        rows=rows,
        pager=partial(ImportPage, shown.draft),
        page=page,
    )


def imported(shown: Preview) -> Card:
    if shown.for_table:
        then = prose("New ones are NPCs until `/character give` hands them to players.")
    else:
        then = prose("`/character list` shows which is active.")
    return notice(f"Imported: {_tally(shown)}. ", *then, *prose(" `/character undo` reverses it."))


def _question(shown: Preview) -> str:
    if not shown.other_readings:
        return ""
    return f"❓ This has several readings. Below, it is read {shown.contents.reading}. Is that right?"


def _remarks(shown: Preview) -> Iterator[TextLine]:
    contents = shown.contents
    if any(each.sheet.rules != shown.rules for each in contents.sheets):
        game = games.TITLES[shown.rules]
        yield [f"This table plays {game}, so a sheet for the other game can't be in its party or fights."]
    if contents.ignored:
        yield [bold("Ignored"), ": ", *joined((name[:100] for name in contents.ignored), ", ")]
    yield from ([bold("Left out"), f": {why}"] for why in contents.left_out)
    if contents.assumed:
        yield [bold("Taken as extra scores or counters"), ": ", *joined(contents.assumed, ", ")]
        yield prose("If one is an Ability, head it as in `Strike (Might)` and import again.")


def _tally(shown: Preview) -> str:
    added = sum(before is None for before, _ in shown.changes)
    same = sum(before == after for before, after in shown.changes)
    return f"{added} added, {len(shown.changes) - added - same} changed, {same} unchanged"


def _planned(change: Change) -> TextLine:
    before, after = change
    if before is None and after:
        entries = (f"{_shortened(label)} {value}".strip() for label, value in after.sheet.listing().items())
        game = games.TITLES[after.sheet.rules]
        kind = f"{game}, NPC" if after.is_npc else game
        return ["➕ ", bold(after.name), f" ({kind}): ", *joined(entries, ", ")]
    return ["✏️ " if before != after else "➖ ", *change_line(change)]


def _shortened(label: str) -> str:
    """Cut a long note short."""
    is_long_note = label.endswith("”") and len(label) > _LONGEST_LABEL
    return f"{label[:_LONGEST_LABEL]}…”" if is_long_note else label
