"""The parts that both games' check lines have: a name and a remark."""

import re
from collections.abc import Callable, Collection, Sequence
from copy import copy

from bot.rules.refusal import Choice
from bot.rules.text import names
from bot.rules.text.keywords import (
    ADVANTAGE,
    DIFFICULTY,
    DISADVANTAGE,
    FILLER,
    HIDING,
    KEYWORDS,
    OPENERS,
    VERSUS,
)
from bot.rules.text.remarks import Meanings, Remark
from bot.rules.text.words import Phrase, Words, is_signed

WATCHED: Meanings = {
    **dict.fromkeys(ADVANTAGE, "adv"),
    **dict.fromkeys(DISADVANTAGE, "dis"),
    **dict.fromkeys(VERSUS, "vs"),
    "without": "without",
    "untrained": "untrained",
}
_SET_OFF = re.compile(r"""\s*[-,:;.!?"]""")


def read_name(
    words: Words, known: Collection[str], until: Collection[str] = (), *, split: bool = False
) -> Phrase | None:
    """Read the words up to the next keyword or number, or up to a remark.

    With `split`, a known name is read whatever follows it. That suits a game that has no Untrained names.
    """
    run = words.run(until)
    for phrase in reversed(run):
        is_last = phrase is run[-1]
        if (is_last or split or _opens_remark(phrase.after)) and (
            names.starting(phrase.text, known) or names.near(phrase.text, known)
        ):
            return words.consume(phrase)
    set_off = (phrase for phrase in run if re.match(r'[,;]| - | "', names.plain_punctuation(phrase.after)))
    return words.consume(next(set_off, run[-1])) if run else None


def read_marked_remark(words: Words) -> str:
    """Read a "#" and all that follows it."""
    return words.until(lambda: False).text.lstrip("#＃/ ") if words.next == "#" else ""


def read_remark(words: Words, starts_part: Callable[[], bool]) -> tuple[Remark, bool]:
    """Read up to the next part of the line. Return the words, and whether they are plainly a remark."""
    is_set_off = bool(words.gap.strip()) or words.next in ("(", "-", '"')
    follows_part = words.last(1).text.lower() in KEYWORDS or words.last(1).text[-1].isdecimal()
    opens = words.next in ("with", "then", "else", "and", *OPENERS) or words.next.endswith("ing")
    phrase = words.until(lambda: starts_part() and words.last(1).text.lower() not in ("no", "not", "ignore"))
    is_plain = is_set_off or follows_part or (opens and " " in phrase.text)
    return Remark(phrase.text, phrase.before, phrase.after), is_plain


def starts_shared_part(words: Words, targets: Collection[str], *, has_then: bool) -> bool:
    """Return whether a remark ends here, because what follows can only be a part of the line."""
    word, following = words.next, words.ahead(1)
    if word in (*ADVANTAGE, *DISADVANTAGE):
        return not following or following in KEYWORDS or following[-1].isdecimal()
    if word == "against":
        name_at = 2 if following == "the" else 1
        return following.isdecimal() or following in DIFFICULTY or words.starts(targets, name_at)
    return word == "#" or (is_signed(word) and not has_then) or copy(words).take_versus()


def number_choices(remark: Remark, readings: Sequence[tuple[str, str]]) -> list[Choice]:
    """Offer each reading of a remark that is only a number. A reading is a label, and what goes before it."""
    if signed := re.fullmatch(r"(?i)(plus|minus) (\d+)", remark.bare):
        bonus = ("+" if signed[1].lower() == "plus" else "-") + signed[2]
        has_bonuses = any(typed == "+" for _, typed in readings)
        return [Choice(f"A bonus of {bonus}", remark.retyped(bonus, keep=False))] if has_bonuses else []
    number = remark.bare
    if not number.isdecimal():
        return []
    return [
        Choice(f"{label}{number}", remark.retyped(f"{typed}{number}", keep=False))
        for label, typed in readings
    ]


def against_choices(remark: Remark, opposition: Collection[str]) -> list[Choice]:
    """Offer a remark as a difficulty or a target, if it is like one of those in `opposition`."""
    return [
        Choice(f"Roll against {name}", remark.retyped(f"vs {name}", keep=False))
        for name in names.similar(remark.bare, opposition)
    ]


def _opens_remark(text: str) -> bool:
    first = re.match(r"\s*([\w']*)", plain := names.plain_punctuation(text).lower())
    word = first[1] if first else ""
    return bool(_SET_OFF.match(plain)) or word in (*OPENERS, *HIDING, *FILLER) or word.endswith("ing")
