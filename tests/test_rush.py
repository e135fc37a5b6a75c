"""What can wait gives way to first answers, but never for long."""

import asyncio

from bot.delivery.rush import Rush


def crowded():
    rush = Rush()
    for interaction in range(30):
        rush.add(interaction)
    return rush


async def test_it_passes_once_most_have_been_answered():
    rush = crowded()
    waiting = asyncio.create_task(rush.wait_out())
    await asyncio.sleep(0)
    assert not waiting.done()
    for interaction in range(10):
        rush.discard(interaction)
    await asyncio.wait_for(waiting, 1)
    assert not rush.is_on


async def test_nothing_waits_for_a_busy_hour_to_end(monkeypatch):
    monkeypatch.setattr("bot.delivery.rush._LONGEST", 0.2)
    rush = crowded()
    await asyncio.wait_for(asyncio.gather(rush.wait_out(), rush.wait_out()), 2)
    later = asyncio.create_task(rush.wait_out())
    await asyncio.sleep(0)
    assert (rush.is_on, later.done()) == (True, True)
