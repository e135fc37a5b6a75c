"""Names as people type them: whatever the case, spacing, accents or a phone's punctuation."""

import re
import string
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from bot.rules import limits
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote

# One character for one, so that a position in the result is a position in the original.
_PLAIN_PUNCTUATION = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys(map(ord, "‐‑‒–—―−﹣"), ord("-")),
    **dict.fromkeys(map(ord, "‘’‚‛ʼ′´`"), ord("'")),
    **dict.fromkeys(map(ord, "“”„‟″«»"), ord('"')),
}
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# A minus sign that opens a number is kept, so that "strike -1" is never an Ability named "Strike 1".
_IGNORED = re.compile(r"""(?<=\S)-|-(?!\s*\d)|[\s'"._\u0300-\u036f\u200c\u200d\ufe0f]""")
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"  # a terminal's colour
    r"[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


def visible(text: str) -> str:
    """Return text without line breaks, control characters, or the marks that reorder the text around them."""
    return text if text.isprintable() else _INVISIBLE.sub("", _BREAKS.sub(" ", text))


def clean(text: str) -> str:
    return " ".join(visible(text).split())


def plain_punctuation(text: str) -> str:
    """Swap typographic quotes, dashes and digits for the plain ones."""
    return text if text.isascii() and "`" not in text else text.translate(_PLAIN_PUNCTUATION)


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Return what two spellings of one name have in common."""
    folded = unicodedata.normalize("NFKD", plain_punctuation(clean(name))).casefold().translate(_UNACCENTED)
    return _IGNORED.sub("", folded)


def stamp(text: str) -> int:
    """Return a number that stands for a text in a button, which can hold only numbers."""
    return zlib.crc32(" ".join(text.split()).encode())


def valid_name(text: str) -> str:
    name = unicodedata.normalize("NFC", clean(text))
    limits.at_most("characters in a name", name, limits.NAME)
    if not key(name).strip(string.punctuation):
        raise Refusal("A name needs at least one letter or digit.")
    return name


def valid_note(*texts: str | None) -> str:
    """Join a note and the remarks in a line."""
    note = " · ".join(filter(None, (clean(text or "") for text in texts)))
    limits.at_most("characters in a note", note, limits.NOTE)
    return note


def exactly(typed: str, names: Iterable[str]) -> str | None:
    return by_key(names).get(key(typed))


def by_key(names: Iterable[str]) -> Mapping[str, str]:
    """Return each name's first spelling, by its key. Suggestions search the same names many times over."""
    return _by_key(tuple(names))


@lru_cache(maxsize=128)
def _by_key(names: tuple[str, ...]) -> Mapping[str, str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(key(name), name)
    return first


def starting(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names in which `typed` starts a word, or each typed word starts one."""
    wanted, typed_words = key(typed), _words(typed)

    def fits(name: str) -> bool:
        words = _words(name)
        if any("".join(words[start:]).startswith(wanted) for start in range(len(words))):
            return True
        rest = iter(words)
        return bool(typed_words) and all(any(word.startswith(part) for word in rest) for part in typed_words)

    first = typed_words[0] if typed_words else wanted
    return [name for name in names if key(name).startswith(wanted) or (first in key(name) and fits(name))]


def ranked(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that `typed` could be: an exact one first, and then those that it opens."""
    wanted = key(typed)
    return sorted(
        starting(typed, names), key=lambda name: (key(name) != wanted, not key(name).startswith(wanted))
    )


def misspelt(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that are a slip of the finger away. Another number, or one more word, is no slip."""
    wanted, words = key(typed), _words(typed)
    slips = 2 if len(wanted) > 6 else 1
    shorter = ["".join(words[:at] + words[at + 1 :]) for at in range(len(words))] if len(words) > 1 else []

    def is_slip(name: str) -> bool:
        distance = DamerauLevenshtein.distance(wanted, name)
        if distance > slips:
            return False
        is_renumbered = wanted != name and re.sub(r"\d+", "0", wanted) == re.sub(r"\d+", "0", name)
        return not is_renumbered and all(
            DamerauLevenshtein.distance(each, name) > distance for each in shorter
        )

    return [name for name in names if is_slip(key(name))]


def near(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that all of `typed` may have been meant for: misspelt, or with an ending added."""
    names, count = list(names), len(_words(typed))
    longer = [
        name
        for name in names
        if len(key(name)) > 3 and len(_words(name)) >= count and starting(name, [typed])
    ]
    return list(dict.fromkeys(misspelt(typed, names) + longer))


def similar(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that `typed` could be short for, or a misspelling of."""
    names = list(names)
    return list(dict.fromkeys(starting(typed, names) + misspelt(typed, names)))


def with_extra_words(typed: str, names: Iterable[str]) -> tuple[str, str] | None:
    """Find a name that `typed` starts or ends with, and return it with the words that are left over."""
    names, words = list(names), typed.split()
    for length in range(len(words) - 1, 0, -1):
        for part, rest in ((words[:length], words[length:]), (words[-length:], words[:-length])):
            if name := exactly(" ".join(part), names):
                return name, " ".join(rest)
    return None


def unplaced(name: str, extra: str) -> str:
    return f"I read {name}, but can't place {quote(extra)}."


def find(typed: str, names: Iterable[str]) -> str | None:
    """Find a name: an exact one, or else the only one that `typed` starts. Ask if there are several."""
    names = list(names)
    if not key(typed):
        return None
    if exact := exactly(typed, names):
        return exact
    found = starting(typed, names)
    if len(found) > 1:
        raise Ambiguity(f"{quote(typed)} could be {listed(found)}. Which one?", as_choices(found))
    return found[0] if found else None


def pick(typed: str, names: Iterable[str], missing: str) -> str:
    """Find a name that has to exist; `missing` is the refusal when nothing comes close."""
    names = list(names)
    if found := find(typed, names):
        return found
    if close := near(typed, names):
        raise Ambiguity(f"I can't find {quote(typed)}. Did you mean {listed(close)}?", as_choices(close))
    if split := with_extra_words(typed, names):
        raise Refusal(f"{unplaced(*split)} Take that out, or put it in the option that it belongs to.")
    raise Refusal(missing)


def distinct(names: Iterable[str]) -> list[str]:
    """Return each name once, in its first spelling."""
    return list(by_key(names).values())


def numbered(names: Iterable[str]) -> list[str]:
    """Return the names in order, with a number on each repeat: Guard, Guard (2)."""
    taken: dict[str, str] = {}
    for name in names:
        candidate, count = name, 1
        while key(candidate) in taken:
            count += 1
            suffix = f" ({count})"
            candidate = name[: limits.NAME - len(suffix)] + suffix
        taken[key(candidate)] = candidate
    return list(taken.values())


def as_choices(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, name) for name in names]


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(folded for word in re.split(r"[\s()/-]+", plain_punctuation(name)) if (folded := key(word)))
