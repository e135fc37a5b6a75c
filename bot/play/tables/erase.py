"""Erasing a member or a table on request."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.files.writing import File
from bot.play import db, drafts
from bot.play.characters import transfer
from bot.play.fights import taking
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.rolls import history, log
from bot.play.secret import Secret
from bot.play.status import timers
from bot.play.tables import erase_rolls, settings
from bot.records.prompt import Call
from bot.records.table import Table
from bot.rules.refusal import Refusal


@dataclass(frozen=True)
class _Intent(drafts.Draft):
    """An erasing that awaits confirmation. It is kept as a draft, so it expires and works only once."""

    table_id: int | None = None


@dataclass(frozen=True)
class TableClosed(Subject, kind="table_closed"):
    table: Table
    by: int


class Closing(NamedTuple):
    draft: int
    table: Table
    may_export: bool
    left_out: int  # the open rolls that the export can't hold


class Export(NamedTuple):
    files: AsyncIterator[Secret[File]]
    left_out: int


async def ask_to_forget(request: Request) -> int:
    return await drafts.keep(request, _Intent())


async def cancel(request: Request, draft: int) -> None:
    await drafts.take(request, draft, _Intent)


async def forget(request: Request, draft: int) -> None:
    member = request.member
    async with db.changing(request) as server:
        await drafts.fetch(server, request, draft, _Intent)
        for table in await server.tables.every():
            if member in table.sysadmins:
                await server.tables.save(settings.dismissed(table, member))
        for prompt in await server.prompts.mentioning(member):
            if isinstance(prompt, Call):
                others = tuple(each for each in prompt.called if each.roller.member != member)
                approaches = tuple(
                    replace(each, line=erase_rolls.untargeted(each.line, member))
                    for each in prompt.approaches
                )
                await server.prompts.save(
                    replace(
                        prompt,
                        called=others,
                        approaches=approaches,
                        by=None if prompt.by == member else prompt.by,
                    ),
                    request.now,
                )
            else:
                await server.prompts.erase(prompt.id)
        theirs = [each.id for each in await server.listing.owned_by(member)]
        await server.erase_member(member)
        await taking.follow(server, request, theirs)
        await erase_rolls.begin(server, request, member=member)


async def ask_to_close(request: Request) -> Closing:
    async with db.reading(request) as server:
        table = await settings.managed_table(server, request)
    may_export = request.is_sysadmin(table)
    left_out = 0
    if may_export:
        _, left_out = await history.whole_table(request, table)
    return Closing(await drafts.keep(request, _Intent(table.id)), table, may_export, left_out)


async def export_all(request: Request, table_id: int | None = None) -> Export:
    """Export everything that erasing a table would remove. The default is the nearest table."""
    async with db.reading(request) as server:
        if table_id is None:
            table = await request.sysadmin_table(server)
        else:
            table = await request.sysadmin_table_by_id(server, table_id)
    scope, left_out = await history.whole_table(request, table)

    async def files() -> AsyncIterator[Secret[File]]:
        async with db.reading(request) as server:
            sheets = await transfer.table_sheets(server, table, "json")
        for file in sheets:
            yield Secret(file, table.sysadmins)
        for each_log in (history.files(request, scope, 0, "json"), log.files(request, table.id, "json")):
            async for file in each_log:
                yield Secret(file, table.sysadmins)

    return Export(files(), left_out)


async def deleted_tables(request: Request) -> list[Table]:
    """Return the member's tables whose channel or category has been deleted."""
    async with db.reading(request) as server:
        return [each for each in await server.tables.every() if each.deleted_at and request.is_sysadmin(each)]


async def close(request: Request, draft: int) -> None:
    async with db.changing(request) as server:
        intent = await drafts.fetch(server, request, draft, _Intent)
        table = await settings.managed_table(server, request)
        if table.id != intent.table_id:
            raise Refusal("Another table plays here now, so nothing was closed. Run /table close again.")
        await server.drafts.erase_those_of([request.member])
        await timers.end_fights_at(server, request, table)
        await server.erase_table(table)
        await outbox.answer(
            server, request, table.id, TableClosed(Table(table.id, table.scope), request.member)
        )
        await erase_rolls.begin(server, request, table_id=table.id)
