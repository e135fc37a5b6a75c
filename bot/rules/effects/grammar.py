"""The one reader of Effects and costs, for both games' lines, for sheets, and for /roll."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace

from bot.rules import limits
from bot.rules.dice import roll_line, values
from bot.rules.dice.notation import Parser
from bot.rules.dice.terms import another_games, ask, unreadable
from bot.rules.dice.tokens import Tokens
from bot.rules.effects import conditions
from bot.rules.effects.values import CLAUSES, Effect, Sequel, When
from bot.rules.lines import phrases, several
from bot.rules.lines.nameable import NOTHING_NAMEABLE, Nameable
from bot.rules.lines.targets import Target
from bot.rules.refusal import Ambiguity, Refusal, listed, quote, typed_in
from bot.rules.sheets.status import USUAL_COUNTERS
from bot.rules.sheets.writing import entry_name
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, KEYWORDS, OPENERS
from bot.rules.text.words import Phrase, Words, is_dice

HEAL = ("heal", "heals", "healing")
_DAMAGE = ("damage", "dmg")
_DOING = ("take", "takes", "deal", "deals", *_DAMAGE)
_COSTS = ("costs", "cost", "costing")
_LINKS = {"damage": ("on", "to"), "healing": several.LINKS, "condition": ("on",)}  # as in "on Jerra"
ROLLER = ("me", "myself", "self")
_SORTS_OF_DAMAGE = (
    *(
        "acid",
        "bludgeoning",
        "blunt",
        "cold",
        "crushing",
        "fire",
        "force",
        "frost",
        "holy",
        "ice",
        "lightning",
    ),
    *("magic", "necrotic", "physical", "piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """What Effects can name."""

    numbers: Sequence[str] = ()  # the names on a sheet that stand for numbers
    counters: Sequence[str] = ()
    conditions: Sequence[str] = ()
    nameable: Nameable = NOTHING_NAMEABLE
    has_advantage: bool = False  # so an "adv" after dice may be the Check's
    is_on_a_sheet: bool = False  # which has no remarks, and may gain its counters later

    @property
    def stand_ins(self) -> Mapping[str, int]:
        return dict.fromkeys(self.numbers, 1)


def read_whole(text: str, vocabulary: Vocabulary) -> Sequel:
    """Read a text that holds nothing but Effects and a cost."""
    words = Words(text)
    reader = Reader(words, vocabulary)
    while words.next:
        if not reader.read_part():
            raise Refusal(
                f"I can't place {quote(words.rest.text)}. An Effect reads like "
                "“then 1d8+2 and Prone costs 3 Mana”, or “then heal 1d8”."
            )
    return reader.sequel


class Reader:
    """Reads the parts of a line that say what follows its Check, wherever they stand."""

    def __init__(self, words: Words, vocabulary: Vocabulary) -> None:
        self.sequel = Sequel()
        self._words, self._known = words, vocabulary

    def read_part(self, on_the_sheet: str | None = None) -> bool:
        """Read the next part if it is one of these.

        `on jerra` can stand alone if what is rolled may have an Effect `on_the_sheet`: "" if that isn't known.
        """
        words = self._words
        if left_out := self._left_out():
            words.skip(2)
            is_cost = left_out == "cost"
            self.sequel = (
                replace(self.sequel, without_cost=True)
                if is_cost
                else replace(self.sequel, without_effect=True)
            )
        elif when := self._clause_next():
            words.skip()
            self.read_clause(when)
        elif on_the_sheet is not None and not self.sequel.on and (whom := self._read_on_alone(on_the_sheet)):
            self.sequel = replace(self.sequel, on=whom)
        else:
            return False
        return True

    def is_amount_next(self) -> bool:
        after = copy(self._words)
        after.take(*HEAL, *_DOING)
        return self._is_amount_next(after)

    def is_part_next(self) -> bool:
        """Return whether a remark ends here."""
        return self._words.next not in _DAMAGE and bool(self._left_out() or self._clause_next())

    def read_clause(self, when: When) -> None:
        """Read one or more Effects, with "and" between them."""
        words = self._words
        self._add(self._read_cost() if when == "costs" else self._read_effect(when))
        while self._is_another_next(when):
            words.take("and", "&")
            self._add(self._read_cost() if when == "costs" else self._read_effect(when))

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
        words = self._words
        if words.next not in ("then", "else", "otherwise", *_COSTS, *_DAMAGE):
            return None
        after = copy(words)
        after.skip()
        if words.next in _COSTS:
            return "costs" if after.next.isdecimal() and not self.sequel.clause("costs") else None
        when: When = "else" if words.next in ("else", "otherwise") else "then"
        if self.sequel.clause(when):
            return None
        if words.next in _DAMAGE:
            return when if is_dice(after.next) else None
        is_notation = not (
            after.next.isalpha() or after.next == '"' or "'" in after.next or "-" in after.next[1:]
        )
        return when if is_notation or self._is_effect_next(after, follows_and=False) else None

    def _is_effect_next(self, words: Words, *, follows_and: bool) -> bool:
        after = copy(words)
        after.take(*HEAL, *_DOING)
        if self._is_amount_next(after):
            return True
        return conditions.is_next(
            words,
            self._known.conditions,
            self._known.numbers,
            is_sure=self._known.is_on_a_sheet,
            asks=follows_and,
        )

    def _is_amount_next(self, words: Words) -> bool:
        """Return whether dice come next, or a number that is no part of a sentence."""
        if not words.next:
            return False
        if words.next.isdecimal():
            return _ends_an_amount(words.ahead(1)) or words.ahead(1)[0] in "+-*/" or words.ahead(1) == "d"
        if (
            words.next[0] not in "+-"
            and Parser(Tokens(words.rest.text), self._known.nameable.dice).is_part_next()
        ):
            return True
        after = copy(words)
        is_opening = words.last(1).text.lower() in ("then", "else", *HEAL)
        if not (is_opening and after.longest(self._known.numbers)):
            return False
        is_sum = after.next in ("+", "*", "/") or (after.next.startswith("+") and is_dice(after.next))
        return is_sum or _ends_an_amount(after.next)

    def _read_effect(self, when: When) -> Effect:
        words = self._words
        if not words.next:
            raise Refusal(f"Give dice after “{when}”, as in “{when} 1d8+2”.")
        is_word = words.next[0].isalpha() or words.next == '"'
        if is_word and not self.is_amount_next():
            effect = Effect("condition", conditions.read(words, self._known.numbers), when)
        else:
            effect = self._read_amount(when)
        if words.next in _LINKS[effect.kind] and words.ahead(1) in ROLLER:
            words.skip(2)
            effect = replace(effect, on_roller=True)
        else:
            effect = replace(effect, on=self._read_on(_LINKS[effect.kind], is_sure=effect.kind != "damage"))
        if effect.kind == "condition":  # whose rounds may follow the names
            effect = replace(effect, text=conditions.with_rounds_from(words, effect.text))
        return effect

    def _read_amount(self, when: When) -> Effect:
        words = self._words
        is_healing = words.take(*HEAL)
        words.take(*_DOING)
        dice, label = self._read_dice(), ""
        goes_on = words.ahead(1) in (
            *_DAMAGE,
            "and",
            "on",
            "to",
            "else",
            *_COSTS,
        )  # otherwise the sort is left as a remark
        if words.gap == " " and words.next in _SORTS_OF_DAMAGE and (goes_on or self._known.is_on_a_sheet):
            label = words.next
            words.skip()
        if words.gap == " " and words.next in (*_DAMAGE, "hp", "healing") and _ends_an_amount(words.ahead(1)):
            is_healing = is_healing or words.next == "healing"
            words.skip()
        return Effect("healing" if is_healing else "damage", dice, when, label)

    def _read_dice(self) -> str:
        """Read dice or a number, and return them in their plainest form."""
        words, known = self._words, self._known
        start = len(words.rest.before)
        tokens = Tokens(words.text, start)
        with typed_in("what"):
            dice = Parser(tokens, known.nameable.dice, numbers=known.stand_ins).read(needs_dice=False)
            if tokens.is_flag_next():
                raise another_games(tokens.typed(1))
            if not values.count_dice(dice) and not _ends_an_amount(tokens.peek()):
                raise unreadable("")
            if values.terms_of(dice)[-1].sides and (word := tokens.take(*ADVANTAGE, *DISADVANTAGE)):
                raise self._whose_advantage(tokens, start, values.written(dice), word)
        words.consume(Phrase("", after=words.text[tokens.last_end :]))
        return values.written(dice)

    def _whose_advantage(self, tokens: Tokens, start: int, dice: str, word: str) -> Ambiguity:
        """Return the question for `then 1d8 adv`."""
        readings = {"The Check": f"{dice}, {word}"} if self._known.has_advantage else {}
        with suppress(Refusal):
            kept = str(roll_line.read(f"{dice} {word}"))
            readings[f"The dice: {kept}"] = kept
        return ask(f"Is “{word}” for the Check, or for the dice after “then”?", tokens, start, readings)

    def _read_on_alone(self, on_the_sheet: str) -> tuple[Target, ...]:
        links = _LINKS["healing"] if on_the_sheet.startswith("then heal") else ("on",)
        return self._read_on(links, is_sure=bool(on_the_sheet))

    def _read_on(self, links: Sequence[str], *, is_sure: bool) -> tuple[Target, ...]:
        """Read "on" and some names. Unless it `is_sure`, words that name nobody are left for a remark."""
        words = self._words
        if words.next not in links:
            return ()
        if self._known.is_on_a_sheet and words.next == "on":
            raise Refusal(
                "An Effect on a sheet goes to the target, or “on me”. Name anyone else when you roll."
            )
        is_sure = is_sure and words.next == "on" and words.ahead(1) not in (*OPENERS, *ROLLER)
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


def _ends_an_amount(word: str) -> bool:
    endings = (
        "",
        ",",
        ";",
        ".",
        "and",
        "&",
        "on",
        "to",
        "for",
        "otherwise",
        "hp",
        "healing",
        *_COSTS,
        *_DAMAGE,
    )
    return (
        word in endings
        or word in _SORTS_OF_DAMAGE
        or (word in KEYWORDS and word not in (*ADVANTAGE, *DISADVANTAGE))
    )
