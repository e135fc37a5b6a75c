"""Initiative: a call whose board keeps a turn order."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.calls import answers, board, calls
from bot.play.calls.board import Board, board_of, call_of
from bot.play.calls.calls import CallInput
from bot.play.characters import access
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject
from bot.play.request import Request
from bot.play.secret import Secret
from bot.play.tables import party
from bot.records.character import Character
from bot.records.outbox import OutboxRow
from bot.records.prompt import Call, Turn
from bot.records.table import Table
from bot.rules import games
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


class NpcPicker(NamedTuple):
    """The NPCs that could still join. None does unasked, since the board would show them to players."""

    call: int
    npcs: list[Character]


class WhoseTurn(NamedTuple):
    board: Board
    is_current: bool


@dataclass(frozen=True)
class TurnCard(Subject, kind="turn_card"):
    """Says who is up. Once that turn is over, it loses its Next button."""

    call: int
    turn: Turn

    @property
    def about(self) -> int:
        return self.call

    async def load(self, server: GuildStore, _row: OutboxRow) -> WhoseTurn | None:
        call = await server.prompts.get(self.call)
        if not isinstance(call, Call):
            return None
        shown = await board_of(server, replace(call, turn=self.turn))
        return WhoseTurn(shown, call.turn == self.turn and not call.closed)

    def is_kept(self, shown: object) -> bool:
        return isinstance(shown, WhoseTurn) and shown.is_current

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't say whose turn it is, though the board does: {cause}"]


async def start(request: Request, what: str | None) -> int:
    """Call for initiative, and return the call's id."""
    await party.drop_departed(request)
    async with db.changing(request) as server:
        table = await request.sysadmin_table(server)
        members = await server.characters.party(table)
        what = what or "; ".join(games.initiative_choices(table.rules, [each.sheet for each in members]))
        call = await calls.new_call(server, request, table, CallInput(what), members)
        await calls.save_new(server, request, replace(call, turn=Turn()))
        return call.id


async def npc_picker(request: Request, id_: int) -> Secret[NpcPicker]:
    async with db.reading(request) as server:
        call, table = await board.open_call_for_sysadmin(server, request, id_)
        return Secret(NpcPicker(id_, await _not_in_fight(server, call, table)), table.sysadmins)


async def add_npcs(request: Request, id_: int, chosen: Collection[int]) -> None:
    async with db.changing(request) as server:
        call, table = await board.open_call_for_sysadmin(server, request, id_)
        available = await _not_in_fight(server, call, table)
        npcs = [access.by_id(npc, available) for npc in chosen]
        if table.rules == "limitless":
            await board.save(
                server, request, replace(call, listed=(*call.listed, *map(access.as_roller, npcs)))
            )
        else:
            attempts = (answers.first_attempt(npc, call, table) for npc in npcs)
            await answers.record(server, request, table, call, list(filter(None, attempts)))


async def next_turn(request: Request, id_: int, step: int) -> None:
    """Move on, at the word of a SysAdmin or of whoever is up."""
    async with db.changing(request) as server:
        call = await call_of(server, id_)
        shown, turn = await board_of(server, call), call.turn or Turn()
        on_board = request.message == (call.message or request.message)
        if call.closed or step != turn.step:
            why = (
                "That initiative is closed."
                if call.closed
                else "The turn has already moved on. Use the newest Next button."
            )
            raise board.stale(call, why) if on_board else Stale(why)
        is_up = request.member in (row.roller.member for row in shown.up)
        if not is_up and not request.is_sysadmin(await server.tables.at(call.table_id)):
            raise Refusal("Only a SysAdmin, or whoever is up, can move the turn on.")
        if not shown.order:
            raise Refusal("Nobody has rolled yet. Wait for them, or press “Roll for the rest”.")
        order = list(shown.order.values())
        rank = (order.index(shown.up) + 1) % len(order) if shown.up else 0
        moved = Turn(turn.round + (rank == 0), order[rank][0].roller.character, turn.step + 1)
        if not on_board:
            await outbox.redraw(
                server, request, call.table_id, TurnCard(id_, turn), request.channel, request.message
            )
        await board.save(server, request, replace(call, turn=moved))
        await outbox.answer(server, request, call.table_id, TurnCard(id_, moved))


async def _not_in_fight(server: GuildStore, call: Call, table: Table) -> list[Character]:
    present = {each.character for each in (*(called.roller for called in call.called), *call.listed)}
    npcs = [npc for npc in await server.characters.npcs(table.id) if npc.id not in present]
    return [npc for npc in npcs if table.rules == "limitless" or answers.first_attempt(npc, call, table)]
