"""Entries applied to the Stats and Difficulty of a LIMITLESS sheet."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.limitless.sheet import DIFFICULTY, STATS, Action, Sheet
from bot.rules.refusal import Ambiguity, Refusal, quote, typed_in
from bot.rules.sheets.entries import Change, Entry, MergeEffect
from bot.rules.sheets.scores import NoRepeats, Score, applied, as_score, is_defence, is_level, score_name
from bot.rules.text.names import exactly, key, pick

_ACTION = "Action Long Sword (Strength) then 1d10"


def edit(
    sheet: Sheet, entries: Sequence[Entry], was: Sheet | None, merge: MergeEffect, *, is_whole: bool
) -> Sheet:
    """Change or add Stats, and then Actions. Signed numbers change those of `was`."""
    editor = _Editor(sheet, was or Sheet(), is_whole=is_whole)
    for entry in sorted(entries, key=_is_action):
        with entry.locating_errors():
            if _is_action(entry):
                editor.apply_action(entry, merge)
            else:
                editor.apply(entry)
    return editor.finished()


def _is_action(entry: Entry) -> bool:
    return bool(entry.effect) or entry.section == "actions"


class _Editor:
    def __init__(self, sheet: Sheet, was: Sheet, *, is_whole: bool) -> None:
        self.sheet, self.was, self.is_whole = sheet, was, is_whole
        self.stats = {each.name: each.value for each in sheet.stats}
        self.actions = {key(each.name): each for each in sheet.actions}
        self.difficulty = sheet.difficulty
        self.once = NoRepeats()

    def finished(self) -> Sheet:
        limits.at_most("Stats on a sheet", self.stats, limits.ATTRIBUTES)
        in_order = dict.fromkeys([*(name for name in STATS if name in self.stats), *self.stats])
        stats = tuple(Score(name, self.stats[name]) for name in in_order)
        limits.at_most("Actions on a sheet", self.actions, limits.AUGMENTS)
        return replace(
            self.sheet, stats=stats, difficulty=self.difficulty, actions=tuple(self.actions.values())
        )

    def apply_action(self, entry: Entry, merge: MergeEffect) -> None:
        if entry.amount or not entry.effect or exactly(entry.name, [*self.stats, *STATS]):
            raise Refusal(
                f"In LIMITLESS an Action has a name, a Stat and an Effect, and no bonus: “{_ACTION}”."
            )
        stored = self.actions.get(key(self.once.add(entry.name)))
        if entry.parent is not None:
            missing = f"{quote(entry.parent)} isn't a Stat on this sheet. Add it first."
            with typed_in("entries", f"{replace(entry, parent=None, effect='')} (", f") {entry.effect}"):
                stat = pick(entry.parent, self.stats, missing)
        elif stored:
            stat = stored.stat
        else:
            choices = [entry.choice(each, parent=each) for each in self.stats]
            raise Ambiguity(f"Which Stat does {entry.name} use? Write it as in “{_ACTION}”.", choices)
        effect = merge(stored.effect if stored else "", entry.effect)
        if not effect:
            raise Refusal(
                f"An Action is its Effect or cost. To take {entry.name} off the sheet, use /character remove."
            )
        self.actions[key(entry.name)] = Action(stored.name if stored else entry.name, stat, effect)

    def apply(self, typed: Entry) -> None:
        if typed.section in ("abilities", "augments") or typed.parent:
            raise Refusal(
                f"LIMITLESS has no Abilities or Augments, only Stats such as “Agility 13”, and “{_ACTION}”."
            )
        entry = as_score(typed, example="Agility 13")
        if is_defence(entry, DIFFICULTY):
            self.once.add("The Difficulty")
            self.difficulty = applied(entry, DIFFICULTY, self.was.difficulty)
            return
        if is_level(entry) and self.sheet.stat(entry.name) is None:
            raise Refusal("Level plays no part in a LIMITLESS Check, so leave it out.")
        name = self.once.add(score_name(entry, self.stats, STATS))
        before = self.was.stat(name)
        if isinstance(entry, Change) and before is None and not self.is_whole:
            raise Refusal(f"The sheet has no {name} to change. Give its whole value, as in “{name} 12”.")
        self.stats[name] = applied(entry, name, before.value if before else None)
