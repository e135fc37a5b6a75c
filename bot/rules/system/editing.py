"""Entries applied to the Level, Attributes, Abilities and Augments of a sheet of The System."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote, typed_in
from bot.rules.sheets.entries import Change, Entry, MergeEffect, Set
from bot.rules.sheets.parsing import run_together
from bot.rules.sheets.scores import (
    LEVEL,
    NoRepeats,
    Score,
    applied,
    as_score,
    ask_if_mistyped,
    is_defence,
    is_level,
    is_plain_number,
    score_name,
)
from bot.rules.sheets.writing import written
from bot.rules.system.sheet import ALSO_ABILITIES, ATTRIBUTES, EVASION, LUCK, Ability, Augment, Sheet
from bot.rules.text.names import by_key, exactly, key, pick, plain_punctuation, starting

_AUGMENTS = ("augments", "actions")


def edit(sheet: Sheet, entries: Sequence[Entry], was: Sheet | None, merge: MergeEffect) -> Sheet:
    """Change or add entries. Signed numbers change those of `was`. An Augment may precede its Ability."""
    editor = _Editor(sheet, was, merge)
    editor.apply_all(entry for entry in entries if entry.parent is None and entry.section not in _AUGMENTS)
    rest = [entry for entry in entries if entry.parent is not None or entry.section in _AUGMENTS]
    editor.apply_all(sorted(rest, key=editor.needs_an_ability))
    return editor.finished()


class _Editor:
    def __init__(self, sheet: Sheet, was: Sheet | None, merge: MergeEffect) -> None:
        self.sheet, self.was, self.merge = sheet, was, merge
        self.level, self.evasion = sheet.level, sheet.evasion
        self.attributes = {score.name: score for score in sheet.attributes}
        self.abilities = {ability.name: ability for ability in sheet.abilities}
        self.spellings = dict(by_key(self.abilities))  # kept as they are added, since a sheet has hundreds
        self.augments = {key(augment.label): augment for augment in sheet.augments}
        self.once = NoRepeats()

    def finished(self) -> Sheet:
        limits.at_most("Attributes on a sheet", self.attributes, limits.ATTRIBUTES)
        limits.at_most("Abilities on a sheet", self.abilities, limits.ABILITIES)
        limits.at_most("Augments and Actions on a sheet", self.augments, limits.AUGMENTS)
        return replace(
            self.sheet,
            level=self.level,
            attributes=tuple(self.attributes.values()),
            abilities=tuple(self.abilities.values()),
            augments=tuple(sorted(self.augments.values(), key=lambda each: each.is_action)),
            evasion=self.evasion,
        )

    def needs_an_ability(self, entry: Entry) -> bool:
        if entry.section:
            return entry.section in _AUGMENTS
        return not starting(entry.parent or "", self.attributes)

    def apply_all(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            try:
                self._apply(entry)
            except Refusal:
                with entry.locating_errors():  # only now, since a file may have 100,000 entries
                    raise

    def _apply(self, entry: Entry) -> None:
        if entry.section in ("level", "attributes"):
            if entry.parent or entry.effect:
                raise Refusal(f"{quote(entry.typed)} looks like an Ability. Put it under abilities.")
            self._attribute(as_score(entry))
        elif entry.section == "abilities":
            self._ability(self._with_rank(entry))
        elif entry.section in _AUGMENTS:
            self._augment(entry)
        elif entry.parent is None:
            self._by_name(entry)
        else:
            self._by_parent(entry, entry.parent)

    def _by_parent(self, entry: Entry, typed: str) -> None:
        """Apply an entry of no stated kind, going by what its brackets hold."""
        if entry.kind and exactly(typed, self.abilities):
            self._augment(entry)
            return
        parent = _parent(entry, [*self.attributes, *self.abilities], "an Attribute or Ability")
        if parent in self.attributes:
            self._ability(replace(self._with_rank(entry), parent=parent))
        elif key(parent) != key(typed) and isinstance(entry, Set) and is_plain_number(entry):
            raise Refusal(
                f"{quote(typed)} isn't an Attribute. Use {listed(list(self.attributes))}; "
                f"or, for an Augment, write “({parent})” in full."
            )
        else:
            self._augment(replace(entry, parent=parent))

    def _by_name(self, entry: Entry) -> None:
        """Apply an entry of no stated kind, going by what the sheet has of that name."""
        is_number = is_plain_number(entry)
        if (
            entry.effect
            and not entry.kind
            and (exactly(entry.name, self.abilities) or not self._namesakes(entry))
        ):
            self._ability(self._with_rank(entry))
        elif is_number and exactly(entry.name, self.abilities):
            self._ability(as_score(entry))
        elif is_number and (exactly(entry.name, [*self.attributes, LEVEL]) or is_defence(entry, EVASION)):
            self._attribute(as_score(entry))
        elif entry.kind or self._namesakes(entry):
            self._augment(entry)
        else:
            self._attribute(as_score(entry))

    def _with_rank(self, entry: Entry) -> Set | Change:
        """Return an Ability's entry. One that gives only an Effect keeps the Rank."""
        if entry.effect and exactly(entry.name, self.attributes) and not exactly(entry.name, ALSO_ABILITIES):
            raise Refusal("Only an Ability or Action has an Effect, as in “Punch 0 (Might) then 1d4”.")
        name = self.spellings.get(key(entry.name))
        if name and entry.effect and isinstance(entry, Set) and not entry.amount:
            return replace(entry, number=self.abilities[name].rank, has_number=True)
        return as_score(entry, "Axe 3 (Might) then 2d8+3" if entry.effect else "")

    def _attribute(self, entry: Set | Change) -> None:
        if is_level(entry) and not exactly(entry.name, self.attributes):
            self.level = applied(entry, self.once.add(LEVEL), self.was.level if self.was else None, low=1)
            return
        if is_defence(entry, EVASION):
            self.once.add("The Evasion")
            self.evasion = applied(entry, EVASION, self.was.evasion if self.was else None)
            return
        name = score_name(entry, self.attributes, ATTRIBUTES)
        self.once.add(f"The Attribute {name}" if name in ALSO_ABILITIES else name)
        if exactly(name, self.abilities) and name not in ALSO_ABILITIES:
            raise Refusal(f"{name} is already an Ability. Give the Attribute another name.")
        score = entry.number
        if isinstance(entry, Change) and self.was and (before := self.was.attribute(name)):
            if entry.is_sure:
                score += before.value
            elif before.value and entry.section is None:
                raise _to_or_by(before, entry.number)
        bound = limits.EXTRA_DICE if name == LUCK else limits.NUMBER
        self.attributes[name] = Score(name, limits.within(name, score, -bound, bound))

    def _ability(self, entry: Set | Change) -> None:
        name, known = entry.name, self.spellings.get(key(entry.name))
        if (taken := exactly(name, [*self.attributes, LEVEL])) and taken not in ALSO_ABILITIES:
            raise Refusal(
                f"{taken} can't also be an Ability. Set it as “{taken} {entry.amount}” among the Attributes."
            )
        if not known:
            _refuse_number_in_name(entry)
        if not known and entry.section is None:
            ask_if_mistyped(entry, [each.name for each in self.sheet.abilities])
            if isinstance(entry, Change):
                raise self._ability_or_augment(entry)
        name = self.once.add(known or name)
        if entry.parent is not None:
            attribute = _parent(entry, list(self.attributes), "an Attribute")
        elif name in self.abilities:
            attribute = self.abilities[name].attribute
        else:
            raise Ambiguity(
                f"Which Attribute does {name} use? Write its Key Attribute: “{name} {entry.amount} (Might)”.",
                [entry.choice(each, parent=each) for each in self.attributes],
            )
        before = self.was.ability(name) if self.was else None
        rank = applied(entry, f"The Rank of {name}", before.rank if before else None)
        effect = self.merge(self.abilities[name].effect if name in self.abilities else "", entry.effect)
        self.abilities[name], self.spellings[key(name)] = Ability(name, rank, attribute, effect), name

    def _ability_or_augment(self, entry: Change) -> Ambiguity:
        """Return the question for `Cloak +1 (Agility)`, which reads like an Augment of an Attribute."""
        own_first = sorted(self.abilities.values(), key=lambda each: each.attribute != entry.parent)
        choices = [
            entry.choice(f"An Augment of {each.name}", is_quoted=True, parent=each.name) for each in own_first
        ]
        if entry.number >= 0:
            choices.insert(
                0, entry.as_set(entry.number).choice(f"An Ability at Rank {entry.number}", is_quoted=True)
            )
        example = f"{entry.name} {entry.amount} (Strike)"
        return Ambiguity(
            f"Is {entry.name} a new Ability, or an Augment? One of those reads “{example}”.", choices
        )

    def _augment(self, typed: Entry) -> None:
        entry = _as_modifier(typed)
        owners = [augment.ability for augment in self._namesakes(entry)]
        if not owners:
            _refuse_number_in_name(entry)
        if entry.parent is not None:
            ability = _parent(entry, list(self.abilities), "an Ability")
        elif len(owners) == 1:
            ability = owners[0]
        else:
            example = replace(entry, parent="Strike")
            raise Ambiguity(
                f"Which Ability does {entry.name} belong to? Write it as in “{example}”.",
                (entry.choice(each, parent=each) for each in owners or self.abilities),
            )
        if entry.section is None:
            ask_if_mistyped(entry, [each.name for each in self.sheet.augments if each.ability == ability])
        new = Augment(entry.name, ability, entry.number, entry.advantage)
        stored = self.augments.get(key(self.once.add(new.label)))
        if stored and (not entry.amount or (isinstance(entry, Change) and entry.is_sure)):
            new = replace(new, bonus=stored.bonus + new.bonus, advantage=stored.advantage + new.advantage)
        limits.within(f"The bonus of {new.name}", new.bonus)
        limits.within(f"The Advantage of {new.name}", new.advantage, -limits.EXTRA_DICE, limits.EXTRA_DICE)
        if entry.kind:
            is_action = entry.kind == "action"
        else:
            is_action = entry.section == "actions" or (stored is not None and stored.is_action)
        effect = self.merge(stored.effect if stored else "", entry.effect)
        if effect and not is_action:
            if entry.kind or entry.amount or stored:
                raise Refusal(
                    f"Only an Ability or Action has an Effect. Write “Action {replace(entry, kind=None)}”."
                )
            is_action = True  # with no bonus, it can be nothing else
        name = stored.name if stored else new.name
        self.augments[key(new.label)] = replace(new, name=name, is_action=is_action, effect=effect)

    def _namesakes(self, entry: Entry) -> list[Augment]:
        if entry.section and entry.parent:  # which says all, and a file's sheets may each have 200
            return []
        return [augment for augment in self.augments.values() if key(augment.name) == key(entry.name)]


def _as_modifier(entry: Entry) -> Set | Change:
    """Return an entry that gives a bonus, Advantage or an Effect and no more, or refuse it."""
    if isinstance(entry, Set | Change):
        is_bonus = is_plain_number(replace(entry, kind=None, advantage=0))
        if is_bonus or ((entry.advantage or (entry.effect and not entry.amount)) and not entry.trailing):
            return entry
    raise Refusal(
        f"{quote(entry.typed)} needs a bonus or Advantage, "
        "as in “Keen Edge +1 (Strike)” or “Action Feint adv (Dueling)”."
    )


def _parent(entry: Entry, names: list[str], kind: str) -> str:
    parent = entry.parent or ""
    if parent in names:
        return parent
    fix = f"Use {listed(names)}, or add it first." if names else "Add it first."
    with typed_in("entries", f"{replace(entry, parent=None, effect='')} (", f") {entry.effect}".strip()):
        return pick(parent, names, f"{quote(parent)} isn't {kind} on this sheet. {fix}")


def _refuse_number_in_name(entry: Entry) -> None:
    """Refuse a new name with a number between its words, as when a comma is forgotten: “Strike 3 Dodge”."""
    if not entry.is_quoted and re.search(r" [+-]?\d+\.? ", plain_punctuation(entry.name)):
        raise run_together(entry.typed)


def _to_or_by(now: Score, number: int) -> Ambiguity:
    typed = written(now.name)
    return Ambiguity(
        f"{now.name} is {now.value}. Set it to {number}, or change it by {number:+}? "
        f"You can type it too: “{typed} = {number}” or “{typed} = {now.value + number}”.",
        [
            Choice(f"Set to {number}", f"{typed} = {number}"),
            Choice(f"Change by {number:+}, to {now.value + number}", f"{typed} += {number}"),
        ],
    )
