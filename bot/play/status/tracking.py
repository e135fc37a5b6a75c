"""/track, and telling the table how counters and conditions have changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import entries
from bot.play.characters.entries import Applied
from bot.play.fights import state as fights
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import any_sheet, games
from bot.rules.dice import rolling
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
    health: Counter | None = None
    lacking: tuple[str, ...] = ()  # the counters whose changes were skipped


@dataclass(frozen=True)
class TrackedInPublic(Subject, kind="tracked"):
    changes: tuple[Tracked, ...]
    is_correction: bool = False  # so the characters' owners are pinged


class TrackedInPrivate(NamedTuple):
    """The NPCs' changes, and each combatant whose health has reached 0, with its fight."""

    changes: Sequence[Tracked]
    fallen: Sequence[tuple[int, Character]]
    stuck: Sequence[str] = ()  # those who took damage whose cause is no longer kept
    is_seen: bool = False  # a turn order shows players an NPC's new condition
    decided: int | None = None  # the fight, if all of one side are now down


async def track(
    request: Request, text: str, character: str | None, rounds: int | None
) -> Secret[TrackedInPrivate] | None:
    """Apply entries to the characters named, and announce it. Return any part for the SysAdmin alone."""
    async with db.changing(request) as server:
        state = await request.state(server)
        table = state.table
        changed = await entries.apply(server, request, state, text, character, hint="status", rounds=rounds)
        if players := of_players(changed, table):
            if len(players) == len(changed):
                await outbox.answer(server, request, table.id, TrackedInPublic(players))
            else:  # a public answer would show the command's options, and so the NPCs among them
                await outbox.post(server, request, table.id, TrackedInPublic(players), request.channel)
        await entries.save(server, request, table, changed)
        return await for_sysadmin(server, request, table, changed, request.channel)


def of_players(changed: Sequence[Applied], table: Table) -> tuple[Tracked, ...]:
    return tuple(_tracked(each, table) for each in changed if not each.after.is_npc)


async def for_sysadmin(
    server: GuildStore,
    request: Request,
    table: Table,
    changed: Sequence[Applied],
    channel: int,
    stuck: Sequence[str] = (),
) -> Secret[TrackedInPrivate] | None:
    """Return what only a SysAdmin learns of some changes, if they made them and there is anything."""
    if not request.is_sysadmin(table):
        return None
    npcs = [_tracked(each, table) for each in changed if each.after.is_npc]
    fight = await server.fights.in_channel(channel, table.id)
    dropped = (each.after for each in changed if table.is_down(each.after) and not table.is_down(each.before))
    fallen = [(fight.id, each) for each in dropped if fight and each.id in fight.turns.ids]
    if not (npcs or fallen or stuck):
        return None
    shown = [each.after.id for each in changed if each.after.is_npc and _has_new_condition(each)]
    is_seen = bool(shown and await fights.those_with(server, shown))
    is_decided = fight is not None and bool(fallen) and (await fights.combat_of(server, fight)).is_decided
    decided = fight.id if fight and is_decided else None
    return Secret(TrackedInPrivate(npcs, fallen, stuck, is_seen, decided), table.sysadmins)


def _has_new_condition(applied: Applied) -> bool:
    return any(each not in applied.before.sheet.conditions for each in applied.after.sheet.conditions)


def _tracked(applied: Applied, table: Table) -> Tracked:
    old, new = applied.before.sheet, applied.after.sheet
    return Tracked(
        name=applied.after.name,
        owner=applied.after.owner,
        counters=(old.counters, new.counters),
        conditions=(old.conditions, new.conditions),
        rolled=applied.rolled,
        others=_lasting_changes(any_sheet.with_counters_of(old, new), new),
        remark=applied.remark,
        health=table.health_of(new),
        lacking=applied.lacking,
    )


def _lasting_changes(old: games.Sheet, new: games.Sheet) -> tuple[str, ...]:
    if old == new:
        return ()
    was, now = (replace(each, notes="").listing() for each in (old, new))  # the table never sees notes
    changes = tuple(
        f"{label} {was[label]} → {value}" if label in was else f"{label} {value}"
        for label, value in now.items()
        if was.get(label) != value
    )
    return changes if old.notes == new.notes else (*changes, "a note is kept")
