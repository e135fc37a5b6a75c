"""A stored roll: its entry in the SysAdmins' log and its public part, kept in step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.request import Job, Request
from bot.play.rolls import copies
from bot.records.prompt import Call
from bot.records.roll import HiddenRoll, Roll
from bot.store.guild import GuildStore


async def original(server: GuildStore, id_: int) -> Roll | None:
    """Return a roll whole, with any difficulty that its public part lacks."""
    hidden = await server.hidden.get(id_)
    return hidden.roll if hidden else await server.rolls.get(id_)


async def originals(server: GuildStore, ids: Iterable[int]) -> list[Roll]:
    """Return those of some rolls that are still stored, whole and oldest first."""
    return list(filter(None, [await original(server, id_) for id_ in sorted(ids)]))


async def channel_of(server: GuildStore, roll: Roll) -> int:
    """Return the channel that a roll was revealed in, or else the one that it was made in."""
    public = await server.rolls.get(roll.id)
    return public.channel if public else roll.channel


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
    elif roll.is_against_npc:  # it has been amended to be, so its number is now a secret
        await save_hidden(server, HiddenRoll(roll, "hidden_difficulty"))
    else:
        await server.rolls.save(roll)
    await copies.redraw(server, job, roll.id)
    if isinstance(call := await server.prompts.get(roll.call), Call):
        await board.redraw(server, job, call)
    return hidden


async def save_corrected(server: GuildStore, request: Request, roll: Roll, positions: Sequence[int]) -> None:
    """Save a correction to some throws. If the roll is private, their players get its card again."""
    hidden = await save_changed(server, request, roll)
    if hidden and hidden.hiding == "private" and not hidden.revealed:
        readers = {roll.throws[at].roller.member for at in positions} if roll.call else {roll.by}
        card = copies.PrivateCard(roll.id, "amended")
        for member in filter(None, readers - {request.member}):
            await outbox.send_dm(server, request, roll.table_id, card, member)
