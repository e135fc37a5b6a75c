"""Owing messages. A use case adds a row in the same transaction as its change, and `delivery` sends it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from bot.play.request import Job, Request
from bot.records.outbox import OutboxRow
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.rows import dump, load, new_id

HEAD_START = 4
"""Seconds that the timer leaves a new row to the job that made it. Discord's deadline is past by then."""


class Withdrawn:
    """What a subject shows once its message is to be deleted."""


@dataclass(frozen=True)
class Subject:
    """What a message shows. It names records, so that the message is drawn from their present state."""

    KINDS: ClassVar[dict[str, type["Subject"]]] = {}
    kind: ClassVar[str]
    kept: ClassVar[bool] = False  # once posted, its row stays so that the message can be edited
    if_undelivered: ClassVar[Literal["report", "wait", "drop"]] = "report"
    """Tell the SysAdmin, wait for its reader's next command at the table, or do nothing."""

    def __init_subclass__(cls, *, kind: str = "") -> None:
        if kind:
            cls.kind = kind
            Subject.KINDS[kind] = cls

    @property
    def about(self) -> int | None:
        """The id of the roll or prompt that it shows."""
        return None

    @property
    def invited(self) -> tuple[int, ...]:
        """The members that it may ping into a private thread."""
        return ()

    async def load(self, _server: GuildStore, _row: OutboxRow, /) -> object | None:
        """Return what `cards.draw` should draw, or None if there is no longer anything to show."""
        return self

    def is_kept(self, _shown: object, /) -> bool:
        """Return whether a message that shows this may yet need an edit."""
        return self.kept

    async def posted(self, _server: GuildStore, _job: Job, _message: int, /) -> None:
        """Record that the message has arrived."""

    async def abandoned(self, _server: GuildStore, _job: Job, /) -> None:
        """Undo whatever depended on this message, which could not be sent."""

    async def not_edited(self, _server: GuildStore, _job: Job, _row: OutboxRow, /) -> None:
        """Make up for an edit that Discord refuses."""

    def failure(self, cause: str) -> list[str]:
        """Return the lines, if any, that tell the SysAdmin that the message can't be posted."""
        return [f"I couldn't post a message: {cause}"]


@dataclass(frozen=True)
class Timer(Subject):
    """Something to do when its row comes due. It shows nothing itself, and may owe messages."""

    async def is_ready(self, _job: Job, /) -> bool:
        """Do any part that can't be in a transaction. Return False to be tried again shortly."""
        return True

    async def run(self, _server: GuildStore, _job: Job, /) -> None:
        """Do the rest, in the transaction that takes the row away."""


class Stale(Refusal):
    """A button whose state has moved on. Its message is redrawn if it can be, or else loses its buttons."""

    def __init__(self, message: str, subject: Subject | None = None, table_id: int = 0) -> None:
        super().__init__(message)
        self.subject = subject
        self.table_id = table_id


def subject_of(row: OutboxRow) -> Subject:
    return load(Subject.KINDS[row.kind], row.subject)


def new_row(job: Job, table_id: int, subject: Subject, channel: int = 0) -> OutboxRow:
    stored = (subject.kind, dump(subject), subject.about)
    return OutboxRow(
        new_id(), job.guild, table_id, *stored, channel, None, None, (), job.now, job.now + HEAD_START
    )


async def owe(server: GuildStore, job: Job, row: OutboxRow) -> None:
    await server.outbox.save(row)
    job.owed[row.id] = row


async def answer(
    server: GuildStore, request: Request, table_id: int, subject: Subject, *, private: bool = False
) -> None:
    """Queue the answer to a request. If it can't be given, it goes to the channel or by direct message."""
    row = replace(new_row(request, table_id, subject, request.channel), id=request.id, token=request.token)
    await owe(server, request, replace(row, member=request.member) if private else row)


async def follow_up(
    server: GuildStore, request: Request, table_id: int, subject: Subject, *, private: bool = False
) -> None:
    """Owe a further answer to the request."""
    row = replace(new_row(request, table_id, subject, request.channel), token=request.token)
    await owe(server, request, replace(row, member=request.member) if private else row)


async def post(
    server: GuildStore, job: Job, table_id: int, subject: Subject, channel: int, *, at: int | None = None
) -> None:
    """Owe a message from the bot, now or `at` a later time, with no trace of the command that caused it."""
    row = new_row(job, table_id, subject, channel)
    await owe(server, job, replace(row, due_at=at) if at else row)


async def send_dm(server: GuildStore, job: Job, table_id: int, subject: Subject, member: int) -> None:
    await owe(server, job, replace(new_row(job, table_id, subject), member=member))


async def edit(
    server: GuildStore, job: Job, table_id: int, subject: Subject, channel: int, message: int
) -> None:
    """Owe an edit to a public message that has no row."""
    await owe(server, job, replace(new_row(job, table_id, subject, channel), messages=(message,)))


async def redraw_rows(server: GuildStore, job: Job, rows: Sequence[OutboxRow]) -> None:
    for row in rows:
        await owe(server, job, replace(row, version=row.version + 1, attempts=0, due_at=job.now + HEAD_START))


async def redraw_copies(server: GuildStore, job: Job, record: int) -> list[OutboxRow]:
    """Owe an edit to every message that is known to show a roll or prompt."""
    rows = await server.outbox.about(record)
    await redraw_rows(server, job, rows)
    return rows


async def redraw(
    server: GuildStore, job: Job, table_id: int, subject: Subject, channel: int, message: int | None
) -> None:
    """Owe an edit to a public message, which may have no row yet, and to the other copies of its record."""
    copies = await redraw_copies(server, job, subject.about) if subject.about else []
    if message and not any(isinstance(subject_of(row), type(subject)) for row in copies):
        await edit(server, job, table_id, subject, channel, message)
