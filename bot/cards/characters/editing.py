"""Sheets being changed: what changed, and the questions before a deletion."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Action, Button, Card, draw, notice
from bot.cards.refusals import Cancel
from bot.cards.text import TextLine, bold, channel, joined, member, prose
from bot.play.characters.changes import Change
from bot.play.characters.lifecycle import Given
from bot.play.characters.undo import Undone
from bot.records.character import Character
from bot.rules import games, limits


@dataclass(frozen=True)
class Delete(Action, id="delete"):
    character: int


def changed(changes: Sequence[Change]) -> Card:
    if all(before == after for before, after in changes):
        return notice("Nothing changed: the sheet already says that.")
    return Card([*map(change_line, changes), prose("`/character undo` reverses it.")])


def portrait(character: Character) -> Card:
    if not character.portrait:
        return notice(bold(character.name), " has no portrait now.")
    lines: list[TextLine] = [["If no picture shows here, use the link of the image itself, not of its page."]]
    return Card(lines, f"{character.name} has a portrait", portrait=character.portrait)


def undone(changes: Sequence[Change]) -> Card:
    lines: list[TextLine] = [["Undone."], *(change_line(change, added="is back") for change in changes)]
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


def change_line(change: Change, added: str = "is added") -> TextLine:
    before, after = change
    if before and after:
        return [bold(after.name), ": ", *(differences(before, after) or ["no change"])]
    return (
        [bold(before.name), " is deleted."] if before else [bold(after.name if after else ""), f" {added}."]
    )


def differences(before: Character, after: Character) -> TextLine:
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
