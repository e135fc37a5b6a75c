"""Queries for calls and challenges."""

from bot.records.prompt import Call, Prompt
from bot.store.rows import Condition, GuildQueries, dump, id_list, load, mentioning
from bot.store.schema import outbox, prompts


class Prompts(GuildQueries):
    async def save(self, prompt: Prompt, now: int) -> None:
        stored = {"mentions": id_list(prompt.mentions), "record": dump(prompt), "changed_at": now}
        channel, message = (prompt.channel, prompt.message) if isinstance(prompt, Call) else (None, None)
        await self._put(
            prompts, id=prompt.id, table_id=prompt.table_id, channel=channel, message=message, **stored
        )

    async def erase(self, id_: int) -> None:
        await self._delete(prompts, prompts.c.id == id_)
        await self._delete(outbox, outbox.c.about == id_)

    async def get(self, id_: int | None) -> Prompt | None:
        if id_ is None:
            return None
        rows = await self._find(prompts, id=id_)
        return load(Prompt, rows[0].record) if rows else None

    async def call_shown_in(self, message: int) -> Call | None:
        return await self._newest_call(prompts.c.message == message)

    async def last_call_in(self, channel: int) -> Call | None:
        return await self._newest_call(prompts.c.channel == channel)

    async def mentioning(self, member: int) -> list[Prompt]:
        rows = await self._all(self._select(prompts, mentioning(prompts, member)))
        return [load(Prompt, row.record) for row in rows]

    async def _newest_call(self, condition: Condition) -> Call | None:
        rows = await self._all(self._select(prompts, condition).order_by(prompts.c.id.desc()).limit(1))
        return load(Call, rows[0].record) if rows else None
