"""The timer that sends whatever is left in the outbox, or comes due later."""

import discord

from bot.delivery import failures
from bot.delivery.alarm import Alarm, now
from bot.delivery.courier import AFTER_A_FAULT, Courier
from bot.delivery.dispatch import Dispatch
from bot.delivery.lanes import Tasks, lane_of
from bot.delivery.look_ups import LookUps
from bot.delivery.symbols import Symbols
from bot.play.messages.sending import Schedule
from bot.play.request import Job
from bot.rules.text.times import DAY

_BETWEEN_PROCESSES = 60  # seconds. Another process may have left a row for one of this one's servers.
_LANES_A_SECOND = 40  # so that a backlog after downtime stays near Discord's limit of 50 requests


class OutboxSender:
    """Starts what is due and looks again on time, however long any of it takes."""

    def __init__(self, client: discord.Client, schedule: Schedule, symbols: Symbols) -> None:
        self._schedule = schedule
        self._tasks = Tasks()
        self._alarm = Alarm(self.wake)
        self._has_looked = False
        self.look_ups = LookUps(client, self._tasks)
        self.courier = Courier(client, symbols, self.look_ups, self._tasks, self._alarm)
        self.rush = self.courier.rush

    def wake(self) -> None:
        """Look at what is due, and when more will be."""
        self._tasks.start(self._look())

    def send(self, job: Job) -> None:
        """Start sending what a job with no interaction owes."""
        self._tasks.start(Dispatch(self.courier, job).send())

    def close(self) -> None:
        self._alarm.close()
        self._tasks.close()

    async def _look(self) -> None:
        try:
            self._alarm.set_for(await self._start_what_is_due())
        except Exception as error:  # noqa: BLE001
            failures.report(error)
            self._alarm.set_for(now() + AFTER_A_FAULT)

    async def _start_what_is_due(self) -> int:
        """Return the time at which to look again."""
        started = now()
        if self._schedule.is_shared or not self._has_looked:
            self.courier.readers_waited_for |= await self._schedule.readers_waited_for()
            self._has_looked = True
        due, next_due_at = await self._schedule.due(started)
        look_again = started + (_BETWEEN_PROCESSES if self._schedule.is_shared else DAY)
        lanes = set[object]()
        for row in due:
            if self.courier.is_under_way(row):
                continue
            if len(lanes) < _LANES_A_SECOND or lane_of(row) in lanes:
                lanes.add(lane_of(row))
                self.send(self._schedule.job(row, started))
            else:
                look_again = started + 1
        return min(look_again, next_due_at) if next_due_at else look_again
