"""The one editor, behind every command, form and file. It sends each entry to the thing that it names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules import any_sheet, games, limits
from bot.rules.dice import rolling
from bot.rules.effects import resolving
from bot.rules.effects.values import Sequel
from bot.rules.games import Rules, Sheet
from bot.rules.limitless import editing as limitless
from bot.rules.refusal import Ambiguity, Refusal, listed, quote, without_dead_ends
from bot.rules.sheets import counters, giving, new_names, notes, status
from bot.rules.sheets.entries import Change, Entry, Mark, Note, Remove, Set
from bot.rules.sheets.known import Known, is_rest
from bot.rules.sheets.occasion import Occasion
from bot.rules.sheets.parsing import needs_a_number
from bot.rules.sheets.scores import NoRepeats, ask_if_dash, short_for
from bot.rules.sheets.sheet_text import read_command
from bot.rules.sheets.sorting import Hint, Sorter
from bot.rules.sheets.status import Counter
from bot.rules.system import editing as system
from bot.rules.text import names
from bot.rules.text.remarks import Remark

_EXAMPLES: dict[Hint, str] = {"sheet": "Level 6, Strike 4", "status": "HP -5, Icy dis", "burden": "Wounded 2"}
_ONLY_CONDITIONS_LAST = "Only a condition lasts for rounds. Give one, as in “Icy dis”, or leave rounds out."


class Edited(NamedTuple):
    sheet: Sheet
    rolled: tuple[rolling.Result, ...]
    remark: str
    cut_off: Mapping[str, int]  # what more each counter would have changed, but for 0 or its maximum
    lacking: tuple[str, ...]  # the counters whose changes were skipped


def edit(sheet: Sheet, text: str, occasion: Occasion) -> Edited:
    """Apply what was typed in a command, to change, add or remove a few things."""

    def apply(typed: str) -> Edited:
        entries, remark = read_command(typed, has_notes=occasion.hint == "sheet")
        if not entries:
            raise Refusal(f"Give at least one entry, as in “{_EXAMPLES[occasion.hint]}”.")
        edited = _Editor(sheet, entries, sheet, occasion, is_whole=False).apply()
        return edited._replace(remark=names.valid_note(edited.remark, remark))

    return without_dead_ends(apply, text)


def build(rules: Rules, entries: Sequence[Entry], replacing: Sheet | None = None) -> Sheet:
    """Make a whole sheet. Signed numbers change those of the one that it is `replacing`, if any."""
    was = replacing if replacing and replacing.rules == rules else None
    start = games.BLANK[rules].with_conditions(was.conditions) if was else games.BLANK[rules]
    editor = _Editor(start, entries, was, Occasion(), is_whole=True)
    sheet = editor.apply().sheet
    if was is None:
        return sheet
    # Its text holds the burdens that apply to every Check, and no other condition.
    burdens = status.totals(was.conditions) if games.GAMES[rules].has_burden else {}
    left_out = set(burdens) - editor.conditions_given
    sheet = sheet.with_conditions(
        each for each in sheet.conditions if each.scope or each.name not in left_out
    )
    unchanged = {str(each): each for each in was.counters}  # their text doesn't say where they start
    return replace(sheet, counters=tuple(unchanged.get(str(each), each) for each in sheet.counters))


def reimported(imported: Sheet, was: Sheet) -> Sheet:
    """Return a file's sheet with the old one's status, and any counters or notes that it lacks."""
    imported = replace(imported, notes=notes.merged(imported.notes, was.notes))
    if imported.rules != was.rules:
        return imported
    kept = was.counters
    for each in imported.counters:
        present = status.named(each.name, was.counters)
        if present is None:
            kept = status.with_one(kept, each)
        elif each.maximum is None and present.maximum is None and each.value != present.value:
            kept = status.with_one(kept, present.starting_at(each.value))
        elif each.maximum not in (None, present.maximum):
            kept = status.with_one(kept, status.redefined(present, replace(each, name=present.name)))
    limits.at_most("counters on a sheet", kept, limits.COUNTERS)
    return replace(imported, counters=kept).with_conditions(was.conditions)


class _Editor:
    def __init__(
        self, sheet: Sheet, entries: Sequence[Entry], was: Sheet | None, occasion: Occasion, *, is_whole: bool
    ) -> None:
        self.entries, self.was, self.occasion, self.is_whole = entries, was, occasion, is_whole
        self.known = Known(sheet, entries, was, occasion.health, occasion.scopes)
        self.rolled: list[rolling.Result] = []
        self.cut_off: dict[str, int] = {}
        self.lacking: list[str] = []
        self.remarks: list[str] = []
        self.scores: list[Entry] = []
        self.conditions_set = NoRepeats()
        self.conditions_given: set[str] = set()

    @property
    def sheet(self) -> Sheet:
        return self.known.sheet

    def apply(self) -> Edited:
        """Apply counters and conditions in their order, and then the scores together."""
        sorter = Sorter(self.known, self.occasion.hint, has_rounds=self.occasion.rounds is not None)
        for entry in self.entries:
            try:
                if isinstance(entry, Note):
                    self._note(entry)
                elif is_rest(entry):
                    self.known.sheet = any_sheet.rested(self.sheet)
                elif lacking := self.known.lacks(entry, self.occasion.counters):
                    self.lacking.append(lacking)
                else:
                    self._apply(*sorter.sort(entry))
            except Refusal:
                with entry.locating_errors():  # only now, since a file may have 100,000 entries
                    raise
        if self.occasion.rounds and not self.conditions_given:
            raise Refusal(_ONLY_CONDITIONS_LAST)
        sheet = self._with_scores()
        has_lost_a_score = (
            self.was and not self.is_whole and self.was.numbers().keys() - sheet.numbers().keys()
        )
        if has_lost_a_score or any(each.effect for each in self.scores):
            giving.check_effects(sheet)
        return Edited(
            sheet,
            tuple(self.rolled),
            names.valid_note(*self.remarks),
            self.cut_off,
            tuple(self.lacking),
        )

    def _note(self, note: Note) -> None:
        """Keep a note, unless its label shows that it is something else."""
        if names.exactly(note.name, ["Name"]):
            if self.is_whole:  # which was pasted with its name, and is given that apart
                return
            raise Refusal("To change the name, use /character rename.")
        numbered = [*self.known.every, *status.USUAL_COUNTERS]
        if names.exactly(note.name, numbered) or short_for(note.name, games.USUAL[self.sheet.rules]):
            raise needs_a_number(str(note), f"{note.name} 2")
        self.known.sheet = replace(self.sheet, notes=notes.with_note(self.sheet.notes, note))

    def _with_scores(self) -> Sheet:
        sheet, was = self.sheet, self.was
        if not self.scores:
            return sheet
        if sheet.rules == "system":
            return system.edit(
                sheet, self.scores, was if was and was.rules == "system" else None, self._merged_effect
            )
        return limitless.edit(
            sheet,
            self.scores,
            was if was and was.rules == "limitless" else None,
            self._merged_effect,
            is_whole=self.is_whole,
        )

    def _merged_effect(self, stored: str, typed: str) -> str:
        """Return an Ability's or Action's Effect in its plainest form. A clause that isn't typed stays."""
        if not typed:
            return stored
        added = (
            each.name for each in self.scores if each.amount and each.section not in ("augments", "actions")
        )
        numbers = tuple(names.distinct([*self.sheet.numbers(), *added]))
        counters = tuple(self.known.counters)
        try:
            new = resolving.on_a_sheet(typed, numbers, counters)
            new = new.over(resolving.on_a_sheet(stored, numbers, counters))
            giving.check_conditions(new, self.sheet.rules)
        except Ambiguity as doubt:  # its choices would retype only the Effect
            raise Refusal(
                f"{doubt} Write it as {listed([quote(each.value) for each in doubt.choices])}."
            ) from None
        effect = str(Sequel(new.effects))
        limits.at_most("characters in an Effect", effect, limits.EFFECT)
        return effect

    def _apply(self, mark: Mark, entry: Entry) -> None:
        follows_an_effect = entry.section is None and self.scores and self.scores[-1].effect
        if follows_an_effect and mark == "condition" and entry.mark is None:
            raise Refusal(
                f"Is {quote(entry.typed)} part of the Effect of {self.scores[-1].name}? If so, put “and” in "
                "place of the comma. If not, give it with /track."
            )
        if entry.rounds and mark != "condition":
            raise Refusal(_ONLY_CONDITIONS_LAST)
        if mark == "score":
            self.scores.append(entry)
        elif isinstance(entry, Remove):
            self.known.sheet = giving.removed(entry, self.sheet)
        elif isinstance(entry, Set | Change):
            self._take_remark(entry, may_be_unmarked=mark == "counter")
            if mark == "counter":
                self._counter(entry)
            else:
                self._condition(entry)

    def _take_remark(self, entry: Entry, *, may_be_unmarked: bool) -> None:
        """Keep the "fire" of `HP -5 fire`, unless it may be more than a remark."""
        if not entry.trailing:
            return
        if not names.plain_punctuation(entry.trailing).startswith('"'):
            has_number = any(each.isdecimal() for each in entry.trailing)
            watched = [*self.known.every, *status.USUAL_COUNTERS, *new_names.KEYWORDS]
            if not may_be_unmarked or has_number or new_names.held(entry.trailing, watched):
                raise new_names.unplaced(entry)
        self.remarks.append(Remark(entry.trailing, "").bare)

    def _counter(self, entry: Set | Change) -> None:
        counter = status.named(entry.name, self.sheet.counters) or self._earlier_counter(entry)
        if self.is_whole:
            ask_if_dash(entry)
        if counter is None:
            if self.is_whole and isinstance(entry, Change) and entry.dice is None:
                entry = entry.as_set(entry.number)
            counter = counters.started(replace(entry, name=new_names.titled(entry)))
        else:
            if self.occasion.hint == "sheet" and not self.is_whole:
                counters.ask_if_maximum(counter, entry)
            entry, old = self._rolled(entry), counter
            counter = counters.changed(old, entry)
            is_change = isinstance(entry, Change) and entry.kind != "max"
            self.cut_off[old.name] = old.value + entry.number - counter.value if is_change else 0
        self.known.sheet = replace(self.sheet, counters=status.with_one(self.sheet.counters, counter))
        limits.at_most("counters on a sheet", self.sheet.counters, limits.COUNTERS)

    def _earlier_counter(self, entry: Set | Change) -> Counter | None:
        """Return what a new counter starts from: itself before a form, or a score that it replaces."""
        if self.is_whole:
            is_complete = isinstance(entry, Set) and (entry.maximum is not None or entry.mark == "counter")
            return None if is_complete else status.named(entry.name, self.known.earlier_counters)
        score = self.known.spare_score(entry.name)
        if score is None or entry.is_quoted:
            return None
        self.known.sheet = self.sheet.without(score.name)
        return counters.started(Set(name=score.name, number=max(score.value, 0)))

    def _rolled(self, entry: Set | Change) -> Set | Change:
        if not isinstance(entry, Change) or entry.dice is None:
            return entry
        if self.occasion.die is None:
            raise Refusal(f"Dice can't be rolled here. Give {entry.name} a number, as in “{entry.name} 8/8”.")
        result = rolling.roll(entry.dice, self.occasion.die)
        self.rolled.append(result)
        return replace(entry, number=entry.number * max(result.total, 0), dice=None)

    def _condition(self, entry: Set | Change) -> None:
        new = giving.condition_meant(entry, self.sheet, self.occasion, is_whole=self.is_whole)
        self.conditions_given.add(new.name)
        if isinstance(entry, Set) and entry.has_number:
            self.conditions_set.add(new.title)
        self.known.sheet = giving.given(entry, new, self.known)
