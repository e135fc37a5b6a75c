"""Putting first answers, which Discord wants within three seconds, ahead of messages that can wait."""

import asyncio

_MANY = 20


class Rush:
    """The interactions that have had no answer yet. Each is deferred within two seconds, so a rush passes."""

    def __init__(self) -> None:
        self._unanswered: set[int] = set()
        self._calm = asyncio.Event()
        self._calm.set()

    @property
    def is_on(self) -> bool:
        return not self._calm.is_set()

    def add(self, interaction: int) -> None:
        self._unanswered.add(interaction)
        if len(self._unanswered) > _MANY:
            self._calm.clear()

    def discard(self, interaction: int) -> None:
        self._unanswered.discard(interaction)
        if len(self._unanswered) <= _MANY:
            self._calm.set()

    async def passed(self) -> None:
        await self._calm.wait()
