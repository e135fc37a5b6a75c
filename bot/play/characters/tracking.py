"""Changing counters and conditions: with /track, or by applying a hit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import changes, entries
from bot.play.characters.entries import Applied
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject
from bot.play.request import Request
from bot.play.rolls import stored
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import games
from bot.rules.dice import rolling
from bot.rules.refusal import Refusal
from bot.rules.sheets.status import Condition, Counter
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class Tracked:
    """One character's counters and conditions, before and after."""

    name: str
    owner: int | None
    counters: tuple[tuple[Counter, ...], tuple[Counter, ...]]
    conditions: tuple[tuple[Condition, ...], tuple[Condition, ...]]
    rolled: tuple[rolling.Result, ...] = ()
    others: tuple[str, ...] = ()  # what changed on the rest of the sheet
    remark: str = ""

    @property
    def ran_out(self) -> bool:
        before, after = self.counters
        return any(each.value == 0 and each not in before for each in after)


@dataclass(frozen=True)
class TrackedInPublic(Subject, kind="tracked"):
    changes: tuple[Tracked, ...]


class TrackedInPrivate(NamedTuple):
    """The NPCs' changes, and each combatant whose counter has reached 0, with its fight."""

    changes: list[Tracked]
    fallen: list[tuple[int, Character]]


async def track(
    request: Request, text: str, character: str | None, rounds: int | None
) -> Secret[TrackedInPrivate] | None:
    """Apply entries to the characters named, and announce it. Return any part for the SysAdmin alone."""
    async with db.changing(request) as server:
        state = await request.state(server)
        changed = await entries.apply(server, request, state, text, character, hint="status", rounds=rounds)
        return await _save(server, request, state.table, changed, request.channel, is_answer=True)


async def apply(request: Request, id_: int) -> Secret[TrackedInPrivate] | None:
    """Take a roll's `then` dice from the first counter of each target that it hit, once."""
    await db.store(request).links_saved()
    async with db.changing(request) as server:
        hidden = await server.hidden.get(id_)
        roll = hidden.roll if hidden else await server.rolls.get(id_)
        table = await server.tables.at(roll.table_id if roll else 0)
        if roll is None or (hidden and not hidden.public and not request.is_sysadmin(table)):
            raise Stale("That roll is gone, so there is nothing to apply. /track changes a counter.")
        if not roll.unapplied:
            raise Refusal("That has already been applied, or is no longer a hit.")
        damage: dict[int, int] = {}
        for throw in (roll.throws[at] for at in roll.unapplied):
            target = throw.line.target.character if throw.line and throw.line.target else None
            if target is not None and throw.then:
                damage[target] = damage.get(target, 0) + max(throw.then.total, 0)
        hit = await server.characters.among(damage)
        if not request.is_sysadmin(table) and (not hit or any(each.owner != request.member for each in hit)):
            raise Refusal("Only a SysAdmin, or the target's owner, can apply that.")
        changed = [Applied(each, _hurt(each, damage[each.id])) for each in hit if each.sheet.counters]
        if not changed:
            raise Refusal("The target is gone, or has no counter now. /track sets one, as in “HP 8/8”.")
        throws = tuple(
            replace(each, is_applied=True) if at in roll.unapplied else each
            for at, each in enumerate(roll.throws)
        )
        await stored.save_changed(server, request, replace(roll, throws=throws))
        return await _save(server, request, table, changed, roll.channel, is_answer=False)


def _hurt(character: Character, amount: int) -> Character:
    first, *others = character.sheet.counters
    return replace(
        character,
        sheet=replace(character.sheet, counters=(first.at(first.value - amount), *others)),
    )


async def _save(
    server: GuildStore,
    request: Request,
    table: Table,
    changed: Sequence[Applied],
    channel: int,
    *,
    is_answer: bool,
) -> Secret[TrackedInPrivate] | None:
    told = [_tracked(each) for each in changed]
    npcs = [each for each in told if each.owner is None]
    if players := tuple(each for each in told if each.owner):
        # A public answer would show the command's options, and so any NPC among them.
        if is_answer and not npcs:
            await outbox.answer(server, request, table.id, TrackedInPublic(players))
        else:
            await outbox.post(server, request, table.id, TrackedInPublic(players), channel)
    planned = changes.plan(request, [(each.before, each.after) for each in changed])
    await changes.save_all(server, request, planned)
    fight = await server.fights.in_channel(channel, table.id) if request.is_sysadmin(table) else None
    at_zero = (each.after for each, tracked in zip(changed, told, strict=True) if tracked.ran_out)
    fallen = [(fight.id, each) for each in at_zero if fight and each.id in fight.turns.ids]
    return Secret(TrackedInPrivate(npcs, fallen), table.sysadmins) if npcs or fallen else None


def _tracked(applied: Applied) -> Tracked:
    old, new = applied.before.sheet, applied.after.sheet
    return Tracked(
        name=applied.after.name,
        owner=applied.after.owner,
        counters=(old.counters, new.counters),
        conditions=(old.conditions, new.conditions),
        rolled=applied.rolled,
        others=_lasting_changes(games.with_status(old, new), new),
        remark=applied.remark,
    )


def _lasting_changes(old: games.Sheet, new: games.Sheet) -> tuple[str, ...]:
    if old == new:
        return ()
    was = old.listing()
    return tuple(
        f"{label} {was[label]} → {value}" if label in was else f"{label} {value}"
        for label, value in new.listing().items()
        if was.get(label) != value
    )
