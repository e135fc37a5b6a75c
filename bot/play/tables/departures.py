"""Learning who has left the server. Discord has to be asked about each member, so no answer waits for it."""

from dataclasses import replace
from functools import partial

from bot.play import db
from bot.play.calls import board
from bot.play.fights import places
from bot.play.request import Request
from bot.records.prompt import Call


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
        for member in departed:
            for call in await server.prompts.mentioning(member):
                if isinstance(call, Call) and not call.closed:
                    called = tuple(each for each in call.called if each.roll or each.roller.member != member)
                    await board.save(server, request, replace(call, called=called))
