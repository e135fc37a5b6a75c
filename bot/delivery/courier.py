"""One attempt at one owed message: draw it, send it, and record what became of it."""

import asyncio
import hashlib
from collections import Counter
from dataclasses import replace
from functools import partial

import discord

from bot.cards.card import Card, draw
from bot.delivery import failures
from bot.delivery.alarm import Alarm, now
from bot.delivery.direct_messages import DirectMessages
from bot.delivery.lanes import Lanes, Tasks, lane_of
from bot.delivery.look_ups import LookUps, as_thread, those_that
from bot.delivery.render import render
from bot.delivery.reply import Reply
from bot.delivery.rush import Rush
from bot.delivery.secrets import opened_for
from bot.delivery.symbols import Symbols
from bot.delivery.transport import Gone, Transport
from bot.errors import StoreError
from bot.play.messages import outbox, sending
from bot.play.messages.outbox import Timer, Withdrawn
from bot.play.messages.sending import Due, Outcome
from bot.play.request import Job
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow

AFTER_A_FAULT = 5  # seconds, when it is the database that failed


class Courier:
    def __init__(
        self, client: discord.Client, symbols: Symbols, look_ups: LookUps, tasks: Tasks, alarm: Alarm
    ) -> None:
        self.symbols = symbols
        self.rush = Rush()
        self.readers_waited_for: set[tuple[int, int]] = set()  # each a server and a member
        self.direct_messages = DirectMessages(client, look_ups)
        self._client = client
        self._look_ups = look_ups
        self._transport = Transport(client, self.direct_messages)
        self._tasks = tasks
        self._alarm = alarm
        self._lanes = Lanes()
        self._under_way = Counter[int]()

    def is_under_way(self, row: OutboxRow) -> bool:
        return row.id in self._under_way

    def start(self, job: Job, row: OutboxRow, reply: Reply | None = None) -> asyncio.Task[Outcome | None]:
        """Send a row in its lane, or through `reply`. Whatever that leaves to be sent is in `job.owed`."""
        self._under_way[row.id] += 1
        return self._tasks.start(self._send(job, row, reply))

    async def _send(self, job: Job, row: OutboxRow, reply: Reply | None) -> Outcome | None:
        """Raise nothing: what fails is left to the timer."""
        lane = ("answers", reply.interaction.token) if reply else lane_of(row)
        try:
            async with self._lanes[lane], self._lanes[row.id]:
                if lane[0] == "direct messages":
                    await self.rush.wait_out()
                return await self._attempt_or_put_off(job, row, reply)
        except Exception as error:  # noqa: BLE001
            failures.report(error)
            self._alarm.set_for(now() + AFTER_A_FAULT)
            cause = "my database is locked, full or out of reach."
            return Outcome(outbox.subject_of(row), "delayed", is_edit=bool(row.messages), cause=cause)
        finally:
            self._under_way[row.id] -= 1
            if not self._under_way[row.id]:
                del self._under_way[row.id]

    async def _attempt_or_put_off(self, job: Job, row: OutboxRow, reply: Reply | None) -> Outcome | None:
        try:
            return await self._attempt(replace(job, now=now()), row, reply)
        except StoreError:
            raise
        except Gone:
            await sending.drop(job, row.id)
            return None
        except Exception as error:  # noqa: BLE001
            failure = failures.explain(error, self._channel_of(row, reply))
        outcome = await sending.failed(replace(job, now=now()), row.id, failure)
        if outcome and outcome.retry_at:
            self._alarm.set_for(outcome.retry_at)
        if outcome and outcome.state == "waiting" and row.member:
            self.readers_waited_for.add((row.guild_id, row.member))
        return outcome

    async def _attempt(self, job: Job, queued: OutboxRow, reply: Reply | None) -> Outcome | None:
        due = await sending.load(job, queued.id)
        if due is None:
            return None
        row = due.row
        if row.due_at and row.due_at > job.now + outbox.HEAD_START:
            self._alarm.set_for(row.due_at)
            return None
        if reply is None and lane_of(row) != lane_of(queued):  # it was posted while it waited
            job.owed[row.id] = row
            return None
        if isinstance(due.subject, Timer):
            await sending.run_timer(job, row, due.subject)
            return None
        if isinstance(due.shown, Withdrawn):
            await self._transport.withdraw(row)
            await sending.drop(job, row.id)
            return None
        card = _card(due)
        digest = hashlib.sha256(repr(card).encode()).hexdigest()[:16]
        if row.digest == digest and reply is None:
            sent = row  # even an edit that changes nothing could show that something secret has happened
        else:
            pages = render(await self._without_outsiders(card, due, reply), self.symbols)
            may_dm = row.token is None or due.subject.if_undelivered != "drop"
            sent = await self._transport.deliver(row, pages, reply, may_dm=may_dm)
        await sending.arrived(job, due, replace(sent, digest=digest))
        return Outcome(due.subject, "arrived", is_edit=bool(row.messages))

    async def _without_outsiders(self, card: Card, due: Due, reply: Reply | None) -> Card:
        """Ping nobody who is outside a private thread, since that would add them and open its history."""
        row = due.row
        if not card.pings or row.messages or row.member:
            return card
        if channel := self._channel_of(row, reply):
            thread = as_thread(channel)
        else:
            thread = await self._look_ups.thread(row.guild_id, row.channel)
        if thread is None or not thread.is_private:
            return card
        welcome = set(due.subject.invited)
        if reply:
            welcome.add(reply.interaction.user.id)
        is_inside = partial(self._look_ups.is_in_thread, row.guild_id, row.channel)
        welcome |= await those_that(is_inside, set(card.pings) - welcome)
        return replace(card, pings=[member for member in card.pings if member in welcome])

    def _channel_of(self, row: OutboxRow, reply: Reply | None) -> object:
        if reply and reply.interaction.channel_id == row.channel:
            return reply.interaction.channel
        server = self._client.get_guild(row.guild_id)
        return server.get_channel_or_thread(row.channel) if server else None


def _card(due: Due) -> Card:
    """Draw a message, unless its record is gone or its reader has since lost the right to it."""
    row, _, shown = due
    if shown is None or (isinstance(shown, Secret) and row.member and row.member not in shown.readers):
        raise Gone
    return draw(opened_for(row.member, shown))
