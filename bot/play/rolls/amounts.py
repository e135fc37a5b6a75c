"""The right damage or healing in an amendment: `4`, `-2`, `half`, or `Bandit 2: half` for one of several."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.records.roll import Throw
from bot.rules import limits
from bot.rules.effects.landings import Landing
from bot.rules.refusal import Refusal, listed, quote
from bot.rules.text import names

_AMOUNT = re.compile(
    r"(?:(?P<whom>.+?)[: ]+)??(?:(?P<half>half|halved|1?/2)|(?P<number>[+-]? ?\d+))"
    r"(?: ?(?:damage|dmg|healing))?",
    re.IGNORECASE,
)


def settable(throw: Throw) -> list[Landing]:
    """Return a throw's damage or, if it does none, its healing."""
    for kind in ("damage", "healing"):
        if found := [each for each in throw.landings if throw.effect(each).kind == kind]:
            return found
    return []


def amended(throw: Throw, text: str) -> Iterator[tuple[Landing, Landing]]:
    """Yield each landing whose amount changes, as it was and as it is to be."""
    landings = settable(throw)
    for piece in text.split(","):
        typed = _AMOUNT.fullmatch(names.plain_punctuation(piece).strip())
        if typed is None:
            raise Refusal(
                f"{quote(piece.strip())} isn't an amount. Write a number, a change such as -2, or half."
            )
        chosen = _on(typed["whom"], landings) if typed["whom"] and landings else landings
        if len({(throw.effect(each).when) for each in chosen}) > 1:
            raise Refusal("That roll hurts both sides, so say whose amount it is, as in “Bandit 2: 4”.")
        if len({each.character for each in chosen}) < len(chosen) and not typed["half"]:
            raise Refusal("That roll has several lots of damage, so write half, or put it right with /track.")
        for landing in chosen:
            amount = _amount(typed["number"], throw.amount(landing))
            if amount != throw.amount(landing):
                yield landing, replace(landing, amount=amount)


def _on(typed: str, landings: list[Landing]) -> list[Landing]:
    everyone = names.distinct(each.on.name for each in landings if each.on)
    missing = f"{quote(typed)} isn't an amount, or one of those that the roll falls on: {listed(everyone)}."
    name = names.pick(typed, everyone, missing)
    return [each for each in landings if each.on and each.on.name == name]


def _amount(number: str | None, now: int) -> int:
    if number is None:
        return now // 2
    value = limits.whole(number)
    return limits.within("An amount", max(now + value, 0) if number[0] in "+-" else value, 0, limits.COUNT)
