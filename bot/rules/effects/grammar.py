"""The one reader of Effects and costs, for both games' lines, for sheets, and for /roll."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from bot.rules import limits
from bot.rules.effects import amounts, conditions
from bot.rules.effects.amounts import COSTS, DAMAGE
from bot.rules.effects.values import CLAUSES, Effect, Sequel, When
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.lines import phrases, several
from bot.rules.lines.targets import LINKS, Target
from bot.rules.refusal import Refusal, listed, quote
from bot.rules.sheets.status import USUAL_COUNTERS
from bot.rules.sheets.writing import entry_name
from bot.rules.text import names
from bot.rules.text.keywords import KEYWORDS, OPENERS
from bot.rules.text.words import Words, is_dice

_NOBODY_ON_A_SHEET = "An Effect on a sheet goes to the target, or “on me”. Name anyone else when you roll."
_JOINING = ("and", "&", "but")  # as in "and then" or "but costs"
_LINKS = {"damage": ("on", "to"), "healing": LINKS, "condition": ("on",)}  # as in "on Jerra"


def read_whole(text: str, vocabulary: Vocabulary) -> Sequel:
    """Read a text that holds nothing but Effects and a cost."""
    words = Words(text)
    reader = Reader(words, vocabulary)
    reader.read_parts()
    if words.next:
        raise Refusal(
            f"I can't place {quote(words.rest.text)}. An Effect reads like "
            "“then 1d8+2 and Prone costs 3 Mana”, or “then heal 1d8”."
        )
    return reader.sequel


_HEALS_SOMEONE = re.compile(r"(?i)heals? (?:(?!and )\S+ )+\d*d\d")
_HALF_ON_A_MISS = re.compile(r"(?i)\b(?:else|or|miss|fail|failure)\W+half\b|\bhalf\b.* (?:miss|fail|save)")


class Reader:
    """Reads the parts of a line that say what follows its Check, wherever they stand."""

    def __init__(self, words: Words, vocabulary: Vocabulary) -> None:
        self.sequel = Sequel()
        self._words, self._known = words, vocabulary

    def read_parts(self) -> None:
        """Read as many parts as come next."""
        while self.read_part():
            pass

    def read_part(self, on_the_sheet: str | None = None) -> bool:
        """Read the next part if it is one of these.

        `on jerra` can stand alone if what is rolled has an Effect `on_the_sheet`, or may have ("").
        """
        words = self._words
        if _after_joining(words).next == "else":
            self._refuse_half()
        if left_out := self._left_out():
            words.skip(2)
            if left_out == "cost":
                self.sequel = replace(self.sequel, without_cost=True)
            else:
                self.sequel = replace(self.sequel, without_effect=True)
        elif when := self._clause_next():
            words.take(*_JOINING)
            words.skip()
            self.read_clause(when)
        elif on_the_sheet is not None and not self.sequel.on and (whom := self._read_on_alone(on_the_sheet)):
            self.sequel = replace(self.sequel, on=whom)
        else:
            return False
        return True

    def is_part_next(self) -> bool:
        """Return whether a remark ends here."""
        words, after = self._words, _after_joining(self._words)
        if after.take("then", "else", "otherwise"):
            return bool(self._clause_next()) and self._is_effect_next(after, follows_and=False)
        return (words.next == "without" and bool(self._left_out())) or self._clause_next() == "costs"

    def read_clause(self, when: When) -> None:
        """Read one or more Effects, with "and" between them."""
        words = self._words
        self._add(self._read_cost() if when == "costs" else self._read_effect(when))
        while self._is_another_next(when):
            words.take("and", "&")
            self._add(self._read_cost() if when == "costs" else self._read_effect(when))
        if when == "else":
            self._refuse_doubtful_then()

    def _refuse_doubtful_then(self) -> None:
        """Refuse `else 2d6 and then Prone`, which may go on with the failure or turn to a success."""
        words = self._words
        may_go_on = words.next != "then" or bool(self.sequel.clause("then"))
        if may_go_on and self._clause_next() == "then" and not _after_joining(words).is_outcome_next:
            raise _which_outcome(words.rest.text)

    def _is_another_next(self, when: When) -> bool:
        """Return whether "and" brings in another. After only a comma, a condition may be a remark."""
        words, following = self._words, copy(self._words)
        if following.take("and", "&"):
            return (
                following.next.isdecimal()
                if when == "costs"
                else self._is_effect_next(following, follows_and=True)
            )
        if when != "costs" and "," in words.gap and self._is_effect_next(words, follows_and=False):
            raise conditions.effect_or_remark(words.rest)
        return False

    def _add(self, effect: Effect) -> None:
        effects = (*self.sequel.effects, effect)
        limits.at_most("Effects and costs in a line", effects, limits.EFFECTS)
        self.sequel = replace(
            self.sequel, effects=tuple(sorted(effects, key=lambda each: CLAUSES.index(each.when)))
        )

    def _left_out(self) -> str:
        words = self._words
        if words.next not in ("without", "no"):
            return ""
        following = words.ahead(1).removesuffix("s")
        return following if following in ("effect", "cost") else ""

    def _clause_next(self) -> When | None:
        """Return the clause that the next word opens. In "then I run" or "at any cost" it opens none."""
        words = _after_joining(self._words)
        if words.next not in ("then", "else", "otherwise", *COSTS, *DAMAGE):
            return None
        after = copy(words)
        after.skip()
        if words.is_outcome_next and not after.next:
            return None
        if words.next in COSTS:
            return "costs" if after.next.isdecimal() and not self.sequel.clause("costs") else None
        when: When = "else" if words.next in ("else", "otherwise") else "then"
        if words.next in DAMAGE:
            return when if is_dice(after.next) and not self.sequel.clause(when) else None
        if self.sequel.clause(when):  # as in "then 1d8, and on a hit Prone"
            return when if self._is_effect_next(after, follows_and=False) else None
        is_notation = not (
            after.next.isalpha() or after.next == '"' or "'" in after.next or "-" in after.next[1:]
        )
        return when if is_notation or self._is_effect_next(after, follows_and=False) else None

    def _is_effect_next(self, words: Words, *, follows_and: bool) -> bool:
        if amounts.is_next(words, self._known):
            return True
        return conditions.is_next(
            words,
            self._known.conditions,
            self._known.numbers,
            is_sure=self._known.is_on_a_sheet,
            asks=follows_and,
        )

    def _read_effect(self, when: When) -> Effect:
        words = self._words
        if not words.next:
            raise Refusal(f"Give dice after {quote(words.last(1).text)}, as in “{when} 1d8+2”.")
        is_for_a_miss = when == "else" and "miss" in words.last(1).text.lower() and words.next != "take"
        is_word = words.next[0].isalpha() or words.next == '"'
        if is_word and not amounts.is_next(words, self._known):
            if self._known.is_on_a_sheet and _HEALS_SOMEONE.match(words.rest.text):
                raise Refusal(_NOBODY_ON_A_SHEET)
            effect = Effect("condition", conditions.read(words, self._known.numbers), when)
        else:
            effect = amounts.read(words, self._known, when)
        if not effect.on:
            effect = replace(effect, on=self._read_on(_LINKS[effect.kind], is_sure=effect.kind != "damage"))
        if effect.kind == "damage":
            self._refuse_half()
        if effect.kind == "condition":  # whose rounds may follow the names
            effect = replace(effect, text=conditions.with_rounds_from(words, effect.text))
        if is_for_a_miss and effect.kind == "damage" and not effect.on:
            raise Refusal(
                "A miss does no damage to the target. For damage to whoever rolls, "
                f"write “else {effect.text}”."
            )
        self._read_outcome_after(effect)
        return effect

    def _read_outcome_after(self, effect: Effect) -> None:
        """Pass over the end of `then 1d8 on a hit`. In `then 2d6 on a fail` the two disagree."""
        words, after = self._words, copy(self._words)
        is_set_off = after.take("(") or after.gap != " "
        if not after.is_outcome_next:
            return
        agrees = after.next == effect.when
        after.skip()
        outcome = after.last(1)
        opens_a_clause = (
            not agrees and "," not in after.gap and self._is_effect_next(after, follows_and=False)
        )
        opens_a_remark = is_set_off and after.next and after.next not in KEYWORDS
        if opens_a_clause or opens_a_remark:
            return
        words.consume(outcome)
        if not agrees:
            raise _which_outcome(outcome.text)

    def _refuse_half(self) -> None:
        if _HALF_ON_A_MISS.search(self._words.rest.text.partition("#")[0]):
            raise Refusal(
                "A miss does no damage here, so take out the words about half, or put them after a #. "
                "Those who were missed can then take theirs with /roll, as in “1d6 on bandit 2”."
            )

    def _read_on_alone(self, on_the_sheet: str) -> tuple[Target, ...]:
        links = _LINKS["healing"] if on_the_sheet.startswith("then heal") else ("on",)
        return self._read_on(links, is_sure=bool(on_the_sheet))

    def _read_on(self, links: Sequence[str], *, is_sure: bool) -> tuple[Target, ...]:
        """Read "on" and some names. Unless it `is_sure`, words that name nobody are left for a remark."""
        words = self._words
        if words.next not in links:
            return ()
        if self._known.is_on_a_sheet and words.next == "on" and not several.is_recipient_next(words, {}):
            raise Refusal(_NOBODY_ON_A_SHEET)
        is_sure = is_sure and words.next == "on" and words.ahead(1) not in OPENERS
        return several.read_recipients(words, self._known.nameable.targets, is_sure=is_sure)

    def _read_cost(self) -> Effect:
        words, counters = self._words, self._known.counters
        amount = limits.within("A cost", words.unsigned() or 0, 1, limits.COUNT)
        phrase = words.longest(counters) or phrases.read_name(words, counters, ("and", "on"), split=True)
        if phrase is None:
            raise Refusal(f"Name the counter that pays, as in “costs {amount} Mana”.")
        if self._known.is_on_a_sheet:
            name = names.exactly(phrase.text, [*counters, *USUAL_COUNTERS]) or entry_name(phrase.text)
        else:
            has = f"Use {listed(counters)}." if counters else f"/track starts one, as in “{phrase.text} 8/8”."
            with phrase.retyping():
                name = names.pick(
                    phrase.text, counters, f"There is no counter named {quote(phrase.text)}. {has}"
                )
        return Effect("cost", str(amount), "costs", name)


def _after_joining(words: Words) -> Words:
    after = copy(words)
    after.take(*_JOINING)
    return after


def _which_outcome(typed: str) -> Refusal:
    return Refusal(
        f"I can't tell which Effect {quote(typed)} belongs to. "
        "Put a success after “then” and a failure after “else”, as in “then 1d6 else 2d6 and Prone”."
    )
