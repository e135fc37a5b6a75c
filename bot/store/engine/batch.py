"""Group commit: whatever arrives during one commit shares the next."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batch(Generic[Item, Answer]):
    def __init__(self, run: Callable[[list[Item]], Awaitable[Answer]], linger: float = 0) -> None:
        """Run items in batches. A lone one goes at once, unless it is to `linger` some seconds for more."""
        self._run = run
        self._linger = linger
        self._gathering: list[Item] = []
        self._latest: asyncio.Task[Answer] | None = None

    def add(self, item: Item) -> asyncio.Task[Answer]:
        """Add an item, and return the task of its batch, which runs whether or not anyone waits for it."""
        if not self._gathering or self._latest is None:
            self._latest = asyncio.create_task(self._run_batch(after=self._latest))
            self._latest.add_done_callback(_acknowledge)
        self._gathering.append(item)
        return self._latest

    async def caught_up(self) -> None:
        """Wait for all that has been added so far."""
        await _ended(self._latest)

    async def _run_batch(self, after: asyncio.Task[Answer] | None) -> Answer:
        await _ended(after)
        if self._linger:
            await asyncio.sleep(self._linger)
        items, self._gathering = self._gathering, []
        return await self._run(items)


async def _ended(batch: asyncio.Task[Answer] | None) -> None:
    if batch and not batch.done():
        await asyncio.wait([batch])


def _acknowledge(batch: asyncio.Task[Answer]) -> None:
    """Mark a batch's failure as seen. It is raised in those who wait, and needs no traceback of its own."""
    if not batch.cancelled():
        batch.exception()
