"""Taking a change back, in any order, against plain sums."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from bot.rules import any_sheet
from bot.rules.sheets import differences, editor
from bot.rules.sheets.differences import NOTHING
from tests.sheets import sheet

START = sheet("limitless", attributes="Agility 9, HP 10/20")


def played(entries):
    now, history = START, []
    for at, text in enumerate(entries):
        edited = editor.edit(now, text, editor.Occasion(hint="status", id=at * 10))
        history.append(differences.between(now, edited.sheet, edited.cut_off))
        now = edited.sheet
    return now, history


def taken_back(now, history, at):
    status, later = differences.revised(now, history[at], NOTHING, history[at + 1 :])
    return any_sheet.with_status(now, status), [*history[:at], *later]


hurts = st.integers(-25, 25).filter(bool).map("HP {:+}".format)
burdens = st.builds("Wounded +{}{}".format, st.integers(1, 3), st.sampled_from(["", " for 2 rounds"]))


@given(st.lists(hurts | burdens, min_size=1, max_size=8), st.randoms(use_true_random=False))
def test_whatever_is_taken_back_the_rest_adds_up_and_all_of_it_comes_to_the_start(entries, random):
    now, history = played(entries)
    while history:
        now, history = taken_back(now, history, random.randrange(len(history)))
        steps = [step for each in history for step in each.counters]
        assert now.counters[0].value == 10 + sum(new.value - old.value for old, new, _ in steps)
    assert now == START


@given(
    st.lists(hurts | burdens | st.just("max HP +3") | st.just("Wounded, Wounded off"), min_size=1, max_size=8)
)
def test_taking_back_the_last_change_gives_the_status_before_it(entries):
    before, _ = played(entries[:-1])
    now, history = played(entries)
    after, _ = taken_back(now, history, len(history) - 1)
    assert replace(after, counters=()) == replace(before, counters=())
    assert after.counters[0].value == before.counters[0].value


@given(st.lists(hurts, min_size=2, max_size=8), st.data())
def test_taking_a_change_back_is_as_if_it_had_never_been_made(entries, data):
    now, history = played(entries)
    entries = [text for text, difference in zip(entries, history, strict=True) if difference]
    at = data.draw(st.integers(0, len(entries) - 1))
    now, _ = taken_back(now, [*filter(None, history)], at)
    assert now == played(entries[:at] + entries[at + 1 :])[0]
