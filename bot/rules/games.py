"""The one place that chooses between the two rule sets. Their dataclasses share the rest of their methods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.house import HouseRules
from bot.rules.limitless import check as limitless_check
from bot.rules.limitless import line as limitless_line
from bot.rules.limitless import sheet as limitless_sheet
from bot.rules.lines.targets import Candidate
from bot.rules.refusal import Refusal, listed
from bot.rules.sheets.status import HEALTH, Counter, Status, named
from bot.rules.system import check as system_check
from bot.rules.system import line as system_line
from bot.rules.system import sheet as system_sheet
from bot.rules.system.difficulty import BANDS, Difficulty
from bot.rules.text.names import distinct, exactly, key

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
    ),
}
TITLES: dict[Rules, str] = {rules: game.title for rules, game in GAMES.items()}
USUAL: dict[Rules, Sequence[str]] = {"system": system_sheet.ATTRIBUTES, "limitless": limitless_sheet.STATS}
USUAL_SCORES = tuple(distinct(name for usual in USUAL.values() for name in usual))
DIFFICULTY_NAMES = tuple(distinct([*BANDS, *limitless_line.DIFFICULTIES]))
DEFENCES: dict[Rules, str] = {"system": system_sheet.EVASION, "limitless": limitless_sheet.DIFFICULTY}
BLANK: dict[Rules, Sheet] = {"system": system_sheet.Sheet(), "limitless": limitless_sheet.Sheet()}


def rules_named(text: str) -> Rules | None:
    return next((rules for rules, title in TITLES.items() if exactly(text, (rules, title))), None)


def status_of(sheet: Sheet) -> Status:
    return Status({each.name: each.value for each in sheet.counters}, sheet.conditions)


def with_status(sheet: Sheet, status: Status) -> Sheet:
    """Return a sheet as it is in play. A counter that the status doesn't have is fresh."""
    if not (sheet.counters or sheet.conditions or status.conditions):
        return sheet
    values = {key(name): value for name, value in status.values.items()}
    counters = (
        each.at(values[key(each.name)]) if key(each.name) in values else each.fresh for each in sheet.counters
    )
    return replace(sheet, counters=tuple(counters)).with_conditions(status.conditions)


def fresh(sheet: Sheet) -> Sheet:
    """Return what lasts of a sheet: its counters are whole, and it has no conditions."""
    return with_status(sheet, Status())


def with_counters_of(sheet: Sheet, other: Sheet) -> Sheet:
    """Return a sheet with another's counters and conditions."""
    return replace(sheet, counters=other.counters).with_conditions(other.conditions)


def health(sheet: Sheet, chosen: Sequence[str]) -> Counter | None:
    """Return the counter that damage takes from: one with a usual name for that, or one that was `chosen`."""
    found = (named(name, sheet.counters) for name in (*GAMES[sheet.rules].health, *chosen))
    return next(filter(None, found), None)


def line_for(sheet: Sheet, name: str) -> Line:
    """Return the line that rolls one of a sheet's `rollable` names."""
    if sheet.rules == "limitless":
        return limitless_line.Line(name)
    return system_line.Line(ability=name) if sheet.ability(name) else system_line.Line(attribute=name)


def with_extras(line: Line, extras: system_line.Line, sheet: Sheet) -> Line:
    """Return a line with what was picked from a sheet's menu of extras, which only The System has."""
    if line.rules != "system" or sheet.rules != "system":
        return line
    own = [each.name for each in sheet.augments if each.ability == line.ability]
    for action in extras.actions:
        if action not in own:
            abilities = [each.ability for each in sheet.augments if each.name == action]
            raise Refusal(f"{action} belongs to {listed(abilities)}, so it can't be used here.")
    return line.merged(extras)


def in_place_of(line: Line, old: Line) -> Line:
    """Return a line that has an old one's difficulty and `then` dice, unless it has its own."""
    if line.rules == "system" and old.rules == "system":
        kept = system_line.Line(difficulty=old.difficulty, target=old.target, then=old.then).merged(line)
        return replace(line, difficulty=kept.difficulty, target=kept.target, then=kept.then)
    if line.rules == "limitless" and old.rules == "limitless":
        return replace(old, stat=line.stat, without=()).merged(line)
    return line


def typed_again(check: Check) -> str:
    """Return a Check's line as it can be typed, with the Attribute that stood in for a missing Ability."""
    line = check.line
    if isinstance(check, system_check.Check) and check.line.key_attribute and not check.trained:
        line = replace(check.line, attribute=check.attribute)
    return str(line)


def rolled_in(line: Line) -> str | int | None:
    """Return the Ability, Attribute or Stat that a line rolls."""
    return line.stat if line.rules == "limitless" else line.ability or line.attribute


def faced(check: Check) -> tuple[int | None, int | None]:
    """Return a Check's difficulty as a number, and the id of any target."""
    number = check.dt if isinstance(check, system_check.Check) else check.difficulty
    return number, check.line.target.character if check.line.target else None


def target_as_it_was(line: Line) -> dict[str, Candidate]:
    """Return a line's target by name, with the number that it was rolled against."""
    if line.target is None or line.difficulty is None:
        return {}
    if isinstance(line.difficulty, Difficulty) and line.difficulty.band:
        return {}
    number = line.difficulty.number if isinstance(line.difficulty, Difficulty) else line.difficulty
    return {line.target.name: Candidate(line.target, {DEFENCES[line.rules]: number})}


def lines_on(sheet: Sheet) -> list[Line]:
    """Return a line for each of a sheet's Actions, and then for all else that it can roll."""
    lines: list[Line] = []
    if sheet.rules == "system":
        lines += [
            system_line.Line(each.ability, actions=(each.name,)) for each in sheet.augments if each.is_action
        ]
    return [*lines, *(line_for(sheet, name) for name in sheet.rollable())]


def aimed(line: Line, at: Candidate) -> Line:
    """Return a line against someone, in place of its own difficulty."""
    if line.rules == "system":
        return replace(
            line, difficulty=Difficulty(at.number(system_sheet.EVASION), is_evasion=True), target=at.target
        )
    return replace(line, difficulty=at.number(limitless_sheet.DIFFICULTY), target=at.target)


def names_a_new_ability(line: Line, sheets: Sequence[Sheet]) -> bool:
    if line.rules != "system" or line.ability is None:
        return False
    return not any(line.ability in each.rollable() for each in sheets)


def is_against_npc(line: Line) -> bool:
    """Return whether a line's difficulty is an NPC's number, which players may not see."""
    return line.target is not None and line.target.is_npc


def as_rolled(check: Check) -> Line:
    """Return a Check's line for rolling again. Whoever lacks its Ability then rolls the same Attribute."""
    if isinstance(check, system_check.Check):
        return replace(check.line, key_attribute=check.attribute)
    return check.line


def answers(line: Line, called: Line) -> bool:
    """Return whether a line rolls a called line's Stat, and keeps all that the SysAdmin set in it."""
    if not (isinstance(line, limitless_line.Line) and isinstance(called, limitless_line.Line)):
        return False
    if line.stat != called.stat or called.then not in ("", line.then):
        return False
    if called.target:  # whose number may have changed since it was named
        return line.target is not None and line.target.character == called.target.character
    return called.difficulty is None or (line.target is None and line.difficulty == called.difficulty)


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
