"""A character's numbers under LIMITLESS."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.sheets import notes
from bot.rules.sheets.scores import Score, written_scores
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.sheets.status import Condition, Counter, defence_with, summaries, totals, without_counter
from bot.rules.sheets.writing import written
from bot.rules.text.names import key

DIFFICULTY = "Difficulty"
STATS = ("Strength", "Agility", "Dexterity", "Endurance", "Vigor", "Intelligence", "Wisdom", "Charisma")


@dataclass(frozen=True)
class Action:
    """A named use of a Stat, with what follows its Check and its cost, as in a line."""

    name: str
    stat: str
    effect: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.stat})"

    def __str__(self) -> str:
        return f"Action {written(self.name)} ({self.stat}) {self.effect}".strip()


@dataclass(frozen=True)
class Sheet:
    stats: tuple[Score, ...] = ()
    burdens: tuple[Condition, ...] = ()  # this game's conditions
    difficulty: int | None = None  # of Checks against it
    counters: tuple[Counter, ...] = ()
    actions: tuple[Action, ...] = ()
    notes: str = ""  # for its owner and the SysAdmins
    rules: Literal["limitless"] = "limitless"

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.burdens

    def with_conditions(self, conditions: Iterable[Condition]) -> "Sheet":
        return replace(self, burdens=tuple(conditions))

    def stat(self, name: str) -> Score | None:
        return next((stat for stat in self.stats if key(stat.name) == key(name)), None)

    def action(self, name: str) -> Action | None:
        return next((each for each in self.actions if key(each.name) == key(name)), None)

    def effects(self) -> list[tuple[str, str]]:
        """Return the name and Effect of each Action."""
        return [(each.name, each.effect) for each in self.actions]

    def numbers(self) -> dict[str, int]:
        """Return what each name stands for in an Effect's dice."""
        return {stat.name: stat.value for stat in self.stats}

    def rollable(self) -> list[str]:
        return [stat.name for stat in self.stats]

    def names_in_lines(self) -> list[str]:
        """Return the names that can open a check line."""
        return [*self.rollable(), *(each.name for each in self.actions)]

    def defences(self) -> dict[str, int | None]:
        """Return the number that Checks against this character face, by its name."""
        return {DIFFICULTY: defence_with(self.burdens, DIFFICULTY, self.difficulty)}

    def listing(self) -> dict[str, str]:
        """Return each entry's label and value, to compare two sheets or to choose one to remove."""
        return {
            **{stat.name: str(stat.value) for stat in self.stats},
            **({} if self.difficulty is None else {self._difficulty_label: str(self.difficulty)}),
            **{each.label: f"{each.effect}, an Action".removeprefix(", ") for each in self.actions},
            **{_label(name): summary.removeprefix("+") for name, summary in summaries(self.burdens).items()},
            **{each.label: each.amount for each in self.counters},
            **notes.listing(self.notes),
        }

    def typed(self) -> SheetText:
        return SheetText(
            attributes="\n".join(
                [written_scores(self.stats, STATS, DIFFICULTY, self.difficulty), *map(str, self.counters)]
            ).strip(),
            burdens="\n".join(str(Score(name, value)) for name, value in totals(self.burdens).items()),
            actions="\n".join(map(str, self.actions)),
            notes=self.notes,
        )

    def without(self, label: str) -> "Sheet":
        """Remove an entry. A Stat takes its Actions along."""
        return Sheet(
            tuple(stat for stat in self.stats if stat.name != label),
            tuple(burden for burden in self.burdens if _label(burden.name) != label),
            None if label == self._difficulty_label else self.difficulty,
            without_counter(self.counters, label),
            tuple(each for each in self.actions if label not in (each.label, each.stat)),
            notes.without(self.notes, label),
        )

    @property
    def _difficulty_label(self) -> str:
        return f"{DIFFICULTY} against it" if self.stat(DIFFICULTY) else DIFFICULTY


def _label(burden: str) -> str:
    return f"{burden} (burden)"
