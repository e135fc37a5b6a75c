"""The LIMITLESS check line: `agility vs 5`, `wisdom vs challenging`, `stat 12`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import limits
from bot.rules.limitless.sheet import DIFFICULTY, STATS, Sheet
from bot.rules.lines import phrases
from bot.rules.lines.options import NO_OPTIONS, CheckOptions, agreed, whole_option
from bot.rules.lines.targets import NO_TARGETS, Target, Targets, read_named
from bot.rules.refusal import Refusal, listed, quote
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, FILLER, OPENERS, VERSUS
from bot.rules.text.words import Phrase, Words, is_dice, is_signed

EXAMPLE = "agility vs 5"
DIFFICULTIES = {"Standard": 1, "Difficult": 3, "Challenging": 8, "Daunting": 11}
NO_ADVANTAGE = "LIMITLESS has no Advantage or Disadvantage. Circumstances change the Difficulty: “vs 5”."
NO_BONUSES = "LIMITLESS has no bonuses: each die is compared with the Stat. Change the Difficulty: “vs 5”."
NO_SHEET = "Make one with /character create, choose one with /character use, or roll a bare “stat 12”."


@dataclass(frozen=True)
class Line:
    """A Check as it was asked for: a Stat by name or by number, and the Difficulty if one was given."""

    stat: str | int
    difficulty: int | None = None
    target: Target | None = None
    then: str = ""  # free dice to roll on a success, even a partial one
    without: tuple[str, ...] = ()  # burdens that are left out
    rules: Literal["limitless"] = "limitless"

    @property
    def bare(self) -> bool:
        """Whether it names no Stat from a sheet."""
        return isinstance(self.stat, int)

    def without_difficulty(self) -> "Line":
        return replace(self, difficulty=None)

    def amended(self, bonus: int, difficulty: str) -> "Line":
        if bonus:
            raise Refusal(NO_BONUSES)
        return replace(self, difficulty=parse_difficulty(difficulty)[0])

    def __str__(self) -> str:
        stat = f"Stat {self.stat}" if self.bare else str(self.stat)
        stat += "".join(f" without {name}" for name in self.without)
        versus = self.target.name if self.target else self.difficulty
        return (
            stat + ("" if versus is None else f" vs {versus}") + (f" then {self.then}" if self.then else "")
        )


def read(
    text: str, sheets: Sequence[Sheet], options: CheckOptions = NO_OPTIONS, targets: Targets = NO_TARGETS
) -> tuple[Line, str]:
    """Read a line for one sheet, for a whole party's, or for none. Return it, and any remark in it."""
    if options.advantage or options.disadvantage or options.bonus:
        raise Refusal(NO_BONUSES if options.bonus else NO_ADVANTAGE)
    known = names.distinct(stat.name for sheet in sheets for stat in sheet.stats)
    stat: str | int | None = None
    versus, then, remarks, without = None, "", [], list[str]()
    burdens = names.distinct(each.name for sheet in sheets for each in sheet.burdens)
    words = Words(text)
    while words.next:
        if stat is None and (exact := words.exact(known)):
            stat = _stat(exact, known)
        elif versus is None and words.take_versus():
            versus = _read_difficulty(words, targets)
        elif not then and phrases.take_then(words):
            then = phrases.read_then(words)
        elif (
            burdens
            and (words.next == "without" or words.starts(burdens, 1))
            and words.take("without", "no", *["and"] * bool(without))
        ):
            without.append(_read_burden(words, burdens))
        elif stat is None and words.take("stat"):
            stat = _read_score(words)
        elif stat is None and (phrase := phrases.read_name(words, known, split=True)):
            stat = _stat(phrase, known)
        elif not words.take("2d20", *FILLER):
            remarks.append(_read_remark(words, known, targets, has_then=bool(then)))

    in_option = _stat(Phrase(options.attribute, option="attribute"), known) if options.attribute else None
    stat = agreed("attribute", stat, in_option)
    if stat is None:
        raise Refusal(f"Name a Stat, as in {quote(EXAMPLE)}, or give its number: “stat 12 vs 5”.")
    given = parse_difficulty(options.difficulty, targets) if options.difficulty else None
    difficulty, target = agreed("difficulty", versus, given) or (None, None)
    return Line(stat, difficulty, target, then, tuple(names.distinct(without))), " ".join(remarks)


def parse_difficulty(text: str, targets: Targets = NO_TARGETS) -> tuple[int, Target | None]:
    with whole_option(text, "5 or challenging") as words:
        return _read_difficulty(words, targets)


def _read_difficulty(words: Words, targets: Targets) -> tuple[int, Target | None]:
    words.take(*VERSUS)
    if (number := words.unsigned()) is not None:
        return limits.within("A Difficulty", number, low=0), None
    fix = f"Give a number from 0 up, an NPC in the turn order, or {listed(list(DIFFICULTIES))}."
    named = read_named(words, DIFFICULTIES, targets, DIFFICULTY, fix)
    return (DIFFICULTIES[named], None) if isinstance(named, str) else (named.number(DIFFICULTY), named.target)


def _read_burden(words: Words, burdens: list[str]) -> str:
    fix = f"Use {listed(burdens)}."
    phrase = words.longest(burdens) or phrases.read_name(words, burdens, ("and",))
    if phrase is None:
        raise Refusal(f"Name a burden after “without”. {fix}")
    with phrase.retyping():
        return names.pick(phrase.text, burdens, f"{quote(phrase.text)} isn't a burden on the sheet. {fix}")


def _read_score(words: Words) -> int:
    score = words.unsigned()
    if score is None:
        raise Refusal("Give a number after “stat”, as in “stat 12”.")
    return limits.within("A Stat", score, low=0)


def _stat(phrase: Phrase, known: list[str]) -> str:
    if not known:
        raise Refusal(f"{quote(phrase.text)} needs a sheet with Stats, and none is active here. {NO_SHEET}")
    name = names.exactly(phrase.text, STATS) or quote(phrase.text)
    missing = f"{name} isn't on the sheet, and a Stat has no default. Use {listed(known)}, or /character set."
    with phrase.retyping():
        return names.pick(phrase.text, known, missing)


def _read_remark(words: Words, known: list[str], targets: Targets, *, has_then: bool) -> str:
    if words.next == "#":
        return phrases.read_marked_remark(words)
    _refuse_other_game(words)
    named = [*DIFFICULTIES, *targets]
    remark, is_plain = phrases.read_remark(
        words, lambda: words.next == "without" or phrases.starts_shared_part(words, named, has_then=has_then)
    )
    others = phrases.number_choices(remark, [("Difficulty ", "vs ")])
    if not others and (not is_plain or names.exactly(remark.bare, DIFFICULTIES)):
        is_plain = False
        others.append(phrases.against_choice(remark))
    return remark.checked(phrases.WATCHED, dict.fromkeys(known, ""), is_plain=is_plain, others=others)


def _refuse_other_game(words: Words) -> None:
    word = words.ahead(words.next == "with" or words.next.isdecimal())
    if word in (*ADVANTAGE, *DISADVANTAGE):
        raise Refusal(NO_ADVANTAGE)
    if is_signed(word) or is_dice(word):
        raise Refusal(NO_BONUSES)
    if words.next in ("with", "without", "untrained") and words.ahead(1) not in OPENERS:
        raise Refusal(f"LIMITLESS has no Abilities or Augments. Name one Stat, as in {quote(EXAMPLE)}.")
