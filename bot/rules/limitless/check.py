"""A LIMITLESS Check: a line joined with one sheet's numbers, its odds, and what came of rolling it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from bot.rules.dice.chance import percent
from bot.rules.dice.die import Die
from bot.rules.effects import resolving
from bot.rules.effects.values import NO_SEQUEL, Sequel
from bot.rules.house import HouseRules
from bot.rules.limitless.line import NO_SHEET, Line
from bot.rules.limitless.sheet import Sheet
from bot.rules.lines.targets import Targets, Verdict
from bot.rules.refusal import Refusal
from bot.rules.sheets.scores import Score
from bot.rules.sheets.status import applying_to

SIDES = 20
OUTCOMES = ("Failure", "Partial Success", "Success")  # by the number of dice that succeed


def label_of(difficulty: int) -> str:
    bands = ((1, "Standard"), (5, "Difficult"), (10, "Challenging"))
    return next((label for top, label in bands if difficulty <= top), "Daunting")


@dataclass(frozen=True)
class Check:
    line: Line
    house: HouseRules
    stat: int
    burdens: tuple[Score, ...]
    difficulty: int | None  # with Burden; None where it is hidden
    sequel: Sequel = NO_SEQUEL  # the line's or its Action's, with numbers in place of names

    @property
    def title(self) -> str:
        return str(Line(self.line.stat))

    @property
    def burden(self) -> int:
        return sum(burden.value for burden in self.burdens)

    @property
    def window(self) -> range | None:
        """The faces that succeed: from the Difficulty up, and below the Stat."""
        if self.difficulty is None:
            return None
        lowest = self.difficulty + 1 if self.house.equal_die == "must_be_above" else self.difficulty
        return range(max(1, lowest), min(self.stat, SIDES + 1))

    @property
    def odds(self) -> dict[str, Fraction]:
        """The chance of each outcome, best first."""
        if self.window is None:
            return {}
        hit = Fraction(len(self.window), SIDES)
        return dict(zip(OUTCOMES[::-1], (hit**2, 2 * hit * (1 - hit), (1 - hit) ** 2), strict=True))

    @property
    def chance(self) -> Fraction | None:
        """The chance of a Partial Success or better."""
        return None if self.window is None else 1 - self.odds["Failure"]

    @property
    def hint(self) -> str:
        """What a suggestion says after its line. `Words` knows this shape and passes over it."""
        odds = "" if self.chance is None else f" · {percent(self.chance)} partial or better"
        return f"[2d20 under {self.stat}{odds}]"

    @property
    def difficulties(self) -> range:
        return range(1, SIDES + 2)

    def without_difficulty(self) -> "Check":
        return replace(self, line=self.line.without_difficulty(), difficulty=None)

    def against(self, difficulty: int) -> "Check":
        return replace(
            self, line=replace(self.line, difficulty=difficulty), difficulty=difficulty + self.burden
        )

    def roll(self, die: Die) -> "Result":
        return self.judge((die(SIDES), die(SIDES)))

    def judge(self, dice: tuple[int, int]) -> "Result":
        others = (self if each.number is None else self.against(each.number) for each in self.line.others)
        return Result(self, dice, self.successes(dice), tuple(each.successes(dice) for each in others))

    def successes(self, dice: tuple[int, int]) -> int:
        return sum(face in (self.window or ()) for face in dice)


@dataclass(frozen=True)
class Result:
    check: Check
    dice: tuple[int, int]
    successes: int
    others: tuple[int, ...] = ()  # the dice that succeed against each further target
    kind: Literal["limitless"] = "limitless"

    @property
    def verdicts(self) -> list[Verdict]:
        line = self.check.line
        found = [Verdict(line.target, self.successes, line.difficulty)]
        for (target, number), successes in zip(line.others, self.others, strict=True):
            found.append(Verdict(target, successes, line.difficulty if number is None else number))
        return found

    @property
    def intensity(self) -> int:
        return max(self.dice)

    @property
    def faces(self) -> list[tuple[int, int]]:
        """The sides and face of every die thrown."""
        return [(SIDES, face) for face in self.dice]

    @property
    def outcome(self) -> str:
        return OUTCOMES[self.successes]

    @property
    def succeeded(self) -> bool:
        """Whether it was a Success or a Partial Success."""
        return self.successes > 0

    @property
    def initiative(self) -> int:
        return self.intensity

    def without_difficulty(self) -> "Result":
        """Return the outcome without the Difficulty, and so without the faces that succeed or odds."""
        return replace(self, check=self.check.without_difficulty())

    def amended(self, bonus: int, difficulty: str, targets: Targets) -> "Result":
        """Judge the same dice again, with the Burden of the time."""
        line = self.check.line.amended(bonus, difficulty, targets)
        return replace(self.check, line=line, difficulty=_with_burden(line, self.check.burdens)).judge(
            self.dice
        )


def prepare(line: Line, sheet: Sheet | None, house: HouseRules) -> Check:
    """Look up the Stat and add the Burden that the sheet carries now."""
    if isinstance(line.stat, int):
        stat = line.stat
    elif sheet is None:
        raise Refusal(f"That needs a sheet. {NO_SHEET}", next_step="make a character")
    elif score := sheet.stat(line.stat):
        stat = score.value
    else:
        raise Refusal(f"The sheet has no {line.stat}, and a Stat has no default. Add it with /character set.")
    carried: dict[str, int] = {}
    for each in applying_to(sheet.burdens, [str(line.stat)], line.without) if sheet else ():
        carried[each.name] = carried.get(each.name, 0) + each.value
    burdens = tuple(Score(name, value) for name, value in carried.items())
    return Check(line, house, stat, burdens, _with_burden(line, burdens), _sequel(line, sheet))


def _sequel(line: Line, sheet: Sheet | None) -> Sequel:
    action = sheet.action(line.action) if sheet and line.action else None
    if not (line.sequel or action):
        return NO_SEQUEL
    return resolving.resolved(
        line.sequel,
        of_actions=[action.effect] if action else [],
        numbers=sheet.numbers() if sheet else {},
        counters=sheet.counters if sheet else (),
        has_difficulty=line.difficulty is not None or line.target is not None,
    )


def _with_burden(line: Line, burdens: tuple[Score, ...]) -> int:
    return (1 if line.difficulty is None else line.difficulty) + sum(each.value for each in burdens)
