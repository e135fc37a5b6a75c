"""Whatever is done to a turn order, everyone in it who can act does so exactly once a round."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.refusal import Refusal
from bot.rules.turns import Turns

ids, scores = st.integers(1, 7), st.integers(1, 4)
changes = st.one_of(
    st.just(("end",)),
    st.just(("end",)),
    st.just(("hold",)),
    st.just(("back",)),
    st.tuples(st.just("interrupt"), ids),
    st.tuples(st.just("fall or rise"), ids),
    st.tuples(st.just("score"), ids, scores | st.none()),
    st.tuples(st.just("move"), ids, ids | st.none()),
    st.tuples(st.just("remove"), ids),
)


def after_a_turn(turns):
    return turns.ended(turns.up).next()


def rearranged(turns, kind, arguments):
    if kind == "score":
        return turns.scored(*arguments)
    if kind == "remove":
        return turns.without(arguments)
    return turns.moved(*arguments) if kind == "move" and arguments[0] in turns.ids else turns


@settings(max_examples=400)
@given(st.dictionaries(ids, scores, min_size=1), st.sets(ids, max_size=2), st.lists(changes, max_size=40))
def test_everyone_acts_exactly_once_a_round(start, surprised, done):
    turns, taken, down, excused = Turns(surprised=tuple(surprised)), [], set(), set(surprised)
    for id_, score in start.items():
        turns = turns.scored(id_, score)
    for kind, *arguments in [*done, *[("end",)] * 16]:
        first = [id_ for id_ in turns.up if id_ in turns.ids and id_ not in down][:1]
        if kind == "end":
            turns, taken = turns.ended(first), taken + first
        elif kind == "hold" and turns.can_hold(first, down):
            turns = turns.ended(first, "held")
        elif kind == "interrupt" and arguments[0] in turns.holding - down:
            turns, taken = turns.ended(arguments), taken + arguments
        elif kind == "back":
            with suppress(Refusal):
                turns = turns.back(down, across_rounds=False)
                taken = [id_ for id_ in taken if id_ in turns.finished]
        elif kind == "fall or rise":
            down ^= set(arguments)
            excused |= down
        else:
            turns = rearranged(turns, kind, arguments)
        assert len(set(turns.ids)) == len(turns.ids)
        assert len(set(taken)) == len(taken)
        if not set(turns.up) & set(turns.ids) - down:
            before, turns = turns, turns.next(down)
            assert not set(turns.up) & {*down, *turns.sitting_out}
            if turns.round > before.round:
                assert {each.id for each in turns.order if each.score is not None} - excused <= set(taken)
                taken, excused = [], set(down)


def test_the_highest_goes_first_and_ties_act_together_unless_moved():
    turns = Turns().scored(1, 9).scored(2, None).scored(3, 14).scored(4, 9)
    assert turns.groups() == [(3,), (1, 4)]
    assert turns.moved(4, 1).groups() == [(3,), (4,), (1,)]
    last = after_a_turn(turns.next())
    assert after_a_turn(last).next().back(across_rounds=True) == last
    assert last.ended([4]).back(across_rounds=True) == last
