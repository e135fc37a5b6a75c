"""Calls: the SysAdmin asks for a roll, and each player answers once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import cast, party, rolling
from bot.play.board import Board, board_of, call_of
from bot.play.request import Request
from bot.play.rolling import Dispatch, Side
from bot.records.character import Character
from bot.records.prompt import Approach, Call, Called
from bot.records.roll import Audience, Roll, RollKind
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
    lines: list[str]  # as they were read, hidden difficulties included: for the SysAdmin who typed them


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
    parts = calling.what.split(";")
    limits.at_most("approaches in a call", [part for part in parts if part.strip()], limits.APPROACHES)
    approaches: list[Approach] = []
    for index, part in enumerate(parts):
        if part.strip() or not (approaches or "".join(parts).strip()):
            with typed_in("what", ";".join([*parts[:index], ""]), ";".join(["", *parts[index + 1 :]])):
                lines = party.read(part, called, table)
            party.line_up(called, lines, table)
            label = lines[0].veiled() if calling.hide_difficulty else lines[0]
            approaches.append(Approach(str(label), tuple(lines)))
    return Call(
        request.id,
        table.place,
        request.channel,
        tuple(approaches),
        tuple(Called(cast.who(each)) for each in called),
        valid_note(calling.prompt),
        calling.audience,
        calling.hide_difficulty,
    )


async def opened(server: Server, call: Call) -> Opened:
    await server.prompts.save(call)
    return Opened(await board_of(server, call), [str(approach.lines[0]) for approach in call.approaches])


async def posted(request: Request, id_: int, message: int | None) -> None:
    """Note the board's message or, if it could not be posted, drop the call."""
    async with request.writing() as server:
        if message is None:
            await server.prompts.erase(id_)
        else:
            await server.prompts.save(replace(await call_of(server, id_), message=message))


async def answer(request: Request, id_: int, approach: int) -> Roll | Dispatch:
    async with request.writing() as server:
        call = await still_open(server, id_)
        table = await server.tables.get(call.place) or Table(call.place)
        mine = next((each for each in call.called if each.who.member == request.member), None)
        if mine and mine.roll:
            raise Refusal("You have already rolled for this call, and there is no second try.")
        if mine:
            character = cast.by_id(mine.who.character or 0, await server.characters.owned_by(request.member))
        else:
            character = await _latecomer(server, request, call)
        rolling.check_audience(table, call.audience)
        side = party.side(character, call.approaches[approach].lines, table)
        return await record(server, request, table, call, [side], call.approaches[approach].label)


async def roll_the_rest(request: Request, id_: int) -> Roll | Dispatch:
    """Each takes the first approach that their sheet allows."""
    async with request.writing() as server:
        call = await call_of(server, id_)
        table = await request.table_run(server, call.place)
        await still_open(server, id_)
        out = [found for who in call.out if (found := await server.characters.get(who.character or 0))]
        sides = [side for character in out if (side := first_approach(character, call, table))]
        if not sides:
            raise Refusal("Nobody is left whose sheet can make this Check. You can close the call.")
        return await record(server, request, table, call, sides, call.approaches[0].label, by_sysadmin=True)


async def close(request: Request, id_: int) -> None:
    async with request.writing() as server:
        await request.table_run(server, (await call_of(server, id_)).place)
        await server.prompts.save(replace(await still_open(server, id_), closed=True))


async def still_open(server: Server, id_: int) -> Call:
    call = await call_of(server, id_)
    if call.closed:
        raise Refusal("That call is closed. A SysAdmin can make another with /gm call.")
    return call


def first_approach(character: Character, call: Call, table: Table) -> Side | None:
    for approach in call.approaches:
        with suppress(Refusal):
            return party.side(character, approach.lines, table)
    return None


async def record(
    server: Server,
    request: Request,
    table: Table,
    call: Call,
    sides: Sequence[Side],
    asked: str,
    *,
    by_sysadmin: bool = False,
) -> Roll | Dispatch:
    """Roll, and mark those who rolled, in one transaction: that is what makes a click count once."""
    kind: RollKind = "party" if len(sides) > 1 else "single"
    roll = rolling.new_roll(request, table, [side.throw(request.die) for side in sides], call.prompt, kind)
    roll = replace(roll, call=call.id, message=call.message)
    called = {each.who.character: each for each in call.called}
    called |= {side.who.character: Called(side.who, roll.id, by_sysadmin) for side in sides}
    await server.prompts.save(replace(call, called=tuple(called.values())))

    seen = roll.veiled() if call.hide_difficulty else roll
    if call.audience != "everyone":
        sent = await rolling.dispatch(server, table, roll, call.audience, asked)
        return replace(sent, for_roller=seen) if call.audience == "private" else sent
    if call.hide_difficulty:
        await rolling.hide(server, roll, "veiled")
    else:
        await server.rolls.save(roll)
    return seen


async def _latecomer(server: Server, request: Request, call: Call) -> Character:
    """Anyone in the party may join an initiative that is under way."""
    if call.turn is None:
        raise Refusal("You weren't called for this one. To roll anyway, use /check.")
    character = cast.seated(request.member, await server.characters.party(call.place))
    if any(each.who.character == character.id and each.roll for each in call.called):
        raise Refusal(f"{character.name} is already in the turn order.")
    return character
