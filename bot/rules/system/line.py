"""The System's check line: `dueling with guile +1 adv 2 without feint vs hard`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.rules import limits, names
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote
from bot.rules.system.difficulty import Difficulty, parse_difficulty, read_difficulty
from bot.rules.system.sheet import Sheet, written_advantage
from bot.rules.words import (
    ADVANTAGE,
    DISADVANTAGE,
    HIDING,
    NO_OPTIONS,
    VERSUS,
    CheckOptions,
    Phrase,
    Words,
    agreed,
)

EXAMPLE = "strike +1 adv vs 12"
NO_SHEET = "Make one with /character create, choose one with /character use, or roll a bare “+5 vs 12”."


@dataclass(frozen=True)
class Line:
    """A Check as it was asked for, in the sheets' own spelling, before any one sheet's numbers are added."""

    ability: str | None = None
    attribute: str | None = None
    untrained: bool = False
    key_attribute: str | None = None  # the Attribute for anyone who lacks the Ability
    bonus: int = 0
    advantage: int = 0
    disadvantage: int = 0
    without: tuple[str, ...] = ()
    difficulty: Difficulty | None = None
    rules: Literal["system"] = "system"

    @property
    def bare(self) -> bool:
        """Whether it takes nothing from a sheet."""
        return not (self.ability or self.attribute)

    def without_difficulty(self) -> "Line":
        return replace(self, difficulty=None)

    def amended(self, bonus: int, difficulty: str) -> "Line":
        line = replace(self, bonus=limits.within("A bonus", self.bonus + bonus))
        return replace(line, difficulty=parse_difficulty(difficulty)) if difficulty else line

    def __str__(self) -> str:
        """Return the line in its plainest form, which reads back as itself."""
        parts = [
            "untrained" if self.untrained else "",
            " with ".join(filter(None, (self.ability, self.attribute))),
            f"{self.bonus:+}" if self.bonus or self.bare else "",
            written_advantage("adv", self.advantage),
            written_advantage("dis", self.disadvantage),
            *(f"without {augment}" for augment in self.without),
            f"vs {self.difficulty}" if self.difficulty else "",
        ]
        return " ".join(filter(None, parts))


def read(text: str, sheets: Sequence[Sheet], options: CheckOptions = NO_OPTIONS) -> Line:
    """Read a line for one sheet, for a whole party's, or for none."""
    known = _SheetNames(sheets)
    parts = _Parts()
    words = Words(text)
    while words.next:
        parts.read_part(words, known)

    bonus = agreed("bonus", parts.bonus, options.bonus)
    difficulty = parse_difficulty(options.difficulty) if options.difficulty else None
    line = Line(
        bonus=limits.within("A bonus", bonus or 0),
        advantage=limits.within("Advantage", agreed("advantage", parts.advantage, options.advantage) or 0, 0),
        disadvantage=limits.within(
            "Disadvantage", agreed("disadvantage", parts.disadvantage, options.disadvantage) or 0, 0
        ),
        difficulty=agreed("difficulty", parts.difficulty, difficulty),
        attribute=agreed(
            "attribute",
            known.attribute(parts.attribute) if parts.attribute else None,
            known.attribute(Phrase(options.attribute, option="attribute")) if options.attribute else None,
        ),
    )
    if parts.subject:
        with parts.subject.retyping():
            line = known.subject(parts.subject.text, line, untrained=parts.untrained)
    elif line.bare and bonus is None:
        raise Refusal(f"Name an Ability or Attribute, as in {quote(EXAMPLE)}, or give a bonus: “+5 vs 12”.")
    return replace(line, without=tuple(names.distinct(known.augment(each, line) for each in parts.without)))


class _SheetNames:
    """The names on the sheets that a line is read for."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self.attributes = names.distinct(score.name for sheet in sheets for score in sheet.attributes)
        self.abilities = names.distinct(ability.name for sheet in sheets for ability in sheet.abilities)
        self.augments = [augment for sheet in sheets for augment in sheet.augments]

    def attribute(self, phrase: Phrase) -> str:
        self._need_sheet(phrase.text)
        missing = f"{quote(phrase.text)} isn't an Attribute. Use {listed(self.attributes)}."
        if names.exactly(phrase.text, (augment.name for augment in self.augments)):
            missing = f"{quote(phrase.text)} is an Augment, and those apply by themselves. Drop that “with”."
        with phrase.retyping():
            return names.pick(phrase.text, self.attributes, missing)

    def augment(self, phrase: Phrase, line: Line) -> str:
        ability = "" if line.untrained else names.key(line.ability or "")
        own = names.distinct(each.name for each in self.augments if names.key(each.ability) == ability)
        has = f"It has {listed(own, 'and')}." if own else "It has none, so drop “without”."
        with phrase.retyping():
            return names.pick(phrase.text, own, f"{quote(phrase.text)} isn't an Augment of this Check. {has}")

    def subject(self, typed: str, line: Line, *, untrained: bool) -> Line:
        self._need_sheet(typed)
        everything = names.distinct([*self.abilities, *self.attributes])
        found = (names.exactly if untrained else names.find)(typed, everything)
        if found and found not in self.abilities:
            if line.attribute not in (None, found):
                raise Refusal(f"A Check adds one Attribute, so roll either {found} or {line.attribute}.")
            return replace(line, attribute=found)
        if found and not untrained:
            return replace(line, ability=found, key_attribute=None if line.attribute else self._usual(found))
        label = found or names.valid_name(typed.capitalize() if typed.islower() else typed)
        close = [] if untrained else names.near(typed, self.abilities if line.attribute else everything)
        if close:
            raise Ambiguity(
                f"{quote(typed)} isn't on the sheet. Did you mean {listed(close)}?",
                [*names.as_choices(close), Choice(f"No, {label} Untrained", f"untrained {label}")],
            )
        if not untrained:
            _refuse_extra_words(typed, label, self.abilities if line.attribute else everything)
        if line.attribute is None:
            why = "is to be rolled Untrained" if untrained else "isn't on the sheet, so it is Untrained"
            raise self._which_attribute(f"{label} {why}.", label)
        return replace(line, ability=label, untrained=untrained)

    def _usual(self, name: str) -> str | None:
        abilities = [sheet.ability(name) for sheet in self.sheets]
        if all(abilities):
            return None
        usual = names.distinct(ability.attribute for ability in abilities if ability)
        if len(usual) > 1:
            raise self._which_attribute(f"Some lack {name}, and the rest use {listed(usual)} for it.", name)
        return usual[0]

    def _which_attribute(self, why: str, label: str) -> Ambiguity:
        return Ambiguity(
            f"{why} Which Attribute? You can type it too: “{label} with Agility”.",
            (Choice(attribute, f"{label} with {attribute}") for attribute in self.attributes),
        )

    def _need_sheet(self, typed: str) -> None:
        if not self.sheets:
            raise Refusal(f"{quote(typed)} needs a sheet, and no character is active here. {NO_SHEET}")


@dataclass
class _Parts:
    """The parts of a line, with its names still as typed."""

    subject: Phrase | None = None
    attribute: Phrase | None = None
    untrained: bool = False
    bonus: int | None = None
    advantage: int | None = None
    disadvantage: int | None = None
    difficulty: Difficulty | None = None
    without: list[Phrase] = field(default_factory=list)

    def read_part(self, words: Words, known: _SheetNames) -> None:
        if not self.subject and (exact := words.exact([*known.abilities, *known.attributes])):
            self.subject = exact
        elif (bonus := words.signed()) is not None:
            self.bonus = (self.bonus or 0) + limits.within("A bonus", bonus)
        elif words.take(*ADVANTAGE):
            self.advantage = (self.advantage or 0) + _times(words)
        elif words.take(*DISADVANTAGE):
            self.disadvantage = (self.disadvantage or 0) + _times(words)
        elif words.take("untrained"):
            self.untrained = True
        elif not self.difficulty and words.take(*VERSUS):
            self.difficulty = read_difficulty(words)
        elif words.take("with", "("):
            self._read_with(words, known)
        elif words.take("without"):
            self._read_without(words, [augment.name for augment in known.augments])
        elif not self.subject and (subject := words.name(())):
            self.subject = subject
        else:
            raise words.stray(EXAMPLE)

    def _read_with(self, words: Words, known: _SheetNames) -> None:
        attribute = words.name(known.attributes)
        if attribute and self.attribute:
            raise Refusal("A Check adds one Attribute, so say “with” once.")
        # "strike with advantage" is plain English for "strike advantage".
        if not attribute and words.next not in (*ADVANTAGE, *DISADVANTAGE):
            raise Refusal("Name an Attribute after “with”, as in “strike with luck”.")
        self.attribute = attribute or self.attribute

    def _read_without(self, words: Words, augments: list[str]) -> None:
        until = ("and", ",")
        augment = words.name(augments, until)
        if augment is None:
            raise Refusal("Name an Augment after “without”, as in “strike without keen edge”.")
        while augment:
            self.without.append(augment)
            if words.take("and"):
                return self._read_without(words, augments)
            augment = words.exact(augments, until)
        return None


def _refuse_extra_words(typed: str, label: str, known: list[str]) -> None:
    """Stop words that stand beside a name from being dropped, or from turning it into an Untrained Check."""
    *others, last = typed.lower().split()
    if others and last in HIDING:
        raise Refusal(f"{quote(last)} doesn't hide a roll. Take it out, and use the audience option.")
    if split := names.with_extra_words(typed, known):
        raise Ambiguity(
            f"{names.unplaced(*split)} “without” leaves an Augment out, and a remark goes in the note.",
            [Choice(f"Roll {label} Untrained", f"untrained {label}")],
        )


def _times(words: Words) -> int:
    """Read the count after "adv" or "dis". In "adv, 12" there is none."""
    times = None if {",", ";"} & set(words.gap) else words.unsigned()
    return 1 if times is None else times
