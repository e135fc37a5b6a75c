"""Applying typed entries to the characters that a command names: to all of them, or to none."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.characters import access
from bot.play.request import Request
from bot.play.status import timers
from bot.records.character import Character
from bot.records.table import MemberState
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
    late = await timers.rounds_under_way(server, state.table)
    applied = []
    for before in chosen:
        occasion = editor.Occasion(
            hint=hint,
            die=request.die,
            rounds=rounds,
            late_in=late.get(before.id),
            health=state.table.health,
            id=request.id,
        )
        with located(before.name if len(chosen) > 1 else ""):
            sheet, rolled, remark = editor.edit(before.sheet, text, occasion)
        applied.append(Applied(before, replace(before, sheet=sheet), rolled, remark))
    return applied
