"""Timed conditions in a fight: counting them down, bringing them back, and ending them with it."""

from collections.abc import Collection, Iterable

from bot.play.fights import state
from bot.play.fights.state import Combat
from bot.play.request import Job
from bot.play.status import ledger
from bot.records.character import Character
from bot.records.fight import Ended, Fight
from bot.records.status import Cause
from bot.records.table import Table
from bot.rules.sheets import differences, status
from bot.rules.sheets.status import Condition, FightRound
from bot.store.guild import GuildStore


async def rounds_under_way(server: GuildStore, table: Table) -> dict[int, FightRound]:
    """Return, for each combatant whose turn has come, the round that won't count against a new condition."""
    found: dict[int, FightRound] = {}
    for fight in await server.fights.every():
        turns = fight.turns
        if fight.table_id != table.id:
            continue
        late = turns.done
        if table.game.rolls_each_round:  # where a turn's Check is rolled as the round begins
            late |= {each.id for each in turns.order if each.score is not None or turns.up}
        found |= dict.fromkeys(late, FightRound(fight.id, turns.round))
    return found


async def end_turns(server: GuildStore, job: Job, combat: Combat, ids: Collection[int]) -> tuple[Ended, ...]:
    """Count a round off some combatants' timed conditions, and return those that have run out."""
    fight, ended = combat.fight, []
    now = FightRound(fight.id, fight.turns.round)
    cause = Cause(table_id=fight.table_id, made_at=job.now, fight=fight.id, round=now.number)
    for each in (each for id_, each in combat.characters.items() if id_ in ids):
        ended += await _leave(server, job, each, status.after_a_turn(each.sheet.conditions, now), cause)
    return tuple(ended)


async def take_back_turns(server: GuildStore, job: Job, fight: Fight) -> None:
    """Take back the end of each turn that a fight has gone back to, or past."""
    turns = fight.turns
    for change in reversed(await server.status_changes.in_fight(fight.id, turns.round)):
        if change.cause.round == turns.round and change.character_id in turns.finished:
            continue
        if character := await server.characters.get(change.character_id):
            await ledger.take_back(server, character, change)
            await _redraw_other_fights(server, job, character, fight.id)


async def end_fight(server: GuildStore, job: Job, fight: Fight) -> list[tuple[str, str]]:
    """Erase a fight, and end the timed conditions of all who were in it and are in no other.

    Return those that the players may hear of, each after its bearer's name.
    """
    await server.fights.erase(fight.id)
    elsewhere = {id_ for each in await server.fights.every() for id_ in each.turns.ids}
    cause = Cause(table_id=fight.table_id, made_at=job.now, fight=fight.id)
    told = []
    bearers = await server.characters.among({*fight.turns.ids, *fight.turns.left} - elsewhere)
    for each in bearers:
        lasting = [one for one in each.sheet.conditions if one.rounds is None]
        ended = await _leave(server, job, each, lasting, cause)
        if each.id in fight.turns.ids or not each.is_npc:  # players don't see an NPC that has left
            told += [(each.name, condition.name) for condition in ended]
    await ledger.forget_timed_conditions(server, [each.id for each in bearers])
    return told


async def end_fights_at(server: GuildStore, job: Job, table: Table) -> None:
    for fight in await server.fights.every():
        if fight.table_id == table.id:
            await end_fight(server, job, fight)


async def _leave(
    server: GuildStore, job: Job, before: Character, left: Iterable[Condition], cause: Cause
) -> list[Ended]:
    """Leave a character with some conditions, and return those that it has lost."""
    sheet = before.sheet.with_conditions(left)
    difference = differences.between(before.sheet, sheet)
    if not difference:
        return []
    await ledger.record(server, before, sheet, ledger.new_change(before, cause, difference))
    await _redraw_other_fights(server, job, before, cause.fight)
    gone = (old for old, new in difference.conditions if old and new is None)
    return [Ended(before.id, _name_of_ended(each, sheet.conditions)) for each in gone]


async def _redraw_other_fights(server: GuildStore, job: Job, character: Character, but: int | None) -> None:
    for fight in await state.those_with(server, [character.id]):
        if fight.id != but:
            await state.redraw(server, job, fight)


def _name_of_ended(ended: Condition, left: Iterable[Condition]) -> str:
    """Say which part of a condition has ended, if another is left."""
    return f"{ended.title} {ended.effect}".strip() if status.named(ended.name, left) else ended.name
