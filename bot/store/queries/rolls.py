"""The public history and the SysAdmins' log. They are stored apart, so no public query counts a secret."""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Select, Table, and_, select

from bot.records.roll import HiddenRoll, Roll
from bot.store.rows import Condition, GuildQueries, dump, first_id_at, id_list, load, mentioning
from bot.store.schema import hidden_rolls, outbox, rolls

_RECENT, _LATEST = 12, 300


class HistoryScope(NamedTuple):
    """The part of the history that someone may see: one table's rolls, in the channels that they can read."""

    table_id: int
    channels: Collection[int]
    since: int = 0
    only_in: int | None = None  # one channel or thread


def _within(scope: HistoryScope) -> Condition:
    return and_(
        rolls.c.table_id == scope.table_id,
        rolls.c.visible_in.in_(scope.channels),
        *([rolls.c.id >= first_id_at(scope.since)] if scope.since else []),
        *([rolls.c.channel == scope.only_in] if scope.only_in else []),
    )


def _recent(here: Condition, log: Table, table_id: int, member: int) -> Condition:
    """Match a member's rolls among a table's latest, so that no search runs through a long history."""
    latest = select(log.c.id).where(here, log.c.table_id == table_id).order_by(log.c.id.desc()).limit(_LATEST)
    return log.c.id.in_(latest.correlate(None)) & mentioning(log, member)


def roll_row(roll: Roll) -> dict[str, object]:
    rollers = [(each.roller.name, each.roller.character) for each in roll.throws if each.roller.character]
    return {
        "id": roll.id,
        "table_id": roll.table_id,
        "message": roll.message,
        "channel": roll.channel,
        "visible_in": roll.parent or roll.channel,
        "rollers": json.dumps(rollers, ensure_ascii=False),
        "mentions": id_list(roll.mentions),
        "record": dump(roll),
    }


class Rolls(GuildQueries):
    async def save(self, roll: Roll) -> None:
        await self._put(rolls, **roll_row(roll))

    async def erase(self, id_: int) -> None:
        await self._delete(rolls, rolls.c.id == id_)
        await self._delete(outbox, outbox.c.about == id_, outbox.c.member.is_(None))

    async def get(self, id_: int) -> Roll | None:
        return next(iter(await self.among([id_])), None)

    async def among(self, ids: Collection[int]) -> list[Roll]:
        return await self._load(self._newest_first(rolls.c.id.in_(ids)))

    async def shown_in(self, message: int) -> list[Roll]:
        return await self._load(self._newest_first(rolls.c.message == message))

    async def mentioning(self, member: int) -> list[Roll]:
        return await self._load(self._newest_first(mentioning(rolls, member)))

    async def last_in(self, channel: int, table_id: int) -> Roll | None:
        query = self._newest_first(rolls.c.table_id == table_id).where(rolls.c.channel == channel)
        return next(iter(await self._load(query.limit(1))), None)

    async def recent(self, table_id: int, member: int) -> list[Roll]:
        return await self._load(
            self._newest_first(_recent(self._here(rolls), rolls, table_id, member)).limit(_RECENT)
        )

    async def link(self, id_: int, message: int | None) -> None:
        """Record which message shows a roll. With None, that is left to the outbox."""
        await self._update(rolls, rolls.c.id == id_, message=message, token=None)

    async def channels(self, table_id: int) -> list[int]:
        """Return the channels whose permissions decide who may see a table's rolls."""
        query = select(rolls.c.visible_in).where(self._here(rolls, rolls.c.table_id == table_id)).distinct()
        return [row.visible_in for row in await self._all(query)]

    async def page(
        self,
        scope: HistoryScope,
        about: int,
        size: int,
        *,
        skip: int = 0,
        before: int | None = None,
        oldest_first: bool = False,
    ) -> list[Roll]:
        """Return rolls, newest first unless told; with `about`, only those of that member or character."""
        query = self._select(rolls, _within(scope)).order_by(
            rolls.c.id if oldest_first else rolls.c.id.desc()
        )
        if about:
            query = query.where(mentioning(rolls, about))
        if before is not None:
            query = query.where(rolls.c.id < before)
        return await self._load(query.limit(size).offset(skip))

    async def names(self, scope: HistoryScope) -> list[tuple[str, int]]:
        """Return the name and id of each character that has rolled."""
        rows = await self._all(select(rolls.c.rollers).where(self._here(rolls, _within(scope))).distinct())
        return sorted({(name, id_) for row in rows for name, id_ in json.loads(row.rollers)})

    def _newest_first(self, condition: Condition) -> Select[Any]:
        return self._select(rolls, condition).order_by(rolls.c.id.desc())

    async def _load(self, query: Select[Any]) -> list[Roll]:
        return [replace(load(Roll, row.record), message=row.message) for row in await self._all(query)]


class HiddenRolls(GuildQueries):
    async def save(self, hidden: HiddenRoll) -> None:
        roll = hidden.roll
        await self._put(
            hidden_rolls,
            id=roll.id,
            table_id=roll.table_id,
            mentions=id_list(roll.mentions),
            record=dump(hidden),
        )

    async def erase(self, id_: int) -> None:
        await self._delete(hidden_rolls, hidden_rolls.c.id == id_)
        await self._delete(outbox, outbox.c.about == id_)

    async def get(self, id_: int) -> HiddenRoll | None:
        return next(iter(await self._load(self._select(hidden_rolls, hidden_rolls.c.id == id_))), None)

    async def recent(self, table_id: int, member: int) -> list[HiddenRoll]:
        query = self._select(hidden_rolls, _recent(self._here(hidden_rolls), hidden_rolls, table_id, member))
        return await self._load(query.order_by(hidden_rolls.c.id.desc()).limit(_RECENT))

    async def mentioning(self, member: int) -> list[HiddenRoll]:
        return await self._load(self._select(hidden_rolls, mentioning(hidden_rolls, member)))

    async def page(
        self, table_id: int, size: int, *, skip: int = 0, before: int | None = None
    ) -> list[HiddenRoll]:
        query = self._select(hidden_rolls, hidden_rolls.c.table_id == table_id).order_by(
            hidden_rolls.c.id.desc()
        )
        if before is not None:
            query = query.where(hidden_rolls.c.id < before)
        return await self._load(query.limit(size).offset(skip))

    async def _load(self, query: Select[Any]) -> list[HiddenRoll]:
        return [load(HiddenRoll, row.record) for row in await self._all(query)]
