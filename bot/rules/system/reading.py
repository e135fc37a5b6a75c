"""Reading a line of The System: what its names are on the sheets, and what its parts come to."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.options import CheckOptions, agreed
from bot.rules.lines.phrases import WATCHED
from bot.rules.refusal import Ambiguity, Choice, NeedsSheet, Refusal, listed, quote
from bot.rules.system.difficulty import parse_difficulty
from bot.rules.system.grammar import EXAMPLE, split
from bot.rules.system.line import NO_SHEET, Line
from bot.rules.system.parts import Parts
from bot.rules.system.sheet import EVASION, Sheet
from bot.rules.system.sheet_names import SheetNames
from bot.rules.text import names
from bot.rules.text.keywords import HIDING
from bot.rules.text.remarks import mentioned
from bot.rules.text.words import Phrase, Words


def read(
    words: Words,
    sheets: Sequence[Sheet],
    options: CheckOptions,
    nameable: Nameable,
    *,
    skips_versus: bool = False,
) -> tuple[Line, str]:
    """Read a line for one sheet, for a whole party's, or for none. Return it, and any remark in it."""
    known = SheetNames.of(sheets)
    parts = split(words, known, nameable, skips_versus=skips_versus)
    line = _Namer(known, parts, options.attribute).applied_to(numbers_of(parts, options, nameable))
    if line.bare and parts.bonus is None and options.bonus is None and not parts.says_3d6:
        raise Refusal(f"Name an Ability or Attribute, as in {quote(EXAMPLE)}, or give a bonus: “+5 vs 12”.")
    return line, " ".join(parts.remarks)


def numbers_of(parts: Parts, options: CheckOptions, nameable: Nameable) -> Line:
    """Return all of a line but its names, with the options that say the same things."""

    def number(what: str, in_line: int | None, in_option: int | None) -> int:
        given = agreed(what, in_line, in_option)
        return 0 if given is None else given

    in_option = parse_difficulty(options.difficulty, nameable.targets) if options.difficulty else None
    difficulty, target, others = agreed("difficulty", parts.versus, in_option) or (None, None, ())
    return Line(
        bonus=limits.within("A bonus", number("bonus", parts.bonus, options.bonus)),
        advantage=limits.within("Advantage", number("advantage", parts.advantage, options.advantage), 0),
        disadvantage=limits.within(
            "Disadvantage", number("disadvantage", parts.disadvantage, options.disadvantage), 0
        ),
        difficulty=difficulty,
        no_luck=parts.no_luck,
        target=target,
        others=others,
        sequel=parts.sequel,
        labelled=tuple(parts.labelled),
    )


class _Namer:
    """Sorts a line's names into its one Ability, its one Attribute, and its Actions."""

    def __init__(self, known: SheetNames, parts: Parts, attribute_option: str | None) -> None:
        self.known, self.parts = known, parts
        self.attribute: str | None = None
        self.extras: list[tuple[Phrase, str]] = []  # Actions, and any Augments that were named
        for phrase in parts.after_with:
            self._add(phrase, self._after_with(phrase))
        if attribute_option:
            in_option = self._after_with(Phrase(attribute_option, option="attribute"))
            if in_option not in known.attributes:
                raise Refusal(f"{in_option} isn't an Attribute. Name it in the line.")
            self.attribute = agreed("attribute", self.attribute, in_option)

    def applied_to(self, line: Line) -> Line:
        known, parts = self.known, self.parts
        subject = self._sort_names()
        if subject:
            with subject.retyping():
                line = self._with_subject(line, subject.text)
        elif self.extras:
            line = self._with_ability(line, self._ability_of(*self.extras[0]))
        own = known.belonging_to(None if line.untrained else line.ability)
        for _, name in self.extras:
            if not names.exactly(name, own):
                raise Refusal(
                    f"{name} belongs to {listed(known.abilities_with(name))}, so it can't be used here."
                )
        actions = names.distinct(name for _, name in self.extras if name in known.actions)
        without = names.distinct(left_out(known, parts, line))
        return replace(line, attribute=self.attribute, actions=tuple(actions), without=tuple(without))

    def _sort_names(self) -> Phrase | None:
        """Set aside the Attributes and Actions among the names, and return the Ability's, if there is one."""
        known, subject = self.known, None
        for at, phrase in enumerate(self.parts.names):
            self._need_sheet(phrase.text)
            candidates = names.distinct([*known.subjects, *known.augments]) if at else known.subjects
            with phrase.retyping():
                if at:
                    found: str | None = names.pick(
                        phrase.text, candidates, f"I can't place {quote(phrase.text)}."
                    )
                else:
                    found = (names.exactly if self.parts.untrained else names.find)(phrase.text, candidates)
            if found and found not in known.abilities:
                self._add(phrase, found)
            elif subject:
                raise Refusal(f"A Check adds one Ability, so roll either {subject.text} or {phrase.text}.")
            else:
                subject = phrase
        return subject

    def _add(self, phrase: Phrase, name: str) -> None:
        if name not in self.known.attributes:
            self.extras.append((phrase, name))
        elif self.attribute not in (None, name):
            raise Refusal(f"A Check adds one Attribute, so roll either {name} or {self.attribute}.")
        else:
            self.attribute = name

    def _after_with(self, phrase: Phrase) -> str:
        self._need_sheet(phrase.text)
        known = self.known
        usable = names.distinct([*known.attributes, *known.actions])
        missing = f"{quote(phrase.text)} isn't an Attribute or Action. Use {listed(usable)}."
        with phrase.retyping():
            return names.exactly(phrase.text, [*usable, *known.augments]) or names.pick(
                phrase.text, usable, missing
            )

    def _with_subject(self, line: Line, typed: str) -> Line:
        known, untrained = self.known, self.parts.untrained
        found = (names.exactly if untrained else names.find)(typed, known.abilities)
        if found and not untrained:
            return self._with_ability(line, found)
        if not untrained and names.exactly(typed, [EVASION]):
            raise Refusal("Evasion is never rolled: it is the DT of attacks on you. To dodge, roll Agility.")
        label = found or names.valid_name(typed.capitalize() if typed.islower() else typed)
        meant = [*known.abilities, *known.actions] if self.attribute else known.subjects
        if not untrained and (close := names.near(typed, meant)):
            raise Ambiguity(
                f"{quote(typed)} isn't on the sheet. Did you mean {listed(close)}?",
                [*names.as_choices(close), Choice(f"No, {label} Untrained", f"untrained {label}")],
            )
        if not untrained:
            _ask_about_extra_words(typed, label, meant)
        if self.attribute is None:
            why = "is to be rolled Untrained" if untrained else "isn't on the sheet, so it is Untrained"
            raise self._which_attribute(f"{label} {why}.", label)
        return replace(line, ability=label, untrained=untrained)

    def _with_ability(self, line: Line, name: str) -> Line:
        abilities = [sheet.ability(name) for sheet in self.known.sheets]
        if self.attribute or all(abilities):
            return replace(line, ability=name)
        keys = names.distinct(ability.attribute for ability in abilities if ability)
        if len(keys) > 1:
            raise self._which_attribute(f"Some lack {name}, and the rest use {listed(keys)} for it.", name)
        return replace(line, ability=name, key_attribute=keys[0])

    def _ability_of(self, phrase: Phrase, action: str) -> str:
        first, *others = abilities = self.known.abilities_with(action)
        if others:
            with phrase.retyping():
                choices = [Choice(ability, f"{action} {ability}") for ability in abilities]
                raise Ambiguity(f"{action} belongs to {listed(abilities, 'and')}. Which one?", choices)
        return first

    def _which_attribute(self, why: str, label: str) -> Ambiguity:
        return Ambiguity(
            f"{why} Which Attribute? You can type it too: “{label} with Agility”.",
            (Choice(attribute, f"{label} with {attribute}") for attribute in self.known.attributes),
        )

    def _need_sheet(self, typed: str) -> None:
        if not self.known.sheets:
            raise NeedsSheet(f"{quote(typed)} needs a sheet, and no character is active here. {NO_SHEET}")


def left_out(known: SheetNames, parts: Parts, line: Line) -> list[str]:
    """Return the Augments and conditions that follow "without"."""
    if not parts.without:
        return []
    own = names.distinct([*known.belonging_to(None if line.untrained else line.ability), *known.conditions])
    has = f"It has {listed(own, 'and')}." if own else "It has none, so drop “without”."
    found = []
    for phrase in parts.without:
        with phrase.retyping():
            found.append(
                names.pick(
                    phrase.text,
                    own,
                    f"{quote(phrase.text)} isn't an Augment or condition of this Check. {has}",
                )
            )
    return found


def _ask_about_extra_words(typed: str, label: str, known: list[str]) -> None:
    """Stop words that stand beside a name from being dropped, or from turning it into an Untrained Check."""
    words = typed.split()
    untrained = [Choice(f"Roll {label} Untrained", f"untrained {label}")]
    if hiding := [word for word in words if word.lower() in HIDING]:
        raise Ambiguity(
            f"{quote(hiding[0])} doesn't hide a roll. Take it out, and use the audience option.", untrained
        )
    if found := names.with_extra_words(typed, known):
        advice = "“without” leaves an Augment out, and a remark goes last, after a comma."
        raise Ambiguity(f"{names.unplaced(*found)} {advice}", untrained)
    keywords = [word for word in words[1:] if len(word) > 4 and names.misspelt(word, WATCHED)]
    if inside := [*keywords, *(said for said, _ in mentioned(words, known))]:
        raise Ambiguity(
            f"I can't place {quote(inside[0])} in {quote(typed)}. Is that all one name?", untrained
        )
