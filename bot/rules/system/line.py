"""A Check of The System as it was asked for: `dueling with feint +1 adv vs bandit then 1d8+2`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import limits
from bot.rules.effects.values import NO_SEQUEL, Sequel
from bot.rules.lines.targets import Aim, Candidate, Target, Targets, without_numbers, written_targets
from bot.rules.sheets.scores import Score
from bot.rules.sheets.writing import written_advantage
from bot.rules.system.difficulty import Difficulty, against, parse_difficulty
from bot.rules.text.names import distinct

NO_SHEET = "Make one with /character create, choose one with /character use, or roll a bare “+5 vs 12”."


@dataclass(frozen=True)
class Line:
    """Its names are in the sheets' own spelling, and no one sheet's numbers have been added."""

    ability: str | None = None
    attribute: str | None = None
    untrained: bool = False
    key_attribute: str | None = None  # the Attribute for anyone who lacks the Ability
    bonus: int = 0
    advantage: int = 0
    disadvantage: int = 0
    without: tuple[str, ...] = ()
    difficulty: Difficulty | None = None
    actions: tuple[str, ...] = ()
    no_luck: bool = False
    target: Target | None = None
    others: tuple[Aim, ...] = ()
    sequel: Sequel = NO_SEQUEL
    labelled: tuple[Score, ...] = ()  # the parts of `bonus` that say what they are for
    rules: Literal["system"] = "system"

    @property
    def bare(self) -> bool:
        """Whether it takes nothing from a sheet."""
        return not (self.ability or self.attribute)

    @property
    def unlabelled(self) -> int:
        return self.bonus - sum(each.value for each in self.labelled)

    @property
    def targets(self) -> list[Target]:
        return [self.target, *(each.target for each in self.others)] if self.target else []

    def without_difficulty(self) -> "Line":
        return replace(self, difficulty=None, others=without_numbers(self.others))

    def aimed(self, candidates: Sequence[Candidate]) -> "Line":
        """Return the line against some characters, in place of its own difficulty."""
        return replace(self, **against(candidates)._asdict())

    def merged(self, more: "Line") -> "Line":
        """Return the line with more. Numbers add up; a difficulty, Attribute or Effects replace its own."""
        aim = more if more.difficulty else self
        return replace(
            self,
            ability=self.ability or more.ability,
            attribute=more.attribute or self.attribute,
            bonus=limits.within("A bonus", self.bonus + more.bonus),
            advantage=limits.within("Advantage", self.advantage + more.advantage, 0),
            disadvantage=limits.within("Disadvantage", self.disadvantage + more.disadvantage, 0),
            without=tuple(distinct([*self.without, *more.without])),
            difficulty=aim.difficulty,
            actions=tuple(distinct([*self.actions, *more.actions])),
            no_luck=self.no_luck or more.no_luck,
            target=aim.target,
            others=aim.others,
            sequel=more.sequel.over(self.sequel),
            labelled=(*self.labelled, *more.labelled),
        )

    def amended(self, bonus: int, difficulty: str, targets: Targets) -> "Line":
        """Return the line with more bonus, or another DT. It keeps its targets unless others are named."""
        line = replace(self, bonus=limits.within("A bonus", self.bonus + bonus))
        if not difficulty:
            return line
        versus = parse_difficulty(difficulty, targets)
        if versus.target:
            return replace(line, **versus._asdict())
        return replace(line.without_difficulty(), difficulty=versus.difficulty)

    def __str__(self) -> str:
        """Return the line in its plainest form, which reads back as itself."""
        versus = written_targets(self.targets) or self.difficulty
        return " ".join(
            filter(
                None,
                [
                    "untrained" if self.untrained else "",
                    " with ".join(filter(None, (self.ability, self.attribute, *self.actions))),
                    "3d6" if self.bare and self.labelled else "",
                    *(f"{each.value:+} {each.name}" for each in self.labelled),
                    f"{self.unlabelled:+}" if self.unlabelled or (self.bare and not self.labelled) else "",
                    written_advantage("adv", self.advantage),
                    written_advantage("dis", self.disadvantage),
                    *(f"without {augment}" for augment in self.without),
                    "no Luck" if self.no_luck else "",
                    f"vs {versus}" if versus else "",
                    str(self.sequel),
                ],
            )
        )
