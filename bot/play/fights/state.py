"""Loading and saving a fight."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.play.messages import outbox
from bot.play.messages.outbox import Stale
from bot.play.request import Job, Request
from bot.records.character import Character
from bot.records.fight import Fight
from bot.records.prompt import Call
from bot.records.table import Table
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


class Combat(NamedTuple):
    """A fight, and those of its characters that are neither deleted nor away, in order."""

    fight: Fight
    table: Table
    characters: dict[int, Character]
    down: frozenset[int]  # those whose health is 0

    @property
    def idle(self) -> set[int]:
        """The NPCs that are down, which take no turn. A player's character keeps its own."""
        return {id_ for id_ in self.down if self.characters[id_].is_npc}

    @property
    def up(self) -> list[Character]:
        return self._able(self.fight.turns.up)

    @property
    def holding(self) -> list[Character]:
        return self._able(self.fight.turns.holding)

    @property
    def players(self) -> list[Character]:
        return [each for each in self.characters.values() if not each.is_npc]

    @property
    def barred(self) -> set[int]:
        """Those who can't roll for a place: the removed and, where that is the turn, any who miss it."""
        turns = self.fight.turns
        missing = {*turns.sitting_out, *turns.finished} if self.table.game.rolls_each_round else ()
        return {*turns.left, *missing}

    @property
    def unrolled(self) -> list[Character]:
        """The players' characters in the fight that have yet to roll for a place."""
        ids = {each.id for each in self.fight.turns.order if each.score is None} - self.barred
        return [each for each in self.players if each.id in ids]

    @property
    def waited_for(self) -> list[Character]:
        """The players' characters that are up or, before a round begins, have yet to roll."""
        return [each for each in self.up if not each.is_npc] if self.fight.turns.up else self.unrolled

    @property
    def is_decided(self) -> bool:
        """Whether all of one side are down."""
        players = {each.id for each in self.players}
        return any(side and side <= self.down for side in (players, self.characters.keys() - players))

    @property
    def can_go_on(self) -> bool:
        """Whether anyone is left to take a turn, in this round or the next."""
        if self.table.game.rolls_each_round:
            return bool(self.players)
        return bool(self.fight.turns.groups(without=self.idle))

    @property
    def joined_down(self) -> list[Character]:
        """The NPCs that came with no health left, and still have none."""
        idle = self.idle
        return [self.characters[id_] for id_ in dict.fromkeys(self.fight.joined_down) if id_ in idle]

    def _able(self, ids: Collection[int]) -> list[Character]:
        idle = self.idle
        return [each for id_, each in self.characters.items() if id_ in ids and id_ not in idle]


async def load(server: GuildStore, id_: int) -> Combat:
    """Load the fight behind a button, which holds its id or its call's."""
    fight = await server.fights.get(id_)
    if fight is None and isinstance(call := await server.prompts.get(id_), Call):
        fight = await server.fights.get(call.fight)
    if fight is None:
        raise Stale("That fight is over. A SysAdmin can start another with /gm initiative.")
    return await combat_of(server, fight)


async def load_for_sysadmin(server: GuildStore, request: Request, id_: int) -> Combat:
    combat = await load(server, id_)
    request.require_sysadmin(combat.table)
    return combat


async def combat_of(server: GuildStore, fight: Fight) -> Combat:
    table = await server.tables.at(fight.table_id)
    stored = await server.characters.among(fight.turns.ids)
    found = {each.id: each for each in stored if each.sheet.rules == table.rules}
    turns = fight.turns.without([id_ for id_ in fight.turns.ids if id_ not in found])
    characters = {each.id: found[each.id] for each in turns.order if not each.is_away}
    down = frozenset(id_ for id_, each in characters.items() if table.is_down(each))
    return Combat(replace(fight, turns=turns), table, characters, down)


async def those_with(server: GuildStore, characters: Collection[int]) -> list[Fight]:
    """Return each fight that one of these characters is in."""
    return [each for each in await server.fights.every() if not set(characters).isdisjoint(each.turns.ids)]


async def save(server: GuildStore, job: Job, fight: Fight) -> None:
    """Save a change to a fight, and owe its messages an edit."""
    await server.fights.save(fight, job.now)
    await redraw(server, job, fight)


async def redraw(server: GuildStore, job: Job, fight: Fight) -> None:
    await outbox.redraw_copies(server, job, fight.id)
    if not fight.turns.up:
        await outbox.redraw_copies(server, job, fight.call)


def yet_to_roll(combat: Combat, call: Call, party: Sequence[Character]) -> list[Character]:
    """Return the players' characters that may roll for a place: those in the fight, and then latecomers.

    A member who has switched character fights on with the first, unless a SysAdmin adds the second.
    """
    barred = {*combat.barred, *(each.roller.character for each in call.called if each.roll)}
    beside = {each.id for each in party if each.is_companion}
    seated = {each.owner for each in combat.players if each.id not in beside}
    outside = (each for each in party if each.id not in combat.fight.turns.ids)
    latecomers = [each for each in outside if each.is_companion or each.owner not in seated]
    return [each for each in (*combat.players, *latecomers) if each.id not in barred]


def check_not_sidelined(combat: Combat, own: Sequence[Character]) -> None:
    """Tell a member who has nobody to act for why that is, if one of theirs is removed or surprised."""
    turns = combat.fight.turns
    for each in own:
        if each.id in turns.left:
            raise Refusal(
                f"{each.name} is out of this fight. Only a SysAdmin can bring them back, with Manage."
            )
        if each.id in turns.sitting_out and (turns.up or combat.table.game.rolls_each_round):
            raise Refusal(f"{each.name} is surprised, and misses the first round. /check rolls at any time.")
        if each.id in combat.barred and each.id in turns.those_who("passed"):
            raise Refusal(f"{each.name}'s time for this round has run out. /check rolls at any time.")
