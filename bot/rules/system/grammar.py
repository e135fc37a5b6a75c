"""Splitting a line of The System into its parts."""

from copy import copy
from itertools import pairwise

from bot.rules import limits
from bot.rules.effects import grammar as effects
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.lines import phrases
from bot.rules.lines.mentions import ask_if_counted
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.targets import LINKS, skip_versus
from bot.rules.refusal import Refusal, quote
from bot.rules.sheets.scores import Score
from bot.rules.system import advantage, remarks
from bot.rules.system.difficulty import BANDS, read_difficulty
from bot.rules.system.parts import Parts
from bot.rules.system.sheet_names import SheetNames
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, FILLER, HIDING, KEYWORDS, OPENERS
from bot.rules.text.remarks import Remark
from bot.rules.text.words import Phrase, Words, is_dice, is_signed

EXAMPLE = "strike +1 adv vs 12"
_NEGATIONS = ("no", "not", "ignore", "ignoring")
_LONGEST_LABEL = 4  # in words


def split(
    words: Words,
    known: SheetNames,
    nameable: Nameable,
    *,
    has_subject: bool = False,
    skips_versus: bool = False,
) -> Parts:
    """Read the rest of a line.

    With `has_subject`, these are more words for a line that already says what is rolled. With `skips_versus`
    its difficulty is to be replaced, so it need not be one that can still be read.
    """
    reader = _Reader(words, known, nameable, has_subject=has_subject, skips_versus=skips_versus)
    while words.next:
        reader.read_part()
        reader.parts.sequel = reader.effects.sequel
    return reader.parts


class _Reader:
    def __init__(
        self, words: Words, known: SheetNames, nameable: Nameable, *, has_subject: bool, skips_versus: bool
    ) -> None:
        self.words, self.known, self.nameable = words, known, nameable
        self.has_subject, self.skips_versus = has_subject, skips_versus
        self.parts = Parts()
        self.every = [*known.subjects, *known.augments]
        self.extras = [*known.actions, *known.augments]
        self.optional = [*self.extras, *known.conditions]
        vocabulary = Vocabulary(
            numbers=known.numbers,
            counters=known.counters,
            conditions=known.conditions,
            nameable=nameable,
            has_advantage=True,
        )
        self.effects = effects.Reader(words, vocabulary)

    @property
    def is_named(self) -> bool:
        """Whether the line has said what is rolled, after which no new name can follow."""
        return self.has_subject or bool(self.parts.names)

    def read_part(self) -> None:
        words, parts = self.words, self.parts
        if not self.is_named and (exact := words.exact(self.known.subjects)):
            parts.names.append(exact)
        elif words.next == "#" and not words.rest.before and names.starting("#", self.known.subjects):
            parts.names.append(words.until(lambda: words.next in KEYWORDS or words.next[-1].isdecimal()))
        elif words.next == "#":
            parts.remarks.append(phrases.read_marked_remark(words))
        elif not (
            self._read_advantage()
            or self._read_bonus()
            or self._read_keyword()
            or self._read_with_or_without()
            or self._read_name()
        ):
            parts.remarks.append(self._checked(*phrases.read_remark(words, self._starts_part)))

    def _read_advantage(self) -> bool:
        found, parts = advantage.read(self.words), self.parts
        if found is None:
            return False
        word, times = found
        if word in ADVANTAGE:
            parts.advantage = _plus(parts.advantage, times)
        else:
            parts.disadvantage = _plus(parts.disadvantage, times)
        return True

    def _read_bonus(self) -> bool:
        words, parts = self.words, self.parts
        if words.take("3d6"):
            parts.says_3d6 = True
            return True
        if is_dice(words.next):
            raise Refusal(
                f"A Check is 3d6 and flat bonuses, so it can't take {quote(words.next)}. Roll that with "
                "/roll and add what it shows, as in “+3”. Damage goes after “then”, as in “strike then 1d8”."
            )
        if is_signed(words.ahead(1)):
            words.take(*advantage.GLUE)
        if (bonus := words.signed()) is None:
            return False
        parts.bonus = _plus(parts.bonus, limits.within("A bonus", bonus))
        advantage.ask_if_count(words, bonus)
        if label := self._read_label():
            parts.labelled.append(Score(label, bonus))
        return True

    def _read_label(self) -> str:
        """Read the few words after a bonus that say what it is for."""
        words = self.words
        if words.gap != " " or not (self.is_named or self.parts.says_3d6) or self._is_name_next():
            return ""
        run = words.run((",", ";", "-", "and", *_NEGATIONS))
        if not run or len(run) > _LONGEST_LABEL or (words.next in OPENERS - {"for", "from"}):
            return ""
        phrase = run[-1]
        label = self._checked(Remark(phrase.text, phrase.before, phrase.after), is_plain=True)
        words.consume(phrase)
        return names.valid_name(label.removeprefix("for ").removeprefix("from "))

    def _read_keyword(self) -> bool:
        words, parts = self.words, self.parts
        if words.take("untrained"):
            parts.untrained = True
        elif words.take_all("no", "luck") or words.take_all("without", "luck"):
            parts.no_luck = True
        elif not parts.versus and words.take_versus():
            self._read_versus()
        else:
            return self.effects.read_part(self._effect_on_the_sheet()) or words.take("+")
        return True

    def _effect_on_the_sheet(self) -> str | None:
        """Return the Effect of what has been named so far, if it matters to the next word."""
        if self.words.next not in LINKS:
            return None
        typed, known = (each.text for each in (*self.parts.after_with, *self.parts.names)), self.known.effects
        found = (known[name] for each in typed for name in names.starting(each, known))
        return next(found, "" if self.has_subject else None)

    def _read_versus(self) -> None:
        ask_if_counted(self.words, self.nameable.targets)
        try:
            self.parts.versus = read_difficulty(self.words, self.nameable.targets)
        except Refusal:
            if not self.skips_versus:
                raise
            skip_versus(self.words)

    def _read_with_or_without(self) -> bool:
        words = self.words
        if (
            words.next == "with"
            and words.ahead(1) in ("a", "an", "my", "the")
            and words.starts(self.every, 2)
        ):
            words.skip(2)
            self._read_with()
            return True
        is_name = words.starts(self.every, 1) or (
            words.ahead(1) not in OPENERS and bool(names.similar(words.ahead(1), self.every))
        )
        if (
            words.next in _NEGATIONS and (is_name or words.starts(self.known.conditions, 1))
        ) or words.next == "without":
            words.skip()
            self._read_without()
        elif words.next in ("with", "(") and (is_name or not self._is_sentence()):
            words.skip()
            self._read_with()
        else:
            return False
        return True

    def _is_sentence(self) -> bool:
        """Return whether "with" or a bracket carries on in plain English, as in "with my sword"."""
        return self.is_named and (self.words.next == "(" or self.words.ahead(1) in OPENERS)

    def _read_name(self) -> bool:
        """Read the next of the names that may stand side by side. Only the first may be a new one."""
        words, parts = self.words, self.parts
        if self.is_named and words.next in ("and", "&") and self._is_name_next(skipping=1):
            words.skip()
        phrase = words.exact(self.every)
        if phrase is None and (self.is_named or words.starts(self.every, 1)):
            if words.take(*FILLER):
                return True
            if words.next in HIDING and not words.starts(self.every):
                return False
        if phrase is None and (not self.is_named or self._is_name_next()):
            phrase = self._read_unsure_name()
        if phrase:
            parts.names.append(phrase)
        return phrase is not None

    def _read_unsure_name(self) -> Phrase | None:
        words, run = self.words, self.words.run()
        if run and not (names.starting(run[-1].text, self.every) or names.near(run[-1].text, self.every)):
            is_whole = not self.parts.untrained and words.starts(self.every)
            if first := self._first_of_several(run) or (is_whole and words.longest(self.every)):
                return first
        return phrases.read_name(words, () if self.parts.untrained else self.every)

    def _is_name_next(self, skipping: int = 0) -> bool:
        """Return whether a name from the sheet comes next. "Might" may also be opening a sentence."""
        words = self.words
        if skipping or words.starts(self.every):
            return words.starts(self.every, skipping) or bool(
                names.starting(words.ahead(skipping), self.every)
            )
        run = words.run()
        if len(words.next) == 1:  # too little to go by, and another bot's switch as likely
            return False
        is_one = run and (names.starting(run[-1].text, self.every) or names.near(run[-1].text, self.every))
        return words.next not in OPENERS and bool(is_one or self._several(run))

    def _first_of_several(self, run: list[Phrase]) -> Phrase | None:
        first = self._several(run)
        return self.words.consume(first) if first else None

    def _several(self, run: list[Phrase]) -> Phrase | None:
        """Find the first name of a run of words, if the word after it starts a name too."""
        for first, longer in reversed(list(pairwise(run))):
            following = longer.text[len(first.text) :].strip(" ,;.").lower()
            is_next = following in ("and", "no") or (
                len(following) > 2 and following not in OPENERS and names.starting(following, self.every)
            )
            if is_next and names.starting(first.text, self.every):
                return first
        return None

    def _read_with(self) -> None:
        words, usable = self.words, [*self.known.attributes, *self.extras]
        while phrase := self._read_listed(usable):
            self.parts.after_with.append(phrase)
            if not (words.next == "and" and self._is_name_next(skipping=1) and words.take("and")):
                return
        if words.next != "no":
            raise Refusal("Name an Attribute or Action after “with”, as in “strike with luck”.")

    def _read_without(self) -> None:
        words = self.words
        augment = self._read_listed(self.optional)
        if augment is None:
            raise Refusal("Name an Augment after “without”, as in “strike without keen edge”.")
        while augment:
            self.parts.without.append(augment)
            if words.take("and", "or"):
                augment = self._read_listed(self.optional)
            else:
                augment = words.exact([*self.known.augments, *self.known.conditions], ("and", ","))

    def _read_listed(self, usable: list[str]) -> Phrase | None:
        words, until = self.words, ("and", "or", "no", ",")
        if phrase := words.exact(usable, (*until, *OPENERS)):
            return phrase
        ahead = copy(words)
        if (phrase := ahead.longest(usable)) and ahead.starts(self.every):  # as in "with luck feint"
            return words.consume(phrase)
        return phrases.read_name(words, usable, until)

    def _starts_part(self) -> bool:
        words = self.words
        if words.next in ("with", "without", "no") and words.ahead(1) not in OPENERS:
            following = words.ahead(1)
            is_name = len(following) > 2 and names.starting(
                following, [*self.known.attributes, *self.optional]
            )
            if is_name or (words.next == "with" and following in advantage.EITHER):
                return True
        is_counted = words.next.isdecimal() and words.ahead(1) in advantage.EITHER
        if words.last(1).text.lower() in HIDING and words.starts(self.every) and not self.is_named:
            return True
        targets, has_then = [*BANDS, *self.nameable.targets], bool(self.effects.sequel.effects)
        return (
            is_counted
            or self.effects.is_part_next()
            or phrases.starts_shared_part(words, targets, has_then=has_then)
        )

    def _checked(self, remark: Remark, is_plain: bool) -> str:
        return remarks.checked(remark, self.parts, self.known, self.nameable, is_plain=is_plain)


def _plus(so_far: int | None, more: int) -> int:
    return more if so_far is None else so_far + more
