"""Running a fight: Next, Hold, and the SysAdmin's panel."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from bot.play import db
from bot.play.calls import board
from bot.play.calls.board import CallBoard
from bot.play.fights import order, state, taking
from bot.play.fights.messages import TurnCard, Via
from bot.play.fights.order import TurnOrder
from bot.play.fights.state import Combat
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.play.secret import Secret
from bot.play.status import timers
from bot.records.character import Character
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore

_MOVED_ON = "The turn has already moved on. Use the newest turn message."


class StandingRoll(NamedTuple):
    """The roll that ended a turn which has now been given back."""

    id: int
    name: str


async def current(request: Request, id_: int) -> TurnOrder:
    async with db.reading(request) as server:
        return await order.turn_order(server, await state.load(server, id_))


async def overview(request: Request, id_: int) -> Secret[Combat]:
    async with db.reading(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
    return Secret(combat, combat.table.sysadmins)


async def next_turn(request: Request, id_: int, step: int, via: Via) -> None:
    """Begin the round, or end the turn of the member's own characters that are up."""
    async with db.changing(request) as server:
        combat = await state.load(server, id_)
        fight, turns = combat.fight, combat.fight.turns
        call = await board.call_of(server, fight.call)
        is_on_board = id_ == call.id and request.message == (call.message or request.message)
        if is_on_board and step != fight.step:
            raise board.stale(call, _MOVED_ON)
        if turns.up:
            ending = [each.id for each in _whose_turn(request, combat, step)]
            later = [each for each in ending if each in turns.moved_later]
            turns = turns.ended(later, "moved").ended(each for each in ending if each not in later)
        else:
            _check_may_begin(request, combat, step)
        if not combat.can_go_on:
            raise Refusal(
                "Nobody is left who can take a turn. A SysAdmin can add someone, or end it: Manage."
            )
        await taking.move_on(server, request, combat, turns, via)
        is_redrawn = any(request.message in row.messages for row in request.owed.values())
        if request.message and via == "answer" and not is_redrawn:  # its arrival was never recorded
            clicked = CallBoard(call.id) if is_on_board else TurnCard(fight.id, step, turns.round)
            await outbox.edit(server, request, fight.table_id, clicked, request.channel, request.message)


async def hold(request: Request, id_: int, step: int) -> None:
    async with db.changing(request) as server:
        combat = await state.load(server, id_)
        turns, holding = combat.fight.turns, [each.id for each in _whose_turn(request, combat, step)]
        if not (holding and turns.can_hold(holding, combat.idle)):
            raise Refusal("Nobody is left to wait for in this round. Press Act, or Next to end the turn.")
        await taking.move_on(server, request, combat, turns.ended(holding, "held"), "answer")


def _whose_turn(request: Request, combat: Combat, step: int) -> list[Character]:
    """Return those whose turn a press ends: the member's own or, for a SysAdmin who has none up, all.

    An earlier message of the same tie still works for the member's own, since others may press at any moment.
    """
    fight, is_sysadmin = combat.fight, request.is_sysadmin(combat.table)
    own = [each for each in combat.up if each.owner == request.member or (each.is_npc and is_sysadmin)]
    if own and fight.wait.step <= step <= fight.step:
        return own
    if step != fight.step:
        raise Stale(_MOVED_ON)
    if not is_sysadmin and any(each.owner == request.member for each in combat.holding):
        raise Refusal("You are holding your turn. Press Act when you are ready, or wait to come up last.")
    if not is_sysadmin:
        raise Refusal("Only a SysAdmin, or whoever is up, can move the turn on.")
    return combat.up


def _check_may_begin(request: Request, combat: Combat, step: int) -> None:
    if step != combat.fight.step:
        raise Stale(_MOVED_ON)
    is_waiting = bool(combat.unrolled)
    is_playing = any(each.owner == request.member for each in combat.players)
    if not request.is_sysadmin(combat.table) and (is_waiting or not is_playing):
        raise Refusal("Only a SysAdmin can begin the round before everyone in it has rolled.")
    if not combat.fight.turns.groups() and (is_waiting or not combat.table.game.rolls_each_round):
        raise Refusal("Nobody has rolled yet. Wait for them, or press “Roll for the rest”.")


async def go_back(request: Request, id_: int, step: int) -> StandingRoll | None:
    async with db.changing(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
        if step != combat.fight.step:
            raise Refusal("The turn has changed since this panel was opened. Press Manage again.")
        turns = combat.fight.turns.back(combat.idle, across_rounds=not combat.table.game.rolls_each_round)
        fight = replace(combat.fight, turns=turns, ended=(), last_roll=None)
        await timers.take_back_turns(server, request, fight)
        await taking.bring_up(server, request, combat, fight, "post")
        return await _standing_roll(server, combat.fight.last_roll, turns.up)


async def _standing_roll(server: GuildStore, id_: int | None, up: Collection[int]) -> StandingRoll | None:
    roll = await server.rolls.get(id_) if id_ else None
    if roll is None or roll.throws[0].voided_by or roll.throws[0].roller.character not in up:
        return None
    return StandingRoll(roll.id, roll.throws[0].roller.name)


async def remove(request: Request, id_: int, character: int) -> None:
    async with db.changing(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
        turns = combat.fight.turns.without([_present(combat, character)])
        call = await board.call_of(server, combat.fight.call)
        others = tuple(each for each in call.called if each.roller.character != character)
        await server.prompts.save(replace(call, called=others), request.now)
        await board.redraw(server, request, call)
        await taking.settle(server, request, replace(combat.fight, turns=turns))


async def move(request: Request, id_: int, character: int, before: int | None) -> None:
    async with db.changing(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
        turns = combat.fight.turns.moved(_present(combat, character), before)
        await state.save(server, request, replace(combat.fight, turns=turns))


async def end(request: Request, id_: int, via: Via, *, is_sure: bool) -> bool:
    """End a fight, if the SysAdmin is sure or one side is all down. Return whether it has ended."""
    async with db.changing(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
        if not (is_sure or combat.is_decided):
            return False
        await board.close(server, request, await board.call_of(server, combat.fight.call), via)
        return True


def _present(combat: Combat, character: int) -> int:
    if character not in combat.characters:
        raise Refusal("They are already out of this fight.")
    return character
