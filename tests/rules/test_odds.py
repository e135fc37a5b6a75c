import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from bot.rules.dice.chance import as_uneven_by_chance, percent
from bot.rules.dice.die import fair_die
from bot.rules.house import HouseRules
from bot.rules.system.contest import contest_odds, prevails, standing
from bot.rules.system.odds import luck_distribution, pool_distribution
from tests.dice import LoadedDice
from tests.sheets import check, sheet


def chances(distribution):
    return {total: distribution.chance_of(total) for total in distribution.ways if distribution.ways[total]}


def chances_of(die):
    return {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize("net", [-20, -5, -2, -1, 0, 1, 2, 7, 20])
def test_advantage_against_icepool(net):
    keep = icepool.d6.highest if net > 0 else icepool.d6.lowest
    assert chances(pool_distribution(net)) == chances_of(keep(3 + abs(net), 3))


@cache
def luck_in_icepool(count, positive):
    """The text's own words, one die at a time."""

    def settle(faces):
        faces = list(faces)
        for unwanted in (3, 4, 5, 2) if positive else (6, 1, 2, 5):
            while len(faces) > 3 and unwanted in faces:
                faces.remove(unwanted)
        if len(faces) == 3 or len(set(faces)) == 1:
            return sum(faces[:3])
        return icepool.Reroll if len(faces) == count else luck_in_icepool(len(faces), positive)

    return icepool.d6.pool(count).expand().map(settle, star=False).simplify()


@pytest.mark.parametrize("luck", [-6, -3, -1, 0, 1, 2, 3, 6])
def test_luck_against_icepool(luck):
    assert chances(luck_distribution(luck)) == chances_of(luck_in_icepool(3 + abs(luck), luck > 0))


@pytest.mark.parametrize("net", [-2, 0, 1])
def test_advantage_against_every_roll(net):
    prepared = check(f"+0 {'adv' if net > 0 else 'dis'} {abs(net)}")
    throws = product(range(1, 7), repeat=3 + abs(net))
    assert Counter(prepared.roll(LoadedDice(*faces)).total for faces in throws) == prepared.distribution.ways


@pytest.mark.parametrize("luck", [-20, 20])
def test_the_largest_luck_sums_to_one(luck):
    assert sum(chances(luck_distribution(luck)).values()) == 1


@pytest.mark.parametrize("luck", [-20, -3, 3, 20])
def test_the_rollers_frequencies_agree_with_the_odds(luck):
    prepared, seeded, rolls = check("luck", sheet(attributes=f"Luck {luck}")), random.Random(luck), 6000
    seen = Counter(prepared.roll(lambda sides: seeded.randint(1, sides)).total for _ in range(rolls))
    assert seen.keys() <= prepared.distribution.ways.keys()
    for total, chance in chances(prepared.distribution).items():
        assert abs(seen[total] - rolls * chance) <= 4 * (rolls * chance) ** 0.5 + 1


def test_the_real_die_shows_every_face_and_no_other():
    assert {fair_die(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}


def test_the_rulings_figures():
    spreads = [pool_distribution(1), pool_distribution(-2), luck_distribution(3), luck_distribution(-3)]
    assert [round(float(each.at_least(11)) * 100, 2) for each in spreads] == [73.07, 13.99, 43.51, 56.68]
    assert luck_distribution(3).mean < luck_distribution(-3).mean
    assert round(float(contest_odds(check("+2"), check("+2")).tie) * 100, 2) == 9.28
    odds = check("stat 12 vs 5", rules="limitless").odds
    assert [float(chance) for chance in odds.values()] == [0.1225, 0.455, 0.4225]


@pytest.mark.parametrize("tie", ["tie", "actor_wins"])
def test_contest_odds_against_every_roll(tie):
    actor, opponent = check("+2 vs 12", house=HouseRules(tie=tie)), check("+1")
    ours, theirs = (
        [each.roll(LoadedDice(*faces)) for faces in product(range(1, 7), repeat=3)]
        for each in (actor, opponent)
    )
    odds = contest_odds(actor, opponent)
    assert odds.prevail == Fraction(sum(prevails(*pair) for pair in product(ours, theirs)), 216**2)
    assert odds.loss == Fraction(sum(standing(*pair) == "loss" for pair in product(ours, theirs)), 216**2)


@pytest.mark.parametrize("line", ["stat 12 vs 5", "stat 30", "stat 3 vs 8"])
@pytest.mark.parametrize("equal_die", ["counts", "must_be_above"])
def test_limitless_odds_against_every_roll(line, equal_die):
    prepared = check(line, house=HouseRules(equal_die=equal_die), rules="limitless")
    seen = Counter(prepared.roll(LoadedDice(*faces)).outcome for faces in product(range(1, 21), repeat=2))
    assert prepared.odds == {outcome: Fraction(seen[outcome], 400) for outcome in prepared.odds}


def test_percent_is_never_certain_unless_it_is():
    tiny = Fraction(1, 10**9)
    shown = [percent(Fraction(chance)) for chance in (0, tiny, Fraction(49, 400), 1 - tiny, 1)]
    assert shown == ["0%", "<0.1%", "12.3%", ">99.9%", "100%"]


def test_pearsons_test_against_its_tables():
    assert as_uneven_by_chance([5, 8, 9, 8, 10, 20]) == pytest.approx(0.0199, abs=1e-4)  # 13.4 on 5
    assert as_uneven_by_chance([20, 0] * 2 + [10] * 16) == pytest.approx(0.00327, abs=1e-5)  # 40 on 19
    assert as_uneven_by_chance([4] * 6) is None
