"""The two rule sets, and how their play differs. Their dataclasses have the same methods."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.rules.house import HouseRules
from bot.rules.limitless import check as limitless_check
from bot.rules.limitless import line as limitless_line
from bot.rules.limitless import sheet as limitless_sheet
from bot.rules.refusal import Refusal
from bot.rules.sheets.status import HEALTH
from bot.rules.system import check as system_check
from bot.rules.system import line as system_line
from bot.rules.system import sheet as system_sheet
from bot.rules.system.difficulty import BANDS
from bot.rules.text.names import distinct, exactly

Rules = Literal["system", "limitless"]
Sheet = system_sheet.Sheet | limitless_sheet.Sheet
Line = system_line.Line | limitless_line.Line
Check = system_check.Check | limitless_check.Check
Result = system_check.Result | limitless_check.Result


@dataclass(frozen=True, kw_only=True)
class Game:
    """The ways in which a game's play differs from the other's."""

    title: str
    score: str  # what it calls Might or Strength
    condition: str
    has_burden: bool  # a condition's number adds to every Difficulty, and is no bonus
    health: tuple[str, ...]  # the usual names of the counter that damage takes from, likeliest first
    has_abilities: bool  # so a name that a sheet lacks can be rolled Untrained
    takes_words: bool  # a player can add Advantage, a bonus or Luck to a Check that was called for
    npcs_roll: bool
    rolls_each_round: bool  # a round's Checks are its initiative, and nothing carries over to the next
    players_are_targets: bool
    edge_is_difficulty: bool  # what Act can add to a Check is Difficulty, and not Advantage


GAMES: dict[Rules, Game] = {
    "system": Game(
        title="The System",
        score="Attribute",
        condition="condition",
        has_burden=False,
        health=HEALTH,
        has_abilities=True,
        takes_words=True,
        npcs_roll=True,
        rolls_each_round=False,
        players_are_targets=True,
        edge_is_difficulty=False,
    ),
    "limitless": Game(
        title="LIMITLESS",
        score="Stat",
        condition="burden",
        has_burden=True,
        health=(*HEALTH, "Stamina"),
        has_abilities=False,
        takes_words=False,
        npcs_roll=False,
        rolls_each_round=True,
        players_are_targets=False,
        edge_is_difficulty=True,
    ),
}
TITLES: dict[Rules, str] = {rules: game.title for rules, game in GAMES.items()}
USUAL: dict[Rules, Sequence[str]] = {"system": system_sheet.ATTRIBUTES, "limitless": limitless_sheet.STATS}
USUAL_SCORES = tuple(distinct(name for usual in USUAL.values() for name in usual))
DIFFICULTY_NAMES = tuple(distinct([*BANDS, *limitless_line.DIFFICULTIES]))
DEFENCES: dict[Rules, str] = {"system": system_sheet.EVASION, "limitless": limitless_sheet.DIFFICULTY}
BLANK: dict[Rules, Sheet] = {"system": system_sheet.Sheet(), "limitless": limitless_sheet.Sheet()}
DUMMY: dict[Rules, Sheet] = {
    "system": system_sheet.Sheet(evasion=0),
    "limitless": limitless_sheet.Sheet(difficulty=0),
}
"""For each game, a sheet that can take any condition."""


def rules_named(text: str) -> Rules | None:
    return next((rules for rules, title in TITLES.items() if exactly(text, (rules, title))), None)


def prepare(line: Line, sheet: Sheet | None, house: HouseRules, *, npc: bool = False) -> Check:
    match line, sheet:
        case system_line.Line(), system_sheet.Sheet() | None:
            return system_check.prepare(line, sheet, house)
        case limitless_line.Line(), limitless_sheet.Sheet() | None:
            if npc:
                raise Refusal(
                    "In LIMITLESS, NPCs never make Checks. Set the scene and /gm call for a response."
                )
            return limitless_check.prepare(line, sheet, house)
        case _:
            raise Refusal(f"That Check is for {TITLES[line.rules]}, and the sheet is not.")


def contested(sheet: Sheet | None, rules: Rules) -> system_sheet.Sheet | None:
    """Return the sheet for one side of a contest, which only The System has.

    With no sheet, `rules` decides.
    """
    if isinstance(sheet, system_sheet.Sheet) or (sheet is None and rules == "system"):
        return sheet
    raise Refusal("LIMITLESS has no contests: an opponent sets the Difficulty, as in “agility vs 5”.")


def initiative_choices(rules: Rules, sheets: Sequence[Sheet]) -> list[str]:
    """Return what initiative is rolled with when the SysAdmin names nothing: in LIMITLESS, any Stat."""
    if rules == "system":
        raise Refusal("The System has no rule for initiative, so name the Check, as in “what: agility”.")
    return distinct(name for sheet in sheets if sheet.rules == rules for name in sheet.rollable())
