"""A character's numbers under LIMITLESS."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.sheets.scores import Score, written_scores
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.sheets.status import Condition, Counter, defence_with, summaries, totals, without_counter
from bot.rules.text.names import key

DIFFICULTY = "Difficulty"
STATS = ("Strength", "Agility", "Dexterity", "Endurance", "Vigor", "Intelligence", "Wisdom", "Charisma")


@dataclass(frozen=True)
class Sheet:
    stats: tuple[Score, ...] = ()
    burdens: tuple[Condition, ...] = ()  # this game's conditions
    difficulty: int | None = None  # of Checks against it
    counters: tuple[Counter, ...] = ()
    rules: Literal["limitless"] = "limitless"

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.burdens

    def with_conditions(self, conditions: Iterable[Condition]) -> "Sheet":
        return replace(self, burdens=tuple(conditions))

    def stat(self, name: str) -> Score | None:
        return next((stat for stat in self.stats if key(stat.name) == key(name)), None)

    def rollable(self) -> list[str]:
        return [stat.name for stat in self.stats]

    def names_in_lines(self) -> list[str]:
        """Return the names that can open a check line."""
        return self.rollable()

    def defences(self) -> dict[str, int | None]:
        """Return the number that Checks against this character face, by its name."""
        return {DIFFICULTY: defence_with(self.burdens, DIFFICULTY, self.difficulty)}

    def listing(self) -> dict[str, str]:
        """Return each entry's label and value, to compare two sheets or to choose one to remove."""
        return {
            **{stat.name: str(stat.value) for stat in self.stats},
            **({} if self.difficulty is None else {self._difficulty_label: str(self.difficulty)}),
            **{_label(name): summary.removeprefix("+") for name, summary in summaries(self.burdens).items()},
            **{each.label: each.amount for each in self.counters},
        }

    def typed(self) -> SheetText:
        return SheetText(
            attributes="\n".join(
                [written_scores(self.stats, STATS, DIFFICULTY, self.difficulty), *map(str, self.counters)]
            ).strip(),
            burdens="\n".join(str(Score(name, value)) for name, value in totals(self.burdens).items()),
        )

    def without(self, label: str) -> "Sheet":
        return Sheet(
            tuple(stat for stat in self.stats if stat.name != label),
            tuple(burden for burden in self.burdens if _label(burden.name) != label),
            None if label == self._difficulty_label else self.difficulty,
            without_counter(self.counters, label),
        )

    @property
    def _difficulty_label(self) -> str:
        return f"{DIFFICULTY} against it" if self.stat(DIFFICULTY) else DIFFICULTY


def _label(burden: str) -> str:
    return f"{burden} (burden)"
