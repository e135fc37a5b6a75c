"""All that /roll takes: dice, how many times to roll them, and a remark before or after."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.rules import limits
from bot.rules.dice import values
from bot.rules.dice.notation import NO_SAVED_DICE, TIMES, Parser, SavedDice
from bot.rules.dice.terms import ask, unreadable
from bot.rules.dice.tokens import Tokens, is_number, is_word
from bot.rules.dice.values import Expression
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote, typed_in
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.remarks import Remark, with_remark

_CLOSE = {
    **dict.fromkeys(("reroll", "explode", "exploding", "highest", "lowest"), ""),
    **dict.fromkeys(ADVANTAGE, "adv"),
    **dict.fromkeys(DISADVANTAGE, "dis"),
}
_EXACT = dict.fromkeys(("half", "halved", "double", "doubled", "twice", "plus", "minus", "times"), "")
_PRIVATE_FLAGS = ("p", "h")  # before the dice, other bots take these to hide the roll
_DIFFICULTY = ("vs", ".", "against", "dc", "dt", "ac")
_BOTS_DIFFER = "Dice bots read that differently. Which do you mean?"


class FreeLine(NamedTuple):
    dice: Expression
    repeats: int = 1
    remark: str = ""

    def __str__(self) -> str:
        dice = values.written(self.dice)
        return f"{self.repeats}x {dice}" if self.repeats > 1 else dice


def read(text: str, saved: SavedDice = NO_SAVED_DICE) -> FreeLine:
    limits.at_most("characters in a roll", text, limits.LINE)
    tokens = Tokens(names.clean(text), sets_labels_aside=True)
    parser = Parser(tokens, saved, is_whole_roll=True)
    with typed_in("dice"):
        _skip_command(tokens)
        leading = _read_leading_words(parser)
        if not parser.is_part_next():
            return read(f"{_saved_name_meant(leading, saved)} {tokens.text[tokens.next_start :]}", saved)
        _ask_if_bots_differ(tokens)
        _read_repeats_before(parser, has_leading_words=bool(leading))
        dice = parser.read()
        _read_repeats_after(parser)
        repeats = limits.within("Repeats", 1 if parser.repeats is None else parser.repeats, 1, limits.REPEATS)
        limits.within("The number of dice", repeats * values.count_dice(dice), 1, limits.FREE_DICE)
        line = FreeLine(dice, repeats)
        remark = _read_remarks(tokens, line, leading, parser.remarks.values())
    return line._replace(remark=remark)


def has_dice_first(text: str, saved: SavedDice = NO_SAVED_DICE) -> bool:
    tokens = Tokens(text)
    parser = Parser(tokens, saved)
    parser.read_repeats()
    while tokens.peek() in ("(", "-", "*") or tokens.peek().isdecimal():
        tokens.skip()
    return parser.are_dice_next()


def _skip_command(tokens: Tokens) -> None:
    """Pass over another bot's command, such as `!r`, or the word "roll"."""
    if tokens.peek() in ("/", "!", ".") and tokens.peek(1) in ("r", "roll"):
        tokens.skip(2)
    else:
        tokens.take("roll")


def _read_leading_words(parser: Parser) -> str:
    """Read any remark that stands before the dice."""
    tokens, start = parser.tokens, parser.tokens.next_start
    if parser.read_advantage():
        start = tokens.next_start
    first = tokens.at
    while tokens.peek() not in ("", "#") and not parser.is_part_next():
        tokens.skip()
    if tokens.at > first and tokens.peek() in ("+", "-"):
        raise unreadable(tokens.text[start:])
    return tokens.text[start : tokens.next_start].strip() if tokens.at > first else ""


def _saved_name_meant(typed: str, saved: SavedDice) -> str:
    """Return the saved name that a text with no dice in it is the start of."""
    if not names.key(typed) or names.exactly(typed, saved):
        raise unreadable(typed)
    if name := names.find(typed, saved):
        return name
    if close := names.near(typed, saved):
        raise Ambiguity(
            f"I can't find {quote(typed)}. Did you mean {listed(close)}?", names.as_choices(close)
        )
    raise unreadable(typed)


def _ask_if_bots_differ(tokens: Tokens) -> None:
    """Ask about `2 d20`, `+d20` and `-d20`."""
    start, first = tokens.next_start, tokens.peek()
    if not tokens.are_dice_next(1):
        return
    if first.isdecimal() and tokens.is_spaced(1) and not tokens.is_spaced(2):
        tokens.skip(2)
        raise ask(
            _BOTS_DIFFER, tokens, start, {"One total": f"{first}d", f"{first} separate rolls": f"{first}x d"}
        )
    has_other_dice = any(tokens.are_dice_next(ahead) for ahead in range(2, len(tokens.tokens)))
    if first in ("+", "-") and tokens.peek(2) in ("20", "100", "%") and not has_other_dice:
        die = "d20" if tokens.peek(2) == "20" else "d100"
        tokens.skip(3)
        if die == "d100":  # where a low roll is often the better one
            readings = {"The higher of two": "2d100kh1", "The lower of two": "2d100kl1"}
        elif first == "+":
            readings = {"With Advantage": "2d20kh1"}
        else:
            readings = {"With Disadvantage": "2d20kl1"}
        readings[f"One {die}" if first == "+" else f"Minus one {die}"] = f"{first}1{die}"
        raise ask(_BOTS_DIFFER, tokens, start, readings)


def _read_repeats_before(parser: Parser, *, has_leading_words: bool) -> None:
    """Read `6x`, or the 6 of `6 4d6`. After words, as in "Bandit 2 1d20", a bare number may be theirs."""
    tokens = parser.tokens
    if tokens.peek().isdecimal() and tokens.peek(1).isdecimal() and tokens.are_dice_next(2):
        if has_leading_words:
            raise unreadable(tokens.text)
        parser.repeats = tokens.number()
    else:
        parser.read_repeats()


def _read_repeats_after(parser: Parser) -> None:
    tokens = parser.tokens
    at = 1 if tokens.peek() == "," else 0
    if parser.repeats is None and tokens.peek(at).isdecimal() and tokens.peek(at + 1) in ("times", *TIMES):
        tokens.skip(at)
        parser.repeats = tokens.number()
        tokens.skip()


def _read_remarks(tokens: Tokens, line: FreeLine, leading: str, of_saved_dice: Iterable[str]) -> str:
    """Gather the words before, among and after the dice. Those that aren't marked with a # are checked."""
    after_dice = tokens.last_end
    while tokens.peek() not in ("", "#", "//"):
        tokens.skip()
    mark = tokens.next_start
    trailing = tokens.text[after_dice:mark].removeprefix("]]")
    labels = [tokens.text[each.start + 1 : each.end - 1] for each in tokens.labels if each.end <= mark]
    for label in tokens.labels:
        typed = tokens.text[label.start : label.end]
        leading, trailing = leading.replace(typed, ""), trailing.replace(typed, "")
    tokens.skip()
    marked = names.clean(
        " ".join([*of_saved_dice, tokens.text[tokens.last_end :] if mark < len(tokens.text) else ""])
    )

    def remark_of(*texts: str) -> Remark:
        words = (Remark(text.strip(), "").bare for text in texts)
        return Remark(names.clean(" ".join(words)), f"{line} ", with_remark("", marked))

    if leading.lower() in _PRIVATE_FLAGS:
        raise remark_of(trailing, *labels).ask_who_sees(leading, keep=True)
    remark = remark_of(trailing, leading, *labels)
    if _is_difficulty(Tokens(remark.text)):  # which is never added
        return names.clean(f"{remark.bare} {marked}")
    sum_meant = _sum_meant(line, trailing, names.clean(" ".join([leading, *labels, marked])))
    is_plain = not any(Tokens(each).is_flag_next() for each in (trailing, leading))
    others = _explosion_meant(line, remark) if remark.text.lower() in ("e", "ie") else sum_meant
    return names.clean(f"{remark.checked(_CLOSE, _EXACT, is_plain=is_plain, others=others)} {marked}")


def _is_difficulty(words: Tokens) -> bool:
    while words.take(*_DIFFICULTY):
        pass
    return words.at > 0 and words.number() is not None and not words.peek()


def _explosion_meant(line: FreeLine, remark: Remark) -> list[Choice]:
    dice = line.dice
    for term in values.terms_of(dice):
        if term.sides and term.sides > 1 and not term.is_tens:
            dice = values.swapped(dice, term, replace(term, explodes=True))
    exploding = line._replace(dice=dice)
    return [Choice(f"Explode: {exploding}", f"{exploding}{remark.after}")]


def _sum_meant(line: FreeLine, trailing: str, other_remarks: str) -> list[Choice]:
    """Offer `2d6 fire + 1d4 cold` as one sum, if that is what it is without its words."""
    rest = Tokens(trailing)
    numbers: list[str] = []
    words: list[str] = []
    while token := rest.peek():
        is_notation = not is_word(token) or rest.are_dice_next()
        (numbers if is_notation else words).append(rest.typed(1))
        rest.skip()
    if not any(map(is_number, numbers)) or not {"+", "-", "*", "/", "d"} & {each.lower() for each in numbers}:
        return []
    sign = "" if numbers[0] in ("+", "-", "*", "/") else "+"
    with suppress(Refusal):
        parser = Parser(Tokens(" ".join([values.written(line.dice), sign, *numbers])))
        whole = line._replace(dice=parser.read())
        if not parser.tokens.peek():
            return [
                Choice(f"Roll {whole}", with_remark(whole, names.clean(" ".join([*words, other_remarks]))))
            ]
    return []
