"""Half-finished things that a button picks up again: a question, a form's typing, an import."""

from typing import TypeVar

from bot.play import db
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.rules import limits
from bot.store.guild import GuildStore


class Draft:
    """The base of every dataclass that is stored as a draft."""


T = TypeVar("T", bound=Draft)


async def keep(request: Request, draft: Draft) -> int:
    async with db.writing(request) as server:
        return await server.drafts.add(request.member, request.now, draft)


async def fetch(server: GuildStore, request: Request, id_: int, kind: type[T]) -> T:
    draft = await server.drafts.get(request.member, id_, kind)
    if draft is None:
        raise Stale(
            f"That is already done or replaced, or more than {limits.DRAFT_DAYS} days old. Run the command "
            "again."
        )
    return draft


async def take(request: Request, id_: int, kind: type[T]) -> T:
    """Fetch a draft and use it up, so that a double tap acts once."""
    async with db.writing(request) as server:
        draft = await fetch(server, request, id_, kind)
        await server.drafts.erase(id_)
        return draft
