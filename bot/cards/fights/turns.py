"""The turn message, which is the fight's board."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.cards.card import Action, Button, Card, draw, notice
from bot.cards.characters import status
from bot.cards.rolls import rolls
from bot.cards.text import TextLine, bold, joined, member
from bot.play.fights.state import PastTurn, Standing, TurnOrder
from bot.rules.refusal import listed


@dataclass(frozen=True)
class Act(Action, id="fight_act"):
    fight: int


@dataclass(frozen=True)
class NextTurn(Action, id="next_turn"):
    fight: int
    step: int


@dataclass(frozen=True)
class Manage(Action, id="fight_manage"):
    fight: int
    character: int  # the one that is picked, or 0
    page: int


@dataclass(frozen=True)
class TurnPage(Action, id="fight_page"):
    fight: int
    page: int


@draw.register
def turn(shown: TurnOrder, page: int = 0) -> Card:
    up = [each for each in shown.standings if each.is_up]
    names, players = (
        [each.name for each in up],
        list(dict.fromkeys(each.member for each in up if each.member)),
    )
    verb = "are up together" if len(names) > 1 else "is up"
    lead: TextLine = [bold(f"Round {shown.round}"), f": {listed(names, 'and', most=6) or 'Nobody'} {verb}. "]
    lines = [
        *news(shown),
        *(_standing(each) for each in shown.standings if each.score is not None),
        *targets(shown),
    ]
    if out := [each.name for each in shown.standings if each.score is None and each.member]:
        lines.append(["⏳ Press Act to roll and join: ", *joined(out, ", ")])
    return Card(
        lines or [["Nobody is left in this fight."]],
        "⚔️ Turn order",
        lead=[*lead, *joined(map(member, players), " ")],
        pings=players,
        rows=[buttons(shown.fight, shown.step)],
        pager=partial(TurnPage, shown.fight),
        page=page,
    )


@draw.register
def past(shown: PastTurn) -> Card:
    if shown.is_last:
        return notice(f"⚔️ The fight ended in round {shown.round}.")
    return notice(f"Round {shown.round}: {listed(shown.names, 'and', most=6) or 'a turn'}")


def buttons(fight: int, step: int) -> list[Button]:
    return [
        Button("Act", Act(fight), "primary"),
        Button("Next", NextTurn(fight, step)),
        Button("Manage", Manage(fight, 0, 0)),
    ]


def news(shown: TurnOrder) -> Iterator[TextLine]:
    for name, condition in shown.ended:
        yield status.ended(name, condition)


def targets(shown: TurnOrder) -> Iterator[TextLine]:
    """List the NPCs that never roll."""
    for each in shown.standings:
        if each.score is None and each.member is None:
            yield joined([f"🎯 {each.name}", status.line((), each.conditions, None)])


def _standing(shown: Standing) -> TextLine:
    mark = "▶️" if shown.is_up else "✔️" if shown.has_acted else "▫️"
    told = rolls.summarise(shown.throw.result) if shown.throw else None
    name: TextLine = [f"{mark} {shown.score} ", bold(shown.name) if shown.is_up else shown.name]
    return joined(
        [
            name,
            f"{told.title}: {told.verdict}" if told else "",
            status.line(shown.counters, shown.conditions, shown.health),
        ]
    )
