"""The names on the sheets that a line is read for: one character's, a whole party's, or none."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from bot.rules.sheets.scores import LEVEL
from bot.rules.system.sheet import Sheet
from bot.rules.text.names import distinct, key


class SheetNames:
    _last: ClassVar["SheetNames | None"] = None

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self._augments = [augment for sheet in sheets for augment in sheet.augments]
        self.attributes = distinct(score.name for sheet in sheets for score in sheet.attributes)
        self.abilities = distinct(ability.name for sheet in sheets for ability in sheet.abilities)
        self.actions = distinct(each.name for each in self._augments if each.is_action)
        self.augments = distinct(each.name for each in self._augments if not each.is_action)
        self.conditions = distinct(each.name for sheet in sheets for each in sheet.conditions)
        self.subjects = distinct([*self.abilities, *self.attributes, *self.actions])

    @classmethod
    def of(cls, sheets: Sequence[Sheet]) -> "SheetNames":
        """Return their names. Suggestions read many lines for the same sheets, so the last are kept."""
        last = cls._last
        if last is None or [*map(id, last.sheets)] != [*map(id, sheets)]:
            last = cls._last = cls(tuple(sheets))
        return last

    def belonging_to(self, ability: str | None) -> list[str]:
        """Return the Augments and Actions of an Ability."""
        return distinct(each.name for each in self._augments if key(each.ability) == key(ability or ""))

    def abilities_with(self, action: str) -> list[str]:
        return distinct(each.ability for each in self._augments if key(each.name) == key(action))

    @cached_property
    def numbers(self) -> list[str]:
        return [*self.attributes, *self.abilities, LEVEL] if self.sheets else []

    @cached_property
    def counters(self) -> list[str]:
        return distinct(each.name for sheet in self.sheets for each in sheet.counters)

    @cached_property
    def effects(self) -> dict[str, str]:
        """The Effect of each Ability and Action that has one. An Action may have its Ability's."""
        found = {each.name: each.effect for sheet in self.sheets for each in sheet.abilities if each.effect}
        actions = {
            each.name: each.effect or found.get(each.ability, "") for each in self._augments if each.is_action
        }
        return found | {name: effect for name, effect in actions.items() if effect}
