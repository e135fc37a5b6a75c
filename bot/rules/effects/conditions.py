"""A condition among a line's Effects. It is found here, and read by the same parser as in /track."""

import re
import string
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from bot.rules.effects.amounts import COSTS
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.sheets.entries import Change, Entry, Remove, Set
from bot.rules.sheets.parsing import read_entry, split_rounds
from bot.rules.sheets.status import USUAL_COUNTERS
from bot.rules.text import names
from bot.rules.text.keywords import OPENERS, VERSUS
from bot.rules.text.remarks import mentioned
from bot.rules.text.words import Phrase, Words

_ENDS = ("and", "&", "then", "else", "otherwise", *COSTS, "#", "without", *VERSUS[:3], "dt", "dc")
_USUAL = (
    *("Prone", "Asleep", "Afraid", "Blind", "Deaf", "Bleeding", "Burning", "On fire", "Frozen", "Icy"),
    *("Dizzy", "Invisible", "Unconscious", "Shaken", "Stuck", "Held", "Slow", "Weak", "Sick", "Vulnerable"),
)
_LAST_LINK = re.compile(r"(?i)(?:\b(?:and|then|else|otherwise)|&)? *$")
_LONGEST_NAME = 3  # in words


def is_next(words: Words, known: Sequence[str], scopes: Sequence[str], *, is_sure: bool, asks: bool) -> bool:
    """Return whether a condition comes next, and not a remark. With `asks`, a strange word is a question."""
    if not words.next or words.next in _ENDS or not (words.next[0].isalpha() or words.next == '"'):
        return False
    if is_sure:
        return True
    phrase = _extent(copy(words), scopes)
    try:
        entry = _entry_in(phrase)
    except Refusal:
        return False
    if names.exactly(entry.name, [*_USUAL, *known]) or (
        entry.is_quoted and len(entry.name.split()) <= _LONGEST_NAME
    ):
        return True
    is_short = words.next not in OPENERS and len(entry.name.split()) <= _LONGEST_NAME
    if is_short and _is_plainly_one(entry):
        return True
    usual = [name for _, name in mentioned(entry.name.split(), [*_USUAL, *known])]
    if not entry.amount and (usual or (asks and is_short and " " not in entry.name)):
        name = usual[0] if usual else entry.name.capitalize()
        choices = [
            Choice(f"It gives {name}", f'{phrase.before}"{name}"{phrase.after}'),
            Choice(
                "A remark",
                f"{_LAST_LINK.sub('', phrase.before)}{phrase.after} # {phrase.text}",
            ),
        ]
        raise Ambiguity(
            f"Is {quote(phrase.text)} a condition that the roll gives, or only a remark?", choices
        )
    return False


def effect_or_remark(rest: Phrase) -> Ambiguity:
    """Return the question for `then 1d4, Prone`."""
    before = rest.before.rstrip(" ,")
    return Ambiguity(
        f"Is {quote(rest.text)} something that the roll does, or only a remark? “and” joins Effects.",
        [
            Choice("The roll does that", f"{before} and {rest.text}"),
            Choice("A remark", f"{before} # {rest.text}"),
        ],
    )


def read(words: Words, scopes: Sequence[str]) -> str:
    """Read a condition, and return it in its plainest form."""
    entry = _entry_in(_extent(words, scopes))
    has_dice = isinstance(entry, Change) and entry.dice is not None
    is_counter = isinstance(entry, Set) and (entry.is_full or entry.maximum is not None)
    if (
        has_dice
        or is_counter
        or entry.kind
        or (names.exactly(entry.name, USUAL_COUNTERS) and not entry.is_quoted)
    ):
        raise Refusal(
            f"{quote(entry.typed)} is no condition. Damage reads like “then 1d8”, healing like "
            "“then heal 1d8”, and a cost like “costs 4 Mana”."
        )
    if not (entry.is_quoted or entry.amount) and (close := names.misspelt(entry.name, scopes)):
        raise Refusal(
            f"Is {quote(entry.name)} meant to be {close[0]}? If it is a condition, put it in quotes."
        )
    if not entry.is_quoted:
        entry = replace(entry, name=names.exactly(entry.name, _USUAL) or string.capwords(entry.name))
    needs_quotes = not (_is_plainly_one(entry) or names.exactly(entry.name, _USUAL))
    return str(entry.named(entry.name) if needs_quotes else entry)


def with_rounds_from(words: Words, condition: str) -> str:
    """Read the rounds of `Blessed +1 on jerra for 2 rounds`."""
    if words.next != "for":
        return condition
    after = copy(words)
    rest, rounds = split_rounds(_extent(after, ()).text)
    if rest or rounds is None:
        return condition
    _extent(words, ())
    return str(replace(entry_of(condition), rounds=rounds))


def entry_of(condition: str) -> Entry:
    return read_entry(Phrase(condition), None, "")


def _entry_in(phrase: Phrase) -> Entry:
    """Read a condition, whose sign may have a space after it and none before."""
    entry = read_entry(phrase, None, "")
    if isinstance(entry, Set) and entry.has_number and entry.name.endswith("+") and not entry.is_quoted:
        return entry.placed(Change(name=entry.name[:-1], number=entry.number, advantage=entry.advantage))
    return replace(entry, is_dash=False) if isinstance(entry, Change) else entry


def _is_plainly_one(entry: Entry) -> bool:
    """Return whether an entry has an effect or rounds, or is one word such as "Stunned"."""
    is_one_word = len(entry.name.split()) == 1 and re.search("(?i)[^e]ed$", entry.name) is not None
    if isinstance(entry, Remove):
        return is_one_word
    if entry.rounds or isinstance(entry, Change) or (isinstance(entry, Set) and entry.advantage):
        return True
    return is_one_word and not entry.trailing


def _extent(words: Words, scopes: Sequence[str]) -> Phrase:
    """Read up to the next part of the line. In `dis on Agility` the "on" names no character."""
    start = len(words.rest.before)

    def is_over() -> bool:
        is_in_quotes = names.plain_punctuation(words.rest.before[start:]).count('"') % 2 == 1
        if is_in_quotes:
            return False
        is_recipient = words.next == "on" and not words.starts(scopes, 1)
        return is_recipient or words.next in _ENDS or bool({",", ";"} & set(words.gap))

    phrase = words.until(is_over)
    text = phrase.text.rstrip(" ,;.!")
    return Phrase(text, phrase.before, phrase.text[len(text) :] + phrase.after)
