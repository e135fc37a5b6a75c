"""What becomes of an owed message: it is loaded to be sent, and then settled, retried or given up."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject, Timer
from bot.play.request import Job, Request
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow
from bot.rules.dice import Die
from bot.store import upkeep
from bot.store.guild import GuildStore
from bot.store.store import Store

RETRY_SECONDS = (4, 10, 30, 60, 300, 900, 3600)


@dataclass(frozen=True)
class Undelivered(Subject, kind="undelivered"):
    """Tells a SysAdmin that a message could not be sent, and why."""

    lines: tuple[str, ...]
    if_undelivered = "wait"

    async def load(self, server: GuildStore, row: OutboxRow) -> Secret["Undelivered"]:
        return Secret(self, (await server.tables.at(row.table_id)).sysadmins)


class Schedule:
    """What is owed across this process's servers."""

    def __init__(self, store: Store, shards: upkeep.Shards, die: Die) -> None:
        self._die = die
        self._store = store
        self._shards = shards

    @property
    def is_shared(self) -> bool:
        """Whether other processes use the same database."""
        ids, total = self._shards
        return ids is not None and len(ids) < total

    async def upcoming(self) -> list[tuple[int, int, int]]:
        """Return the due time, server and id of the rows that come next."""
        return await upkeep.next_due(self._store.database, self._shards, 200)

    async def holding(self) -> set[tuple[int, int]]:
        """Return each server and member that a message is held for."""
        kinds = [name for name, kind in Subject.KINDS.items() if kind.if_undelivered == "hold"]
        return await upkeep.waiting_readers(self._store.database, kinds)

    def job(self, guild: int, now: int, owed: list[int]) -> Job:
        return Job(_store=self._store, guild=guild, now=now, owed=owed, die=self._die)


class Due(NamedTuple):
    row: OutboxRow
    subject: Subject
    shown: object | None


class Waiting(NamedTuple):
    """What could not reach a SysAdmin by direct message."""

    rolls: int
    notices: list[Undelivered]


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
            await outbox.owe(server, job, replace(sent, due_at=job.now + outbox.HEAD_START))


async def run_timer(job: Job, id_: int, timer: Timer) -> None:
    async with db.writing(job) as server:
        if await server.outbox.get(id_):
            await server.outbox.erase(id_)
            await timer.run(server, job)


async def retry_later(job: Job, id_: int) -> bool:
    """Set the time of the next attempt. Return False if there have been enough."""
    async with db.writing(job) as server:
        row = await server.outbox.get(id_)
        if row is None or row.attempts >= len(RETRY_SECONDS):
            return False
        later = job.now + RETRY_SECONDS[row.attempts]
        await server.outbox.save(replace(row, attempts=row.attempts + 1, due_at=later))
        return True


async def drop(job: Job, id_: int) -> None:
    async with db.writing(job) as server:
        await server.outbox.erase(id_)


async def give_up(job: Job, due: Due, cause: str, *, reader_has_left: bool) -> bool:
    """Leave a message for its reader, drop it, or tell the SysAdmin. Return whether it is now held."""
    row, subject, _ = due
    async with db.writing(job) as server:
        if await server.outbox.get(row.id) is None:
            return False
        if reader_has_left and row.member:
            await server.tables.remove_members([row.member])
        is_held = subject.if_undelivered == "hold" and not reader_has_left
        if (is_held or subject.if_undelivered == "wait") and not row.messages:
            await server.outbox.save(replace(row, token=None, due_at=None, attempts=0))
            return is_held
        await server.outbox.erase(row.id)
        if not row.messages:
            await subject.abandoned(server, job)
        if subject.if_undelivered in ("report", "hold"):
            lines = [f"I couldn't update a message: {cause}"] if row.messages else subject.failure(cause)
            await _report(server, job, row.table_id, Undelivered(tuple(lines)))
        return False


async def release_held(request: Request) -> bool:
    """Owe, as private answers, the member's held messages at this table. Return whether others are left."""
    async with db.writing(request) as server:
        table, held = await request.table(server), await _waiting(server, request, "hold")
        here = [row for row in held if row.table_id == table.id or request.in_dm]
        for row in here:
            due = replace(
                row, token=request.token, channel=request.channel, due_at=request.now + outbox.HEAD_START
            )
            await outbox.owe(server, request, due)
    return len(here) < len(held)


async def _waiting(server: GuildStore, request: Request, how: str) -> list[OutboxRow]:
    rows = await server.outbox.waiting_for(request.member)
    return [row for row in rows if Subject.KINDS[row.kind].if_undelivered == how]


async def waiting(request: Request) -> Secret[Waiting] | None:
    async with db.reading(request) as server:
        rows = await _waiting(server, request, "wait")
        if not rows or not request.is_sysadmin(table := await request.table(server)):
            return None
    rows = [row for row in rows if row.table_id == table.id]
    notices = [each for each in map(outbox.subject_of, rows) if isinstance(each, Undelivered)]
    return Secret(Waiting(len(rows) - len(notices), notices), table.sysadmins) if rows else None


async def clear_waiting(request: Request) -> None:
    async with db.writing(request) as server:
        table_id = (await request.table(server)).id
        for row in await _waiting(server, request, "wait"):
            if row.table_id == table_id:
                await server.outbox.erase(row.id)


async def _report(server: GuildStore, job: Job, table_id: int, notice: Undelivered) -> None:
    """Answer the SysAdmin whose command this is or, failing that, write to all of the table's."""
    table = await server.tables.at(table_id)
    if isinstance(job, Request) and job.is_sysadmin(table):
        row = outbox.new_row(job, table_id, notice, job.channel)
        await outbox.owe(server, job, replace(row, member=job.member, token=job.token))
    else:
        for member in table.sysadmins:
            await outbox.send_dm(server, job, table_id, notice, member)


async def redraw_stale(request: Request, stale: Stale, *, private: bool) -> None:
    """Owe an edit to the message of a stale button."""
    if stale.subject:
        async with db.writing(request) as server:
            if private:
                await outbox.answer(server, request, stale.table_id, stale.subject, private=True)
            else:
                await outbox.redraw(
                    server, request, stale.table_id, stale.subject, request.channel, request.message
                )
