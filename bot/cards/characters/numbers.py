"""A sheet's numbers and notes, as lines of text."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.cards.characters import status
from bot.cards.rolls.system import advantage_words
from bot.cards.text import TextLine, bold, italic, joined, prose
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import games
from bot.rules.house import HouseRules
from bot.rules.sheets.scores import Score
from bot.rules.sheets.status import totals
from bot.rules.system import sheet as system
from bot.rules.system.check import from_sheet
from bot.rules.system.difficulty import standard_dt
from bot.rules.system.line import Line


def about(character: Character) -> str:
    return " · ".join([games.TITLES[character.sheet.rules], *(["NPC"] if character.is_npc else [])])


def body(of: games.Sheet, table: Table, abilities: slice) -> list[TextLine]:
    match of.rules:
        case "system":
            lines = [
                line for ability in of.abilities[abilities] for line in _ability(of, ability, table.house)
            ]
            return [
                _level(of),
                *_status(of, table),
                *_values(of.attributes),
                *([[], *lines] if lines else []),
            ]
        case "limitless":
            return compact(of, table)
        case _:
            assert_never(of)


def compact(of: games.Sheet, table: Table) -> list[TextLine]:
    match of.rules:
        case "system":
            abilities = joined(
                [f"{each.name} ", bold(_total(of, each, table.house))] for each in of.abilities
            )
            return [
                _level(of),
                *_status(of, table),
                *_values(of.attributes),
                *([abilities] if abilities else []),
            ]
        case "limitless":
            hint = [prose("No Stats yet. Add them with `/character set`.")] if of.difficulty is None else []
            return [
                *(_values(of.stats) or hint),
                *([bold(each.name), f" ({each.stat}) · {each.effect}"] for each in of.actions),
                *_defences(of),
                *_status(of, table),
                *([["Burden ", bold(burden)]] if (burden := sum(totals(of.burdens).values())) else []),
            ]
        case _:
            assert_never(of)


def notes(of: games.Sheet) -> list[TextLine]:
    return [["📝 ", italic(line)] for line in of.notes.splitlines()]


def best_totals(of: games.Sheet, house: HouseRules) -> list[str]:
    """Return what the few highest-ranked Abilities add to a roll."""
    if of.rules != "system":
        return []
    best = sorted(of.abilities, key=lambda each: -each.rank)[:4]
    return [f"{each.name} {_total(of, each, house)}" for each in best]


def _level(of: system.Sheet) -> TextLine:
    return joined([["Level ", bold(of.level)], ["Standard DT ", bold(standard_dt(of.level))], *_defences(of)])


def _status(of: games.Sheet, table: Table) -> list[TextLine]:
    return list(filter(None, [status.of_sheet(of, table)]))


def _defences(of: games.Sheet) -> list[TextLine]:
    return [[f"{name} ", bold(number)] for name, number in of.defences().items() if number is not None]


def _values(scores: Sequence[Score]) -> list[TextLine]:
    """Lay scores out three to a line, which is what a phone holds."""
    each: list[TextLine] = [[f"{score.name} ", bold(score.value)] for score in scores]
    return [joined(each[start : start + 3]) for start in range(0, len(each), 3)]


def _total(of: system.Sheet, ability: system.Ability, house: HouseRules) -> str:
    check = from_sheet(Line(ability.name), of, house)
    advantage = advantage_words(check.net_advantage) if check.luck is None else ""
    return ", ".join(filter(None, (f"{check.bonus:+}", advantage)))


def _ability(of: system.Sheet, ability: system.Ability, house: HouseRules) -> Iterator[TextLine]:
    yield [
        bold(f"{ability.name} {_total(of, ability, house)}"),
        f" · Rank {ability.rank}, {ability.attribute}",
        f" · {ability.effect}" if ability.effect else "",
    ]
    if augments := of.augments_of(ability):
        yield ["↳ ", *joined(map(_augment, augments))]


def _augment(augment: system.Augment) -> str:
    words = f"{augment.name} {augment.summary}"
    return f"Action: {words}" if augment.is_action else words
