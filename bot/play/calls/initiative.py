"""Initiative: a call whose board keeps a turn order."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from bot.play.calls import board, calls
from bot.play.calls.board import Board, board_of, call_of
from bot.play.calls.calls import CallInput, NewCall
from bot.play.characters import access
from bot.play.request import Request
from bot.play.secret import Secret
from bot.play.tables import party
from bot.records.character import Character
from bot.records.prompt import Call, Turn
from bot.records.table import Table
from bot.rules import games
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


class NpcPicker(NamedTuple):
    """The NPCs that could still join. None does unasked, since the board would show them to players."""

    call: int
    npcs: list[Character]


async def start(request: Request, what: str | None) -> NewCall:
    await party.drop_departed(request)
    async with request.writing() as server:
        table = await request.sysadmin_table(server)
        members = await server.characters.party(table)
        what = what or "; ".join(games.initiative_choices(table.rules, [each.sheet for each in members]))
        call = calls.new_call(request, table, CallInput(what), members)
        return await calls.opened(server, request, replace(call, turn=Turn()))


async def npc_picker(request: Request, id_: int) -> Secret[NpcPicker]:
    async with request.reading() as server:
        call, table = await calls.open_call_for_sysadmin(server, request, id_)
        return Secret(NpcPicker(id_, await _not_in_fight(server, call, table)))


async def add_npcs(request: Request, id_: int, chosen: Collection[int]) -> None:
    async with request.writing() as server:
        call, table = await calls.open_call_for_sysadmin(server, request, id_)
        available = await _not_in_fight(server, call, table)
        found = (calls.first_attempt(access.by_id(npc, available), call, table) for npc in chosen)
        await calls.record(server, request, table, call, list(filter(None, found)))


async def next_turn(request: Request, id_: int, step: int) -> Board:
    """Move on, at the word of a SysAdmin or of whoever is up."""
    async with request.writing() as server:
        call = calls.still_open(await call_of(server, id_))
        shown, turn = await board_of(server, call), call.turn or Turn()
        if step != turn.step:
            raise Refusal("The turn has already moved on. Use the newest Next button.")
        is_up = request.member in (row.roller.member for row in shown.up)
        if not is_up and not request.is_sysadmin(await server.tables.at(call.table_id)):
            raise Refusal("Only a SysAdmin, or whoever is up, can move the turn on.")
        if not shown.order:
            raise Refusal("Nobody has rolled yet. Wait for them, or press “Roll for the rest”.")
        order = list(shown.order.values())
        rank = (order.index(shown.up) + 1) % len(order) if shown.up else 0
        turn = Turn(turn.round + (rank == 0), order[rank][0].roller.character, turn.step + 1)
        await board.save(server, request, replace(call, turn=turn))
        return replace(shown, turn=turn)


async def _not_in_fight(server: GuildStore, call: Call, table: Table) -> list[Character]:
    present = {each.roller.character for each in call.called}
    npcs = await server.characters.npcs(table.id)
    return [npc for npc in npcs if npc.id not in present and calls.first_attempt(npc, call, table)]
