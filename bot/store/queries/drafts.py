"""Queries for drafts: questions, forms and imports that a button can finish."""

from collections.abc import Collection
from typing import TypeVar

from sqlalchemy import func, select

from bot.store.rows import GuildQueries, dump, load, new_id
from bot.store.schema import drafts, handled

T = TypeVar("T")

_LARGE = 500_000  # characters: an import of several hundred sheets
_UNUSED = ~select(handled.c.id).where(handled.c.id == drafts.c.id).exists()


class Drafts(GuildQueries):
    async def add(self, member: int, now: int, draft: object) -> int:
        """Keep a draft. A member has only one large one at a time, so that they can't pile up."""
        id_, record = new_id(), dump(draft)
        if len(record) > _LARGE:
            await self._delete(drafts, drafts.c.member == member, func.length(drafts.c.record) > _LARGE)
        await self._put(drafts, id=id_, member=member, made_at=now, record=record)
        return id_

    async def get(self, member: int, id_: int, kind: type[T]) -> T | None:
        rows = await self._find(drafts, _UNUSED, id=id_, member=member)
        return load(kind, rows[0].record) if rows else None

    async def use(self, id_: int, now: int) -> bool:
        """Use a draft up, without the time that erasing a large one takes. Return False if it already was."""
        query = self._select(drafts, drafts.c.id == id_, _UNUSED).with_only_columns(drafts.c.id)
        if is_there := bool(await self._all(query)):
            await self._put(handled, id=id_, made_at=now)
        return is_there

    async def erase(self, id_: int) -> bool:
        """Return whether it was still there."""
        return await self._delete(drafts, drafts.c.id == id_) > 0

    async def erase_those_of(self, members: Collection[int]) -> None:
        await self._delete(drafts, drafts.c.member.in_(members))
