"""What holds for every line, roll and entry that can be put together from the pieces below."""

import re
from dataclasses import replace

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.rules import reading
from bot.rules.dice import notation, roll_line, values
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.saved import SavedLine
from bot.rules.lines.targets import Candidate, Target
from bot.rules.refusal import Ambiguity, Refusal
from bot.rules.sheets import editor
from bot.rules.sheets.sheet_text import read_entries
from bot.rules.text.names import key
from bot.rules.text.remarks import with_remark
from tests.sheets import edited, sheet

MANY = settings(max_examples=300, deadline=None, derandomize=True)
ASKS, REFUSED = "asks", "refused"

JERRA = edited(
    sheet(
        attributes="Might 2, Luck 1, Evasion 9, HP 9/12, Valor 2",
        abilities="Strike 3 (Might), Ward against Evil 2 (Presence)",
        augments="Keen Edge +1 (Strike), Action Feint adv (Strike)",
    ),
    "Icy dis",
)
WREN = sheet("limitless", attributes="Agility 13, Wisdom 9, Stamina 8", burdens="Wounded 2")
TARGETS = {
    name: Candidate(Target(name, id_, is_npc=True), {"Evasion": 9, "Difficulty": 4})
    for id_, name in enumerate(["Bandit 2", "Bandit 3"], 1)
}


def optional(*texts):
    return st.sampled_from(["", *texts])


def joined(*parts):
    return st.tuples(*parts).map(lambda some: " ".join(filter(None, some)))


terms = st.sampled_from(["d20", "2d6", "4d6kh3", "d10!", "3d10!!kh1", "d%", "4d6 drop lowest", "3", "12"])
sums = st.recursive(
    terms,
    lambda inner: (
        joined(inner, st.sampled_from("+-*"), inner) | inner.map("( {} )".format) | inner.map("-{}".format)
    ),
    max_leaves=5,
)
rolls = joined(optional("3 x", "2 #"), sums, optional("adv", "dis", "/ 2", "x 2"))

numbers = [optional("+2", "-1", "+ 3"), optional("adv", "dis 2", "2 adv")]
effects = optional(
    "then 1d8 + 2",
    "then 2d6",
    "then 1d8 + agility",
    "then heal 1d8 on bandit 3",
    "then 1d4 and Hexed +1 for 2 rounds",
    "else 2d6 and Prone",
    "then 3 fire damage else 1d4",
)
endings = [
    optional("vs 12", "vs standard", "dt 9", "vs bandit 2", "vs bandit 2 and 3", "vs all bandits"),
    effects,
]
extras = [optional("with feint", "with luck"), optional("without icy")]
system_lines = joined(st.just("strike"), *extras, *numbers, *endings) | joined(
    st.sampled_from(["ward against evil", "might", "+5"]), *numbers, *endings
)
limitless_more = [
    optional("without wounded"),
    optional("vs 5", "vs challenging", "vs bandit 2", "vs all bandits +2"),
    endings[1],
]
limitless_lines = joined(st.sampled_from(["agility", "wis", "stat 12"]), *limitless_more)
lines = st.tuples(st.just(JERRA), system_lines) | st.tuples(st.just(WREN), limitless_lines)

remarks = st.lists(
    st.sampled_from(
        [
            "I",
            "run",
            "fire",
            "at",
            "the",
            "door",
            "drop",
            "kick",
            "keep",
            "high",
            "adv",
            "dis",
            "advantage",
            "2",
            "+1",
            "14",
            "vs",
            "hard",
            "then",
            "with",
            "luck",
            "feint",
            "icy",
            "secret",
            "p",
            "e",
            "x2",
            "times",
            "d6",
            "bandit",
            "wounded",
            "max",
            "off",
            "for",
            "rounds",
            "HP",
            "!",
            ",",
            "-",
            "(quietly)",
            "no",
            "evasion",
        ]
    ),
    min_size=1,
    max_size=4,
).map(" ".join)
plain_words = st.lists(
    st.sampled_from(
        [
            "I",
            "run",
            "fire",
            "at",
            "the",
            "door",
            "drop",
            "kick",
            "high",
            "secret",
            "p",
            "e",
            "luck",
            "icy",
            "feint",
            "bandit",
            "hard",
            "off",
            "max",
        ]
    ),
    min_size=1,
    max_size=4,
).map(" ".join)

amounts = ["3", "-2", "+ 1", "+= 1", "= 4", "5 / 8", "-1d6 + 1", "adv", "+1 dis 2", "full", "off", ""]
entry_names = [
    "HP",
    "max HP",
    "Valor",
    "Gold",
    "Might",
    "Strike",
    "Keen Edge",
    "Icy",
    "Dazed",
    "lvl",
    "Wounded",
]
entries = joined(
    st.sampled_from(entry_names),
    st.sampled_from(amounts),
    optional("(Might)", "(Strike)", "(counter)", "(condition)"),
    optional("for 2 rounds"),
)
jumbles = st.lists(st.sampled_from([*amounts, *entry_names, *'()",#', "heal", "damage"])).map(" ".join)
hints = st.sampled_from(["sheet", "status", "burden"])
sheets = st.sampled_from([JERRA, WREN])


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except Ambiguity:
        return ASKS
    except Refusal:
        return REFUSED


def read_line(on, text, saved=()):
    return reading.read(on.rules, text, [on], nameable=Nameable(TARGETS, saved))


def listing_after(on, text, hint):
    return {key(label): value for label, value in edited(on, text, hint).listing().items()}


@st.composite
def respaced(draw, text):
    """The same text in another case, with more or fewer spaces around its signs and brackets."""
    pieces = re.split(r" ?([-+*/()=#]+) ?| ", text)
    spaces = st.sampled_from(["", " ", "  "])
    result = ""
    for at, piece in enumerate(pieces):
        if at % 2 == 0:
            result += piece
        elif piece is None:
            result += draw(st.sampled_from([" ", "  ", "\u00a0"]))
        else:
            result += draw(spaces) + piece + draw(spaces)
    return draw(st.sampled_from([str.lower, str.upper, str.title]))(result)


def assert_alike(first, second):
    """A change of spacing may raise a question, but never gives a second reading."""
    assert first == second or ASKS in (first, second)


@MANY
@given(st.data(), rolls)
def test_spacing_and_case_never_change_dice(data, text):
    assert_alike(outcome(roll_line.read, text), outcome(roll_line.read, data.draw(respaced(text))))


@MANY
@given(st.data(), lines)
def test_spacing_and_case_never_change_a_line(data, line):
    on, text = line
    assert_alike(outcome(read_line, on, text), outcome(read_line, on, data.draw(respaced(text))))


@MANY
@given(st.data(), sheets, entries, hints)
def test_spacing_and_case_never_change_an_entry(data, on, text, hint):
    other = data.draw(respaced(text))
    assume(not re.search(r"\w\+ .*\(", other))  # a new Ability or Augment may be named "Armour+"
    assert_alike(outcome(listing_after, on, text, hint), outcome(listing_after, on, other, hint))


@MANY
@given(rolls, remarks, plain_words, st.sampled_from([" ", ", "]))
def test_a_remark_never_changes_dice(text, marked, unmarked, gap):
    alone = outcome(roll_line.read, text)
    assume(alone not in (ASKS, REFUSED))
    assert roll_line.read(f"{text} # {marked}")[:2] == alone[:2]
    assume(not unmarked.startswith("drop high"))  # which is notation
    with_words = outcome(roll_line.read, text + gap + unmarked)
    assert with_words in (ASKS, REFUSED) or with_words[:2] == alone[:2]


@MANY
@given(lines, remarks, plain_words, st.sampled_from([" ", ", "]))
def test_a_remark_never_changes_a_line(line, marked, unmarked, gap):
    on, text = line
    alone, _ = read_line(on, text)
    assert read_line(on, f"{text} # {marked}") == (alone, marked)
    is_notation = unmarked.split()[0] in ("luck", "feint") or unmarked.startswith("drop high")
    assume(not is_notation and not text.startswith("+"))  # which any word could go on to name
    with_words = outcome(read_line, on, text + gap + unmarked)
    assert with_words in (ASKS, REFUSED) or with_words[0] == alone


@MANY
@given(sheets, entries, hints, remarks, plain_words)
def test_a_remark_never_changes_an_entry(on, text, hint, marked, unmarked):
    alone = outcome(edited, on, text, hint)
    assert outcome(edited, on, f"{text} # {marked}", hint) == alone
    if re.search(r"\d$", text) and alone not in (ASKS, REFUSED) and unmarked != "luck":
        assert outcome(edited, on, f"{text} {unmarked}", hint) in (alone, ASKS, REFUSED)


@MANY
@given(system_lines, joined(*numbers, *endings), optional("# over the wall"))
def test_a_saved_line_with_more_words_is_the_two_merged(text, more, remark):
    line, _ = read_line(JERRA, text)
    added, _ = read_line(JERRA, f"+0 {more}")
    saved = [SavedLine(1, "opener", str(line))]
    assert read_line(JERRA, f"opener {more} {remark}", saved) == (line.merged(added), remark[2:])


@MANY
@given(limitless_lines, joined(*limitless_more))
def test_a_saved_limitless_line_with_more_words_is_the_two_merged(text, more):
    line, _ = read_line(WREN, text)
    added, _ = read_line(WREN, f"stat 1 {more}")
    assert read_line(WREN, f"opener {more}", [SavedLine(1, "opener", str(line))]) == (line.merged(added), "")


@MANY
@given(sums, st.sampled_from(["{} * 2", "1d8 + {}", "10 - {}", "3x {}", "{} / 2 + {}"]))
def test_saved_dice_are_a_bracketed_term(text, around):
    dice = outcome(roll_line.read, text)
    assume(dice not in (ASKS, REFUSED))
    by_name = outcome(roll_line.read, around.replace("{}", "dmg"), {"dmg": str(dice)})
    assert by_name == outcome(roll_line.read, around.replace("{}", f"({dice})"))


@MANY
@given(rolls, optional("fire", "# vs 14 adv"))
def test_dice_read_back(text, remark):
    line = outcome(roll_line.read, f"{text} {remark}")
    assume(line not in (ASKS, REFUSED))
    again = roll_line.read(with_remark(line, line.remark))
    assert (str(again), again.remark) == (str(line), line.remark)
    assert values.written(notation.read(values.written(line.dice))) == values.written(line.dice)


@MANY
@given(lines, sums, optional("# for 2 rounds, with luck"))
def test_a_line_reads_back(line, dice, remark):
    on, text = line
    found = outcome(read_line, on, f"{text.partition(' then')[0]} then {dice} {remark}")
    assume(found not in (ASKS, REFUSED))
    assert read_line(on, with_remark(*found)) == found


@MANY
@given(entries)
def test_an_entry_reads_back(text):
    (entry,) = read_entries(text)
    (again,) = read_entries(str(entry))
    assert replace(again, is_quoted=entry.is_quoted) == entry


@MANY
@given(sheets, st.lists(entries, max_size=4), hints)
def test_an_edited_sheet_reads_back_from_its_form(on, texts, hint):
    for text in texts:
        after = outcome(edited, on, text, hint)
        on = on if after in (ASKS, REFUSED) else after
    assert editor.build(on.rules, on.typed().entries(), replacing=on) == on


@MANY
@given(sheets, entries)
def test_an_entry_does_the_same_in_every_command_or_else_asks(on, text):
    found = [outcome(edited, on, text, hint) for hint in ("sheet", "status")]
    assert len({each for each in found if each not in (ASKS, REFUSED)}) <= 1


@MANY
@given(sheets, jumbles, hints)
def test_a_jumble_is_refused_or_leaves_a_sheet_that_reads_back(on, text, hint):
    after = outcome(edited, on, text, hint)
    assert after in (ASKS, REFUSED) or editor.build(on.rules, after.typed().entries(), after) == after
