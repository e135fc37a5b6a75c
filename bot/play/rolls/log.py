"""The SysAdmins' log, and what follows a hidden roll: Tell and Reveal."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.files.history import log_files
from bot.files.writing import File, Format
from bot.play import db
from bot.play.calls import board
from bot.play.characters import access
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject
from bot.play.request import Job, Request
from bot.play.rolls import history, saving
from bot.play.rolls.copies import HiddenCard, RollCard
from bot.play.rolls.history import PAGE
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow
from bot.records.prompt import Call
from bot.records.roll import HiddenRoll, Roll, Roller
from bot.rules import free, limits
from bot.rules.refusal import Refusal
from bot.rules.system.contest import prevails
from bot.store.guild import GuildStore


class LogPage(NamedTuple):
    entries: list[HiddenRoll]
    page: int
    more: bool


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
    if_undelivered = "hold"

    async def load(self, _server: GuildStore, row: OutboxRow) -> Secret["Telling"]:
        return Secret(self, [row.member or 0])

    async def posted(self, server: GuildStore, _job: Job, _message: int) -> None:
        if hidden := await server.hidden.get(self.roll):
            await server.hidden.save(replace(hidden, told=True))

    def failure(self, cause: str) -> list[str]:
        return [
            f"I couldn't reach {self.to}: {cause} Pass this on yourself:",
            *self.words.strip().splitlines(),
        ]


@dataclass(frozen=True)
class RevealedCard(RollCard, kind="revealed_card"):
    async def abandoned(self, server: GuildStore, job: Job) -> None:
        if hidden := await server.hidden.get(self.roll):
            await server.rolls.erase(self.roll)
            await _save(server, job, replace(hidden, revealed=False, revealed_in=None))

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't post the Reveal, so the roll is still hidden: {cause}"]


class Elsewhere(NamedTuple):
    """A Reveal that was pressed in another channel than its roll's."""

    roll: int
    guild: int
    rolled_in: int
    here: int


async def page(request: Request, number: int) -> Secret[LogPage]:
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
        entries = await server.hidden.page(table.id, PAGE + 1, number * PAGE)
    return Secret(LogPage(entries[:PAGE], number, len(entries) > PAGE), table.sysadmins)


async def export(request: Request, format_: Format) -> AsyncIterator[Secret[File]]:
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
    async for file in files(request, table.id, format_):
        yield Secret(file, table.sysadmins)


def files(request: Request, table_id: int, format_: Format) -> AsyncIterator[File]:
    log = history.everything(
        request,
        lambda server, first_id: server.hidden.starting_from(table_id, first_id, history.CHUNK),
        lambda each: each.roll.id,
    )
    return log_files(log, format_)


async def entry(request: Request, id_: int) -> Secret[HiddenRoll]:
    async with db.reading(request) as server:
        hidden = await _entry(server, request, id_)
        return Secret(hidden, (await server.tables.at(hidden.roll.table_id)).sysadmins)


async def show_here_instead(request: Request) -> None:
    """Owe as a private answer the roll of this request, which could not go by direct message."""
    async with db.writing(request) as server:
        hidden = await _entry(server, request, request.id)
        rows = [*await server.outbox.about(request.id), *await server.outbox.waiting_for(request.member)]
        for row in rows:
            if row.about == request.id:
                await server.outbox.erase(row.id)
        await outbox.answer(server, request, hidden.roll.table_id, HiddenCard(request.id), private=True)


async def recipients(request: Request, id_: int) -> Secret[Recipients]:
    async with db.reading(request) as server:
        roll = (await _entry(server, request, id_)).roll
        return Secret(await _recipients(server, roll), (await server.tables.at(roll.table_id)).sysadmins)


async def tell(request: Request, id_: int, words: str, chosen: Collection[int]) -> None:
    limits.at_most("characters to tell", words, limits.TELLING)
    if not words.strip():
        raise Refusal("There is nothing to tell. Press Tell again and write what they learn.")
    async with db.changing(request) as server:
        hidden = await _entry(server, request, id_)
        _, possible, usual = await _recipients(server, hidden.roll)
        to = [roller for roller in possible if roller.member in chosen] if chosen else usual
        if not to:
            raise Refusal("Nobody succeeded, so nobody was told. Press Tell again and choose who hears it.")
        for roller in to:
            telling = Telling(id_, roller.name, words, hidden.roll.channel)
            await outbox.send_dm(server, request, hidden.roll.table_id, telling, roller.member or 0)


async def reveal(request: Request, id_: int, channel: int | None = None) -> Elsewhere | None:
    """Make a roll public in `channel`, which is its own or this one. With none, ask if they differ."""
    async with db.changing(request) as server:
        hidden = await _entry(server, request, id_)
        if hidden.revealed:
            raise Stale(
                "That roll has already been revealed. It is in /history.",
                HiddenCard(id_),
                hidden.roll.table_id,
            )
        roll = hidden.roll
        if channel is None and not request.in_dm and request.channel != roll.channel:
            return Elsewhere(id_, roll.guild, roll.channel, request.channel)
        here = (request.channel, request.parent) if channel == request.channel != roll.channel else None
        if earlier := await server.rolls.get(id_):  # its link, in case this Reveal has to be taken back
            roll = replace(roll, message=earlier.message)
        hidden = replace(hidden, roll=roll, revealed=True, revealed_in=here)
        await _save(server, request, hidden)
        await outbox.post(
            server, request, roll.table_id, RevealedCard(id_), here[0] if here else roll.channel
        )
        outbox.send_first(request, request.owed[-1])  # the copies say that it is revealed
    return None


async def _save(server: GuildStore, job: Job, hidden: HiddenRoll) -> None:
    """Save a Reveal or its undoing, and redraw whatever showed the roll."""
    await saving.save_hidden(server, hidden)
    await outbox.redraw_copies(server, job, hidden.roll.id)
    if isinstance(call := await server.prompts.get(hidden.roll.call or 0), Call):
        await board.redraw(server, job, call)


async def _entry(server: GuildStore, request: Request, id_: int) -> HiddenRoll:
    hidden = await server.hidden.get(id_)
    if hidden is None or not request.is_sysadmin(await server.tables.at(hidden.roll.table_id)):
        raise Refusal("Only a SysAdmin of that roll's table can do that, and only while its log holds it.")
    return hidden


async def _recipients(server: GuildStore, roll: Roll) -> Recipients:
    rolled = [throw.roller for throw in roll.throws if throw.roller.member]
    if roll.kind in ("single", "repeats") and rolled:
        return Recipients(roll, rolled, rolled)
    party = map(access.as_roller, await server.characters.party(await server.tables.at(roll.table_id)))
    possible = list({roller.member: roller for roller in (*party, *rolled)}.values())
    if not possible:
        raise Refusal(access.NO_PARTY)
    usual = {roller.member for roller in _those_who_learn(roll)}
    return Recipients(roll, possible, [roller for roller in possible if roller.member in usual])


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
        and (isinstance(throw.result, free.Result) or throw.result.succeeded is not False)
    ]
