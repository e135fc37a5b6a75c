import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice import notation, roll_line, rolling, values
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
        ("2d10!!kh1", [3, 10, 4], 14),
        ("2d10!kh1", [3, 10, 4], 10),
        ("(2d6+3)*2", [1, 4], 16),
        ("2d6+3*2", [1, 4], 11),
        ("2d6/2", [1, 4], 2),
        ("10-d6/2", [3], 9),
        ("-(d6+1)", [3], -4),
        ("1d6 + -1", [3], 2),
        ("3d6*1000 gold", [1, 2, 3], 6000),
        ("d00", [10], 0),
        ("d00+d10", [7, 3], 73),
        ("d20 dis", [15, 4], 4),
        ("d20+2 # sneak +10", [15], 17),
    ],
)
def test_rolls(text, faces, total):
    dice = LoadedDice(*faces)
    assert (rolling.roll(roll_line.read(text).dice, dice).total, dice.rolled) == (total, len(faces))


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
        ("2d6 3", "can't place “3”"),
        ("d20+str", "can't read “\\+str”"),
        ("d6*1.5", "can't read"),
        ("d6/0", "other than 0"),
        ("d6/d6", "plain number"),
        ("(d6+1", "never closed"),
        ("(" * 11 + "d6" + ")" * 11, "depth of brackets"),
        ("d6*999999*999999", "more than"),
        ("21x d6", "1 to 20"),
        ("20x 11d6", "1 to 200"),
        ("4dF", "another game's"),
        ("5d10>7", "another game's"),
        ("2d6r1", "another game's"),
        ("7", "no dice"),
        ("", "no dice"),
    ],
)
def test_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll_line.read(text)


def test_a_die_that_always_explodes_still_stops():
    assert rolling.roll(notation.read("d6!"), lambda sides: sides).total == 300


PIECES = [
    *[
        "012",
        "d",
        "d6",
        "d20",
        "kh",
        "l",
        "!",
        "%",
        "+",
        "-",
        "*",
        "/",
        "(",
        ")",
        "x",
        "#",
        "adv",
        "fire",
        "[a]",
        ",",
        ".",
        "6x",
    ],
    " ",
    " ",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_refused_or_reads_back_as_itself(text):
    try:
        line = roll_line.read(text)
    except Refusal:
        return
    rolled = rolling.roll(line.dice, LoadedDice())
    again = roll_line.read(str(line))
    assert (str(again), rolling.roll(again.dice, LoadedDice()).total) == (str(line), rolled.total)
    assert rolled.expression == values.written(line.dice)
