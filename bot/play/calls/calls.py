"""Calls: the SysAdmin asks for a roll, and later closes the call."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.play import db
from bot.play.calls import approaches, board
from bot.play.calls.board import CallBoard, call_of
from bot.play.characters import access
from bot.play.messages import outbox
from bot.play.request import Request
from bot.play.rolls import targets
from bot.play.secret import Secret
from bot.play.tables import party
from bot.records.character import Character
from bot.records.prompt import Call, Called
from bot.records.roll import Audience
from bot.records.table import Table
from bot.rules import limits
from bot.rules.names import valid_note
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class CallInput:
    what: str
    players: str | None = None
    prompt: str | None = None
    audience: Audience = "everyone"
    hide_difficulty: bool = False


async def open_call(request: Request, given: CallInput) -> Secret[Call]:
    await party.drop_departed(request)
    async with db.changing(request) as server:
        table = await request.sysadmin_table(server)
        called = await server.characters.party(table)
        if given.players:
            called = access.choose_many(given.players, "players", called, called, request)
        call = await new_call(server, request, table, given, called)
        await save_new(server, request, call)
        return Secret(call, table.sysadmins)


async def new_call(
    server: GuildStore, request: Request, table: Table, given: CallInput, members: Sequence[Character]
) -> Call:
    if not members:
        raise Refusal(access.NO_PARTY)
    offered = approaches.read(
        given.what, members, table, request, await targets.for_line(server, request, table, given.what)
    )
    called = [each for each in members if any(approach.is_open_to(each.id) for approach in offered)]
    limits.at_most("characters in a call (name fewer under players)", called, limits.CALLED)
    call = Call(
        request.id,
        table.id,
        request.channel,
        tuple(offered),
        tuple(Called(access.as_roller(each)) for each in called),
        valid_note(given.prompt),
        given.audience,
        given.hide_difficulty,
    )
    if len(set(call.labels)) < len(call.labels):
        raise Refusal("Two of those approaches would look the same to the players. Drop one.")
    return call


async def save_new(server: GuildStore, request: Request, call: Call) -> None:
    await server.prompts.save(call, request.now)
    await outbox.post(server, request, call.table_id, CallBoard(call.id), call.channel)


async def close(request: Request, id_: int) -> None:
    async with db.changing(request) as server:
        call, _ = await open_call_for_sysadmin(server, request, id_)
        await board.save(server, request, replace(call, closed=True))


async def open_call_for_sysadmin(server: GuildStore, request: Request, id_: int) -> tuple[Call, Table]:
    """Return an open call and its table, for that table's SysAdmin."""
    call = await call_of(server, id_)
    table = await request.sysadmin_table_by_id(server, call.table_id)
    return still_open(call), table


def still_open(call: Call) -> Call:
    if call.closed:
        raise board.stale(call, "That call is closed. A SysAdmin can make another with /gm call.")
    return call
