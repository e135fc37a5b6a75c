"""Importing and exporting sheets."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.errors import StoreError
from bot.files.named import Contents, NamedSheet
from bot.files.sheets import readings_of, sheet_files
from bot.files.writing import File, Format
from bot.play import db, drafts
from bot.play.characters import access, changes, company
from bot.play.characters.changes import Change
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.table import MemberState, Table
from bot.rules.games import Rules, Sheet
from bot.rules.refusal import Refusal, located
from bot.rules.sheets import editor
from bot.rules.sheets.scores import NoRepeats
from bot.rules.text.names import key
from bot.store.guild import GuildStore
from bot.store.rows import dump, load

_Readings = tuple[tuple[str, str], ...]
"""Other ways to read a file: what each is called, and its contents as JSON."""


@dataclass(frozen=True)
class _Pending(drafts.Draft):
    """An import that awaits confirmation. Each sheet is a JSON text, since parsing all at once is slow."""

    contents: Contents  # without them
    sheets: tuple[str, ...]
    for_table: bool
    versions: tuple[tuple[int, int], ...]  # of the sheets that the preview compared with
    other_readings: _Readings = ()

    def whole_contents(self) -> Contents:
        return replace(self.contents, sheets=tuple(load(NamedSheet, each) for each in self.sheets))

    def preview(self, draft: int, planned: list[Change], contents: Contents, state: MemberState) -> "Preview":
        others = [reading for reading, _ in self.other_readings]
        return Preview(draft, planned, contents, self.for_table, state.table.rules, others)


class Preview(NamedTuple):
    draft: int
    changes: list[Change]
    contents: Contents
    for_table: bool
    rules: Rules  # the table's
    other_readings: Sequence[str]


async def check_may_import(request: Request, *, for_table: bool) -> None:
    async with db.reading(request) as server:
        await _state(server, request, for_table=for_table)


async def preview(request: Request, data: bytes, *, for_table: bool) -> Secret[Preview]:
    async with db.reading(request) as server:
        state = await _state(server, request, for_table=for_table)
    contents, *others = await asyncio.to_thread(readings_of, data, state.table.rules)
    stored = await asyncio.to_thread(lambda: tuple(map(_stored, others)))
    return await _preview(request, state, contents, stored, for_table=for_table)


async def leave_out(request: Request, draft: int, columns: Collection[int]) -> Secret[Preview]:
    """Preview again, without some of the columns that were taken as Attributes or Stats."""

    def change(pending: _Pending) -> tuple[Contents, _Readings]:
        headings = [each for at, each in enumerate(pending.contents.assumed) if at in columns]
        return pending.whole_contents().without(headings), pending.other_readings

    return await _preview_changed(request, draft, change)


async def read_as(request: Request, draft: int, index: int) -> Secret[Preview]:
    """Preview again, with the file read in another of its ways."""

    def change(pending: _Pending) -> tuple[Contents, _Readings]:
        others = list(pending.other_readings)
        (_, chosen), others[index] = others[index], _stored(pending.whole_contents())
        return load(Contents, chosen), tuple(others)

    return await _preview_changed(request, draft, change)


async def _preview_changed(
    request: Request, draft: int, change: Callable[[_Pending], tuple[Contents, _Readings]]
) -> Secret[Preview]:
    async with db.reading(request) as server:
        pending = await drafts.fetch(server, request, draft, _Pending)
        state = await _state(server, request, for_table=pending.for_table)
    contents, others = await asyncio.to_thread(change, pending)
    await cancel(request, draft)
    return await _preview(request, state, contents, others, for_table=pending.for_table)


def _stored(contents: Contents) -> tuple[str, str]:
    return contents.reading, dump(contents)


async def _preview(
    request: Request, state: MemberState, contents: Contents, others: _Readings, *, for_table: bool
) -> Secret[Preview]:
    if not for_table:
        once = NoRepeats()
        for each in contents.sheets:
            once.add(each.name)
    contents = contents.numbered()
    async with db.reading(request) as server:
        planned = await _plan(server, request, state, contents, for_table=for_table)
    sheets = await asyncio.to_thread(lambda: tuple(map(dump, contents.sheets)))
    pending = _Pending(replace(contents, sheets=()), sheets, for_table, _versions(planned), others)
    draft = await drafts.keep(request, pending)
    return _secret(request, state, pending.preview(draft, planned, contents, state))


async def preview_again(request: Request, draft: int) -> Secret[Preview]:
    async with db.reading(request) as server:
        shown, state = await _reload(server, request, draft)
        return _secret(request, state, shown)


async def carry_out(request: Request, draft: int) -> Secret[Preview]:
    """Import everything that the preview showed, or nothing."""
    async with db.reading(request) as server:
        shown, state = await _reload(server, request, draft)
    pairs = [(before, after) for before, after in shown.changes if after]
    planned = await asyncio.to_thread(changes.plan, request, state.table, pairs)  # too slow while writing
    async with db.changing(request) as server:
        await _claim(server, request, shown)
        await changes.save_all(server, request, planned)
        first = next(
            (after for _, after in shown.changes if after and after.sheet.rules == state.table.rules), None
        )
        if first and not shown.for_table and state.character is None:
            await server.tables.activate(state.table.id, first, request.location)
    with suppress(StoreError):  # it is used up, and would expire anyway
        async with db.writing(request) as server:
            await server.drafts.erase(draft)
    return _secret(request, state, shown)


async def _claim(server: GuildStore, request: Request, shown: Preview) -> None:
    """Use up an import's draft, unless anything that its preview compared with has changed since."""
    table = (await _state(server, request, for_table=shown.for_table)).table
    peers = await (
        server.listing.npcs(table.id) if shown.for_table else server.listing.owned_by(request.member)
    )
    current = {(each.id, each.version) for each in (*peers, *(await company.listed(server, table)).everyone)}
    added = {key(after.name) for before, after in shown.changes if after and not before}
    if (
        not await server.drafts.use(shown.draft, request.now)
        or not current.issuperset(_versions(shown.changes))
        or any(key(each.name) in added for each in peers)
    ):
        raise Refusal("That is already done, or one of its sheets has just changed. Import again.")
    changes.check_count([*peers, *added], npc=shown.for_table)


async def cancel(request: Request, draft: int) -> None:
    await drafts.take(request, draft, _Pending)


async def export(request: Request, character: str | None, format_: Format) -> Secret[list[File]]:
    async with db.reading(request) as server:
        state = await request.state(server)
        found = await access.to_edit(server, request, state, character)
    files = sheet_files(found.name, [NamedSheet(found.name, found.sheet)], format_)
    return access.secret(files, request, state.table, [found])


async def export_table(request: Request, format_: Format) -> Secret[list[File]]:
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
        files = await table_sheets(server, table, format_)
    if not files:
        raise Refusal("This table has no sheets yet. Start with /character create or /gm import.")
    return Secret(files, table.sysadmins)


async def table_sheets(server: GuildStore, table: Table, format_: Format) -> list[File]:
    everyone = [*await server.characters.npcs(table.id), *(await company.loaded(server, table)).everyone]
    sheets = (NamedSheet(each.name, each.sheet) for each in everyone if not each.fight)  # read in the thread
    return await asyncio.to_thread(lambda: sheet_files("sheets", list(sheets), format_)) if everyone else []


async def _state(server: GuildStore, request: Request, *, for_table: bool) -> MemberState:
    return await (request.sysadmin_state(server) if for_table else request.state(server))


async def _reload(server: GuildStore, request: Request, draft: int) -> tuple[Preview, MemberState]:
    pending = await drafts.fetch(server, request, draft, _Pending)
    state = await _state(server, request, for_table=pending.for_table)
    contents = await asyncio.to_thread(pending.whole_contents)
    planned = await _plan(server, request, state, contents, for_table=pending.for_table)
    if _versions(planned) != pending.versions:
        raise Refusal(
            "One of these sheets has changed since the preview, so nothing is imported. Import again."
        )
    return pending.preview(draft, planned, contents, state), state


async def _plan(
    server: GuildStore, request: Request, state: MemberState, contents: Contents, *, for_table: bool
) -> list[Change]:
    """Work out what an import changes. A table's import updates only NPCs, never a player's sheet."""
    if for_table:
        peers = await server.characters.npcs(state.table.id)
        in_file = {each.name: each.sheet for each in contents.sheets}
        party = (await company.loaded(server, state.table)).everyone
        unchanged = [each for each in party if _is_same(in_file.get(each.name), each.sheet)]
    else:
        peers, unchanged = await server.characters.owned_by(request.member), []
    existing = {key(each.name): each for each in (*peers, *unchanged)}

    def change(named: NamedSheet) -> Change:
        if before := existing.get(key(named.name)):
            return Change(before, replace(before, sheet=partial(_reimported, named, before)))
        return Change(
            None, changes.new_character(request, state.table, named.name, named.sheet, npc=for_table)
        )

    planned = [change(named) for named in contents.sheets]
    changes.check_count([*peers, *(after for before, after in planned if before is None)], npc=for_table)
    return planned


def _reimported(named: NamedSheet, before: Character) -> Sheet:
    with located(named.name):
        return editor.reimported(named.sheet, before.sheet)


def _is_same(in_file: Sheet | None, present: Sheet) -> bool:
    return in_file is not None and editor.reimported(in_file, present) == present


def _secret(request: Request, state: MemberState, shown: Preview) -> Secret[Preview]:
    return access.secret(shown, request, state.table, (after for _, after in shown.changes))


def _versions(planned: list[Change]) -> tuple[tuple[int, int], ...]:
    return tuple((before.id, before.version) for before, _ in planned if before)
