"""The SysAdmin's private panel for a fight."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.cards.calls import RollTheRest
from bot.cards.card import (
    MENU_SIZE,
    Action,
    Box,
    Button,
    Card,
    ControlRow,
    Form,
    Menu,
    choices_by_id,
    notice,
    page_buttons,
)
from bot.cards.characters import numbers, status
from bot.cards.characters.status import End
from bot.cards.fights.turns import Manage
from bot.cards.refusals import Cancel
from bot.cards.text import TextLine, bold, italic, joined
from bot.play.fights.joining import Picker
from bot.play.fights.running import StandingRoll
from bot.play.fights.state import Combat
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import limits
from bot.rules.refusal import Choice, listed


@dataclass(frozen=True)
class PickCombatant(Action, id="fight_pick"):
    fight: int
    menu: int


@dataclass(frozen=True)
class Move(Action, id="fight_move"):
    fight: int
    character: int
    menu: int


@dataclass(frozen=True)
class Remove(Action, id="fight_remove"):
    fight: int
    character: int


@dataclass(frozen=True)
class ChangeTurn(Action, id="fight_turn"):
    fight: int
    step: int
    is_forward: int


@dataclass(frozen=True)
class VoidRoll(Action, id="fight_void"):
    roll: int


@dataclass(frozen=True)
class StartFresh(Action, id="fight_fresh"):
    fight: int


@dataclass(frozen=True)
class PickNpcs(Action, id="bench"):
    fight: int
    page: int


@dataclass(frozen=True)
class AddNpcs(Action, id="add_npcs"):
    fight: int


@dataclass(frozen=True)
class TypeNpcs(Action, id="fight_type"):
    fight: int


@dataclass(frozen=True)
class SendNpcs(Action, id="fight_type_send"):
    fight: int


def manage(combat: Combat, picked: int = 0, page: int = 0, lead: str = "") -> Card:
    fight, names = combat.fight, {id_: each.name for id_, each in combat.characters.items()}
    up = {each.id for each in combat.up}
    rows: list[ControlRow]
    if picked in names:
        places = {**{id_: f"Before {name}" for id_, name in names.items() if id_ != picked}, 0: "Last"}
        rows = [*_menus(f"Move {names[picked]}…", partial(Move, fight.id, picked), choices_by_id(places))]
        rows.append(
            [
                Button(f"Remove {names[picked]}", Remove(fight.id, picked), "danger"),
                Button("Cancel", Manage(fight.id, 0, 0)),
            ]
        )
    else:
        buttons = [
            Button("Add", PickNpcs(fight.id, 0)),
            Button("Back a turn", ChangeTurn(fight.id, fight.step, is_forward=False)),
            Button("Next", ChangeTurn(fight.id, fight.step, is_forward=True)),
        ]
        if combat.unrolled:
            buttons.append(Button("Roll for the rest", RollTheRest(fight.call)))
        buttons.append(Button("End", End(fight.id, status.IF_DECIDED), "danger"))
        if later := [names[id_] for id_ in fight.turns.moved_later if id_ in names]:
            lead = f"{lead} After Next, {listed(later, 'and')} will act later in this round.".strip()
        rows = [*_menus("Move or remove…", partial(PickCombatant, fight.id), choices_by_id(names)), buttons]
        if down := [each.name for each in combat.joined_down]:
            lead = f"{lead} {listed(down, 'and', most=6)} joined with no health left.".strip()
            whom = down[0] if len(down) == 1 else "them"
            rows.insert(0, [Button(f"Start {whom} fresh", StartFresh(fight.id), "primary")])
    return Card(
        [
            *_notes(combat),
            *(_numbers(each, combat.table, is_up=each.id in up) for each in combat.characters.values()),
        ]
        or [["Nobody is in it."]],
        f"🔒 The fight, round {fight.turns.round}",
        tone="secret",
        lead=[lead],
        rows=rows,
        # Its pages count from 1, so that no two buttons share an id.
        pager=lambda number: Manage(fight.id, picked, number + 1),
        page=max(page - 1, 0),
    )


def with_standing_roll(panel: Card, roll: StandingRoll | None) -> Card:
    """Add to the panel an offer to void the roll of a turn that has been given back."""
    if roll is None:
        return panel
    lead: TextLine = [f"It is {roll.name}'s turn again. Their roll stands, unless you make it void."]
    return replace(
        panel, lead=lead, rows=[[Button("Void the roll", VoidRoll(roll.id), "danger")], *panel.rows]
    )


def confirm_end(fight: int) -> Card:
    buttons = [Button("End the fight", End(fight, status.SURE), "danger"), Button("Cancel", Cancel())]
    return notice("End this fight? Its numbered copies end with it.", buttons=buttons)


def picker(shown: Picker, page: int = 0) -> Card:
    some = shown.characters[page * MENU_SIZE : (page + 1) * MENU_SIZE]
    paging = page_buttons(
        partial(PickNpcs, shown.fight), page, more=len(shown.characters) > (page + 1) * MENU_SIZE
    )
    menu = Menu(
        "Add…", AddNpcs(shown.fight), [Choice(each.name, str(each.id)) for each in some], several=True
    )
    buttons = [Button("Add copies", TypeNpcs(shown.fight)), *paging]
    return Card(
        [["Who else is in this fight? The players will see those you add."]],
        rows=[menu, buttons] if some else [buttons],
    )


def npcs_form(fight: int) -> Form:
    box = Box(
        "npcs", "Who joins, and how many", example="Bandit x4, Varg", longest=limits.LINE, required=True
    )
    return Form("Add to the fight", SendNpcs(fight), [box])


def _menus(placeholder: str, action: Callable[[int], Action], choices: Sequence[Choice]) -> Iterator[Menu]:
    for start in range(0, len(choices), MENU_SIZE):
        yield Menu(
            f"{placeholder} (more)" if start else placeholder,
            action(start),
            choices[start : start + MENU_SIZE],
        )


def _notes(combat: Combat) -> Iterator[TextLine]:
    """Yield the notes of the NPCs that are up or, where NPCs take no turns, of all. Copies share theirs."""
    npcs = combat.up if combat.table.game.npcs_roll else list(combat.characters.values())
    sharing: dict[str, list[str]] = {}
    for each in npcs:
        if each.is_npc and each.sheet.notes:
            sharing.setdefault(each.sheet.notes, []).append(each.name)
    for notes, names in sharing.items():
        yield ["📝 ", bold(listed(names, "and", most=3)), ": ", *joined(map(italic, notes.splitlines()))]


def _numbers(character: Character, table: Table, *, is_up: bool) -> TextLine:
    sheet = character.sheet
    totals = numbers.best_totals(sheet, table.house) if character.is_npc else []
    defences = [f"{name} {number}" for name, number in sheet.defences().items() if number is not None]
    return joined(
        [
            ["▶️ " if is_up else "", bold(character.name)],
            *defences,
            status.of_sheet(sheet, table),
            *totals,
        ]
    )
