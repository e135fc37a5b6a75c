"""A failure prints the steps that led to it. Its seed plays the same evening again."""

import pytest

from tests.evenings import model, world
from tests.evenings.moves import MOVES, Evening

GAMES = pytest.mark.parametrize("rules", ["system", "limitless"])


async def play(table, rules, seed, steps):
    evening = Evening(table, rules, seed)
    await evening.set_up()
    evening.world = await world.look(table)
    counters, turns, cards, secrets = (
        model.Counters(),
        model.Turns(),
        model.Cards(evening),
        model.Secrets(evening),
    )
    counters.check(evening.world, evening.world, {})
    for _ in range(steps):
        before, evening.did = evening.world, {}
        (move,) = evening.random.choices(list(MOVES), MOVES.values())
        try:
            await move(evening)
            evening.screens.catch_up()
            evening.world = await world.look(table)
            counters.check(before, evening.world, evening.did)
            turns.check(before, evening.world, evening.did)
            await cards.check(evening.world)
            secrets.check(evening.did)
        except Exception:
            print("\n".join(evening.log))
            raise
    return evening


@GAMES
@pytest.mark.long
async def test_a_short_evening(fresh, rules):
    evening = await play(fresh, rules, seed=0, steps=150)
    assert evening.world.applied


@pytest.mark.slow
@GAMES
@pytest.mark.parametrize("seed", range(1, 4))
async def test_a_long_evening(fresh, rules, seed):
    evening = await play(fresh, rules, seed, steps=500)
    assert evening.world.applied
