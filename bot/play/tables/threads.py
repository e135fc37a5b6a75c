"""Private threads. A ping adds its member to one, and opens the thread's history to them."""

from collections.abc import Collection, Sequence

from bot.play import db
from bot.play.characters import company
from bot.play.request import Request
from bot.records.character import Character
from bot.rules.refusal import Refusal, listed


class Outsiders(Refusal):
    """Asks before members are brought into a private thread."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.members = tuple(dict.fromkeys(each.owner for each in characters if each.owner))
        players = "player isn't" if len(self.members) == 1 else "players aren't"
        names = listed([each.name for each in characters], "and")
        super().__init__(
            f"{names}: their {players} in this private thread. Calling on them adds them to it, "
            "and they can then read all that was said here. Add them?"
        )


async def outsiders(request: Request) -> set[int]:
    """Return the party's members who are not in this thread, if it is a private one."""
    if request.channel == request.location.channel:
        return set()
    async with db.reading(request) as server:
        party = (await company.listed(server, await request.sysadmin_table(server), request.channel)).everyone
    return await request.directory.outside_this_thread({each.owner for each in party if each.owner})


def check_invited(request: Request, pinged: Sequence[Character], outside: Collection[int]) -> None:
    """Ask about any of these characters whose member a ping would add, unless that has been agreed."""
    unasked = [each for each in pinged if each.owner in outside and each.owner not in request.invited]
    if unasked:
        raise Outsiders(unasked)
