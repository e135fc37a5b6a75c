"""Saving rolls, open or hidden, with the messages that they owe."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access
from bot.play.messages import outbox
from bot.play.request import Job, Request
from bot.play.rolls import copies
from bot.play.rolls.copies import HiddenCard, PrivateCard, RollCard
from bot.records.character import Character
from bot.records.roll import Audience, HiddenRoll, Hiding, Roll, Roller, RollKind, Skipped, Throw
from bot.records.table import MemberState, Table
from bot.rules import games
from bot.rules.dice import notation, rolling
from bot.rules.dice.die import Die
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


class PreparedCheck(NamedTuple):
    """Someone with a Check ready to roll."""

    roller: Roller
    check: games.Check
    remark: str = ""

    def throw(self, die: Die) -> Throw:
        return Throw(self.roller, self.check.roll(die))


@dataclass(frozen=True)
class Receipt:
    """All that a blind roller learns. It is made of what they asked for, so it can't hint at the dice."""

    name: str
    asked: str
    note: str = ""


def prepare_for(character: Character, line: games.Line, table: Table, remark: str = "") -> PreparedCheck:
    return PreparedCheck(
        access.as_roller(character),
        games.prepare(line, character.sheet, table.house, npc=character.is_npc),
        remark,
    )


def new_roll(
    request: Request,
    table: Table,
    throws: Sequence[Throw],
    note: str = "",
    kind: RollKind = "single",
    skipped: Sequence[Skipped] = (),
) -> Roll:
    where = (request.guild, table.id, request.channel)
    roll = Roll(request.id, *where, request.now, request.member, tuple(throws), kind, note, tuple(skipped))
    return with_then_dice(replace(roll, parent=request.parent) if request.parent else roll, request.die)


def with_then_dice(roll: Roll, die: Die) -> Roll:
    """Roll the `then` dice of each throw that has earned them and not rolled them yet."""
    throws = tuple(
        replace(throw, then=rolling.roll(notation.read(throw.line.then), die))
        if throw.line and throw.line.then and throw.then is None and roll.is_hit(at)
        else throw
        for at, throw in enumerate(roll.throws)
    )
    return roll if throws == roll.throws else replace(roll, throws=throws)


def check_audience(table: Table, audience: Audience) -> None:
    if audience != "everyone" and not table.sysadmins:
        raise Refusal(
            "This table has no SysAdmin to see that, so nothing was rolled. /table setup names one."
        )


async def log_openly(request: Request, state: MemberState, roll: Roll) -> Roll | None:
    """Save a public roll. Return it if the caller is to show it, and None if its card is owed."""
    is_plain = not (roll.joined_party or roll.is_against_npc)
    if is_plain and (saved := await db.store(request).log(roll, state, request.token)):
        return saved
    async with db.writing(request) as server:
        if await server.rolls.get(roll.id) is None:
            await _recheck(server, request, state, roll)
            await save_open(server, roll)
            await outbox.answer(server, request, roll.table_id, RollCard(roll.id))
    return None


async def log_for_sysadmins(request: Request, state: MemberState, roll: Roll, hiding: Hiding) -> None:
    """Save a blind or private roll. If its interaction was seen before, the first roll stands."""
    async with db.writing(request) as server:
        if hiding == "private":
            await outbox.answer(server, request, roll.table_id, PrivateCard(roll.id), private=True)
        if await server.hidden.get(roll.id) is None:
            table = await _recheck(server, request, state, roll)
            check_audience(table, "blind")
            await save_hidden(server, HiddenRoll(roll, hiding, secret_note=request.is_sysadmin(table)))
            await send_to_sysadmins(server, request, table, roll)


async def log_silently(request: Request, state: MemberState, roll: Roll, *, by_dm: bool = False) -> None:
    """Save a roll for the SysAdmin who made it. If its interaction was seen before, the first roll stands."""
    async with db.writing(request) as server:
        request.require_sysadmin(await _recheck(server, request, state, roll))
        is_new = await server.hidden.get(roll.id) is None
        if is_new:
            await save_hidden(server, HiddenRoll(roll, "silent", secret_note=True))
        if not by_dm:
            await outbox.answer(server, request, roll.table_id, HiddenCard(roll.id), private=True)
        elif is_new:
            await outbox.send_dm(server, request, roll.table_id, HiddenCard(roll.id), request.member)


async def send_to_sysadmins(
    server: GuildStore, job: Job, table: Table, roll: Roll, *, but: int | None = None
) -> None:
    for member in table.sysadmins:
        if member != but:
            await outbox.send_dm(server, job, table.id, HiddenCard(roll.id), member)


async def save_open(server: GuildStore, roll: Roll, *, hide_difficulty: bool = False) -> None:
    """Save a roll that everyone sees. A difficulty that they may not see goes to the SysAdmins' log."""
    if hide_difficulty or roll.is_against_npc:
        await save_hidden(server, HiddenRoll(roll, "hidden_difficulty", hidden_difficulty=hide_difficulty))
    else:
        await server.rolls.save(roll)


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
    """Save a change to a roll, wherever it is kept, and redraw its cards.

    Return its entry in the log, if any.
    """
    hidden = await server.hidden.get(roll.id)
    await (save_hidden(server, replace(hidden, roll=roll)) if hidden else server.rolls.save(roll))
    await copies.redraw(server, job, roll.id)
    return hidden


async def _recheck(server: GuildStore, request: Request, state: MemberState, roll: Roll) -> Table:
    """Refuse a roll whose table, roller or characters were erased since its state was read."""
    now = await request.state(server)
    if now.erasures != state.erasures:
        rolled_for = [await server.characters.get(throw.roller.character or 0) for throw in roll.throws]
        if (now.table, now.character) != (state.table, state.character) or None in rolled_for:
            raise Refusal("Something at this table was erased just then, so nothing was rolled. Roll again.")
    if roll.joined_party and (joining := await server.characters.get(roll.throws[0].roller.character or 0)):
        await server.tables.activate(state.table.id, joining, request.location)
    return now.table
