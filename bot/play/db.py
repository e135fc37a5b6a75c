"""How use cases reach the store. Only `play` may import this, so a cog can't read a hidden roll."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from bot.play.request import Job, Request
from bot.records.table import MemberState
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.store import Store


def store(job: Job) -> Store:
    return job._store  # noqa: SLF001


def reading(job: Job) -> AbstractAsyncContextManager[GuildStore]:
    return store(job).reading(job.guild)


def writing(job: Job) -> AbstractAsyncContextManager[GuildStore]:
    """Open a transaction for something that is harmless to do twice."""
    return store(job).writing(job.guild)


@asynccontextmanager
async def changing(request: Request) -> AsyncIterator[GuildStore]:
    """Open the transaction for a request's change. If the same event is delivered again, it is refused."""
    async with writing(request) as server:
        if not await server.mark_handled(request.id, request.now):
            raise Refusal("That had already reached me, so I did it only once.")
        yield server


async def member_state(request: Request) -> MemberState:
    """Load the table and active character in one query, outside a transaction, once for a request."""
    loaded = request._first_state  # noqa: SLF001
    if not loaded:
        async with reading(request) as server:
            loaded.append(await request.state(server))
    return loaded[0]
