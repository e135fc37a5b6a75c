"""Erasing a member or a table on request."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.files.writing import File
from bot.play import db, drafts
from bot.play.characters import transfer
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.rolls import history, log
from bot.play.secret import Secret
from bot.play.tables import settings
from bot.records.prompt import Call
from bot.records.roll import AnyResult, Roll, Roller, Throw
from bot.records.table import Table
from bot.rules.games import Line
from bot.rules.refusal import Refusal
from bot.rules.targets import Target
from bot.store.guild import GuildStore

_FORGOTTEN = Roller("A former member")


@dataclass(frozen=True)
class _Intent(drafts.Draft):
    """A confirmation that is waiting. Being a draft, it can be given once, and not weeks later."""

    table_id: int | None = None


@dataclass(frozen=True)
class TableClosed(Subject, kind="table_closed"):
    table: Table
    by: int


class Closing(NamedTuple):
    draft: int
    table: Table
    may_export: bool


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
        await _forget_rolls(server, member)
        for prompt in await server.prompts.mentioning(member):
            if isinstance(prompt, Call):
                others = tuple(each for each in prompt.called if each.roller.member != member)
                approaches = tuple(
                    replace(each, line=_untargeted(each.line, member)) for each in prompt.approaches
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
        await server.erase_member(member)
    await db.store(request).scrub()


async def ask_to_close(request: Request) -> Closing:
    async with db.reading(request) as server:
        table = await settings.managed_table(server, request)
    return Closing(await drafts.keep(request, _Intent(table.id)), table, request.is_sysadmin(table))


async def export_all(request: Request, table_id: int | None = None) -> Secret[list[File]]:
    """Export everything that erasing a table would remove. The default is the nearest table."""
    async with db.reading(request) as server:
        table = await (
            request.sysadmin_table(server)
            if table_id is None
            else request.sysadmin_table_by_id(server, table_id)
        )
        sheets = await transfer.table_sheets(server, table, "json")
    rolls = await history.export(request, history.Filter(), "json", table)
    return Secret([*sheets, *rolls, *await log.files(request, table.id, "json")], table.sysadmins)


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
        await server.erase_table(table)
        await outbox.answer(
            server, request, table.id, TableClosed(Table(table.id, table.scope), request.member)
        )
    await db.store(request).scrub()


async def _forget_rolls(server: GuildStore, member: int) -> None:
    for roll in await server.rolls.mentioning(member):
        rest = _without(roll, member)
        await (server.rolls.save(rest) if rest.throws else server.rolls.erase(roll.id))
    for hidden in await server.hidden.mentioning(member):
        rest = _without(hidden.roll, member)
        await (
            server.hidden.save(replace(hidden, roll=rest)) if rest.throws else server.hidden.erase(rest.id)
        )


def _without(roll: Roll, member: int) -> Roll:
    """Return a roll without one member's part, and with everyone else's."""

    def anonymous(result: AnyResult) -> AnyResult:
        if result.kind == "free":
            return result
        return replace(result, check=replace(result.check, line=_untargeted(result.check.line, member)))  # type: ignore[arg-type]  # one game

    def unsigned(throw: Throw) -> Throw:
        amendments = (
            replace(
                each, by=_FORGOTTEN if each.by.member == member else each.by, before=anonymous(each.before)
            )
            for each in throw.amendments
        )
        voided_by = _FORGOTTEN if throw.voided_by and throw.voided_by.member == member else throw.voided_by
        return replace(
            throw, result=anonymous(throw.result), amendments=tuple(amendments), voided_by=voided_by
        )

    throws = tuple(unsigned(throw) for throw in roll.throws if throw.roller.member != member)
    if roll.kind == "contest" and (len(throws) < 2 or roll.throws[0].roller.member == member):
        roll = replace(roll, kind="party" if len(throws) > 1 else "single")
    if roll.by == member:
        roll = replace(roll, by=None, note="")
    return replace(
        roll, throws=throws, skipped=tuple(each for each in roll.skipped if each.roller.member != member)
    )


def _untargeted(line: Line, member: int) -> Line:
    is_theirs = line.target and line.target.member == member
    return replace(line, target=Target(_FORGOTTEN.name, None)) if is_theirs else line
