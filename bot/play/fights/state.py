"""Loading and saving a fight, and what everyone may know of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject
from bot.play.request import Job, Request
from bot.records.character import Character
from bot.records.fight import Fight
from bot.records.outbox import OutboxRow
from bot.records.prompt import Call
from bot.records.roll import Throw
from bot.records.table import Table
from bot.rules.sheets.status import Condition, Counter
from bot.store.guild import GuildStore


class Scene(NamedTuple):
    """A fight without anyone who has since been deleted or left the party, and its characters in order."""

    fight: Fight
    table: Table
    characters: dict[int, Character]

    @property
    def up(self) -> list[Character]:
        return [each for id_, each in self.characters.items() if id_ in self.fight.turns.up]

    @property
    def joined_down(self) -> list[Character]:
        """The NPCs that came with no health left, and still have none."""
        joined = (each for id_, each in self.characters.items() if id_ in self.fight.joined_down)
        return [each for each in joined if each.is_npc and self.table.is_down(each)]


class Standing(NamedTuple):
    """One combatant, as the players see it. An NPC's counters are never in it."""

    name: str
    member: int | None
    score: int | None
    is_up: bool
    has_acted: bool
    counters: Sequence[Counter]
    health: Counter | None
    conditions: Sequence[Condition]
    throw: Throw | None  # in LIMITLESS, this round's Check


class TurnOrder(NamedTuple):
    fight: int
    round: int
    step: int
    standings: list[Standing]
    ended: list[tuple[str, str]]  # each character's name, and the condition of theirs that has just run out


class PastTurn(NamedTuple):
    round: int
    names: list[str]
    is_last: bool


@dataclass(frozen=True)
class TurnCard(Subject, kind="turn_card"):
    """The fight's board while its turn lasts, and afterwards one line."""

    fight: int
    step: int
    round: int
    up: tuple[int, ...]

    @classmethod
    def of(cls, fight: Fight) -> "TurnCard":
        return cls(fight.id, fight.step, fight.turns.round, fight.turns.up)

    @property
    def about(self) -> int:
        return self.fight

    async def load(self, server: GuildStore, _row: OutboxRow) -> TurnOrder | PastTurn:
        fight = await server.fights.get(self.fight)
        if fight and fight.step == self.step:
            return await turn_order(server, await scene_of(server, fight))
        return PastTurn(
            self.round, [each.name for each in await server.characters.among(self.up)], is_last=fight is None
        )

    def is_kept(self, shown: object) -> bool:
        return isinstance(shown, TurnOrder)

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't post whose turn it is, though /gm initiative can show it: {cause}"]


async def load(server: GuildStore, id_: int) -> Scene:
    """Load the fight behind a button, which holds its id or its call's."""
    fight = await server.fights.get(id_)
    if fight is None and isinstance(call := await server.prompts.get(id_), Call):
        fight = await server.fights.get(call.fight)
    if fight is None:
        raise Stale("That fight is over. A SysAdmin can start another with /gm initiative.")
    return await scene_of(server, fight)


async def load_for_sysadmin(server: GuildStore, request: Request, id_: int) -> Scene:
    scene = await load(server, id_)
    request.require_sysadmin(scene.table)
    return scene


async def scene_of(server: GuildStore, fight: Fight) -> Scene:
    table = await server.tables.at(fight.table_id)
    present = {each.id: each for each in await server.characters.party(table)}
    others = await server.characters.among([id_ for id_ in fight.turns.ids if id_ not in present])
    present |= {each.id: each for each in others if each.is_npc}
    turns = fight.turns.without([id_ for id_ in fight.turns.ids if id_ not in present])
    return Scene(replace(fight, turns=turns), table, {id_: present[id_] for id_ in turns.ids})


async def save(server: GuildStore, job: Job, fight: Fight) -> None:
    """Save a change to a fight, and owe its board an edit."""
    await server.fights.save(fight, job.now)
    await _redraw(server, job, fight)


async def redraw_those_with(
    server: GuildStore, job: Job, characters: Collection[int], *, but: int | None = None
) -> None:
    """Owe an edit to the board of each fight that one of these characters is in."""
    for fight in await server.fights.every():
        if fight.id != but and not set(characters).isdisjoint(fight.turns.ids):
            await _redraw(server, job, fight)


async def _redraw(server: GuildStore, job: Job, fight: Fight) -> None:
    await outbox.redraw_copies(server, job, fight.id if fight.turns.up else fight.call)


async def turn_order(server: GuildStore, scene: Scene) -> TurnOrder:
    fight, turns = scene.fight, scene.fight.turns
    call = await server.prompts.get(fight.call) if scene.table.game.rolls_each_round else None
    rolls = (
        await server.rolls.among({each.roll for each in call.called if each.roll})
        if isinstance(call, Call)
        else []
    )
    throws = {
        each.roller.character: each for roll in rolls for each in roll.shown_throws() if not each.voided_by
    }
    standings = [
        Standing(
            name=each.name,
            member=each.owner,
            score=combatant.score,
            is_up=each.id in turns.up,
            has_acted=each.id in turns.done and each.id not in turns.up,
            counters=() if each.is_npc else each.sheet.counters,
            health=None if each.is_npc else scene.table.health_of(each.sheet),
            conditions=each.sheet.conditions,
            throw=throws.get(each.id),
        )
        for combatant, each in zip(turns.order, scene.characters.values(), strict=True)
    ]
    ended = [
        (scene.characters[each.character].name, each.name)
        for each in fight.ended
        if each.character in scene.characters
    ]
    return TurnOrder(fight.id, turns.round, fight.step, standings, ended)
