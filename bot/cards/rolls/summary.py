"""What every kind of result says of itself, for any card to lay out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.cards.card import Tone
from bot.cards.text import TextLine, bold, joined, struck

MARKS: dict[Tone, str] = {"success": "✅", "partial": "🟡", "failure": "❌", "plain": "🎲", "secret": "🔒"}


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


def faces(rolled: Sequence[int], discarded: Collection[int] = ()) -> TextLine:
    """Show dice, with the discards struck. Kept neighbours share a span, to save markdown elements."""
    spans: TextLine = []
    for is_discarded, run in groupby(enumerate(rolled), key=lambda each: each[0] in discarded):
        texts = [str(face) for _, face in run]
        spans += (
            map(struck, texts)
            if is_discarded
            else [bold("  ".join(texts[at : at + 50])) for at in range(0, len(texts), 50)]
        )
    return joined(spans, "  ")
