"""Tell: what players learn from a hidden roll, true or false."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access, company
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Job, Request
from bot.play.rolls import log
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow
from bot.records.roll import Roll, Roller
from bot.rules import limits
from bot.rules.dice import rolling
from bot.rules.refusal import Refusal, listed
from bot.rules.system.contest import prevails
from bot.store.guild import GuildStore


class Recipients(NamedTuple):
    """Who could be told about a roll, and who is unless the SysAdmin chooses otherwise."""

    roll: Roll
    possible: list[Roller]
    usual: list[Roller]


@dataclass(frozen=True)
class Telling(Subject, kind="telling"):
    """A Tell. Its card shows nothing of the roll, so a lie looks like the truth."""

    roll: int
    to: str
    words: str
    channel: int
    if_undelivered = "wait"

    async def load(self, _server: GuildStore, row: OutboxRow) -> Secret["Telling"]:
        return Secret(self, [row.member] if row.member else [])

    async def posted(self, server: GuildStore, _job: Job, _message: int) -> None:
        if hidden := await server.hidden.get(self.roll):
            await server.hidden.save(replace(hidden, told=True))

    def failure(self, cause: str) -> list[str]:
        return [
            f"I couldn't reach {self.to}: {cause} Pass this on yourself:",
            *self.words.strip().splitlines(),
        ]


async def recipients(request: Request, id_: int) -> tuple[Secret[Recipients], set[int]]:
    """Return who could be told, and the members who are likely to be."""
    async with db.reading(request) as server:
        roll = (await log.load(server, request, id_)).roll
        found, table = await _recipients(server, roll), await server.tables.at(roll.table_id)
    return Secret(found, table.sysadmins), {each.member for each in found.usual if each.member}


async def tell(request: Request, id_: int, words: str, chosen: Collection[int]) -> None:
    """Tell the characters with the chosen keys. A member gets one message, for all of theirs."""
    limits.at_most("characters to tell", words, limits.TELLING)
    if not words.strip():
        raise Refusal("There is nothing to tell. Press Tell again and write what they learn.")
    async with db.changing(request) as server:
        roll = (await log.load(server, request, id_)).roll
        _, possible, usual = await _recipients(server, roll)
        to = [roller for roller in possible if key_of(roller) in chosen] if chosen else usual
        if not to:
            raise Refusal("Nobody succeeded, so nobody was told. Press Tell again and choose who hears it.")
        for member in dict.fromkeys(roller.member for roller in to if roller.member):
            names = listed([roller.name for roller in to if roller.member == member], "and")
            await outbox.send_dm(
                server, request, roll.table_id, Telling(id_, names, words, roll.channel), member
            )


def key_of(roller: Roller) -> int | None:
    """Return what tells one recipient from another: the character or, with none, the member."""
    return roller.character or roller.member


async def _recipients(server: GuildStore, roll: Roll) -> Recipients:
    rolled = [throw.roller for throw in roll.throws if throw.roller.member]
    if roll.kind in ("single", "repeats") and rolled:
        return Recipients(roll, rolled[:1], rolled[:1])
    table = await server.tables.at(roll.table_id)
    party = map(access.as_roller, (await company.loaded(server, table, roll.channel)).everyone)
    by_key = {key_of(roller): roller for roller in party}  # first, since a character may have changed hands
    possible = [*by_key.values(), *(roller for roller in rolled if key_of(roller) not in by_key)]
    if not possible:
        raise Refusal(access.NO_PARTY)
    usual = {key_of(roller) for roller in _those_who_learn(roll)}
    return Recipients(roll, possible, [roller for roller in possible if key_of(roller) in usual])


def _those_who_learn(roll: Roll) -> list[Roller]:
    if roll.kind == "contest":
        (roller, actor), *opponents = roll.contestants
        return (
            [roller]
            if roller.member
            else [rival for rival, result in opponents if not prevails(actor, result)]
        )
    return [
        throw.roller
        for throw in roll.throws
        if not throw.voided_by
        and (isinstance(throw.result, rolling.Result) or throw.result.succeeded is not False)
    ]
