"""A member's saved lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Action, Button, Card, notice
from bot.cards.refusals import Cancel
from bot.cards.text import TextLine, bold, prose
from bot.rules.lines.saved import SavedLine


@dataclass(frozen=True)
class ForgetLine(Action, id="forget_line"):
    line: int


def listing(lines: Sequence[SavedLine]) -> Card:
    if not lines:
        return notice(*prose("You have no saved lines. Keep one with `/save name: opener what: strike adv`."))
    return Card(
        [*map(_line, lines), [], prose("`/save` with just a name offers to forget it.")], "Your saved lines"
    )


def kept(line: SavedLine) -> Card:
    if line.is_npcs:
        return notice("Saved ", *_line(line), *prose(". Give its name to `/gm initiative`, under `npcs`."))
    return notice("Saved ", *_line(line), ". Type its name wherever a line goes.")


def offer_to_forget(line: SavedLine) -> Card:
    return notice(
        *_line(line), buttons=[Button("Forget it", ForgetLine(line.id), "danger"), Button("Cancel", Cancel())]
    )


def forgotten(name: str) -> Card:
    return notice(bold(name), " is forgotten.")


def _line(line: SavedLine) -> TextLine:
    return [bold(line.name), f": {line.text}"]
