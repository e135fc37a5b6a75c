"""Typed entries, applied to a sheet of The System."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.entries import Entry, Once, Score, run_together, score_name, short_for, written
from bot.rules.names import exactly, key, keyboard, near, pick, starting
from bot.rules.refusal import Choice, Doubt, Refusal, listed, quote, typed_in
from bot.rules.system.sheet import ATTRIBUTES, LUCK, Ability, Augment, Sheet


def edit(sheet: Sheet, entries: Sequence[Entry]) -> Sheet:
    """Change or add entries. An Augment may be typed before the Ability that it needs."""
    editor = _Editor(sheet)
    editor.apply_all(entry for entry in entries if entry.parent is None and entry.section != "augments")
    rest = [entry for entry in entries if entry.parent is not None or entry.section == "augments"]
    editor.apply_all(sorted(rest, key=editor.needs_an_ability))
    return editor.finished()


def _holds_a_number(name: str) -> bool:
    """As “Strike 3 Dodge” does, where a comma was forgotten, and “Mk-2 Cannon” does not."""
    return bool(re.search(r" [+-]?\d+\.? ", keyboard(name)))


class _Editor:
    def __init__(self, sheet: Sheet) -> None:
        self.level = sheet.level
        self.attributes = {score.name: score for score in sheet.attributes}
        self.abilities = {ability.name: ability for ability in sheet.abilities}
        self.augments = {key(augment.label): augment for augment in sheet.augments}
        self.once = Once()

    def finished(self) -> Sheet:
        limits.at_most("Attributes on a sheet", self.attributes, limits.ATTRIBUTES)
        limits.at_most("Abilities on a sheet", self.abilities, limits.ABILITIES)
        limits.at_most("Augments on a sheet", self.augments, limits.AUGMENTS)
        return Sheet(
            self.level,
            tuple(self.attributes.values()),
            tuple(self.abilities.values()),
            tuple(self.augments.values()),
        )

    def needs_an_ability(self, entry: Entry) -> bool:
        if entry.section:
            return entry.section == "augments"
        return not starting(entry.parent or "", self.attributes)

    def apply_all(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            with entry.blamed():
                self._apply(entry)

    def _apply(self, entry: Entry) -> None:
        entry = self._upright(entry)
        match entry.section:
            case "level" | "attributes" if entry.parent:
                raise Refusal(f"{quote(entry.source.text)} looks like an Ability. Put it under abilities.")
            case "level" | "attributes":
                self._attribute(entry)
            case "abilities":
                self._ability(entry)
            case "augments":
                self._augment(entry)
            case "burdens":
                raise Refusal("Burden is a rule of LIMITLESS. In The System, use Disadvantage or a penalty.")
            case None:
                self._unsorted(entry)

    def _upright(self, entry: Entry) -> Entry:
        turned = entry.turned()
        parents = [*self.attributes, *self.abilities]
        known = any(key(entry.body).startswith(key(name)) for name in parents if "(" in name)
        return turned if turned and not known and exactly(turned.parent or "", parents) else entry

    def _unsorted(self, entry: Entry) -> None:
        """What an entry is follows from what its brackets hold, or else from what the sheet has."""
        if entry.parent is not None:
            parent = self._parent(entry, [*self.attributes, *self.abilities], "an Attribute or Ability")
            if (
                parent in self.abilities
                and key(parent) != key(entry.parent)
                and re.search(r"[^+-] \d+$", entry.body)
            ):
                raise Refusal(
                    f"{quote(entry.parent)} isn't an Attribute. Use {listed(list(self.attributes))}; "
                    f"or, for an Augment, write “({parent})” in full."
                )
            apply = self._ability if parent in self.attributes else self._augment
            return apply(replace(entry, parent=parent))
        try:
            named, value = entry.score("Strike 4")
        except Refusal:
            if self._namesakes(entry):
                return self._augment(entry)
            raise
        if exactly(named.name, self.abilities):
            return self._ability(entry)
        is_attribute = exactly(named.name, [*self.attributes, "Level"])
        if not is_attribute and self._namesakes(entry):
            return self._augment(entry)
        if is_attribute or named.quoted or short_for(named.name, ATTRIBUTES):
            return self._attribute(entry)
        name = score_name(named, value, self.attributes, ATTRIBUTES)
        close = near(name, self.abilities)
        raise Doubt(
            f"{name} isn't on the sheet. If it is a new Ability, which Attribute does it use? "
            f'Write “{name} {value} (Might)” for an Ability, or "{name}" {value} for a new Attribute.',
            [
                *(Choice(f"I meant {ability}", f"{written(ability)} {value}") for ability in close),
                *self._attribute_choices(entry),
                Choice("It's a new Attribute", f'"{name}" {value}'),
            ],
        )

    def _attribute(self, entry: Entry) -> None:
        named, value = entry.score("Level 5" if entry.section == "level" else "Might 2")
        if key(named.name) == "level":
            self.level = limits.within(self.once.add("Level"), value, low=1)
            return
        name = self.once.add(score_name(named, value, self.attributes, ATTRIBUTES))
        if exactly(name, self.abilities):
            raise Refusal(f"{name} is already an Ability. Give the Attribute another name.")
        bound = limits.EXTRA_DICE if name == LUCK else limits.NUMBER
        self.attributes[name] = Score(name, limits.within(name, value, -bound, bound))

    def _ability(self, entry: Entry) -> None:
        (name, quoted), rank = entry.score("Strike 3 (Might)")
        if taken := exactly(name, [*self.attributes, "Level"]):
            raise Refusal(
                f"{taken} can't also be an Ability. Set it as “{taken} {rank}” among the Attributes."
            )
        if not quoted and not exactly(name, self.abilities) and _holds_a_number(name):
            raise run_together(entry.body)
        name = self.once.add(exactly(name, self.abilities) or name)
        if entry.parent is not None:
            attribute = self._parent(entry, list(self.attributes), "an Attribute")
        elif name in self.abilities:
            attribute = self.abilities[name].attribute
        else:
            question = f"Which Attribute does {name} use? Write it as in “{name} {rank} (Might)”."
            raise Doubt(question, self._attribute_choices(entry))
        self.abilities[name] = Ability(name, limits.within(f"The Rank of {name}", rank, low=0), attribute)

    def _augment(self, entry: Entry) -> None:
        (name, quoted), bonus, advantage = entry.effect()
        owners = [augment.ability for augment in self._namesakes(entry)]
        if not quoted and not owners and _holds_a_number(name):
            raise run_together(entry.body)
        if entry.parent is not None:
            ability = self._parent(entry, list(self.abilities), "an Ability")
        elif len(owners) == 1:
            ability = owners[0]
        else:
            raise Doubt(
                f"Which Ability does {name} belong to? Write it as in “{entry.body} (Strike)”.",
                (Choice(ability, f"{entry.body} ({ability})") for ability in owners or self.abilities),
            )
        limits.within(f"The bonus of {name}", bonus)
        limits.within(f"The Advantage of {name}", advantage, -limits.EXTRA_DICE, limits.EXTRA_DICE)
        augment = Augment(name, ability, bonus, advantage)
        stored = self.augments.get(key(self.once.add(augment.label)), augment)
        self.augments[key(augment.label)] = replace(augment, name=stored.name)

    def _namesakes(self, entry: Entry) -> list[Augment]:
        try:
            (name, _), _, _ = entry.effect()
        except Refusal:
            return []
        return [augment for augment in self.augments.values() if key(augment.name) == key(name)]

    def _attribute_choices(self, entry: Entry) -> list[Choice]:
        return [Choice(name, f"{entry.body} ({name})") for name in self.attributes]

    @staticmethod
    def _parent(entry: Entry, names: list[str], kind: str) -> str:
        parent = entry.parent or ""
        fix = f"Use {listed(names)}, or add it first." if names else "Add it first."
        with typed_in("entries", f"{entry.body} (", ")"):
            return pick(parent, names, f"{quote(parent)} isn't {kind} on this sheet. {fix}")
