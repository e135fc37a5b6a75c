"""A character's numbers under LIMITLESS."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.entries import Score, SheetText, written_scores
from bot.rules.names import key

STATS = ("Strength", "Agility", "Dexterity", "Endurance", "Vigor", "Intelligence", "Wisdom", "Charisma")


@dataclass(frozen=True)
class Sheet:
    stats: tuple[Score, ...] = ()
    burdens: tuple[Score, ...] = ()
    rules: Literal["limitless"] = "limitless"

    def stat(self, name: str) -> Score | None:
        return next((stat for stat in self.stats if key(stat.name) == key(name)), None)

    def rollable(self) -> list[str]:
        return [stat.name for stat in self.stats]

    def listing(self) -> dict[str, str]:
        """Return each entry's label and value, to compare two sheets or to choose one to remove."""
        return {
            **{stat.name: str(stat.value) for stat in self.stats},
            **{_label(burden): str(burden.value) for burden in self.burdens},
        }

    def typed(self) -> SheetText:
        return SheetText(
            attributes=written_scores(self.stats, STATS), burdens="\n".join(map(str, self.burdens))
        )

    def without(self, label: str) -> "Sheet":
        return Sheet(
            tuple(stat for stat in self.stats if stat.name != label),
            tuple(burden for burden in self.burdens if _label(burden) != label),
        )


def _label(burden: Score) -> str:
    return f"{burden.name} (burden)"
