"""Typed entries, applied to a sheet of The System."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote, typed_in
from bot.rules.sheets.entries import Amount, Entry, Score, run_together, short_for, written
from bot.rules.sheets.meanings import NoRepeats, is_defence, score_name
from bot.rules.system.sheet import ALSO_ABILITIES, ATTRIBUTES, EVASION, LUCK, Ability, Augment, Sheet
from bot.rules.text.names import by_key, exactly, key, near, pick, plain_punctuation, similar, starting

_AUGMENTS = ("augments", "actions")


def edit(sheet: Sheet, entries: Sequence[Entry], was: Sheet | None) -> Sheet:
    """Change or add entries. Signed numbers change those of `was`. An Augment may precede its Ability."""
    editor = _Editor(sheet, was)
    entries = [entry.bracketed(editor.attributes) for entry in entries]
    added = [re.sub(r"[ :=]*[+-]?\d+$", "", entry.body) for entry in entries if entry.parent]
    abilities = [*editor.abilities, *added]
    entries = [entry.bracketed(abilities) for entry in entries]
    editor.apply_all(entry for entry in entries if entry.parent is None and entry.section not in _AUGMENTS)
    rest = [entry for entry in entries if entry.parent is not None or entry.section in _AUGMENTS]
    editor.apply_all(sorted(rest, key=editor.needs_an_ability))
    return editor.finished()


def _holds_a_number(name: str) -> bool:
    """Return whether a name has a number between words, as when a comma is forgotten: “Strike 3 Dodge”."""
    return bool(re.search(r" [+-]?\d+\.? ", plain_punctuation(name)))


class _Editor:
    def __init__(self, sheet: Sheet, was: Sheet | None) -> None:
        self.sheet, self.was = sheet, was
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
        entry = self._upright(entry)
        if entry.section is None:
            self._ask_if_unclear(entry)
        match entry.section:
            case "level" | "attributes" if entry.parent:
                raise Refusal(f"{quote(entry.source.text)} looks like an Ability. Put it under abilities.")
            case "level" | "attributes":
                self._attribute(entry)
            case "abilities":
                self._ability(entry)
            case "augments" | "actions":
                self._augment(entry)
            case "burdens":
                raise Refusal("Burden is a rule of LIMITLESS. In The System, use Disadvantage or a penalty.")
            case None:
                self._unsorted(entry)

    def _upright(self, entry: Entry) -> Entry:
        if not (turned := entry.turned()):
            return entry
        parents = [*self.attributes, *self.abilities]
        known = any(key(entry.body).startswith(key(name)) for name in parents if "(" in name)
        return turned if not known and exactly(turned.parent or "", parents) else entry

    def _ask_if_unclear(self, entry: Entry) -> None:
        """Ask about a loose entry whose sign could mean two things."""
        try:
            named, amount = entry.score("")
        except Refusal:
            return
        entry.ask_if_sign_is_misplaced(named, amount, ["Level", *self.attributes, *self.abilities])
        name = exactly(named.name, self.attributes) or (
            not named.quoted and short_for(named.name, ATTRIBUTES)
        )
        if not name or entry.parent or amount.meaning != "signed" or exactly(named.name, self.abilities):
            return
        if now := self.attributes[name].value:
            value, typed = amount.value, written(name)
            raise Ambiguity(
                f"{name} is {now}. Set it to {value}, or change it by {value:+}? "
                f"You can type it too: “{typed} = {value}” or “{typed} = {now + value}”.",
                [
                    Choice(f"Set to {value}", f"{typed} = {value}"),
                    Choice(f"Change by {value:+}, to {now + value}", f"{typed} += {value}"),
                ],
            )

    def _unsorted(self, entry: Entry) -> None:
        """Apply an entry of no stated kind, going by what its brackets hold, or else by the sheet."""
        if entry.parent is not None:
            if entry.kind_of_augment()[1] is not None and exactly(entry.parent, self.abilities):
                return self._augment(entry)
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
            if self._namesakes(entry) or entry.kind_of_augment()[1] is not None:
                return self._augment(entry)
            raise
        if exactly(named.name, self.abilities):
            return self._ability(entry)
        is_attribute = exactly(named.name, [*self.attributes, "Level"]) or is_defence(named, EVASION)
        if not is_attribute and (self._namesakes(entry) or entry.kind_of_augment()[1] is not None):
            return self._augment(entry)
        if is_attribute or named.quoted or short_for(named.name, ATTRIBUTES):
            return self._attribute(entry)
        name = score_name(named, value, self.attributes, ATTRIBUTES)
        close = list(dict.fromkeys(similar(name, [*self.abilities, "Level"]) + near(name, self.abilities)))
        raise Ambiguity(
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
            self.level = value.applied(self.once.add("Level"), self.was.level if self.was else None, low=1)
            return
        if is_defence(named, EVASION):
            self.once.add("The Evasion")
            self.evasion = value.applied(EVASION, self.was.evasion if self.was else None)
            return
        name = score_name(named, value, self.attributes, ATTRIBUTES)
        self.once.add(f"The Attribute {name}" if name in ALSO_ABILITIES else name)
        if exactly(name, self.abilities) and name not in ALSO_ABILITIES:
            raise Refusal(f"{name} is already an Ability. Give the Attribute another name.")
        bound = limits.EXTRA_DICE if name == LUCK else limits.NUMBER
        before = self.was.attribute(name) if self.was and value.meaning == "change" else None
        score = value.value + (before.value if before else 0)
        self.attributes[name] = Score(name, limits.within(name, score, -bound, bound))

    def _ability(self, entry: Entry) -> None:
        named, rank = entry.score("Strike 3 (Might)")
        name, quoted = named
        if (taken := exactly(name, [*self.attributes, "Level"])) and taken not in ALSO_ABILITIES:
            raise Refusal(
                f"{taken} can't also be an Ability. Set it as “{taken} {rank}” among the Attributes."
            )
        known = self.spellings.get(key(name))
        if not quoted and not known and _holds_a_number(name):
            raise run_together(entry.body)
        if entry.section is None and not known:
            entry.ask_if_mistyped(named, rank, [each.name for each in self.sheet.abilities])
            self._ask_if_an_augment(entry, name, rank)
        name = self.once.add(known or name)
        if entry.parent is not None:
            attribute = self._parent(entry, list(self.attributes), "an Attribute")
        elif name in self.abilities:
            attribute = self.abilities[name].attribute
        else:
            question = f"Which Attribute does {name} use? Write its Key Attribute: “{name} {rank} (Might)”."
            raise Ambiguity(question, self._attribute_choices(entry))
        before = self.was.ability(name) if self.was else None
        value = rank.applied(f"The Rank of {name}", before.rank if before else None)
        self.abilities[name], self.spellings[key(name)] = Ability(name, value, attribute), name

    def _ask_if_an_augment(self, entry: Entry, name: str, rank: Amount) -> None:
        """Ask about `Cloak +1 (Agility)`, which reads like an Augment but names an Attribute."""
        if rank.meaning != "signed":
            return
        typed = f'"{name}"'
        own_first = sorted(self.abilities.values(), key=lambda each: each.attribute != entry.parent)
        raise Ambiguity(
            f"Is {name} a new Ability, or an Augment? One of those reads “{name} {rank} (Strike)”.",
            [
                *([entry.retyped(f"An Ability at Rank {rank.value}", typed, rank.value)] * (rank.value >= 0)),
                *(
                    Choice(f"An Augment of {each.name}", f"{typed} {rank} ({each.name})")
                    for each in own_first
                ),
            ],
        )

    def _augment(self, entry: Entry) -> None:
        typed, (entry, is_action) = entry, self._without_kind(entry)
        named, bonus, advantage = entry.effect()
        name, quoted = named
        owners = [augment.ability for augment in self._namesakes(entry)]
        if not quoted and not owners and _holds_a_number(name):
            raise run_together(entry.body)
        if entry.parent is not None:
            ability = self._parent(typed, list(self.abilities), "an Ability")
        elif len(owners) == 1:
            ability = owners[0]
        else:
            raise Ambiguity(
                f"Which Ability does {name} belong to? Write it as in “{typed.body} (Strike)”.",
                (Choice(ability, f"{typed.body} ({ability})") for ability in owners or self.abilities),
            )
        limits.within(f"The bonus of {name}", bonus)
        limits.within(f"The Advantage of {name}", advantage, -limits.EXTRA_DICE, limits.EXTRA_DICE)
        augment = Augment(name, ability, bonus, advantage)
        if entry.section is None:
            siblings = [each.name for each in self.sheet.augments if each.ability == ability]
            kind = {None: "", True: "Action ", False: "Augment "}[is_action]
            with typed_in("entries", before=kind):
                entry.ask_if_mistyped(named, augment.effect, siblings)
        stored = self.augments.get(key(self.once.add(augment.label)), augment)
        self.augments[key(augment.label)] = replace(
            augment, name=stored.name, is_action=stored.is_action if is_action is None else is_action
        )

    def _without_kind(self, entry: Entry) -> tuple[Entry, bool | None]:
        """Take off a leading "Action", unless it starts the name of an Augment that the sheet has."""
        return (
            (entry, None)
            if entry.section != "actions" and self._namesakes(entry)
            else entry.kind_of_augment()
        )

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
        if parent in names:
            return parent
        fix = f"Use {listed(names)}, or add it first." if names else "Add it first."
        with typed_in("entries", f"{entry.body} (", ")"):
            return pick(parent, names, f"{quote(parent)} isn't {kind} on this sheet. {fix}")
