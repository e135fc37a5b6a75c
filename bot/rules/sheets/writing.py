"""Names and effects as they are written in entries, so that they read back the same."""

import re

from bot.rules.refusal import Refusal, quote
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, ON_A_FAILURE, ON_A_SUCCESS
from bot.rules.text.names import plain_punctuation, valid_name

_NEEDS_QUOTES = re.compile(
    rf"""
      [\d"()\#]
    | [-+:=.]$
    | ^(?:and|action|augment|max|maximum)\b
    | \s(?:rank|max|maximum)$
    | \b(?:then|else|costs?|effect)\b
    | ^(?:{ON_A_SUCCESS}|{ON_A_FAILURE})\b
    | \b(?:{"|".join(ADVANTAGE + DISADVANTAGE)})
    """,
    re.IGNORECASE | re.VERBOSE,
)


def entry_name(text: str) -> str:
    """Return a name that an entry can have, or refuse it."""
    name = valid_name(text)
    plain = plain_punctuation(name)
    is_lopsided = ("(" in plain or ")" in plain) and split_parent(f"x ({plain})") != ("x", plain)
    if "," in plain or ";" in plain or is_lopsided:
        raise Refusal(f"{quote(name)} can't be a name on a sheet: drop any comma, semicolon or lone bracket.")
    return name


def split_parent(text: str) -> tuple[str, str | None]:
    """Split off the brackets at the end, which may hold brackets of their own."""
    plain, depth = plain_punctuation(text), 0
    if plain.endswith(")"):
        for index in range(len(plain) - 1, 0, -1):
            depth += {")": 1, "(": -1}.get(plain[index], 0)
            if depth == 0:
                return text[:index].strip(), text[index + 1 : -1].strip()
    return text, None


def written(name: str) -> str:
    """Return a name as it must be typed to be read back the same."""
    plain = plain_punctuation(name)
    return f'"{name}"' if _NEEDS_QUOTES.search(plain) or not plain[0].isalpha() else name


def written_advantage(word: str, times: int) -> str:
    return {0: "", 1: word}.get(times, f"{word} {times}")


def written_net_advantage(advantage: int) -> str:
    return written_advantage("adv" if advantage > 0 else "dis", abs(advantage))


def written_effect(bonus: int, advantage: int) -> str:
    if not advantage:
        return f"{bonus:+}"
    words = written_net_advantage(advantage)
    return f"{bonus:+} {words}" if bonus else words


def written_rounds(rounds: int) -> str:
    return "1 round" if rounds == 1 else f"{rounds} rounds"
