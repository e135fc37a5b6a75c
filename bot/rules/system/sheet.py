"""A character's numbers under The System."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.entries import Score, SheetText, written, written_scores
from bot.rules.names import key
from bot.rules.refusal import Refusal, listed

LUCK = "Luck"
ATTRIBUTES = ("Might", "Agility", "Dexterity", "Intellect", "Guile", LUCK)


@dataclass(frozen=True)
class Ability:
    name: str
    rank: int
    attribute: str

    def __str__(self) -> str:
        return f"{written(self.name)} {self.rank} ({self.attribute})"


@dataclass(frozen=True)
class Augment:
    name: str
    ability: str
    bonus: int = 0
    advantage: int = 0

    @property
    def label(self) -> str:
        """Two Abilities may each have an Augment of one name."""
        return f"{self.name} ({self.ability})"

    @property
    def effect(self) -> str:
        advantage = written_advantage("adv" if self.advantage > 0 else "dis", abs(self.advantage))
        return f"{self.bonus:+} {advantage}".strip() if self.bonus or not advantage else advantage

    def __str__(self) -> str:
        return f"{written(self.name)} {self.effect} ({self.ability})"


@dataclass(frozen=True)
class Sheet:
    level: int = 1
    attributes: tuple[Score, ...] = tuple(Score(name, 0) for name in ATTRIBUTES)
    abilities: tuple[Ability, ...] = ()
    augments: tuple[Augment, ...] = ()
    rules: Literal["system"] = "system"

    def attribute(self, name: str) -> Score | None:
        return next((score for score in self.attributes if key(score.name) == key(name)), None)

    def ability(self, name: str) -> Ability | None:
        return next((ability for ability in self.abilities if key(ability.name) == key(name)), None)

    def augments_of(self, ability: Ability) -> list[Augment]:
        return [augment for augment in self.augments if augment.ability == ability.name]

    def rollable(self) -> list[str]:
        return [entry.name for entry in self.abilities] + [entry.name for entry in self.attributes]

    def listing(self) -> dict[str, str]:
        """Return each entry's label and value, to compare two sheets or to choose one to remove."""
        return {
            "Level": str(self.level),
            **{score.name: str(score.value) for score in self.attributes},
            **{ability.name: f"{ability.rank} ({ability.attribute})" for ability in self.abilities},
            **{augment.label: augment.effect for augment in self.augments},
        }

    def typed(self) -> SheetText:
        return SheetText(
            level=str(self.level),
            attributes=written_scores(self.attributes, ATTRIBUTES),
            abilities="\n".join(map(str, self.abilities)),
            augments="\n".join(map(str, self.augments)),
        )

    def without(self, label: str) -> "Sheet":
        """Remove an entry. An Ability takes its Augments along; the six Attributes go back to 0."""
        if label == "Level":
            raise Refusal("Every sheet has a Level. Change it with /character set.")
        if label in ATTRIBUTES:
            zeroed = (Score(label, 0) if score.name == label else score for score in self.attributes)
            return replace(self, attributes=tuple(zeroed))
        if users := [ability.name for ability in self.abilities if ability.attribute == label]:
            raise Refusal(f"{label} is the Attribute of {listed(users, 'and')}. Change or remove that first.")
        return replace(
            self,
            attributes=tuple(score for score in self.attributes if score.name != label),
            abilities=tuple(ability for ability in self.abilities if ability.name != label),
            augments=tuple(each for each in self.augments if label not in (each.label, each.ability)),
        )


def written_advantage(word: str, times: int) -> str:
    return {0: "", 1: word}.get(times, f"{word} {times}")
