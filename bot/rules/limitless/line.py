"""The LIMITLESS check line: `agility vs 5`, `wisdom vs challenging`, `stat 12`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import limits, names
from bot.rules.limitless.sheet import DIFFICULTY, STATS, Sheet
from bot.rules.refusal import Refusal, listed, quote
from bot.rules.targets import NO_TARGETS, Target, Targets, read_named
from bot.rules.words import (
    ADVANTAGE,
    DISADVANTAGE,
    NO_OPTIONS,
    VERSUS,
    CheckOptions,
    Phrase,
    Words,
    agreed,
    read_then,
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
    target: Target | None = None
    then: str = ""  # free dice to roll on a success, even a partial one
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
        return replace(self, difficulty=parse_difficulty(difficulty)[0])

    def __str__(self) -> str:
        stat = f"Stat {self.stat}" if self.bare else str(self.stat)
        versus = self.target.name if self.target else self.difficulty
        return (
            stat + ("" if versus is None else f" vs {versus}") + (f" then {self.then}" if self.then else "")
        )


def read(
    text: str, sheets: Sequence[Sheet], options: CheckOptions = NO_OPTIONS, targets: Targets = NO_TARGETS
) -> Line:
    """Read a line for one sheet, for a whole party's, or for none."""
    if options.advantage or options.disadvantage or options.bonus:
        raise Refusal(NO_BONUSES if options.bonus else NO_ADVANTAGE)
    known = names.distinct(stat.name for sheet in sheets for stat in sheet.stats)
    stat: str | int | None = None
    versus, then = None, ""
    words = Words(text)
    while words.next:
        if stat is None and (exact := words.exact(known)):
            stat = _stat(exact, known)
        elif versus is None and words.take(*VERSUS):
            versus = _read_difficulty(words, targets)
        elif not then and words.take("then"):
            then = read_then(words)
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
    given = parse_difficulty(options.difficulty, targets) if options.difficulty else None
    difficulty, target = agreed("difficulty", versus, given) or (None, None)
    return Line(stat, difficulty, target, then)


def parse_difficulty(text: str, targets: Targets = NO_TARGETS) -> tuple[int, Target | None]:
    with whole_option(text, "5 or challenging") as words:
        return _read_difficulty(words, targets)


def _read_difficulty(words: Words, targets: Targets) -> tuple[int, Target | None]:
    words.take(*VERSUS)
    if (number := words.unsigned()) is not None:
        return limits.within("A Difficulty", number, low=0), None
    fix = f"Give a number from 0 up, an NPC in the turn order, or {listed(list(DIFFICULTIES))}."
    named = read_named(words, DIFFICULTIES, targets, DIFFICULTY, fix)
    return (DIFFICULTIES[named], None) if isinstance(named, str) else (named.number(DIFFICULTY), named.target)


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
