"""Reading a check line in either game, with a saved line's name and the words after it parsed apart."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import cast

from bot.rules.effects import free
from bot.rules.games import GAMES, Line, Rules, Sheet, prepare
from bot.rules.house import HouseRules
from bot.rules.limitless import reading as limitless
from bot.rules.lines import groups, mentions, saved
from bot.rules.lines.approaches import split
from bot.rules.lines.nameable import NOTHING_NAMEABLE, Nameable
from bot.rules.lines.options import NO_OPTIONS, CheckOptions
from bot.rules.lines.saved import SavedLine
from bot.rules.lines.targets import Target, Targets, has_versus
from bot.rules.refusal import Ambiguity, Choice, Refusal, capitalised, located
from bot.rules.sheets.giving import check_conditions
from bot.rules.system import additions
from bot.rules.system import reading as system
from bot.rules.system.line import Line as SystemLine
from bot.rules.text.names import clean
from bot.rules.text.remarks import with_remark
from bot.rules.text.words import Words


def read(
    rules: Rules,
    text: str,
    sheets: Sequence[Sheet],
    options: CheckOptions = NO_OPTIONS,
    nameable: Nameable = NOTHING_NAMEABLE,
) -> tuple[Line, str]:
    """Read a line and its remark in one game's grammar, for those of `sheets` that belong to that game."""
    return Reader(rules, sheets, nameable).read(text, options)


def read_contested(text: str, sheets: Sequence[Sheet], nameable: Nameable) -> tuple[SystemLine, str]:
    """Read one side of a contest, which only The System has."""
    line, remark = read("system", text, sheets, nameable=nameable)
    return cast("SystemLine", line), remark


def read_dice(text: str, nameable: Nameable, sheet: Sheet | None = None) -> free.FreeRoll:
    """Read free dice, in which the name of saved dice is one term."""
    roll = free.read(saved.without_label(text, nameable.saved), nameable, sheet)
    if sheet:
        check_conditions(roll.sequel, sheet.rules)
    return roll


def add_to_called(line: Line, text: str, sheet: Sheet, nameable: Nameable = NOTHING_NAMEABLE) -> Line:
    """Add a player's own words to a line that was called for."""
    if not text.strip():
        return line
    if line.rules == "system" and sheet.rules == "system":
        line, remark = additions.add_to_called(line, Words(text), sheet, nameable)
        check_conditions(line.sequel, line.rules)
        if "#" not in text and (meant := _others_meant(line, remark, [sheet], nameable.targets)):
            raise Refusal(f"Who gets the Effect? Write as in “on {meant[0]}”, or put a remark after a #.")
        return line
    raise Refusal("LIMITLESS has no Advantage, bonuses or Luck to add. Just choose a Stat.")


class Reader:
    """Reads lines of one game, for one sheet, a whole party's, or none."""

    def __init__(self, rules: Rules, sheets: Sequence[Sheet], nameable: Nameable) -> None:
        self._rules = rules
        self._nameable = nameable
        self._system = [each for each in sheets if each.rules == "system"]
        self._limitless = [each for each in sheets if each.rules == "limitless"]
        self._sheets = self._system if rules == "system" else self._limitless

    def read(self, text: str, options: CheckOptions = NO_OPTIONS) -> tuple[Line, str]:
        words = Words(saved.without_label(text, self._nameable.saved))
        found = self.read_saved_name(words)
        if found is None:
            line, remark = self._read_plain(words, options, self._nameable)
        elif len(split(found.text)) > 1:
            raise Refusal(f"{found.name} is saved as a call with several approaches. Use it in /gm call.")
        else:
            line, remark = self.read_saved(found.name, found.text, words, options)
        if "#" not in text:
            self._ask_if_for_another(line, remark)
        return line, remark

    def _ask_if_for_another(self, line: Line, remark: str) -> None:
        """Ask about `heal 1d8 to help Jerra`, before it heals the roller."""
        meant = _others_meant(line, remark, self._sheets, self._nameable.targets)
        if not meant:
            return
        given = (replace(line, sequel=line.sequel.given_to(Target(name, None))) for name in meant)
        choices = [
            Choice(capitalised(name), with_remark(each, remark))
            for name, each in zip(meant, given, strict=True)
        ]
        raise Ambiguity(
            "Who gets the Effect?", [*choices, Choice("Whoever rolls", with_remark(line, remark))]
        )

    def read_saved_name(self, words: Words) -> SavedLine | None:
        if not self._nameable.saved:
            return None
        on_sheets = [name for sheet in self._sheets for name in sheet.names_in_lines()]
        has_untrained = GAMES[self._rules].has_abilities
        found = saved.read_name(words, self._nameable.saved, on_sheets, has_untrained=has_untrained)
        if found and found.is_npcs:
            raise Refusal(f"{found.name} is saved as a list of NPCs. Give it to /gm initiative, under npcs.")
        return found

    def read_saved(
        self, name: str, text: str, more: Words, options: CheckOptions = NO_OPTIONS
    ) -> tuple[Line, str]:
        """Read a saved text, and merge it with the words that were typed after its name."""
        skips_versus = bool(options.difficulty) or has_versus(more)
        try:
            with located(f"Your saved {name}"):
                line, remark = self._read_plain(
                    Words(text), NO_OPTIONS, Nameable(self._nameable.targets), skips_versus=skips_versus
                )
        except Ambiguity as doubt:
            raise Ambiguity(str(doubt), list(self._whole_lines(name, doubt.choices, more))) from None
        line, more_remark = self.add(line, copy(more), options)
        return line, clean(f"{remark} {more_remark}")

    def _whole_lines(self, name: str, choices: Sequence[Choice], more: Words) -> Iterator[Choice]:
        """Turn each reading of a saved text into a line that has the typed words in it too."""
        for label, text in choices:
            with suppress(Refusal):
                yield Choice(label, with_remark(*self.read_saved(name, text, more)))

    def _read_plain(
        self, words: Words, options: CheckOptions, nameable: Nameable, *, skips_versus: bool = False
    ) -> tuple[Line, str]:
        line: Line
        if self._rules == "system":
            line, remark = system.read(words, self._system, options, nameable, skips_versus=skips_versus)
        else:
            line, remark = limitless.read(
                words, self._limitless, options, nameable, skips_versus=skips_versus
            )
        check_conditions(line.sequel, self._rules)
        return line, remark

    def add(self, line: Line, words: Words, options: CheckOptions = NO_OPTIONS) -> tuple[Line, str]:
        """Merge a line with more words, and return it with any remark among them."""
        if line.rules == "system":
            line, remark = additions.add_to_saved(line, words, self._system, options, self._nameable)
        else:
            line, remark = limitless.add_to_saved(line, words, self._limitless, options, self._nameable)
        check_conditions(line.sequel, self._rules)
        return line, remark


def _others_meant(line: Line, remark: str, sheets: Sequence[Sheet], targets: Targets) -> list[str]:
    """Return those for whom a remark may mean the Effects that would go to the roller."""
    if not (remark and targets) or line.target or line.sequel.named:
        return []
    if not any(_helps(line, sheet) for sheet in sheets):
        return []
    meant = mentions.spoken_of(remark, targets)
    if not meant and Words(remark).next == "on":  # as in `mend on the dog`
        return groups.party(targets)
    return meant


def _helps(line: Line, sheet: Sheet) -> bool:
    """Return whether a line has Effects, on this sheet, that go to the roller if nobody is named."""
    try:
        effects = prepare(line, sheet, HouseRules()).sequel.clause("then")
    except Refusal:
        return False
    return bool(effects) and all(each.kind != "damage" for each in effects)
