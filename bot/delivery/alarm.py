"""The clock that owed messages go by."""

import asyncio
from collections.abc import Callable

import discord


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Alarm:
    """Calls a function at the earliest time that it has been set for."""

    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._set_for = 0
        self._handle: asyncio.TimerHandle | None = None
        self._is_closed = False

    def set_for(self, time: int) -> None:
        if self._is_closed or (self._handle and self._set_for <= time):
            return
        if self._handle:
            self._handle.cancel()
        self._set_for = time
        self._handle = asyncio.get_running_loop().call_later(max(time - now(), 0), self._go_off)

    def close(self) -> None:
        self._is_closed = True
        if self._handle:
            self._handle.cancel()

    def _go_off(self) -> None:
        self._handle = None
        self._ring()
