"""The SysAdmins' log of hidden rolls."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.files.history import log_files
from bot.files.writing import File, Format
from bot.play import db
from bot.play.request import Request
from bot.play.rolls import history
from bot.play.rolls.history import PAGE
from bot.play.secret import Secret
from bot.records.roll import HiddenRoll
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


class LogPage(NamedTuple):
    entries: list[HiddenRoll]
    page: int
    more: bool


async def page(request: Request, number: int) -> Secret[LogPage]:
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
        entries = await server.hidden.page(table.id, PAGE + 1, number * PAGE)
    return Secret(LogPage(entries[:PAGE], number, len(entries) > PAGE), table.sysadmins)


async def export(request: Request, format_: Format) -> AsyncIterator[Secret[File]]:
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
    async for file in files(request, table.id, format_):
        yield Secret(file, table.sysadmins)


def files(request: Request, table_id: int, format_: Format) -> AsyncIterator[File]:
    log = history.everything(
        request,
        lambda server, first_id: server.hidden.starting_from(table_id, first_id, history.CHUNK),
        lambda each: each.roll.id,
    )
    return log_files(log, format_)


async def entry(request: Request, id_: int) -> Secret[HiddenRoll]:
    async with db.reading(request) as server:
        hidden = await load(server, request, id_)
        return Secret(hidden, (await server.tables.at(hidden.roll.table_id)).sysadmins)


async def load(server: GuildStore, request: Request, id_: int) -> HiddenRoll:
    """Load a hidden roll for a SysAdmin of its table."""
    hidden = await server.hidden.get(id_)
    if hidden is None or not request.is_sysadmin(await server.tables.at(hidden.roll.table_id)):
        raise Refusal("Only a SysAdmin of that roll's table can do that, and only while its log holds it.")
    return hidden
