"""Conditions that name what they change: `Shielded Evasion +2`, `Lamed dis on Agility`."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.rules.refusal import Ambiguity, Refusal, quote
from bot.rules.sheets.entries import Change, Entry, Set
from bot.rules.sheets.known import Known, has_maximum
from bot.rules.sheets.parsing import read_entry
from bot.rules.sheets.scores import short_for
from bot.rules.sheets.status import Condition
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.words import Phrase

E = TypeVar("E", bound=Entry)

_LINKS = ("to", "on", "for", "with")
_AFTER_AMOUNT = re.compile(rf"(?i)(?:(?:{'|'.join(_LINKS)}) )?(?P<name>.+?)(?: checks?| rolls?)?")
_OTHER_GAMES_DEFENCES = ("AC", "defence", "defense", "dodge", "DT")


def read(entry: Entry, known: Known) -> Set | Change | None:
    """Return an entry as a condition on one thing, if it names one beside its amount or in brackets."""
    if not isinstance(entry, Set | Change) or entry.section or entry.kind or has_maximum(entry):
        return None
    if isinstance(entry, Change) and entry.dice is not None:
        return None
    if entry.parent is not None and known.mark_of(entry) != "condition":
        return None if _is_other_than_a_condition(entry, known) else _in_brackets(entry, entry.parent, known)
    if entry.trailing:
        scope = _scope_in(entry.trailing, known)
        if scope is None or _is_other_than_a_condition(entry, known):
            return None
        return replace(entry, scope=scope, trailing="", other=None)
    if entry.is_quoted or names.exactly(entry.name, known.every):
        return None
    return _with_advantage_first(entry, known) or _ending_its_name(entry, known)


def removal(entry: Entry, known: Known) -> Entry | None:
    """Read `Shielded Evasion off`, which leaves any other part of Shielded."""
    for each in known.sheet.conditions:
        if each.title != each.name and names.exactly(entry.name, [each.title]):
            return replace(entry, name=each.name, scope=each.scope)
    return None


def named_for_itself(entry: Set | Change, known: Known) -> Set | Change | None:
    """Return `Evasion +2 for 2 rounds` as a condition on Evasion, which needs no other name."""
    scope = None if entry.is_quoted or not entry.amount else names.exactly(entry.name, known.scopes)
    return replace(entry, name=scope, scope=scope) if scope else None


def ask_if_meant(entry: Set | Change, known: Known) -> None:
    """Ask about `Lamed agi dis` or `Shielded AC +2`, before it becomes a condition on every Check."""
    *first, last = entry.name.split()
    if not first or not entry.amount or entry.scope:
        return
    scope = short_for(last, known.scopes) or next(iter(names.misspelt(last, known.scopes)), None)
    if names.exactly(last, _OTHER_GAMES_DEFENCES):
        scope = known.defence
    if scope:
        raise _one_or_every(entry, _split(entry, first, scope))


def ask_if_one_name(entry: Entry, scoped: Set | Change) -> None:
    """Ask about `Bad Luck -1`, since Luck ends many a name."""
    if (
        scoped.scope == "Luck"
        and scoped.name != entry.name
        and not (scoped.is_quoted or scoped.name == "Luck")
    ):
        raise _one_or_every(entry, scoped)


def check_amount(entry: Set | Change, new: Condition, known: Known) -> None:
    """Stop a new condition that can't do to its scope what it seems to say."""
    if new.scope == known.defence:
        if entry.advantage:
            raise Refusal(f"{new.scope} is never rolled, so give it a number, as in “{new.title} +2”.")
        if known.sheet.defences()[new.scope] is None:
            raise Refusal(f"The sheet has no {new.scope} to change. Add it first, as in “{new.scope} 9”.")
    elif known.game.has_burden and not entry.is_sure:
        reads_as_a_stat = entry.number < 0 or (entry.number > 0 and new.name == new.scope)
        if reads_as_a_stat:
            burden = abs(entry.number)
            raise Ambiguity(
                f"A condition can't change {new.scope}. Its number is Burden, which makes Checks harder.",
                [
                    entry.choice(
                        f"Burden {burden} on {new.scope}", number=burden, is_sure=True, parent="burden"
                    )
                ],
            )


def _one_or_every(entry: Entry, scoped: Set | Change) -> Ambiguity:
    name = entry.name.capitalize() if entry.name.islower() else entry.name
    own_name = scoped.name.capitalize() if scoped.name.islower() else scoped.name
    return Ambiguity(
        f"Does {quote(entry.typed)} change only {scoped.scope}, or every Check?",
        [
            scoped.choice(f"Only {scoped.scope}", name=own_name, is_quoted=True, parent="condition"),
            entry.choice("Every Check", name=name, is_quoted=True, parent="condition"),
        ],
    )


def _is_other_than_a_condition(entry: Entry, known: Known) -> bool:
    return known.is_counter(entry) or names.exactly(entry.name, known.lasting) is not None


def _scope_in(words: str, known: Known) -> str | None:
    found = _AFTER_AMOUNT.fullmatch(words)
    return names.exactly(found["name"], known.scopes) if found else None


def _in_brackets(entry: Set | Change, inside: str, known: Known) -> Set | Change | None:
    """Read `Shielded (Evasion +2)` or `Lamed dis (Agility)`. `Climb 2 (Agility)` is an Ability."""
    if entry.amount:
        scope = _scope_in(inside, known)
        is_ability = known.sheet.rules == "system" and known.sheet.ability(inside) is not None
        is_no_score = entry.rounds or scope == known.defence
        if scope and (is_no_score or (entry.advantage and not is_ability and entry.other is None)):
            return replace(entry, scope=scope, parent="condition", other=None)
        return None
    with suppress(Refusal):
        effect = read_entry(Phrase(inside), None, "")
        if isinstance(effect, Set | Change) and (
            scoped := named_for_itself(effect, known) or read(effect, known)
        ):
            named = replace(scoped, name=entry.name, is_quoted=entry.is_quoted)
            placed = replace(entry, parent="condition").placed(named)
            return placed if isinstance(placed, Set | Change) and scoped.name == scoped.scope else None
    return None


def _with_advantage_first(entry: Set | Change, known: Known) -> Set | None:
    """Read `dis on Agility`."""
    first, _, rest = entry.name.partition(" ")
    scope = _scope_in(rest, known)
    if (
        entry.amount
        or not isinstance(entry, Set)
        or not scope
        or first.lower() not in (*ADVANTAGE, *DISADVANTAGE)
    ):
        return None
    return replace(entry, name=scope, scope=scope, advantage=1 if first.lower() in ADVANTAGE else -1)


def _ending_its_name(entry: E, known: Known) -> E | None:
    words = entry.name.split()
    for at in range(1, len(words)):
        if scope := names.exactly(" ".join(words[at:]), known.scopes):
            return _split(entry, words[:at], scope)
    return None


def _split(entry: E, words: list[str], scope: str) -> E:
    """Return an entry with a scope, named by the words before that. `+2 to Evasion` has none."""
    if words[-1].lower() in _LINKS:
        words = words[:-1]
    name = " ".join(words).rstrip(":-–— ") or scope
    plain = names.plain_punctuation(name)
    is_quoted = len(plain) > 2 and plain[0] == plain[-1] == '"'
    return replace(
        entry, name=name[1:-1] if is_quoted else name, is_quoted=is_quoted, scope=scope, other=None
    )
