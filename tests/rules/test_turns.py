"""Whatever is done to a turn order, everyone in it acts exactly once a round."""

from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.refusal import Refusal
from bot.rules.turns import Turns

ids, scores = st.integers(1, 7), st.integers(1, 4)
changes = st.one_of(
    st.just(("next",)),
    st.just(("next",)),
    st.just(("back",)),
    st.tuples(st.just("score"), ids, scores | st.none()),
    st.tuples(st.just("move"), ids, ids | st.none()),
    st.tuples(st.just("remove"), ids),
)


@settings(max_examples=400)
@given(st.dictionaries(ids, scores, min_size=1), st.lists(changes, max_size=40))
def test_everyone_acts_exactly_once_a_round(start, done):
    turns, taken = Turns(), []
    for id_, score in start.items():
        turns = turns.scored(id_, score)
    for kind, *arguments in [*done, *[("next",)] * 8]:
        if kind == "next":
            before, turns = turns, turns.next()
            if turns.round > before.round:
                counts = Counter(id_ for group in taken for id_ in group)
                assert max(counts.values(), default=1) == 1
                assert {each.id for each in turns.order if each.score is not None} <= counts.keys()
                taken = []
            else:
                taken.append(turns.up)
        elif kind == "back":
            with suppress(Refusal):
                turns = turns.back(across_rounds=False)
                taken = taken[: taken.index(turns.up) + 1]
        elif kind == "score":
            turns = turns.scored(*arguments)
        elif kind == "remove":
            turns = turns.without(arguments)
        elif arguments[0] in turns.ids:
            turns = turns.moved(*arguments)
        assert len(set(turns.ids)) == len(turns.ids)


def test_the_highest_goes_first_and_ties_act_together_unless_moved():
    turns = Turns().scored(1, 9).scored(2, None).scored(3, 14).scored(4, 9)
    assert turns.groups() == [(3,), (1, 4)]
    assert turns.moved(4, 1).groups() == [(3,), (4,), (1,)]
    second_round = turns.next().next().next().next()
    assert second_round.back(across_rounds=True) == turns.next().next()
