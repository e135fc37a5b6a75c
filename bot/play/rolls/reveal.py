"""Reveal: making a hidden roll public, once, where players can see it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale
from bot.play.request import Job, Request
from bot.play.rolls import log, stored
from bot.play.rolls.copies import HiddenCard, RollCard
from bot.records.prompt import Call
from bot.records.roll import HiddenRoll, Roll
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore

_MOST_CHANNELS = 8


@dataclass(frozen=True)
class RevealedCard(RollCard, kind="revealed_card"):
    async def posted(self, server: GuildStore, job: Job, message: int) -> None:
        """Have the other copies say that it is revealed only once that is so."""
        await super().posted(server, job, message)
        if hidden := await server.hidden.get(self.roll):
            await _redraw(server, job, hidden)

    async def abandoned(self, server: GuildStore, job: Job) -> None:
        if hidden := await server.hidden.get(self.roll):
            await server.rolls.erase(self.roll)
            await stored.save_hidden(server, replace(hidden, revealed=False, revealed_in=None))
            await _redraw(server, job, hidden)

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't post the Reveal, so the roll is still hidden: {cause}"]


class WhereToReveal(NamedTuple):
    """The question for a Reveal that was pressed elsewhere, or that no player would see."""

    roll: int
    guild: int
    rolled_in: int
    is_unseen: bool  # no player can read the channel that it was rolled in
    here: int | None  # if that is another channel, and players can read it
    others: dict[int, str]  # where else they play, by name


async def reveal(request: Request, id_: int, channel: int | None = None) -> WhereToReveal | None:
    """Make a roll public in `channel`. With none, use the roll's own, or ask if that is in any doubt."""
    async with db.reading(request) as server:
        roll = _still_hidden(await log.load(server, request, id_)).roll
    if channel is None:
        if question := await _question(request, roll):
            return question
        channel = roll.channel
    elif channel not in (roll.channel, request.channel) and channel not in await _played_in(request, roll):
        raise Refusal("The table no longer plays in that channel. Press Reveal again.")
    async with db.changing(request) as server:
        hidden = _still_hidden(await log.load(server, request, id_))
        roll = hidden.roll
        if earlier := await server.rolls.get(id_):  # its link, in case this Reveal has to be taken back
            roll = replace(roll, message=earlier.message)
        parent = request.parent if channel == request.channel else None
        moved_to = None if channel == roll.channel else (channel, parent)
        await stored.save_hidden(server, replace(hidden, roll=roll, revealed=True, revealed_in=moved_to))
        await outbox.post(server, request, roll.table_id, RevealedCard(id_), channel)
    return None


def _still_hidden(hidden: HiddenRoll) -> HiddenRoll:
    if hidden.revealed:
        why = "That roll has already been revealed. It is in /history."
        raise Stale(why, HiddenCard(hidden.roll.id), hidden.roll.table_id)
    return hidden


async def _question(request: Request, roll: Roll) -> WhereToReveal | None:
    here = None if request.in_dm or request.channel == roll.channel else request.channel
    players = await _players(request, roll)
    if not players:
        return (
            WhereToReveal(roll.id, roll.guild, roll.channel, is_unseen=False, here=here, others={})
            if here
            else None
        )
    own = roll.parent or roll.channel
    beside = [request.parent or here] if here else []
    seen = await request.directory.read_by_any([own, *beside], players)
    if own in seen and here is None:
        return None
    others = {}
    if own not in seen:
        found = await request.directory.read_by_any(await _played_in(request, roll), players)
        others = {id_: name for id_, name in found.items() if name and id_ != here}
    is_seen_here = any(each in seen for each in beside)
    return WhereToReveal(
        roll.id,
        roll.guild,
        roll.channel,
        is_unseen=own not in seen,
        here=here if is_seen_here else None,
        others=others,
    )


async def _players(request: Request, roll: Roll) -> set[int]:
    """Return the members that a Reveal is for: the party's, and whoever rolled."""
    async with db.reading(request) as server:
        table = await server.tables.at(roll.table_id)
        members = [each.owner for each in await server.listing.party(table)]
    members += [throw.roller.member for throw in roll.throws]
    return {member for member in members if member and member not in table.sysadmins}


async def _played_in(request: Request, roll: Roll) -> list[int]:
    """Return a few channels in which the table's players joined, or have lately rolled in the open."""
    async with db.reading(request) as server:
        rolled = await server.rolls.recent_channels(roll.table_id)
        joined = await server.tables.joined_in(roll.table_id)
    return list(dict.fromkeys([*joined, *rolled]))[:_MOST_CHANNELS]


async def _redraw(server: GuildStore, job: Job, hidden: HiddenRoll) -> None:
    await outbox.redraw_copies(server, job, hidden.roll.id)
    if isinstance(call := await server.prompts.get(hidden.roll.call), Call):
        await board.redraw(server, job, call)
