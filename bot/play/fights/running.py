"""Running a fight: Next, and the SysAdmin's panel."""

from dataclasses import replace

from bot.play import db
from bot.play.calls import board
from bot.play.calls.board import CallBoard
from bot.play.characters import access
from bot.play.fights import state
from bot.play.fights.state import Scene, TurnCard, TurnOrder
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject
from bot.play.request import Request
from bot.play.secret import Secret
from bot.play.status import timers
from bot.records.fight import Fight
from bot.records.prompt import Called
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


async def current(request: Request, id_: int) -> TurnOrder:
    async with db.reading(request) as server:
        return await state.turn_order(server, await state.load(server, id_))


async def overview(request: Request, id_: int) -> Secret[Scene]:
    async with db.reading(request) as server:
        scene = await state.load_for_sysadmin(server, request, id_)
    return Secret(scene, scene.table.sysadmins)


async def next_turn(request: Request, id_: int, step: int, *, from_panel: bool = False) -> None:
    """Start the next turn. Only a SysAdmin, or the player who is up, may do so."""
    async with db.changing(request) as server:
        scene = await state.load(server, id_)
        fight, call = scene.fight, await board.call_of(server, scene.fight.call)
        is_on_board = id_ == call.id and request.message == (call.message or request.message)
        if step != fight.step:
            why = "The turn has already moved on. Use the newest Next button."
            raise board.stale(call, why) if is_on_board else Stale(why)
        has_unrolled = any(each.character in scene.characters for each in call.unanswered)
        may_begin = not (fight.turns.up or has_unrolled)  # once everyone has rolled
        allowed = scene.characters.values() if may_begin else scene.up
        if request.member not in (each.owner for each in allowed) and not request.is_sysadmin(scene.table):
            raise Refusal("Only a SysAdmin, or whoever is up, can move the turn on.")
        if not fight.turns.groups():
            raise Refusal("Nobody has rolled yet. Wait for them, or press “Roll for the rest”.")
        await _advance(server, request, scene, as_answer=not from_panel)
        is_redrawn = any(request.message in row.messages for row in request.owed.values())
        if request.message and not (from_panel or is_redrawn):  # its arrival was never recorded
            clicked = CallBoard(call.id) if is_on_board else TurnCard.of(fight)
            await outbox.edit(server, request, fight.table_id, clicked, request.channel, request.message)


async def go_back(request: Request, id_: int, step: int) -> None:
    async with db.changing(request) as server:
        scene = await state.load_for_sysadmin(server, request, id_)
        if step != scene.fight.step:
            raise Refusal("The turn has changed since this panel was opened. Press Manage again.")
        turns = scene.fight.turns.back(across_rounds=not scene.table.game.rolls_each_round)
        fight = replace(scene.fight, turns=turns, ended=())
        await timers.take_back_turns(server, request, fight)
        await _post(server, request, scene.fight, fight, as_answer=False)


async def remove(request: Request, id_: int, character: int) -> None:
    async with db.changing(request) as server:
        scene = await state.load_for_sysadmin(server, request, id_)
        fight = replace(scene.fight, turns=scene.fight.turns.without([_present(scene, character)]))
        await server.fights.save(fight, request.now)
        call = await board.call_of(server, fight.call)
        others = tuple(each for each in call.called if each.roller.character != character)
        await board.save(server, request, replace(call, called=others))
        rest = await state.load(server, fight.id)
        if scene.up and not rest.up and rest.fight.turns.groups():
            await _advance(server, request, rest, as_answer=False)


async def move(request: Request, id_: int, character: int, before: int | None) -> None:
    async with db.changing(request) as server:
        scene = await state.load_for_sysadmin(server, request, id_)
        turns = scene.fight.turns.moved(_present(scene, character), before)
        await state.save(server, request, replace(scene.fight, turns=turns))


async def end(request: Request, id_: int) -> None:
    async with db.changing(request) as server:
        scene = await state.load_for_sysadmin(server, request, id_)
        await board.close(server, request, await board.call_of(server, scene.fight.call))


def _present(scene: Scene, character: int) -> int:
    if character not in scene.characters:
        raise Refusal("They are already out of this fight.")
    return character


async def _advance(server: GuildStore, request: Request, scene: Scene, *, as_answer: bool) -> None:
    before = scene.fight
    turns, finished = before.turns.next(), list(before.turns.up)
    if not turns.up:  # for those who take no turn, a round counts when it is over
        finished += [id_ for id_ in before.turns.ids if id_ not in before.turns.done]
    fight = replace(before, turns=turns, ended=await timers.end_turns(server, request, scene, finished))
    if not turns.up:
        if scene.table.game.rolls_each_round:
            fight = await _call_again(server, request, scene, fight)
        else:
            fight = replace(fight, turns=fight.turns.next())
    await _post(server, request, before, fight, as_answer=as_answer)


async def _post(
    server: GuildStore, request: Request, before: Fight, fight: Fight, *, as_answer: bool
) -> None:
    """Save a new turn and owe its message, ahead of the edit that shrinks the last one's."""
    fight = replace(fight, step=before.step + 1)
    await server.fights.save(fight, request.now)
    earlier = await server.outbox.about(before.id if before.turns.up else before.call)
    subject: Subject = TurnCard.of(fight) if fight.turns.up else CallBoard(fight.call)
    if as_answer:
        await outbox.answer(server, request, fight.table_id, subject)
    else:
        await outbox.post(server, request, fight.table_id, subject, fight.channel)
    await outbox.redraw_rows(server, request, earlier)


async def _call_again(server: GuildStore, request: Request, scene: Scene, fight: Fight) -> Fight:
    """Call for LIMITLESS's fresh Checks."""
    last = await board.call_of(server, fight.call)
    await server.prompts.save(replace(last, closed=True), request.now)
    called = tuple(Called(access.as_roller(each)) for each in scene.characters.values() if not each.is_npc)
    await server.prompts.save(
        replace(last, id=request.id, called=called, message=None, made_at=request.now), request.now
    )
    return replace(fight, call=request.id, turns=fight.turns.unscored())
