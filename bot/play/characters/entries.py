"""Applying typed entries to the characters that a command names: to all of them, or to none."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.characters import access
from bot.play.request import Request
from bot.records.character import Character
from bot.records.table import MemberState, Table
from bot.rules import limits
from bot.rules.dice import rolling
from bot.rules.refusal import located
from bot.rules.sheets import editor
from bot.rules.sheets.sorting import Hint
from bot.store.guild import GuildStore


class Applied(NamedTuple):
    before: Character
    after: Character
    rolled: tuple[rolling.Result, ...] = ()
    remark: str = ""


async def apply(
    server: GuildStore,
    request: Request,
    state: MemberState,
    text: str,
    character: str | None,
    *,
    hint: Hint,
    rounds: int | None = None,
) -> list[Applied]:
    """Return each character as the entries leave it. Nothing is saved yet."""
    if rounds is not None:
        limits.within("Rounds", rounds, 1, limits.ROUNDS)
    chosen = await access.several_to_edit(server, request, state, character)
    late = await _past_their_turn(server, state.table)
    applied = []
    for before in chosen:
        occasion = editor.Occasion(hint=hint, die=request.die, rounds=rounds, is_late=before.id in late)
        with located(before.name if len(chosen) > 1 else ""):
            sheet, rolled, remark = editor.edit(before.sheet, text, occasion)
        applied.append(Applied(before, replace(before, sheet=sheet), rolled, remark))
    return applied


async def _past_their_turn(server: GuildStore, table: Table) -> set[int]:
    """Return the combatants who have had this round, so that it won't count against a new condition."""
    every = [fight.turns for fight in await server.fights.every() if fight.table_id == table.id]
    if table.game.rolls_each_round:
        return {each.id for turns in every for each in turns.order if each.score is not None}
    return {id_ for turns in every for id_ in turns.done}
