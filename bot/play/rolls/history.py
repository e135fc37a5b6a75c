"""The table's open rolls, each for the readers of its channel. Nothing here can reach the hidden log."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple, TypeVar

from bot.files.history import history_files
from bot.files.writing import File, Format
from bot.play import db
from bot.play.request import Request
from bot.records.roll import Roll
from bot.records.table import Table
from bot.rules.refusal import Refusal, quote, typed_in
from bot.rules.text import names, times
from bot.store.guild import GuildStore
from bot.store.queries.rolls import COUNTED, HistoryScope
from bot.store.rows import first_id_at, time_of

T = TypeVar("T")

PAGE = 10
CHUNK = 200


class Filter(NamedTuple):
    """Which rolls to show. A 0 leaves that part open."""

    character: int = 0
    since: int = 0
    channel: int = 0

    @property
    def is_recap(self) -> bool:
        return bool(self.since or self.channel)


class HistoryPage(NamedTuple):
    rolls: list[Roll]
    only: Filter
    page: int
    more: bool


class Tally(NamedTuple):
    """How often each face of one kind of die came up."""

    sides: int
    counts: list[int]


async def character_named(request: Request, typed: str | None) -> int:
    if typed is None:
        return 0
    known = await characters(request)
    if not names.starting(typed, known):
        known = await characters(request, ever=True)
    missing = f"Nobody named {quote(typed)} has rolled in the open here. Pick from the suggestions."
    with typed_in("character"):
        return known[names.pick(typed, known, missing)]


async def start_of(request: Request, since: str | None, only: Filter) -> int:
    """Return the time that a recap starts from, or 0 for none. Sessions are counted within `only`."""
    if not since:
        return 0
    sessions = times.sessions_back(since)
    if sessions is None:
        return times.since(since, request.now)
    scope, earliest = await _scope(request, only), None
    while True:
        async with db.reading(request) as server:
            ids = await server.rolls.ids(scope, only.character, CHUNK, before=earliest)
        for id_ in ids:
            if earliest and time_of(earliest) - time_of(id_) >= times.SESSION_GAP:
                sessions -= 1
                if sessions == 0:
                    return time_of(earliest)
            earliest = id_
        if len(ids) < CHUNK:
            return time_of(earliest) if earliest else request.now


async def characters(request: Request, *, ever: bool = False) -> dict[str, int]:
    """Return the party, and whoever else has rolled in the open lately or `ever`, under each name used."""
    async with db.reading(request) as server:
        table = await request.table(server)
        party, rolled = await server.listing.party(table), await server.rolls.rollers(table.id, ever=ever)
    readable = await request.directory.readable({each.visible_in for each in rolled})
    seen = ((each.name, each.character) for each in rolled if each.visible_in in readable)
    known = list(dict.fromkeys([*((each.name, each.id) for each in party), *seen]))
    return dict(zip(names.numbered(name for name, _ in known), (id_ for _, id_ in known), strict=True))


async def page(request: Request, only: Filter, number: int) -> HistoryPage:
    """Return a page of the newest rolls or, for a recap, of the oldest."""
    scope = await _scope(request, only)
    async with db.reading(request) as server:
        rolls = await server.rolls.page(
            scope, only.character, PAGE + 1, skip=number * PAGE, oldest_first=only.is_recap
        )
    return HistoryPage(rolls[:PAGE], only, number, len(rolls) > PAGE)


async def export(request: Request, only: Filter, format_: Format) -> AsyncIterator[File]:
    async for file in files(request, await _scope(request, only), only.character, format_):
        yield file


def files(request: Request, scope: HistoryScope, about: int, format_: Format) -> AsyncIterator[File]:
    def fetch(server: GuildStore, first_id: int) -> Awaitable[list[Roll]]:
        return server.rolls.page(
            scope._replace(first_id=max(first_id, scope.first_id)), about, CHUNK, oldest_first=True
        )

    return history_files(everything(request, fetch, lambda roll: roll.id), format_)


async def whole_table(request: Request, table: Table) -> tuple[HistoryScope, int]:
    """Return as much of a table's history as the member may export, and how many rolls that leaves out."""
    scope = await _scope(request, Filter(), table)
    async with db.reading(request) as server:
        counts = await server.rolls.count_by_channel(table.id)
    return scope, sum(count for channel, count in counts.items() if channel not in scope.channels)


async def tallies(request: Request, member: int | None) -> list[Tally]:
    """Count every d6 and d20 thrown in the open. Without the discards, fair dice would look loaded."""
    scope = await _scope(request, Filter())
    async with db.reading(request) as server:
        seen = await server.rolls.faces(scope, member)
    found = [Tally(sides, [seen[sides, face] for face in range(1, sides + 1)]) for sides in COUNTED]
    if not any(sum(tally.counts) for tally in found):
        raise Refusal("There is no d6 or d20 to count yet: only open rolls at this table do. Try a /check.")
    return [tally for tally in found if sum(tally.counts)]


async def everything(
    request: Request, fetch: Callable[[GuildStore, int], Awaitable[list[T]]], id_of: Callable[[T], int]
) -> AsyncIterator[T]:
    """Read a whole log, oldest first, a little at a time so that other commands go on meanwhile."""
    first_id = 0
    while True:
        async with db.reading(request) as server:
            chunk = await fetch(server, first_id)
        for each in chunk:
            yield each
        if len(chunk) < CHUNK:
            return
        first_id = id_of(chunk[-1]) + 1


async def _scope(request: Request, only: Filter, table: Table | None = None) -> HistoryScope:
    """Return the part of a table's history that the member could have seen. The default is the nearest."""
    await db.store(request).links_saved()
    async with db.reading(request) as server:
        table = table or await request.table(server)
        first_id = first_id_at(only.since)
        channels = await server.rolls.channels(table.id, first_id)
    readable = await request.directory.readable(channels)
    # Nobody can read a deleted channel, but the SysAdmins of its table could.
    return HistoryScope(
        table.id, readable | ({table.id} if table.deleted_at else set()), first_id, only.channel
    )
