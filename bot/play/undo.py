"""Going back. Undo never destroys a character: one that an import added is deleted, and can come back."""

from dataclasses import replace

from bot.play import cast, changes
from bot.play.changes import Change
from bot.play.request import DAY, Request
from bot.records.character import Character, Revision
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.store.server import Server


async def undo(request: Request, typed: str | None) -> list[Change]:
    """Reverse one character's last change or, with no name, all that the member's last change touched."""
    since = request.now - limits.UNDO_DAYS * DAY
    async with request.writing() as server:
        table, _ = await request.seat(server)
        allowed = await cast.undoable(server, request, table)
        if typed is not None:
            allowed = [cast.choose(typed, allowed, request)]
        by_id = {each.id: each for each in allowed}
        revisions = await server.characters.last_revisions(by_id, since)
        if typed is None:
            revisions = [
                each
                for each in revisions
                if request.member in (each.changed_by, by_id[each.character_id].owner)
            ]
        elif not revisions and (allowed[0].deleted_at or 0) >= since:
            return [await _put_back(server, request, allowed[0], allowed[0])]
        if not revisions:
            raise Refusal(f"There is nothing to undo. Changes can be undone for {limits.UNDO_DAYS} days.")
        last = max(revision.change_id for revision in revisions)
        together = [revision for revision in revisions if revision.change_id == last]
        return [await _revert(server, request, by_id[each.character_id], each) for each in together]


async def _revert(server: Server, request: Request, character: Character, revision: Revision) -> Change:
    if not revision.undoable or (revision.sheet is None and not cast.may_dispose(request, character)):
        raise Refusal(
            f"There is nothing to undo: {character.name} has not changed since it arrived. "
            "Its owner can use /character delete, or you can name another character."
        )
    await server.characters.drop_revisions(character.id, revision.version)
    if revision.sheet is None:
        await changes.write(server, request, replace(character, deleted_at=request.now))
        return Change(character, None)
    return await _put_back(
        server, request, character, replace(character, name=revision.name, sheet=revision.sheet)
    )


async def _put_back(server: Server, request: Request, now: Character, earlier: Character) -> Change:
    if now.deleted_at or earlier.name != now.name:
        await changes.check_room(server, earlier)
    restored = await changes.write(server, request, replace(earlier, deleted_at=None))
    return Change(None if now.deleted_at else now, restored)
