"""Who "the party" is in one channel or thread, and who else can be named there."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol

from bot.records.character import Character, Listed, Named
from bot.records.table import Table
from bot.store.guild import GuildStore


class Company(NamedTuple, Generic[Named]):
    present: list[Named]  # the players' characters in its fight, or else those who are `in_scene`
    in_scene: list[Named]  # with no scene set, the whole party
    everyone: list[Named]  # those, the rest of the party, and any in the table's other scenes and fights
    has_scene: bool
    npcs: set[int]  # those in its fight, since its readers may not know of another


class _Source(Protocol[Named]):
    async def party(self, table: Table) -> list[Named]: ...

    async def ever_in_party(self, table: Table) -> list[Named]: ...


async def listed(server: GuildStore, table: Table, channel: int | None = None) -> Company[Listed]:
    return await _company(server.listing, server, table, channel)


async def loaded(server: GuildStore, table: Table, channel: int | None = None) -> Company[Character]:
    return await _company(server.characters, server, table, channel)


async def _company(
    source: _Source[Named], server: GuildStore, table: Table, channel: int | None
) -> Company[Named]:
    party = await source.party(table)
    scenes: dict[int, list[int]] = await server.scenes.at(table.id)
    fights: dict[int, list[int]] = {
        fight.channel: [each.id for each in fight.turns.order if not each.is_away]
        for fight in await server.fights.every()
        if fight.table_id == table.id
    }
    everyone: list[Named] = list(party)
    placed = {id_ for ids in (*scenes.values(), *fights.values()) for id_ in ids}
    if others := placed - {each.id for each in party}:
        everyone += [each for each in await source.ever_in_party(table) if each.id in others]

    in_scene: list[Named] = _among(everyone, scenes[channel]) if channel in scenes else []
    fighting = _among(everyone, fights[channel]) if channel in fights else []
    present: list[Named] = fighting or in_scene or party
    nearest_first: dict[int, Named] = {each.id: each for each in in_scene + present + everyone}
    return Company(
        present=present,
        in_scene=in_scene or party,
        everyone=list(nearest_first.values()),
        has_scene=bool(in_scene),
        npcs=set(fights[channel]) - nearest_first.keys() if channel in fights else set(),
    )


def _among(characters: Sequence[Named], ids: Sequence[int]) -> list[Named]:
    return [each for each in characters if each.id in ids]
