"""Messages that no direct message could carry. Each waits, and follows its reader's next command or click."""

from dataclasses import dataclass, replace

from bot.play import db
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Job, Request
from bot.play.rolls.copies import HiddenCard
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class _ForSysAdmins(Subject):
    if_undelivered = "wait"

    async def load(self, server: GuildStore, row: OutboxRow) -> Secret[Subject]:
        return Secret(self, (await server.tables.at(row.table_id)).sysadmins)

    def failure(self, _cause: str) -> list[str]:
        return []


@dataclass(frozen=True)
class Undelivered(_ForSysAdmins, kind="undelivered"):
    """Tells a SysAdmin that a message could not be sent, and why."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class MissedRolls(_ForSysAdmins, kind="missed_rolls"):
    """Stands for the hidden rolls that waited for a SysAdmin. They may be many, and are in the log."""

    count: int


async def keep(server: GuildStore, row: OutboxRow) -> None:
    await server.outbox.save(replace(row, token=None, due_at=None, attempts=0))


async def show_now(server: GuildStore, request: Request, row: OutboxRow) -> None:
    """Owe a message as a private answer to its reader's request."""
    due_at = request.now + outbox.HEAD_START
    await outbox.owe(
        server, request, replace(row, token=request.token, channel=request.channel, due_at=due_at)
    )


async def release(request: Request) -> bool:
    """Owe all that waits for a member at this table. Return whether more waits at another."""
    async with db.writing(request) as server:
        table = await request.table(server)
        rows = await server.outbox.waiting_for(request.member)
        if request.in_dm:  # which is at no table, and where the log can't be opened
            here = [row for row in rows if row.kind != HiddenCard.kind]
        else:
            here = [row for row in rows if row.table_id == table.id]
        missed = 0
        for row in here:
            if row.kind == HiddenCard.kind:
                missed += 1
                await server.outbox.erase(row.id)
            else:
                await show_now(server, request, row)
        if missed:
            await outbox.follow_up(server, request, table.id, MissedRolls(missed), private=True)
    return len(here) < len(rows)


async def tell_sysadmins(server: GuildStore, job: Job, table_id: int, notice: Undelivered) -> None:
    """Answer the SysAdmin whose command this is or, failing that, write to all of the table's."""
    table = await server.tables.at(table_id)
    if isinstance(job, Request) and job.is_sysadmin(table):
        await outbox.follow_up(server, job, table_id, notice, private=True)
    else:
        for member in table.sysadmins:
            await outbox.send_dm(server, job, table_id, notice, member)
