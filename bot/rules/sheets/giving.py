"""Giving a sheet a condition, or taking one away, for an entry or for a roll's Effect."""

from contextlib import suppress
from dataclasses import replace

from bot.rules import games, limits
from bot.rules.effects import resolving
from bot.rules.effects.conditions import entry_of
from bot.rules.effects.values import Sequel
from bot.rules.games import Rules, Sheet
from bot.rules.refusal import Ambiguity, Refusal, listed, quote
from bot.rules.sheets import conditions, new_names, scopes
from bot.rules.sheets.entries import Change, Entry, Set
from bot.rules.sheets.known import Known
from bot.rules.sheets.occasion import Occasion
from bot.rules.sheets.status import Condition
from bot.rules.text import names


def condition_meant(entry: Set | Change, sheet: Sheet, occasion: Occasion, *, is_whole: bool) -> Condition:
    """Return the condition that an entry is about, with no effect yet. It keeps its namesake's scope."""
    namesakes = [each for each in sheet.conditions if names.key(each.name) == names.key(entry.name)]
    name = entry.name if is_whole else new_names.titled(entry)
    scope, in_use = entry.scope, names.distinct(each.scope for each in namesakes)
    if namesakes and not (scope or is_whole or "" in in_use):
        if len(in_use) > 1:
            choices = [entry.choice(each, scope=each) for each in in_use]
            raise Ambiguity(f"{namesakes[0].name} changes {listed(in_use, 'and')}. Which one?", choices)
        scope = in_use[0]
    rounds = entry.rounds or occasion.rounds
    return Condition(
        namesakes[0].name if namesakes else name,
        rounds=rounds,
        scope=scope,
        began_late_in=occasion.late_in if rounds else None,
        id=max([occasion.id, *(each.id + 1 for each in sheet.conditions)]),
    )


def given(entry: Set | Change, new: Condition, known: Known) -> Sheet:
    """Return the sheet with an entry applied to a condition, which keeps its place among the others."""
    present = known.sheet.conditions
    parts = [each for each in present if each.is_like(new)]
    if new.scope and not parts:
        scopes.check_amount(entry, new, known)
    is_burden = known.game.has_burden and new.scope != known.defence
    changed = conditions.changed(parts, new, entry, is_burden=is_burden)
    at = present.index(parts[0]) if parts else len(present)
    others = [each for each in present if not each.is_like(new)]
    limits.at_most("conditions on a sheet", [*others, *changed], limits.CONDITIONS)
    return known.sheet.with_conditions([*others[:at], *changed, *others[at:]])


def removed(entry: Entry, sheet: Sheet) -> Sheet:
    """Return a sheet without the counter or condition that an entry names."""
    if entry.mark != "condition" and not entry.scope:
        sheet = replace(sheet, counters=tuple(each for each in sheet.counters if each.name != entry.name))
    if entry.mark == "counter":
        return sheet
    return sheet.with_conditions(
        each for each in sheet.conditions if each.name != entry.name or entry.scope not in ("", each.scope)
    )


def with_effect(sheet: Sheet, condition: str, occasion: Occasion) -> Sheet:
    """Give a sheet the condition of an Effect. Nobody can be asked, so one that is there already stays."""
    entry = entry_of(condition)
    known = Known(sheet, [entry], sheet, occasion.health, occasion.scopes)
    if not isinstance(entry, Set | Change):
        name = names.exactly(entry.name, known.conditions) or entry.name
        return removed(scopes.removal(entry, known) or replace(entry, name=name, parent="condition"), sheet)
    scoped = scopes.read(entry, known) or scopes.named_for_itself(entry, known)
    if entry.trailing and not scoped:
        raise Refusal(f"I can't place {quote(entry.trailing)} in {quote(entry.typed)}.")
    entry = scoped if scoped and entry.amount else entry
    if known.game.has_burden and isinstance(entry, Set) and entry.number > 0 and not entry.is_sure:
        entry = entry.as_change()  # so that `else Wounded 1` never eases a worse wound
    with suppress(conditions.AlreadyThere):
        return given(entry, condition_meant(entry, sheet, occasion, is_whole=False), known)
    return sheet


def check_conditions(sequel: Sequel, rules: Rules) -> None:
    """Refuse an Effect's condition that a character of this game could never be given."""
    for effect in (each for each in sequel.effects if each.kind == "condition"):
        try:
            with_effect(games.DUMMY[rules], effect.text, Occasion(hint="status"))
        except Ambiguity as doubt:
            raise Refusal(str(doubt)) from None


def check_effects(sheet: Sheet) -> None:
    """Refuse a sheet that lacks a name which one of its Effects counts on."""
    numbers = tuple(sheet.numbers())
    for name, effect in sheet.effects():
        try:
            resolving.on_a_sheet(effect, numbers)
        except Refusal:
            raise Refusal(
                f"The Effect of {name}, {quote(effect)}, needs a number that the sheet would lack. "
                "Change that Effect first."
            ) from None
