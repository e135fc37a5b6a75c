"""A call's deadline: one reminder, and then a roll for whoever is still out."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play.calls import answers, board
from bot.play.calls.board import Board
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject, Timer, Withdrawn
from bot.play.request import Job
from bot.records.outbox import OutboxRow
from bot.records.prompt import Call
from bot.rules.text import times
from bot.store.guild import GuildStore


class Stragglers(NamedTuple):
    board: Board


@dataclass(frozen=True)
class Reminder(Subject, kind="reminder"):
    call: int
    kept = True
    if_undelivered = "drop"  # the board says when it ends

    @property
    def about(self) -> int:
        return self.call

    async def load(self, server: GuildStore, _row: OutboxRow) -> Stragglers | Withdrawn:
        call = await _waiting(server, self.call)
        return Stragglers(await board.board_of(server, call)) if call else Withdrawn()


@dataclass(frozen=True)
class Deadline(Timer, kind="deadline"):
    """A call's timer. It fires for the reminder and at the end. After downtime the reminder is skipped."""

    call: int
    is_end: bool = False

    async def run(self, server: GuildStore, job: Job) -> None:
        call = await _waiting(server, self.call)
        if call is None or call.deadline is None:
            return
        if self.is_end or job.now >= call.deadline:
            await answers.roll_at_deadline(server, job, call)
        else:
            await outbox.post(server, job, call.table_id, Reminder(call.id), call.channel)
            await outbox.post(
                server, job, call.table_id, replace(self, is_end=True), call.channel, at=call.deadline
            )

    def failure(self, cause: str) -> list[str]:
        return [
            f"I couldn't keep a call's deadline: {cause} Press “Roll for the rest” on it when its time is up."
        ]


async def start(server: GuildStore, job: Job, call: Call) -> None:
    """Set the timer, for when three quarters of the time has gone."""
    if call.deadline:
        remind_at = times.reminder(job.now, call.deadline)
        await outbox.post(server, job, call.table_id, Deadline(call.id), call.channel, at=remind_at)


async def _waiting(server: GuildStore, id_: int) -> Call | None:
    call = await server.prompts.get(id_)
    if not isinstance(call, Call) or call.closed or not call.unanswered:
        return None
    fight = await server.fights.get(call.fight)
    return None if fight and fight.turns.up else call  # a fight that has begun waits for nobody
