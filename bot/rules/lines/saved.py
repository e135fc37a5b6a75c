"""Putting a saved line in place of its name."""

import re
from collections.abc import Mapping

from bot.rules.text.keywords import VERSUS
from bot.rules.text.names import clean, key

_VERSUS = rf"(?i)(?:^| )(?:{'|'.join(VERSUS)})\b"
_LONGEST_NAME = 8  # in words


def expand(text: str, saved: Mapping[str, str]) -> str:
    """Replace a name that opens a line or one of a call's approaches, or that follows "then"."""
    by_key = {key(name): line for name, line in saved.items()}
    body, mark, remark = text.partition("#")
    parts = []
    for part in body.split(";"):
        head, *rest = re.split(r"(?i)\b(then) ", part, maxsplit=1)
        dice = _replaced(rest[1], by_key, "") if rest else None
        typed = f"{head}then {dice}" if dice else part
        whom, colon, line = typed.rpartition(":")
        parts.append(_replaced(typed, by_key, "") or _replaced(line, by_key, whom + colon) or typed)
    return ";".join(parts) + mark + remark


def _replaced(text: str, saved: Mapping[str, str], whom: str) -> str | None:
    ends = [word.end() for word in re.finditer(r"[^\s,+]+", text)][:_LONGEST_NAME]
    end = next((end for end in reversed(ends) if key(text[:end]) in saved), 0)
    if not end:
        return None
    line, mark, remark = saved[key(text[:end])].partition("#")
    return (
        "; ".join(clean(f"{whom} {_with_words(each, text[end:])}") for each in line.split(";"))
        + f" {mark}{remark}".rstrip()
    )


def _with_words(line: str, words: str) -> str:
    """Add words to the Check, ahead of its dice. A difficulty or dice among them replace the line's own."""
    check, then, dice = line.partition(" then ")
    if re.search(_VERSUS, words):
        check = re.split(_VERSUS, check)[0]
    return f"{check} {words}" if re.search(r"(?i)\bthen ", words) else f"{check} {words}{then}{dice}"
