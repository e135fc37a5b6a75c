"""The benchmark must keep reaching everything. Nothing here looks at a time."""

import pytest

from benchmarks import data
from benchmarks.everything import measure, never_timed


@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_the_benchmark_reaches_every_command_and_control():
    table, _ = await measure(data.Size(players=5, rolls=200, abilities=140, npcs=500, combatants=50))
    assert never_timed(table) == [], table.refused
