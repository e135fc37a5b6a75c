"""Who is in a group that a line names: the party, the enemies, or the copies of an NPC."""

from bot.rules.lines.targets import Targets
from bot.rules.text import names, plurals

PARTY, ENEMIES, BOTH_SIDES = "the party", "all enemies", "both sides"


def party(targets: Targets) -> list[str]:
    return [name for name, each in targets.items() if each.target.member and each.is_present]


def enemies(targets: Targets) -> list[str]:
    return [name for name, each in targets.items() if each.target.is_npc and each.is_present]


def sides(targets: Targets) -> dict[str, list[str]]:
    """Return each group that "everyone" could mean, by the words that name it."""
    players, npcs = party(targets), enemies(targets)
    return {ENEMIES: npcs, PARTY: players, BOTH_SIDES: [*players, *npcs]}


def all_named(typed: str, targets: Targets) -> tuple[str, list[str]]:
    """Find the numbered copies that a plural means or, with none, the one NPC of that name.

    While this channel has a fight, only those in it count.
    """
    kinds: dict[str, list[str]] = {}
    for name in targets:
        stem, _, number = name.rpartition(" ")
        kinds.setdefault(stem if number.isdecimal() else name, []).append(name)
    label, kind = f"all {typed.title()}", plurals.find(typed, kinds)
    if kind is None and plurals.find(typed, plurals.ENEMIES):
        return label, enemies(targets)
    if kind is None:
        begun = [each for each in names.starting(typed.removesuffix("s"), kinds) if kinds[each] != [each]]
        if len(begun) != 1 or len(typed) <= 2:
            return "", []
        label, kind = f"all {begun[0]}", begun[0]
    fighting = enemies(targets)
    return label, [name for name in kinds[kind] if name in fighting or not fighting]
