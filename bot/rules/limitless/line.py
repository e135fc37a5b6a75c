"""A LIMITLESS Check as it was asked for, and its Difficulty."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import limits
from bot.rules.limitless.sheet import DIFFICULTY
from bot.rules.lines.options import whole_option
from bot.rules.lines.targets import NO_TARGETS, Target, Targets, read_named
from bot.rules.refusal import Refusal, listed
from bot.rules.text import names
from bot.rules.text.keywords import VERSUS
from bot.rules.text.words import Words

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
    without: tuple[str, ...] = ()  # burdens that are left out
    rules: Literal["limitless"] = "limitless"

    @property
    def bare(self) -> bool:
        """Whether it names no Stat from a sheet."""
        return isinstance(self.stat, int)

    def without_difficulty(self) -> "Line":
        return replace(self, difficulty=None)

    def merged(self, more: "Line") -> "Line":
        """Return the line with more added. A Difficulty or dice replace its own."""
        aim = self if more.difficulty is None else more
        without = tuple(names.distinct([*self.without, *more.without]))
        return replace(
            self, difficulty=aim.difficulty, target=aim.target, then=more.then or self.then, without=without
        )

    def amended(self, bonus: int, difficulty: str, targets: Targets) -> "Line":
        """Return the line with another Difficulty. It keeps its target unless one is named."""
        if bonus:
            raise Refusal(NO_BONUSES)
        number, target = parse_difficulty(difficulty, targets)
        return replace(self, difficulty=number, target=target or self.target)

    def __str__(self) -> str:
        stat = f"Stat {self.stat}" if self.bare else str(self.stat)
        stat += "".join(f" without {name}" for name in self.without)
        versus = self.target.name if self.target else self.difficulty
        return (
            stat + ("" if versus is None else f" vs {versus}") + (f" then {self.then}" if self.then else "")
        )


def parse_difficulty(text: str, targets: Targets = NO_TARGETS) -> tuple[int, Target | None]:
    with whole_option(text, "5 or challenging") as words:
        return read_difficulty(words, targets)


def read_difficulty(words: Words, targets: Targets) -> tuple[int, Target | None]:
    words.take(*VERSUS)
    if (number := words.unsigned()) is not None:
        return limits.within("A Difficulty", number, low=0), None
    fix = f"Give a number from 0 up, an NPC in the turn order, or {listed(list(DIFFICULTIES))}."
    named = read_named(words, DIFFICULTIES, targets, DIFFICULTY, fix)
    return (DIFFICULTIES[named], None) if isinstance(named, str) else (named.number(DIFFICULTY), named.target)
