"""Counters and conditions, and changes to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.cards.card import Action, Button, Card, draw
from bot.cards.rolls import free
from bot.cards.text import TextLine, bold, italic, joined
from bot.play.characters.tracking import Tracked, TrackedInPrivate, TrackedInPublic
from bot.rules.sheets.status import Condition, Counter

_MOST_BUTTONS = 20


@dataclass(frozen=True)
class RemoveFallen(Action, id="fight_fallen"):
    fight: int
    character: int


def line(counters: Sequence[Counter], conditions: Sequence[Condition]) -> TextLine:
    return joined(
        [
            *(f"{each.name} {_amount(each)}" for each in counters),
            *(italic(_condition(each)) for each in conditions),
        ]
    )


@draw.register
def in_public(shown: TrackedInPublic) -> Card:
    return Card([*map(_changes, shown.changes)])


def in_private(shown: TrackedInPrivate) -> Card:
    buttons = [
        Button(f"Remove {each.name}", RemoveFallen(fight, each.id), "danger") for fight, each in shown.fallen
    ]
    lines = [*map(_changes, shown.changes)] or [["A counter has reached 0. That does nothing by itself."]]
    return Card(lines, rows=[buttons[:_MOST_BUTTONS]])


def _amount(counter: Counter) -> str:
    return f"{counter.amount} 🔻" if counter.value == 0 else counter.amount


def _condition(condition: Condition) -> str:
    return f"{condition.name} {condition.summary}".strip()


def _changes(tracked: Tracked) -> TextLine:
    dice: list[TextLine] = [[f"{each.expression}: ", *free.summarise(each).brief] for each in tracked.rolled]
    differences = [*_differences(tracked), *tracked.others] or ["no change"]
    remark = [italic(tracked.remark)] if tracked.remark else []
    return [bold(tracked.name), ": ", *joined([*differences, *dice, *remark])]


def _differences(tracked: Tracked) -> Iterator[str]:
    (old_counters, counters), (old_conditions, conditions) = tracked.counters, tracked.conditions
    was = {each.name: f"{each.value} → " for each in old_counters}
    yield from (
        f"{each.name} {was.get(each.name, '')}{_amount(each)}"
        for each in counters
        if each not in old_counters
    )
    yield from (_condition(each) for each in conditions if each not in old_conditions)
    left = [*(each.name for each in counters), *(each.name for each in conditions)]
    yield from (
        f"{name} is off" for name in (*was, *(each.name for each in old_conditions)) if name not in left
    )
