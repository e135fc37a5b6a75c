"""Count the round trips to Discord of every command and button, at a table of five."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typer

from benchmarks import data, running, script
from benchmarks.everything import never_timed
from benchmarks.script import PLAYER, SYSADMIN
from benchmarks.stopwatch import GUILD, LIMITLESS, OTHER, Stopwatch
from tests.gateway import Gateway
from tests.gateway.messages import is_filler
from tests.waiting import until

REQUESTS_A_SECOND = 50
TURN_SECONDS = 20
_OGRE = {"attributes": "Might 99, Evasion 1, HP 99", "abilities": "Club 1 (Might) then 1d8"}
_EXPORT_SECONDS = 0.6  # the longest that one file of an export takes to follow another


class Count(NamedTuple):
    name: str
    shows: int  # round trips until the thing asked for shows
    done: int
    counted: int  # requests that count against the bot's limit


class Counter(Stopwatch):
    """Plays the stopwatch's script, and counts requests in place of time."""

    async def calibrate(self):
        pass

    async def time(self, name, *exchanges):
        return [] if name.startswith("suggesting") else await super().time(name, *exchanges)

    async def watch(self, name, exchanges):
        network = self.gateway.network
        network.start_afresh()
        for exchange in exchanges:
            await self.gateway.send(exchange)
        quiet = _EXPORT_SECONDS if "export" in name or "format" in name else 3 * network.delay
        await until(lambda: all(each.seconds for each in exchanges) and network.is_quiet_for(quiet), 60)
        return self.count(name + self.suffix)

    def count(self, name, words=None):
        """Count the last step, until anything shows or else until some `words` have in every channel."""
        trips = self.gateway.network.trips
        if words:
            found = [each for each in trips if words in each.text]
            first = {each.path: each.depth for each in reversed(found) if each.is_counted}
            shows = max(first.values(), default=found[0].depth)
        else:
            shows = min((each.depth for each in trips if _shows(each)), default=0)
        return Count(name, shows, max(each.depth for each in trips), sum(each.is_counted for each in trips))


def _shows(trip):
    """Return whether a request puts something before its reader that is more than a sign of life."""
    if trip.method == "DELETE":
        return True
    if trip.path.endswith("/callback"):
        return "data" in trip.body and trip.body["type"] != 5 and not is_filler(trip.body["data"])
    return trip.method != "GET" and "recipient_id" not in trip.body and not is_filler(trip.body)


async def an_evening(table):
    """Yield what a table does most, each with the words that tell the message which was asked for."""

    async def press(label, seat):
        await table.time(*table.newest(label, seat))

    await table.only(PLAYER, "check", what="strike vs 12")
    yield "`/check`", "Total"
    await table.only(PLAYER, "check", what="strike vs 12", audience="blind")
    yield "A blind roll reaching the SysAdmin", "Total"
    await table.only(SYSADMIN, "gm check", what="strike vs 1")
    yield "`/gm check`", "Reveal"
    kind, opening = table.newest("Tell", SYSADMIN)
    await table.time(kind, opening)
    yield "Tell's form", "words"
    await asyncio.sleep(2)  # nobody types faster
    await table.time("tell", table.gateway.submit(opening, words="A false trail"))
    yield "A Tell reaching all five", "A false trail"
    yield "Its confirmation to the SysAdmin", "Told"
    await press("Reveal", SYSADMIN)
    yield "Reveal", "Stephan"
    await table.only(SYSADMIN, "gm call", what="strike vs 12")
    yield "`/gm call`", "Still out"
    await table.time("answer", table.newest_of_kind("call_answer", PLAYER))
    yield "A call's answer", "Still out"
    await press("Roll for the rest", SYSADMIN)
    yield "Roll for the rest", "Stephan"
    await table.only(SYSADMIN, "gm npc create", name="Ogre", **_OGRE)
    await table.only(SYSADMIN, "gm initiative", what="might", npcs="Ogre")
    yield "`/gm initiative`", "calls for a roll"
    await press("Roll for the rest", SYSADMIN)
    await press("Next", SYSADMIN)
    await press("Act", SYSADMIN)
    yield "Act", "act_"
    await press("Jerra", SYSADMIN)
    yield "Act's roll", "Success"
    yield "The turn message after it", "Turn order"
    await press("Apply", SYSADMIN)
    yield "The turn order after Apply", "Turn order"
    await press("Next", SYSADMIN)
    yield "Next", "Turn order"


async def play_an_evening(table):
    table.counts = [table.count(name, words) async for name, words in an_evening(table)]


async def measure(play, delay):
    """Play on a new process, which has yet to learn any rate limit or open any direct message."""
    size = data.SIZES["usual"]
    with TemporaryDirectory() as folder:
        await data.fill_one_table(Path(folder, "table.sqlite3"), size)
        async with Gateway([GUILD, OTHER, LIMITLESS]) as gateway:
            table = Counter(gateway, await running.launch(gateway, Path(folder, "table.sqlite3")), size, 1)
            await asyncio.sleep(3)
            gateway.network.delay = delay
            await play(table)
    return table


def report(title, counts):
    print(f"\n| {title} | Until it shows | Until all is done | Counted requests |\n{'|---' * 4}|")
    for each in counts:
        print(f"| {' | '.join(map(str, each))} |")


def main(delay: float = 0.1, everything: bool = True):
    """Each request takes --delay seconds. With --no-everything, only the commonest steps are played."""
    counts = asyncio.run(measure(play_an_evening, delay)).counts
    report("For a party of five", counts)
    turn = sum(each.counted for each in counts if each.name in ("Act", "Act's roll"))
    fights = REQUESTS_A_SECOND * TURN_SECONDS // turn
    print(
        f"\nA turn takes {turn} counted requests. At one in {TURN_SECONDS} s, a bot serves {fights} fights."
    )
    if everything:
        table = asyncio.run(measure(script.play, delay))
        worst = {each.name: each for each in sorted(table.timings, key=lambda each: each[1:])}
        report("Everything", sorted(worst.values(), key=lambda each: each[1:], reverse=True))
        print("\nNever reached:", ", ".join(never_timed(table)) or "nothing")


if __name__ == "__main__":
    typer.run(main)
