"""A character's numbers under LIMITLESS."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.rules import limits
from bot.rules.entries import Entry, Once, Score, Typed, score_name, written_scores
from bot.rules.names import exactly, find, key
from bot.rules.refusal import Refusal, typed_in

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
        """Each entry's label and value, to compare two sheets or to choose one to remove."""
        return {
            **{stat.name: str(stat.value) for stat in self.stats},
            **{_label(burden): str(burden.value) for burden in self.burdens},
        }

    def typed(self) -> Typed:
        return Typed(attributes=written_scores(self.stats, STATS), burdens="\n".join(map(str, self.burdens)))

    def without(self, label: str) -> "Sheet":
        return Sheet(
            tuple(stat for stat in self.stats if stat.name != label),
            tuple(burden for burden in self.burdens if _label(burden) != label),
        )


def edit(sheet: Sheet, entries: Sequence[Entry]) -> Sheet:
    """Change or add Stats and burdens. A burden of 0 is cleared."""
    stats = {stat.name: stat.value for stat in sheet.stats}
    burdens = {burden.name: burden.value for burden in sheet.burdens}
    stats_once, burdens_once = Once(), Once()
    for entry in entries:
        with entry.blamed():
            if entry.parent is not None or entry.section in ("abilities", "augments"):
                raise Refusal("LIMITLESS has no Abilities or Augments, only Stats such as “Agility 13”.")
            named, value = entry.score("Wounded 2" if entry.section == "burdens" else "Agility 13")
            carried = exactly(named.name, burdens)
            if entry.section == "burdens" and not (carried or named.quoted):
                with typed_in("entries", after=f" {value}"):
                    carried = find(named.name, (burden.name for burden in sheet.burdens))
            if entry.section == "burdens" or (not entry.section and carried and not exactly(carried, stats)):
                name = burdens_once.add(carried or score_name(named, value, (), ()))
                burdens[name] = limits.within(name, value, low=0)
            elif key(named.name) == "level":
                raise Refusal("Level plays no part in a LIMITLESS Check, so leave it out.")
            else:
                name = stats_once.add(score_name(named, value, stats, STATS))
                stats[name] = limits.within(name, value, low=0)
    carrying = tuple(Score(name, value) for name, value in burdens.items() if value)
    limits.at_most("Stats on a sheet", stats, limits.ATTRIBUTES)
    limits.at_most("burdens on a sheet", carrying, limits.BURDENS)
    in_order = [*(name for name in STATS if name in stats), *(name for name in stats if name not in STATS)]
    return Sheet(tuple(Score(name, stats[name]) for name in in_order), carrying)


def _label(burden: Score) -> str:
    return f"{burden.name} (burden)"
