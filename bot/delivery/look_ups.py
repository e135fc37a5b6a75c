"""Asking Discord about members and threads: a few requests at a time for each server, and none cancelled."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from bot.delivery.failures import REQUEST_ERRORS
from bot.delivery.lanes import Lanes, Tasks

T = TypeVar("T")

AT_ONCE = 10  # requests for one server
_PATIENCE = 1.5  # seconds
_REMEMBER_SECONDS = 600
_listener: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)


class Thread(NamedTuple):
    parent: int
    is_private: bool


class LookUps:
    def __init__(self, client: discord.Client, tasks: Tasks) -> None:
        self._client = client
        self._tasks = tasks
        self._servers = Lanes(AT_ONCE)
        self._threads: OrderedDict[int, tuple[float, Thread | None]] = OrderedDict()

    async def ask(self, guild: int, request: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Make a request when its server has room. It goes on even if the caller is cancelled."""
        task = await self._start(guild, request)
        await asyncio.wait([task])
        return task.result()

    async def _start(self, guild: int, request: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        lane = self._servers[guild]
        await lane.acquire()
        task = self._tasks.start(request())
        task.add_done_callback(lambda _: lane.release())
        return task

    async def server(self, id_: int) -> tuple[discord.Guild, dict[int, discord.abc.GuildChannel]]:
        """Return a server and its channels. A button in a direct message may be for another process's."""
        if cached := self._client.get_guild(id_):
            return cached, {each.id: each for each in cached.channels}
        guild = await self.ask(id_, lambda: self._client.fetch_guild(id_, with_counts=False))
        return guild, {each.id: each for each in await self.ask(id_, guild.fetch_channels)}

    async def member(self, guild: discord.Guild, id_: int) -> discord.Member:
        return await self.ask(guild.id, lambda: guild.fetch_member(id_))

    async def check_member(self, guild: int, id_: int) -> None:
        """Raise Discord's error if someone is not in a server, which need not be in the cache."""
        await self._status(guild, lambda: self._client.http.get_member(guild, id_), HTTPStatus.OK)

    async def is_in_thread(self, guild: int, thread: int, member: int) -> bool:
        request = partial(self._client.http.get_thread_member, thread, member)
        try:
            return await self._status(guild, request, HTTPStatus.OK, HTTPStatus.NOT_FOUND) == HTTPStatus.OK
        except discord.NotFound:
            return False

    async def _status(self, guild: int, request: Callable[[], Awaitable[object]], *telling: int) -> int:
        """Make a request, and return as soon as it succeeds or gets one of the `telling` statuses.

        discord.py keeps back the answer that uses up a rate limit until that ends, so statuses are overheard.
        """
        overheard: asyncio.Future[int] = asyncio.get_running_loop().create_future()

        def hear(status: int) -> None:
            if status in telling and not overheard.done():
                overheard.set_result(status)

        async def make() -> int:
            _listener.set(hear)
            await request()
            return HTTPStatus.OK

        task = await self._start(guild, make)
        await asyncio.wait([task, overheard], return_when=asyncio.FIRST_COMPLETED)
        return overheard.result() if overheard.done() else task.result()

    async def thread(self, guild: int, id_: int) -> Thread | None:
        """Describe a thread, or return None for any other channel. An archived one has to be fetched."""
        server = self._client.get_guild(guild)
        if server and (cached := server.get_channel_or_thread(id_)):
            return as_thread(cached)
        expired = time.monotonic() - _REMEMBER_SECONDS
        while self._threads and next(iter(self._threads.values()))[0] <= expired:
            self._threads.popitem(last=False)
        if id_ in self._threads:
            return self._threads[id_][1]
        return await self.ask(guild, lambda: self._fetch_thread(id_))

    async def _fetch_thread(self, id_: int) -> Thread | None:
        try:
            found = as_thread(await self._client.fetch_channel(id_))
        except (discord.Forbidden, discord.NotFound):
            found = None
        self._threads[id_] = (time.monotonic(), found)
        return found


def overhearing() -> aiohttp.TraceConfig:
    """Return the trace that a client needs for its look-ups to hear each status at once."""

    async def note(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        if listener := _listener.get():
            listener(request.response.status)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(note)
    return trace


async def answers_to(test: Callable[[int], Awaitable[bool]], ids: Collection[int]) -> dict[int, bool]:
    """Test ids at the same time, for as long as answers keep coming. One with no answer is left out."""
    results = {}

    async def run(id_: int) -> None:
        with suppress(*REQUEST_ERRORS):
            results[id_] = await test(id_)
            if not patience.expired():
                patience.reschedule(asyncio.get_running_loop().time() + _PATIENCE)

    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE) as patience:
            await asyncio.gather(*map(run, ids))
    return results


async def those_that(test: Callable[[int], Awaitable[bool]], ids: Collection[int]) -> set[int]:
    """Return the ids that are known to pass a test."""
    return {id_ for id_, passed in (await answers_to(test, ids)).items() if passed}


def as_thread(channel: object) -> Thread | None:
    if isinstance(channel, discord.Thread):
        return Thread(channel.parent_id, channel.is_private())
    return None
