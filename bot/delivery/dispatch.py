"""Sending all that one job owes, and whatever that leads to."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.delivery.courier import Courier
from bot.delivery.reply import Reply
from bot.play.messages.sending import Outcome
from bot.play.request import Job
from bot.records.outbox import OutboxRow


class _Started(NamedTuple):
    row: OutboxRow
    job: Job  # a copy with its own list of what it owes, so that nothing is sent before it is committed
    is_answer: bool


class Dispatch:
    """What answers the interaction goes through it, in order. The rest goes at once, in its lanes."""

    def __init__(self, courier: Courier, job: Job, reply: Reply | None = None) -> None:
        self.outcomes: list[Outcome] = []
        self._courier = courier
        self._job = job
        self._reply = reply
        self._running: dict[asyncio.Task[Outcome | None], _Started] = {}

    async def send(self, wait_for: Callable[[OutboxRow], bool] = lambda _: True) -> None:
        """Send what is owed. Return once the answers and the rows to wait for have each been tried."""
        while True:
            self._start_next_answer()
            self.start_the_rest()
            if not any(each.is_answer or wait_for(each.row) for each in self._running.values()):
                return
            await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)
            for task in [each for each in self._running if each.done()]:
                self._job.owed.update(self._running.pop(task).job.owed)
                if not task.cancelled() and (outcome := task.result()):
                    self.outcomes.append(outcome)

    def start_the_rest(self) -> None:
        """Start whatever doesn't go through the interaction."""
        for row in list(self._job.owed.values()):
            if not self._is_answer(row):
                self._start(row, None)

    def _start_next_answer(self) -> None:
        if any(each.is_answer for each in self._running.values()):
            return
        if row := next(filter(self._is_answer, self._job.owed.values()), None):
            self._start(row, self._reply)

    def _is_answer(self, row: OutboxRow) -> bool:
        """Return whether a row goes through the interaction: as an answer, or an edit to what was clicked.

        A message that is already being edited is left to its lane, where it may be waiting out a rate limit.
        """
        if self._reply is None:
            return False
        if row.messages:
            return self._reply.can_edit(row.messages[0]) and not self._courier.is_under_way(row)
        return row.token == self._reply.interaction.token

    def _start(self, row: OutboxRow, reply: Reply | None) -> None:
        del self._job.owed[row.id]
        job = replace(self._job, owed={})
        self._running[self._courier.start(job, row, reply)] = _Started(row, job, is_answer=reply is not None)
