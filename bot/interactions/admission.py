"""What every interaction passes first: no repeats, no floods, and a count of those under way."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.refusal import Refusal

WINDOW_SECONDS = 10
_REMEMBERED = 10_000
_KEYSTROKES_PER_COMMAND = 5


class RateLimit:
    """Counts the actions of each key, such as a member, over ten seconds from its first."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._windows: OrderedDict[int, tuple[float, int]] = OrderedDict()

    def allows(self, key: int) -> bool:
        now = time.monotonic()
        while self._windows and next(iter(self._windows.values()))[0] <= now - WINDOW_SECONDS:
            self._windows.popitem(last=False)
        opened, count = self._windows.get(key, (now, 0))
        self._windows[key] = (opened, count + 1)
        return count < self.limit


class Admission:
    def __init__(self, flood_limit: int) -> None:
        self.keystrokes = RateLimit(flood_limit * _KEYSTROKES_PER_COMMAND)
        self._commands = RateLimit(flood_limit)
        self._clicks = RateLimit(1)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._under_way = 0
        self._closing = False
        self._empty = asyncio.Event()

    def is_repeat(self, interaction: int) -> bool:
        """Return whether this process has seen an event lately. The store catches older repeats."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def is_double_tap(self, message: int) -> bool:
        """Return whether a message has had another click in the last few seconds."""
        return not self._clicks.allows(message)

    def admit(self, member: int) -> None:
        if self._closing:
            raise Refusal("I am restarting, so nothing was done. Try again in a few seconds.")
        if not self._commands.allows(member):
            raise Refusal(
                f"The limit is {self._commands.limit} commands in {WINDOW_SECONDS} seconds, "
                "so that one did nothing. Wait a few seconds."
            )

    @contextmanager
    def under_way(self) -> Iterator[None]:
        self._under_way += 1
        self._empty.clear()
        try:
            yield
        finally:
            self._under_way -= 1
            if not self._under_way:
                self._empty.set()

    async def close(self) -> None:
        """Refuse new interactions, and wait for those under way."""
        self._closing = True
        await asyncio.sleep(0.05)  # for events that have arrived and not yet been admitted
        if self._under_way:
            await self._empty.wait()
