"""Putting first answers, which Discord wants within three seconds, ahead of direct messages."""

import asyncio
from contextlib import suppress

_MANY = 20
_LONGEST = 3  # seconds. After that it is no burst but a busy hour, and nothing may wait for it to end.


class Rush:
    """Counts the interactions that have had no answer yet."""

    def __init__(self) -> None:
        self._unanswered: set[int] = set()
        self._calm = asyncio.Event()
        self._calm.set()
        self._queue = asyncio.Lock()
        self._ends_by = 0.0

    @property
    def is_on(self) -> bool:
        return not self._calm.is_set()

    def add(self, interaction: int) -> None:
        self._unanswered.add(interaction)
        if len(self._unanswered) > _MANY and not self.is_on:
            self._calm.clear()
            self._ends_by = asyncio.get_running_loop().time() + _LONGEST

    def discard(self, interaction: int) -> None:
        self._unanswered.discard(interaction)
        if len(self._unanswered) <= _MANY:
            self._calm.set()

    async def wait_out(self) -> None:
        """Wait for a rush to pass. Waiters then go on one by one, so as to stop nothing else."""
        ends_by = self._ends_by
        if not self.is_on or ends_by < asyncio.get_running_loop().time():
            return
        async with self._queue:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(ends_by):
                    await self._calm.wait()
