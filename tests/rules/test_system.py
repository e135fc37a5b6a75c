"""The System's text, paragraph by paragraph, as the rulings decide it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.house import HouseRules
from bot.rules.system.contest import prevails, standing
from bot.rules.system.difficulty import band_of, standard_dt
from tests.dice import LoadedDice
from tests.sheets import ARMED, CHARLIE, JERRA, STEPHAN, check, sheet


def roll(text, faces, on=None, **house):
    dice = LoadedDice(*faces)
    result = check(text, on, HouseRules(**house)).roll(dice)
    assert dice.rolled == len(faces)
    return result


def lucky(score):
    return sheet(attributes=f"Luck {score}")


def test_a_check_adds_attribute_and_rank():
    result = roll("strike vs 9", [3, 4, 2], JERRA)
    assert (result.total, result.outcome, result.margin) == (14, "Success", 5)


@pytest.mark.parametrize(("dt", "outcome"), [(13, "Success"), (14, "Success"), (15, "Failure")])
def test_meeting_the_dt_succeeds(dt, outcome):
    assert roll(f"strike vs {dt}", [3, 4, 2], JERRA).outcome == outcome


def test_no_roll_succeeds_or_fails_automatically():
    assert roll("+0 vs 19", [6, 6, 6]).outcome == "Failure"
    assert roll("+0 vs 3", [1, 1, 1]).outcome == "Success"


def test_no_dt_gives_no_verdict():
    assert roll("strike", [6, 6, 6], JERRA).outcome is None


def test_augments_apply_to_their_own_ability_unless_left_out():
    strike, bare = check("strike", ARMED), check("strike without heavy", ARMED)
    assert [(each.name, each.value) for each in strike.bonuses] == [
        ("Might", 2),
        ("Strike", 3),
        ("Keen Edge", 1),
        ("Heavy", 2),
    ]
    assert (strike.net_advantage, bare.bonus, bare.net_advantage) == (-1, 6, 0)
    assert (check("dueling", ARMED).bonus, check("dueling", ARMED).net_advantage) == (4, 1)


@pytest.mark.parametrize(
    ("line", "bonus"),
    [("might", 2), ("climbing with might", 2), ("sewing", 0), ("untrained strike with might", 2)],
)
def test_untrained_is_the_attribute_alone(line, bonus):
    untrained = check(line, ARMED)
    assert (untrained.trained, untrained.bonus, untrained.net_advantage) == (False, bonus, 0)


def test_untrained_still_takes_circumstances():
    assert roll("might +1 dis", [6, 2, 2, 2], ARMED).total == 9


def test_advantage_stacks_and_discards_the_lowest():
    result = roll("dueling adv 2 vs 9", [2, 1, 6, 4, 3], JERRA)
    assert (result.kept, result.total) == ((6, 4, 3), 17)


def test_advantage_and_disadvantage_cancel():
    assert sorted(roll("+0 adv 3 dis 4", [5, 2, 6, 1]).kept) == [1, 2, 5]


@pytest.mark.parametrize(
    ("luck", "faces", "passes", "dice"),
    [
        (1, [3, 3, 5, 2], 1, 10),
        (2, [1, 1, 6, 3, 4], 1, 8),
        (2, [6, 6, 6, 6, 2], 1, 18),
        (2, [1, 1, 1, 1, 1], 1, 3),
        (2, [1, 6, 6, 6, 3, 2, 3, 4, 5], 2, 11),
        (2, [2, 5, 4, 5, 2], 1, 9),
        (-2, [6, 1, 2, 5, 3], 1, 10),
        (-1, [3, 3, 4, 4, 4, 4, 4, 4], 2, 12),
        (-1, [3, 3, 3, 3], 1, 9),
        (-1, [2, 5, 3, 4], 1, 12),
        (0, [3, 4, 5], 1, 12),
    ],
)
def test_luck(luck, faces, passes, dice):
    result = roll("luck", faces, lucky(luck))
    assert (len(result.passes), sum(result.kept), result.total) == (passes, dice, dice + luck)


def test_luck_stands_in_for_the_usual_attribute():
    assert roll("strike with luck without heavy", [3, 3, 5, 2], ARMED).total == 10 + 1 + 3 + 1
    assert roll("strike with luck without heavy", [3, 3, 5, 2], ARMED, luck="dice_only").total == 10 + 3 + 1


@pytest.mark.parametrize(
    ("luck", "edges", "may_be_denied"),
    [(0, "adv", True), (2, "adv 2", False), (2, "dis 3", True), (-1, "adv dis", False), (-2, "adv", True)],
)
def test_luck_cancels_advantage(luck, edges, may_be_denied):
    result = roll(f"luck {edges}", [2] * (3 + abs(luck)), lucky(luck))
    assert result.check.luck_may_be_denied == may_be_denied


@given(st.integers(-20, 20), st.booleans(), st.randoms(use_true_random=True))
def test_three_dice_are_always_kept(extra, by_luck, random):
    line = "luck" if by_luck else f"might {'adv' if extra > 0 else 'dis'} {abs(extra)}"
    result = check(line, lucky(extra)).roll(lambda sides: random.randint(1, sides))
    assert (len(result.kept), len(result.passes[0].faces)) == (3, 3 + abs(extra))
    for earlier, later in zip(result.passes, result.passes[1:], strict=False):
        assert len(later.faces) == len(earlier.remaining)


def test_one_roll_against_several_opponents():
    actor = roll("+5", [3, 3, 3])
    opponents = [roll(f"{bonus:+}", [4, 4, 4]) for bonus in (0, 2, 4)]
    assert [standing(actor, each) for each in opponents] == ["win", "tie", "loss"]
    assert [prevails(actor, each) for each in opponents] == [True, False, False]
    assert prevails(roll("+5", [3, 3, 3], tie="actor_wins"), opponents[1])


def test_a_contest_has_two_hurdles():
    weak = roll("+0", [1, 1, 1])
    assert prevails(roll("+5 vs 14", [3, 3, 3]), weak)
    assert not prevails(roll("+5 vs 15", [3, 3, 3]), weak)


@pytest.mark.parametrize(
    ("edges", "value"), [("", 12), ("adv", 14), ("adv 5", 20), ("dis 3", 6), ("dis 4", 5)]
)
def test_passive_value(edges, value):
    assert check(f"+2 {edges}").passively().total == value


def test_meeting_a_passive_value_wins():
    assert standing(roll("+0", [4, 4, 4]), check("+2").passively()) == "win"


def test_luck_cancels_advantage_for_a_passive_opponent_too():
    assert check("luck adv 2", lucky(1)).passively().total == 11


def test_standard_difficulty():
    assert [standard_dt(level) for level in (1, 2, 3, 12, 20)] == [11, 11, 12, 16, 20]


def test_the_books_example_characters():
    assert [check(name, STEPHAN).bonus for name in ("mage blast", "herbalism", "enhance")] == [9, 6, 5]
    assert [check(name, CHARLIE).bonus for name in ("mighty blow", "light blades")] == [12, 3]
    assert [float(check(f"{name} vs standard", STEPHAN).chance) for name in ("herb", "enh")] == [0.625, 0.5]


def test_bands_by_name():
    bands = "trivial simple easy favorable standard unfavorable hard daunting impossible"
    dts = [check(f"guile vs {band}", STEPHAN).dt for band in bands.split()]
    assert dts == [6, 8, 11, 14, 16, 18, 21, 24, 26]


@pytest.mark.parametrize(
    ("band", "low", "high"),
    [
        ("Trivial", -30, -10),
        ("Simple", -9, -7),
        ("Easy", -6, -4),
        ("Favorable", -3, -1),
        ("Standard", 0, 0),
        ("Unfavorable", 1, 3),
        ("Hard", 4, 6),
        ("Daunting", 7, 9),
        ("Impossible", 10, 30),
    ],
)
def test_band_ranges(band, low, high):
    assert {band_of(offset) for offset in range(low, high + 1)} == {band}


@pytest.mark.parametrize(("rule", "degrees"), [("off", (0, 0)), ("cancel", (1, 0)), ("both", (2, 1))])
def test_degrees_count_kept_dice_and_never_flip_the_outcome(rule, degrees):
    result = roll("+0 adv vs 14", [6, 1, 6, 1], degrees=rule)
    assert (result.degrees, result.outcome) == (degrees, "Failure")
