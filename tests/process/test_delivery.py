"""Every scene, with each of its requests broken in turn, ends as it does when nothing breaks."""

import asyncio
import itertools
import json
import re
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from tests.database import contents
from tests.gateway import Gateway
from tests.gateway.faults import KILLS, NETWORK_FAULTS, Fault
from tests.process.scenes import SCENES, SECRET, Stage

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(900),
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals"),
]

HIDDEN_CARD = re.compile("Only you and the SysAdmin|roll in <#|rolled for you")
COMMAND_MENTION = re.compile(r"<(/[a-z -]+):\d+>")
GUILDS = [number << 22 for number in range(1, 500)]


class Theatre:
    """One bot, with a server for each run of a scene."""

    def __init__(self, gateway, url, home):
        self.gateway, self.url, self.home = gateway, url, home
        self._guilds = iter(GUILDS)

    async def start(self):
        await self.gateway.disconnected()
        variables = {"CHECKWRIGHT_DATABASE_URL": self.url, "PYTHONPATH": str(Path(__file__).parents[2])}
        self.process = await self.gateway.launch(
            home=self.home, program="tests.process.rigged:main", **variables
        )
        await self.gateway.connected()

    async def kill(self):
        self.process.kill()
        assert b"ERROR" not in (await self.process.communicate())[0]
        self.gateway.faults.killed.set()

    async def play(self, cases):
        """Play each scene up to its last interaction, and then send those with their faults."""
        few = asyncio.Semaphore(6)

        async def prepare(name):
            stage = Stage(self.gateway, next(self._guilds))
            async with few:
                await stage.set_table()
                return stage, await SCENES[name](stage)

        prepared = await asyncio.gather(*(prepare(name) for name, _ in cases))
        await self.settle()
        for (stage, exchange), (_, fault) in zip(prepared, cases, strict=True):
            self.gateway.faults.planned[stage.guild] = fault
            await self.gateway.send(exchange)
            async with asyncio.timeout(10):
                await (fault.struck if fault.kind else exchange.answered).wait()
        return [stage for stage, _ in prepared]

    async def settle(self):
        """Wait until nothing is owed, and the bot has gone quiet."""
        async with asyncio.timeout(60):
            while True:
                await asyncio.sleep(0.5)
                stored = await contents(self.url)
                owed = [row for row in stored["outbox"] if row["due_at"]] + [
                    row for row in stored["rolls"] if row["token"]
                ]
                last = max((each.last_seen for each in self.gateway.faults.planned.values()), default=0)
                if not owed and time.perf_counter() - last > 0.5:
                    return stored

    def outcome(self, stage, stored):
        """The channel, each member's hidden results and other direct messages, and what is stored."""

        def text(message):
            written = json.dumps([message[part] for part in ("content", "embeds", "components")])
            # Just after a start, a command is rightly named in plain text, since its id is not yet known.
            written = COMMAND_MENTION.sub(r"`\1`", written)
            return re.sub(r"\d{8,}|(?<=[#@/:])\d{7}", "0", written)

        def rows(table):
            return [row for row in stored[table] if row["guild_id"] == stage.guild]

        dms = {member: [*map(text, self.gateway.posts[member])] for member in stage.people}
        assert [each for sent in dms.values() for each, count in Counter(sent).items() if count > 1] == []
        shown = {int(message["id"]) for message in stage.public}
        assert {row["message"] for row in rows("rolls") + rows("prompts") if row["channel"]} <= shown
        private = {
            member: [*dms[member], *map(text, self.gateway.ephemeral[member])] for member in stage.people
        }
        return {
            "channel": sorted(map(text, stage.public)),
            "results": [
                {json.dumps(json.loads(each)[1]) for each in private[member] if HIDDEN_CARD.search(each)}
                for member in stage.people
            ],
            "dms": [
                {each for each in dms[member] if not HIDDEN_CARD.search(each)} for member in stage.people
            ],
            "rows": [len(rows(table)) for table in ("tables", "rolls", "hidden_rolls", "prompts")],
            "told": ['"told":true' in row["record"] for row in rows("hidden_rolls")],
        }


@pytest.mark.parametrize("kinds", [NETWORK_FAULTS, KILLS], ids=["network", "kill -9"])
async def test_a_broken_request_changes_nothing_in_the_end(empty_url, tmp_path, kinds):
    async with Gateway(GUILDS) as gateway:
        gateway.has_faces = False  # just after a restart, dice may rightly show as numbers
        theatre = Theatre(gateway, empty_url, tmp_path)
        await theatre.start()
        unbroken = [(name, Fault()) for name in SCENES]
        stages = await theatre.play(unbroken)
        stored = await theatre.settle()
        expected = {name: theatre.outcome(stage, stored) for name, stage in zip(SCENES, stages, strict=True)}
        assert [name for name in SCENES if re.search(f"{SECRET}|873", str(expected[name]["channel"]))] == []

        cases = [
            (name, Fault(kind, position))
            for name, counted in unbroken
            for kind, position in itertools.product(kinds, range(len(counted.requests)))
        ]
        stages = await theatre.play(cases)
        if kinds == KILLS:
            await theatre.kill()
            await theatre.start()
        stored = await theatre.settle()
        wrong = [
            (name, fault.kind, fault.requests[fault.position], part, found, expected[name][part])
            for (name, fault), stage in zip(cases, stages, strict=True)
            for part, found in theatre.outcome(stage, stored).items()
            if found != expected[name][part]
        ]
        assert wrong == [], "\n".join(map(str, wrong))

        gateway.faults.planned.clear()
        for (name, _), stage in zip(cases, stages, strict=True):
            if name == "next_turn":
                await stage.press(stage.sam, "Next")
                assert "Round 2" in str(await theatre.settle() and stage.public[-1])
            assert "Total" in (await stage.run(stage.sam, "roll", dice="d6")).text
        await theatre.kill()


async def test_an_amendment_during_a_reveal_leaves_one_card_and_it_is_right(empty_url, tmp_path):
    async with Gateway(GUILDS[:1]) as gateway:
        theatre = Theatre(gateway, empty_url, tmp_path)
        await theatre.start()
        stage = Stage(gateway, GUILDS[0])
        await stage.set_table()
        await stage.run(stage.sam, "gm check", what="might", character="Jerra")
        amendment = gateway.submit(await stage.press(stage.sam, "Amend"), bonus="2")
        gateway.faults.planned[stage.guild] = hanging = Fault("killed after", 0)
        await gateway.send(await stage.button(stage.sam, "Reveal"))
        await hanging.struck.wait()
        await gateway.send(amendment)
        await asyncio.sleep(0.5)
        gateway.faults.killed.set()  # the bot lives, and never hears that its post landed
        await theatre.settle()
        assert ["Total 16" in str(each) for each in stage.public if each["embeds"]] == [True]
