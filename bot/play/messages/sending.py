"""What becomes of an owed message: it is loaded to be sent, and then settled, retried or given up."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bot.play import db
from bot.play.fights import places
from bot.play.messages import outbox, waiting
from bot.play.messages.outbox import Stale, Subject, Timer
from bot.play.messages.waiting import Undelivered
from bot.play.request import Job, Request
from bot.records.outbox import OutboxRow
from bot.rules.dice.die import Die
from bot.store import upkeep
from bot.store.guild import GuildStore
from bot.store.store import Store

RETRY_SECONDS = (4, 10, 30, 60, 300, 900, 3600)
RETRIES_OF_OUR_FAULTS = 3


class Schedule:
    """What is owed across this process's servers."""

    def __init__(self, store: Store, shards: upkeep.Shards, die: Die) -> None:
        self._die = die
        self._store = store
        self._shards = shards

    @property
    def is_shared(self) -> bool:
        """Whether other processes use the same database."""
        return self._shards.leave_others

    async def due(self, now: int) -> tuple[list[OutboxRow], int | None]:
        """Return the rows that are due, oldest first, and when the next one will be."""
        return await upkeep.due(self._store.database, self._shards, now)

    async def readers_waited_for(self) -> set[tuple[int, int]]:
        """Return each server and member that a message is waiting for."""
        return await upkeep.waiting_readers(self._store.database)

    def job(self, row: OutboxRow, now: int) -> Job:
        return Job(_store=self._store, guild=row.guild_id, now=now, owed={row.id: row}, die=self._die)


class Due(NamedTuple):
    row: OutboxRow
    subject: Subject
    shown: object | None


class Failure(NamedTuple):
    """Why an attempt failed, in words for a SysAdmin."""

    cause: str
    kind: Literal["passing", "ours", "final", "reader_left"]
    wait: int = 0  # the seconds that Discord asked for

    @property
    def retries(self) -> int:
        return {"passing": len(RETRY_SECONDS), "ours": RETRIES_OF_OUR_FAULTS}.get(self.kind, 0)


class Outcome(NamedTuple):
    subject: Subject
    state: Literal["arrived", "delayed", "redirected", "waiting", "failed"]
    is_edit: bool
    cause: str = ""
    retry_at: int | None = None

    @property
    def is_news(self) -> bool:
        """Whether it is a new message that somebody would miss."""
        return not self.is_edit and self.subject.if_undelivered != "drop"


async def load(job: Job, id_: int) -> Due | None:
    """Load an owed message with what it now shows. Return None if nothing is owed."""
    async with db.reading(job) as server:
        row = await server.outbox.get(id_)
        if row is None or row.due_at is None:
            return None
        subject = outbox.subject_of(row)
        return Due(row, subject, await subject.load(server, row))


async def arrived(job: Job, due: Due, sent: OutboxRow) -> None:
    """Record where a message is. If its record changed while it was on its way, it is owed again."""
    is_first = not due.row.messages
    async with db.writing(job) as server:
        row = await server.outbox.get(sent.id)
        if row is None:
            return
        if is_first:
            await due.subject.posted(server, job, sent.messages[0])
        # A retry gets back the first post that landed, which may show an earlier version.
        is_current = row.version == (0 if is_first else due.row.version)
        sent = replace(sent, version=row.version, attempts=0, due_at=None)
        if not due.subject.is_kept(due.shown):
            await server.outbox.erase(row.id)
        elif is_current:
            await server.outbox.save(sent)
        else:
            await outbox.owe(server, job, replace(sent, due_at=job.now + outbox.HEAD_START, digest=None))


async def run_timer(job: Job, row: OutboxRow, timer: Timer) -> None:
    is_ready = await timer.is_ready(job)
    async with db.writing(job) as server:
        if await server.outbox.get(row.id) is None:
            return
        if is_ready:
            await server.outbox.erase(row.id)
            await timer.run(server, job)
        else:
            later = job.now + outbox.HEAD_START + RETRY_SECONDS[0]
            await outbox.owe(server, job, replace(row, due_at=later))


async def drop(job: Job, id_: int) -> None:
    async with db.writing(job) as server:
        await server.outbox.erase(id_)


async def failed(job: Job, id_: int, failure: Failure) -> Outcome | None:
    """Try a message again later, leave it for its reader, or give it up. Return None if it is gone."""
    async with db.writing(job) as server:
        row = await server.outbox.get(id_)
        if row is None or row.due_at is None:
            return None
        subject = outbox.subject_of(row)
        outcome = Outcome(subject, "failed", is_edit=bool(row.messages), cause=failure.cause)
        can_wait = subject.if_undelivered == "wait" and not row.messages and failure.kind != "reader_left"
        if can_wait and isinstance(job, Request) and row.member == job.member and not row.token:
            await waiting.show_now(server, job, row)
            return outcome._replace(state="redirected")
        if row.attempts < failure.retries:
            later = job.now + max(RETRY_SECONDS[row.attempts], failure.wait)
            await server.outbox.save(replace(row, attempts=row.attempts + 1, due_at=later, digest=None))
            return outcome._replace(state="delayed", retry_at=later)
        if can_wait:
            await waiting.keep(server, row)
            return outcome._replace(state="waiting")
        await _give_up(server, job, row, subject, failure)
        return outcome


async def _give_up(server: GuildStore, job: Job, row: OutboxRow, subject: Subject, failure: Failure) -> None:
    await server.outbox.erase(row.id)
    if failure.kind == "reader_left" and row.member:
        await places.drop_members(server, job, [row.member])
    if row.messages:
        lines = (
            [f"I couldn't update a message: {failure.cause}"] if subject.if_undelivered == "report" else []
        )
    else:
        await subject.abandoned(server, job)
        lines = [] if subject.if_undelivered == "drop" else subject.failure(failure.cause)
    if lines:
        await waiting.tell_sysadmins(server, job, row.table_id, Undelivered(tuple(lines)))
    if row.messages:
        await subject.not_edited(server, job, row)


async def redraw_stale(request: Request, stale: Stale, *, private: bool) -> bool:
    """Owe an edit to the message of a stale button. Return False if it isn't known what that should show."""
    if stale.subject is None and private:
        return False
    async with db.writing(request) as server:
        if stale.subject is None:  # a board may have other buttons that still work
            rows = await server.outbox.shown_in(request.channel, request.message) if request.message else []
            await outbox.redraw_rows(server, request, rows)
            return bool(rows)
        if private:
            await outbox.answer(server, request, stale.table_id, stale.subject, private=True)
        else:
            await outbox.redraw(
                server, request, stale.table_id, stale.subject, request.channel, request.message
            )
        return True
