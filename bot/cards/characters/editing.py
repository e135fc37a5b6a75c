"""Sheets being changed: the form, what changed, and an import's preview."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.cards.card import Action, Box, Button, Card, Form, Menu, draw, notice
from bot.cards.refusals import Cancel
from bot.cards.text import TextLine, bold, channel, joined, member, prose
from bot.files.named import Contents
from bot.play.characters.changes import Change
from bot.play.characters.editing import EditConflict, SheetForm
from bot.play.characters.lifecycle import Given
from bot.play.characters.transfer import Preview
from bot.play.characters.undo import Undone
from bot.records.character import Character
from bot.rules import games, limits
from bot.rules.refusal import Choice, Refusal

_BOXES: dict[games.Rules, Sequence[Box]] = {
    "system": (
        Box("level", "Level", example="1", longest=10),
        Box(
            "attributes",
            "Attributes, Evasion and counters",
            example="Might 2, Luck -1, Evasion 9, HP 8/8",
            tall=True,
        ),
        Box(
            "abilities",
            "Abilities, with Rank and Key Attribute",
            example="Strike 3 (Might) then 1d8+2\nDueling 2 (Might)",
            tall=True,
        ),
        Box(
            "augments",
            "Augments and Actions",
            example="Keen Edge +1 (Strike)\nAction Feint adv (Dueling)",
            tall=True,
        ),
    ),
    "limitless": (
        Box(
            "attributes",
            "Stats",
            example="Strength 10, Agility 13, Dexterity 11, Endurance 12, Vigor 9",
            tall=True,
        ),
        Box("actions", "Actions", example="Long Sword (Strength) then 1d10 costs 3 Stamina", tall=True),
        Box("burdens", "Burdens", example="Wounded 2, Heavy pack 1", tall=True),
    ),
}


@dataclass(frozen=True)
class SaveSheet(Action, id="sheet_save"):
    rules: int
    character: int
    version: int


@dataclass(frozen=True)
class ReopenForm(Action, id="sheet_retry"):
    draft: int


@dataclass(frozen=True)
class EditSheet(Action, id="sheet_edit"):
    character: int


@dataclass(frozen=True)
class Delete(Action, id="delete"):
    character: int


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
class CancelImport(Action, id="import_cancel"):
    draft: int


def form(filled: SheetForm) -> Form:
    rules = list(games.TITLES).index(filled.rules)
    name = Box("name", "Name", filled.name, longest=limits.NAME, required=True)
    boxes = [replace(box, value=getattr(filled.typed, box.name)) for box in _BOXES[filled.rules]]
    title = f"{'Edit' if filled.character else 'New'} character: {games.TITLES[filled.rules]}"
    return Form(title, SaveSheet(rules, filled.character, filled.version), [name, *boxes])


def mistake(refusal: Refusal, draft: int) -> Card:
    retry = Button("Fix it", ReopenForm(draft), "primary")
    return notice(f"⚠️ {refusal} Nothing is saved, and your typing is kept.", buttons=[retry])


def edit_conflict(refusal: EditConflict, draft: int) -> Card:
    buttons = [
        Button("Open my typing", ReopenForm(draft), "primary"),
        Button("Open the sheet as it is now", EditSheet(refusal.now.id)),
    ]
    lines: list[TextLine] = [
        [f"⚠️ {refusal} Saving it would do this:"],
        _differences(refusal.now, refusal.yours),
    ]
    return Card(lines, rows=[buttons])


def changed(changes: Sequence[Change]) -> Card:
    if all(before == after for before, after in changes):
        return notice("Nothing changed: the sheet already says that.")
    return Card([*map(_change, changes), prose("`/character undo` reverses it.")])


def portrait(character: Character) -> Card:
    if not character.portrait:
        return notice(bold(character.name), " has no portrait now.")
    lines: list[TextLine] = [["If no picture shows here, use the link of the image itself, not of its page."]]
    return Card(lines, f"{character.name} has a portrait", portrait=character.portrait)


def undone(changes: Sequence[Change]) -> Card:
    lines: list[TextLine] = [["Undone."], *(_change(change, added="is back") for change in changes)]
    if any(change.after is None for change in changes):
        lines.append(prose("To bring a deleted character back, name it in `/character undo`."))
    return Card(lines)


@draw.register
def undone_by_another(shown: Undone) -> Card:
    return notice(
        member(shown.by),
        " undid the last change to ",
        bold(shown.name),
        " in ",
        channel(shown.channel),
        *prose(". `/sheet` shows it now."),
    )


def confirm_delete(character: Character) -> Card:
    return notice(
        "Delete ",
        bold(character.name),
        *prose("? `/character undo` can bring it back"),
        f" for {limits.UNDO_DAYS} days.",
        buttons=[
            Button("Delete", Delete(character.id), "danger"),
            Button("Cancel", Cancel()),
        ],
    )


@draw.register
def given(shown: Given) -> Card:
    return Card([[bold(shown.name), " now belongs to ", member(shown.owner), "."]], pings=[shown.owner])


def preview(shown: Preview, page: int = 0) -> Card:
    extras = [Choice(heading, str(at)) for at, heading in enumerate(shown.contents.assumed)]
    lines = [*_remarks(shown.contents), *map(_planned, shown.changes)]
    kept = any(before and (before.sheet.counters or before.sheet.conditions) for before, _ in shown.changes)
    footnote = "Nothing changes until you press Import."
    buttons = [
        Button("Import", Import(shown.draft), "primary"),
        Button("Cancel", CancelImport(shown.draft)),
    ]
    return Card(
        lines,
        f"Preview: {_tally(shown)}",
        footnote=f"{footnote} Wounds and conditions stay as they are." if kept else footnote,
        rows=[Menu("Leave out…", LeaveOut(shown.draft), extras, several=True), buttons]
        if extras
        else [buttons],
        pager=partial(ImportPage, shown.draft),
        page=page,
    )


def imported(shown: Preview) -> Card:
    if shown.for_table:
        then = prose("New ones are NPCs until `/character give` hands them to players.")
    else:
        then = prose("`/character list` shows which is active.")
    return notice(f"Imported: {_tally(shown)}. ", *then, *prose(" `/character undo` reverses it."))


def _remarks(contents: Contents) -> Iterator[TextLine]:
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
        entries = joined((f"{label} {value}" for label, value in after.sheet.listing().items()), ", ")
        game = games.TITLES[after.sheet.rules]
        kind = f"{game}, NPC" if after.is_npc else game
        return ["➕ ", bold(after.name), f" ({kind}): ", *entries]
    return ["✏️ " if before != after else "➖ ", *_change(change)]


def _change(change: Change, added: str = "is added") -> TextLine:
    before, after = change
    if before and after:
        return [bold(after.name), ": ", *(_differences(before, after) or ["no change"])]
    return (
        [bold(before.name), " is deleted."] if before else [bold(after.name if after else ""), f" {added}."]
    )


def _differences(before: Character, after: Character) -> TextLine:
    old, new = (
        {"Name": each.name, "Rules": games.TITLES[each.sheet.rules], **each.sheet.listing()}
        for each in (before, after)
    )

    def difference(label: str) -> str:
        if label not in new:
            return f"removes {label}"
        return (
            f"{label} {old[label]} → {new[label]}" if label in old else f"adds {label} {new[label]}".strip()
        )

    return joined((difference(label) for label in {**old, **new} if old.get(label) != new.get(label)), "; ")
