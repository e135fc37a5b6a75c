"""Act's private panel: a button for each likely target, and the rest one step further."""

from dataclasses import dataclass

from bot.cards.card import MENU_SIZE, Action, Button, Card, ControlRow, Menu, choices_by_id
from bot.cards.text import TextLine, bold
from bot.play.fights.acting import Panel
from bot.rules.refusal import Choice, listed

_ROWS, _IN_A_ROW, _TARGET_ROWS = 5, 5, 2


@dataclass(frozen=True)
class ActOn(Action, id="act_on"):
    draft: int
    target: int


@dataclass(frozen=True)
class RollChosen(Action, id="act_repeat"):
    draft: int


@dataclass(frozen=True)
class PickActor(Action, id="act_as"):
    draft: int


@dataclass(frozen=True)
class PickTargets(Action, id="act_target"):
    draft: int
    menu: int  # the position of its first


@dataclass(frozen=True)
class PickLine(Action, id="act_line"):
    draft: int


@dataclass(frozen=True)
class AddEdge(Action, id="act_edge"):
    draft: int
    is_more: int


@dataclass(frozen=True)
class KeepTurn(Action, id="act_keep"):
    draft: int


def panel(shown: Panel) -> Card:
    acting = shown.acting
    lines = [Choice(label, str(at)) for at, (label, _) in enumerate(acting.lines)]
    further: list[ControlRow] = [
        _options(shown),
        Menu("Roll something else…", PickLine(shown.draft), lines),
        *_target_menus(shown),
    ]
    if len(shown.actors) > 1 and len(further) + 1 < _ROWS:
        further.append(
            Menu("Act as someone else…", PickActor(shown.draft), choices_by_id(shown.actors)[:MENU_SIZE])
        )
    room = min(_ROWS - len(further), _TARGET_ROWS) * _IN_A_ROW
    head: TextLine = [bold(shown.actors[acting.character]), f" · {shown.line}"]
    if acting.edge and shown.game.edge_is_difficulty and shown.likely:
        head.append(f" · Difficulty {acting.edge:+}")
    return Card([head, [_what_a_tap_does(shown)]], rows=[_rolls(shown)[:room], *further])


def _rolls(shown: Panel) -> list[Button]:
    if chosen := [shown.targets[id_] for id_ in shown.acting.targets]:
        return [Button(f"Roll: {listed(chosen, 'and', most=3)}", RollChosen(shown.draft), "primary")]
    buttons = [Button(name, ActOn(shown.draft, id_), "primary") for id_, name in shown.likely.items()]
    return buttons or [Button("Roll", RollChosen(shown.draft), "primary")]


def _options(shown: Panel) -> list[Button]:
    acting, more, less = shown.acting, AddEdge(shown.draft, is_more=True), AddEdge(shown.draft, is_more=False)
    if not shown.game.edge_is_difficulty:
        buttons = [Button("Advantage", more), Button("Disadvantage", less)]
    else:
        buttons = [Button("Difficulty +1", more)]
        if acting.edge:
            buttons.append(Button("Difficulty −1", less))
    if not shown.is_for_round:
        buttons.append(
            Button("End my turn too" if acting.keeps_turn else "Keep my turn", KeepTurn(shown.draft))
        )
    if shown.likely and not acting.targets:
        buttons.append(Button("No target", RollChosen(shown.draft)))
    return buttons


def _target_menus(shown: Panel) -> list[Menu]:
    choices, chosen = choices_by_id(shown.targets), [str(id_) for id_ in shown.acting.targets]
    return [
        Menu(
            "More targets…" if start else "Several targets, or another…",
            PickTargets(shown.draft, start),
            choices[start : start + MENU_SIZE],
            several=True,
            chosen=chosen,
        )
        for start in range(0, len(choices), MENU_SIZE)
    ]


def _what_a_tap_does(shown: Panel) -> str:
    tap = "Tap a target to roll" if shown.likely and not shown.acting.targets else "Tap to roll"
    if shown.is_for_round:
        return f"{tap} your Check for this round."
    if shown.game.rolls_each_round:
        tap = f"This round's Check is already made, so Next is enough. {tap} another"
    return f"{tap}. The turn goes on." if shown.acting.keeps_turn else f"{tap} and end the turn."
