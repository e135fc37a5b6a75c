"""Time every command, button and suggestion at one table, at three sizes."""

import asyncio
import gc
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer

from benchmarks import data, running, script
from benchmarks.stopwatch import GUILD, LIMITLESS, LONG, OTHER, Stopwatch, Timing
from bot.cards.card import Action
from docs.make_commands import every_command
from tests.gateway import Gateway

GROUPS = ("Exports, imports and erasing", "Commands and buttons", "Suggestions")


async def measure(size, postgres="", at_once=1):
    """Play the script on a new process. Return its stopwatch, and the seconds of one open Check."""
    with TemporaryDirectory() as folder:
        await data.fill_one_table(Path(folder, "table.sqlite3"), size)
        async with Gateway([GUILD, OTHER, LIMITLESS]) as gateway:
            process = await running.launch(gateway, Path(folder, "table.sqlite3"), postgres)
            table = Stopwatch(gateway, process, size, at_once)
            await asyncio.sleep(3)
            await table.calibrate()
            gc.disable()  # the gateway's pauses are no part of the bot's time
            try:
                await script.play(table)
            finally:
                gc.enable()
    return table, median(table.checks)


def never_timed(table):
    """Return the commands and kinds of control that a run missed."""
    names = [f"{each.name} " for each in table.timings]
    every = [
        *(f"/{each.qualified_name}" for each in every_command()),
        *(each.id for each in Action.__subclasses__()),
    ]
    return sorted(each for each in every if not any(name.startswith(f"{each} ") for name in names))


def in_checks(runs):
    """Return each thing's worst in a run, in that run's Checks, as the median over the runs."""
    figures = defaultdict(list)
    for table, unit in runs:
        same = defaultdict(list)
        for name, seconds, bystander, memory in table.timings:
            same[name].append((seconds / unit, bystander / unit, memory))
        for name, each in same.items():
            figures[name].append([*map(max, zip(*each, strict=True))])
    return [Timing(name, *map(median, zip(*each, strict=True))) for name, each in figures.items()]


def report(size, runs, most):
    unit, timings = median(unit for _, unit in runs) * 1000, in_checks(runs)
    print(f"\n{size}: one open Check takes {unit:.2f} ms. {len(timings)} things were timed.")
    for at, title in enumerate(GROUPS):
        print(
            f"\n| {title} | ms | Checks | A bystander's longest wait, in Checks | MiB added |\n{'|---' * 5}|"
        )
        group = (each for each in timings if _group(each.name) == at)
        for name, checks, *rest in sorted(group, key=lambda each: -each.seconds)[:most]:
            print(f"| {name} | {checks * unit:,.0f} | {checks:,.1f} | {rest[0]:.0f} | {rest[1]:.0f} |")
    for part in ("bystander", "memory"):
        worst = sorted(timings, key=lambda each: -getattr(each, part))[:most]
        print(f"\nWorst {part}:", ", ".join(f"{each.name} {getattr(each, part):.0f}" for each in worst))
    table, _ = runs[0]
    print("\nNever reached:", ", ".join(never_timed(table)) or "nothing")


def _group(name):
    return 2 if name.startswith("suggesting") else 0 if LONG.search(name) else 1


def main(size: str = "", postgres: str = "", runs: int = 3, at_once: int = 1, most: int = 6):
    """With --at-once, each command is sent that many times together, which shows what memory they take."""
    for name in [size] if size else data.SIZES:
        report(name, [asyncio.run(measure(data.SIZES[name], postgres, at_once)) for _ in range(runs)], most)


if __name__ == "__main__":
    typer.run(main)
