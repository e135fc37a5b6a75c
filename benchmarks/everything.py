"""Time every command, button and suggestion at one table, while a bystander rolls on another server.

Commands come from the command tree and are run with their examples. Buttons come from the answers.
"""

import asyncio
import re
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typer
from discord import AppCommandOptionType

from benchmarks import data, running
from bot.cards.card import Action
from docs.make_commands import every_command
from tests.gateway import Gateway

GUILD, OTHER = data.guild_ids(2)
SYSADMIN, PLAYER, RIVAL, SPARE = (data.player(GUILD, seat) for seat in (0, 1, 2, 5))
LONG = re.compile(r"export|import|format|forget$|close_table|twenty")
TYPED = {"words": "adv", "bonus": "1", "what": "might", "npcs": "Guard", "name": "Mira"}
# Each of these ends something, so it is pressed after the other buttons of its message.
ENDINGS = (
    "fight_end",
    "call_close",
    "contest_off",
    "import",
    "forget",
    "close_table",
    "delete",
    "call_rest",
    "next_turn",
    "fight_remove",
    "act_line",
)
CANCELS = ("keep", "erase_cancel", "import_cancel")


class Timing(NamedTuple):
    name: str
    seconds: float
    bystander: float  # their longest wait meanwhile
    memory: float  # added at its peak, in MiB


class Table:
    def __init__(self, gateway, process, size):
        self.gateway, self.process, self.size = gateway, process, size
        self.timings, self.pressed, self.refused = [], {"fight_end"}, set()

    async def time(self, name, *exchanges):
        """Send, and wait until the bot has said all that it will.

        Return the messages that are new or changed.
        """
        before, memory, waits = set(self.gateway.by_id), running.memory(self.process), []
        running.reset_peak(self.process)
        for exchange in exchanges:
            await self.gateway.send(exchange)
        is_long = _group(name) == 0
        quiet = 2 if is_long and self.size.rolls > 10_000 else 0.12
        while not all(each.seconds and (each.said or not is_long) for each in exchanges) or (
            time.perf_counter() - max(each.heard_at or each.sent_at + each.seconds for each in exchanges)
            < quiet
        ):
            waits.append(await self.check(OTHER, data.player(OTHER, 1)))
            await asyncio.sleep(0.02)
        first = exchanges[0]
        if first.said and "⚠️" in str(first.said[0].get("content"))[:3]:
            self.refused.add(name)
            self.pressed.discard(name)
        else:
            seconds = max(each.heard_at - each.sent_at if each.said else each.seconds for each in exchanges)
            self.timings.append(
                Timing(name, seconds, max(waits), running.memory(self.process, "VmHWM") - memory)
            )
        new = [
            each
            for id_, each in self.gateway.by_id.items()
            if id_ not in before and each["channel_id"] != str(OTHER + 1)
        ]
        return [*new, *([first.original] if first.original and first.original not in new else [])]

    async def check(self, guild, by):
        exchange = await self.gateway.ask(self.gateway.command(guild, by, "check", what="strike vs 14"))
        assert "Total" in exchange.text, exchange.text
        return exchange.heard_at - exchange.sent_at

    async def run(self, by, name, label="", /, **options):
        await self.press_all(
            await self.time(f"/{name} {label}".strip(), self.gateway.command(GUILD, by, name, **options)), by
        )

    async def press_all(self, messages, by):
        """Press each kind of control once, and then those on whatever that brings."""
        for message in messages:
            shown = {**message}  # as it is now, since a press may change it
            found = [each for row in message["components"] for each in row["components"]]
            for control in sorted(found, key=lambda each: _kind(each) in ENDINGS):
                kind = _kind(control)
                key = f"{kind} sure" if kind == "fight_end" and control["custom_id"].endswith(":1") else kind
                if key in self.pressed or kind in CANCELS:
                    continue
                self.pressed.add(key)
                presser = {"call_answer": PLAYER, "contest_answer": RIVAL, "contest_type": RIVAL}.get(
                    kind, by
                )
                click = self.gateway.click(
                    GUILD, presser, shown, control.get("label") or control["options"][-1]["label"]
                )
                await self.follow(key, click, by)

    async def press(self, label, by):
        """Press the newest button with a label, whether or not its kind has been timed."""
        for message in reversed(self.gateway.by_id.values()):
            for control in (each for row in message["components"] for each in row["components"]):
                if control.get("label") == label:
                    self.pressed.add(_kind(control))
                    return await self.follow(
                        _kind(control), self.gateway.click(GUILD, by, message, label), by
                    )
        return None

    async def follow(self, name, exchange, by):
        messages = await self.time(name, exchange)
        if exchange.form:
            fields = (each["component"] for each in exchange.form["components"])
            typed = {
                each["custom_id"]: each.get("value")
                or TYPED.get(each["custom_id"])
                or (each["options"][0]["value"] if "options" in each else "")
                for each in fields
            }
            self.pressed.add(_kind(exchange.form))
            messages = await self.time(_kind(exchange.form), self.gateway.submit(exchange, **typed))
        await self.press_all(messages, by)

    def example(self, command):
        """A command's example, as its options."""
        parameters = {each.display_name: each for each in command.parameters}
        _, *parts = re.split(rf"(?:^| )({'|'.join(parameters) or 'none'}): ", command.extras["example"])
        read = {
            AppCommandOptionType.string: str,
            AppCommandOptionType.integer: int,
            AppCommandOptionType.boolean: lambda text: text == "True",
            AppCommandOptionType.user: lambda _: RIVAL,
            AppCommandOptionType.attachment: lambda _: self.roster(command.qualified_name == "gm import"),
        }
        return {
            name: {each.name: each.value for each in parameters[name].choices}.get(text)
            or read[parameters[name].type](text)
            for name, text in zip(parts[::2], parts[1::2], strict=True)
        }

    def roster(self, is_npcs):
        """A file that changes every NPC, with as many Abilities as the limit on a file allows."""
        names = [data.word(-number) + "orc" for number in range(1, self.size.npcs - 1 if is_npcs else 5)]
        abilities = data.abilities(min(self.size.abilities, 180))
        heading, extra = ("", "") if is_npcs else (",Faith", ",1")
        return "\n".join(
            [f"Name,Abilities{heading}", *(f'{name},"{abilities}"{extra}' for name in names)]
        ).encode()

    async def play(self):
        commands = {each.qualified_name: each for each in every_command()}
        spare = {"character": "Brom"}
        changes = {
            "check": {"what": "strike vs stephan then 1d8"},
            "gm initiative": {"npcs": f"Guard x{self.size.combatants - self.size.players - 1}"},
            "gm npc delete": {"character": "Bandit"},
            "table setup": {"rules": "system", "scope": "server"},
            "table sysadmin remove": {"member": RIVAL},
            **dict.fromkeys(("character give", "character retire"), spare),
        }
        late = [
            "character retire",
            "character give",
            "character delete",
            "gm import",
            "forget",
            "table close",
        ]
        for name in sorted(commands, key=lambda name: late.index(name) if name in late else -1):
            command = commands[name]
            by = SYSADMIN if name.startswith(("gm", "table")) else SPARE if name in late[:2] else PLAYER
            for option in (each.display_name for each in command.parameters if each.autocomplete):
                for typed in ("", "str") + ("strike vs g",) * (option == "what"):
                    keystroke = self.gateway.command(GUILD, by, name, focused=option, **{option: typed})
                    await self.time(f"suggesting /{name} {option}", keystroke)
            self.pressed -= {"import", "import_without"}
            options = self.example(command) | changes.get(name, {})
            if "format" in options:
                await self.run(
                    by, name, **{option: value for option, value in options.items() if option != "format"}
                )
            if any(each.display_name == "format" for each in command.parameters):
                await self.run(by, name, "format", **options | {"format": "json"})
            if "format" not in options:
                await self.run(by, name, **options)
            await self.after(name, by)

    async def after(self, name, by):
        """Put back what a command's example has changed, and try what needs it to have run."""
        if name in ("character rename", "character remove", "character delete", "gm import"):
            await self.run(by, "character undo", "of an import" * (name == "gm import"))
        elif name == "character create":
            await self.run(by, "character use", character="Jerra")
        elif name == "check":
            await self.run(by, "track", entries="HP 9/9")
            await self.run(RIVAL, name, "to apply", what="+99 vs jerra then 1d8")
            await self.press("Apply", by)
            await self.run(by, name, "that asks", what="strike 12")
        elif name == "save":
            await self.run(by, name, "to forget", name="opener")
        elif name == "contest":
            await self.run(by, name, "left open", what="might", opponent=RIVAL)
        elif name == "gm initiative":
            for label in ("Next", "Act", "Next", "Act", "Manage", "Back a turn"):
                await self.press(label, by)
            await self.run(by, "track", "for a fight", entries="HP 0", character="Guard 1, Guard 2, party")
            await self.run(by, "gm check", "against an NPC", what="strike vs guard 3")
            self.pressed.discard("fight_end")
            await self.press("Manage", by)
        elif name == "history":
            await self.run(by, name, "recap", here=True, character="Stephan")
        elif name == "stats":
            await self.time(
                "twenty /stats at once",
                *(self.gateway.command(GUILD, by, name) for _ in range(20)),
            )


def _kind(control):
    return re.split("[:~]", control["custom_id"])[0]


async def measure(size, postgres):
    with TemporaryDirectory() as folder:
        await data.fill_one_table(Path(folder, "table.sqlite3"), size)
        async with Gateway([GUILD, OTHER]) as gateway:
            table = Table(
                gateway, await running.launch(gateway, Path(folder, "table.sqlite3"), postgres), size
            )
            await asyncio.sleep(3)
            unit = median([await table.check(OTHER, data.player(OTHER, 1)) for _ in range(300)])
            await table.play()
    return table, unit


def report(name, table, unit, most):
    print(f"\n{name}: one open Check takes {unit * 1000:.2f} ms. {len(table.timings)} timings.")
    print("| | ms | Checks | A bystander's longest wait, in Checks | MiB added |\n|---|---|---|---|---|")
    worst = {each.name: each for each in sorted(table.timings, key=lambda each: each.seconds)}
    groups = [[each for each in worst.values() if _group(each.name) == group] for group in range(3)]
    for group in groups:
        for each in sorted(group, key=lambda each: -each.seconds)[:most]:
            figures = (each.seconds * 1000, each.seconds / unit, each.bystander / unit, each.memory)
            print(f"| {each.name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")
    for part in ("bystander", "memory"):
        top = max(table.timings, key=lambda each: getattr(each, part))
        print(f"Worst {part}: {top.name}, {getattr(top, part) / (unit if part == 'bystander' else 1):.0f}")
    print("Refused, so not timed:", ", ".join(sorted(table.refused - worst.keys())))
    print(
        "Never reached:",
        ", ".join(
            sorted(
                {each.id for each in Action.__subclasses__()}
                - {each.name.split()[0] for each in table.timings}
                - {*CANCELS}
            )
        ),
    )


def _group(name):
    return 2 if name.startswith("suggesting") else 0 if LONG.search(name) else 1


def main(size: str = "", postgres: str = "", most: int = 6):
    for name in [size] if size else data.SIZES:
        report(name, *asyncio.run(measure(data.SIZES[name], postgres)), most)


if __name__ == "__main__":
    typer.run(main)
