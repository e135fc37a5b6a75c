"""Sending one thing at a time to a table and timing it, while a bystander rolls on another server."""

import asyncio
import re
import time
from typing import NamedTuple

from benchmarks import data, running

GUILD, OTHER, LIMITLESS = data.guild_ids(3)
LONG = re.compile(r"export|import|format|forget$|close_table")
TYPED = {"words": "adv", "bonus": "1", "difficulty": "6", "what": "might", "npcs": "Guard", "name": "Mira"}
SEATS = {"call_answer": 1, "contest_answer": 2, "contest_type": 2, "contest_off": 2}
# Each of these ends something, so it is pressed after the other buttons of its message, or only by name.
ENDINGS = (
    *("fight_end", "call_close", "contest_off", "import", "forget", "close_table", "delete", "call_rest"),
    *("next_turn", "fight_remove"),
)
BY_NAME = ("keep", "erase_cancel", "import_cancel", "fight_act", "make_character", "run_game")


class Timing(NamedTuple):
    name: str
    seconds: float
    bystander: float  # their longest wait meanwhile
    memory: float  # added at its peak, in MiB


class Stopwatch:
    def __init__(self, gateway, process, size, at_once):
        self.gateway, self.process, self.size, self.at_once = gateway, process, size, at_once
        self.timings, self.checks, self.pressed, self.refused = [], [], set(), {}
        self.guild, self.suffix = GUILD, ""

    def command(self, seat, name, /, **options):
        return self.gateway.command(self.guild, data.player(self.guild, seat), name, **options)

    def click(self, seat, message, label):
        return self.gateway.click(self.guild, data.player(self.guild, seat), message, label)

    async def bystander(self):
        check = self.gateway.command(OTHER, data.player(OTHER, 1), "check", what="strike vs 14")
        await self.gateway.ask(check)
        assert "Total" in check.text, check.text
        return check.heard_at - check.sent_at

    async def calibrate(self):
        """Time some open Checks, the unit. The machine's speed drifts, so this is done all through a run."""
        self.checks += [await self.bystander() for _ in range(20)]

    async def time(self, name, *exchanges):
        """Send, and wait until the bot has said all that it will. Return the new and changed messages."""
        before = set(self.gateway.by_id)
        timing = await self.watch(name, exchanges)
        first = exchanges[0]
        if (
            first.said
            and "⚠️" in (refusal := str(first.said[0].get("content")))[:3]
            and (not first.said[0].get("components") or "make_character" in str(first.said[0]))
        ):
            self.refused[name + self.suffix] = refusal
            self.pressed.discard(name)
        else:
            self.timings.append(timing)
        new = [
            each
            for id_, each in self.gateway.by_id.items()
            if id_ not in before and each["channel_id"] != str(OTHER + 1)
        ]
        return [*new, *([first.original] if first.original and first.original not in new else [])]

    async def watch(self, name, exchanges):
        memory, waits = running.memory(self.process), []
        running.reset_peak(self.process)
        for exchange in exchanges:
            await self.gateway.send(exchange)
        while not self._is_over(name, exchanges):
            waits.append(await self.bystander())
            await asyncio.sleep(0.02)
        seconds = max(each.heard_at - each.sent_at if each.said else each.seconds for each in exchanges)
        added = running.memory(self.process, "VmHWM") - memory
        return Timing(name + self.suffix, seconds, max(waits), added)

    def _is_over(self, name, exchanges):
        """Return whether all are answered, and the bot has since been idle but for the bystander."""
        is_long = LONG.search(name) or len(exchanges) > 1
        if not all(each.seconds and (each.said or not is_long) for each in exchanges):
            return False
        quiet = 2 if LONG.search(name) and self.size.rolls > 10_000 else 0.12
        last = max(each.heard_at or each.sent_at + each.seconds for each in exchanges)
        return time.perf_counter() - last > quiet

    async def only(self, seat, name, label="", /, **options):
        """Run a command, and return its messages."""
        exchanges = (self.command(seat, name, **options) for _ in range(self.at_once))
        return await self.time(f"/{name} {label}".strip(), *exchanges)

    async def run(self, seat, name, label="", /, **options):
        """Run a command, and press whatever it brings."""
        await self.press_all(await self.only(seat, name, label, **options), seat)

    async def press_all(self, messages, seat):
        """Press each kind of control once, and then those on whatever that brings."""
        for message in messages:
            shown = {**message}  # as it is now, since a press may change it
            for control in sorted(_controls(message), key=lambda each: kind_of(each) in ENDINGS):
                kind = kind_of(control)
                key = f"{kind} sure" if kind == "fight_end" and control["custom_id"].endswith(":1") else kind
                if key not in self.pressed and kind not in BY_NAME:
                    self.pressed.add(key)
                    label = control.get("label") or control["options"][-1]["label"]
                    await self.follow(key, self.click(SEATS.get(kind, seat), shown, label), seat)

    def newest(self, label, seat):
        """Return the kind of the newest button with a label, and a click on it."""
        for message in reversed(self.gateway.by_id.values()):
            for control in _controls(message):
                if re.sub(r" \d+ damage.*", "", control.get("label", "")) == label:
                    return kind_of(control), self.click(seat, message, control["label"])
        raise LookupError(label)

    def newest_of_kind(self, kind, seat):
        """Return a click on the newest control of a kind, if any is showing."""
        for message in reversed(self.gateway.by_id.values()):
            for control in _controls(message):
                if kind_of(control) == kind:
                    alone = message | {"components": [{"type": 1, "components": [control]}]}
                    return self.click(seat, alone, control.get("label") or control["options"][0]["label"])
        return None

    async def press(self, label, seat):
        """Press the newest button with a label, whether or not its kind has been timed."""
        kind, click = self.newest(label, seat)
        self.pressed.add(kind)
        await self.follow(kind, click, seat)

    async def follow(self, name, exchange, seat):
        messages = await self.time(name, exchange)
        await (self.submit(exchange, seat) if exchange.form else self.press_all(messages, seat))

    async def submit(self, opened, seat):
        typed = {
            each["custom_id"]: each.get("value")
            or TYPED.get(each["custom_id"])
            or (each["options"][0]["value"] if "options" in each else "")
            for each in (field["component"] for field in opened.form["components"])
        }
        self.pressed.add(kind_of(opened.form))
        await self.press_all(
            await self.time(kind_of(opened.form), self.gateway.submit(opened, **typed)), seat
        )


def kind_of(control):
    return re.split("[:~]", control["custom_id"])[0]


def _controls(message):
    return [each for row in message["components"] for each in row["components"]]
