"""Changing a status for a cause, and taking a cause back. Amend, Redo, undo and Back a turn all use this."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.play.request import Request
from bot.records.character import Character
from bot.records.status import Cause, StatusChange
from bot.records.table import Table
from bot.rules import any_sheet
from bot.rules.games import Sheet
from bot.rules.sheets import differences
from bot.rules.sheets.differences import NOTHING, Difference
from bot.rules.sheets.status import Status
from bot.store.guild import GuildStore
from bot.store.queries.characters import CharacterRows
from bot.store.rows import new_id


def cause_of(request: Request, table: Table, *, roll: int | None = None) -> Cause:
    return Cause(
        table_id=table.id, made_at=request.now, change_id=request.id, changed_by=request.member, roll=roll
    )


def new_change(before: Character, cause: Cause, difference: Difference) -> StatusChange:
    return StatusChange(new_id(), before.id, before.version, cause, difference)


async def record(server: GuildStore, before: Character, after: Sheet, change: StatusChange) -> Character:
    """Save a character with a new status, and the change that led to it."""
    await server.status_changes.save([change])
    return await _write(server, before, after)


async def take_back(server: GuildStore, character: Character, change: StatusChange) -> Character:
    await server.status_changes.erase([change.id])
    return await _correct(server, character, change, NOTHING)


async def revise(
    server: GuildStore, character: Character, change: StatusChange, new: StatusChange
) -> Character:
    """Put a change in the place of an earlier one, as if that is what had happened."""
    await server.status_changes.save([new])
    return await _correct(server, character, change, new.difference)


async def forget_timed_conditions(server: GuildStore, ids: Collection[int]) -> None:
    """Take timed conditions out of some characters' histories, so that none comes back after its fight."""
    changes = await server.status_changes.with_conditions(ids)
    kept = [replace(each, difference=differences.without_timed(each.difference)) for each in changes]
    await server.status_changes.save(new for old, new in zip(changes, kept, strict=True) if new != old)


def without_command(
    sheet: Sheet, history: Sequence[StatusChange], change_id: int
) -> tuple[Status, list[StatusChange]]:
    """Return a status without all that one command did, and the rest of its history as it then stands."""
    status, kept = any_sheet.status_of(sheet), list[StatusChange]()
    for change in reversed(history):
        if change.cause.change_id == change_id:
            status, kept = _corrected(any_sheet.with_status(sheet, status), change, NOTHING, kept)
        else:
            kept.insert(0, change)
    return status, kept


async def _correct(
    server: GuildStore, character: Character, change: StatusChange, instead: Difference
) -> Character:
    later = await server.status_changes.after(change)
    status, corrected = _corrected(character.sheet, change, instead, later)
    await server.status_changes.save(new for old, new in zip(later, corrected, strict=True) if new != old)
    return await _write(server, character, any_sheet.with_status(character.sheet, status))


def _corrected(
    sheet: Sheet, change: StatusChange, instead: Difference, later: Sequence[StatusChange]
) -> tuple[Status, list[StatusChange]]:
    status, done = differences.revised(sheet, change.difference, instead, [each.difference for each in later])
    return status, [replace(each, difference=new) for each, new in zip(later, done, strict=True)]


async def _write(server: GuildStore, before: Character, sheet: Sheet) -> Character:
    """Save a character as a new version even if it is the same, so that a racing Undo can tell."""
    after = replace(before, sheet=sheet, version=before.version + 1)
    await server.characters.save(CharacterRows([after]))
    return after
