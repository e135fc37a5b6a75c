"""A hit's damage: applying it, and keeping what was applied in line with the roll as that is corrected."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import changes
from bot.play.characters.entries import Applied
from bot.play.fights import state as fights
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.play.rolls import stored
from bot.play.secret import Secret
from bot.play.status import ledger, tracking
from bot.play.status.tracking import TrackedInPrivate, TrackedInPublic
from bot.play.tables.settings import HouseRulesChanged
from bot.records.character import Character
from bot.records.roll import Roll, Throw
from bot.records.status import StatusChange
from bot.records.table import Table
from bot.rules.refusal import Refusal
from bot.rules.sheets import differences, status
from bot.rules.sheets.differences import Difference
from bot.rules.text.names import stamp
from bot.store.guild import GuildStore


class WhichHealth(NamedTuple):
    """The question for a hit on someone who has counters, but none that is known to be their health."""

    guild: int
    roll: int
    name: str
    counters: Sequence[str]


async def apply(
    request: Request, id_: int, chosen: int | None = None
) -> Secret[TrackedInPrivate | WhichHealth] | None:
    """Take a roll's damage from each target's health, once. `chosen` is the stamp of a counter's name."""
    await db.store(request).links_saved()
    async with db.changing(request) as server:
        roll, table = await _roll_to_apply(server, request, id_)
        targets = await _targets(server, request, table, roll)
        channel = await stored.channel_of(server, roll)
        if name := _counter_chosen(table, targets, chosen):
            table = replace(table, health=(*table.health, name))
            await server.tables.save(table)
            if not any(each.is_npc for each in targets):  # whose counters players don't know
                await outbox.post(server, request, table.id, HouseRulesChanged(table, ()), channel)
        if unknown := next((each for each in targets if table.health_of(each.sheet) is None), None):
            question = WhichHealth(
                roll.guild, id_, unknown.name, [each.name for each in unknown.sheet.counters]
            )
            return Secret(question, [request.member])
        hits = Hits(server, request, table)
        for at in roll.unapplied:
            roll = roll.with_throw(at, await hits.apply(roll.id, roll.throws[at]))
        await stored.save_changed(server, request, roll)
        await changes.note(server, request, "edit")
        return await hits.announce(channel, is_correction=False)


async def _roll_to_apply(server: GuildStore, request: Request, id_: int) -> tuple[Roll, Table]:
    hidden = await server.hidden.get(id_)
    roll = hidden.roll if hidden else await server.rolls.get(id_)
    table = await server.tables.at(roll.table_id if roll else 0)
    if roll is None or (hidden and not hidden.public and not request.is_sysadmin(table)):
        raise Stale("That roll is gone, so there is nothing to apply. /track changes a counter.")
    if not roll.unapplied:
        raise Refusal("That has already been applied, or is no longer a hit.")
    return roll, table


async def _targets(server: GuildStore, request: Request, table: Table, roll: Roll) -> list[Character]:
    aimed_at = (roll.throws[at].target for at in roll.unapplied)
    hit = await server.characters.among({each.character for each in aimed_at if each and each.character})
    if not request.is_sysadmin(table) and (not hit or any(each.owner != request.member for each in hit)):
        raise Refusal("Only a SysAdmin, or the target's owner, can apply that.")
    hit = [each for each in hit if each.sheet.counters]
    if not hit:
        raise Refusal("The target is gone, or has no counter now. /track sets one, as in “HP 8/8”.")
    return hit


def _counter_chosen(table: Table, targets: Sequence[Character], chosen: int | None) -> str | None:
    """Return the counter that is to take damage, unless that has been settled since it was asked."""
    unknown = [each.sheet for each in targets if table.health_of(each.sheet) is None]
    return next(
        (each.name for sheet in unknown for each in sheet.counters if stamp(each.name) == chosen), None
    )


class Hits:
    """What one request does to characters by applying rolls or correcting them."""

    def __init__(self, server: GuildStore, request: Request, table: Table) -> None:
        self._server, self._request, self._table = server, request, table
        self._changed: dict[int, Applied] = {}
        self._stuck: list[str] = []

    async def apply(self, roll: int, throw: Throw) -> Throw:
        """Take a hit's damage from its target, if that has health. Return the throw as it then is."""
        before = await self._server.characters.get(_character_hit(throw))
        health = self._table.health_of(before.sheet) if before else None
        if before is None or health is None:
            return throw
        hurt = health.at(health.value - throw.damage)
        cause = ledger.cause_of(self._request, self._table, roll=roll)
        change = ledger.new_change(before, cause, Difference((differences.moved(health, -throw.damage),)))
        sheet = replace(before.sheet, counters=status.with_one(before.sheet.counters, hurt))
        self._note(before, await ledger.record(self._server, before, sheet, change))
        return replace(throw, is_applied=True, status_change=change.id)

    async def follow(self, old: Throw, roll: Roll, index: int) -> Roll:
        """Bring what `old` applied into line with the throw that it has become, or that replaces it."""
        if not old.is_applied:
            return roll
        new = roll.throws[index].unapplied()
        is_hit = new.then is not None and roll.is_hit(index)
        has_same_target = _character_hit(new) == _character_hit(old)
        change = await self._server.status_changes.get(old.status_change)
        if change is None:
            hurt = await self._server.characters.get(_character_hit(old))
            if hurt and not (is_hit and has_same_target and new.damage == old.damage):
                self._stuck.append(hurt.name)
            return roll.with_throw(index, replace(new, is_applied=has_same_target))
        (before,) = await self._server.characters.among([change.character_id], even_deleted=True)
        if is_hit and has_same_target:
            revision = _with_damage(change, new.damage, roll.id)
            self._note(before, await ledger.revise(self._server, before, change, revision))
            return roll.with_throw(index, replace(new, is_applied=True, status_change=change.id))
        self._note(before, await ledger.take_back(self._server, before, change))
        return roll.with_throw(index, await self.apply(roll.id, new) if is_hit else new)

    async def announce(self, channel: int, *, is_correction: bool) -> Secret[TrackedInPrivate] | None:
        """Tell the table of the players' changes. Return any part for the SysAdmin alone."""
        server, request, table = self._server, self._request, self._table
        changed = [
            each
            for each in self._changed.values()
            if each.before.sheet != each.after.sheet or not is_correction
        ]
        if players := tracking.of_players(changed, table):
            await outbox.post(server, request, table.id, TrackedInPublic(players, is_correction), channel)
        if changed:
            await fights.redraw_those_with(server, request, [each.after.id for each in changed])
        return await tracking.for_sysadmin(server, request, table, changed, channel, self._stuck)

    def _note(self, before: Character, after: Character) -> None:
        first = self._changed.get(before.id)
        self._changed[before.id] = Applied(first.before if first else before, after)


def _character_hit(throw: Throw) -> int | None:
    return throw.target.character if throw.target else None


def _with_damage(change: StatusChange, damage: int, roll: int) -> StatusChange:
    """Return a hit's change as it would have been for other damage, from the health that there was then."""
    steps = (differences.moved(step.before, -damage) for step in change.difference.counters if step.before)
    return replace(change, cause=replace(change.cause, roll=roll), difference=Difference(tuple(steps)))
