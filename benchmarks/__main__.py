"""Time the real process, and the floor, from gateway event to reply. Linux only, for its memory figures."""

import asyncio
import gc
import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer

from benchmarks import data, running
from benchmarks.running import ROOT
from tests.gateway import Gateway

BURST, SAMPLES, ROUNDS, SOAK = 1000, 100, 15, 50_000
BOT = "benchmarks.unpaced:main"
HIDDEN = ("blind", "silent", "targeted")
KEYSTROKES = ["", "s", "st", "str", "strike", "strike v", "strike vs 1", "strike vs 14"]


@dataclass
class Subject:
    """One running bot, and members of its servers chosen at random."""

    gateway: Gateway
    process: asyncio.subprocess.Process
    seeded: random.Random

    def command(self, name, seats=data.PLAYERS, **options):
        guild = self.seeded.choice(self.gateway.guilds)
        return self.gateway.command(guild, data.player(guild, self.seeded.randrange(seats)), name, **options)

    def check(self):
        return self.command("check", what=f"{self.seeded.choice(data.ABILITIES[:-1])} vs 14")

    def keystroke(self):
        return self.command("check", focused="what", what=self.seeded.choice(KEYSTROKES))

    def history(self):
        return self.command("history")

    def log(self):
        return self.command("gm log", seats=1)

    async def ask(self, exchanges):
        await self.gateway.ask(*exchanges)
        assert not any("⚠️" in each.text for each in exchanges), "the bot refused, so nothing real was timed"

    async def one_at_a_time(self, make):
        """Each is sent the moment that the last is answered."""
        exchanges = [make() for _ in range(SAMPLES)]
        for exchange in exchanges:
            await self.gateway.ask(exchange)
        assert all(each.said and "⚠️" not in each.text for each in exchanges)
        return [each.seconds for each in exchanges]

    async def burst(self, kind="open"):
        """The seconds from the first event to the last result, and how many got none."""
        make = {
            "open": self.check,
            "blind": lambda: self.command("check", what="strike vs 14", audience="blind"),
            "silent": lambda: self.command(
                "gm check", seats=1, what="strike vs 14", character="Jerra (yours)"
            ),
            "targeted": lambda: self.command("check", seats=1, what="strike vs guard"),
        }[kind]
        exchanges = [make() for _ in range(BURST)]
        started = time.perf_counter()
        with suppress(TimeoutError):
            await self.gateway.ask(*exchanges)
        seconds = max(each.heard_at for each in exchanges) - started
        await running.idle(self.process)
        return seconds, sum("⚠️" in each.text or not each.said for each in exchanges)

    def memory(self):
        return running.memory(self.process)

    async def soak(self):
        """Memory after each fifth of 50,000: three Checks, a history page and its button at a time."""
        readings = []
        with typer.progressbar(range(1, SOAK // 100 + 1), label="Soaking") as steps:
            for step in steps:
                pages = [self.history() for _ in range(20)]
                await self.ask([*pages, *(self.check() for _ in range(60))])
                await self.ask([self._older(page) for page in pages])
                if step % (SOAK // 500) == 0:
                    readings.append(self.memory())
        return readings

    def _older(self, page):
        guild, by = int(page.payload["guild_id"]), int(page.payload["member"]["user"]["id"])
        return self.gateway.click(guild, by, self.gateway.message(page.said[0]), "Older")


async def start(stack, folder, servers, program, postgres=None):
    database = Path(folder, f"{servers}.sqlite3")
    if program == BOT:
        await data.fill(database, servers)
    gateway = await stack.enter_async_context(Gateway(data.guild_ids(servers), remember=False))
    process = await running.launch(gateway, database, postgres, program)
    return Subject(gateway, process, random.Random(servers))


def cold_odds(kind):
    command = [sys.executable, "-m", "benchmarks.odds", kind]
    return median(float(subprocess.check_output(command, cwd=ROOT)) for _ in range(ROUNDS))


async def measure(servers, postgres, rounds, soak):
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        subjects = {
            "full": await start(stack, folder, servers, BOT, postgres),
            "tenth": await start(stack, folder, servers // 10, BOT),
            "floor": await start(stack, folder, servers, "benchmarks.floor:main"),
        }
        saving = await start(stack, folder, servers, "benchmarks.floor:saving")
        await asyncio.sleep(10)  # for start-up's own work to end
        idle = {name: subject.memory() for name, subject in subjects.items()}
        gc.disable()  # the gateway's pauses are no part of any bot's time
        times, failed = defaultdict(list), Counter()
        # The subjects take turns, so that a noisy minute falls on all alike.
        with typer.progressbar(range(rounds), label="Timing") as steps:
            for _ in steps:
                times["saving", "check"] += await saving.one_at_a_time(saving.check)
                for name, subject in subjects.items():
                    for kind in ("check", "keystroke") + ("history", "log") * (name != "floor"):
                        times[name, kind] += await subject.one_at_a_time(getattr(subject, kind))
                    for kind in ("open", *HIDDEN * (name == "full")):
                        seconds, failures = await subject.burst(kind)
                        times[name, kind].append(seconds)
                        failed[kind] += failures
                gc.collect()
        gc.enable()
        return times, idle, failed, await subjects["full"].soak() if soak else []


def report(times, idle, failed, soak):
    def row(label, kind, show):
        full, tenth = (median(times[name, kind]) for name in ("full", "tenth"))
        floor = median(times["floor", kind]) if times["floor", kind] else None
        figures = [show(each) if each else "" for each in (full, tenth, floor)]
        ratio = "" if floor is None else f"{floor / full if kind == 'open' else full / floor:.2f}×"
        print(f"| {label} | {' | '.join(figures)} | {ratio} | {full / tenth - 1:+.0%} |")

    print("\n| | Full data | A tenth | The floor | Full ÷ floor | Time, full against a tenth |")
    print("|---|---|---|---|---|---|")
    row("Checks a second in a burst", "open", lambda seconds: f"{BURST / seconds:,.0f}")
    labels = {
        "check": "One Check",
        "keystroke": "One autocomplete",
        "history": "`/history`",
        "log": "`/gm log`",
    }
    for kind, label in labels.items():
        row(label, kind, lambda seconds: f"{seconds * 1000:.2f} ms")
    print(f"| Idle memory | {' | '.join(f'{each:.0f} MiB' for each in idle.values())} | | |\n")
    least = median(times["saving", "check"])
    check, keystroke = (median(times["full", kind]) / least for kind in ("check", "keystroke"))
    print(
        f"A bare bot that saves a row takes {least * 1000:.2f} ms. "
        f"A Check takes {check:.2f} times that, and a suggestion {keystroke:.2f}."
    )
    for kind in ("open", *HIDDEN):
        rate = median(
            each / hidden for each, hidden in zip(times["full", "open"], times["full", kind], strict=True)
        )
        print(
            f"Bursts of {BURST:,} {kind} rolls: {rate:.2f} of the open rate. "
            f"The slowest took {max(times['full', kind]):.2f} s, and {failed[kind]} failed."
        )
    readings = ", ".join(f"{each:.0f}" for each in soak)
    print(f"Memory after each {SOAK // 5:,} commands and buttons: {readings} MiB.")
    for kind in ("check", "contest"):
        print(f"The slowest odds of a {kind}, cold and with its chart: {cold_odds(kind) * 1000:.0f} ms.")


def main(servers: int = 10_000, postgres: str = "", rounds: int = ROUNDS, soak: bool = True):
    """With --postgres, a server's URL, the full data is there. The tenth is always on SQLite."""
    report(*asyncio.run(measure(servers, postgres, rounds, soak)))


if __name__ == "__main__":
    typer.run(main)
