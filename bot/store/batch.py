"""Group commit: whatever arrives during one trip to the database shares the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_LARGEST = 500


class Batch(Generic[Item, Answer]):
    """There is no timer, so a lone item goes at once. A caller that is cancelled does not stop its item."""

    def __init__(self, run: Callable[[list[Item]], Awaitable[Sequence[Answer]]]) -> None:
        self._run = run
        self._waiting: list[tuple[Item, asyncio.Future[Answer]]] = []
        self._worker: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> Awaitable[Answer]:
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        while self._waiting:
            taken, self._waiting = self._waiting[:_LARGEST], self._waiting[_LARGEST:]
            try:
                answers = await self._run([item for item, _ in taken])
            except Exception as error:  # noqa: BLE001 (each caller raises it)
                for _, future in taken:
                    if not future.done():
                        future.set_exception(error)
            else:
                for (_, future), answer in zip(taken, answers, strict=True):
                    if not future.done():
                        future.set_result(answer)
