"""Every roll's way from the dice to the store: saved first, and shown only as its audience allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.play import cast
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.roll import Audience, HiddenRoll, Hiding, Roll, RollKind, Skipped, Throw, Who
from bot.records.table import Table
from bot.rules import games
from bot.rules.dice import Die
from bot.rules.refusal import Refusal
from bot.store.server import Server


class Side(NamedTuple):
    """Someone with a Check ready to roll."""

    who: Who
    check: games.Check

    def throw(self, die: Die) -> Throw:
        return Throw(self.who, self.check.roll(die))


@dataclass(frozen=True)
class Receipt:
    """All that a blind roller learns. It is made of what they asked for, so it can't hint at the dice."""

    name: str
    asked: str
    note: str = ""


@dataclass(frozen=True)
class Dispatch:
    """A hidden roll on its way to the SysAdmins, and what the one who rolled it may see."""

    id: int
    secret: Secret[HiddenRoll]
    sysadmins: tuple[int, ...]
    for_roller: Roll | Receipt


def side_of(character: Character, line: games.Line, table: Table) -> Side:
    return Side(cast.who(character), games.prepare(line, character.sheet, table.house, npc=character.is_npc))


def new_roll(
    request: Request,
    table: Table,
    throws: Sequence[Throw],
    note: str = "",
    kind: RollKind = "single",
    skipped: Sequence[Skipped] = (),
) -> Roll:
    where = (request.guild, table.place, request.channel)
    return Roll(request.id, *where, request.now, request.member, tuple(throws), kind, note, tuple(skipped))


def check_audience(table: Table, audience: Audience) -> None:
    if audience != "everyone" and not table.sysadmins:
        raise Refusal(
            "This table has no SysAdmin to see that, so nothing was rolled. /table setup names one."
        )


async def log(request: Request, table: Table, roll: Roll, audience: Audience, asked: str) -> Roll | Dispatch:
    if audience == "everyone":
        return await request.store.log(roll)
    async with request.writing() as server:
        return await dispatch(server, table, roll, audience, asked)


async def log_silently(request: Request, roll: Roll) -> Secret[HiddenRoll]:
    async with request.writing() as server:
        return Secret(await hide(server, roll, "silent"))


async def dispatch(server: Server, table: Table, roll: Roll, hiding: Hiding, asked: str) -> Dispatch:
    """Save a roll as unread, so that it waits for each SysAdmin until a message has reached them."""
    hidden = await hide(server, roll, hiding)
    await server.hidden.mark_unread(roll, table.sysadmins)
    seen = hidden.roll if hiding == "private" else Receipt(roll.throws[0].who.name, asked, roll.note)
    return Dispatch(roll.id, Secret(hidden), table.sysadmins, seen)


async def hide(server: Server, roll: Roll, hiding: Hiding) -> HiddenRoll:
    """Save a hidden roll. If its interaction was seen before, the first roll stands."""
    hidden = await server.hidden.get(roll.id) or HiddenRoll(roll, hiding)
    await save_hidden(server, hidden)
    return hidden


async def save_hidden(server: Server, hidden: HiddenRoll) -> None:
    """Save a hidden roll and as much of it as is public."""
    await server.hidden.save(hidden)
    if hidden.public:
        await server.rolls.save(hidden.public)


async def delivered(request: Request, sent: Dispatch, reached: Sequence[int]) -> None:
    if reached:
        async with request.writing() as server:
            await server.hidden.mark_read([sent.id], reached)
