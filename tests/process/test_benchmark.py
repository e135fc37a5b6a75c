"""The benchmark must keep reaching everything. Nothing here looks at a time."""

import pytest

from benchmarks import data, round_trips
from benchmarks.everything import measure, never_timed


@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_the_benchmark_reaches_every_command_and_control():
    table, _ = await measure(data.Size(players=5, rolls=200, abilities=140, npcs=500, combatants=50))
    assert never_timed(table) == [], table.refused


@pytest.mark.slow
async def test_round_trips_can_be_counted():
    counts = (await round_trips.measure(round_trips.play_an_evening, delay=0.1)).counts
    assert {each.name: each.counted for each in counts}["Act's roll"] == 3
