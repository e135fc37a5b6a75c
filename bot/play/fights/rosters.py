"""Reading a list of NPCs such as `Bandit x4, Varg`, in which a saved list's name stands for all of it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.records.character import Listed
from bot.rules import limits
from bot.rules.lines.saved import SavedLine, without_label
from bot.rules.refusal import Ambiguity, Refusal, located, quote, typed_in
from bot.rules.text import names, plurals
from bot.rules.text.keywords import COUNTS

_PIECE = r"(?:(?! and )[^,;])+"
_COUNTS = {**COUNTS, "a": 1, "an": 1}
_TIMES = re.compile(
    r"(?i)(?P<name>.+?) ?(?<![a-z])[x×*] ?(?P<times>\d{1,4})"
    rf"|(?P<before>\d{{1,4}}|{'|'.join(_COUNTS)})(?: ?[x×*] | )(?P<after>.+)"
)


def read(
    text: str, labels: Mapping[str, Listed], saved: Sequence[SavedLine] = (), option: str = "npcs"
) -> Counter[Listed]:
    """Return those named, each with how many are wanted. An NPC's name takes priority over a saved one."""
    lists = {each.name: each.text for each in saved if each.is_npcs and not names.exactly(each.name, labels)}
    text, known = without_label(text, saved), [*labels, *lists]
    wanted = Counter[Listed]()
    for piece in _pieces(text, known):
        typed, number = _name_and_number(piece[0], known)
        if not typed:
            continue
        how_many = "" if number is None else f" x{number}"
        with typed_in(option, text[: piece.start()], how_many + text[piece.end() :]):
            name = names.pick(
                typed, known, f"There is no NPC named {quote(typed)}. /gm npc create makes one."
            )
        times = limits.within("A number of copies", 1 if number is None else number, 1, limits.CALLED)
        found = _read_saved(name, lists[name], labels) if name in lists else {labels[name]: 1}
        wanted.update({each: count * times for each, count in found.items()})
    return wanted


def looks_like_one(text: str, labels: Mapping[str, Listed], saved: Sequence[SavedLine]) -> bool:
    """Return whether a text starts with an NPC's name, a saved list's, or any words and then "x4"."""
    known = [*labels, *(each.name for each in saved if each.is_npcs)]
    pieces = _pieces(text, known)
    if not pieces:
        return False
    name, _ = _name_and_number(pieces[0][0], known)
    return bool(names.exactly(name, known) or re.fullmatch(r"(?i)\D+ [x×] ?\d+\s*", pieces[0][0]))


def written(wanted: Counter[Listed]) -> str:
    return ", ".join(each.name if count == 1 else f"{each.name} x{count}" for each, count in wanted.items())


def _read_saved(name: str, text: str, labels: Mapping[str, Listed]) -> Counter[Listed]:
    try:
        with located(f"Your saved {name}"):
            return read(text, labels)
    except Ambiguity as doubt:  # its choices would retype the saved list, and not the option
        raise Refusal(f"{doubt} Save it again with the right name.") from None


def _pieces(text: str, known: Sequence[str]) -> list[re.Match[str]]:
    """Split a list. A name that holds a comma or an "and" stays whole."""
    whole = sorted((each for each in known if not re.fullmatch(_PIECE, each)), key=len, reverse=True)
    pattern = "".join(rf"\s*{re.escape(each)}(?:{_PIECE})?|" for each in whole) + _PIECE
    return list(re.finditer(".+" if names.exactly(text, known) else pattern, text, re.IGNORECASE))


def _name_and_number(piece: str, known: Sequence[str]) -> tuple[str, int | None]:
    typed, number = piece.strip().removeprefix("and "), None
    if not names.exactly(typed, known) and (times := _TIMES.fullmatch(names.plain_punctuation(typed))):
        typed, count = times["name"] or times["after"], (times["times"] or times["before"]).lower()
        number = _COUNTS.get(count) or int(count)
    if names.starting(typed, known):
        return typed, number
    return plurals.find(typed, known) or typed.removesuffix("s"), number
