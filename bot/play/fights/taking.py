"""Moving a fight on: for a button, at a deadline, or because whoever was up is down or gone."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.play.calls import board
from bot.play.calls.board import CallBoard
from bot.play.characters import access
from bot.play.fights import messages, state
from bot.play.fights.messages import TurnCard, TurnPassed, TurnReminder, Via
from bot.play.fights.state import Combat
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject, Timer
from bot.play.request import Job, Request
from bot.play.status import timers
from bot.records.fight import Fight, Wait
from bot.records.prompt import Call, Called
from bot.rules.text import times
from bot.rules.turns import Turns
from bot.store.guild import GuildStore
from bot.store.rows import new_id_at

_UNATTENDED = 30 * times.MINUTE  # of players' turns in a row, after which a SysAdmin may not be watching


@dataclass(frozen=True)
class TurnClock(Timer, kind="turn_clock"):
    """Fires for a turn's reminder and at its deadline. After downtime the reminder is skipped."""

    fight: int
    step: int  # the first of its wait

    async def run(self, server: GuildStore, job: Job) -> None:
        fight = await server.fights.get(self.fight)
        if fight is None or fight.wait.step != self.step or fight.wait.deadline is None:
            return
        if job.now + outbox.HEAD_START < fight.wait.deadline:
            await messages.owe(server, job, fight, TurnReminder(fight.id, self.step), "post")
            await outbox.post(server, job, fight.table_id, self, fight.channel, at=fight.wait.deadline)
            return
        combat = await state.combat_of(server, fight)
        if slow := tuple(each.id for each in combat.waited_for):
            await messages.owe(server, job, fight, TurnPassed(slow), "post")
        if combat.can_go_on and (slow or not fight.turns.up):
            await move_on(server, job, combat, combat.fight.turns.ended(slow, "passed"), "post")

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't keep a turn's deadline: {cause} Press Next when its time is up."]


async def move_on(
    server: GuildStore, job: Job, combat: Combat, turns: Turns, via: Via, *, roll: int | None = None
) -> None:
    """Go on from `turns`, in which some turns may have just ended. If nobody is left up, the next come up."""
    before = combat.fight.turns
    ended = await timers.end_turns(server, job, combat, turns.finished - before.finished)
    fight = replace(combat.fight, turns=turns, ended=ended, last_roll=roll)
    if any(each.id in turns.up for each in combat.up):
        await _post(server, job, combat, fight, via)
        return
    fight = replace(fight, turns=turns.next(combat.idle))
    if not fight.turns.up:  # for those who took no turn, a round counts when it is over
        ended += await timers.end_turns(server, job, combat, set(turns.ids) - turns.finished)
        fight = replace(fight, ended=ended)
        if combat.table.game.rolls_each_round:
            fight = await _call_again(server, job, combat, fight)
        else:
            fight = replace(fight, turns=fight.turns.next(combat.idle))
    await bring_up(server, job, combat, fight, via)


async def bring_up(server: GuildStore, job: Job, combat: Combat, fight: Fight, via: Via) -> None:
    """Save a fight in which others have come up than in `combat`, and start their clock."""
    has_just_rolled = bool(fight.turns.up) and not combat.fight.turns.up
    if isinstance(job, Request) or has_just_rolled:
        fight = replace(fight, played_in=combat.fight.turns.round)
    if isinstance(job, Request) and job.is_sysadmin(combat.table):
        fight = replace(fight, attended_at=job.now)
    wait = Wait(combat.fight.step + 1, job.now)
    if _is_sysadmin_missed(job, combat, fight):
        fight, wait = replace(fight, attended_at=job.now), replace(wait, calls_sysadmin=True)
    await _post(server, job, combat, await with_clock(server, job, replace(fight, wait=wait)), via)


async def with_clock(server: GuildStore, job: Job, fight: Fight) -> Fight:
    """Give the present wait its deadline. A whole round in which nobody plays stops the clock."""
    if fight.time_limit is None or fight.turns.round > fight.played_in + 1:
        return fight
    deadline = job.now + fight.time_limit
    clock = TurnClock(fight.id, fight.wait.step)
    await outbox.post(server, job, fight.table_id, clock, fight.channel, at=times.reminder(job.now, deadline))
    return replace(fight, wait=replace(fight.wait, deadline=deadline))


async def begin_by_post(server: GuildStore, job: Job, call: Call, via: Via, *, is_late: bool = False) -> None:
    """Begin the round of a fight that has deadlines, once all have rolled or their time is up."""
    fight = await server.fights.get(call.fight)
    if fight is None or fight.time_limit is None or fight.turns.up:
        return
    combat = await state.combat_of(server, fight)
    if _is_ready(combat) or (is_late and fight.turns.groups() and combat.can_go_on):
        await move_on(server, job, combat, combat.fight.turns, via)
    elif combat.table.game.rolls_each_round and fight.wait.deadline is None:  # someone is playing again
        fight = replace(combat.fight, played_in=fight.turns.round)
        await state.save(server, job, await with_clock(server, job, fight))


def _is_ready(combat: Combat) -> bool:
    """Return whether a round is to begin by itself, as it does by post once nobody is left to roll."""
    fight = combat.fight
    is_waiting = bool(fight.turns.up or combat.unrolled)
    return fight.time_limit is not None and not is_waiting and bool(fight.turns.groups()) and combat.can_go_on


async def follow(server: GuildStore, job: Job, characters: Collection[int]) -> None:
    """Bring the fights of some characters up to date with a change to them."""
    for fight in await state.those_with(server, characters):
        await settle(server, job, fight)


async def follow_table(server: GuildStore, job: Job, table_id: int) -> None:
    """Bring a table's fights up to date with a change to which counter is health."""
    for fight in await server.fights.every():
        if fight.table_id == table_id:
            await settle(server, job, fight)


async def settle(server: GuildStore, job: Job, fight: Fight) -> None:
    """Save a fight. If whoever was up is now down or gone, the next are up."""
    combat = await state.combat_of(server, fight)
    if _is_ready(combat) or (fight.turns.up and not combat.up and combat.can_go_on):
        await move_on(server, job, combat, combat.fight.turns, "post")
    else:
        await state.save(server, job, combat.fight)


def _is_sysadmin_missed(job: Job, combat: Combat, fight: Fight) -> bool:
    """Return whether the fight now needs a SysAdmin, after a wait that they may not have sat through."""
    if combat.table.game.rolls_each_round:  # where they tell what the round's Checks come to
        is_needed = bool(fight.turns.up) and not combat.fight.turns.up
    else:
        is_needed = any(combat.characters[id_].is_npc for id_ in fight.turns.up)
    is_long = job.now - combat.fight.wait.since > times.WATCHING or job.now - fight.attended_at > _UNATTENDED
    return is_long and fight.attended_at < job.now and (is_needed or combat.is_decided)


async def _post(server: GuildStore, job: Job, combat: Combat, fight: Fight, via: Via) -> None:
    """Save a new step and owe its message, ahead of taking away the last one's."""
    before, turns = combat.fight, fight.turns
    fight = replace(fight, step=before.step + 1)
    await server.fights.save(fight, job.now)
    earlier = await server.outbox.about(before.id)
    if not before.turns.up:
        earlier += await server.outbox.about(before.call)
    subject: Subject = CallBoard(fight.call)
    if turns.up:
        is_new_round = turns.round > before.turns.round or not before.turns.up
        # Where each round has a board, that leaves the round's line.
        opens_round = is_new_round and not combat.table.game.rolls_each_round
        subject = TurnCard(fight.id, fight.step, turns.round, opens_round)
    await messages.owe(server, job, fight, subject, via)
    await outbox.redraw_rows(server, job, earlier)


async def _call_again(server: GuildStore, job: Job, combat: Combat, fight: Fight) -> Fight:
    """Call for LIMITLESS's fresh Checks."""
    last = await board.call_of(server, fight.call)
    await server.prompts.save(replace(last, closed=True), job.now)
    call = replace(
        last,
        id=max(new_id_at(job.now), last.id + 1),  # the request's own may be a roll's
        called=tuple(Called(access.as_roller(each)) for each in combat.players),
        message=None,
        made_at=job.now,
        round=fight.turns.round,
    )
    await server.prompts.save(call, job.now)
    return replace(fight, call=call.id, turns=fight.turns.unscored())
