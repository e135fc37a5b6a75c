"""What everyone may know of a fight."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.play.fights.state import Combat
from bot.records.prompt import Call
from bot.records.roll import Throw
from bot.rules.sheets.status import Condition, Counter
from bot.rules.turns import Turns
from bot.store.guild import GuildStore

Progress = Literal["up", "waiting", "holding", "acted", "passed", "surprised"]


class Standing(NamedTuple):
    """One combatant, as the players see it. An NPC's counters are never in it."""

    id: int
    name: str
    member: int | None
    score: int | None
    progress: Progress
    is_down: bool
    counters: Sequence[Counter]
    conditions: Sequence[Condition]
    throw: Throw | None  # in LIMITLESS, this round's Check


class TurnOrder(NamedTuple):
    fight: int
    round: int
    step: int
    standings: list[Standing]
    ended: list[tuple[str, str]]  # each character's name, and the condition of theirs that has just run out
    is_news: bool  # otherwise whoever is up has been pinged for this turn already
    sysadmins_called: tuple[int, ...]
    deadline: int | None
    is_clock_stopped: bool
    can_hold: bool
    is_decided: bool
    has_rolled: bool  # whoever is up made their Check as the round began


async def turn_order(server: GuildStore, combat: Combat) -> TurnOrder:
    fight, turns = combat.fight, combat.fight.turns
    throws = await _checks_of_the_round(server, combat)
    progress = _progress(turns, up=[each.id for each in combat.up])
    scores = {each.id: each.score for each in turns.order}
    standings = [
        Standing(
            id=id_,
            name=each.name,
            member=each.owner,
            score=scores[id_],
            progress=progress.get(id_, "waiting"),
            is_down=id_ in combat.down,
            counters=() if each.is_npc else each.sheet.counters,
            conditions=each.sheet.conditions,
            throw=throws.get(id_),
        )
        for id_, each in combat.characters.items()
    ]
    ended = (each for each in fight.ended if each.character in combat.characters)
    is_news = fight.step == fight.wait.step
    return TurnOrder(
        fight=fight.id,
        round=turns.round,
        step=fight.step,
        standings=standings,
        ended=[(combat.characters[each.character].name, each.name) for each in ended],
        is_news=is_news,
        sysadmins_called=combat.table.sysadmins if is_news and fight.wait.calls_sysadmin else (),
        deadline=fight.wait.deadline,
        is_clock_stopped=fight.time_limit is not None and fight.wait.deadline is None,
        can_hold=any(turns.can_hold([each.id], combat.idle) for each in combat.up),
        is_decided=combat.is_decided,
        has_rolled=combat.table.game.rolls_each_round,
    )


def _progress(turns: Turns, up: Sequence[int]) -> dict[int, Progress]:
    progress: dict[int, Progress] = dict.fromkeys(turns.sitting_out, "surprised")
    progress.update(dict.fromkeys(turns.holding, "holding"))
    progress.update(dict.fromkeys(turns.those_who("passed"), "passed"))
    progress.update(dict.fromkeys(turns.those_who("acted"), "acted"))
    progress.update(dict.fromkeys(up, "up"))
    return progress


async def _checks_of_the_round(server: GuildStore, combat: Combat) -> dict[int | None, Throw]:
    call = await server.prompts.get(combat.fight.call) if combat.table.game.rolls_each_round else None
    if not isinstance(call, Call):
        return {}
    rolls = await server.rolls.among(call.roll_ids)
    throws = (each for roll in rolls for each in roll.shown_throws())
    return {each.roller.character: each for each in throws if not each.voided_by}
