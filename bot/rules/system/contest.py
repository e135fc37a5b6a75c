"""Contested Checks: the actor has two hurdles, the DT and the opponent."""

from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.system.check import Check, Result

Standing = Literal["win", "tie", "loss"]


class ContestOdds(NamedTuple):
    """The first three compare the totals alone; `prevail` is clearing both hurdles."""

    win: Fraction
    tie: Fraction
    loss: Fraction
    prevail: Fraction


def standing(actor: Result, opponent: Result) -> Standing:
    """Compare the two totals. A passive opponent is a set DT, so meeting it wins."""
    if actor.total != opponent.total:
        return "win" if actor.total > opponent.total else "loss"
    return "win" if not opponent.passes or actor.check.house.tie == "actor_wins" else "tie"


def prevails(actor: Result, opponent: Result) -> bool:
    return actor.succeeded is not False and standing(actor, opponent) == "win"


def contest_odds(actor: Check, opponent: Check) -> ContestOdds:
    ours, theirs = actor.distribution, opponent.distribution
    win = tie = prevail = 0
    for total, ways in ours.ways.items():
        above = ways * sum(count for other, count in theirs.ways.items() if other < total)
        level = ways * theirs.ways.get(total, 0)
        win, tie = win + above, tie + level
        if actor.dt is None or total >= actor.dt:
            prevail += above + (level if actor.house.tie == "actor_wins" else 0)
    cases = ours.cases * theirs.cases
    return ContestOdds(*(Fraction(ways, cases) for ways in (win, tie, cases - win - tie, prevail)))
