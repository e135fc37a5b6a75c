"""Whom a line is likely to be meant for in a fight, and pointing it at them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.play.fights.state import Combat
from bot.play.rolls import naming
from bot.records.character import Character
from bot.rules import games, limits


class Choices(NamedTuple):
    likely: list[Character]
    every: list[Character]  # the likely first


def choices(combat: Combat, actor: Character, check: games.Check, last_target: int | None) -> Choices:
    """Return the allies for healing, most hurt first, or else the enemies who aren't down."""
    everyone, kinds = list(combat.characters.values()), _kinds(check)
    allies = [each for each in everyone if each.is_npc == actor.is_npc]
    enemies = [each for each in everyone if each.is_npc != actor.is_npc]
    if "healing" in kinds and "damage" not in kinds:
        allies.sort(key=lambda each: _share_of_health(combat, each))
        return Choices(allies, [*allies, *enemies])
    standing = [each for each in enemies if each.id not in combat.down]
    standing.sort(key=lambda each: each.id != last_target)
    fallen = [each for each in enemies if each.id in combat.down]
    if kinds == {"condition"}:  # which may be a curse or a blessing
        return Choices([*standing, *allies], [*standing, *allies, *fallen])
    others = [each for each in allies if each.id != actor.id and combat.table.game.players_are_targets]
    return Choices(standing, [*standing, *fallen, *others])


def directed_at(targets: Sequence[Character], check: games.Check, actor: Character) -> games.Line:
    """Aim a line. One that heals, or helps allies, is given to them at its own difficulty."""
    limits.at_most("targets", targets, limits.TARGETS)
    line, kinds = check.line, _kinds(check)
    candidates = [naming.candidate(each.name, each.listed) for each in targets]
    are_allies = all(each.is_npc == actor.is_npc for each in targets)
    if "damage" not in kinds and ("healing" in kinds or ("condition" in kinds and are_allies)):
        return replace(line, sequel=replace(line.sequel, on=tuple(each.target for each in candidates)))
    return line.aimed(candidates)


def _kinds(check: games.Check) -> set[str]:
    return {each.kind for each in check.sequel.clause("then")}


def _share_of_health(combat: Combat, character: Character) -> float:
    health = combat.table.health_of(character.sheet)
    return health.value / health.maximum if health and health.maximum else 1
