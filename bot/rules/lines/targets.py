"""Whom a Check is against: `strike vs bandit` takes its difficulty from that sheet."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from bot.rules.lines.phrases import read_name
from bot.rules.refusal import Ambiguity, Refusal, listed, quote
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, KEYWORDS, OPENERS, VERSUS
from bot.rules.text.names import as_choices, distinct, pick, starting
from bot.rules.text.plurals import has_plural_ending
from bot.rules.text.words import Phrase, Words, is_dice

LINKS = ("on", "to", "for")
ENDINGS = ("and", "&", *LINKS, ",", ";", ".")
AFTER_A_NAME = {"", *KEYWORDS, *ENDINGS}


@dataclass(frozen=True)
class Target:
    name: str
    character: int | None
    member: int | None = None
    is_npc: bool = False  # an NPC's number is hidden from the players
    has_counter: bool = False
    group: str = ""  # the words that named it along with others, such as "all Bandit"


ME = Target("me", None)
"""Whoever rolls, among those who get an Effect."""


class Aim(NamedTuple):
    """A further target of a Check. With no number, that is hidden or is the line's own difficulty."""

    target: Target
    number: int | None


FAILURE, PARTIAL, SUCCESS = range(3)


class Verdict(NamedTuple):
    """How a Check went against one target, or against its difficulty."""

    target: Target | None
    grade: int
    number: int | None = None


class Candidate(NamedTuple):
    """Someone who may be named, with their Evasion or Difficulty under each game that gives them one."""

    target: Target
    numbers: Mapping[str, int | None]
    is_present: bool = True  # it is among those that "the party" or "the enemies" means here

    def number(self, called: str) -> int:
        number = self.numbers.get(called)
        if number is None:
            name, example = self.target.name, 9 if called == "Evasion" else 5
            how = (
                "A SysAdmin can give it one with /gm npc set"
                if self.target.is_npc
                else "Add it with /character set"
            )
            raise Refusal(f"{name} has no {called} to roll against. {how}, as in “{called} {example}”.")
        return number


Targets = Mapping[str, Candidate]
NO_TARGETS: Targets = MappingProxyType({})


def without_numbers(aims: Sequence[Aim]) -> tuple[Aim, ...]:
    return tuple(Aim(each.target, None) for each in aims)


def written_targets(some: Sequence[Target]) -> str:
    return ", ".join(dict.fromkeys(each.group or each.name for each in some))


def read_named(
    words: Words,
    difficulties: Collection[str],
    targets: Targets,
    what: str,
    fix: str,
    *,
    until: Collection[str],
) -> str | Candidate:
    """Read a difficulty's name or a target's. One that can't be named is refused like one that is made up."""
    every = distinct([*difficulties, *targets])
    others = every[len(difficulties) :]
    phrase = words.longest(others)
    if phrase is None:
        words.take("the")
        phrase = words.longest(others) or words.keyword(difficulties) or read_name(words, every, until)
    if phrase is None:
        raise Refusal(f"The {what} is missing. {fix}")
    if words.next.isdecimal() and words.gap == " " and (numbered := _read_number(words, phrase, targets)):
        return numbered
    missing = f"{quote(phrase.text)} isn't a {what}, or anyone that you can name here. {fix}"
    with phrase.retyping():
        name = pick(phrase.text, every, missing)
    return name if name in difficulties else targets[name]


def _read_number(words: Words, phrase: Phrase, targets: Targets) -> Candidate | None:
    """Read the 2 of `band 2` as part of a name, so that a copy who has left isn't taken for another."""
    npcs = [name for name in starting(phrase.text, targets) if targets[name].target.is_npc]
    has_copies = any(name[-1].isdecimal() for name in npcs)
    if (
        not npcs
        or phrase.text[-1].isdecimal()
        or (not has_copies and words.ahead(1) in (*ADVANTAGE, *DISADVANTAGE))
    ):
        return None
    number = words.unsigned()
    found = [name for name in npcs if name.endswith(f" {number}")]
    if not found:
        raise Refusal(
            f"{quote(f'{phrase.text} {number}')} is out of the fight, or was never in it. "
            f"You can name {listed(npcs)}. A bonus needs its sign, as in “+{number}”."
        )
    with Phrase("", phrase.before, words.last(1).after).retyping():
        if len(found) > 1:
            raise Ambiguity(f"That could be {listed(found)}. Which one?", as_choices(found))
    return targets[found[0]]


def is_name_over(words: Words) -> bool:
    """Return whether the next word can be no more of the name that was just read."""
    word = words.next
    if word in AFTER_A_NAME:
        return True
    return word[0] in "+-" or is_dice(word) or bool(words.gap.strip())


def has_versus(words: Words) -> bool:
    """Return whether the rest of a line gives a difficulty or a target. Nothing is read."""
    words = copy(words)
    while words.next not in ("", "#"):
        if words.take_versus():
            return True
        words.skip()
    return False


def skip_versus(words: Words) -> None:
    """Pass over the rest of a difficulty that can't be read, in a line in its plainest form."""
    while words.next not in ("", "then", "else", "costs", "#"):
        words.skip()


@lru_cache(maxsize=256)
def may_name_one(line: str, difficulties: tuple[str, ...]) -> bool:
    """Return whether targets are needed to read a line: it may name a recipient, or has "vs" and a name."""
    words = Words(line)
    while words.next and words.next != "#":
        if words.next in (*LINKS, "heal", "heals", "healing"):
            return True
        if not words.take_versus():
            words.skip()
        elif words.unsigned() is not None:
            if any(has_plural_ending(each.text) for each in words.run(OPENERS)):  # as in `vs 3 goblins`
                return True
        elif words.next not in VERSUS and not words.exact(difficulties):
            return True
    return False
