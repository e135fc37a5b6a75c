"""The lines that a member has rolled lately."""

from bot.play import db
from bot.play.request import Request
from bot.records.roll import Roll
from bot.records.table import Table

_MOST = 8


async def lines(request: Request, table: Table, *, hidden: bool = False) -> list[str]:
    """Return the member's latest lines. With `hidden`, a SysAdmin's secret ones come first."""
    async with db.reading(request) as server:
        rolls = await server.rolls.recent(table.id, request.member)
        if hidden and request.is_sysadmin(table):
            rolls = [*(each.roll for each in await server.hidden.recent(table.id, request.member)), *rolls]
    own = (roll for roll in rolls if roll.by == request.member)
    return list(dict.fromkeys(map(_line, own)))[:_MOST]


def _line(roll: Roll) -> str:
    first = roll.throws[0]
    if first.result.kind != "free":
        return str(first.line)
    dice = first.typed
    return f"{len(roll.throws)}x {dice}" if roll.kind == "repeats" else dice
