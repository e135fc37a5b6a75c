"""Conditions that name what they change: `Shielded Evasion +2`, `Lamed dis on Agility`."""

import re
from dataclasses import replace

from bot.rules import games
from bot.rules.sheets.entries import Change, Entry, Set
from bot.rules.sheets.known import Known, has_maximum
from bot.rules.sheets.scores import LEVEL
from bot.rules.text import names

_LINKS = ("to", "on", "for", "with")
_TRAILING = re.compile(rf"(?i)(?P<link>(?:{'|'.join(_LINKS)}) )?(?P<name>.+?)(?: checks?| rolls?)?")


def read(entry: Entry, known: Known, *, expects_condition: bool) -> Set | Change | None:
    """Return an entry as a condition on one thing, if it names one before or after its amount."""
    if not isinstance(entry, Set | Change) or entry.section or entry.kind or has_maximum(entry):
        return None
    if entry.parent is not None and known.mark_of(entry) != "condition":
        return None
    if isinstance(entry, Change) and entry.dice is not None:
        return None
    scopes = _scopes(known)
    if entry.trailing:
        return _after_amount(entry, known, scopes, expects_condition=expects_condition)
    if entry.is_quoted or names.exactly(entry.name, known.every):
        return None
    words = entry.name.split()
    for at in range(1, len(words)):
        if scope := names.exactly(" ".join(words[at:]), scopes):
            return _scoped(entry, words[:at], scope)
    return None


def named_for_itself(entry: Set | Change, known: Known) -> Set | Change | None:
    """Return `Evasion +2 for 2 rounds` as a condition on Evasion, which needs no other name."""
    scope = None if entry.is_quoted or not entry.amount else names.exactly(entry.name, _scopes(known))
    return replace(entry, name=scope, scope=scope) if scope else None


def _scopes(known: Known) -> list[str]:
    """Return what a condition can change: whatever can be rolled, and the Evasion or Difficulty."""
    return [name for name in known.lasting if name != LEVEL and name not in known.augments]


def _after_amount(
    entry: Set | Change, known: Known, scopes: list[str], *, expects_condition: bool
) -> Set | Change | None:
    """Read `Lamed dis on Agility`. Without such a word, `Keen +1 Strike` may be an Augment."""
    found = _TRAILING.fullmatch(entry.trailing)
    scope = names.exactly(found["name"], scopes) if found else None
    if found is None or scope is None or known.is_counter(entry) or names.exactly(entry.name, known.lasting):
        return None
    if not (found["link"] or expects_condition or scope == games.DEFENCES[known.sheet.rules]):
        return None
    return replace(entry, scope=scope, trailing="", other=None)


def _scoped(entry: Set | Change, words: list[str], scope: str) -> Set | Change | None:
    if len(words) > 1 and words[-1].lower() in _LINKS:
        words = words[:-1]
    name = " ".join(words).rstrip(":-–— ")
    plain = names.plain_punctuation(name)
    is_quoted = len(plain) > 2 and plain[0] == plain[-1] == '"'
    if not name:
        return None
    return replace(
        entry, name=name[1:-1] if is_quoted else name, is_quoted=is_quoted, scope=scope, other=None
    )
