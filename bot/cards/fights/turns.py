"""The turn message, which is the fight's board."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.cards.card import Action, Button, Card, draw, notice
from bot.cards.characters import status
from bot.cards.rolls import rolls
from bot.cards.text import TextLine, bold, countdown, joined, member
from bot.play.fights.messages import FightOver, Passed, RoundLine, Slow
from bot.play.fights.order import Progress, Standing, TurnOrder
from bot.rules.refusal import listed

_MARKS: dict[Progress, str] = {"up": "▶️", "acted": "✔️", "holding": "✋", "passed": "⌛", "surprised": "❗"}
_WORDS: dict[Progress, str] = {
    "holding": "holding",
    "passed": "out of time",
    "surprised": "surprised",
}


@dataclass(frozen=True)
class Act(Action, id="fight_act"):
    fight: int


@dataclass(frozen=True)
class NextTurn(Action, id="next_turn"):
    fight: int
    step: int


@dataclass(frozen=True)
class Hold(Action, id="fight_hold"):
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
    up = [each for each in shown.standings if each.progress == "up"]
    verb = "are up together" if len(up) > 1 else "is up"
    names = listed([each.name for each in up], "and", most=6) or "Nobody"
    called = list(dict.fromkeys([*(each.member for each in up if each.member), *shown.sysadmins_called]))
    lines = [
        *news(shown),
        *(_standing(each) for each in shown.standings if each.score is not None),
        *without_a_place(shown),
    ]
    if any(each.score is None and each.member and _may_join(each, shown) for each in shown.standings):
        lines.append(["Whoever has yet to roll can press Act to join."])
    if any(each.member for each in up):
        lines += clock(shown, "This turn passes ")
    act = Button("Act", Act(shown.fight), "secondary" if shown.has_rolled else "primary")
    return Card(
        lines or [["Nobody is left in this fight."]],
        "⚔️ Turn order",
        lead=[bold(f"Round {shown.round}"), f": {names} {verb}. ", *joined(map(member, called), " ")],
        pings=called if shown.is_news else (),
        rows=[[act, *buttons(shown, shown.fight)]],
        pager=partial(TurnPage, shown.fight),
        page=page,
    )


@draw.register
def round_line(shown: RoundLine) -> Card:
    return notice("⚔️ ", bold(f"Round {shown.round}"))


@draw.register
def reminder(shown: Slow) -> Card:
    members = joined(map(member, shown.members), " ")
    return Card(
        [["⏳ ", *members, " Your turn passes ", countdown(shown.deadline), "."]], pings=shown.members
    )


@draw.register
def passed(shown: Passed) -> Card:
    return notice(f"⌛ Time ran out for {listed(shown.names, 'and')}, so the turn passed.")


@draw.register
def fight_over(shown: FightOver) -> Card:
    down = f" Down: {listed(shown.down, 'and', most=20)}." if shown.down else " Nobody is down."
    return Card(
        [[f"⚔️ The fight ended in round {shown.round}.{down}"], *(_ended(*each) for each in shown.ended)]
    )


def buttons(shown: TurnOrder, id_: int) -> list[Button]:
    """Return the buttons that run a fight. `id_` is the fight's or, on an initiative's board, its call's."""
    is_next_up = shown.has_rolled and any(each.progress == "up" for each in shown.standings)
    found = [Button("Next", NextTurn(id_, shown.step), "primary" if is_next_up else "secondary")]
    if shown.can_hold:
        found.append(Button("Hold", Hold(id_, shown.step)))
    found.append(Button("Manage", Manage(id_, 0, 0)))
    if shown.is_decided:
        found.append(Button("End", status.End(id_, status.IF_DECIDED), "danger"))
    return found


def news(shown: TurnOrder) -> Iterator[TextLine]:
    for name, condition in shown.ended:
        yield _ended(name, condition)
    if shown.is_decided:
        yield ["🏁 All of one side are down, so the SysAdmin can press End."]


def clock(shown: TurnOrder, words: str) -> list[TextLine]:
    if shown.deadline:
        return [["⏳ ", words, countdown(shown.deadline), "."]]
    return (
        [["⏳ Nobody played for a round, so deadlines wait until someone does."]]
        if shown.is_clock_stopped
        else []
    )


def without_a_place(shown: TurnOrder) -> Iterator[TextLine]:
    """List the players' characters that have yet to roll, and the NPCs that never do."""
    for each in sorted(shown.standings, key=lambda each: each.member is None):
        if each.score is None:
            mark = "🎯" if each.member is None else _MARKS.get(each.progress, "⏳")
            yield joined([f"{mark} {each.name}", state(each)])


def state(shown: Standing) -> TextLine:
    how = "🔻 down" if shown.is_down else _WORDS.get(shown.progress, "")
    return joined([how, status.line(shown.counters, shown.conditions, None)])


def _may_join(standing: Standing, shown: TurnOrder) -> bool:
    return standing.progress == "waiting" or not shown.has_rolled


def _ended(name: str, condition: str) -> TextLine:
    return ["⌛ ", bold(condition), f" has ended for {name}."]


def _standing(shown: Standing) -> TextLine:
    told = rolls.summarise(shown.throw.result) if shown.throw else None
    name = bold(shown.name) if shown.progress == "up" else shown.name
    head: TextLine = [f"{_MARKS.get(shown.progress, '▫️')} {shown.score} ", name]
    return joined([head, f"{told.title}: {told.verdict}" if told else "", state(shown)])
