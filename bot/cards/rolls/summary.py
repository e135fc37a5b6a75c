"""What every kind of result says of itself, for any card to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Tone
from bot.cards.text import TextLine

MARKS: dict[Tone, str] = {"success": "✅", "partial": "🟡", "failure": "❌", "plain": "🎲", "secret": "🔒"}
DIE = "🎲 "


@dataclass(frozen=True)
class Summary:
    title: str
    verdict: str
    tone: Tone
    details: list[TextLine]  # for a card of its own
    brief: TextLine  # for a line in a list
    read_as: str = ""
    odds: str = ""
    difficulty: str = ""
    workings: Sequence[str] = ()
