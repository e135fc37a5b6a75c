"""Reading Advantage in a line: `adv`, `2 dis`, `with double advantage`, `adv x2`."""

from bot.rules import limits
from bot.rules.dice.notation import TIMES
from bot.rules.refusal import Ambiguity, Choice, quote
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.words import Words

EITHER = (*ADVANTAGE, *DISADVANTAGE)
GLUE = ("with", "at", "and")
_COUNTS = {"one": 1, "two": 2, "double": 2, "three": 3, "triple": 3}


def read(words: Words) -> tuple[str, int] | None:
    """Read "adv" or "dis", and return the word with its count. In "adv, 12" the number is no count."""
    count_at = 1 if words.next in GLUE else 0
    count, word_at = words.ahead(count_at), count_at
    if count.isdecimal() or count in _COUNTS:
        word_at += 2 if words.ahead(count_at + 1) in TIMES else 1
    word = words.ahead(word_at)
    if word not in EITHER:
        return None
    words.skip(word_at + 1)
    if word_at > count_at:
        return word, _COUNTS.get(count) or limits.whole(count)
    if words.ahead(1).isdecimal():
        words.take(*TIMES)
    after = None if {",", ";"} & set(words.gap) else words.unsigned()
    return word, 1 if after is None else after


def ask_if_count(words: Words, bonus: int) -> None:
    """Ask whether the bonus that was just read is a count, as in "+2 advantage"."""
    word = words.next
    if word not in ("advantage", "disadvantage") or words.gap != " " or words.ahead(1).isdecimal():
        return
    words.skip()
    phrase, short = words.last(2), word[:3]
    with phrase.retyping():
        raise Ambiguity(
            f"Is {quote(phrase.text)} a count, or a bonus as well?",
            [
                Choice(f"{word.capitalize()} {abs(bonus)}", f"{short} {abs(bonus)}"),
                Choice(f"{bonus:+} and {word.capitalize()} 1", f"{bonus:+} {short}"),
            ],
        )
