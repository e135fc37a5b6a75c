"""Undoing changes to characters.

It never destroys a character: one that an import added is deleted, and can come back.
"""

from dataclasses import dataclass, replace

from bot.play import db
from bot.play.characters import access, changes
from bot.play.characters.changes import Change
from bot.play.fights import state as fights
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import ChangeKind, Character, Revision
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.times import DAY
from bot.store.guild import GuildStore

_NOT_UNDOABLE: dict[ChangeKind, str] = {
    "edit": "your last change has since been changed again, or was made at another table",
    "nothing": "your last command left the sheets as they were",
    "gift": "you last gave a character away, and only its new owner can give it back",
    "party": "you last changed who is in the party, which /character use changes back",
    "portrait": "you last set a portrait, which /character portrait changes back",
}


@dataclass(frozen=True)
class Undone(Subject, kind="undone"):
    """Tells a player that a SysAdmin has undone a change to their character."""

    by: int
    name: str
    channel: int
    if_undelivered = "drop"  # the sheet says who changed it last


async def undo(request: Request, typed: str | None) -> Secret[list[Change]]:
    """Reverse one character's last change or, with no name, all that the member's last change touched."""
    since = request.now - limits.UNDO_DAYS * DAY
    async with db.changing(request) as server:
        table = await request.table(server)
        allowed = await access.undoable(server, request, table)
        if typed is not None:
            allowed = [access.choose(typed, allowed, request)]
        by_id = {each.id: each for each in allowed}
        revisions = await server.characters.last_revisions(by_id, since)
        if typed is None:
            own = {each.id for each in allowed if each.owner == request.member}
            revisions = [
                each for each in revisions if each.changed_by == request.member or each.character_id in own
            ]
            await _check_nothing_came_since(server, request, revisions, since)
        elif not revisions and (allowed[0].deleted_at or 0) >= since:
            return access.secret(
                [await _put_back(server, request, allowed[0], allowed[0])], request, table, allowed
            )
        if not revisions:
            raise Refusal(f"There is nothing to undo. Changes can be undone for {limits.UNDO_DAYS} days.")
        last = max(revision.change_id for revision in revisions)
        together = [revision for revision in revisions if revision.change_id == last]
        undone = [await _revert(server, request, by_id[each.character_id], each) for each in together]
        await server.characters.drop_change_if_undone(last)
        await fights.redraw_those_with(server, request, [each.character_id for each in together])
        for _, after in undone:
            if after and after.owner and after.owner != request.member:
                notice = Undone(request.member, after.name, request.channel)
                await outbox.send_dm(server, request, table.id, notice, after.owner)
        return access.secret(undone, request, table, [by_id[each.character_id] for each in together])


async def _check_nothing_came_since(
    server: GuildStore, request: Request, revisions: list[Revision], since: int
) -> None:
    last = await server.characters.last_change(request.member, since)
    if last and all(revision.change_id < last[0] for revision in revisions):
        raise Refusal(
            f"There is nothing to undo: {_NOT_UNDOABLE[last[1]]}. To go further back, name the character."
        )


async def _revert(server: GuildStore, request: Request, character: Character, revision: Revision) -> Change:
    if not revision.undoable or (
        revision.sheet is None and not access.may_give_or_delete(request, character)
    ):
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


async def _put_back(server: GuildStore, request: Request, now: Character, earlier: Character) -> Change:
    if now.deleted_at or earlier.name != now.name:
        await changes.check_room(server, earlier)
    restored = await changes.write(server, request, replace(earlier, deleted_at=None))
    return Change(None if now.deleted_at else now, restored)
