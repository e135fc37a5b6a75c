"""The one parser of entries: `Might 2`, `Keen Edge +1 adv (Strike)`, `HP -1d6`, `Icy dis for 2 rounds`.

A name can hold digits and keywords, so an entry is matched whole, by the amount that it ends with.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from bot.rules import limits
from bot.rules.dice.notation import Parser
from bot.rules.dice.tokens import Tokens
from bot.rules.refusal import Refusal, quote, typed_in
from bot.rules.sheets import effect_text
from bot.rules.sheets.entries import Change, Entry, Kind, Remove, Section, Set
from bot.rules.sheets.status import USUAL_COUNTERS
from bot.rules.sheets.writing import entry_name, split_parent
from bot.rules.text.keywords import ADVANTAGE, COUNTS, DISADVANTAGE
from bot.rules.text.names import clean, exactly, plain_punctuation
from bot.rules.text.words import Phrase

EXAMPLES: dict[Section | None, str] = {
    None: "Strike 4",
    "level": "Level 5",
    "attributes": "Might 2",
    "abilities": "Strike 3 (Might)",
    "augments": "Keen Edge +1 (Strike)",
    "actions": "Feint adv (Dueling)",
    "burdens": "Wounded 2",
}

_GAP = r"(?P<gap>[ :=]*)"
# In "Armour+ 2" the plus is the name's. "14/14" and "1d6" don't end in a number of their own.
_NUMBER = r"(?:(?P<by>[+-])= ?)?(?P<number>(?:[+-]|(?<!\S)\+ |- )?\d+)(?:\.0*)?"
_ALONE = r"(?<![\d.])(?<!\d[^\w\s])(?<![\d ]d)"
_ADVANTAGE_WORDS = "|".join(ADVANTAGE + DISADVANTAGE)
_ADVANTAGE = rf"\b(?P<word>{_ADVANTAGE_WORDS})(?: ?x?(?P<times>\d+))?"
_DICE = r"(?! ?\d+ \d)(?P<dice>[-+*/()\d ]*d[\d%].*)"  # not the "2 1d12" of "Axe +2 1d12"
_AMOUNTS = (
    r"[ :=]*(?<![-+\d])(?P<number>\d+) ?(?:/|of|out of) ?(?P<maximum>\d+)",
    rf"[ :]*(?P<sign>[-+])=? ?{_DICE}",
    rf"{_GAP}{_NUMBER} ?{_ADVANTAGE}",
    rf"{_GAP}{_ADVANTAGE} ?(?=[+-]){_NUMBER}",
    rf"{_GAP}{_ADVANTAGE}",
    rf"{_GAP}(?:(?<= )(?:at )?rank[ :=]*)?{_ALONE}{_NUMBER}",
)
_QUOTED = [re.compile(f'(?P<name>".+"){amount}', re.IGNORECASE) for amount in _AMOUNTS]
_UNQUOTED = [re.compile(f"(?P<name>.+?){amount}", re.IGNORECASE) for amount in _AMOUNTS]
_PLAIN = re.compile(
    rf"(?!.*(?:{_ADVANTAGE_WORDS}|rank) [+-]?\d+$)(?P<name>[^\W\d_]+(?: [^\W\d_]+)*) (?P<number>[+-]?\d+)",
    re.IGNORECASE,
)
_TRAILING = re.compile(
    rf"(?P<entry>.+(?:[ :=+-][\d/]*\d|{_ADVANTAGE}))[ :/-]+(?P<trailing>\D+)", re.IGNORECASE
)
_DICE_AND_BONUS = re.compile(r"(?i) \d*d\d+ \+ ?\d")  # as in "Long sword 1d8 + 2"
_LEVEL_UP = ("level up", "levels up", "level-up", "levelup")
_KIND_FIRST = re.compile(r"(?P<kind>action|augment|max)(?:(?<=max)imum)?[ :.]+(?P<rest>.+)", re.IGNORECASE)
_KIND_LAST = re.compile(r"(?P<rest>.+) max(?:imum)?", re.IGNORECASE)
_WORDS = re.compile(
    r"(?:(?:no longer|no|not|remove|clear) (?P<removed>.+)|(?P<name>.+?)[ :]+(?P<last>off|gone|full|max))",
    re.IGNORECASE,
)
_ROUNDS = rf"(?:for )?(?P<rounds>\d+|an?|{'|'.join(COUNTS)}) ?(?:more )?(?:rounds?|turns?|rds?|rnds?)"
_DURATION = re.compile(
    rf"(?:^| |(?=\()|(?<=\)))(?<![+-] )(?:(?P<open>\() ?)?{_ROUNDS}(?(open) ?\))$", re.IGNORECASE
)
_LOSING = ("lose", "loses", "lost", "spend", "spends", "spent", "pay", "use")
_TAKING = ("take", "takes", "took")  # damage is taken away, and a burden is taken on
_GAINING = ("gain", "gains", "gained", "add", "regain", "restore")
_HEALING = ("heal", "heals", "healed", "healing")
_HARM = ("damage", "dmg")
VERBS = (*_LOSING, *_TAKING, *_GAINING, *_HEALING, *_HARM)
_SIGNS = dict.fromkeys((*_LOSING, *_HARM), "-") | dict.fromkeys((*_GAINING, *_HEALING), "+")
_AMOUNT_FIRST = re.compile(
    rf"(?:(?P<verb>{'|'.join(VERBS)}) )?"
    r"(?P<sign>[-+]?) ?(?P<size>\d*d[\d%][^ ]*(?: ?[-+] ?\d+)?|\d+)(?: (?P<words>[^\d\s]\D*))?",
    re.IGNORECASE,
)


def read_entry(source: Phrase, section: Section | None, where: str) -> Entry:
    """Read one entry. Only a condition has rounds, so they are looked for only where one can be typed."""
    text, effect = (source.text, "") if section in ("level", "burdens") else effect_text.split(source.text)
    if section is None and text.lower() in _LEVEL_UP:
        text = "Level +1"
    rounds = None
    if section in (None, "burdens"):
        text, rounds = split_rounds(text)
    body, parent = split_parent(text)
    if rounds is None and parent and section in (None, "burdens"):
        body, rounds = split_rounds(body)
    readings: list[Entry] = []
    try:
        for reading in _readings(body, has_effect=bool(effect)):
            readings.append(reading)  # noqa: PERF402 (those before a refusal are kept)
    except Refusal:  # a longer name may be no valid one
        if not readings:
            with typed_in("entries", after=source.text[len(body) :]):
                raise
    may_be_an_attack = not readings or (parent is None and _DICE_AND_BONUS.search(body))
    if may_be_an_attack and not effect and section not in ("level", "burdens"):
        attacks, effect = _as_attack(body)
        if attacks:
            readings = attacks
            section = None if section == "attributes" else section  # where a whole sheet may have been typed
    if not readings:
        raise needs_a_number(text, EXAMPLES[section])
    entry = readings.pop()
    while readings:
        entry = replace(readings.pop(), other=entry)
    return replace(
        entry, parent=parent, rounds=rounds, effect=effect, section=section, where=where, source=source
    )


def _as_attack(body: str) -> tuple[list[Entry], str]:
    """Return the readings and Effect of `Long Sword 1d8`. There are none for `HP 2d6` or `heal Jerra 1d8`."""
    head, effect = effect_text.split_bare_attack(body) or ("", "")
    if not head or head.split()[0].lower() in VERBS:
        return [], ""
    readings = (replace(each, is_unsure=True) for each in _readings(head, has_effect=True))
    attacks = [each for each in readings if not exactly(each.name, USUAL_COUNTERS)]
    return attacks, effect if attacks else ""


def split_rounds(text: str) -> tuple[str, int | None]:
    """Split "for 2 rounds" or "(2 rounds)" off the end."""
    match = _DURATION.search(plain_punctuation(text))
    if match is None:
        return text, None
    count = match["rounds"].lower()
    rounds = limits.whole(count) if count.isdecimal() else COUNTS.get(count, 1)
    return text[: match.start()].strip(), limits.within("Rounds", rounds, 1, limits.ROUNDS)


def read_amount(name: str, amount: str, what: str) -> Entry:
    """Read an amount whose name was given apart from it, by a box or a column's heading."""
    body = f'"x" {clean(amount)}'
    matches = [each for each in _matches(plain_punctuation(body)) if each["name"] == '"x"']
    if not matches:
        raise Refusal(f"{quote(clean(amount))} isn't a {what}. Write a whole number, such as 5.")
    return replace(_with_amount(body, matches[0]), name=name)


def needs_a_number(text: str, example: str) -> Refusal:
    if re.match(rf"(?i)(?:{'|'.join(_HARM)})\W+\d*d\d", text):
        return Refusal(
            f"{quote(text)} belongs to an attack, as in “Bite 2 (Might) then 1d6”. In LIMITLESS an enemy "
            "strikes when a player fails, so it goes in their line: “strength vs orc else 1d6”."
        )
    if re.match(r"(?i)heals? .*\d*d\d", text):
        return Refusal("To heal someone, write only “heal 1d8”, and name them under character.")
    return Refusal(f"{quote(text)} needs a name and a whole number, as in {quote(example)}.")


def run_together(text: str) -> Refusal:
    return Refusal(
        f"{quote(text)} looks like several entries. Put a comma between them or, if it is one name, "
        "put that in quotes."
    )


def _readings(body: str, *, has_effect: bool) -> Iterator[Entry]:
    """Yield the ways to read an entry without its brackets, starting with the one with the shortest name."""
    plain = plain_punctuation(body)
    if not has_effect and (first := _amount_first(body, plain)):
        yield first
    if kind := _KIND_FIRST.fullmatch(plain):
        rest = body[kind.start("rest") :]
        for entry in list(_names_and_amounts(rest)) or ([_name_alone(rest)] if has_effect else []):
            yield replace(entry, kind=cast("Kind", kind["kind"].lower()))
    found = list(_names_and_amounts(body))
    for entry in found:
        if not entry.is_quoted and (last := _KIND_LAST.fullmatch(entry.name)):
            yield replace(entry, name=last["rest"], kind="max")
    yield from found
    if has_effect and not found:
        yield _name_alone(body)
    elif not found or found[0].trailing:
        yield from _without_amount(body, plain, may_hold_digits=bool(found))


def _names_and_amounts(body: str) -> Iterator[Entry]:
    """Yield each reading as a name and an amount: `Combat Advantage 2` has two."""
    plain = plain_punctuation(body)
    matches = _matches(plain)
    trailing = None if matches else _TRAILING.fullmatch(plain)
    if trailing:
        matches = _matches(trailing["entry"])
    for match in matches:
        entry = _with_amount(body, match)
        yield replace(entry, trailing=body[trailing.start("trailing") :]) if trailing else entry


def _matches(plain: str) -> list[re.Match[str]]:
    """Return the first pattern's match and, if that has Advantage, any with "adv" as part of the name."""
    if simple := _PLAIN.fullmatch(plain):  # most entries, of which a file may have 100,000
        return [simple]
    for patterns in (_QUOTED, _UNQUOTED) if plain.startswith('"') else (_UNQUOTED,):
        for pattern in patterns:
            if (match := pattern.fullmatch(plain)) and not _is_open_quote(match["name"]):
                as_number = patterns[-1].fullmatch(plain) if "word" in pattern.groupindex else None
                return [match, as_number] if as_number else [match]
    return []


def _is_open_quote(text: str) -> bool:
    """Return whether a text ends inside a name in quotes, where no number is an amount."""
    return text.startswith('"') and text.count('"') == 1


def _with_amount(body: str, match: re.Match[str]) -> Entry:
    found = {group: text for group, text in match.groupdict().items() if text}
    name, is_quoted = _name(body[: match.end("name")])
    if "dice" in found:
        return _by_dice(name, found["sign"], body, match.start("dice"), is_quoted=is_quoted)
    if "maximum" in found:
        value, maximum = limits.whole(found["number"]), limits.whole(found["maximum"])
        return Set(name=name, is_quoted=is_quoted, number=value, maximum=maximum)
    advantage = limits.whole(found.get("times", "1")) if "word" in found else 0
    if found.get("word", "").lower() in DISADVANTAGE:
        advantage = -advantage
    if "number" not in found:
        return Set(name=name, is_quoted=is_quoted, has_number=False, advantage=advantage)
    digits, has_equals = found["number"], "=" in found.get("gap", "")
    number = limits.whole(digits)
    if "by" in found:
        by = -number if found["by"] == "-" else number
        return Change(name=name, is_quoted=is_quoted, number=by, advantage=advantage, is_sure=True)
    if digits[0] in "+-" and not has_equals:
        return Change(
            name=name,
            is_quoted=is_quoted,
            number=number,
            advantage=advantage,
            is_dash=digits.startswith("- "),
        )
    return Set(name=name, is_quoted=is_quoted, number=number, advantage=advantage, is_sure=has_equals)


def _by_dice(name: str, sign: str, body: str, start: int, *, is_quoted: bool = False) -> Change:
    tokens = Tokens(body, start)
    dice = Parser(tokens).read()
    trailing = body[tokens.last_end :].strip()
    return Change(
        name=name, is_quoted=is_quoted, number=-1 if sign == "-" else 1, dice=dice, trailing=trailing
    )


def _amount_first(body: str, plain: str) -> Entry | None:
    """Read `-5 HP`, `spend 2 Valor`, `5 fire damage` or `heal 1d8`."""
    match = _AMOUNT_FIRST.fullmatch(plain)
    if match is None:
        return None
    verb, words = (match["verb"] or "").lower(), body[match.end("size") :].split()
    if words and words[-1].lower() in (*_HARM, *_HEALING):
        verb = words.pop().lower()
    elif verb in _TAKING and not words:
        verb = "damage"
    is_health = verb in (*_HARM, *_HEALING)
    if (verb and match["sign"]) or not (words or is_health):
        return None
    sign = _SIGNS.get(verb, match["sign"])
    name, is_quoted = ("health", False) if is_health else _name(" ".join(words))
    if "d" in match["size"].lower():
        if not sign:
            return None
        change = _by_dice(name, sign, body[: match.end("size")], match.start("size"))
    elif sign:
        change = Change(name=name, number=limits.whole(sign + match["size"]))
    else:
        return Set(
            name=name, is_quoted=is_quoted, number=limits.whole(match["size"]), is_loose=True, is_unsure=True
        )
    if is_health:
        return replace(change, kind="health", trailing=" ".join(words))
    return replace(change, is_quoted=is_quoted, is_unsure=bool(verb))


def _without_amount(body: str, plain: str, *, may_hold_digits: bool) -> Iterator[Entry]:
    """Read `Icy off`, `HP full`, or a name alone."""
    if match := _WORDS.fullmatch(plain):
        name, is_quoted = _name(body[slice(*match.span("removed" if match["removed"] else "name"))])
        if (match["last"] or "").lower() in ("full", "max"):
            yield Set(name=name, is_quoted=is_quoted, has_number=False, is_full=True)
        else:
            yield Remove(name=name, is_quoted=is_quoted, is_unsure=plain.lower().startswith("no "))
    name, is_quoted = _name(body)
    if is_quoted or may_hold_digits or not re.search(r"\d", plain):
        yield Set(name=name, is_quoted=is_quoted, has_number=False)


def _name_alone(typed: str) -> Set:
    name, is_quoted = _name(typed)
    return Set(name=name, is_quoted=is_quoted, has_number=False)


def _name(typed: str) -> tuple[str, bool]:
    """Return a name, and whether it was in quotes."""
    plain = plain_punctuation(typed)
    if len(plain) > 2 and plain[0] == plain[-1] == '"':
        return entry_name(typed[1:-1]), True
    if re.search(r"\d ?\(.*\) ?\w", plain):
        raise run_together(typed)
    if re.fullmatch(r"[\W\d]*\d[\W\d]*", plain):
        raise Refusal(f"{quote(typed)} is no name. Start with the name, as in “HP 5/8” or “Might 2”.")
    return entry_name(typed), False
