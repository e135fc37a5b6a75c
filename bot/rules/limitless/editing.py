"""Typed entries, applied to a sheet of LIMITLESS."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules import limits
from bot.rules.limitless.sheet import DIFFICULTY, STATS, Sheet
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, typed_in
from bot.rules.sheets.entries import Amount, Entry, Score, TypedName, written
from bot.rules.sheets.meanings import NoRepeats, is_burden, is_defence, score_name
from bot.rules.sheets.status import Condition
from bot.rules.text.names import exactly, key, pick, similar


def edit(sheet: Sheet, entries: Sequence[Entry], was: Sheet | None) -> Sheet:
    """Change or add Stats and burdens. Signed numbers change those of `was`. A burden of 0 is cleared."""
    editor = _Editor(sheet, was)
    for entry in entries:
        with entry.locating_errors():
            editor.apply(entry)
    return editor.finished()


class _Editor:
    def __init__(self, sheet: Sheet, was: Sheet | None) -> None:
        self.sheet = sheet
        self.is_partial = sheet is was  # a few entries for a sheet, and not a whole one
        self.stats, self.burdens = _values(sheet.stats), _values(sheet.burdens)
        self.difficulty = sheet.difficulty
        self.carried = list(self.burdens)
        self.was = was or Sheet()
        self.stats_once, self.burdens_once = NoRepeats(), NoRepeats()

    def finished(self) -> Sheet:
        earlier = {each.name: each for each in self.sheet.burdens}
        carrying = tuple(
            replace(earlier.get(name, Condition(name)), value=value)
            for name, value in self.burdens.items()
            if value or (name in earlier and not self.burdens_once.has(name))
        )
        limits.at_most("Stats on a sheet", self.stats, limits.ATTRIBUTES)
        limits.at_most("burdens on a sheet", carrying, limits.CONDITIONS)
        in_order = dict.fromkeys([*(name for name in STATS if name in self.stats), *self.stats])
        stats = tuple(Score(name, self.stats[name]) for name in in_order)
        return replace(self.sheet, stats=stats, burdens=carrying, difficulty=self.difficulty)

    def apply(self, entry: Entry) -> None:
        marked = entry.section == "burdens" or is_burden(entry.parent or "")
        if entry.section in ("abilities", "augments", "actions") or (
            entry.parent and not is_burden(entry.parent)
        ):
            raise Refusal("LIMITLESS has no Abilities or Augments, only Stats such as “Agility 13”.")
        named, amount = entry.score("Wounded 2" if marked else "Agility 13")
        if self.is_partial:
            entry.ask_if_sign_is_misplaced(named, amount, [*self.stats, *self.burdens])
        if marked or (is_burden(named.name) and not named.quoted):
            self._burden(entry, named, amount)
        elif is_defence(named, DIFFICULTY):
            self.stats_once.add("The Difficulty")
            self.difficulty = amount.applied(DIFFICULTY, self.was.difficulty)
        elif key(named.name) == "level":
            raise Refusal("Level plays no part in a LIMITLESS Check, so leave it out.")
        elif (
            entry.section is None
            and exactly(named.name, self.carried)
            and not exactly(named.name, self.stats)
        ):
            self._burden(entry, named, amount)
        else:
            self._stat(entry, named, amount)

    def _stat(self, entry: Entry, named: TypedName, amount: Amount) -> None:
        name = self.stats_once.add(score_name(named, amount, self.stats, STATS))
        if entry.section is None and not named.quoted and name not in (*STATS, *self.stats):
            close = similar(name, [*self.stats, *self.carried])
            raise Ambiguity(
                f"{name} isn't on the sheet. Is it a burden, which makes every Check harder, or a new Stat? "
                f'You can type it too: “{name} {amount} (burden)”, or "{name}" {amount.value} for a Stat.',
                [
                    *(Choice(f"I meant {each}", f"{written(each)} {amount}") for each in close),
                    Choice("A burden", f'"{name}" {amount} (burden)'),
                    Choice("A Stat", f'"{name}" {amount.value}'),
                ],
            )
        before = self.was.stat(name)
        if self.is_partial and before is None and amount.meaning != "set":
            raise Refusal(f"The sheet has no {name} to change. Give its whole value, as in “{name} 12”.")
        self.stats[name] = amount.applied(name, before.value if before else None)

    def _burden(self, entry: Entry, named: TypedName, amount: Amount) -> None:
        name = exactly(named.name, self.burdens)
        if name is None and self.is_partial and amount.value <= 0:
            # Only a burden that is carried can be cleared or eased, so the start of its name is enough.
            has = f"It has {listed(self.carried, 'and')}." if self.carried else "It has none."
            with typed_in("entries", after=f" {amount} (burden)"):
                name = pick(named.name, self.carried, f"The sheet has no burden named {named.name}. {has}")
        elif name is None:
            entry.ask_if_mistyped(named, amount, self.carried)
            name = "Burden" if key(named.name) == "burden" else score_name(named, amount, (), ())
        before = _values(self.was.burdens)
        self.burdens[name] = amount.applied(
            self.burdens_once.add(name), before.get(exactly(name, before) or "")
        )


def _values(scores: Sequence[Score | Condition]) -> dict[str, int]:
    return {score.name: score.value for score in scores}
