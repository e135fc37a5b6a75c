"""Whom a Check is against: `strike vs bandit` takes its difficulty from that sheet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from bot.rules.lines.phrases import read_name
from bot.rules.refusal import Refusal, quote
from bot.rules.text.keywords import VERSUS
from bot.rules.text.names import distinct, pick
from bot.rules.text.words import Words


@dataclass(frozen=True)
class Target:
    name: str
    character: int | None
    member: int | None = None
    is_npc: bool = False  # an NPC's number is hidden from the players
    has_counter: bool = False


class Candidate(NamedTuple):
    """Someone who may be named, with their Evasion or Difficulty under each game that gives them one."""

    target: Target
    numbers: Mapping[str, int | None]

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


def read_named(
    words: Words, difficulties: Collection[str], targets: Targets, what: str, fix: str
) -> str | Candidate:
    """Read a difficulty's name or a target's. One that can't be named is refused like one that is made up."""
    every = distinct([*difficulties, *targets])
    others = every[len(difficulties) :]
    phrase = words.longest(others)
    if phrase is None:
        words.take("the")
        phrase = words.longest(others) or words.keyword(difficulties) or read_name(words, every)
    if phrase is None:
        raise Refusal(f"The {what} is missing. {fix}")
    missing = f"{quote(phrase.text)} isn't a {what}, or anyone that you can name here. {fix}"
    with phrase.retyping():
        name = pick(phrase.text, every, missing)
    return name if name in difficulties else targets[name]


def may_name_one(line: str, difficulties: Collection[str]) -> bool:
    """Return whether targets are needed to read a line: whether "vs" is followed by no plain difficulty."""
    words = Words(line)
    while words.next and words.next != "#":
        if not words.take_versus():
            words.skip()
        elif words.next not in VERSUS and words.unsigned() is None and not words.exact(difficulties):
            return True
    return False
