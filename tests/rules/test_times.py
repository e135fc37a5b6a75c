from datetime import UTC, datetime

import pytest

from bot.rules.text import times

WEDNESDAY_NOON = int(datetime(2026, 3, 18, 12, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("monday", "03-16 00"),
        ("Wed", "03-18 00"),
        ("last Wednesday", "03-11 00"),
        ("thursday", "03-12 00"),
        ("this week", "03-16 00"),
        ("last week", "03-11 12"),
        ("the last hour", "03-18 11"),
        ("yesterday", "03-17 00"),
        ("30m", "03-18 11"),
    ],
)
def test_since(typed, start):
    assert f"{datetime.fromtimestamp(times.since(typed, WEDNESDAY_NOON), UTC):%m-%d %H}" == start
