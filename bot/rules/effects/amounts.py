"""Damage or healing among a line's Effects: `1d8 + might`, `3 fire damage`, `heal 1d8`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace

from bot.rules.dice import roll_line, values
from bot.rules.dice.notation import Parser
from bot.rules.dice.terms import another_games, ask, unreadable
from bot.rules.dice.tokens import Tokens
from bot.rules.effects.values import Effect, When
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.lines import several
from bot.rules.lines.targets import Target
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote, typed_in
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, KEYWORDS
from bot.rules.text.words import Phrase, Words, is_dice

HEAL = ("heal", "heals", "healing")
DAMAGE = ("damage", "dmg")
COSTS = ("costs", "cost", "costing")
HEAL_WORD = re.compile(rf"(?i)\b(?:{'|'.join(HEAL)})\b")
_DOING = ("take", "takes", "deal", "deals", *DAMAGE)
_SORTS_OF_DAMAGE = (
    *("acid", "bludgeoning", "blunt", "cold", "crushing", "fire", "force", "frost", "holy", "ice"),
    *("lightning", "magic", "necrotic", "physical", "piercing", "poison", "psychic", "radiant"),
    *("slashing", "thunder"),
)
_AFTER_A_LABEL = {"", ",", ";", ".", "&", "and", "on", "to", *DAMAGE, *COSTS, *KEYWORDS}
_AFTER_A_NUMBER = {*_AFTER_A_LABEL, "for", "hp", "healing", *_SORTS_OF_DAMAGE} - {*ADVANTAGE, *DISADVANTAGE}


def is_next(words: Words, known: Vocabulary) -> bool:
    return (
        _is_amount_next(words, known)
        or bool(_read_healed(copy(words), known))
        or _is_saved_next(words, known)
    )


def _is_saved_next(words: Words, known: Vocabulary) -> bool:
    """Return whether a word such as "heal" is no verb, but starts the name of saved dice."""
    is_verb = words.next in (*HEAL, *_DOING)
    return is_verb and words.starts(known.nameable.dice) and not _is_amount_next(words, known)


def _is_amount_next(words: Words, known: Vocabulary) -> bool:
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
    """Read an amount, with its sort of damage or whom it heals."""
    typed = words.rest
    effect, saved = read_as_typed(words, known, when)
    if saved and all(remark.lower() in HEAL for remark in saved.values()):  # as `heal 2d4` is saved
        return replace(effect, kind="healing")
    if doubtful := [name for name, remark in saved.items() if HEAL_WORD.search(f"{name} {remark}")]:
        with typed.retyping():
            raise Ambiguity(
                f"Your saved {quote(doubtful[0])} speaks of healing. Is this healing, or damage?",
                [Choice("Healing", f"heal {typed.text}"), Choice("Damage", f"deal {typed.text}")],
            )
    return effect


def read_as_typed(words: Words, known: Vocabulary, when: When) -> tuple[Effect, Mapping[str, str]]:
    """Read an amount. Unless the words say what it does, return its saved dice's names and remarks too."""
    whom = _read_healed(words, known)
    is_healing = is_said = bool(whom) or words.next in HEAL
    if not _is_saved_next(words, known):
        words.take(*HEAL)
        is_said = words.take(*_DOING) or is_said
    dice, saved = _read_dice(words, known)
    label = ""
    if words.gap == " " and words.next in _SORTS_OF_DAMAGE and words.ahead(1) in _AFTER_A_LABEL:
        label, is_said = words.next, True
        words.skip()
    if words.gap == " " and words.next in (*DAMAGE, "hp", *HEAL) and words.ahead(1) in _AFTER_A_NUMBER:
        is_healing, is_said = is_healing or words.next in HEAL, is_said or words.next != "hp"
        words.skip()
    return Effect("healing" if is_healing else "damage", dice, when, label, whom), {} if is_said else saved


def _read_healed(words: Words, known: Vocabulary) -> tuple[Target, ...]:
    """Read the words before the dice of `heal Jerra 1d8` or `heal Jerra for 1d8`."""
    if words.next not in HEAL or _is_amount_next(words, known):
        return ()
    after = copy(words)
    whom = several.read_recipients(after, known.nameable.targets, is_sure=False)
    after.take("for", "by")
    if not (whom and _is_amount_next(after, known)):
        return ()
    words.consume(after.last(1))
    return whom


def _read_dice(words: Words, known: Vocabulary) -> tuple[str, Mapping[str, str]]:
    """Read dice or a number. Return their plainest form, and any saved dice's names and remarks."""
    start = len(words.rest.before)
    tokens = Tokens(words.text, start)
    stand_ins = dict.fromkeys(known.numbers, 1)  # each sheet's own are put in when it is rolled for
    with typed_in("what"):
        parser = Parser(tokens, known.nameable.dice, numbers=stand_ins)
        dice = parser.read(needs_dice=False)
        if tokens.is_flag_next():
            raise another_games(tokens.typed(1))
        if not (values.count_dice(dice) or _is_number_over(tokens)):
            raise unreadable("")
        if values.terms_of(dice)[-1].sides and (word := tokens.take(*ADVANTAGE, *DISADVANTAGE)):
            raise _whose_advantage(tokens, start, values.written(dice), word, known)
    words.consume(Phrase("", after=words.text[tokens.last_end :]))
    return values.written(dice), parser.remarks


def _is_number_over(tokens: Tokens) -> bool:
    return tokens.peek() in _AFTER_A_NUMBER or Words(tokens.text[tokens.last_end :]).is_outcome_next


def _whose_advantage(tokens: Tokens, start: int, dice: str, word: str, known: Vocabulary) -> Ambiguity:
    """Return the question for `then 1d8 adv`."""
    readings = {"The Check": f"{dice}, {word}"} if known.has_advantage else {}
    with suppress(Refusal):
        kept = str(roll_line.read(f"{dice} {word}"))
        readings[f"The dice: {kept}"] = kept
    return ask(f"Is “{word}” for the Check, or for the dice after “then”?", tokens, start, readings)
