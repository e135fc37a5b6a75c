"""Initiative: a call whose board keeps a turn order."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from bot.play import board, calls, cast, party
from bot.play.board import Board, board_of, call_of
from bot.play.calls import Calling, Opened
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.prompt import Call, Turn
from bot.records.table import Table
from bot.rules import games
from bot.rules.refusal import Refusal
from bot.store.server import Server


class Bench(NamedTuple):
    """The NPCs that could still join. None does unasked, since the board would show them to players."""

    call: int
    npcs: list[Character]


async def start(request: Request, what: str | None) -> Opened:
    await party.drop_departed(request)
    async with request.writing() as server:
        table = await request.sysadmin_table(server)
        members = await server.characters.party(table)
        what = what or "; ".join(games.initiative_choices(table.rules, [each.sheet for each in members]))
        call = calls.new_call(request, table, Calling(what), members)
        return await calls.opened(server, request, replace(call, turn=Turn()))


async def bench(request: Request, id_: int) -> Secret[Bench]:
    async with request.reading() as server:
        call, table = await calls.run_by(server, request, id_)
        return Secret(Bench(id_, await _benched(server, call, table)))


async def add_npcs(request: Request, id_: int, chosen: Collection[int]) -> None:
    async with request.writing() as server:
        call, table = await calls.run_by(server, request, id_)
        benched = await _benched(server, call, table)
        found = (calls.first_attempt(cast.by_id(npc, benched), call, table) for npc in chosen)
        await calls.record(server, request, table, call, list(filter(None, found)))


async def next_turn(request: Request, id_: int, step: int) -> Board:
    """Move on, at the word of a SysAdmin or of whoever is up."""
    async with request.writing() as server:
        call = calls.still_open(await call_of(server, id_))
        shown, turn = await board_of(server, call), call.turn or Turn()
        if step != turn.step:
            raise Refusal("The turn has already moved on. Use the newest Next button.")
        is_up = request.member in (row.who.member for row in shown.up)
        if not is_up and not request.runs(await server.tables.at(call.place)):
            raise Refusal("Only a SysAdmin, or whoever is up, can move the turn on.")
        if not shown.order:
            raise Refusal("Nobody has rolled yet. Wait for them, or press “Roll for the rest”.")
        order = list(shown.order.values())
        place = (order.index(shown.up) + 1) % len(order) if shown.up else 0
        turn = Turn(turn.round + (place == 0), order[place][0].who.character, turn.step + 1)
        await board.save(server, request, replace(call, turn=turn))
        return replace(shown, turn=turn)


async def _benched(server: Server, call: Call, table: Table) -> list[Character]:
    present = {each.who.character for each in call.called}
    npcs = await server.characters.npcs(table.place)
    return [npc for npc in npcs if npc.id not in present and calls.first_attempt(npc, call, table)]
