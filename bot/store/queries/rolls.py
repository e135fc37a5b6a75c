"""The public history and the SysAdmins' log. They are stored apart, so no public query counts a secret."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import ColumnElement, Select, Table, Text, and_, bindparam, func, null, select, update

from bot.records.roll import HiddenRoll, Roll, Throw
from bot.store.engine.session import AnyRow, Query
from bot.store.rows import Condition, GuildQueries, dump, id_list, keyed, load, mentioning
from bot.store.schema import erasing, hidden_rolls, outbox, rolls

COUNTED = (6, 20)  # the dice whose faces /stats counts
_RECENT, _LATEST = 12, 300

LINK = update(rolls).where(keyed(rolls, "id")).values(message=bindparam("shown_in"), token=null())


class HistoryScope(NamedTuple):
    """The part of the history that someone may see: one table's rolls, in the channels that they can read."""

    table_id: int
    channels: Collection[int]
    first_id: int = 0
    only_in: int | None = None  # one channel or thread


class Rolled(NamedTuple):
    name: str
    character: int
    visible_in: int


def _within(scope: HistoryScope) -> Condition:
    return and_(
        rolls.c.table_id == scope.table_id,
        rolls.c.visible_in.in_(scope.channels),
        *([rolls.c.id >= scope.first_id] if scope.first_id else []),
        *([rolls.c.channel == scope.only_in] if scope.only_in else []),
    )


@cache
def _is_shown(log: Table) -> Condition:
    """Leave out the rolls that are waiting to be erased."""
    return ~(
        select(erasing.c.up_to)
        .where(
            erasing.c.guild_id == log.c.guild_id,
            erasing.c.up_to >= log.c.id,
            erasing.c.only_table.is_(None) | (erasing.c.only_table == log.c.table_id),
            erasing.c.mention.is_(None) | log.c.mentions.contains(erasing.c.mention),
        )
        .exists()
    )


def _start_of_latest(log: Table) -> ColumnElement[int]:
    """The id from which a table's latest rolls start, so that no search runs through a long history."""
    same = log.alias("latest")
    first = (
        select(same.c.id).where(keyed(same, "table_id")).order_by(same.c.id.desc()).offset(_LATEST).limit(1)
    )
    return func.coalesce(first.scalar_subquery(), 0)


@cache
def _recent(log: Table) -> Query:
    """Find the few latest rolls that mention someone."""
    theirs = log.c.mentions.contains(bindparam("with_mention", type_=Text))
    query = select(log).where(
        keyed(log, "table_id"), log.c.id >= _start_of_latest(log), theirs, _is_shown(log)
    )
    return query.order_by(log.c.id.desc()).limit(_RECENT)


_LATEST_ROLLERS = (
    select(rolls.c.visible_in, rolls.c.rollers)
    .where(keyed(rolls, "table_id"), rolls.c.id >= _start_of_latest(rolls), _is_shown(rolls))
    .distinct()
)


def roll_row(roll: Roll) -> dict[str, object]:
    rollers = [(each.roller.name, each.roller.character) for each in roll.throws if each.roller.character]
    return {
        "id": roll.id,
        "table_id": roll.table_id,
        "message": roll.message,
        "channel": roll.channel,
        "visible_in": roll.parent or roll.channel,
        "rollers": to_json(rollers).decode(),
        "faces": to_json([_faces(each) for each in roll.throws if not each.carried_over]).decode(),
        "mentions": id_list(roll.mentions),
        "record": dump(roll),
    }


def _roll_from(row: AnyRow) -> Roll:
    return replace(load(Roll, row.record), message=row.message)


def _faces(throw: Throw) -> list[object]:
    """Return who threw, their d6s and their d20s. They are sorted, so that like throws count together."""
    thrown = sorted([*throw.result.faces, *(face for dice in throw.dice if dice for face in dice.faces)])
    return [throw.roller.member, *([face for sides, face in thrown if sides == wanted] for wanted in COUNTED)]


class _Log(GuildQueries):
    def _select(self, table: Table, *conditions: Condition) -> Select[Any]:
        """Select rolls that aren't being erased. Each is checked only while some erasing is under way."""
        is_erasing = select(erasing.c.up_to).where(self._here(erasing)).exists()
        return super()._select(table, *conditions, ~is_erasing | _is_shown(table))


class Rolls(_Log):
    async def save(self, roll: Roll) -> None:
        await self._put(rolls, **roll_row(roll))

    async def erase(self, id_: int) -> None:
        await self._delete(rolls, rolls.c.id == id_)
        await self._delete(outbox, outbox.c.about == id_, outbox.c.member.is_(None))

    async def get(self, id_: int) -> Roll | None:
        return next(iter(await self.among([id_])), None)

    async def among(self, ids: Collection[int]) -> list[Roll]:
        found = map(_roll_from, await self._with_ids(rolls, ids, _is_shown(rolls)))
        return sorted(found, key=lambda roll: -roll.id)

    async def shown_in(self, message: int) -> list[Roll]:
        return await self._load(self._newest_first(rolls.c.message == message).limit(1))

    async def last_in(self, channel: int, table_id: int) -> Roll | None:
        query = self._newest_first(rolls.c.table_id == table_id).where(rolls.c.channel == channel)
        return next(iter(await self._load(query.limit(1))), None)

    async def recent(self, table_id: int, member: int) -> list[Roll]:
        rows = await self._look_up(_recent(rolls), table_id=table_id, mention=id_list([member]))
        return [*map(_roll_from, rows)]

    async def link(self, id_: int, message: int | None) -> None:
        """Record which message shows a roll. With None, that is left to the outbox."""
        await self._session.change(LINK, {"guild": self._guild, "with_id": id_, "shown_in": message})

    async def channels(self, table_id: int, first_id: int = 0) -> list[int]:
        """Return the channels whose permissions decide who may see a table's rolls."""
        query = (
            select(rolls.c.visible_in)
            .where(self._here(rolls, rolls.c.table_id == table_id, rolls.c.id >= first_id))
            .distinct()
        )
        return [row.visible_in for row in await self._all(query)]

    async def recent_channels(self, table_id: int) -> list[int]:
        """Return the channels of a table's latest rolls. A public thread counts as its parent."""
        rows = await self._look_up(_LATEST_ROLLERS, table_id=table_id)
        return list(dict.fromkeys(row.visible_in for row in rows))

    async def count_by_channel(self, table_id: int) -> dict[int, int]:
        query = self._select(rolls, rolls.c.table_id == table_id).group_by(rolls.c.visible_in)
        rows = await self._all(query.with_only_columns(rolls.c.visible_in, func.count()))
        return {row[0]: row[1] for row in rows}

    async def page(
        self,
        scope: HistoryScope,
        about: int,
        size: int,
        *,
        skip: int = 0,
        oldest_first: bool = False,
    ) -> list[Roll]:
        """Return rolls, newest first unless told; with `about`, only those of that member or character."""
        query = self._select(rolls, _within(scope)).order_by(
            rolls.c.id if oldest_first else rolls.c.id.desc()
        )
        if about:
            query = query.where(mentioning(rolls, about))
        return await self._load(query.limit(size).offset(skip))

    async def ids(self, scope: HistoryScope, about: int, size: int, *, before: int | None) -> list[int]:
        """Return the ids of some rolls, newest first; with `about`, only those of that character."""
        query = self._select(rolls, _within(scope)).with_only_columns(rolls.c.id)
        if about:
            query = query.where(mentioning(rolls, about))
        if before is not None:
            query = query.where(rolls.c.id < before)
        return [row.id for row in await self._all(query.order_by(rolls.c.id.desc()).limit(size))]

    async def rollers(self, table_id: int, *, ever: bool) -> list[Rolled]:
        """Return each character that has rolled lately, or `ever`, once for each name and channel."""
        query = self._select(rolls, rolls.c.table_id == table_id)
        rows = await (
            self._all(query.with_only_columns(rolls.c.visible_in, rolls.c.rollers).distinct())
            if ever
            else self._look_up(_LATEST_ROLLERS, table_id=table_id)
        )
        found = (Rolled(name, id_, row.visible_in) for row in rows for name, id_ in json.loads(row.rollers))
        return sorted(set(found))

    async def faces(self, scope: HistoryScope, member: int | None) -> Counter[tuple[int, int]]:
        """Count how often each face of each kind of die came up, by its sides and number."""
        query = (
            self._select(rolls, _within(scope))
            .with_only_columns(rolls.c.faces, func.count())
            .group_by(rolls.c.faces)
        )
        seen = Counter[tuple[int, int]]()
        for text, times in await self._all(query):
            for thrower, *kinds in json.loads(text):
                for sides, faces in zip(COUNTED, kinds, strict=True) if member in (None, thrower) else ():
                    for face in faces:
                        seen[sides, face] += times
        return seen

    def _newest_first(self, condition: Condition) -> Select[Any]:
        return self._select(rolls, condition).order_by(rolls.c.id.desc())

    async def _load(self, query: Select[Any]) -> list[Roll]:
        return [*map(_roll_from, await self._all(query))]


class HiddenRolls(_Log):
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
        rows = await self._find(hidden_rolls, _is_shown(hidden_rolls), id=id_)
        return load(HiddenRoll, rows[0].record) if rows else None

    async def recent(self, table_id: int, member: int) -> list[HiddenRoll]:
        rows = await self._look_up(_recent(hidden_rolls), table_id=table_id, mention=id_list([member]))
        return [load(HiddenRoll, row.record) for row in rows]

    async def page(self, table_id: int, size: int, skip: int) -> list[HiddenRoll]:
        query = self._select(hidden_rolls, hidden_rolls.c.table_id == table_id)
        return await self._load(query.order_by(hidden_rolls.c.id.desc()).limit(size).offset(skip))

    async def starting_from(self, table_id: int, first_id: int, size: int) -> list[HiddenRoll]:
        query = self._select(hidden_rolls, hidden_rolls.c.table_id == table_id, hidden_rolls.c.id >= first_id)
        return await self._load(query.order_by(hidden_rolls.c.id).limit(size))

    async def _load(self, query: Select[Any]) -> list[HiddenRoll]:
        return [load(HiddenRoll, row.record) for row in await self._all(query)]
