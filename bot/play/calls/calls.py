"""Calls: the SysAdmin asks for a roll, and later closes the call."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.play import db
from bot.play.calls import approaches, board, deadlines
from bot.play.characters import access, choosing, company
from bot.play.request import Request
from bot.play.rolls import naming
from bot.play.secret import Secret
from bot.play.tables import departures, threads
from bot.records.character import Character
from bot.records.prompt import Call, Called
from bot.records.roll import Audience
from bot.records.table import Table
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.text import times
from bot.rules.text.names import valid_note
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class CallInput:
    what: str
    players: str | None = None
    prompt: str | None = None
    audience: Audience = "everyone"
    hide_difficulty: bool = False
    deadline: str | None = None


async def open_call(request: Request, given: CallInput) -> Secret[Call]:
    departures.check_afterwards(request)
    outside = await threads.outsiders(request)
    async with db.changing(request) as server:
        table = await request.sysadmin_table(server)
        members = await members_meant(server, request, table, given.players, outside)
        call = await new_call(server, request, table, given, members, outside)
        await server.prompts.save(call, request.now)
        await board.post(server, request, call)
        await deadlines.start(server, request, call)
        return Secret(call, table.sysadmins)


async def members_meant(
    server: GuildStore, request: Request, table: Table, players: str | None, outside: Collection[int]
) -> list[Character]:
    """Return the characters named or, with none, those present, without any outside a private thread."""
    here = await company.loaded(server, table, request.channel)
    if not here.present:
        raise Refusal(access.NO_PARTY)
    if players:
        return choosing.choose_many(players, "players", here.everyone, here.present, request)
    inside = [each for each in here.present if each.owner not in outside]
    return inside or here.present  # if nobody is here, the SysAdmin is asked about them all


async def new_call(
    server: GuildStore,
    request: Request,
    table: Table,
    given: CallInput,
    members: Sequence[Character],
    outside: Collection[int],
) -> Call:
    """Make a call for `members`. With no `players`, its approaches can name anyone else in the party too."""
    if not members:
        raise Refusal(access.NO_PARTY)
    everyone = members if given.players else (await company.loaded(server, table, request.channel)).everyone
    nameable = await naming.for_line(server, request, await request.state(server), given.what)
    read = approaches.ApproachReader(request, table, members, everyone, nameable).read(given.what)
    if read.remark:
        raise approaches.ask_about_remark(read, given.prompt)
    offered = read.approaches
    singled_out = {id_ for approach in offered for id_ in approach.only}
    is_for_all = any(not approach.only for approach in offered)
    called = [each for each in everyone if each.id in singled_out or (is_for_all and each in members)]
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
        by=request.member,
        made_at=request.now,
        deadline=request.now + times.deadline(given.deadline) if given.deadline else None,
        parent=request.parent,
    )
    if len(set(call.labels)) < len(call.labels):
        raise Refusal("Two of those approaches would look the same to the players. Drop one.")
    threads.check_invited(request, called, outside)
    return call


async def close(request: Request, id_: int) -> None:
    async with db.changing(request) as server:
        call, _ = await board.open_call_for_sysadmin(server, request, id_)
        await board.close(server, request, call)
