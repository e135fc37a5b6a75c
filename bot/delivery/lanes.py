"""Queues that keep one destination's trouble from holding up any other."""

import asyncio
from collections.abc import Coroutine, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.play.messages.outbox import Subject, Timer
from bot.records.outbox import OutboxRow

T = TypeVar("T")


class Lanes:
    """A queue for each key. It exists only while something is in it."""

    def __init__(self, width: int = 1) -> None:
        """Let `width` tasks at a time into each lane, in the order in which they came."""
        self._width = width
        self._lanes: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Semaphore:
        return self._lanes.setdefault(key, asyncio.Semaphore(self._width))


class Tasks:
    """Work that goes on by itself. Only shutting down cancels it.

    A request to Discord must never be cancelled: if discord.py is sleeping off a global rate limit inside
    it, every later request waits for ever.
    """

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._is_closed = False

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._forget)
        if self._is_closed:
            task.cancel()
        return task

    def close(self) -> None:
        self._is_closed = True
        for task in self._running:
            task.cancel()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # marks it as seen, since whoever asked may have stopped waiting


def lane_of(row: OutboxRow) -> tuple[str | int, ...]:
    """Return the lane that an owed message goes in.

    Discord limits a channel's edits apart from its posts, so a new message never waits behind an edit.
    A direct message starts with a look-up in its server, so each server has its own lane to a member.
    """
    if issubclass(Subject.KINDS[row.kind], Timer):
        return "timers", row.guild_id
    if row.token:
        return "answers", row.token
    if row.messages:
        return "edits", row.channel
    if row.member:
        return "direct messages", row.guild_id, row.member
    return "posts", row.channel
