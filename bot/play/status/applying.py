"""The Apply buttons of a roll's card and a call's board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.play import db
from bot.play.fights import taking
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.play.rolls import stored
from bot.play.secret import Secret
from bot.play.status.hits import Hits
from bot.play.status.tracking import TrackedInPrivate
from bot.play.tables.settings import HouseRulesChanged
from bot.records.character import Character
from bot.records.prompt import Call
from bot.records.roll import Roll
from bot.records.table import Table
from bot.rules.effects.landings import Landing
from bot.rules.refusal import Refusal
from bot.rules.text.names import stamp
from bot.store.guild import GuildStore

NO_CHOICE, THEN, ELSE, BOTH = range(4)
_CHOSEN = {NO_CHOICE: (), THEN: ("then",), ELSE: ("else",), BOTH: ("then", "else")}


class Wanted(NamedTuple):
    """What a button applies: all that is no choice, and what the SysAdmin has chosen for one throw."""

    record: int  # a roll's id, or a call's
    throw: int = 0
    choice: int = NO_CHOICE
    counter: int = 0  # the stamp of the name of the counter that was chosen as health


class WhichHealth(NamedTuple):
    """The question for an Effect on someone who has counters, but none that is known to be their health."""

    guild: int
    wanted: Wanted
    name: str
    counters: Sequence[str]


class Done(NamedTuple):
    """What the member who pressed is told in private."""

    for_sysadmin: Secret[TrackedInPrivate] | None = None
    refusals: Sequence[str] = ()
    undecided: Sequence[Roll] = ()  # a call's answers that still need the SysAdmin's choice
    question: Secret[WhichHealth] | None = None


class _Due(NamedTuple):
    roll: int
    throw: int
    landing: Landing
    changes_health: bool


async def apply(request: Request, wanted: Wanted) -> Done:
    """Apply, once, all that the member may: for a player, what falls on their own characters."""
    await db.store(request).links_saved()
    async with db.changing(request) as server:
        rolls, table = await _rolls(server, request, wanted.record)
        is_board = wanted.record not in rolls
        undecided = [
            each for each in rolls.values() if is_board and request.is_sysadmin(table) and _has_choice(each)
        ]
        due = [each for roll in rolls.values() for each in _due(roll, wanted)]
        if not (due or undecided):
            raise Refusal("That has already been applied, or no longer follows from the roll.")
        characters = await server.characters.among(
            {each.landing.character for each in due if each.landing.character}
        )
        due = _allowed(request, table, due, characters)
        channel = await stored.channel_of(server, next(iter(rolls.values())))
        hurt = [
            each
            for each in characters
            if any(one.changes_health and one.landing.character == each.id for one in due)
        ]
        table = await _with_health_chosen(server, request, table, hurt, wanted.counter, channel)
        if unknown := _without_health(table, hurt):
            counters = [each.name for each in unknown[0].sheet.counters]
            question = WhichHealth(request.guild, wanted, unknown[0].name, counters)
            return Done(question=Secret(question, [request.member]))

        hits, changed = Hits(server, request, table), set()
        for id_, at, landing, _ in due:
            applied = await hits.apply(rolls[id_], at, landing)
            if applied.is_applied:
                rolls[id_] = rolls[id_].with_landing(at, applied)
                changed.add(id_)
        if due and not changed:
            raise Refusal(" ".join(dict.fromkeys(hits.refusals)))
        told = await hits.announce(request, channel, is_correction=False)
        for id_ in changed:
            await stored.save_changed(server, request, rolls[id_])
        return Done(told, list(dict.fromkeys(hits.refusals)), undecided)


async def _rolls(server: GuildStore, request: Request, id_: int) -> tuple[dict[int, Roll], Table]:
    """Return a roll by its id, or a call's answers that are on its board."""
    hidden = await server.hidden.get(id_)
    roll = hidden.roll if hidden else await server.rolls.get(id_)
    if roll:
        table = await server.tables.at(roll.table_id)
        if not hidden or hidden.public or request.is_sysadmin(table):
            return {id_: roll}, table
    elif isinstance(call := await server.prompts.get(id_), Call):
        shown = await server.rolls.among(call.roll_ids)
        answers = await stored.originals(server, (each.id for each in shown))
        return {each.id: each for each in answers}, await server.tables.at(call.table_id)
    raise Stale("That roll is gone, so there is nothing to apply. /track changes a counter.")


def _due(roll: Roll, wanted: Wanted) -> list[_Due]:
    found = []
    for at, throw in enumerate(roll.shown_throws()):
        if wanted.choice != NO_CHOICE and at != wanted.throw:
            continue
        for landing in throw.waiting:
            effect = throw.effect(landing)
            if not landing.is_choice or effect.when in _CHOSEN[wanted.choice]:
                found.append(_Due(roll.id, at, landing, effect.kind in ("damage", "healing")))
    return found


def _has_choice(roll: Roll) -> bool:
    return any(throw.is_undecided for throw in roll.shown_throws())


def _allowed(
    request: Request, table: Table, due: Sequence[_Due], characters: Sequence[Character]
) -> list[_Due]:
    if request.is_sysadmin(table):
        return list(due)
    if any(each.landing.is_choice for each in due):
        raise Refusal("After a Partial Success, only a SysAdmin chooses what is applied.")
    own = {each.id for each in characters if each.owner == request.member}
    allowed = [each for each in due if each.landing.character in own]
    if not allowed:
        raise Refusal("Only a SysAdmin, or the target's owner, can apply that.")
    return allowed


def _without_health(table: Table, characters: Sequence[Character]) -> list[Character]:
    return [each for each in characters if each.sheet.counters and table.health_of(each.sheet) is None]


async def _with_health_chosen(
    server: GuildStore, request: Request, table: Table, hurt: Sequence[Character], chosen: int, channel: int
) -> Table:
    """Remember which counter takes damage, unless that has been settled since it was asked."""
    for character in _without_health(table, hurt):
        for counter in character.sheet.counters:
            if stamp(counter.name) == chosen:
                table = replace(table, health=(*table.health, counter.name))
                await server.tables.save(table)
                await taking.follow_table(server, request, table.id)
                if not character.is_npc:  # whose counters players don't know
                    await outbox.post(server, request, table.id, HouseRulesChanged(table, ()), channel)
                return table
    return table
