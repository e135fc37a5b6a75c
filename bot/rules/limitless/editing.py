"""Entries applied to the Stats and Difficulty of a LIMITLESS sheet."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.limitless.sheet import DIFFICULTY, STATS, Sheet
from bot.rules.refusal import Refusal
from bot.rules.sheets.entries import Change, Entry
from bot.rules.sheets.scores import NoRepeats, Score, applied, as_score, is_defence, is_level, score_name


def edit(sheet: Sheet, entries: Sequence[Entry], was: Sheet | None, *, is_whole: bool) -> Sheet:
    """Change or add Stats. Signed numbers change those of `was`."""
    editor = _Editor(sheet, was or Sheet(), is_whole=is_whole)
    for entry in entries:
        with entry.locating_errors():
            editor.apply(entry)
    return editor.finished()


class _Editor:
    def __init__(self, sheet: Sheet, was: Sheet, *, is_whole: bool) -> None:
        self.sheet, self.was, self.is_whole = sheet, was, is_whole
        self.stats = {each.name: each.value for each in sheet.stats}
        self.difficulty = sheet.difficulty
        self.once = NoRepeats()

    def finished(self) -> Sheet:
        limits.at_most("Stats on a sheet", self.stats, limits.ATTRIBUTES)
        in_order = dict.fromkeys([*(name for name in STATS if name in self.stats), *self.stats])
        stats = tuple(Score(name, self.stats[name]) for name in in_order)
        return replace(self.sheet, stats=stats, difficulty=self.difficulty)

    def apply(self, typed: Entry) -> None:
        if typed.section in ("abilities", "augments", "actions") or typed.parent:
            raise Refusal("LIMITLESS has no Abilities or Augments, only Stats such as “Agility 13”.")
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
