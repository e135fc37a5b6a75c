"""Making a roll void with none in its place, as after a slip of the thumb."""

from dataclasses import replace

from bot.play import db
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.play.rolls import stored
from bot.play.secret import Secret
from bot.play.status.hits import Hits
from bot.play.status.tracking import TrackedInPrivate


async def void(request: Request, id_: int) -> Secret[TrackedInPrivate] | None:
    """Mark an open roll of one throw as void, and take back all that it applied or cost."""
    async with db.changing(request) as server:
        roll = await stored.original(server, id_)
        if roll is None:
            raise Stale("That roll is gone, so there is nothing to take back.")
        table = await request.sysadmin_table_by_id(server, roll.table_id)
        old = roll.shown_throws()[0]
        if old.voided_by:
            raise Stale("That roll is void already.")
        hits = Hits(server, request, table)
        roll = roll.with_throw(0, replace(old, landings=(), voided_by=request.roller))
        await stored.save_changed(server, request, await hits.follow(old, roll, 0, "everyone"))
        return await hits.announce(request, roll.channel, is_correction=True)
