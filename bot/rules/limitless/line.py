"""The LIMITLESS check line: `agility vs 5`, `wisdom vs challenging`, `stat 12`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import limits, names
from bot.rules.limitless.sheet import STATS, Sheet
from bot.rules.refusal import Refusal, listed, quote
from bot.rules.words import (
    ADVANTAGE,
    DISADVANTAGE,
    NO_OPTIONS,
    VERSUS,
    CheckOptions,
    Phrase,
    Words,
    agreed,
    whole_option,
)

EXAMPLE = "agility vs 5"
DIFFICULTIES = {"Standard": 1, "Difficult": 3, "Challenging": 8, "Daunting": 11}
NO_ADVANTAGE = "LIMITLESS has no Advantage or Disadvantage. Circumstances change the Difficulty: “vs 5”."
NO_BONUSES = "LIMITLESS has no bonuses: each die is compared with the Stat. Change the Difficulty: “vs 5”."
NO_SHEET = "Make one with /character create, choose one with /character use, or roll a bare “stat 12”."


@dataclass(frozen=True)
class Line:
    """A Check as it was asked for: a Stat by name or by number, and the Difficulty if one was given."""

    stat: str | int
    difficulty: int | None = None
    rules: Literal["limitless"] = "limitless"

    @property
    def bare(self) -> bool:
        """Whether it names no Stat from a sheet."""
        return isinstance(self.stat, int)

    def without_difficulty(self) -> "Line":
        return replace(self, difficulty=None)

    def amended(self, bonus: int, difficulty: str) -> "Line":
        if bonus:
            raise Refusal(NO_BONUSES)
        return replace(self, difficulty=parse_difficulty(difficulty))

    def __str__(self) -> str:
        stat = f"Stat {self.stat}" if self.bare else str(self.stat)
        return stat if self.difficulty is None else f"{stat} vs {self.difficulty}"


def read(text: str, sheets: Sequence[Sheet], options: CheckOptions = NO_OPTIONS) -> Line:
    """Read a line for one sheet, for a whole party's, or for none."""
    if options.advantage or options.disadvantage or options.bonus:
        raise Refusal(NO_BONUSES if options.bonus else NO_ADVANTAGE)
    known = names.distinct(stat.name for sheet in sheets for stat in sheet.stats)
    stat: str | int | None = None
    difficulty = None
    words = Words(text)
    while words.next:
        if stat is None and (exact := words.exact(known)):
            stat = _stat(exact, known)
        elif difficulty is None and words.take(*VERSUS):
            difficulty = _read_difficulty(words)
        elif stat is None and words.take("stat"):
            stat = _read_score(words)
        elif stat is None and (phrase := words.name(())):
            stat = _stat(phrase, known)
        else:
            raise _not_in_this_game(words)

    in_option = _stat(Phrase(options.attribute, option="attribute"), known) if options.attribute else None
    stat = agreed("attribute", stat, in_option)
    if stat is None:
        raise Refusal(f"Name a Stat, as in {quote(EXAMPLE)}, or give its number: “stat 12 vs 5”.")
    given = parse_difficulty(options.difficulty) if options.difficulty else None
    return Line(stat, agreed("difficulty", difficulty, given))


def parse_difficulty(text: str) -> int:
    with whole_option(text, "5 or challenging") as words:
        return _read_difficulty(words)


def _read_difficulty(words: Words) -> int:
    words.take(*VERSUS)
    if (number := words.unsigned()) is not None:
        return limits.within("A Difficulty", number, low=1)
    fix = f"Give a number from 1 up, or {listed(list(DIFFICULTIES))}."
    phrase = words.keyword(DIFFICULTIES) or words.name(())
    if phrase is None:
        raise Refusal(f"The Difficulty is missing. {fix}")
    with phrase.retyping():
        missing = f"{quote(phrase.text)} isn't a Difficulty in LIMITLESS. {fix}"
        return DIFFICULTIES[names.pick(phrase.text, DIFFICULTIES, missing)]


def _read_score(words: Words) -> int:
    score = words.unsigned()
    if score is None:
        raise Refusal("Give a number after “stat”, as in “stat 12”.")
    return limits.within("A Stat", score, low=0)


def _stat(phrase: Phrase, known: list[str]) -> str:
    if not known:
        raise Refusal(f"{quote(phrase.text)} needs a sheet with Stats, and none is active here. {NO_SHEET}")
    name = names.exactly(phrase.text, STATS) or quote(phrase.text)
    missing = f"{name} isn't on the sheet, and a Stat has no default. Use {listed(known)}, or /character set."
    with phrase.retyping():
        return names.pick(phrase.text, known, missing)


def _not_in_this_game(words: Words) -> Refusal:
    rest = words.stray(EXAMPLE)
    about_abilities = words.take("with", "without", "untrained")
    if words.take(*ADVANTAGE, *DISADVANTAGE):
        return Refusal(NO_ADVANTAGE)
    if words.signed() is not None:
        return Refusal(NO_BONUSES)
    if about_abilities:
        return Refusal(f"LIMITLESS has no Abilities or Augments. Name one Stat, as in {quote(EXAMPLE)}.")
    return rest
