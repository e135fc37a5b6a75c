"""Erasing what has outlived its time."""

from collections.abc import Callable

from bot.play.request import DAY
from bot.rules import limits
from bot.store import upkeep
from bot.store.store import Store

Presence = Callable[[int], bool | None]
"""Whether the bot is in a server, outages counting as yes; None for one on another process's shards."""


async def left(store: Store, guild: int, now: int) -> None:
    async with store.writing(guild) as server:
        await server.mark_left(now)


async def returned(store: Store, guild: int) -> None:
    async with store.writing(guild) as server:
        await server.mark_present()


async def reconcile(store: Store, present: Presence, now: int) -> None:
    """Catch up with removals that happened while the bot was down."""
    for guild in await upkeep.known_servers(store.database):
        if present(guild) is False:
            await left(store, guild, now)


async def sweep(store: Store, present: Presence, now: int) -> None:
    for guild, left_at in (await upkeep.departures(store.database)).items():
        if present(guild):
            await returned(store, guild)
        elif present(guild) is False and now - left_at >= limits.GRACE_DAYS * DAY:
            async with store.writing(guild) as server:
                await server.erase()
    await upkeep.expire(
        store.database, undo_before=now - limits.UNDO_DAYS * DAY, drafts_before=now - limits.DRAFT_DAYS * DAY
    )
    await store.scrub()
