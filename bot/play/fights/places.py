"""A place in a fight belongs to the character. While that is out of the party, the place waits for it."""

from collections.abc import Collection
from dataclasses import replace

from bot.play.fights import state, taking
from bot.play.request import Job
from bot.store.guild import GuildStore


async def set_away(
    server: GuildStore, job: Job, characters: Collection[int], table_id: int | None, *, is_away: bool
) -> None:
    """Mark characters as away or back, in the fights of one table or, with None, of all."""
    for fight in await state.those_with(server, characters):
        if table_id in (None, fight.table_id):
            turns = fight.turns.with_away(characters, is_away=is_away)
            await taking.settle(server, job, replace(fight, turns=turns))


async def drop_members(server: GuildStore, job: Job, members: Collection[int]) -> None:
    """Take members who have left the server out of every party and fight."""
    await server.tables.remove_members(members)
    theirs = [each.id for member in members for each in await server.listing.owned_by(member)]
    await set_away(server, job, theirs, None, is_away=True)
