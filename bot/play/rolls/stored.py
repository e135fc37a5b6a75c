"""A stored roll: its entry in the SysAdmins' log and its public part, kept in step."""

from dataclasses import replace

from bot.play.request import Job
from bot.play.rolls import copies
from bot.records.roll import HiddenRoll, Roll
from bot.store.guild import GuildStore


async def original(server: GuildStore, id_: int) -> Roll | None:
    """Return a roll whole, with any difficulty that its public part lacks."""
    hidden = await server.hidden.get(id_)
    return hidden.roll if hidden else await server.rolls.get(id_)


async def save_hidden(server: GuildStore, hidden: HiddenRoll) -> None:
    """Save a hidden roll and as much of it as is public, which keeps the link to its own card."""
    await server.hidden.save(hidden)
    if public := hidden.public:
        earlier = await server.rolls.get(public.id)
        if earlier and earlier.was_hidden == public.was_hidden:
            public = replace(public, message=earlier.message)
        elif hidden.revealed:
            public = replace(public, message=None)
        await server.rolls.save(public)


async def save_changed(server: GuildStore, job: Job, roll: Roll) -> HiddenRoll | None:
    """Save a change to a roll and redraw its cards. Return its entry in the log as it was, if it has one."""
    hidden = await server.hidden.get(roll.id)
    if hidden:
        await save_hidden(server, replace(hidden, roll=roll))
    else:
        await server.rolls.save(roll)
    await copies.redraw(server, job, roll.id)
    return hidden
