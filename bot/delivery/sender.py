"""Sending owed messages: at once for the job that owes them, and on a timer for whatever is left."""

import asyncio
from collections import defaultdict
from dataclasses import replace
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.cards.card import Card, draw
from bot.delivery import failures, transport
from bot.delivery.render import render
from bot.delivery.reply import Reply
from bot.delivery.rush import Rush
from bot.delivery.secrets import opened_for
from bot.delivery.symbols import Symbols
from bot.play.messages import outbox, sending
from bot.play.messages.outbox import Subject, Timer
from bot.play.messages.sending import Due, Schedule
from bot.play.request import Job
from bot.play.secret import Secret
from bot.rules.times import DAY

_AFTER_A_FAULT = 5  # seconds, when it is the database that failed
_BETWEEN_PROCESSES = 60  # another process may have left a row for one of this one's servers


class Outcome(NamedTuple):
    subject: Subject
    state: Literal["arrived", "delayed", "held", "failed"]
    cause: str = ""


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class OutboxSender:
    def __init__(self, client: discord.Client, schedule: Schedule, symbols: Symbols) -> None:
        self.symbols = symbols
        self.rush = Rush()
        self.one_file = asyncio.Lock()  # exports and imports take turns, which bounds their memory
        self._turns: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()
        self.holding: set[tuple[int, int]] = set()  # each server and member that a message is held for
        self._client = client
        self._schedule = schedule
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._timer: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None
        self._is_woken = self._is_closed = self._knows_holding = False

    def turn_of(self, guild: int, kind: str) -> asyncio.Lock:
        """Return a server's own queue for one kind of long work."""
        return self._turns.setdefault((guild, kind), asyncio.Lock())

    async def send_owed(self, job: Job, reply: Reply | None = None) -> list[Outcome]:
        """Send what a job owes, in order. What fails is left to the timer, so this raises nothing."""
        outcomes = []
        while job.owed:
            id_ = job.owed.pop(0)
            try:
                async with self._locks.setdefault(id_, asyncio.Lock()):
                    if outcome := await self._send(replace(job, now=now()), id_, reply):
                        outcomes.append(outcome)
            except Exception as error:  # noqa: BLE001
                failures.report(error)
                self.wake()
        return outcomes

    def wake(self) -> None:
        """Have the timer look again at what is due, and when."""
        self._is_woken = True
        if self._timer:
            self._timer.cancel()
        if self._round is None and not self._is_closed:
            self._round = asyncio.create_task(self._run_timer())

    def close(self) -> None:
        self._is_closed = True
        for pending in (self._timer, self._round):
            if pending:
                pending.cancel()

    async def _run_timer(self) -> None:
        wait = 0
        while self._is_woken or not wait:
            self._is_woken = False
            try:
                wait = await self._send_due()
            except Exception as error:  # noqa: BLE001
                failures.report(error)
                wait = _AFTER_A_FAULT
        longest = _BETWEEN_PROCESSES if self._schedule.is_shared else DAY
        self._timer = asyncio.get_running_loop().call_later(min(wait, longest), self.wake)
        self._round = None

    async def _send_due(self) -> int:
        """Send what is due, each server's apart from the others. Return the seconds until more is."""
        started, due = now(), defaultdict(list)
        if self._schedule.is_shared or not self._knows_holding:
            self.holding |= await self._schedule.holding()
            self._knows_holding = True
        upcoming = await self._schedule.upcoming()
        for at, guild, id_ in upcoming:
            if at <= started:
                due[guild].append(id_)
        if not due:
            return upcoming[0][0] - started if upcoming else DAY
        jobs = [self._schedule.job(guild, started, ids) for guild, ids in due.items()]
        await asyncio.gather(*map(self.send_owed, jobs))
        # A row that could not even be put off is still due, and must not spin the timer.
        stuck = set(upcoming) & set(await self._schedule.upcoming())
        self._is_woken = False
        return _AFTER_A_FAULT if any(at <= started for at, _, _ in stuck) else 0

    async def _send(self, job: Job, id_: int, reply: Reply | None) -> Outcome | None:
        due = await sending.load(job, id_)
        is_direct_message = due is not None and due.row.member and not due.row.token
        if is_direct_message and (reply is None or reply.has_responded) and await self.rush.wait_out():
            due = await sending.load(job, id_)  # as it is now
        if due is None:
            return None
        if (due.row.due_at or 0) > job.now + outbox.HEAD_START:
            self.wake()
            return None
        if isinstance(due.subject, Timer):
            await sending.run_timer(job, id_, due.subject)
            return None
        try:
            pages = render(_card(due), self.symbols)
            may_dm = due.row.token is None or due.subject.if_undelivered != "drop"
            sent = await transport.deliver(self._client, due.row, pages, reply, may_dm=may_dm)
        except transport.Gone:
            await sending.drop(job, id_)
            return None
        except Exception as error:  # noqa: BLE001
            return await self._failed(job, due, error, reply)
        await sending.arrived(job, due, sent)
        return Outcome(due.subject, "arrived")

    async def _failed(self, job: Job, due: Due, error: Exception, reply: Reply | None) -> Outcome:
        is_here = reply is not None and reply.interaction.channel_id == due.row.channel
        channel = (
            reply.interaction.channel if reply and is_here else self._client.get_channel(due.row.channel)
        )
        cause, is_final = failures.explain(error, channel)
        if not is_final and await sending.retry_later(job, due.row.id):
            self.wake()
            return Outcome(due.subject, "delayed", cause)
        has_left = isinstance(error, discord.HTTPException) and error.code == failures.UNKNOWN_MEMBER
        if await sending.give_up(job, due, cause, reader_has_left=has_left):
            self.holding.add((job.guild, due.row.member or 0))
            return Outcome(due.subject, "held", cause)
        return Outcome(due.subject, "failed", cause)


def _card(due: Due) -> Card:
    """Draw a message, unless its record is gone or its reader has since lost the right to it."""
    row, _, shown = due
    if shown is None or (isinstance(shown, Secret) and row.member and row.member not in shown.readers):
        raise transport.Gone
    return draw(opened_for(row.member, shown))
