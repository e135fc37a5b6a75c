"""A LIMITLESS Check as it was asked for, and its Difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.rules import limits
from bot.rules.effects.values import NO_SEQUEL, Sequel
from bot.rules.limitless.sheet import DIFFICULTY
from bot.rules.lines.options import whole_option
from bot.rules.lines.several import read_versus
from bot.rules.lines.targets import (
    NO_TARGETS,
    Aim,
    Candidate,
    Target,
    Targets,
    without_numbers,
    written_targets,
)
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
    without: tuple[str, ...] = ()  # burdens that are left out
    others: tuple[Aim, ...] = ()
    harder: int = 0  # what is added to each target's Difficulty, and is in the numbers here
    action: str | None = None
    sequel: Sequel = NO_SEQUEL
    rules: Literal["limitless"] = "limitless"

    @property
    def bare(self) -> bool:
        """Whether it names no Stat from a sheet."""
        return isinstance(self.stat, int)

    @property
    def targets(self) -> list[Target]:
        return [self.target, *(each.target for each in self.others)] if self.target else []

    def without_difficulty(self) -> "Line":
        return replace(self, difficulty=None, others=without_numbers(self.others))

    def aimed(self, candidates: Sequence[Candidate]) -> "Line":
        """Return the line against some characters, in place of its own Difficulty."""
        return replace(self, **against(candidates, self.harder)._asdict())

    def merged(self, more: "Line") -> "Line":
        """Return the line with more added. A Difficulty, an Action or Effects replace its own."""
        aim = self if more.difficulty is None else more
        return replace(
            aim,
            stat=self.stat,
            action=more.action or self.action,
            sequel=more.sequel.over(self.sequel),
            without=tuple(names.distinct([*self.without, *more.without])),
        )

    def amended(self, bonus: int, difficulty: str, targets: Targets) -> "Line":
        """Return the line with another Difficulty. It keeps its targets unless others are named."""
        if bonus:
            raise Refusal(NO_BONUSES)
        versus = parse_difficulty(difficulty, targets)
        if versus.target:
            return replace(self, **versus._asdict())
        return replace(self.without_difficulty(), difficulty=versus.difficulty, harder=0)

    def __str__(self) -> str:
        words = [f"Stat {self.stat}" if self.bare else str(self.stat)]
        if self.action:
            words.append(f"with {self.action}")
        words += [f"without {name}" for name in self.without]
        if self.target:
            words.append(f"vs {written_targets(self.targets)}" + (f" {self.harder:+}" if self.harder else ""))
        elif self.difficulty is not None:
            words.append(f"vs {self.difficulty}")
        return " ".join(filter(None, [*words, str(self.sequel)]))


class Versus(NamedTuple):
    difficulty: int
    target: Target | None = None
    others: tuple[Aim, ...] = ()
    harder: int = 0


def against(candidates: Sequence[Candidate], harder: int) -> Versus:
    first, *others = (max(each.number(DIFFICULTY) + harder, 0) for each in candidates)
    aims = (Aim(each.target, number) for each, number in zip(candidates[1:], others, strict=True))
    return Versus(first, candidates[0].target, tuple(aims), harder)


def parse_difficulty(text: str, targets: Targets = NO_TARGETS) -> Versus:
    with whole_option(text, "5 or challenging") as words:
        return read_difficulty(words, targets)


def read_difficulty(words: Words, targets: Targets) -> Versus:
    words.take(*VERSUS)
    if (number := words.unsigned()) is not None:
        return Versus(limits.within("A Difficulty", number, low=0))
    fix = f"Give a number from 0 up, an NPC in the turn order, or {listed(list(DIFFICULTIES))}."
    named = read_versus(words, DIFFICULTIES, targets, DIFFICULTY, fix)
    if isinstance(named, str):
        return Versus(DIFFICULTIES[named])
    harder = words.signed()
    return against(named, 0 if harder is None else limits.within("What is added to a Difficulty", harder))
