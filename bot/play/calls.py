"""Calls: the SysAdmin asks for a roll, and each player answers once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import cast, party, rolling
from bot.play.board import Board, board_of, call_of
from bot.play.request import Request
from bot.play.rolling import Dispatch, Side
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.prompt import Approach, Call, Called
from bot.records.roll import Audience, Roll
from bot.records.table import Table
from bot.rules import limits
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
    async with request.writing() as server:
        table, _ = await request.sysadmin_seat(server)
        called = await server.characters.party(table.place)
        if calling.players:
            called = cast.choose_many(calling.players, "players", called, called, request)
        return await opened(server, new_call(request, table, calling, called))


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


async def opened(server: Server, call: Call) -> Opened:
    await server.prompts.save(call)
    return Opened(await board_of(server, call), Secret([str(each.lines[0]) for each in call.approaches]))


async def posted(request: Request, id_: int, message: int | None) -> None:
    """Note the board's message or, if it could not be posted, drop the call."""
    async with request.writing() as server:
        if message is None:
            await server.prompts.erase(id_)
        else:
            await server.prompts.save(replace(await call_of(server, id_), message=message))


async def answer(request: Request, id_: int, approach: int) -> Roll | Dispatch:
    async with request.writing() as server:
        call = still_open(await call_of(server, id_))
        table = await server.tables.at(call.place)
        mine = next((each for each in call.called if each.who.member == request.member), None)
        if mine and mine.roll:
            raise Refusal("You have already rolled for this call, and there is no second try.")
        if mine:
            character = cast.by_id(mine.who.character or 0, await server.characters.owned_by(request.member))
        else:
            character = await _latecomer(server, request, call)
        rolling.check_audience(table, call.audience)
        side = party.side(character, call.approaches[approach].lines, table)
        return await record(server, request, table, call, [Attempt(side, approach)])


async def roll_the_rest(request: Request, id_: int) -> Roll | Dispatch:
    """Each takes the first approach that their sheet allows."""
    async with request.writing() as server:
        call, table = await run_by(server, request, id_)
        out = [found for who in call.out if (found := await server.characters.get(who.character or 0))]
        attempts = [attempt for character in out if (attempt := first_attempt(character, call, table))]
        if not attempts:
            raise Refusal("Nobody is left whose sheet can make this Check. You can close the call.")
        return await record(server, request, table, call, attempts, by_sysadmin=True)


async def close(request: Request, id_: int) -> None:
    async with request.writing() as server:
        call, _ = await run_by(server, request, id_)
        await server.prompts.save(replace(call, closed=True))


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
            return Attempt(party.side(character, approach.lines, table), index)
    return None


async def record(
    server: Server,
    request: Request,
    table: Table,
    call: Call,
    attempts: Sequence[Attempt],
    *,
    by_sysadmin: bool = False,
) -> Roll | Dispatch:
    """Roll, and mark those who rolled, in one transaction: that is what makes a click count once."""
    throws = [side.throw(request.die) for side, _ in attempts]
    roll = rolling.new_roll(request, table, throws, call.prompt, "party" if len(throws) > 1 else "single")
    roll = replace(roll, call=call.id, message=call.message)
    called = {each.who.character: each for each in call.called}
    called |= {side.who.character: Called(side.who, roll.id, at, by_sysadmin) for side, at in attempts}
    await server.prompts.save(replace(call, called=tuple(called.values())))

    seen = roll.veiled() if call.hide_difficulty else roll
    if call.audience != "everyone":
        sent = await rolling.dispatch(server, table, roll, call.audience, call.labels[attempts[0].approach])
        return replace(sent, for_roller=seen) if call.audience == "private" else sent
    if call.hide_difficulty:
        await rolling.hide(server, roll, "veiled")
    else:
        await server.rolls.save(roll)
    return seen


def _approaches(what: str, called: Sequence[Character], table: Table) -> Iterator[Approach]:
    parts = [part for part in what.split(";") if part.strip()] or [""]
    limits.at_most("approaches in a call", parts, limits.APPROACHES)
    for index, part in enumerate(parts):
        try:
            with typed_in("what", ";".join([*parts[:index], ""]), ";".join(["", *parts[index + 1 :]])):
                lines = party.read(part, called, table)
        except Refusal as refusal:
            if "," in part or " or " in part:
                refusal.args = (f"{refusal} Separate approaches with semicolons: “agility; might”.",)
            raise
        party.line_up(called, lines, table)
        yield Approach(tuple(lines))


async def _latecomer(server: Server, request: Request, call: Call) -> Character:
    """Anyone in the party may join an initiative that is under way."""
    if call.turn is None:
        raise Refusal("You weren't called for this one. /check rolls anyway; /character use joins the party.")
    character = cast.seated(request.member, await server.characters.party(call.place))
    if any(each.who.character == character.id and each.roll for each in call.called):
        raise Refusal(f"{character.name} is already in the turn order.")
    return character
