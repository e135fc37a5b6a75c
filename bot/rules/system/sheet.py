"""A character's numbers under The System."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.refusal import Refusal, listed
from bot.rules.sheets import notes
from bot.rules.sheets.scores import Score, written_scores
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.sheets.status import Condition, Counter, defence_with, summaries, without_counter
from bot.rules.sheets.writing import written, written_effect
from bot.rules.text.names import distinct, key

LUCK = "Luck"
EVASION = "Evasion"
ATTRIBUTES = ("Might", "Fortitude", "Dexterity", "Agility", "Intellect", "Guile", "Presence", LUCK)
ALSO_ABILITIES = ("Fortitude", "Presence")
"""Attributes whose names an Ability may share, since stored sheets and their exports hold such Abilities."""


@dataclass(frozen=True, slots=True)  # a table may have 100,000 in memory
class Ability:
    name: str
    rank: int
    attribute: str
    effect: str = ""  # what follows its Check, and its cost, as in a line

    def __str__(self) -> str:
        return f"{written(self.name)} {self.rank} ({self.attribute}) {self.effect}".strip()


@dataclass(frozen=True, slots=True)
class Augment:
    """A bonus or Advantage for one Ability. An Action is one that applies only when it is named."""

    name: str
    ability: str
    bonus: int = 0
    advantage: int = 0
    is_action: bool = False
    effect: str = ""  # an Action's, as an Ability has

    @property
    def label(self) -> str:
        """Its name with its Ability's, since two Abilities may each have an Augment of one name."""
        return f"{self.name} ({self.ability})"

    @property
    def modifier(self) -> str:
        """Its bonus and Advantage. An Action that has only an Effect has none."""
        has_none = self.effect and not (self.bonus or self.advantage)
        return "" if has_none else written_effect(self.bonus, self.advantage)

    @property
    def summary(self) -> str:
        return f"{self.modifier} {self.effect}".strip()

    def __str__(self) -> str:
        entry = " ".join(filter(None, (written(self.name), self.modifier, f"({self.ability})", self.effect)))
        return f"Action {entry}" if self.is_action else entry


@dataclass(frozen=True)
class Sheet:
    level: int = 1
    attributes: tuple[Score, ...] = tuple(Score(name, 0) for name in ATTRIBUTES)
    abilities: tuple[Ability, ...] = ()
    augments: tuple[Augment, ...] = ()
    evasion: int | None = None
    counters: tuple[Counter, ...] = ()
    conditions: tuple[Condition, ...] = ()
    notes: str = ""  # for its owner and the SysAdmins
    rules: Literal["system"] = "system"

    def with_conditions(self, conditions: Iterable[Condition]) -> "Sheet":
        return replace(self, conditions=tuple(conditions))

    def attribute(self, name: str) -> Score | None:
        wanted = key(name)
        return next((score for score in self.attributes if key(score.name) == wanted), None)

    def ability(self, name: str) -> Ability | None:
        wanted = key(name)
        return next((ability for ability in self.abilities if key(ability.name) == wanted), None)

    def augments_of(self, ability: Ability) -> list[Augment]:
        return [augment for augment in self.augments if augment.ability == ability.name]

    def rollable(self) -> list[str]:
        return distinct(
            [*(entry.name for entry in self.abilities), *(entry.name for entry in self.attributes)]
        )

    def names_in_lines(self) -> list[str]:
        """Return the names that can open a check line."""
        return [*self.rollable(), *(each.name for each in self.augments if each.is_action)]

    def effects(self) -> list[tuple[str, str]]:
        """Return the name and Effect of each Ability and Action that has one."""
        of_abilities = [(each.name, each.effect) for each in self.abilities if each.effect]
        return [*of_abilities, *((each.name, each.effect) for each in self.augments if each.effect)]

    def numbers(self) -> dict[str, int]:
        """Return what each name stands for in an Effect's dice."""
        ranks = {each.name: each.rank for each in self.abilities}
        return {**ranks, **{each.name: each.value for each in self.attributes}, "Level": self.level}

    def defences(self) -> dict[str, int | None]:
        """Return the number that Checks against this character face, by its name."""
        return {EVASION: defence_with(self.conditions, EVASION, self.evasion)}

    def listing(self) -> dict[str, str]:
        """Return each entry's label and value, to compare two sheets or to choose one to remove."""
        return {
            "Level": str(self.level),
            **{self._label(score.name): str(score.value) for score in self.attributes},
            **({} if self.evasion is None else {self._evasion_label: str(self.evasion)}),
            **{
                ability.name: f"{ability.rank} ({ability.attribute}) {ability.effect}".strip()
                for ability in self.abilities
            },
            **{
                augment.label: f"{augment.summary}, an Action" if augment.is_action else augment.summary
                for augment in self.augments
            },
            **{each.label: each.amount for each in self.counters},
            **{f"{name} (condition)": summary for name, summary in summaries(self.conditions).items()},
            **notes.listing(self.notes),
        }

    def typed(self) -> SheetText:
        return SheetText(
            level=str(self.level),
            attributes="\n".join(
                [written_scores(self.attributes, ATTRIBUTES, EVASION, self.evasion), *map(str, self.counters)]
            ),
            abilities="\n".join(map(str, self.abilities)),
            augments="\n".join(map(str, self.augments)),
            notes=self.notes,
        )

    def without(self, label: str) -> "Sheet":
        """Remove an entry. An Ability takes its Augments along; the eight Attributes go back to 0."""
        if label == "Level":
            raise Refusal("Every sheet has a Level. Change it with /character set.")
        if label == self._evasion_label:
            return replace(self, evasion=None)
        if label in map(self._label, ATTRIBUTES):
            zeroed = (
                Score(each.name, 0) if self._label(each.name) == label else each for each in self.attributes
            )
            return replace(self, attributes=tuple(zeroed))
        if users := [each.name for each in self.abilities if self._label(each.attribute) == label]:
            raise Refusal(
                f"{label} is the Key Attribute of {listed(users, 'and')}. Change or remove that first."
            )
        return replace(
            self,
            attributes=tuple(score for score in self.attributes if self._label(score.name) != label),
            abilities=tuple(ability for ability in self.abilities if ability.name != label),
            augments=tuple(each for each in self.augments if label not in (each.label, each.ability)),
            counters=without_counter(self.counters, label),
            conditions=tuple(each for each in self.conditions if f"{each.name} (condition)" != label),
            notes=notes.without(self.notes, label),
        )

    def _label(self, attribute: str) -> str:
        return (
            f"{attribute} (Attribute)"
            if attribute in ALSO_ABILITIES and self.ability(attribute)
            else attribute
        )

    @property
    def _evasion_label(self) -> str:
        return f"{EVASION} (DT)" if self.ability(EVASION) or self.attribute(EVASION) else EVASION
