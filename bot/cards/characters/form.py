"""A sheet's form, and what is said when it can't be saved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Action, Box, Button, Card, Form, notice
from bot.cards.characters.editing import differences
from bot.cards.text import TextLine
from bot.play.characters.forms import EditConflict, SheetForm
from bot.rules import games, limits
from bot.rules.refusal import Choice, Refusal

_NOTES = Box(
    "notes", "Notes, for you and the SysAdmin", example="Class: Mage", longest=limits.SHEET_NOTES, tall=True
)
_BOXES: dict[games.Rules, Sequence[Box]] = {
    "system": (
        Box(
            "attributes",
            "Level, Attributes, Evasion and HP",
            example="Level 1\nMight 2, Agility 1, Luck -1\nEvasion 9\nHP 10",
            tall=True,
        ),
        Box(
            "abilities",
            "Abilities: Rank, Key Attribute and any damage",
            example="Strike 3 (Might) then 1d8+2\nStealth 2 (Agility)",
            tall=True,
        ),
        Box(
            "augments",
            "Augments and Actions",
            example="Keen Edge +1 (Strike)\nAction Feint adv (Strike)",
            tall=True,
        ),
        _NOTES,
    ),
    "limitless": (
        Box(
            "attributes",
            "Stats and HP",
            example="Strength 10, Agility 13, Dexterity 11, Endurance 12\nHP 10, Stamina 20",
            tall=True,
        ),
        Box("actions", "Actions", example="Long Sword (Strength) then 1d10 costs 3 Stamina", tall=True),
        Box("burdens", "Burdens", example="Wounded 2, Heavy pack 1", tall=True),
        _NOTES,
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
class AnswerForm(Action, id="sheet_answer"):
    draft: int
    index: int


@dataclass(frozen=True)
class EditSheet(Action, id="sheet_edit"):
    character: int


def form(filled: SheetForm) -> Form:
    rules, typed = list(games.TITLES).index(filled.rules), filled.typed.for_a_form()
    name = Box("name", "Name", filled.name, example="Mira", longest=limits.NAME, required=True)
    boxes = [replace(box, value=getattr(typed, box.name)) for box in _BOXES[filled.rules]]
    title = f"{'Edit' if filled.character else 'New'} character: {games.TITLES[filled.rules]}"
    return Form(title, SaveSheet(rules, filled.character, filled.version), [name, *boxes])


def mistake(refusal: Refusal, draft: int) -> Card:
    retry = Button("Fix it", ReopenForm(draft), "primary")
    return notice(f"⚠️ {refusal} Nothing is saved, and your typing is kept.", buttons=[retry])


def question(asked: Refusal, choices: Sequence[Choice], draft: int) -> Card:
    buttons = [Button(label, AnswerForm(draft, at)) for at, (label, _) in enumerate(choices)]
    return notice(f"❓ {asked}", buttons=[*buttons, Button("Fix it", ReopenForm(draft))])


def edit_conflict(refusal: EditConflict, draft: int) -> Card:
    buttons = [
        Button("Open my typing", ReopenForm(draft), "primary"),
        Button("Open the sheet as it is now", EditSheet(refusal.now.id)),
    ]
    lines: list[TextLine] = [
        [f"⚠️ {refusal} Saving it would do this:"],
        differences(refusal.now, refusal.yours),
    ]
    return Card(lines, rows=[buttons])
