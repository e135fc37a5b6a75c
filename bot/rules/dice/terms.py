"""Reading one kind of dice with its rules: `2d10`, `4d6kh3`, `4d6 drop lowest`, `2d10!!kh1`."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules import limits
from bot.rules.dice.tokens import Tokens, is_word
from bot.rules.dice.values import Term
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.text.keywords import ADVANTAGE, COUNTS, DISADVANTAGE

EXAMPLES = "Dice read like 2d10+3, d20 adv, 4d6kh3, (2d6+3)*2, d10! or 6x 4d6d1."

_SHORT_RULES = {"k": "kh", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl"}
_ENDS = {
    **dict.fromkeys(("highest", "high", "best", "top"), "h"),
    **dict.fromkeys(("lowest", "low", "worst"), "l"),
}
_OWN_WORDS = ("keep", "drop", "plus", "minus", "times", "with", *ADVANTAGE, *DISADVANTAGE)


def read_dice(tokens: Tokens) -> Term:
    """Read dice, which must be next."""
    start = tokens.next_start
    plain = _read_plain(tokens)
    mark = _read_explosion(tokens, plain, start)
    term = _read_rule(tokens, plain)
    if not mark:
        mark = _read_explosion(tokens, term, start)
        if mark == "!" and term.rule:
            raise _which_explosion(tokens, term, start)
    if not mark:
        return term
    if term.sides == 1 or term.is_tens:
        raise Refusal("That die would explode for ever, or never. Drop the “!”, or use another die.")
    return replace(term, explodes=True, compounds=mark == "!!")


def ask(question: str, tokens: Tokens, start: int, readings: Mapping[str, str]) -> Ambiguity:
    """Return a question whose choices each retype what has been read since `start`."""
    return Ambiguity(
        question, [Choice(label, tokens.retyped(start, text)) for label, text in readings.items()]
    )


def unreadable(text: str) -> Refusal:
    if not text.strip():
        return Refusal(f"There are no dice in that. {EXAMPLES}")
    return Refusal(f"I can't read {quote(text.strip())}. {EXAMPLES}")


def another_games(notation: str) -> Refusal:
    return Refusal(f"{quote(notation)} is another game's notation, which I don't roll. {EXAMPLES}")


def _read_plain(tokens: Tokens) -> Term:
    start = tokens.next_start
    typed_count = tokens.number()
    count = limits.within(
        "The number of dice", 1 if typed_count is None else typed_count, 1, limits.FREE_DICE
    )
    tokens.take("d")
    if tokens.take("00"):
        return Term(1, count, 10, is_tens=True)
    sides = 100 if tokens.take("%") else tokens.number()
    if sides is None:
        raise unreadable(tokens.text[start:])
    if sides in (66, 666) and typed_count is None:
        digits = "(d6*10+d6)" if sides == 66 else "(d6*100+d6*10+d6)"
        readings = {"A d6 for each digit": digits, f"One die with {sides} sides": f"1d{sides}"}
        raise ask(f"Dice bots read d{sides} differently. Which is it?", tokens, start, readings)
    return Term(1, count, limits.within("The number of sides", sides, 1, limits.SIDES))


def _read_explosion(tokens: Tokens, term: Term, start: int) -> str:
    """Read "!" or "!!". Before words it is asked about, since other bots start a remark with it."""
    is_spaced, following = tokens.is_spaced(), tokens.peek(1)
    mark = tokens.take("!", "!!")
    if mark and is_spaced and is_word(following) and len(following) > 2 and following not in _OWN_WORDS:
        readings = {"They explode": f"{term}{mark} ", "It starts a remark": f"{term} # "}
        raise ask(f"Does the “{mark}” make {term} explode?", tokens, start, readings)
    return mark


def _which_explosion(tokens: Tokens, term: Term, start: int) -> Ambiguity:
    apart, together = replace(term, explodes=True), replace(term, explodes=True, compounds=True)
    readings = {
        f"Adds to the same die: {together}": str(together),
        f"Is a die of its own: {apart}": str(apart),
    }
    return ask(f"When a d{term.sides} explodes there, what does the new roll do?", tokens, start, readings)


def _read_rule(tokens: Tokens, term: Term) -> Term:
    """Read which dice are kept or dropped, if that is said."""
    found = _read_short_rule(tokens) or _read_rule_in_words(tokens)
    if found is None:
        return term
    rule, many = found
    verb, most = ("keep", term.count) if rule.startswith("k") else ("drop", term.count - 1)
    if not 0 < many <= most:
        raise Refusal(f"You can't {verb} {many} of {term}. Roll more dice, as in 4d6kh3 or 4d6dl1.")
    return replace(term, rule=rule, many=many)


def _read_short_rule(tokens: Tokens) -> tuple[str, int] | None:
    """Read `kh3` or `d1`. After a space, `d8` may be another die, and so is left to be asked about."""
    first, second = tokens.peek(), tokens.peek(1)
    if first in ("k", "d") and second in ("h", "l"):
        rule, length = first + second, 2
    elif first in _SHORT_RULES:
        rule, length = _SHORT_RULES[first], 1
    elif first == "d" and second.isdecimal() and (second == "1" or not tokens.is_spaced()):
        rule, length = "dl", 1
    else:
        return None
    tokens.skip(length)
    many = _read_many(tokens)
    return rule, 1 if many is None else many


def _read_rule_in_words(tokens: Tokens) -> tuple[str, int] | None:
    """Read "drop the lowest" or "keep 3". In "drop kick" nothing says which dice, so that is no rule."""
    start = tokens.at
    tokens.take(",")
    if verb := tokens.take("keep", "drop"):
        tokens.take("the")
        many = _read_many(tokens)
        end = tokens.take(*_ENDS)
        if end and many is None:
            many = _read_many(tokens)
        if not end and many is None and tokens.peek() in ("", "#"):
            usual = "keep highest" if verb == "keep" else "drop lowest"
            readings = {usual.capitalize(): f" {usual}", "It's a remark": f" # {verb}"}
            raise ask(
                f"“{verb}” doesn't say which dice. Which do you mean?",
                tokens,
                tokens.tokens[start].start,
                readings,
            )
        if end or many is not None:
            usual_end = "h" if verb == "keep" else "l"
            return verb[0] + _ENDS.get(end, usual_end), 1 if many is None else many
    tokens.at = start
    return None


def _read_many(tokens: Tokens) -> int | None:
    """Read how many dice a rule takes, unless the number is that of "6 times"."""
    if tokens.peek(1) == "times" and not tokens.peek(2).isdecimal():
        return None
    if word := tokens.take(*COUNTS):
        return COUNTS[word]
    return tokens.number()
