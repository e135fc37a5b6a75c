"""What everyone may know of a call. It is built from the public history, so it holds no secret to drop."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.fights import messages, order
from bot.play.fights import state as fights
from bot.play.fights.messages import FightOver, Via
from bot.play.fights.order import TurnOrder
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject, Withdrawn
from bot.play.request import Job, Request
from bot.play.status import timers
from bot.records.fight import Fight
from bot.records.outbox import OutboxRow
from bot.records.prompt import Call, Called
from bot.records.roll import Audience, Roller, Throw
from bot.records.table import Table
from bot.rules.dice import rolling
from bot.store.guild import GuildStore


class BoardRow(NamedTuple):
    roller: Roller
    rolled: bool
    throw: Throw | None = None  # only if it is public
    remark: str = ""

    @property
    def score(self) -> int | None:
        if self.throw is None or isinstance(self.throw.result, rolling.Result):
            return None
        return self.throw.result.initiative


@dataclass(frozen=True)
class Board:
    id: int
    channel: int
    message: int | None
    prompt: str
    approaches: list[str]
    shared_failure: str
    audience: Audience
    rows: list[BoardRow]
    is_initiative: bool
    opening: TurnOrder | None  # its fight, until the round that it is for begins
    closed: bool
    takes_words: bool
    is_assigned: bool  # different characters are called for different Checks
    guild: int
    deadline: int | None
    round: int | None


@dataclass(frozen=True)
class CallBoard(Subject, kind="call_board"):
    call: int
    newcomers: tuple[int, ...] = ()
    kept = True

    @property
    def about(self) -> int:
        return self.call

    @property
    def invited(self) -> tuple[int, ...]:
        return self.newcomers

    async def load(self, server: GuildStore, _row: OutboxRow) -> Board | Withdrawn | None:
        call = await server.prompts.get(self.call)
        if not isinstance(call, Call):
            return None
        if call.fight and call.closed and not call.roll_ids:
            return Withdrawn()
        return await board_of(server, call)

    async def posted(self, server: GuildStore, job: Job, message: int) -> None:
        await server.prompts.save(replace(await call_of(server, self.call), message=message), job.now)

    async def abandoned(self, server: GuildStore, _job: Job) -> None:
        call = await call_of(server, self.call)
        if call.message is None and not call.roll_ids and not call.fight:
            await server.prompts.erase(self.call)

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't post the call: {cause}"]


class Answered(NamedTuple):
    board: Board


@dataclass(frozen=True)
class AllAnswered(Subject, kind="all_answered"):
    """Tells a SysAdmin, who may have stopped watching, that the last answer is in."""

    call: int
    if_undelivered = "wait"

    async def load(self, server: GuildStore, _row: OutboxRow) -> Answered | None:
        call = await server.prompts.get(self.call)
        return Answered(await board_of(server, call)) if isinstance(call, Call) else None

    def failure(self, _cause: str) -> list[str]:
        return []  # the board says it too


async def save(server: GuildStore, job: Job, call: Call) -> None:
    """Save a change to a call, and owe its board an edit. If it is initiative, the turn order follows it."""
    await server.prompts.save(call, job.now)
    await redraw(server, job, call)
    if fight := await _fight_of(server, call):
        turns = fight.turns
        for row in await _rows(server, call):
            is_being_erased = row.rolled and row.throw is None  # a shared roll is hidden during a /forget
            if row.roller.character and row.roller.character not in turns.left and not is_being_erased:
                turns = turns.scored(row.roller.character, row.score)
        await fights.save(server, job, replace(fight, turns=turns))


async def restore_initiative(server: GuildStore, job: Job, calls: Collection[int]) -> None:
    """Bring running fights up to date with rolls of these calls that were hidden during an erasure."""
    for fight in await server.fights.every():
        if fight.call in calls:
            await save(server, job, await call_of(server, fight.call))


async def post(server: GuildStore, request: Request, call: Call) -> None:
    await outbox.post(server, request, call.table_id, CallBoard(call.id, request.invited), call.channel)


async def close(server: GuildStore, job: Job, call: Call, via: Via = "post") -> None:
    """Close a call. If it is a fight's initiative, that ends the fight."""
    if fight := await _fight_of(server, call):
        combat = await fights.combat_of(server, fight)
        down = tuple(each.name for id_, each in combat.characters.items() if id_ in combat.down)
        ended = await timers.end_fight(server, job, fight)
        await messages.owe(server, job, fight, FightOver(fight.turns.round, down, tuple(ended)), via)
        await outbox.redraw_copies(server, job, fight.id)
    await save(server, job, replace(call, closed=True))


async def _fight_of(server: GuildStore, call: Call) -> Fight | None:
    fight = await server.fights.get(call.fight) if call.fight else None
    return fight if fight and fight.call == call.id else None


async def redraw(server: GuildStore, job: Job, call: Call) -> None:
    await outbox.redraw(server, job, call.table_id, CallBoard(call.id), call.channel, call.message)


def stale(call: Call, message: str) -> Stale:
    return Stale(message, CallBoard(call.id), call.table_id)


async def current(request: Request, id_: int) -> Board:
    async with db.reading(request) as server:
        return await board_of(server, await call_of(server, id_))


async def call_of(server: GuildStore, id_: int) -> Call:
    call = await server.prompts.get(id_)
    if not isinstance(call, Call):
        raise Stale(
            "That call has expired, or its table is closed. A SysAdmin can make another with /gm call."
        )
    return call


async def open_call_for_sysadmin(server: GuildStore, request: Request, id_: int) -> tuple[Call, Table]:
    """Return an open call and its table, for that table's SysAdmin."""
    call = await call_of(server, id_)
    table = await request.sysadmin_table_by_id(server, call.table_id)
    return still_open(call), table


def still_open(call: Call) -> Call:
    if call.closed:
        raise stale(call, "That call is closed. A SysAdmin can make another with /gm call.")
    return call


async def clicked_call(server: GuildStore, request: Request, id_: int) -> Call:
    """Load the call behind a board's button. The click shows where the board is, if that isn't known yet."""
    call = await call_of(server, id_)
    return replace(call, message=call.message or request.message)


async def _rows(server: GuildStore, call: Call) -> list[BoardRow]:
    rolls = await server.rolls.among(call.roll_ids)
    public = {
        (roll.id, each.roller.character): (roll, each)
        for roll in rolls
        for each in roll.shown_throws()
        if not each.voided_by
    }

    def row(called: Called) -> BoardRow:
        if called.roll is None:
            return BoardRow(called.roller, rolled=False, throw=None, remark="")
        roll, throw = public.get((called.roll, called.roller.character), (None, None))
        remarks = []
        if called.words and throw:
            remarks.append(f"“{called.words}”")
        if roll and throw and (roll.is_redo or throw.is_redo):
            remarks.append("redone")
        if called.by_sysadmin:
            remarks.append("rolled by the SysAdmin")
        if called.at_deadline:
            remarks.append("rolled at the deadline")
        return BoardRow(called.roller, rolled=True, throw=throw, remark=" · ".join(remarks))

    return [*map(row, call.called)]


async def board_of(server: GuildStore, call: Call) -> Board:
    fight, rows = await _fight_of(server, call), await _rows(server, call)
    combat = await fights.combat_of(server, fight) if fight and not fight.turns.up else None
    return Board(
        id=call.id,
        channel=call.channel,
        message=call.message,
        prompt=call.prompt,
        approaches=call.labels,
        shared_failure=call.shared_failure,
        audience=call.audience,
        rows=[row for row in rows if combat is None or row.roller.character in combat.characters],
        is_initiative=call.fight is not None,
        opening=await order.turn_order(server, combat) if combat else None,
        closed=call.closed,
        takes_words=call.game.takes_words,
        is_assigned=any(each.only for each in call.approaches),
        guild=server.guild,
        deadline=call.deadline,
        round=call.round,
    )
