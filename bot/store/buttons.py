"""The state behind buttons: prompts that a table answers, and drafts that one member finishes."""

from collections.abc import Collection
from typing import TypeVar

from bot.records.prompt import Call, Prompt
from bot.store.rows import Bound, Condition, dump, id_list, load, mentioning, new_id
from bot.store.schema import drafts, outbox, prompts

T = TypeVar("T")


class Prompts(Bound):
    async def save(self, prompt: Prompt, now: int) -> None:
        stored = {"mentions": id_list(prompt.members), "record": dump(prompt), "changed_at": now}
        channel, message = (prompt.channel, prompt.message) if isinstance(prompt, Call) else (None, None)
        await self._put(prompts, id=prompt.id, place=prompt.place, channel=channel, message=message, **stored)

    async def erase(self, id_: int) -> None:
        await self._delete(prompts, prompts.c.id == id_)
        await self._delete(outbox, outbox.c.about == id_)

    async def get(self, id_: int) -> Prompt | None:
        return next(iter(await self._where(prompts.c.id == id_)), None)

    async def call_shown_in(self, message: int) -> Call | None:
        return await self._newest_call(prompts.c.message == message)

    async def last_call_in(self, channel: int) -> Call | None:
        return await self._newest_call(prompts.c.channel == channel)

    async def mentioning(self, member: int) -> list[Prompt]:
        return await self._where(mentioning(prompts, member))

    async def _where(self, condition: Condition) -> list[Prompt]:
        rows = await self._all(self._select(prompts, condition))
        return [load(Prompt, row.record) for row in rows]

    async def _newest_call(self, condition: Condition) -> Call | None:
        rows = await self._all(self._select(prompts, condition).order_by(prompts.c.id.desc()).limit(1))
        return load(Call, rows[0].record) if rows else None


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
