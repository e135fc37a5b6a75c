"""Correcting a roll's bonus or difficulty. There is no way to touch its dice."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.play import rolling
from bot.play.board import call_of
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.prompt import Approach, Call
from bot.records.roll import Amendment, HiddenRoll, Roll, Throw
from bot.rules import limits
from bot.rules.names import clean, keyboard, numbered, pick
from bot.rules.refusal import Refusal, quote
from bot.store.server import Server

_NOT_A_ROLL = "That isn't a roll that I have in the open. Choose a roll's card; hidden ones are in /gm log."

_Place = tuple[int, int]
"""A roll's id, and one of its throws."""


class Correction(NamedTuple):
    """The form, as it was filled in."""

    whose: str
    bonus: str
    difficulty: str


class Amended(NamedTuple):
    public: Roll | None
    hidden: Secret[HiddenRoll] | None
    on_board: bool  # the message that shows it is a call's board, not a card of its own


async def shown_in(request: Request, message: int | None) -> list[Roll]:
    """The public rolls that a message shows or, with no message, the table's latest."""
    await request.store.links_saved()
    async with request.reading() as server:
        table, _ = await request.seat(server)
        rolls = await (server.rolls.shown_in(message) if message else server.rolls.page(table.place, 0, 1))
        await request.table_run(server, rolls[0].place if rolls else table.place)
    if not rolls:
        raise Refusal(_NOT_A_ROLL if message else "Nobody has rolled in the open here yet. See /gm log.")
    return rolls[::-1]


async def amend(request: Request, id_: int, correction: Correction, *, whole_board: bool) -> Amended:
    """A bonus is one character's, and a difficulty is that of all who faced it.

    With `whole_board`, the form offered every roll shown in the same message as this one.
    """
    async with request.writing() as server:
        _, first = await _original(server, id_)
        await request.table_run(server, first.place)
        bonus, difficulty = _bonus(correction.bonus), clean(correction.difficulty)
        if not bonus and not difficulty:
            raise Refusal("Nothing was amended. Give a bonus to add, or the right difficulty.")
        offered = (await server.rolls.shown_in(first.message or 0))[::-1] if whole_board else [first]
        roll, index = _chosen(offered, correction.whose)
        if difficulty and roll.kind == "contest" and index:
            raise Refusal("The opponent faces no DT. Choose the actor to change it.")

        call = await call_of(server, roll.call) if roll.call else None
        if difficulty:
            for other in await _others_facing_it(server, roll, roll.throws[index], call):
                await _judge_again(server, request, other, 0, difficulty)
            if call:
                await server.prompts.save(_corrected(call, roll.throws[index], difficulty))
        hidden, roll = await _judge_again(server, request, (roll.id, index), bonus, difficulty)
    on_board = call is not None and call.message == roll.message
    return Amended(hidden.public, Secret(hidden), on_board) if hidden else Amended(roll, None, on_board)


async def _judge_again(
    server: Server, request: Request, place: _Place, bonus: int, difficulty: str
) -> tuple[HiddenRoll | None, Roll]:
    id_, index = place
    hidden, roll = await _original(server, id_)
    old = roll.throws[index]
    amendment = Amendment(request.who, request.now, old.result, bonus)
    new = Throw(old.who, old.result.amended(bonus, difficulty), (*old.amendments, amendment))
    roll = replace(roll, throws=(*roll.throws[:index], new, *roll.throws[index + 1 :]))
    hidden = replace(hidden, roll=roll) if hidden else None
    await (rolling.save_hidden(server, hidden) if hidden else server.rolls.save(roll))
    return hidden, roll


async def _others_facing_it(server: Server, roll: Roll, chosen: Throw, call: Call | None) -> list[_Place]:
    """The rest of a party roll, or those who took the same approach to a call."""
    rolls, facing = [roll], {throw.who.character for throw in roll.throws if roll.kind == "party"}
    if call:
        same = [each for each in call.called if each.roll and each.approach == _approach(call, chosen)]
        rolls = [(await _original(server, id_))[1] for id_ in {each.roll or 0 for each in same}]
        facing = {each.who.character for each in same}
    return [
        (each.id, index)
        for each in rolls
        for index, throw in enumerate(each.throws)
        if throw.who.character in facing - {chosen.who.character} and throw.result.kind == chosen.result.kind
    ]


def _corrected(call: Call, chosen: Throw, difficulty: str) -> Call:
    """The call as those still out should meet it."""
    index = _approach(call, chosen)
    lines = call.approaches[index].lines
    approach = Approach(
        tuple(each.versus(difficulty) if each.rules == chosen.result.kind else each for each in lines)
    )
    return replace(call, approaches=(*call.approaches[:index], approach, *call.approaches[index + 1 :]))


def _approach(call: Call, throw: Throw) -> int:
    return next(each.approach for each in call.called if each.who.character == throw.who.character)


async def _original(server: Server, id_: int) -> tuple[HiddenRoll | None, Roll]:
    """The roll with nothing veiled, and with the message that shows it now."""
    hidden, public = await server.hidden.get(id_), await server.rolls.get(id_)
    if hidden:
        return hidden, replace(hidden.roll, message=public.message) if public else hidden.roll
    if public is None:
        raise Refusal(_NOT_A_ROLL)
    return None, public


def _chosen(rolls: list[Roll], whose: str) -> tuple[Roll, int]:
    places = [(roll, index) for roll in rolls for index in range(len(roll.throws))]
    called = numbered(throw.who.name for roll in rolls for throw in roll.throws)
    missing = f"Nobody named {quote(whose)} rolled in that message. Amend it again with a name from it."
    return places[called.index(pick(whose, called, missing)) if whose else 0]


def _bonus(text: str) -> int:
    plain = keyboard(clean(text))
    if plain and not re.fullmatch(r"[+-]? ?\d+", plain):
        raise Refusal(f"{quote(text)} isn't a bonus. Write a whole number, such as +2 or -1.")
    return limits.within("A bonus", limits.whole(plain or "0"))
