"""Counters and conditions, and changes to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.cards.card import Action, Button, Card, draw, notice
from bot.cards.refusals import Cancel
from bot.cards.rolls import effects, free
from bot.cards.text import TextLine, bold, italic, joined, member, prose, with_commands
from bot.play.status.applying import Done, WhichHealth
from bot.play.status.tracking import Tracked, TrackedInPrivate, TrackedInPublic
from bot.records.table import Table
from bot.rules.games import Sheet
from bot.rules.sheets.status import Condition, Counter
from bot.rules.text.names import stamp

_MOST_BUTTONS = 20


@dataclass(frozen=True)
class RemoveFallen(Action, id="fight_fallen"):
    fight: int
    character: int


@dataclass(frozen=True)
class End(Action, id="fight_end"):
    fight: int
    is_sure: int  # one of these


IF_DECIDED, SURE = range(2)
"""Whether a fight is ended only if one side is all down, and otherwise asked about, or in any case."""


def line(counters: Sequence[Counter], conditions: Sequence[Condition], health: Counter | None) -> TextLine:
    return joined(
        [
            *(f"{each.name} {_amount(each, health)}" for each in counters),
            *(italic(str(each)) for each in conditions),
        ]
    )


def of_sheet(sheet: Sheet, table: Table) -> TextLine:
    return line(sheet.counters, sheet.conditions, table.health_of(sheet))


@draw.register
def in_public(shown: TrackedInPublic) -> Card:
    lines = [*map(_changes, shown.changes)]
    if not shown.is_correction:
        return Card(lines)
    owners = list(dict.fromkeys(each.owner for each in shown.changes if each.owner))
    return Card([["↩️ ", *joined(map(member, owners), " "), " A roll was corrected."], *lines], pings=owners)


def in_private(shown: TrackedInPrivate, first: str = "") -> Card:
    lines: list[TextLine] = [[first]] if first else []
    lines += map(_changes, shown.changes)
    lines += [[bold(each.name), " is down."] for _, each in shown.fallen if not each.is_npc]
    if shown.is_seen:
        lines.append(["Players see an NPC's conditions in the turn order."])
    for name in shown.stuck:
        why = " had that applied too long ago, or before an upgrade, so it can't be taken back. "
        lines.append(["⚠️ ", bold(name), why, *prose("Put it right with `/track`.")])
    buttons = [
        Button(f"Remove {each.name}", RemoveFallen(fight, each.id), "danger") for fight, each in shown.fallen
    ]
    if shown.decided:
        lines.append(["All of one side are down."])
        buttons.insert(0, Button("End", End(shown.decided, IF_DECIDED), "primary"))
    return Card(lines, rows=[buttons[:_MOST_BUTTONS]])


def left_over(done: Done) -> Card | None:
    """Say what an Apply could not do, and offer the choices that a call's board has no room for."""
    lines: list[TextLine] = [with_commands(f"⚠️ {each}") for each in done.refusals]
    buttons = [each for roll in done.undecided for each in effects.choices(roll)]
    if buttons:
        lines.append(["After a Partial Success you choose what is applied."])
    return Card(lines, rows=[buttons[:_MOST_BUTTONS]]) if lines else None


def which_health(asked: WhichHealth) -> Card:
    answers = {name: asked.wanted._replace(counter=stamp(name)) for name in asked.counters}
    buttons = [
        Button(name, effects.ApplyChosen(asked.guild, *each), "primary") for name, each in answers.items()
    ]
    return notice(
        "❓ ",
        bold(asked.name),
        " has no HP or the like. Which counter takes damage? I will remember it for this table.",
        buttons=[*buttons, Button("Cancel", Cancel())],
    )


def _amount(counter: Counter, health: Counter | None) -> str:
    return f"{counter.amount} 🔻" if counter == health and counter.value == 0 else counter.amount


def _changes(tracked: Tracked) -> TextLine:
    dice: list[TextLine] = [[f"{each.expression}: ", *free.summarise(each).brief] for each in tracked.rolled]
    skipped = [f"has no {name}, so that is skipped" for name in tracked.lacking]
    differences = [*_differences(tracked), *tracked.others, *skipped] or ["no change"]
    remark = [italic(tracked.remark)] if tracked.remark else []
    return [bold(tracked.name), ": ", *joined([*differences, *dice, *remark])]


def _differences(tracked: Tracked) -> Iterator[str]:
    (old_counters, counters), (old_conditions, conditions) = tracked.counters, tracked.conditions
    was = {each.name: each for each in old_counters}
    for each in counters:
        old = was.get(each.name)
        if old is None or old.amount != each.amount:
            yield f"{each.name} {f'{old.value} → ' if old else ''}{_amount(each, tracked.health)}"
    changed = {each.name for each in conditions if each not in old_conditions}
    changed |= {each.name for each in old_conditions if each not in conditions}
    yield from (str(each) for each in conditions if each.name in changed)
    left = [*(each.name for each in counters), *(each.name for each in conditions)]
    gone = dict.fromkeys([*was, *(each.name for each in old_conditions)])
    yield from (f"{name} is off" for name in gone if name not in left)
