"""One character's sheet, with the menus that roll from it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.cards.card import MENU_SIZE, Action, Button, Card, Menu, Pager, notice, page_buttons
from bot.cards.characters import numbers
from bot.cards.characters.form import EditSheet
from bot.cards.text import TextLine, bold, member, when
from bot.play.characters.lifecycle import SheetView
from bot.rules import games
from bot.rules.refusal import Choice
from bot.rules.system import sheet as system
from bot.rules.system.line import Line
from bot.rules.text.names import as_choices, distinct, stamp


@dataclass(frozen=True)
class SheetPage(Action, id="sheet_page"):
    character: int
    page: int


@dataclass(frozen=True)
class RollFromSheet(Action, id="sheet_roll"):
    character: int
    page: int
    menu: int


@dataclass(frozen=True)
class FirstRoll(Action, id="sheet_first"):
    character: int
    name: int  # its stamp


@dataclass(frozen=True)
class PickExtras(Action, id="sheet_extras"):
    character: int
    page: int


@dataclass(frozen=True)
class RollWithExtras(Action, id="sheet_roll_with"):
    character: int
    page: int
    version: int
    extras: int  # a bit for each one that is chosen
    menu: int


def shared(shown: SheetView) -> Card:
    character = shown.character
    return Card(
        numbers.body(character.sheet, shown.table, slice(None)),
        character.name,
        numbers.about(character),
        portrait=character.portrait,
    )


def sheet(shown: SheetView, page: int = 0, extras: int = 0) -> Card:
    """Show a sheet a page of Abilities at a time, so that its menu can offer all that are shown."""
    character = shown.character
    abilities = [each.name for each in character.sheet.abilities] if character.sheet.rules == "system" else []
    page = min(page, max(len(abilities) - 1, 0) // MENU_SIZE)
    window = slice(page * MENU_SIZE, (page + 1) * MENU_SIZE)
    buttons = page_buttons(partial(SheetPage, character.id), page, more=window.stop < len(abilities))
    card = Card(
        [
            *numbers.body(character.sheet, shown.table, window),
            *(numbers.notes(character.sheet) if page == 0 else []),
        ],
        character.name,
        numbers.about(character),
        rows=[buttons],
        portrait=character.portrait,
    )
    if not shown.may_play:
        return card
    roll = (
        partial(RollWithExtras, character.id, page, character.version, extras)
        if extras
        else partial(RollFromSheet, character.id, page)
    )
    menus = [*_menus(distinct([*abilities[window], *_scores(character.sheet)]), roll)]
    if offered := [Choice(label, str(1 << at)) for at, label in enumerate(_extras(character.sheet, page))]:
        chosen = [value for _, value in offered if int(value) & extras]
        menus.insert(
            0,
            Menu(
                "Add to the roll first…", PickExtras(character.id, page), offered, several=True, chosen=chosen
            ),
        )
    if character.is_npc and not games.GAMES[character.sheet.rules].npcs_roll:
        menus = []
    changed = character.changed_by
    by: TextLine = [" by ", member(changed)] if changed else []
    return replace(
        card,
        lead=["Last changed", *by, " ", when(character.changed_at)],
        rows=[*menus, [*buttons, Button("Edit", EditSheet(character.id))]],
    )


def created(shown: SheetView) -> Card:
    if shown.character.is_npc:
        return replace(
            sheet(shown), lead=["NPC made. Players can't see it until it is in an open roll or a fight."]
        )
    card, name = sheet(shown), _best(shown.character.sheet)
    first = [Button(f"Roll {name}", FirstRoll(shown.character.id, stamp(name)), "primary")] if name else []
    lead: TextLine = [
        bold(shown.character.name),
        " is made, and is your active character here.",
        _outside_party(shown),
    ]
    return replace(card, lead=lead, rows=[first, *card.rows])


def _best(of: games.Sheet) -> str | None:
    """Return something to try a sheet with: its best Ability, Attribute or Stat that changes nothing."""
    scores = of.attributes if of.rules == "system" else of.stats
    ranked = [(each.value, each.name) for each in scores]
    if of.rules == "system":
        harmless = [each for each in of.abilities if not re.search("heal|costs", each.effect)]
        ranked = [(each.rank, each.name) for each in harmless] or ranked
    return max(ranked, key=lambda each: each[0])[1] if ranked else None


def now_active(shown: SheetView) -> Card:
    role = "in the party as a companion" if shown.character.is_companion else "the active character here"
    return notice(bold(shown.character.name), f" is now {role}.", _outside_party(shown))


def _outside_party(shown: SheetView) -> str:
    if not shown.is_in_scene:
        return " It isn't in this channel's scene until a SysAdmin names it in /gm party."
    if shown.character.sheet.rules == shown.table.rules:
        return ""
    game = games.TITLES[shown.table.rules]
    return f" This table plays {game}, so it isn't in the party: calls and party rolls pass it by."


def chosen_extras(of: games.Sheet, page: int, extras: int) -> Line:
    """Return what the chosen extras add to a line. `extras` has a bit for each."""
    added = Line()
    for at, extra in enumerate(_extras(of, page).values()):
        if extras & (1 << at):
            added = added.merged(extra)
    return added


def _extras(of: games.Sheet, page: int) -> dict[str, Line]:
    if of.rules != "system":
        return {}
    extras = {
        "Advantage": Line(advantage=1),
        "Advantage 2": Line(advantage=2),
        "Disadvantage": Line(disadvantage=1),
        "Disadvantage 2": Line(disadvantage=2),
        "With Luck": Line(attribute=system.LUCK),
    }
    shown = [each.name for each in of.abilities[page * MENU_SIZE : (page + 1) * MENU_SIZE]]
    for each in of.augments:
        if each.is_action and each.ability in shown and len(extras) < MENU_SIZE:
            extras[each.label] = Line(actions=(each.name,))
    return extras


def _menus(rollable: Sequence[str], action: Pager) -> Iterator[Menu]:
    for start in range(0, len(rollable), MENU_SIZE):
        names = rollable[start : start + MENU_SIZE]
        which = f" {names[0]} to {names[-1]}" if len(rollable) > MENU_SIZE else ""
        yield Menu(f"Roll{which} in the channel…", action(start), as_choices(names))


def _scores(of: games.Sheet) -> list[str]:
    """Return what a sheet's menu rolls besides its Abilities."""
    if of.rules == "system":
        return [each.name for each in of.attributes]
    return [*(each.name for each in of.actions[:MENU_SIZE]), *of.rollable()]
