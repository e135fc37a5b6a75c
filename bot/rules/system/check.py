"""A System Check: a line joined with one sheet's numbers, and what came of rolling it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from bot.rules import limits
from bot.rules.dice.chance import Distribution, percent
from bot.rules.dice.die import Die
from bot.rules.effects import resolving
from bot.rules.effects.values import NO_SEQUEL, Sequel
from bot.rules.house import HouseRules
from bot.rules.lines.targets import FAILURE, SUCCESS, Targets, Verdict
from bot.rules.refusal import Refusal
from bot.rules.sheets.scores import Score
from bot.rules.sheets.status import applying_to
from bot.rules.system.difficulty import Difficulty, standard_dt
from bot.rules.system.line import NO_SHEET, Line
from bot.rules.system.odds import luck_distribution, pool_distribution
from bot.rules.system.pool import Pass, roll_luck, roll_pool
from bot.rules.system.sheet import LUCK, Augment, Sheet
from bot.rules.text.names import exactly

SITUATIONAL = "situational"


@dataclass(frozen=True)
class Check:
    line: Line
    house: HouseRules
    level: int | None = None
    attribute: str | None = None
    trained: bool = False
    bonuses: tuple[Score, ...] = ()
    advantages: tuple[Score, ...] = ()  # each source of Advantage, or below zero of Disadvantage
    luck: int | None = None  # the score, if Luck is the Attribute used
    dt: int | None = None
    conditions: tuple[str, ...] = ()  # those that added no number; only rolls stored in format 0002 have any
    sequel: Sequel = NO_SEQUEL  # the line's or the sheet's, with numbers in place of names
    with_effect: tuple[str, ...] = ()  # the Actions that bring an Effect or a cost

    @property
    def title(self) -> str:
        return self.line.ability or self.attribute or f"3d6{self.line.bonus:+}"

    @property
    def bonus(self) -> int:
        return sum(bonus.value for bonus in self.bonuses)

    @property
    def net_advantage(self) -> int:
        """What the sources come to, before Luck cancels it."""
        return sum(source.value for source in self.advantages)

    @property
    def unused_actions(self) -> list[str]:
        """The Actions that were named and add nothing, as in an Untrained Check."""
        used = [*(each.name for each in (*self.bonuses, *self.advantages)), *self.with_effect]
        return [name for name in self.line.actions if not exactly(name, used)]

    @property
    def luck_may_be_denied(self) -> bool:
        return self.luck is not None and self.net_advantage != 0 and self.luck < abs(self.net_advantage)

    @property
    def distribution(self) -> Distribution:
        dice = pool_distribution(self.net_advantage) if self.luck is None else luck_distribution(self.luck)
        return dice.plus(self.bonus)

    @property
    def chance(self) -> Fraction | None:
        return None if self.dt is None else self.distribution.at_least(self.dt)

    @property
    def hint(self) -> str:
        """What a suggestion says after its line. `Words` knows this shape and passes over it."""
        odds = "" if self.chance is None else f" · {percent(self.chance)}"
        if self.dt is None and self.level is not None:
            odds = f" · {percent(self.distribution.at_least(standard_dt(self.level)))} at Standard"
        return f"[3d6{self.bonus:+}{odds}]"

    @property
    def difficulties(self) -> range:
        """Every DT from the last that is certain to the first that is out of reach."""
        return range(3 + self.bonus, 20 + self.bonus)

    def without_difficulty(self) -> "Check":
        return replace(self, line=self.line.without_difficulty(), dt=None)

    def against(self, dt: int) -> "Check":
        return self.with_difficulty(Difficulty(dt))

    def with_difficulty(self, difficulty: Difficulty) -> "Check":
        return replace(self, line=replace(self.line, difficulty=difficulty), dt=difficulty.dt(self.level))

    def roll(self, die: Die) -> "Result":
        passes = roll_pool(die, self.net_advantage) if self.luck is None else roll_luck(die, self.luck)
        return self.judge(passes, sum(passes[-1].remaining))

    def passively(self) -> "Result":
        """Return the set value in place of dice: 10, moved by 2 for each Advantage or Disadvantage."""
        net_advantage = self.net_advantage if self.luck is None else 0
        return self.judge((), max(3, min(10 + 2 * net_advantage, 18)))

    def judge(self, passes: tuple[Pass, ...], dice: int) -> "Result":
        total = dice + self.bonus
        numbers = (self.dt if each.number is None else each.number for each in self.line.others)
        others = tuple(number is None or total >= number for number in numbers)
        return Result(self, passes, total, None if self.dt is None else total >= self.dt, others)


@dataclass(frozen=True)
class Result:
    check: Check
    passes: tuple[Pass, ...]
    total: int
    succeeded: bool | None  # with no DT there is no verdict
    others: tuple[bool, ...] = ()  # whether it met each further target's number
    kind: Literal["system"] = "system"

    @property
    def verdicts(self) -> list[Verdict]:
        line, dt = self.check.line, self.check.dt
        found = [Verdict(line.target, FAILURE if self.succeeded is False else SUCCESS, dt)]
        for (target, number), met in zip(line.others, self.others, strict=True):
            found.append(Verdict(target, SUCCESS if met else FAILURE, dt if number is None else number))
        return found

    @property
    def kept(self) -> tuple[int, ...]:
        return self.passes[-1].remaining if self.passes else ()

    @property
    def dice_total(self) -> int:
        return self.total - self.check.bonus

    @property
    def faces(self) -> list[tuple[int, int]]:
        """The sides and face of every die thrown."""
        return [(6, face) for throw in self.passes for face in throw.faces]

    @property
    def margin(self) -> int | None:
        return None if self.check.dt is None else self.total - self.check.dt

    @property
    def outcome(self) -> str | None:
        return None if self.succeeded is None else "Success" if self.succeeded else "Failure"

    @property
    def initiative(self) -> int:
        return self.total

    @property
    def degrees(self) -> tuple[int, int]:
        """The Superior Sixes and Onerous Ones that count under the table's house rule."""
        if self.check.house.degrees == "off":
            return 0, 0
        sixes, ones = self.kept.count(6), self.kept.count(1)
        pairs = min(sixes, ones) if self.check.house.degrees == "cancel" else 0
        return sixes - pairs, ones - pairs

    def without_difficulty(self) -> "Result":
        """Return the verdict without the DT, and so without a margin or odds."""
        return replace(self, check=self.check.without_difficulty())

    def amended(self, bonus: int, difficulty: str, targets: Targets) -> "Result":
        """Judge the same dice again."""
        line = self.check.line.amended(bonus, difficulty, targets)
        check = replace(
            self.check, line=line, dt=line.difficulty.dt(self.check.level) if line.difficulty else None
        )
        if bonus:
            check = replace(check, bonuses=(*check.bonuses, Score("amended", bonus)))
        return check.judge(self.passes, self.dice_total)


def prepare(line: Line, sheet: Sheet | None, house: HouseRules) -> Check:
    """Add up everything that a sheet brings to a line."""
    if line.bare:
        check = Check(line, house, level=sheet.level if sheet else None)
    elif sheet:
        check = from_sheet(line, sheet, house)
    else:
        raise Refusal(f"That needs a sheet. {NO_SHEET}", next_step="make a character")
    bonuses = [*line.labelled, *([Score(SITUATIONAL, line.unlabelled)] if line.unlabelled else [])]
    advantages = [Score(SITUATIONAL, source) for source in (line.advantage, -line.disadvantage) if source]
    conditions = applying_to(sheet.conditions, (line.ability, check.attribute), line.without) if sheet else []
    named = sheet.augments if sheet and line.actions and check.trained else ()
    actions = [
        each
        for each in named
        if each.effect and each.ability == line.ability and exactly(each.name, line.actions)
    ]
    check = replace(
        check,
        bonuses=(
            *check.bonuses,
            *(Score(each.name, each.value) for each in conditions if each.value),
            *bonuses,
        ),
        advantages=(
            *check.advantages,
            *(Score(each.name, each.advantage) for each in conditions if each.advantage),
            *advantages,
        ),
        dt=line.difficulty.dt(check.level) if line.difficulty else None,
        sequel=_sequel(line, sheet, actions),
        with_effect=tuple(each.name for each in actions),
    )
    limits.within("Net Advantage", check.net_advantage, -limits.EXTRA_DICE, limits.EXTRA_DICE)
    return check


def _sequel(line: Line, sheet: Sheet | None, actions: Sequence[Augment]) -> Sequel:
    ability = sheet.ability(line.ability) if sheet and line.ability and not line.untrained else None
    if not (line.sequel or actions or (ability and ability.effect)):
        return NO_SEQUEL
    return resolving.resolved(
        line.sequel,
        of_actions=[each.effect for each in actions],
        of_ability=ability.effect if ability else "",
        numbers=sheet.numbers() if sheet else {},
        counters=sheet.counters if sheet else (),
        has_difficulty=line.difficulty is not None or line.target is not None,
    )


def from_sheet(line: Line, sheet: Sheet, house: HouseRules) -> Check:
    """Return the Attribute, Rank and Augments, before any circumstance."""
    ability = sheet.ability(line.ability) if line.ability and not line.untrained else None
    name = line.attribute or (ability.attribute if ability else line.key_attribute)
    attribute = sheet.attribute(name) if name else None
    if attribute is None:
        raise Refusal(f"The sheet has no {name or line.ability}. Add it with /character set.")

    luck = attribute.value if attribute.name == LUCK else None
    if luck is not None and line.no_luck:
        raise Refusal("Luck isn't allowed on this Check. Roll it with another Attribute.")
    bonuses = [] if luck is not None and house.luck == "dice_only" else [attribute]
    advantages = []
    trained = ability is not None and ability.rank > 0
    if ability and trained:
        wanted = (
            each
            for each in sheet.augments_of(ability)
            if not each.is_action or exactly(each.name, line.actions)
        )
        augments = [each for each in wanted if not exactly(each.name, line.without)]
        bonuses += [Score(ability.name, ability.rank)]
        bonuses += [Score(augment.name, augment.bonus) for augment in augments if augment.bonus]
        advantages = [Score(augment.name, augment.advantage) for augment in augments if augment.advantage]
    return Check(line, house, sheet.level, attribute.name, trained, tuple(bonuses), tuple(advantages), luck)
