"""Undoing changes to characters.

It never destroys a character: one that an import added is deleted, and can come back.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.play import db
from bot.play.characters import access, changes, choosing
from bot.play.characters.changes import Change
from bot.play.fights import state as fights
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import ChangeKind, Character, Revision
from bot.rules import limits
from bot.rules.games import Sheet
from bot.rules.refusal import Refusal
from bot.rules.text.times import DAY
from bot.store.guild import GuildStore
from bot.store.queries.characters import CharacterRows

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
    async with db.reading(request) as server:  # an import's sheets take too long to read while writing
        change, pairs = await _plan(server, request, typed)
    rows = await asyncio.to_thread(changes.stamped, request, (earlier for _, earlier in pairs))
    async with db.changing(request) as server:
        table = await request.table(server)
        versions = {each.id: each.version for each in await access.undoable(server, request, table)}
        if any(versions.get(now.id) != now.version for now, _ in pairs):
            raise Refusal("That sheet changed just then, so nothing was undone. Look at it with /sheet.")
        ids = [now.id for now, _ in pairs]
        if change:
            await server.revisions.drop(ids, change)
            await server.revisions.drop_change_if_undone(change)
        undone = await _put_back(server, [now for now, _ in pairs], rows)
        await fights.redraw_those_with(server, request, ids)
        for _, after in undone:
            if after and after.owner and after.owner != request.member:
                notice = Undone(request.member, after.name, request.channel)
                await outbox.send_dm(server, request, table.id, notice, after.owner)
        return access.secret(undone, request, table, [now for now, _ in pairs])


async def _plan(
    server: GuildStore, request: Request, typed: str | None
) -> tuple[int | None, list[tuple[Character, Character]]]:
    """Return the id of the change to undo, and each of its characters as it is now and as it is to be."""
    since = request.now - limits.UNDO_DAYS * DAY
    allowed = await access.undoable(server, request, await request.table(server))
    if typed is not None:
        allowed = [choosing.choose(typed, allowed, request)]
    by_id = {each.id: each for each in allowed}
    revisions = await server.revisions.last(by_id, since)
    if typed is None:
        own = {each.id for each in allowed if each.owner == request.member}
        revisions = [
            each for each in revisions if each.changed_by == request.member or each.character_id in own
        ]
        await _check_nothing_came_since(server, request, revisions, since)
    elif not revisions and allowed[0].deleted_at and allowed[0].deleted_at >= since:
        deleted = await access.load(server, allowed[0])
        return None, [(deleted, replace(deleted, deleted_at=None))]
    if not revisions:
        raise Refusal(f"There is nothing to undo. Changes can be undone for {limits.UNDO_DAYS} days.")
    last = max(revision.change_id for revision in revisions)
    together = [each for each in revisions if each.change_id == last]
    current = await access.load_all(server, [by_id[each.character_id] for each in together])
    sheets = await server.revisions.sheets_before([each.id for each in current], last)
    return last, [
        (now, _reverted(request, now, was, sheets.get(now.id)))
        for now, was in zip(current, together, strict=True)
    ]


async def _check_nothing_came_since(
    server: GuildStore, request: Request, revisions: list[Revision], since: int
) -> None:
    last = await server.revisions.last_change(request.member, since)
    if last and all(revision.change_id < last[0] for revision in revisions):
        raise Refusal(
            f"There is nothing to undo: {_NOT_UNDOABLE[last[1]]}. To go further back, name the character."
        )


def _reverted(
    request: Request, character: Character, revision: Revision, sheet: Callable[[], Sheet] | None
) -> Character:
    if not revision.undoable or (sheet is None and not access.may_give_or_delete(request, character)):
        raise Refusal(
            f"There is nothing to undo: {character.name} has not changed since it arrived. "
            "Its owner can use /character delete, or you can name another character."
        )
    if sheet is None:
        return replace(character, sheet=lambda: character.sheet, deleted_at=request.now)  # parsed later
    return replace(character, name=revision.name, sheet=sheet, deleted_at=None)


async def _put_back(server: GuildStore, current: Sequence[Character], rows: CharacterRows) -> list[Change]:
    """Save characters as they were earlier."""
    pairs = list(zip(current, rows.characters, strict=True))
    for now, earlier in pairs:
        if not earlier.deleted_at and (now.deleted_at or earlier.name != now.name):
            await changes.check_room(server, earlier)
    await changes.write(server, rows)
    return [
        Change(now, None) if after.deleted_at else Change(None if now.deleted_at else now, after)
        for now, after in pairs
    ]
