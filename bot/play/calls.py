"""Calls: the SysAdmin asks for a roll, and each player answers once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import board, cast, outbox, party, rolling
from bot.play.board import Board, CallBoard, board_of, call_of
from bot.play.copies import AnswerCard, HiddenCard, PrivateCard
from bot.play.request import Request
from bot.play.rolling import Receipt, Side
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.prompt import Call, Called
from bot.records.roll import Audience, HiddenRoll, Hiding, Roll
from bot.records.table import Table
from bot.rules import limits
from bot.rules.games import Line
from bot.rules.names import valid_note
from bot.rules.refusal import Refusal, typed_in
from bot.store.server import Server


@dataclass(frozen=True)
class Calling:
    what: str
    players: str | None = None
    prompt: str | None = None
    audience: Audience = "everyone"
    hide_difficulty: bool = False


class Opened(NamedTuple):
    board: Board
    lines: Secret[list[str]]  # as they were read, hidden difficulties included


class Attempt(NamedTuple):
    side: Side
    approach: int


async def open_call(request: Request, calling: Calling) -> Opened:
    await party.drop_departed(request)
    async with request.writing() as server:
        table = await request.sysadmin_table(server)
        called = await server.characters.party(table)
        if calling.players:
            called = cast.choose_many(calling.players, "players", called, called, request)
        return await opened(server, request, new_call(request, table, calling, called))


def new_call(request: Request, table: Table, calling: Calling, called: Sequence[Character]) -> Call:
    if not called:
        raise Refusal(cast.NO_PARTY)
    limits.at_most("characters in a call (name fewer under players)", called, limits.CALLED)
    call = Call(
        request.id,
        table.place,
        request.channel,
        tuple(_approaches(calling.what, called, table)),
        tuple(Called(cast.who(each)) for each in called),
        valid_note(calling.prompt),
        calling.audience,
        calling.hide_difficulty,
    )
    if len(set(call.labels)) < len(call.labels):
        raise Refusal("Two of those approaches would look the same to the players. Drop one.")
    return call


async def opened(server: Server, request: Request, call: Call) -> Opened:
    await server.prompts.save(call, request.now)
    await outbox.post(server, request, call.place, CallBoard(call.id), call.channel)
    return Opened(await board_of(server, call), Secret([str(line) for line in call.approaches]))


async def answer(request: Request, id_: int, approach: int) -> Receipt | None:
    """Roll for the member who clicked. Return their receipt, if the call is blind."""
    async with request.writing() as server:
        call = still_open(await board.clicked_call(server, request, id_))
        table = await server.tables.at(call.place)
        mine = next((each for each in call.called if each.who.member == request.member), None)
        if mine and mine.roll:
            raise Refusal("You have already rolled for this call, and there is no second try.")
        if mine:
            character = cast.by_id(mine.who.character or 0, await server.characters.owned_by(request.member))
        else:
            character = await _latecomer(server, request, call, table)
        rolling.check_audience(table, call.audience)
        attempt = Attempt(rolling.side_of(character, call.approaches[approach], table), approach)
        if call.audience == "private":
            await outbox.answer(server, request, table.place, PrivateCard(request.id), private=True)
        roll = await record(server, request, table, call, [attempt])
        if call.audience == "everyone":
            await outbox.answer(server, request, table.place, AnswerCard(roll.id), private=True)
        else:
            await rolling.send_to_sysadmins(server, request, table, roll)
    return Receipt(character.name, call.labels[approach], call.prompt) if call.audience == "blind" else None


async def roll_the_rest(request: Request, id_: int) -> None:
    """Roll for each straggler who is still in the party, with the first approach that their sheet allows."""
    await party.drop_departed(request)
    async with request.writing() as server:
        call, table = await run_by(server, request, id_)
        active = {each.owner for each in await server.characters.party(table)}
        call = replace(
            call, called=tuple(each for each in call.called if each.roll or each.who.member in active)
        )
        out = [found for who in call.out if (found := await server.characters.get(who.character or 0))]
        attempts = [attempt for character in out if (attempt := first_attempt(character, call, table))]
        if not attempts:
            raise Refusal(
                "Nobody is left in the party whose sheet can make this Check. You can close the call."
            )
        roll = await record(server, request, table, call, attempts, by_sysadmin=True)
        if call.audience != "everyone":
            await outbox.answer(server, request, table.place, HiddenCard(roll.id), private=True)
            await rolling.send_to_sysadmins(server, request, table, roll, but=request.member)
        for throw in roll.throws if call.audience == "private" else ():
            card = PrivateCard(roll.id, "rolled_for")
            await outbox.send_dm(server, request, table.place, card, throw.who.member or 0)


async def close(request: Request, id_: int) -> None:
    async with request.writing() as server:
        call, _ = await run_by(server, request, id_)
        await board.save(server, request, replace(call, closed=True))


async def run_by(server: Server, request: Request, id_: int) -> tuple[Call, Table]:
    """An open call and its table, for that table's SysAdmin."""
    call = await call_of(server, id_)
    table = await request.table_run(server, call.place)
    return still_open(call), table


def still_open(call: Call) -> Call:
    if call.closed:
        raise Refusal("That call is closed. A SysAdmin can make another with /gm call.")
    return call


def first_attempt(character: Character, call: Call, table: Table) -> Attempt | None:
    for index, approach in enumerate(call.approaches):
        with suppress(Refusal):
            return Attempt(rolling.side_of(character, approach, table), index)
    return None


async def record(
    server: Server,
    request: Request,
    table: Table,
    call: Call,
    attempts: Sequence[Attempt],
    *,
    by_sysadmin: bool = False,
) -> Roll:
    """Roll, and mark those who rolled, in one transaction: that is what makes a click count once."""
    throws = [side.throw(request.die) for side, _ in attempts]
    roll = rolling.new_roll(request, table, throws, call.prompt, "party" if len(throws) > 1 else "single")
    roll = replace(roll, call=call.id, message=call.message)
    called = {each.who.character: each for each in call.called}
    called |= {side.who.character: Called(side.who, roll.id, at, by_sysadmin) for side, at in attempts}
    if call.audience == "everyone" and not call.hide_difficulty:
        await server.rolls.save(roll)
    else:
        hiding: Hiding = "veiled" if call.audience == "everyone" else call.audience
        await rolling.save_hidden(server, HiddenRoll(roll, hiding, hidden_difficulty=call.hide_difficulty))
    await board.save(server, request, replace(call, called=tuple(called.values())))
    return roll


def _approaches(what: str, called: Sequence[Character], table: Table) -> Iterator[Line]:
    parts = [part for part in what.split(";") if part.strip()] or [""]
    limits.at_most("approaches in a call", parts, limits.APPROACHES)
    for index, part in enumerate(parts):
        try:
            with typed_in("what", ";".join([*parts[:index], ""]), ";".join(["", *parts[index + 1 :]])):
                line = party.read(part, called, table)
        except Refusal as refusal:
            if "," in part or " or " in part:
                refusal.args = (f"{refusal} Separate approaches with semicolons: “agility; might”.",)
            raise
        party.line_up(called, line, table)
        yield line


async def _latecomer(server: Server, request: Request, call: Call, table: Table) -> Character:
    """Anyone in the party may join an initiative that is under way."""
    if call.turn is None:
        raise Refusal("You weren't called for this one. /check rolls anyway; /character use joins the party.")
    character = cast.seated(request.member, await server.characters.party(table))
    if any(each.who.character == character.id and each.roll for each in call.called):
        raise Refusal(f"{character.name} is already in the turn order.")
    return character
