"""Finding where an entry's Effect starts: `Axe 3 (Might) then 2d8+3`. A name may hold such words too."""

import re

from bot.rules.text.keywords import ON_A_FAILURE, ON_A_SUCCESS
from bot.rules.text.names import plain_punctuation

_ANY_OUTCOME = rf"(?:{ON_A_SUCCESS}|{ON_A_FAILURE})"
_OUTCOME = rf"(?:{_ANY_OUTCOME}(?= (?:heal |take )?\d*d\d)|(?<=\) ){_ANY_OUTCOME})"
_OPENING = rf"(?:then|else|{_OUTCOME}|costs?(?= \d)|(?:without|no) (?:effect|cost)s?\b)"
_OPENS = re.compile(rf"(?i){_OPENING}(?: |$)")
_ANOTHER_CLAUSE = re.compile(rf"(?i)(?:(?:but|or) )?(?:else|otherwise|{_ANY_OUTCOME}) (?!.*\([^\d()]*\)$)")
_START = re.compile(rf'(?i)(?P<quoted>"[^"]*")|(?:(?<=\))|[ :])[ :]*(?=(?P<effect>{_OPENING}(?: .*|$)))')
_AFTER_AMOUNT = re.compile(r'(?i)(?:[\d)"]|\b(?:adv|dis|advantage|disadvantage))$')
_PLAINLY_ONE = re.compile(r"(?i)(?:then|else) (?:heal|\(?\d*d\d)|costs? \d+ [^\W\d_]|(?:without|no) \w+$")
_ENDS_AS_AN_ENTRY = re.compile(r"(?:\([^\d()]*\)|(?<![^ ])[-+]?\d+)$")
_MAY_HOLD_ONE = re.compile(r"(?i)then|else|cost|effect|\b(?:on|if) |\)[^(]")
_NAME_AND_DICE = re.compile(
    r"(?i)(?P<head>[^\W\d_][^()+=/-]*?(?: [+-]\d+(?= \d))?)[ :]+(?=(?:(?<=\d )heal )?\d*d\d)"
)
_WITHOUT_THEN = re.compile(r"(?i)(?P<head>[^()]+\([^()]+\))[ :]+(?=(?:heal |damage )?\d*d\d)")


def split(text: str) -> tuple[str, str]:
    """Return an entry without its Effect, and that."""
    if not _MAY_HOLD_ONE.search(text):  # most entries, of which a file may have 100,000
        return text, ""
    plain = plain_punctuation(text)
    if short := _WITHOUT_THEN.match(plain):  # as in `Bow 2 (Agility) 1d6`
        return text[: short.end("head")], f"then {text[short.end() :]}"
    for found in _START.finditer(plain):
        effect, head = found["effect"], plain[: found.start()]
        if found["quoted"] or not head or head.count("(") > head.count(")"):
            continue
        could_be_a_name = not _AFTER_AMOUNT.search(head) and _ENDS_AS_AN_ENTRY.search(effect)
        is_flat_damage = re.fullmatch(r"then \d+", effect) and not head.lower().endswith(" and")
        if _PLAINLY_ONE.match(effect) or is_flat_damage or not could_be_a_name:
            return text[: found.start()].strip(), text[found.start("effect") :]
    return text, ""


def is_all_of(text: str, *, follows_an_attack: bool) -> bool:
    """Return whether a text is only an Effect. `on fail Wounded 1` is one only if it `follows_an_attack`."""
    if follows_an_attack and _ANOTHER_CLAUSE.match(text):
        return True
    return bool(_OPENS.match(text)) and split(f"x {text}")[0] == "x"


def split_bare_attack(text: str) -> tuple[str, str] | None:
    """Split `Long Sword 1d8` or `Axe 3 d12`, whose dice follow neither "then" nor brackets."""
    found = _NAME_AND_DICE.match(plain_punctuation(text))
    return (text[: found.end("head")], f"then {text[found.end() :]}") if found else None
