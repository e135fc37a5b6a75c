"""All that /roll takes: dice, how many times to roll them, and a remark before or after."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.rules import limits
from bot.rules.dice import notation, values
from bot.rules.dice.notation import ADVANTAGE_WORD, DICE
from bot.rules.refusal import Ambiguity, Choice, Refusal, typed_in
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.names import clean, plain_punctuation
from bot.rules.text.remarks import Remark

_CLOSE = {
    **dict.fromkeys(("reroll", "explode", "exploding", "keep", "drop", "highest", "lowest"), ""),
    **dict.fromkeys(ADVANTAGE, "adv"),
    **dict.fromkeys(DISADVANTAGE, "dis"),
}
_EXACT = dict.fromkeys(("half", "halved", "double", "doubled", "twice", "plus", "minus", "times"), "")
_WORD = r"[^\W\d_][^\s\d]*"


class FreeLine(NamedTuple):
    dice: values.Expression
    repeats: int = 1
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.repeats}x " * (self.repeats > 1) + values.written(self.dice)


def read(text: str) -> FreeLine:
    limits.at_most("characters in a roll", text, limits.LINE)
    with typed_in("dice"):
        body, marked = _split(clean(text))
        with typed_in("dice", after=f" # {marked}" * bool(marked)):
            line = _read(_dice_first(body))
    return line._replace(remark=clean(f"{line.remark} {marked}"))


def has_dice_first(text: str) -> bool:
    return bool(re.match(r"(?i)[\s(]*(\d+ ?[x×#*] ?\(?)?\d* ?d([\d%]|f\b)", plain_punctuation(text)))


def _split(text: str) -> tuple[str, str]:
    """Take off a remark that is marked as one. In `6#4d6` the mark means repeats."""
    plain = re.sub(r"^(\d+ ?)#(?= ?[\dd(])", r"\1x", plain_punctuation(text))
    mark = re.search(r"#|//(?! ?\d)| !(?= ?[^\W\d_]{3})", plain)
    start, end = mark.span() if mark else (len(text), len(text))
    repeats = re.match(r"\d+ ?x", plain)
    head = repeats[0] if repeats else ""
    return (head + text[len(head) : start]).strip(), text[end:].strip()


def _dice_first(text: str) -> str:
    """Move words from before the dice, and from [brackets] among them, to the end."""
    text = re.sub(r"(?i)^(?:[/!.]r(?:oll)?|roll) |\[\[|\]\]", "", text)
    labels = re.findall(r"\[([^\[\]\d]*)\]", text)
    text = re.sub(r" ?\[[^\[\]\d]*\]", "", text)
    leading = re.match(rf"(?i)(?!d ?[\d%])((?:{_WORD} )+?)(?=\(*\d* ?d[\d%]|\d+x)", text)
    return clean(" ".join([text[leading.end() :], leading[1], *labels] if leading else [text, *labels]))


def _read(text: str) -> FreeLine:
    _ask_if_bots_differ(text)
    counted = re.match(r"(?i)(\d+)(?: ?[x×] ?| times | (?=\d+d))(?=[\dd(])", plain_punctuation(text))
    dice, end = notation.read_start(text, counted.end() if counted else 0)
    if moved := _advantage_moved(text, end, dice):
        return _read(moved)
    if not counted and (counted := re.compile(r"(?i),? (\d+) times\b").match(text, end)):
        end = counted.end()
    repeats = limits.within("Repeats", limits.whole(counted[1]), 1, limits.REPEATS) if counted else 1
    thrown = sum(term.count for term in values.terms_of(dice) if term.sides)
    limits.within("The number of dice", repeats * thrown, 1, limits.FREE_DICE)
    remark = Remark(text[end:].strip(), text[:end])
    if re.fullmatch(
        r"(?i)(vs\.?|against)? ?(dc|dt|ac)? ?(?<=\D)\d+", remark.bare
    ):  # a difficulty is never added
        return FreeLine(dice, repeats, remark.bare)
    return FreeLine(dice, repeats, remark.checked(_CLOSE, _EXACT, others=_added(remark)))


def _ask_if_bots_differ(text: str) -> None:
    plain = plain_punctuation(text)
    if spaced := re.match(r"(?i)(\d+) (?=d[\d%])", plain):
        count, rest = spaced[1], text[spaced.end() :]
        readings = {"One total": f"{count}{rest}", f"{count} separate rolls": f"{count}x {rest}"}
    elif re.match(r"(?i)[+-] ?d20\b(?!.*d\d)", plain):
        rest, is_plus = text[text.index("0") + 1 :] if "0" in text else "", plain[0] == "+"
        better = {"With Advantage": f"d20 adv{rest}"} if is_plus else {"With Disadvantage": f"d20 dis{rest}"}
        readings = {**better, "One d20" if is_plus else "Minus one d20": f"{plain[0]}1d20{rest}"}
    elif times := re.fullmatch(r"(?i)(.*d[\d%]\S*) [x×](1?\d|20)((?: \D*)?)", plain):
        dice, count, rest = (text[slice(*times.span(group))] for group in (1, 2, 3))
        readings = {
            f"{count} separate rolls": f"{count}x {dice}{rest}",
            f"Times {count}": f"({dice})*{count}{rest}",
        }
    else:
        return
    raise Ambiguity(
        "Dice bots read that differently. Which do you mean?", map(Choice._make, readings.items())
    )


def _advantage_moved(text: str, end: int, dice: values.Expression) -> str | None:
    """Return `d20+5 adv` as `d20 adv+5`, if the first dice are the only ones, or a d20."""
    said = re.compile(rf"(?i),? {ADVANTAGE_WORD}").match(text, end)
    first, *others = (term for term in values.terms_of(dice) if term.sides)
    where = re.search(rf"(?i){DICE}!*", text)
    if not (said and where) or first.rule or (others and first.sides != 20):
        return None
    return f"{text[: where.end()]} {said['advantage']} {text[where.end() : end]}{text[said.end() :]}"


def _added(remark: Remark) -> list[Choice]:
    """Offer `2d6 fire + 1d4 cold` as one sum, if that is what it is without its words."""
    words = rf"(?i)(?<![\d%])\b(?!d[\d%]){_WORD}"
    numbers = clean(re.sub(words, "", remark.bare))
    whole = f"{remark.before}{'' if numbers.startswith(('+', '-', '*', '/')) else '+'}{numbers}"
    with suppress(Refusal):
        dice, end = notation.read_start(whole)
        if end == len(whole) and re.search(r"(?i)[-+*/] ?\d|d\d", remark.bare):
            labels = " ".join(re.findall(words, remark.bare))
            return [Choice(f"Roll {values.written(dice)}", whole + f" {labels}" * bool(labels))]
    return []
