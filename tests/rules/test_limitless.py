"""The LIMITLESS text, paragraph by paragraph, as the rulings decide it."""

import pytest

from bot.rules import games, reading
from bot.rules.house import HouseRules
from bot.rules.limitless.check import label_of
from bot.rules.refusal import Refusal
from tests.dice import LoadedDice
from tests.sheets import check, sheet

WREN = sheet("limitless", attributes="Agility 13, Vigor 12")
WOUNDED = sheet("limitless", attributes="Vigor 12", burdens="Wounded 1, Heavy pack 1")


@pytest.mark.parametrize(
    ("line", "on", "faces", "outcome", "intensity"),
    [
        ("agility vs 5", WREN, (9, 5), "Success", 9),
        ("agility vs 5", WREN, (4, 12), "Partial Success", 12),
        ("vigor", WREN, (12, 4), "Partial Success", 12),
        ("vigor", WREN, (1, 11), "Success", 11),
        ("vigor", WOUNDED, (12, 2), "Failure", 12),
        ("stat 12", WOUNDED, (3, 2), "Partial Success", 3),
        ("vigor vs 12", WREN, (11, 12), "Failure", 12),
        ("vigor vs 0", WOUNDED, (2, 1), "Partial Success", 2),
        ("stat 25", None, (20, 20), "Success", 20),
    ],
)
def test_outcome_and_intensity(line, on, faces, outcome, intensity):
    result = check(line, on, rules="limitless").roll(LoadedDice(*faces))
    assert (result.outcome, result.intensity) == (outcome, intensity)


def test_house_rule_for_a_die_equal_to_the_difficulty():
    strict = check("agility vs 5", WREN, HouseRules(equal_die="must_be_above"))
    assert strict.roll(LoadedDice(9, 5)).outcome == "Partial Success"


def test_difficulty_labels_and_names():
    assert [label_of(number)[:4] for number in (1, 2, 5, 6, 10, 11)] == [
        "Stan",
        "Diff",
        "Diff",
        "Chal",
        "Chal",
        "Daun",
    ]
    named = [
        check(f"vigor vs {name}", WREN).difficulty for name in ["standard", "difficult", "chall", "daunting"]
    ]
    assert named == [1, 3, 8, 11]


def test_burden_adds_to_any_difficulty():
    assert check("vigor vs 5", WOUNDED).difficulty == 7


@pytest.mark.parametrize(
    ("line", "fields", "reason"),
    [
        ("agility adv", {}, "no Advantage"),
        ("agility with advantage", {}, "no Advantage"),
        ("agility", {"disadvantage": 1}, "no Advantage"),
        ("agility +1", {}, "no bonuses"),
        ("+5 vs 12", {}, "no bonuses"),
        ("agility", {"bonus": 2}, "no bonuses"),
        ("agility with vigor", {}, "no Abilities"),
        ("wisdom", {}, "no default"),
        ("agility vs hard", {}, "isn't a Difficulty"),
        ("agility vs 1000", {}, "from 0 to 999"),
        ("agility vs 5", {"difficulty": "6"}, "disagree"),
        ("agility 5", {}, "can't place"),
    ],
)
def test_what_the_game_lacks_is_refused_with_the_reason(line, fields, reason):
    with pytest.raises(Refusal, match=reason):
        check(line, WREN, **fields)


def test_npcs_make_no_checks_and_there_are_no_contests():
    with pytest.raises(Refusal, match="never make Checks"):
        games.prepare(reading.read("limitless", "agility", [WREN])[0], WREN, HouseRules(), npc=True)
    with pytest.raises(Refusal, match="no contests"):
        games.contested(WREN, "system")
