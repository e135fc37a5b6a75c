"""Learning who has left the server. Discord has to be asked about each member, so no answer waits for it."""

from dataclasses import dataclass, replace
from functools import partial

from bot.play import db
from bot.play.calls import board
from bot.play.fights import places
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.records.prompt import Call


@dataclass(frozen=True)
class Departed(Subject, kind="departed"):
    """Tells the SysAdmin whose players have left, since a roll may just have included them."""

    names: tuple[str, ...]
    if_undelivered = "drop"


def check_afterwards(request: Request) -> None:
    """Once a SysAdmin has acted on the whole party, take out those who have left."""
    request.afterwards.append(partial(_drop_departed, request))


async def _drop_departed(request: Request) -> None:
    async with db.reading(request) as server:
        table = await request.table(server)
        party = await server.listing.party(table) if request.is_sysadmin(table) else []
    departed = await request.directory.departed({each.owner for each in party if each.owner})
    if not departed:
        return
    async with db.writing(request) as server:
        await places.drop_members(server, request, departed)
        call = await server.prompts.get(request.id)
        if isinstance(call, Call) and not call.fight:  # it was made just now, with them in it
            called = tuple(each for each in call.called if each.roll or each.roller.member not in departed)
            await board.save(server, request, replace(call, called=called, closed=call.closed or not called))
        names = tuple(each.name for each in party if each.owner in departed)
        await outbox.follow_up(server, request, table.id, Departed(names), private=True)
