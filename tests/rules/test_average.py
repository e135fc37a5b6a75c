"""The average of free dice, against icepool."""

import pytest
from icepool import d

from bot.rules.dice import notation
from bot.rules.dice.average import average


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("2d8+3", 2 @ d(8) + 3),
        ("1d4-2", (d(4) - 2).clip(0, None)),
        ("(2d6+3)*2", (2 @ d(6) + 3) * 2),
        ("3d6/2", (3 @ d(6)) // 2),
        ("4d6dl1", d(6).highest(4, 3)),
        ("3d20kl1", d(20).lowest(3, 1)),
        ("2d6!", 2 @ d(6).explode(depth=12)),
        ("3d10!!kh1", d(10).explode(depth=9).highest(3, 1)),
    ],
)
def test_it_agrees_with_icepool(dice, expected):
    assert average(notation.read(dice)) == pytest.approx(float(expected.mean()), abs=1e-3)


@pytest.mark.parametrize("dice", ["200d1000", "4d6!kh3"])
def test_there_is_none_for_dice_that_take_too_long(dice):
    assert average(notation.read(dice)) is None
