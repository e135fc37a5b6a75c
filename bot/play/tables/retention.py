"""Erasing what has outlived its time. Every clock that starts is logged."""

from dataclasses import dataclass, replace
from typing import Protocol

from bot.errors import log
from bot.play import db
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Job
from bot.play.status import timers
from bot.play.tables import erase_rolls
from bot.records.table import Table
from bot.rules import limits
from bot.rules.text.times import DAY
from bot.store import migrate, upkeep
from bot.store.store import Store

_GRACE = limits.GRACE_DAYS * DAY


class Presence(Protocol):
    """What the bot can see of Discord. None means that this process can't tell."""

    def is_in(self, guild: int) -> bool | None: ...

    def has_channel(self, guild: int, channel: int) -> bool | None: ...


@dataclass(frozen=True)
class ChannelDeleted(Subject, kind="channel_deleted"):
    """Tells a SysAdmin how to save a table whose channel is gone."""

    table: Table
    if_undelivered = "drop"  # /gm export says it too


async def left(store: Store, guild: int, now: int) -> None:
    async with store.writing(guild) as server:
        if await server.mark_left(now):
            log.info(
                "The bot is not in server %s, whose data will be erased in %s days.", guild, limits.GRACE_DAYS
            )


async def returned(store: Store, guild: int) -> None:
    async with store.writing(guild) as server:
        await server.mark_present()


async def used_without_the_bot(store: Store, guild: int, now: int) -> None:
    """Record that a server which has installed only the commands is playing."""
    async with store.writing(guild) as server:
        await server.mark_used(now)


async def channel_deleted(job: Job, channel: int) -> None:
    """Start the grace period for a deleted channel's or category's table, if it has one."""
    async with db.writing(job) as server:
        await server.scenes.erase_in(channel)
        table = await server.tables.get(channel)
        if table is None or table.deleted_at:
            return
        table = replace(table, deleted_at=job.now)
        await server.tables.save(table)
        for member in table.sysadmins:
            await outbox.send_dm(server, job, channel, ChannelDeleted(table), member)
    log.info(
        "Channel %s of server %s is gone, so its table will be erased in %s days.",
        channel,
        job.guild,
        limits.GRACE_DAYS,
    )


async def sweep_servers(store: Store, presence: Presence, now: int) -> None:
    """Catch up on servers that the bot joined or left unnoticed, and erase those past the grace period."""
    departures = await upkeep.departures(store.database)
    in_use = await upkeep.used_since(store.database, now - limits.IDLE_DAYS * DAY)
    for guild in await upkeep.known_servers(store.database):
        present = guild in in_use or presence.is_in(guild)
        if present and guild in departures:
            await returned(store, guild)
        elif present is False and guild not in departures:
            await left(store, guild, now)
        elif present is False and now - departures[guild] >= _GRACE:
            async with store.writing(guild) as server:
                if await server.has_left():
                    await server.erase()
                    await erase_rolls.begin(server, Job(_store=store, guild=guild, now=now))
                    log.info("Erased the data of server %s.", guild)


async def sweep_tables(store: Store, presence: Presence, now: int) -> None:
    """Notice tables whose channel or category is gone, and erase those past the grace period."""
    for guild, table in await upkeep.channel_tables(store.database):
        exists = presence.has_channel(guild, table.id)
        if exists is False and not table.deleted_at:
            await channel_deleted(Job(_store=store, guild=guild, now=now), table.id)
        elif table.deleted_at and (exists or (exists is False and now - table.deleted_at >= _GRACE)):
            async with store.writing(guild) as server:
                current = await server.tables.at(table.id)
                if exists:
                    await server.tables.save(replace(current, deleted_at=None))
                else:
                    job = Job(_store=store, guild=guild, now=now)
                    await timers.end_fights_at(server, job, current)
                    await server.erase_table(current)
                    await erase_rolls.begin(server, job, table_id=table.id)


async def expire(store: Store, now: int) -> None:
    days = (limits.UNDO_DAYS, limits.DRAFT_DAYS, limits.PROMPT_DAYS, 1)
    await upkeep.expire(store.database, upkeep.Expiry(*(now - each * DAY for each in days)))
    await store.scrub()  # if a reader is in the way, the next day's does it
    if path := store.database.path:
        for copy in migrate.expire_copies(path, now - _GRACE):  # they hold what has since been erased
            log.info("Deleted %s, the copy from before an upgrade.", copy)
