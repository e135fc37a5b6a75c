"""The table's open rolls, each for the readers of its channel. Nothing here can reach the hidden log."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from bot.files.history import history_files
from bot.files.writing import File, Format
from bot.play import db
from bot.play.request import Request
from bot.records.roll import Roll
from bot.records.table import Table
from bot.rules import names
from bot.rules.refusal import Refusal, quote, typed_in
from bot.store.guild import GuildStore
from bot.store.queries.rolls import HistoryScope

T = TypeVar("T")

PAGE = 10
_CHUNK = 200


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
    missing = f"Nobody named {quote(typed)} has rolled in the open here. Pick from the suggestions."
    with typed_in("character"):
        return known[names.pick(typed, known, missing)]


async def visible_scope(request: Request, table: Table | None = None) -> HistoryScope:
    """Return the part of a table's history that the member could have seen. The default is the nearest."""
    await db.store(request).links_saved()
    async with db.reading(request) as server:
        table = table or await request.table(server)
        channels = await server.rolls.channels(table.id)
    readable = await request.directory.readable(channels)
    # Nobody can read a deleted channel, but the SysAdmins of its table could.
    return HistoryScope(table.id, readable | ({table.id} if table.deleted_at else set()))


async def characters(request: Request) -> dict[str, int]:
    """Return the party, and whoever else has rolled in the open, under each name that they rolled with."""
    scope = await visible_scope(request)
    async with db.reading(request) as server:
        party = [(each.name, each.id) for each in await server.characters.party(await request.table(server))]
        known = list(dict.fromkeys([*party, *await server.rolls.names(scope)]))
    return dict(zip(names.numbered(name for name, _ in known), (id_ for _, id_ in known), strict=True))


async def page(request: Request, only: Filter, number: int) -> HistoryPage:
    """Return a page of the newest rolls or, for a recap, of the oldest."""
    scope = (await visible_scope(request))._replace(since=only.since, only_in=only.channel)
    async with db.reading(request) as server:
        rolls = await server.rolls.page(
            scope, only.character, PAGE + 1, skip=number * PAGE, oldest_first=only.is_recap
        )
    return HistoryPage(rolls[:PAGE], only, number, len(rolls) > PAGE)


async def export(request: Request, only: Filter, format_: Format, table: Table | None = None) -> list[File]:
    return await asyncio.to_thread(history_files, await _all_rolls(request, only, table), format_)


async def tallies(request: Request, member: int | None) -> list[Tally]:
    """Count every d6 and d20 thrown in the open. Without the discards, fair dice would look loaded."""
    seen = Counter(
        face
        for roll in await _all_rolls(request, Filter(member or 0))
        for throw in roll.throws
        if member in (None, throw.roller.member) and not throw.carried_over
        for face in (*throw.result.faces, *(throw.then.faces if throw.then else ()))
    )
    found = [Tally(sides, [seen[sides, face] for face in range(1, sides + 1)]) for sides in (6, 20)]
    if not any(sum(tally.counts) for tally in found):
        raise Refusal("There is no d6 or d20 to count yet: only open rolls at this table do. Try a /check.")
    return [tally for tally in found if sum(tally.counts)]


async def everything(
    request: Request,
    fetch: Callable[[GuildStore, int, int | None], Awaitable[list[T]]],
    id_of: Callable[[T], int],
) -> list[T]:
    """Read a whole log, oldest first, a little at a time so that other commands go on meanwhile."""
    found: list[T] = []
    while True:
        async with db.reading(request) as server:
            chunk = await fetch(server, _CHUNK, id_of(found[-1]) if found else None)
        found += chunk
        if len(chunk) < _CHUNK:
            return found[::-1]


async def _all_rolls(request: Request, only: Filter, table: Table | None = None) -> list[Roll]:
    scope = (await visible_scope(request, table))._replace(since=only.since, only_in=only.channel)
    return await everything(
        request,
        lambda server, size, before: server.rolls.page(scope, only.character, size, before=before),
        lambda roll: roll.id,
    )
