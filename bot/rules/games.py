"""The one place that chooses between the two rule sets. Their dataclasses share the rest of their methods."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, assert_never

from bot.rules.house import HouseRules
from bot.rules.limitless import check as limitless_check
from bot.rules.limitless import editing as limitless_editing
from bot.rules.limitless import line as limitless_line
from bot.rules.limitless import sheet as limitless_sheet
from bot.rules.lines.options import NO_OPTIONS, CheckOptions
from bot.rules.lines.targets import NO_TARGETS, Candidate, Targets
from bot.rules.refusal import Refusal
from bot.rules.sheets import tracking
from bot.rules.sheets.entries import Entry
from bot.rules.system import check as system_check
from bot.rules.system import editing as system_editing
from bot.rules.system import line as system_line
from bot.rules.system import reading as system_reading
from bot.rules.system import sheet as system_sheet
from bot.rules.system.difficulty import BANDS, Difficulty
from bot.rules.text.names import distinct, exactly

Rules = Literal["system", "limitless"]
Sheet = system_sheet.Sheet | limitless_sheet.Sheet
Line = system_line.Line | limitless_line.Line
Check = system_check.Check | limitless_check.Check
Result = system_check.Result | limitless_check.Result

TITLES: dict[Rules, str] = {"system": "The System", "limitless": "LIMITLESS"}
USUAL: dict[Rules, Sequence[str]] = {"system": system_sheet.ATTRIBUTES, "limitless": limitless_sheet.STATS}
USUAL_SCORES = tuple(distinct(name for usual in USUAL.values() for name in usual))
DIFFICULTY_NAMES = tuple(distinct([*BANDS, *limitless_line.DIFFICULTIES]))
DEFENCES: dict[Rules, str] = {"system": system_sheet.EVASION, "limitless": limitless_sheet.DIFFICULTY}
BLANK: dict[Rules, Sheet] = {"system": system_sheet.Sheet(), "limitless": limitless_sheet.Sheet()}


def rules_named(text: str) -> Rules | None:
    return next((rules for rules, title in TITLES.items() if exactly(text, (rules, title))), None)


def edit(sheet: Sheet, entries: Sequence[Entry]) -> Sheet:
    """Change or add a few entries."""
    return _apply(sheet, entries, sheet)


def build(rules: Rules, entries: Sequence[Entry], replacing: Sheet | None = None) -> Sheet:
    """Make a whole sheet. Signed numbers change those of the one that it is `replacing`, if any."""
    sheet = _apply(BLANK[rules], entries, replacing)
    return keeping_conditions(sheet, replacing) if replacing else sheet


def keeping_conditions(sheet: Sheet, was: Sheet) -> Sheet:
    """Give a sheet that was typed or imported whole the conditions that its text can't hold."""
    if sheet.rules != was.rules:
        return sheet
    typed = {each.name: each.value for each in sheet.conditions}
    kept = [
        replace(each, value=typed.pop(each.name, each.value))
        for each in was.conditions
        if sheet.rules == "system" or not each.value or each.name in typed
    ]
    return sheet.with_conditions([*kept, *(each for each in sheet.conditions if each.name in typed)])


def with_status(sheet: Sheet, of: Sheet) -> Sheet:
    """Return a sheet with another's counters and conditions."""
    return replace(sheet, counters=of.counters).with_conditions(of.conditions)


def _apply(sheet: Sheet, entries: Sequence[Entry], was: Sheet | None) -> Sheet:
    counters = [each for each in entries if tracking.counter_in(each, sheet)]
    others = [each for each in entries if each not in counters]
    return tracking.with_counters(_apply_in_game(sheet, others, was), counters)


def _apply_in_game(sheet: Sheet, entries: Sequence[Entry], was: Sheet | None) -> Sheet:
    match sheet:
        case system_sheet.Sheet():
            return system_editing.edit(sheet, entries, was if isinstance(was, system_sheet.Sheet) else None)
        case limitless_sheet.Sheet():
            return limitless_editing.edit(
                sheet, entries, was if isinstance(was, limitless_sheet.Sheet) else None
            )
        case _:
            assert_never(sheet)


def read(
    rules: Rules,
    text: str,
    sheets: Sequence[Sheet],
    options: CheckOptions = NO_OPTIONS,
    targets: Targets = NO_TARGETS,
) -> tuple[Line, str]:
    """Read a line and its remark in one game's grammar, for those of `sheets` that belong to that game."""
    match rules:
        case "system":
            return system_reading.read(text, [s for s in sheets if s.rules == "system"], options, targets)
        case "limitless":
            return limitless_line.read(text, [s for s in sheets if s.rules == "limitless"], options, targets)
        case _:
            assert_never(rules)


def add_words(line: Line, text: str, sheet: Sheet) -> Line:
    """Add a player's own words to a line that was called for."""
    if not text.strip():
        return line
    if line.rules == "system" and sheet.rules == "system":
        return system_reading.add_words(line, text, sheet)
    raise Refusal("LIMITLESS has no Advantage, bonuses or Luck to add. Just choose a Stat.")


def aimed(line: Line, at: Candidate) -> Line:
    """Return a line against someone, in place of its own difficulty."""
    if line.rules == "system":
        return replace(
            line, difficulty=Difficulty(at.number(system_sheet.EVASION), is_evasion=True), target=at.target
        )
    return replace(line, difficulty=at.number(limitless_sheet.DIFFICULTY), target=at.target)


def is_against_npc(line: Line) -> bool:
    """Return whether a line's difficulty is an NPC's number, which players may not see."""
    return line.target is not None and line.target.is_npc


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
