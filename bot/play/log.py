"""The SysAdmins' log, and what follows a hidden roll: Tell and Reveal."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from bot.files.history import log_files
from bot.files.writing import File, Format
from bot.play import cast, rolling
from bot.play.history import PAGE, everything
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.roll import HiddenRoll, Roll, Who
from bot.rules import free, limits
from bot.rules.refusal import Refusal
from bot.rules.system.contest import prevails
from bot.store.server import Server


class LogPage(NamedTuple):
    entries: list[HiddenRoll]
    page: int
    more: bool


class Listeners(NamedTuple):
    """Who could be told about a roll, and who is unless the SysAdmin chooses otherwise."""

    roll: Roll
    possible: list[Who]
    usual: list[Who]


class Telling(NamedTuple):
    """All that a listener gets. It holds nothing of the roll, so a lie looks like the truth."""

    to: list[Who]
    words: str
    channel: int


async def page(request: Request, number: int) -> Secret[LogPage]:
    async with request.reading() as server:
        table, _ = await request.sysadmin_seat(server)
        entries = await server.hidden.page(table.place, PAGE + 1, skip=number * PAGE)
    return Secret(LogPage(entries[:PAGE], number, len(entries) > PAGE))


async def export(request: Request, format_: Format) -> Secret[list[File]]:
    async with request.reading() as server:
        table, _ = await request.sysadmin_seat(server)
    return Secret(await files(request, table.place, format_))


async def files(request: Request, place: int, format_: Format) -> list[File]:
    log = await everything(
        request,
        lambda server, size, before: server.hidden.page(place, size, before=before),
        lambda each: each.roll.id,
    )
    return await asyncio.to_thread(log_files, log, format_)


async def entry(request: Request, id_: int) -> Secret[HiddenRoll]:
    async with request.reading() as server:
        return Secret(await _entry(server, request, id_))


async def unread(request: Request) -> list[int]:
    """The hidden rolls here that never reached this SysAdmin by direct message."""
    async with request.reading() as server:
        table, _ = await request.seat(server)
        return await server.hidden.unread(table.place, request.member) if request.runs(table) else []


async def mark_read(request: Request, ids: Collection[int]) -> None:
    async with request.writing() as server:
        await server.hidden.mark_read(ids, [request.member])


async def listeners(request: Request, id_: int) -> Secret[Listeners]:
    async with request.reading() as server:
        return Secret(await _listeners(server, (await _entry(server, request, id_)).roll))


async def tell(request: Request, id_: int, words: str, chosen: Collection[int]) -> Telling:
    limits.at_most("characters to tell", words, limits.TELLING)
    if not words.strip():
        raise Refusal("There is nothing to tell. Press Tell again and write what they learn.")
    async with request.writing() as server:
        hidden = await _entry(server, request, id_)
        _, possible, usual = await _listeners(server, hidden.roll)
        to = [who for who in possible if who.member in chosen] if chosen else usual
        if not to:
            raise Refusal("Nobody succeeded, so nobody was told. Press Tell again and choose who hears it.")
        await server.hidden.save(replace(hidden, told=True))
    return Telling(to, words, hidden.roll.channel)


async def reveal(request: Request, id_: int) -> tuple[Roll, Secret[HiddenRoll]]:
    """Make a roll public. Like any roll it is saved before it is shown, so a double tap posts once."""
    async with request.writing() as server:
        hidden = await _entry(server, request, id_)
        if hidden.revealed:
            raise Refusal("That roll has already been revealed. It is in /history.")
        hidden = replace(hidden, revealed=True)
        await rolling.save_hidden(server, hidden)
        return replace(hidden.roll, was_hidden=True), Secret(hidden)


async def hide_again(request: Request, id_: int) -> None:
    """For a Reveal that could not be posted."""
    async with request.writing() as server:
        hidden = await _entry(server, request, id_)
        await server.rolls.erase(id_)
        await rolling.save_hidden(server, replace(hidden, revealed=False))


async def _entry(server: Server, request: Request, id_: int) -> HiddenRoll:
    hidden = await server.hidden.get(id_)
    if hidden is None or not request.runs(await server.tables.at(hidden.roll.place)):
        raise Refusal("Only a SysAdmin of that roll's table can do that, and only while its log holds it.")
    return hidden


async def _listeners(server: Server, roll: Roll) -> Listeners:
    rolled = [throw.who for throw in roll.throws if throw.who.member]
    if roll.kind == "single" and rolled:
        return Listeners(roll, rolled, rolled)
    party = map(cast.who, await server.characters.party(roll.place))
    possible = list({who.member: who for who in (*party, *rolled)}.values())
    if not possible:
        raise Refusal(cast.NO_PARTY)
    usual = {who.member for who in _those_who_learn(roll)}
    return Listeners(roll, possible, [who for who in possible if who.member in usual])


def _those_who_learn(roll: Roll) -> list[Who]:
    if roll.kind == "contest":
        (who, actor), *opponents = roll.contestants
        return [who] if who.member else [rival for rival, result in opponents if not prevails(actor, result)]
    return [
        throw.who
        for throw in roll.throws
        if isinstance(throw.result, free.Result) or throw.result.succeeded is not False
    ]
