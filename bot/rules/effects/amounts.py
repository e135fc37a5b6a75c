"""Damage or healing among a line's Effects: `1d8 + might`, `3 fire damage`, `heal 1d8`."""

from contextlib import suppress
from copy import copy

from bot.rules.dice import roll_line, values
from bot.rules.dice.notation import Parser
from bot.rules.dice.terms import another_games, ask, unreadable
from bot.rules.dice.tokens import Tokens
from bot.rules.effects.values import Effect, When
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.refusal import Ambiguity, Refusal, typed_in
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, KEYWORDS
from bot.rules.text.words import Phrase, Words, is_dice

HEAL = ("heal", "heals", "healing")
DAMAGE = ("damage", "dmg")
COSTS = ("costs", "cost", "costing")
_DOING = ("take", "takes", "deal", "deals", *DAMAGE)
_SORTS_OF_DAMAGE = (
    *("acid", "bludgeoning", "blunt", "cold", "crushing", "fire", "force", "frost", "holy", "ice"),
    *("lightning", "magic", "necrotic", "physical", "piercing", "poison", "psychic", "radiant"),
    *("slashing", "thunder"),
)
_MORE_EFFECT = ("and", "on", "to", "else", *DAMAGE, *COSTS)
_AFTER_A_NUMBER = {
    "",
    ",",
    ";",
    ".",
    "&",
    "for",
    "hp",
    "healing",
    *_MORE_EFFECT,
    *_SORTS_OF_DAMAGE,
    *KEYWORDS,
}
_AFTER_A_NUMBER -= {*ADVANTAGE, *DISADVANTAGE}


def is_next(words: Words, known: Vocabulary) -> bool:
    """Return whether dice come next, or a number that is no part of a sentence."""
    is_opening = words.last(1).text.lower() in ("then", "else") or words.next in HEAL
    words = copy(words)
    words.take(*HEAL, *_DOING)
    if not words.next or words.next[0] in "+-":
        return False
    if words.next.isdecimal():
        return words.ahead(1) in (*_AFTER_A_NUMBER, "d") or words.ahead(1)[0] in "+-*/"
    if Parser(Tokens(words.rest.text), known.nameable.dice).is_part_next():
        return True
    if not (is_opening and words.longest(known.numbers)):
        return False
    is_sum = words.next in ("*", "/") or (words.next.startswith("+") and is_dice(words.next))
    return is_sum or words.next in _AFTER_A_NUMBER


def read(words: Words, known: Vocabulary, when: When) -> Effect:
    """Read an amount. A sort of damage with nothing more after it is left as a remark, where one can be."""
    is_healing = words.take(*HEAL)
    words.take(*_DOING)
    dice, label = _read_dice(words, known), ""
    is_label = words.next in _SORTS_OF_DAMAGE and (words.ahead(1) in _MORE_EFFECT or known.is_on_a_sheet)
    if words.gap == " " and is_label:
        label = words.next
        words.skip()
    if words.gap == " " and words.next in (*DAMAGE, "hp", *HEAL) and words.ahead(1) in _AFTER_A_NUMBER:
        is_healing = is_healing or words.next in HEAL
        words.skip()
    return Effect("healing" if is_healing else "damage", dice, when, label)


def read_sort(words: Words) -> str:
    """Read a sort of damage that ends an Effect, so that "fire" isn't taken for the start of Fireball."""
    is_last = words.ahead(1) in ("", ",", ";", ".", *KEYWORDS - {"+"})
    if not (words.gap == " " and words.next in _SORTS_OF_DAMAGE and is_last):
        return ""
    return words.until(lambda: True).text.rstrip(" ,;.!")


def _read_dice(words: Words, known: Vocabulary) -> str:
    """Read dice or a number, and return them in their plainest form."""
    start = len(words.rest.before)
    tokens = Tokens(words.text, start)
    stand_ins = dict.fromkeys(known.numbers, 1)  # each sheet's own are put in when it is rolled for
    with typed_in("what"):
        dice = Parser(tokens, known.nameable.dice, numbers=stand_ins).read(needs_dice=False)
        if tokens.is_flag_next():
            raise another_games(tokens.typed(1))
        if not values.count_dice(dice) and tokens.peek() not in _AFTER_A_NUMBER:
            raise unreadable("")
        if values.terms_of(dice)[-1].sides and (word := tokens.take(*ADVANTAGE, *DISADVANTAGE)):
            raise _whose_advantage(tokens, start, values.written(dice), word, known)
    words.consume(Phrase("", after=words.text[tokens.last_end :]))
    return values.written(dice)


def _whose_advantage(tokens: Tokens, start: int, dice: str, word: str, known: Vocabulary) -> Ambiguity:
    """Return the question for `then 1d8 adv`."""
    readings = {"The Check": f"{dice}, {word}"} if known.has_advantage else {}
    with suppress(Refusal):
        kept = str(roll_line.read(f"{dice} {word}"))
        readings[f"The dice: {kept}"] = kept
    return ask(f"Is “{word}” for the Check, or for the dice after “then”?", tokens, start, readings)
