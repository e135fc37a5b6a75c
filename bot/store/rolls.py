"""The public history and the SysAdmins' log. They are stored apart, so no public query counts a secret."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import Select, select

from bot.records.roll import HiddenRoll, Roll
from bot.store.rows import Bound, Condition, dump, id_list, load, mentioning
from bot.store.schema import hidden_rolls, rolls, unread


def roll_row(roll: Roll) -> dict[str, object]:
    who = roll.throws[0].who
    return {
        "id": roll.id,
        "place": roll.place,
        "message": roll.message,
        "character_id": who.character,
        "name": who.name,
        "mentions": id_list(roll.mentions),
        "record": dump(roll),
    }


class Rolls(Bound):
    async def save(self, roll: Roll) -> None:
        await self._put(rolls, **roll_row(roll))

    async def erase(self, id_: int) -> None:
        await self._delete(rolls, rolls.c.id == id_)

    async def get(self, id_: int) -> Roll | None:
        return next(iter(await self.among([id_])), None)

    async def among(self, ids: Collection[int]) -> list[Roll]:
        return await self._load(self._newest_first(rolls.c.id.in_(ids)))

    async def shown_in(self, message: int) -> list[Roll]:
        return await self._load(self._newest_first(rolls.c.message == message))

    async def mentioning(self, member: int) -> list[Roll]:
        return await self._load(self._newest_first(mentioning(rolls, member)))

    async def page(
        self, place: int, about: int, size: int, *, skip: int = 0, before: int | None = None
    ) -> list[Roll]:
        """A table's rolls, newest first; with `about`, only those of that member or character."""
        query = self._newest_first(rolls.c.place == place)
        if about:
            query = query.where(mentioning(rolls, about))
        if before is not None:
            query = query.where(rolls.c.id < before)
        return await self._load(query.limit(size).offset(skip))

    async def names(self, place: int) -> list[tuple[str, int]]:
        """The name and id of each character that has rolled in the open."""
        here = self._here(rolls, rolls.c.place == place, rolls.c.character_id.is_not(None))
        query = select(rolls.c.name, rolls.c.character_id).where(here).distinct().order_by(rolls.c.name)
        return [(row.name, row.character_id) for row in await self._all(query)]

    def _newest_first(self, condition: Condition) -> Select[Any]:
        return self._select(rolls, condition).order_by(rolls.c.id.desc())

    async def _load(self, query: Select[Any]) -> list[Roll]:
        return [replace(load(Roll, row.record), message=row.message) for row in await self._all(query)]


class HiddenRolls(Bound):
    async def save(self, hidden: HiddenRoll) -> None:
        roll = hidden.roll
        await self._put(
            hidden_rolls, id=roll.id, place=roll.place, mentions=id_list(roll.mentions), record=dump(hidden)
        )

    async def erase(self, id_: int) -> None:
        await self._delete(hidden_rolls, hidden_rolls.c.id == id_)
        await self._delete(unread, unread.c.roll_id == id_)

    async def get(self, id_: int) -> HiddenRoll | None:
        return next(iter(await self._load(self._select(hidden_rolls, hidden_rolls.c.id == id_))), None)

    async def mentioning(self, member: int) -> list[HiddenRoll]:
        return await self._load(self._select(hidden_rolls, mentioning(hidden_rolls, member)))

    async def page(
        self, place: int, size: int, *, skip: int = 0, before: int | None = None
    ) -> list[HiddenRoll]:
        query = self._select(hidden_rolls, hidden_rolls.c.place == place).order_by(hidden_rolls.c.id.desc())
        if before is not None:
            query = query.where(hidden_rolls.c.id < before)
        return await self._load(query.limit(size).offset(skip))

    async def mark_unread(self, roll: Roll, sysadmins: Iterable[int]) -> None:
        for member in sysadmins:
            await self._put(unread, place=roll.place, member=member, roll_id=roll.id)

    async def mark_read(self, roll_ids: Collection[int], sysadmins: Collection[int]) -> None:
        await self._delete(unread, unread.c.roll_id.in_(roll_ids), unread.c.member.in_(sysadmins))

    async def unread(self, place: int, member: int) -> list[int]:
        query = self._select(unread, unread.c.place == place, unread.c.member == member)
        return [row.roll_id for row in await self._all(query)]

    async def _load(self, query: Select[Any]) -> list[HiddenRoll]:
        return [load(HiddenRoll, row.record) for row in await self._all(query)]
