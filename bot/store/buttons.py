"""The state behind buttons: prompts that a table answers, and drafts that one member finishes."""

from collections.abc import Collection
from typing import TypeVar

from bot.records.prompt import Prompt
from bot.store.rows import Bound, Condition, codec, dump, id_list, load, mentioning, new_id
from bot.store.schema import drafts, prompts

T = TypeVar("T")


class Prompts(Bound):
    async def save(self, prompt: Prompt) -> None:
        mentions = id_list(prompt.members)
        await self._put(prompts, id=prompt.id, place=prompt.place, mentions=mentions, record=dump(prompt))

    async def erase(self, id_: int) -> None:
        await self._delete(prompts, prompts.c.id == id_)

    async def get(self, id_: int) -> Prompt | None:
        return next(iter(await self._where(prompts.c.id == id_)), None)

    async def mentioning(self, member: int) -> list[Prompt]:
        return await self._where(mentioning(prompts, member))

    async def _where(self, condition: Condition) -> list[Prompt]:
        rows = await self._all(self._select(prompts, condition))
        return [codec(Prompt).validate_json(row.record) for row in rows]


class Drafts(Bound):
    async def add(self, member: int, now: int, draft: object) -> int:
        id_ = new_id()
        await self._put(drafts, id=id_, member=member, made_at=now, record=dump(draft))
        return id_

    async def get(self, member: int, id_: int, kind: type[T]) -> T | None:
        rows = await self._all(self._select(drafts, drafts.c.id == id_, drafts.c.member == member))
        return load(kind, rows[0].record) if rows else None

    async def erase(self, id_: int) -> None:
        await self._delete(drafts, drafts.c.id == id_)

    async def erase_those_of(self, members: Collection[int]) -> None:
        await self._delete(drafts, drafts.c.member.in_(members))
