import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import free
from bot.rules.refusal import Refusal
from tests.dice import LoadedDice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d10+3", [4, 9], 16),
        (" 3 D 6 − 2 ", [1, 2, 3], 4),
        ("d20", [17], 17),
        ("d%", [100], 100),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6k3", [1, 5, 3, 6], 14),
        ("2d20KL", [15, 4], 4),
        ("4d6 dl 1", [1, 5, 3, 6], 14),
        ("4d6dh2", [1, 5, 3, 6], 4),
        ("d10!", [10, 10, 3], 23),
        ("2d6!kh2", [6, 1, 4], 10),
        ("-d4 + 2d6 - 1", [3, 2, 2], 0),
    ],
)
def test_rolls(text, faces, total):
    dice = LoadedDice(*faces)
    assert (free.roll(free.read(text), dice).total, dice.rolled) == (total, len(faces))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("999999d999999", "1 to 200"),
        ("150d6+51d6", "1 to 200"),
        ("0d6", "1 to 200"),
        ("d1001", "1 to 1000"),
        ("d0", "1 to 1000"),
        ("1d1!", "for ever"),
        ("9" * 5000, "limit is 300"),
        ("+".join(["d6"] * 21), "limit is 20"),
        ("2d6kh3", "can't keep 3"),
        ("2d6dl2", "can't drop 2"),
        ("2d6 3", "can't read “3”"),
        ("2d6 fire", "can't read “fire”"),
        ("2d6*2", "can't read"),
        ("7", "no dice"),
        ("", "no dice"),
    ],
)
def test_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        free.read(text)


def test_a_die_that_always_explodes_still_stops():
    assert free.roll(free.read("d6!"), lambda sides: sides).total == 300


@given(st.text() | st.text("0123dDkhl!%+- ", max_size=12))
def test_any_text_is_refused_or_reads_back_as_itself(text):
    try:
        terms = free.read(text)
    except Refusal:
        return
    assert free.read(free.roll(terms, LoadedDice()).expression) == terms
