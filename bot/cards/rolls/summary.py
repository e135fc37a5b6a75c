"""What every kind of result says of itself, for any card to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Tone
from bot.cards.text import TextLine, joined
from bot.rules.lines.targets import FAILURE, PARTIAL, Verdict

MARKS: dict[Tone, str] = {"success": "✅", "partial": "🟡", "failure": "❌", "plain": "🎲", "secret": "🔒"}
GRADES: tuple[Tone, ...] = ("failure", "partial", "success")
DIE = "🎲 "


@dataclass(frozen=True)
class Summary:
    title: str
    verdict: str
    tone: Tone
    details: list[TextLine]  # for a card of its own
    brief: TextLine  # for a line in a list
    odds: str = ""
    difficulty: str = ""
    workings: Sequence[str] = ()
    edge: Sequence[str] = ()  # those of them that a line in a list needs, to explain its dice or difficulty


def against_several(told: Summary, verdicts: Sequence[Verdict]) -> Summary:
    """Return a Check's summary with how it went against each target, if it had several."""
    if len(verdicts) == 1:
        return told
    each = joined(map(_against, verdicts))
    grades = [verdict.grade for verdict in verdicts]
    hits = len(grades) - grades.count(FAILURE)
    partly = f" ({grades.count(PARTIAL)} in part)" if PARTIAL in grades else ""
    return replace(
        told,
        verdict=f"Hits {hits} of {len(grades)}{partly}",
        tone=GRADES[grades[0]] if len(set(grades)) == 1 else "partial",
        details=[*told.details, each],
        brief=joined([told.brief, each]),
        odds="",
    )


def _against(verdict: Verdict) -> str:
    number = "" if verdict.number is None else f" ({verdict.number})"
    return f"{MARKS[GRADES[verdict.grade]]} {verdict.target.name if verdict.target else ''}{number}"
