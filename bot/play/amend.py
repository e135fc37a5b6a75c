"""Correcting a roll's bonus or difficulty. There is no way to touch its dice."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.play import rolling
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.roll import Amendment, HiddenRoll, Roll, Throw
from bot.rules import limits
from bot.rules.names import clean, keyboard, numbered, pick
from bot.rules.refusal import Refusal, quote
from bot.store.server import Server

_NOT_A_ROLL = "That isn't a roll that I have on record. Choose a roll's card, or a call's board."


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
    """With `whole_board`, the form offered every roll shown in the same message as this one."""
    async with request.writing() as server:
        _, first = await _original(server, id_)
        await request.table_run(server, first.place)
        offered = (await server.rolls.shown_in(first.message or 0))[::-1] if whole_board else [first]
        id_, index = _chosen(offered, correction.whose)
        hidden, roll = await _original(server, id_)
        roll = _amended(request, roll, index, _bonus(correction.bonus), clean(correction.difficulty))
        if hidden is None:
            await server.rolls.save(roll)
            return Amended(roll, None, await _on_board(server, roll))
        hidden = replace(hidden, roll=roll)
        await rolling.save_hidden(server, hidden)
        return Amended(hidden.public, Secret(hidden), await _on_board(server, roll))


async def _original(server: Server, id_: int) -> tuple[HiddenRoll | None, Roll]:
    """The roll with nothing veiled."""
    hidden = await server.hidden.get(id_)
    roll = hidden.roll if hidden else await server.rolls.get(id_)
    if roll is None:
        raise Refusal(_NOT_A_ROLL)
    return hidden, roll


def _chosen(rolls: list[Roll], whose: str) -> tuple[int, int]:
    places = [(roll.id, index) for roll in rolls for index in range(len(roll.throws))]
    called = numbered(throw.who.name for roll in rolls for throw in roll.throws)
    missing = f"Nobody named {quote(whose)} rolled in that message. Amend it again with a name from it."
    return places[called.index(pick(whose, called, missing)) if whose else 0]


def _amended(request: Request, roll: Roll, index: int, bonus: int, difficulty: str) -> Roll:
    """A bonus is one character's. A difficulty is that of all who made the same Check."""
    if not bonus and not difficulty:
        raise Refusal("Nothing was amended. Give a bonus to add, or the right difficulty.")
    if difficulty and roll.kind == "contest" and index:
        raise Refusal("The opponent faces no DT. Choose the actor to change it.")

    def amend_throw(at: int, throw: Throw) -> Throw:
        shares_difficulty = difficulty and roll.kind == "party" and roll.call is None
        if at != index and not (shares_difficulty and throw.result.kind == roll.throws[index].result.kind):
            return throw
        amendment = Amendment(request.who, request.now, throw.result, bonus if at == index else 0)
        return Throw(
            throw.who, throw.result.amended(amendment.bonus, difficulty), (*throw.amendments, amendment)
        )

    return replace(roll, throws=tuple(amend_throw(*each) for each in enumerate(roll.throws)))


def _bonus(text: str) -> int:
    plain = keyboard(clean(text))
    if plain and not re.fullmatch(r"[+-]? ?\d+", plain):
        raise Refusal(f"{quote(text)} isn't a bonus. Write a whole number, such as +2 or -1.")
    return limits.within("A bonus", limits.whole(plain or "0"))


async def _on_board(server: Server, roll: Roll) -> bool:
    call = await server.prompts.get(roll.call) if roll.call else None
    return call is not None and call.kind == "call" and call.message == roll.message
