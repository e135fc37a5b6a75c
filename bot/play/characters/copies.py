"""An NPC and its copies share a sheet, and never a status."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records.character import Character
from bot.rules import any_sheet
from bot.rules.games import Sheet
from bot.rules.sheets import status
from bot.store.guild import GuildStore


async def sharing(
    server: GuildStore, edits: Sequence[tuple[Character, Character]], being_saved: Sequence[Character]
) -> list[Character]:
    """Return the others that some edits change, as they are to be saved after those."""
    npcs = sorted((pair for pair in edits if pair[1].is_npc), key=lambda pair: pair[1].copy_of is None)
    by_original = {after.copy_of or after.id: (before, after) for before, after in npcs}  # its own edit wins
    originals = await server.characters.originals() if by_original else set()
    at_hand = {each.id: each for each in being_saved}
    changed = []
    for original in originals.intersection(by_original):
        before, after = by_original[original]
        for stored in await server.characters.sharing_a_sheet(original):
            other = at_hand.get(stored.id, stored)
            if other.id == after.id or other.sheet.rules != after.sheet.rules:
                continue
            sheet = any_sheet.with_counters_of(after.sheet, other.sheet)
            if after.copy_of is None:
                sheet = _with_counters_edited(sheet, before.sheet, after.sheet)
            if sheet != other.sheet:
                changed.append(replace(other, sheet=sheet, version=other.version + 1))
    return changed


def _with_counters_edited(copy: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """Give a copy the counters and maximums that its original has gained or lost.

    It keeps any of its own, and any whose present value the edit would wipe out.
    """
    old, new = any_sheet.fresh(before).counters, any_sheet.fresh(after).counters
    removed = [each for each in old if not status.named(each.name, new)]
    counters = tuple(each for each in copy.counters if each not in removed)
    for each in (each for each in new if each not in old):
        own = status.named(each.name, counters)
        if own is None or own == own.fresh or each.maximum is None or own.value < each.maximum:
            counters = status.with_one(counters, status.redefined(own, each))
    return replace(copy, counters=counters)
