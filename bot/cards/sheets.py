"""Sheets: shown and listed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from bot.cards.card import MENU_SIZE, Action, Button, Card, Menu, Target, notice, page_buttons
from bot.cards.system import edge_words
from bot.cards.text import Line, bold, count, joined, member, prose, when
from bot.play.characters import Roster, Viewed
from bot.play.tables import Overview
from bot.records.character import Character
from bot.rules import games
from bot.rules.entries import Score
from bot.rules.house import House
from bot.rules.limitless import sheet as limitless
from bot.rules.names import as_choices
from bot.rules.system import sheet as system
from bot.rules.system.check import from_sheet
from bot.rules.system.difficulty import standard_dt
from bot.rules.system.line import Line as CheckLine


def shared(viewed: Viewed) -> Card:
    character = viewed.character
    return Card(_body(character.sheet, viewed.table.house, slice(None)), character.name, _about(character))


def sheet(viewed: Viewed, page: int = 0) -> Card:
    """A page of Abilities at a time, so that the menu offers the ones shown."""
    character = viewed.character
    abilities = [name for name in character.sheet.rollable() if name not in _scores(character.sheet)]
    page = min(page, max(len(abilities) - 1, 0) // MENU_SIZE)
    shown = slice(page * MENU_SIZE, (page + 1) * MENU_SIZE)
    buttons = page_buttons(Action.SHEET_PAGE.of(character.id), page, more=shown.stop < len(abilities))
    card = Card(
        _body(character.sheet, viewed.table.house, shown), character.name, _about(character), rows=[buttons]
    )
    if not viewed.may_play:
        return card
    menus = _menus([*abilities[shown], *_scores(character.sheet)], Action.SHEET_ROLL.of(character.id, page))
    changed = character.changed_by
    by: Line = [" by ", member(changed)] if changed else []
    return replace(
        card,
        lead=["Last changed", *by, " ", when(character.changed_at)],
        rows=[*menus, [*buttons, Button("Edit", Action.SHEET_EDIT.of(character.id))]],
    )


def created(viewed: Viewed) -> Card:
    if viewed.character.is_npc:
        return replace(sheet(viewed), lead=["NPC made. Players can't see it until you roll it in the open."])
    made = prose("Made, and now your active character here. Roll with `/check`.")
    return replace(sheet(viewed), lead=[*made, _outside_party(viewed)])


def now_active(viewed: Viewed) -> Card:
    return notice(bold(viewed.character.name), " is now your active character here.", _outside_party(viewed))


def _outside_party(viewed: Viewed) -> str:
    if viewed.character.sheet.rules == viewed.table.rules:
        return ""
    game = games.TITLES[viewed.table.rules]
    return f" This table plays {game}, so it isn't in the party: calls and party rolls pass it by."


def roster(own: Roster) -> Card:
    if not own.characters:
        return notice(*prose("You have no characters on this server. Make one with `/character create`."))
    lines: list[Line] = [
        [bold(each.name), f" · {_about(each)}", " · active here" if each == own.active else ""]
        for each in own.characters
    ]
    return Card(lines, "Your characters", footnote="Switch with /character use")


def party(overview: Overview, page: int = 0) -> Card:
    lines: list[Line] = []
    for each in overview.party:
        lines += [
            ["👤 ", bold(each.name), f" · {_about(each)}"],
            *_compact(each.sheet, overview.table.house),
            [],
        ]
    return Card(lines[:-1], "The party", tone="secret", pager=Action.PARTY_PAGE.of(), page=page)


def npcs(characters: Sequence[Character], page: int = 0) -> Card:
    if not characters:
        return notice(*prose("This table has no NPCs. Make one with `/gm npc create`."))
    lines: list[Line] = [[bold(each.name), f" · {_about(each)}"] for each in characters]
    return Card(lines, count(len(characters), "NPC"), tone="secret", pager=Action.NPC_PAGE.of(), page=page)


def _menus(rollable: Sequence[str], target: Target) -> Iterator[Menu]:
    for start in range(0, len(rollable), MENU_SIZE):
        names = rollable[start : start + MENU_SIZE]
        which = f" {names[0]} to {names[-1]}" if len(rollable) > MENU_SIZE else ""
        yield Menu(f"Roll{which} in the channel…", target.at(start), as_choices(names))


def _about(character: Character) -> str:
    return " · ".join([games.TITLES[character.sheet.rules], *(["NPC"] if character.is_npc else [])])


def _scores(of: games.Sheet) -> list[str]:
    return [score.name for score in (of.attributes if of.rules == "system" else of.stats)]


def _body(of: games.Sheet, house: House, abilities: slice) -> list[Line]:
    match of.rules:
        case "system":
            listed = [line for ability in of.abilities[abilities] for line in _ability(of, ability, house)]
            return [_level(of), *_values(of.attributes), *([[], *listed] if listed else [])]
        case "limitless":
            return _compact(of, house)
        case _:
            assert_never(of)


def _compact(of: games.Sheet, house: House) -> list[Line]:
    match of.rules:
        case "system":
            totals = joined([f"{each.name} ", bold(_total(of, each, house))] for each in of.abilities)
            return [_level(of), *_values(of.attributes), *([totals] if totals else [])]
        case "limitless":
            return [
                *(_values(of.stats) or [prose("No Stats yet. Add them with `/character set`.")]),
                _burden(of),
            ]
        case _:
            assert_never(of)


def _level(of: system.Sheet) -> Line:
    return ["Level ", bold(of.level), " · Standard DT ", bold(standard_dt(of.level))]


def _values(scores: Sequence[Score]) -> list[Line]:
    """Three to a line, which is what a phone holds."""
    each: list[Line] = [[f"{score.name} ", bold(score.value)] for score in scores]
    return [joined(each[start : start + 3]) for start in range(0, len(each), 3)]


def _burden(of: limitless.Sheet) -> Line:
    parts = joined((f"{burden.name} {burden.value}" for burden in of.burdens), ", ")
    return ["Burden ", bold(sum(burden.value for burden in of.burdens)), *([": ", *parts] if parts else [])]


def _total(of: system.Sheet, ability: system.Ability, house: House) -> str:
    check = from_sheet(CheckLine(ability.name), of, house)
    edge = edge_words(check.net_advantage) if check.luck is None else ""
    return ", ".join(filter(None, (f"{check.bonus:+}", edge)))


def _ability(of: system.Sheet, ability: system.Ability, house: House) -> Iterator[Line]:
    yield [
        bold(f"{ability.name} {_total(of, ability, house)}"),
        f" · Rank {ability.rank}, {ability.attribute}",
    ]
    if augments := of.augments_of(ability):
        yield ["↳ ", *joined(f"{augment.name} {augment.effect}" for augment in augments)]
