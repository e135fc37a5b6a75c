"""What a fight makes of a Check that is typed in its channel. None ever ends a turn."""

from bot.play import db
from bot.play.calls import answers, board
from bot.play.calls.answers import Attempt
from bot.play.fights import state
from bot.play.request import Request
from bot.play.rolls.saving import PreparedCheck
from bot.records.character import Character
from bot.records.prompt import Call
from bot.records.table import Table
from bot.store.guild import GuildStore


async def those_up(request: Request, table: Table) -> list[Character]:
    """Return whoever is up here, or else holding, and is the member's own or a SysAdmin's NPC."""
    async with db.reading(request) as server:
        fight = await server.fights.in_channel(request.channel, table.id)
        if fight is None:
            return []
        combat = await state.combat_of(server, fight)

    def is_theirs(character: Character) -> bool:
        return character.owner == request.member or (character.is_npc and request.is_sysadmin(table))

    return [*filter(is_theirs, combat.up)] or [*filter(is_theirs, combat.holding)]


async def roll_for_the_round(request: Request, table: Table, prepared: PreparedCheck) -> bool:
    """Roll an open Check as its character's for the round, if a LIMITLESS round is waiting for that."""
    if not table.game.rolls_each_round:
        return False
    async with db.reading(request) as server:
        if await _waiting_for(server, request, table, prepared) is None:
            return False
    async with db.changing(request) as server:
        if found := await _waiting_for(server, request, table, prepared):
            await answers.record_with_card(server, request, table, *found)
    return found is not None


async def _waiting_for(
    server: GuildStore, request: Request, table: Table, prepared: PreparedCheck
) -> tuple[Call, Attempt] | None:
    fight, character = await server.fights.in_channel(request.channel, table.id), prepared.roller.character
    if fight is None or character is None or character not in fight.turns.ids:
        return None
    call = await board.call_of(server, fight.call)
    waiting = state.yet_to_roll(await state.combat_of(server, fight), call, [])
    if all(each.id != character for each in waiting):
        return None
    approach = call.approach_taken(character, prepared.check.line)
    return None if approach is None else (call, Attempt(prepared, approach))
