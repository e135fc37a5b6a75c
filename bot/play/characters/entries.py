"""Applying typed entries to the characters that a command names: to all of them, or to none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.play.characters import access, changes
from bot.play.request import Request
from bot.play.status import timers
from bot.records.character import Character
from bot.records.table import MemberState, Table
from bot.rules import limits
from bot.rules.dice import rolling
from bot.rules.refusal import located
from bot.rules.sheets import editor
from bot.rules.sheets.differences import NONE_CUT_OFF
from bot.rules.sheets.occasion import Occasion
from bot.rules.sheets.sorting import Hint
from bot.rules.sheets.status import HEALTH
from bot.rules.text import names
from bot.store.guild import GuildStore


class Applied(NamedTuple):
    before: Character
    after: Character
    rolled: tuple[rolling.Result, ...] = ()
    remark: str = ""
    cut_off: Mapping[str, int] = NONE_CUT_OFF
    lacking: tuple[str, ...] = ()  # the counters whose changes were skipped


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
    several = [each.sheet for each in chosen] if len(chosen) > 1 else []
    rollable = names.distinct(name for sheet in several for name in sheet.rollable())
    counters = names.distinct(each.name for sheet in several for each in sheet.counters)
    if any(map(state.table.health_of, several)):
        counters.append(HEALTH[0])  # whatever it is called
    applied = []
    for before in chosen:
        occasion = Occasion(
            hint=hint,
            die=request.die,
            rounds=rounds,
            late_in=late.get(before.id),
            health=state.table.health,
            id=request.id,
            scopes=rollable,
            counters=counters,
        )
        with located(before.name if len(chosen) > 1 else ""):
            sheet, rolled, remark, cut_off, lacking = editor.edit(before.sheet, text, occasion)
        applied.append(Applied(before, replace(before, sheet=sheet), rolled, remark, cut_off, lacking))
    return applied


async def save(server: GuildStore, request: Request, table: Table, applied: Sequence[Applied]) -> None:
    pairs = [(each.before, each.after) for each in applied]
    cut_off = {each.before.id: each.cut_off for each in applied}
    await changes.save_all(server, request, changes.plan(request, table, pairs, cut_off))
