"""A character's numbers under LIMITLESS."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.entries import Score, SheetText, written_scores
from bot.rules.names import key

DIFFICULTY = "Difficulty"
STATS = ("Strength", "Agility", "Dexterity", "Endurance", "Vigor", "Intelligence", "Wisdom", "Charisma")


@dataclass(frozen=True)
class Sheet:
    stats: tuple[Score, ...] = ()
    burdens: tuple[Score, ...] = ()
    difficulty: int | None = None  # of Checks against it
    rules: Literal["limitless"] = "limitless"

    def stat(self, name: str) -> Score | None:
        return next((stat for stat in self.stats if key(stat.name) == key(name)), None)

    def rollable(self) -> list[str]:
        return [stat.name for stat in self.stats]

    def actions(self) -> list[str]:
        return []

    def defences(self) -> dict[str, int | None]:
        """Return the number that Checks against this character face, by its name."""
        return {DIFFICULTY: self.difficulty}

    def listing(self) -> dict[str, str]:
        """Return each entry's label and value, to compare two sheets or to choose one to remove."""
        return {
            **{stat.name: str(stat.value) for stat in self.stats},
            **({} if self.difficulty is None else {self._difficulty_label: str(self.difficulty)}),
            **{_label(burden): str(burden.value) for burden in self.burdens},
        }

    def typed(self) -> SheetText:
        return SheetText(
            attributes=written_scores(self.stats, STATS, DIFFICULTY, self.difficulty),
            burdens="\n".join(map(str, self.burdens)),
        )

    def without(self, label: str) -> "Sheet":
        return Sheet(
            tuple(stat for stat in self.stats if stat.name != label),
            tuple(burden for burden in self.burdens if _label(burden) != label),
            None if label == self._difficulty_label else self.difficulty,
        )

    @property
    def _difficulty_label(self) -> str:
        return f"{DIFFICULTY} against it" if self.stat(DIFFICULTY) else DIFFICULTY


def _label(burden: Score) -> str:
    return f"{burden.name} (burden)"
