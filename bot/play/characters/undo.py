"""Undoing changes to characters.

A sheet goes back to its earlier version, and a status loses only what that change did to it.
Undo never destroys a character: one that an import added is deleted, and can come back.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access, changes, choosing, copies
from bot.play.characters.changes import Change
from bot.play.fights import taking
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.rolls import stored
from bot.play.secret import Secret
from bot.play.status import ledger
from bot.records.character import ChangeKind, Character, Listed, Revision
from bot.records.status import StatusChange
from bot.rules import any_sheet, limits
from bot.rules.games import Sheet
from bot.rules.refusal import Refusal
from bot.rules.sheets.status import Status
from bot.rules.text.times import DAY
from bot.store.guild import GuildStore
from bot.store.queries.characters import CharacterRows
from bot.store.queries.listing import by_name

_NOT_UNDOABLE: dict[ChangeKind, str] = {
    "edit": "your last change has since been changed again, or was made at another table",
    "nothing": "your last command left the sheets as they were",
    "gift": "you last gave a character away, and only its new owner can give it back",
    "party": "you last changed who is in the party, which /character use changes back",
    "portrait": "you last set a portrait, which /character portrait changes back",
    "roll": "your last roll changed other characters, so ask a SysAdmin to amend it",
}


@dataclass(frozen=True)
class Undone(Subject, kind="undone"):
    """Tells a player that a SysAdmin has undone a change to their character."""

    by: int
    name: str
    channel: int
    if_undelivered = "drop"  # the sheet says who changed it last


class _Step(NamedTuple):
    """A character's last change, to its sheet, its status or both."""

    version: int
    change_id: int
    changed_by: int | None


class _Found(NamedTuple):
    """What there is to undo. A character's version moves with every change to it or to its history."""

    change_id: int | None  # none, for a deletion whose record has gone
    characters: list[Listed]


class _Plan(NamedTuple):
    pairs: list[tuple[Character, Character]]  # each character as it is now, and as it is to be
    taken_back: list[StatusChange]
    corrected: list[StatusChange]


async def undo(request: Request, typed: str | None) -> Secret[list[Change]]:
    """Reverse one character's last change or, with no name, all that the member's last change touched."""
    async with db.reading(request) as server:  # an import's sheets take too long to read while writing
        found = await _find(server, request, typed)
        plan = await _plan(server, request, found)
    rows = await asyncio.to_thread(changes.stamped, request, (earlier for _, earlier in plan.pairs))
    async with db.changing(request) as server:
        if await _find(server, request, typed) != found:
            raise Refusal("That sheet changed just then, so nothing was undone. Look at it with /sheet.")
        table, current = await request.table(server), [now for now, _ in plan.pairs]
        undone = await _put_back(server, current, rows)
        await _forget(server, request, found, plan)
        await taking.follow(server, request, [each.id for each in current])
        for _, after in undone:
            if after and after.owner and after.owner != request.member:
                notice = Undone(request.member, after.name, request.channel)
                await outbox.send_dm(server, request, table.id, notice, after.owner)
        return access.secret(undone, request, table, current)


async def _find(server: GuildStore, request: Request, typed: str | None) -> _Found:
    since = request.now - limits.UNDO_DAYS * DAY
    everyone = {each.id: each for each in await access.undoable(server, request, await request.table(server))}
    named = None if typed is None else choosing.choose(typed, list(everyone.values()), request)
    steps = await _last_steps(server, [named.id] if named else everyone, since)
    if named is None:
        steps = {
            id_: step
            for id_, step in steps.items()
            if request.member in (step.changed_by, everyone[id_].owner)
        }
        await _check_nothing_came_since(server, request, steps.values(), since)
    elif not steps and named.deleted_at and named.deleted_at >= since:
        return _Found(None, [named])
    if not steps:
        raise Refusal(f"There is nothing to undo. Changes can be undone for {limits.UNDO_DAYS} days.")
    last = max(step.change_id for step in steps.values())
    together = [everyone[id_] for id_ in sorted(steps) if steps[id_].change_id == last]
    together += await _originals_edited(server, together, everyone, last, since)
    return _Found(last, by_name(together))


async def _last_steps(server: GuildStore, ids: Collection[int], since: int) -> dict[int, _Step]:
    steps = {
        each.character_id: _Step(each.version, each.change_id, each.changed_by)
        for each in await server.revisions.last(ids, since)
    }
    for each in await server.status_changes.last_by_members(ids, since):
        earlier = steps.get(each.character_id)
        if each.cause.change_id and (earlier is None or each.version > earlier.version):
            steps[each.character_id] = _Step(each.version, each.cause.change_id, each.cause.changed_by)
    return steps


async def _originals_edited(
    server: GuildStore, together: Sequence[Listed], everyone: Mapping[int, Listed], change_id: int, since: int
) -> list[Listed]:
    """Return the NPCs whose sheets a change edited through their copies."""
    originals = {each.copy_of for each in together if each.copy_of} - {each.id for each in together}
    originals = {id_ for id_ in originals if id_ in everyone and everyone[id_].is_npc}
    edited = await server.revisions.sheets_before(originals, change_id) if originals else {}
    for revision in await server.revisions.last(edited, since) if edited else ():
        if revision.change_id != change_id:
            name = everyone[revision.character_id].name
            raise Refusal(
                f"That changed the sheet of {name}, which has been edited since. Undo {name} first."
            )
    return [everyone[id_] for id_ in edited]


async def _check_nothing_came_since(
    server: GuildStore, request: Request, steps: Iterable[_Step], since: int
) -> None:
    last = await server.revisions.last_change(request.member, since)
    if last is None:
        return
    id_, kind = last
    if all(step.change_id < id_ or (step.change_id == id_ and kind == "roll") for step in steps):
        raise Refusal(
            f"There is nothing to undo: {_NOT_UNDOABLE[kind]}. To go further back, name the character."
        )


async def _plan(server: GuildStore, request: Request, found: _Found) -> _Plan:
    current, change_id = await access.load_all(server, found.characters), found.change_id
    if change_id is None:
        return _Plan([(each, replace(each, deleted_at=None)) for each in current], [], [])
    ids = [each.id for each in current]
    revisions = {each.character_id: each for each in await server.revisions.last(ids, 0)}
    sheets = await server.revisions.sheets_before(ids, change_id)
    outside = {each.copy_of for each in current if each.copy_of} - set(ids)
    untouched = {each.id for each in await server.characters.among(outside) if each.is_npc}
    histories = defaultdict(list)
    for change in await server.status_changes.starting_with(ids, change_id):
        histories[change.character_id].append(change)

    plan = _Plan([], [], [])
    for now in current:
        history, revision = histories[now.id], revisions.get(now.id)
        status = None
        if history:
            status, corrected = ledger.without_command(now.sheet, history, change_id)
            plan.taken_back.extend(each for each in history if each.cause.change_id == change_id)
            plan.corrected.extend(corrected)
        earlier = now
        if revision and revision.change_id == change_id:
            earlier = _reverted(request, now, revision, sheets.get(now.id))
        is_shared = now.copy_of in untouched
        sheet = partial(_sheet_after_undo, now, earlier, status, is_shared=is_shared)  # parsed in a thread
        plan.pairs.append((now, replace(earlier, sheet=sheet)))
    return plan


def _sheet_after_undo(now: Character, earlier: Character, status: Status | None, *, is_shared: bool) -> Sheet:
    """Join an earlier sheet with a status. Of a sheet that `is_shared`, only a copy's counters go back."""
    sheet = any_sheet.with_counters_of(now.sheet, earlier.sheet) if is_shared else earlier.sheet
    return any_sheet.with_status(sheet, status or any_sheet.status_of(now.sheet))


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
    sharing = await copies.sharing(server, pairs, rows.characters)
    await server.characters.save(rows)
    await server.characters.save(CharacterRows(sharing))
    return [
        Change(now, None) if after.deleted_at else Change(None if now.deleted_at else now, after)
        for now, after in pairs
    ]


async def _forget(server: GuildStore, request: Request, found: _Found, plan: _Plan) -> None:
    """Take an undone change out of the histories. A roll that it applied can be applied again."""
    if found.change_id is None:
        return
    taken_back = {each.id for each in plan.taken_back}
    await server.revisions.drop([each.id for each in found.characters], found.change_id)
    await server.status_changes.erase(taken_back)
    await server.status_changes.save(plan.corrected)
    await server.revisions.drop_change_if_undone(found.change_id)
    for id_ in {each.cause.roll for each in plan.taken_back if each.cause.roll}:
        if roll := await stored.original(server, id_):
            for at, throw in enumerate(roll.throws):
                for each in (each for each in throw.landings if each.status_change in taken_back):
                    roll = roll.with_landing(at, replace(each, is_applied=False, status_change=None, left=""))
            await stored.save_changed(server, request, roll)
