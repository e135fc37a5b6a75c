"""The Difficulty Target: Standard, and the nine bands around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules import limits
from bot.rules.lines.options import whole_option
from bot.rules.lines.several import read_versus
from bot.rules.lines.targets import NO_TARGETS, Aim, Candidate, Target, Targets
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote
from bot.rules.system.sheet import EVASION
from bot.rules.text.keywords import VERSUS
from bot.rules.text.words import Words

STANDARD = "Standard"
BANDS = {
    "Trivial": -10,
    "Simple": -8,
    "Easy": -5,
    "Favorable": -2,
    STANDARD: 0,
    "Unfavorable": 2,
    "Hard": 5,
    "Daunting": 8,
    "Impossible": 10,
}
_BRITISH = {"Favourable": "Favorable", "Unfavourable": "Unfavorable"}


def standard_dt(level: int) -> int:
    """Return 10.5 plus half the Level, rounded down only after adding."""
    return (21 + level) // 2


def band_of(offset: int) -> str:
    """Return the band whose range holds a distance from Standard.

    Each is three wide, save Standard and the ends.
    """
    steps = min((abs(offset) + 2) // 3, 4)
    return list(BANDS)[4 + (steps if offset > 0 else -steps)]


@dataclass(frozen=True)
class Difficulty:
    """A DT as it was asked for: a number, or a band with `number` added."""

    number: int
    band: str | None = None
    is_evasion: bool = False

    @property
    def offset(self) -> int | None:
        """How far from Standard it is, if it was given that way."""
        return None if self.band is None else BANDS[self.band] + self.number

    def plus(self, number: int) -> "Difficulty":
        return Difficulty(limits.within("A DT", self.number + number), self.band)

    def dt(self, level: int | None) -> int:
        if self.offset is None:
            return self.number
        if level is None:
            raise Refusal(
                f"{self.band} depends on a Level, and there is no sheet. Give a number, as in “vs 12”."
            )
        return standard_dt(level) + self.offset

    def __str__(self) -> str:
        if self.band is None:
            return str(self.number)
        return f"{self.band}{self.number:+}" if self.number else self.band


class Versus(NamedTuple):
    difficulty: Difficulty
    target: Target | None = None
    others: tuple[Aim, ...] = ()


def against(candidates: Sequence[Candidate]) -> Versus:
    first, *others = (Aim(each.target, each.number(EVASION)) for each in candidates)
    return Versus(Difficulty(candidates[0].number(EVASION), is_evasion=True), first.target, tuple(others))


def read_difficulty(words: Words, targets: Targets) -> Versus:
    """Read what follows "vs". A signed number after it is a bonus, unless it is written as a sum."""
    versus = _read_base(words, targets)
    if versus.target:
        return versus
    base = versus.difficulty
    joined, spaced = not words.gap, words.gap == " " and words.next[1:2] == " "
    if base.band == STANDARD or (base.band and joined):
        return Versus(_with_offset(base, words))
    if (joined or spaced) and (number := words.signed()) is not None:
        phrase = words.last(2)
        with phrase.retyping():
            raise Ambiguity(
                f"Is {number:+} in {quote(phrase.text)} part of the DT, or a bonus to the roll?",
                [Choice("Part of the DT", str(base.plus(number))), Choice("A bonus", f"{base} {number:+}")],
            )
    return versus


def parse_difficulty(text: str, targets: Targets = NO_TARGETS) -> Versus:
    """Read a DT that is given on its own, where no signed number can be a bonus."""
    with whole_option(text, "12, hard or standard+4") as words:
        versus = _read_base(words, targets)
        return versus if versus.target else Versus(_with_offset(versus.difficulty, words))


def _read_base(words: Words, targets: Targets) -> Versus:
    words.take(*VERSUS)
    if words.next.startswith("+"):
        raise Refusal("After “vs”, write a plain number, as in “vs 14”, or an offset: “vs standard+4”.")
    if (number := words.unsigned()) is not None or (number := words.signed()) is not None:
        return Versus(Difficulty(0).plus(number))
    if british := words.keyword(_BRITISH):
        return Versus(Difficulty(0, _BRITISH[british.text.capitalize()]))
    fix = f"Give a number, someone in the party or the turn order, or {listed(list(BANDS))}."
    named = read_versus(words, BANDS, targets, "DT", fix)
    return Versus(Difficulty(0, named)) if isinstance(named, str) else against(named)


def _with_offset(base: Difficulty, words: Words) -> Difficulty:
    offset = words.signed()
    return base if offset is None else base.plus(offset)
