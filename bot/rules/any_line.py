"""Making, changing and comparing lines of either game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.rules.games import DEFENCES, Check, Line, Result, Sheet
from bot.rules.limitless import line as limitless_line
from bot.rules.lines.targets import ME, Aim, Target
from bot.rules.refusal import Refusal, listed
from bot.rules.system import check as system_check
from bot.rules.system import line as system_line
from bot.rules.text.names import distinct


def line_for(sheet: Sheet, name: str) -> Line:
    """Return the line that rolls one of a sheet's `names_in_lines`."""
    if sheet.rules == "limitless":
        action = None if sheet.stat(name) else sheet.action(name)
        return limitless_line.Line(action.stat, action=action.name) if action else limitless_line.Line(name)
    if sheet.ability(name):
        return system_line.Line(ability=name)
    owner = next((each.ability for each in sheet.augments if each.name == name), None)
    if owner and not sheet.attribute(name):
        return system_line.Line(owner, actions=(name,))
    return system_line.Line(attribute=name)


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
    """Return a line that has an old one's difficulty, Effects and cost, unless it has its own."""
    if rolled_in(line) != rolled_in(old):  # those who were to get one Ability's Effect don't get another's
        old = replace(old, sequel=replace(old.sequel, on=()))
    if line.rules == "system" and old.rules == "system":
        aim = line if line.difficulty else old
        sequel = line.sequel.over(old.sequel)
        return replace(line, difficulty=aim.difficulty, target=aim.target, others=aim.others, sequel=sequel)
    if line.rules == "limitless" and old.rules == "limitless":
        return replace(old, stat=line.stat, without=(), action=None).merged(line)
    return line


def typed_again(check: Check) -> Line:
    """Return a Check's line as it can be typed, with the Attribute that stood in for a missing Ability."""
    if isinstance(check, system_check.Check) and check.line.key_attribute and not check.trained:
        return replace(check.line, attribute=check.attribute)
    return check.line


def rolled_in(line: Line) -> str | int | None:
    """Return the Ability, Attribute or Stat that a line rolls."""
    return line.stat if line.rules == "limitless" else line.ability or line.attribute


def faced(result: Result) -> list[tuple[int | None, int | None]]:
    """Return each number that a Check was against, with the id of its target."""
    return [(each.number, each.target.character if each.target else None) for each in result.verdicts]


def defences_faced(result: Result) -> dict[int | None, dict[str, int]]:
    """Return the Evasion or Difficulty that each of a Check's targets had, by its id."""
    line = result.check.line
    harder = line.harder if line.rules == "limitless" else 0
    return {
        target.character: {DEFENCES[line.rules]: number - harder}
        for target, _, number in result.verdicts
        if target and number is not None
    }


def lines_on(sheet: Sheet) -> list[Line]:
    """Return a line for each of a sheet's Actions, and then for all else that it can roll.

    Those that have an Effect come first.
    """
    if sheet.rules == "limitless":
        return [line_for(sheet, name) for name in (*(each.name for each in sheet.actions), *sheet.rollable())]
    actions = [each for each in sheet.augments if each.is_action]
    lines: list[Line] = [
        system_line.Line(each.ability, actions=(each.name,)) for each in actions if each.effect
    ]
    lines += [system_line.Line(each.name) for each in sheet.abilities if each.effect]
    lines += [system_line.Line(each.ability, actions=(each.name,)) for each in actions if not each.effect]
    plain = [
        *(each.name for each in sheet.abilities if not each.effect),
        *(each.name for each in sheet.attributes),
    ]
    return [*lines, *(line_for(sheet, name) for name in distinct(plain))]


def unaimed(line: Line) -> Line:
    """Return a line without its targets or recipients, to be aimed anew."""
    effects = (replace(each, on=tuple(one for one in each.on if one == ME)) for each in line.sequel.effects)
    line = replace(line, sequel=replace(line.sequel, effects=tuple(effects), on=()))
    return replace(line, difficulty=None, target=None, others=()) if line.target else line


def without_circumstances(line: Line) -> Line:
    """Return a line without what held for just one roll: a bonus, Advantage, or an added Difficulty."""
    if line.rules == "limitless":
        return replace(line, harder=0, without=())
    line = replace(line, advantage=0, disadvantage=0, without=())
    return line if line.bare else replace(line, bonus=0, labelled=())


def with_edge(line: Line, edge: int) -> Line:
    """Return a line with that much more Advantage or, in LIMITLESS, Difficulty. Its targets come after."""
    if line.rules == "system":
        return line.merged(system_line.Line(advantage=max(edge, 0), disadvantage=max(-edge, 0)))
    if not edge:
        return line
    own = limitless_line.DIFFICULTIES["Standard"] if line.difficulty is None else line.difficulty
    return replace(line, difficulty=own + edge, harder=line.harder + edge)


def named_in(line: Line) -> list[Target]:
    return [*line.targets, *line.sequel.named]


def with_targets(line: Line, change: Callable[[Target], Target]) -> Line:
    """Return a line with each character that it names changed."""
    return replace(
        line,
        target=change(line.target) if line.target else None,
        others=tuple(Aim(change(each.target), each.number) for each in line.others),
        sequel=line.sequel.with_targets(change),
    )


def names_a_new_ability(line: Line, sheets: Sequence[Sheet]) -> bool:
    if line.rules != "system" or line.ability is None:
        return False
    return not any(line.ability in each.rollable() for each in sheets)


def is_against_npc(line: Line) -> bool:
    """Return whether a line's difficulty is an NPC's number, which players may not see."""
    return any(each.is_npc for each in line.targets)


def as_rolled(check: Check) -> Line:
    """Return a Check's line for rolling again. Whoever lacks its Ability then rolls the same Attribute."""
    if isinstance(check, system_check.Check):
        return replace(check.line, key_attribute=check.attribute)
    return check.line


def skill(check: Check) -> int:
    """Return the number that a sheet brings to a Check: its bonuses, or its Stat."""
    return check.bonus if isinstance(check, system_check.Check) else check.stat


def answers(line: Line, called: Line) -> bool:
    """Return whether a line rolls a called line's Stat, and keeps all that the SysAdmin set in it."""
    if not (isinstance(line, limitless_line.Line) and isinstance(called, limitless_line.Line)):
        return False
    if line.stat != called.stat or (called.sequel and called.sequel != line.sequel):
        return False
    if called.target:  # whose number may have changed since it was named
        is_as_hard = line.harder >= called.harder
        return is_as_hard and [each.character for each in line.targets] == [
            each.character for each in called.targets
        ]
    if called.difficulty is None:
        return True
    return line.target is None and line.difficulty is not None and line.difficulty >= called.difficulty
