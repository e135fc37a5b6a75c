"""The messages that show a roll: its public card, the SysAdmins' copies, and the roller's own."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from bot.play import db
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Job, Request
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow
from bot.records.roll import HiddenRoll, Roll
from bot.store import upkeep
from bot.store.guild import GuildStore
from bot.store.store import Store

_TOKEN_SECONDS = 15 * 60

Occasion = Literal["rolled", "rolled_for", "amended"]


@dataclass(frozen=True)
class AboutRoll(Subject):
    roll: int
    kept = True

    @property
    def about(self) -> int:
        return self.roll


@dataclass(frozen=True)
class RollCard(AboutRoll, kind="roll_card"):
    """A roll's own card in the channel."""

    async def load(self, server: GuildStore, _row: OutboxRow) -> object | None:
        return await server.rolls.get(self.roll)

    async def posted(self, server: GuildStore, _job: Job, message: int) -> None:
        await server.rolls.link(self.roll, message)

    async def not_edited(self, server: GuildStore, job: Job, row: OutboxRow) -> None:
        """Show the card again as an answer, which takes no permission."""
        if isinstance(job, Request) and job.channel == row.channel:
            await outbox.follow_up(server, job, row.table_id, RollCard(self.roll))

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't post a roll's card, though the roll is in /history: {cause}"]


@dataclass(frozen=True)
class HiddenCard(AboutRoll, kind="hidden_card"):
    """A hidden roll, for one SysAdmin."""

    if_undelivered = "wait"

    async def load(self, server: GuildStore, row: OutboxRow) -> Secret[HiddenRoll] | None:
        hidden, table = await server.hidden.get(self.roll), await server.tables.at(row.table_id)
        return Secret(hidden, table.sysadmins) if hidden else None

    def failure(self, _cause: str) -> list[str]:
        return []  # its reader has left the server, and the other SysAdmins have their own copies


class OwnRoll(NamedTuple):
    roll: Roll
    occasion: Occasion


@dataclass(frozen=True)
class PrivateCard(AboutRoll, kind="private_card"):
    """One member's part of a roll that only they and the SysAdmins see."""

    occasion: Occasion = "rolled"
    if_undelivered = "wait"

    async def load(self, server: GuildStore, row: OutboxRow) -> Secret[OwnRoll] | None:
        hidden = await server.hidden.get(self.roll)
        if hidden is None or hidden.hiding != "private":
            return None
        seen = hidden.for_players
        if seen.kind != "party":
            return Secret(OwnRoll(seen, self.occasion), filter(None, (seen.by, seen.throws[0].roller.member)))
        own = tuple(throw for throw in seen.throws if throw.roller.member == row.member)
        part = OwnRoll(replace(seen, throws=own, kind="party" if len(own) > 1 else "single"), self.occasion)
        return Secret(part, [row.member]) if own and row.member else None

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't send a player their private result, which is in /gm log: {cause}"]


async def redraw(server: GuildStore, job: Job, id_: int) -> None:
    """Owe an edit to every card that shows a roll."""
    roll = await server.rolls.get(id_)
    if roll and (roll.was_hidden or not roll.call):
        await outbox.redraw(server, job, roll.table_id, RollCard(id_), roll.channel, roll.message)
    else:
        await outbox.redraw_copies(server, job, id_)


def link(request: Request, roll: Roll, message: int) -> None:
    """Record which message shows an open roll that needed no outbox row."""
    db.store(request).link(roll, message)


async def owe_card(request: Request, roll: Roll) -> None:
    """Hand an open roll's card to the outbox, when it could not be shown in one quick answer."""
    if roll.message is None:
        async with db.writing(request) as server:
            await _owe_card(server, request, roll, request.token)


async def recover(store: Store, shards: upkeep.Shards, now: int) -> None:
    """Owe the cards of open rolls that were saved just before the process died.

    Only a token that is still valid can tell whether a card arrived. Older rolls are left to the history.
    """
    for guild, found in groupby(await upkeep.unshown_rolls(store.database, shards), key=lambda each: each[0]):
        job = Job(_store=store, guild=guild, now=now)
        async with db.writing(job) as server:
            for _, id_, token in found:
                roll = await server.rolls.get(id_)
                if roll and now - roll.at < _TOKEN_SECONDS:
                    await _owe_card(server, job, roll, token)
                else:
                    await server.rolls.link(id_, None)


async def _owe_card(server: GuildStore, job: Job, roll: Roll, token: str) -> None:
    await server.rolls.link(roll.id, None)
    if await server.outbox.get(roll.id) is None:
        row = outbox.new_row(job, roll.table_id, RollCard(roll.id), roll.channel)
        await outbox.owe(server, job, replace(row, id=roll.id, token=token))
