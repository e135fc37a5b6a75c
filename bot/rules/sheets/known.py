"""The names that entries may mean: those on a sheet, and those that the same edit adds."""

from collections.abc import Sequence
from functools import cached_property

from bot.rules import any_sheet, games
from bot.rules.games import Sheet
from bot.rules.sheets import status
from bot.rules.sheets.entries import Entry, Mark, Set
from bot.rules.sheets.scores import LEVEL, Score, is_level, is_plain_number, short_for
from bot.rules.text import names

_RESTS = ("rest", "rests", "a rest", "long rest", "full rest", "take a rest")


class Known:
    def __init__(
        self,
        sheet: Sheet,
        entries: Sequence[Entry],
        was: Sheet | None,
        chosen_health: Sequence[str],
        other_scopes: Sequence[str],
    ) -> None:
        self.sheet = sheet  # the editor keeps its counters and conditions up to date
        self.game = games.GAMES[sheet.rules]
        self.earlier_counters = was.counters if was else ()  # of the sheet that a form replaces
        self._entries = entries
        self._chosen_health = chosen_health
        self._other_scopes = other_scopes

    @property
    def health(self) -> status.Counter | None:
        return any_sheet.health(self.sheet, self._chosen_health)

    @property
    def counters(self) -> list[str]:
        return [each.name for each in self.sheet.counters]

    @property
    def conditions(self) -> list[str]:
        return names.distinct(each.name for each in self.sheet.conditions)

    @property
    def status(self) -> list[str]:
        return [*self.counters, *self.conditions]

    @property
    def every(self) -> list[str]:
        return [*self.lasting, *self.status]

    @cached_property
    def lasting(self) -> list[str]:
        """Everything with a number on the sheet but its counters and conditions, and the game's own names."""
        sheet = self.sheet
        level = [LEVEL] if sheet.rules == "system" else []
        return names.distinct(
            [*sheet.rollable(), *self.augments, *games.USUAL[sheet.rules], *sheet.defences(), *level]
        )

    @cached_property
    def scopes(self) -> list[str]:
        """What a condition can change: whatever can be rolled, and the Evasion or Difficulty."""
        sheet = self.sheet
        return names.distinct(
            [*sheet.rollable(), *games.USUAL[sheet.rules], *sheet.defences(), *self._other_scopes]
        )

    @property
    def defence(self) -> str:
        return games.DEFENCES[self.sheet.rules]

    @cached_property
    def augments(self) -> list[str]:
        return [each.name for each in self.sheet.augments] if self.sheet.rules == "system" else []

    @cached_property
    def parents(self) -> tuple[str, ...]:
        """The Attributes and Abilities, with the names that may be being added as such."""
        if not self.game.has_abilities:
            return ()
        added = (
            each.name
            for each in self._entries
            if each.section in ("attributes", "abilities") or each.trailing or (each.parent and not each.mark)
        )
        return (*self.sheet.rollable(), *added)

    def mark_of(self, entry: Entry) -> Mark | None:
        """Return what an entry's brackets say that it is, unless they name an Ability such as Counter."""
        if entry.mark is None or entry.parent is None or entry.section == "attributes":
            return entry.mark
        return None if names.exactly(entry.parent, self.parents) else entry.mark

    def is_counter(self, entry: Entry) -> bool:
        """Return whether an entry names one of the sheet's counters, or has a usual name for one."""
        return has_usual_counter_name(entry) or status.named(entry.name, self.sheet.counters) is not None

    def lacks(self, entry: Entry, of_others: Sequence[str]) -> str | None:
        """Return the counter that an entry changes, if others have it and this sheet doesn't."""
        is_change = not isinstance(entry, Set) or entry.is_full
        if not (of_others and is_change) or names.exactly(entry.name, self.every):
            return None
        is_health = entry.kind == "health" or names.exactly(entry.name, status.HEALTH)
        if is_health and (self.health or names.exactly(entry.trailing, self.counters)):
            return None
        return names.exactly(status.HEALTH[0] if is_health else entry.name, of_others)

    def is_score(self, entry: Entry) -> bool:
        """Return whether an entry gives a number to something that lasts, or an effect to an Augment."""
        if names.exactly(entry.name, self.augments):
            return bool(entry.amount) and not has_maximum(entry)
        if not is_plain_number(entry) and not entry.trailing:
            return False
        own = [*games.USUAL[self.sheet.rules], *self.sheet.defences()]
        is_short = not entry.is_quoted and short_for(entry.name, own) is not None
        return is_short or is_level(entry) or names.exactly(entry.name, self.lasting) is not None

    def owner_of(self, augment: str) -> str | None:
        """Return the first Ability that has an Augment or Action of this name."""
        augments = self.sheet.augments if self.sheet.rules == "system" else ()
        return next((each.ability for each in augments if names.key(each.name) == names.key(augment)), None)

    def is_key_attribute(self, name: str) -> bool:
        present = [each.attribute for each in self.sheet.abilities] if self.sheet.rules == "system" else []
        return bool(names.exactly(name, [*present, *(each.parent for each in self._entries if each.parent)]))

    def is_given_as_counter(self, name: str) -> bool:
        """Return whether one of the entries says plainly that it is a counter of this name."""
        namesakes = (each for each in self._entries if names.key(each.name) == names.key(name))
        return any(each.kind is None and (each.mark == "counter" or has_maximum(each)) for each in namesakes)

    def spare_score(self, name: str) -> Score | None:
        """Return an Attribute or Stat that could become a counter: the table's own, which no Ability uses."""
        sheet = self.sheet
        score = sheet.attribute(name) if sheet.rules == "system" else sheet.stat(name)
        if score is None or score.name in games.USUAL[sheet.rules] or self.is_key_attribute(name):
            return None
        return score


def has_usual_counter_name(entry: Entry) -> bool:
    return not entry.is_quoted and names.exactly(entry.name, status.USUAL_COUNTERS) is not None


def has_maximum(entry: Entry) -> bool:
    return entry.kind == "max" or (isinstance(entry, Set) and entry.maximum is not None)


def is_rest(entry: Entry) -> bool:
    is_a_word = isinstance(entry, Set) and not (
        entry.amount or entry.is_quoted or entry.section or entry.rounds
    )
    return is_a_word and not entry.effect and names.exactly(entry.name, _RESTS) is not None
