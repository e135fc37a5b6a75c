"""Erasing rolls. They are hidden at once, and then go a slice at a time, even after a crash."""

from dataclasses import dataclass, replace
from functools import partial

from bot.play import db
from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.messages.outbox import Timer
from bot.play.request import Job, Request
from bot.records.roll import AnyResult, HiddenRoll, Roll, Roller, Throw
from bot.rules import any_line
from bot.rules.games import Line
from bot.rules.lines.targets import Target
from bot.rules.text.times import DAY
from bot.store.guild import GuildStore
from bot.store.queries.erasing import Position
from bot.store.rows import new_id_at

_FORGOTTEN = Roller("A former member")
_NO_TABLE = -1  # so that closing a table leaves the timer's row alone


@dataclass(frozen=True)
class _Erasing(Timer):
    async def abandoned(self, server: GuildStore, job: Job) -> None:
        """Never give up erasing. The host's log has the fault, and the rolls stay hidden meanwhile."""
        await outbox.post(server, job, _NO_TABLE, self, 0, at=job.now + DAY)


@dataclass(frozen=True)
class Scrub(_Erasing, kind="scrub"):
    """Clears what was erased from the database's files, once no reader is in the way."""

    async def is_ready(self, job: Job) -> bool:
        return await db.store(job).scrub()


@dataclass(frozen=True)
class EraseSlice(_Erasing, kind="erase_slice"):
    up_to: int
    at: Position

    async def run(self, server: GuildStore, job: Job) -> None:
        member, theirs, following = await server.erasing.take_slice(self.up_to, self.at)
        gone, shared = [], []
        for each in theirs:
            roll = each.roll if isinstance(each, HiddenRoll) else each
            if all(throw.roller.member == member for throw in roll.throws):
                gone.append(roll.id)
                continue
            shared.append(roll)
            if isinstance(each, HiddenRoll):
                await server.hidden.save(replace(each, roll=_without(roll, member)))
            else:
                await server.rolls.save(_without(roll, member))
        await server.erasing.drop_messages_about(gone)
        if shared:
            await board.restore_initiative(server, job, {roll.call for roll in shared if roll.call})
        await outbox.post(
            server, job, _NO_TABLE, EraseSlice(self.up_to, following) if following else Scrub(), 0
        )


async def begin(
    server: GuildStore, job: Job, *, member: int | None = None, table_id: int | None = None
) -> None:
    """Start erasing a member's or a table's rolls. If neither is given, erase the whole server's."""
    asked_at = job.id if isinstance(job, Request) else new_id_at(job.now)
    up_to = await server.erasing.begin(asked_at, member=member, table_id=table_id)
    await outbox.post(server, job, _NO_TABLE, EraseSlice(up_to, Position()), 0)


def _without(roll: Roll, member: int) -> Roll:
    """Return a roll without one member's part, and with everyone else's."""
    unnamed = partial(_unnamed, member=member)

    def anonymous(result: AnyResult) -> AnyResult:
        if result.kind == "free":
            return result
        line, sequel = untargeted(result.check.line, member), result.check.sequel.with_targets(unnamed)
        return replace(result, check=replace(result.check, line=line, sequel=sequel))  # type: ignore[arg-type]  # one game

    def unsigned(throw: Throw) -> Throw:
        amendments = (
            replace(
                each, by=_FORGOTTEN if each.by.member == member else each.by, before=anonymous(each.before)
            )
            for each in throw.amendments
        )
        voided_by = _FORGOTTEN if throw.voided_by and throw.voided_by.member == member else throw.voided_by
        return replace(
            throw,
            result=anonymous(throw.result),
            amendments=tuple(amendments),
            voided_by=voided_by,
            free_sequel=throw.free_sequel.with_targets(unnamed),
            landings=tuple(each for each in throw.landings if not (each.on and each.on.member == member)),
        )

    throws = tuple(unsigned(throw) for throw in roll.throws if throw.roller.member != member)
    if roll.kind == "contest" and (len(throws) < 2 or roll.throws[0].roller.member == member):
        roll = replace(roll, kind="party" if len(throws) > 1 else "single")
    if roll.by == member:
        roll = replace(roll, by=None, note="")
    return replace(
        roll, throws=throws, skipped=tuple(each for each in roll.skipped if each.roller.member != member)
    )


def untargeted(line: Line, member: int) -> Line:
    return any_line.with_targets(line, partial(_unnamed, member=member))


def _unnamed(target: Target, member: int) -> Target:
    return Target(_FORGOTTEN.name, None) if target.member == member else target
