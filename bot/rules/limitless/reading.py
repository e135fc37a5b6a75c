"""Reading a LIMITLESS check line: `agility vs 5`, `wisdom vs challenging`, `stat 12`."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from bot.rules import limits
from bot.rules.effects import grammar as effects
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.limitless.line import (
    DIFFICULTIES,
    NO_ADVANTAGE,
    NO_BONUSES,
    NO_SHEET,
    Line,
    Versus,
    parse_difficulty,
    read_difficulty,
)
from bot.rules.limitless.sheet import STATS, Sheet
from bot.rules.lines import phrases
from bot.rules.lines.mentions import ask_if_counted
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.options import CheckOptions, agreed
from bot.rules.lines.targets import skip_versus
from bot.rules.refusal import NeedsSheet, Refusal, listed, quote
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, FILLER, OPENERS
from bot.rules.text.words import Phrase, Words, is_dice, is_signed

EXAMPLE = "agility vs 5"


def read(
    words: Words,
    sheets: Sequence[Sheet],
    options: CheckOptions,
    nameable: Nameable,
    *,
    skips_versus: bool = False,
) -> tuple[Line, str]:
    """Read a line for one sheet, for a whole party's, or for none. Return it, and any remark in it."""
    return _Reader(words, sheets, nameable, skips_versus=skips_versus).read(options)


def add_to_saved(
    saved: Line, words: Words, sheets: Sequence[Sheet], options: CheckOptions, nameable: Nameable
) -> tuple[Line, str]:
    """Return a saved line with the words and options after it, and any remark among them."""
    more, remark = _Reader(words, sheets, nameable, stat=saved.stat).read(options)
    return saved.merged(more), remark


class _Reader:
    def __init__(
        self,
        words: Words,
        sheets: Sequence[Sheet],
        nameable: Nameable,
        *,
        stat: str | int | None = None,
        skips_versus: bool = False,
    ) -> None:
        self.words, self.nameable, self.skips_versus = words, nameable, skips_versus
        self.stats = names.distinct(each.name for sheet in sheets for each in sheet.stats)
        self.burdens = names.distinct(each.name for sheet in sheets for each in sheet.burdens)
        self.actions = {each.name: each for sheet in reversed(sheets) for each in sheet.actions}
        self.stat, self.has_subject = stat, stat is not None
        self.action: str | None = None
        self.versus: Versus | None = None
        counters = names.distinct(each.name for sheet in sheets for each in sheet.counters)
        self.effects = effects.Reader(
            words,
            Vocabulary(numbers=self.stats, counters=counters, conditions=self.burdens, nameable=nameable),
        )
        self.without: list[str] = []
        self.remarks: list[str] = []

    def read(self, options: CheckOptions) -> tuple[Line, str]:
        if options.bonus:
            raise Refusal(NO_BONUSES)
        if options.advantage or options.disadvantage:
            raise Refusal(NO_ADVANTAGE)
        while self.words.next:
            self._read_part()
        stat, versus = self.stat, self.versus
        if options.attribute:
            stat = agreed("attribute", stat, self._stat_named(Phrase(options.attribute, option="attribute")))
        if stat is None:
            raise Refusal(f"Name a Stat, as in {quote(EXAMPLE)}, or give its number: “stat 12 vs 5”.")
        if options.difficulty:
            versus = agreed("difficulty", versus, parse_difficulty(options.difficulty, self.nameable.targets))
        line = Line(
            stat, without=tuple(names.distinct(self.without)), action=self.action, sequel=self.effects.sequel
        )
        if versus:
            line = replace(line, **versus._asdict())
        return line, " ".join(self.remarks)

    def _read_part(self) -> None:
        words, needs_stat = self.words, self.stat is None
        if needs_stat and (exact := words.exact([*self.stats, *self.actions])):
            self._take_name(exact)
        elif self.versus is None and words.take_versus():
            self._read_versus()
        elif self._read_action() or self.effects.read_part(self._effect_on_the_sheet()):
            return
        elif self._take_without():
            self._read_burden()
        elif needs_stat and words.take("stat"):
            self._read_score()
        elif needs_stat and (phrase := phrases.read_name(words, [*self.stats, *self.actions], split=True)):
            self._take_name(phrase)
        elif words.next == "#":
            self.remarks.append(phrases.read_marked_remark(words))
        elif not words.take("2d20", *FILLER):
            self._read_remark()

    def _effect_on_the_sheet(self) -> str | None:
        if self.action:
            return self.actions[self.action].effect
        return "" if self.has_subject else None

    def _take_name(self, phrase: Phrase) -> None:
        """Take the first name of a line, which is a Stat's or an Action's."""
        every = [*self.stats, *self.actions]
        if not (names.similar(phrase.text, self.actions) or names.near(phrase.text, self.actions)):
            self.stat = self._stat_named(phrase)
            return
        with phrase.retyping():
            name = names.pick(
                phrase.text, every, f"{quote(phrase.text)} isn't on the sheet. Use {listed(every)}."
            )
        self.stat, self.action = (name, None) if name in self.stats else (self.actions[name].stat, name)

    def _read_action(self) -> bool:
        """Read an Action after its Stat, as in `strength with long sword`."""
        if self.stat is None or self.action or not self.actions:
            return False
        after = copy(self.words)
        may_be_short = after.take("with") or (len(after.next) > 2 and after.next not in OPENERS)
        after.take("my", "the", "a")
        phrase = after.longest(self.actions) or (
            may_be_short and phrases.read_name(after, self.actions, split=True)
        )
        if not phrase:
            return False
        with phrase.retyping():
            self.action = names.find(phrase.text, self.actions)
        if self.action is None:
            return False
        if self.actions[self.action].stat != self.stat:
            raise Refusal(
                f"{self.action} belongs to {self.actions[self.action].stat}, so it can't be used here."
            )
        self.words.consume(phrase)
        return True

    def _read_versus(self) -> None:
        ask_if_counted(self.words, self.nameable.targets)
        try:
            self.versus = read_difficulty(self.words, self.nameable.targets)
        except Refusal:
            if not self.skips_versus:
                raise
            skip_versus(self.words)

    def _take_without(self) -> bool:
        """Read "without", or a "no" or "and" that leaves a burden out."""
        words = self.words
        if not self.burdens:
            return False
        if words.take("without"):
            return True
        is_negation = words.next == "no" or (words.next == "and" and bool(self.without))
        return is_negation and words.starts(self.burdens, 1) and words.take("no", "and")

    def _read_burden(self) -> None:
        fix = f"Use {listed(self.burdens)}."
        phrase = self.words.longest(self.burdens) or phrases.read_name(self.words, self.burdens, ("and",))
        if phrase is None:
            raise Refusal(f"Name a burden after “without”. {fix}")
        with phrase.retyping():
            missing = f"{quote(phrase.text)} isn't a burden on the sheet. {fix}"
            self.without.append(names.pick(phrase.text, self.burdens, missing))

    def _read_score(self) -> None:
        score = self.words.unsigned()
        if score is None:
            raise Refusal("Give a number after “stat”, as in “stat 12”.")
        self.stat = limits.within("A Stat", score, low=0)

    def _stat_named(self, phrase: Phrase) -> str:
        if not self.stats:
            raise NeedsSheet(
                f"{quote(phrase.text)} needs a sheet with Stats, and none is active here. {NO_SHEET}"
            )
        name = names.exactly(phrase.text, STATS) or quote(phrase.text)
        fix = f"Use {listed(self.stats)}, or /character set."
        with phrase.retyping():
            return names.pick(
                phrase.text, self.stats, f"{name} isn't on the sheet, and a Stat has no default. {fix}"
            )

    def _read_remark(self) -> None:
        _refuse_other_game(self.words)
        remark, is_plain = phrases.read_remark(self.words, self._starts_part)
        others = phrases.number_choices(remark, [("Difficulty ", "vs ")])
        if not others and (not is_plain or names.exactly(remark.bare, DIFFICULTIES)):
            is_plain = False
            others += phrases.against_choices(remark, [*DIFFICULTIES, *self.nameable.targets])
        exact = {
            **{name: f"then {name}" for name in self.nameable.dice if not self.effects.sequel.effects},
            **{name: f"without {name}" for name in self.burdens},
            **{name: f"with {name}" for name in self.actions},
            **dict.fromkeys(self.stats, ""),
        }
        self.remarks.append(remark.checked(phrases.WATCHED, exact, is_plain=is_plain, others=others))

    def _starts_part(self) -> bool:
        targets = [*DIFFICULTIES, *self.nameable.targets]
        if self.words.next == "without" or self.effects.is_part_next():
            return True
        return phrases.starts_shared_part(self.words, targets, has_then=bool(self.effects.sequel.effects))


def _refuse_other_game(words: Words) -> None:
    word = words.ahead(1) if words.next == "with" or words.next.isdecimal() else words.next
    if word in (*ADVANTAGE, *DISADVANTAGE):
        raise Refusal(NO_ADVANTAGE)
    if is_signed(word) or is_dice(word):
        raise Refusal(NO_BONUSES)
    if words.next in ("with", "without", "untrained") and words.ahead(1) not in OPENERS:
        raise Refusal(f"LIMITLESS has no Abilities or Augments. Name one Stat, as in {quote(EXAMPLE)}.")
