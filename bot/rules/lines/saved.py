"""Finding a member's saved line at the start of what they typed."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass

from bot.rules.dice.notation import NO_SAVED_DICE, SavedDice
from bot.rules.dice.roll_line import has_dice_first
from bot.rules.lines import phrases
from bot.rules.lines.targets import has_versus
from bot.rules.refusal import Ambiguity, Choice, listed, quote
from bot.rules.text import names
from bot.rules.text.keywords import FILLER, HIDING
from bot.rules.text.words import Words


@dataclass(frozen=True)
class SavedLine:
    id: int
    name: str
    text: str
    is_hidden: bool = False  # it holds a SysAdmin's secret, so only /gm commands suggest it
    is_npcs: bool = False  # it is no line, but a list of NPCs for a fight

    @property
    def label(self) -> str:
        return f"{self.name}: {self.text}"


def dice_among(saved: Sequence[SavedLine]) -> dict[str, str]:
    return {each.name: each.text for each in saved if not each.is_npcs and is_dice(each.text)}


def is_dice(text: str, saved: SavedDice = NO_SAVED_DICE) -> bool:
    """Return whether a text is free dice, and not a check line such as `3d6+5 vs 12`."""
    words = Words(text)
    return has_dice_first(text, saved) and not (words.next == "3d6" and has_versus(words))


def without_label(text: str, saved: Sequence[SavedLine]) -> str:
    """Return a text with just the name of a saved line's suggestion. Discord may send its whole label."""
    for each in saved:
        if f"{text} ".startswith(f"{each.label} "):
            return each.name + text.removeprefix(each.label)
    return text


def read_name(
    words: Words, saved: Sequence[SavedLine], on_sheets: Collection[str], *, has_untrained: bool
) -> SavedLine | None:
    """Read a saved line's name, if one is next. Names on the sheets take priority over saved names."""
    by_name = {each.name: each for each in saved}
    whole, own = copy(words).longest(by_name), copy(words).longest(on_sheets)
    if whole and (own is None or len(own.text) < len(whole.text)):
        return by_name[names.pick(words.consume(whole).text, by_name, "")]
    after = copy(words)
    phrase = phrases.read_name(after, by_name)
    if own or phrase is None or _may_be_on_sheets(phrase.text, on_sheets):
        return None
    begun = names.starting(phrase.text, by_name)
    may_be_untrained = has_untrained and after.next == "with"
    # A slip must not show the table a hidden one.
    if len(begun) == 1 and not (may_be_untrained or by_name[begun[0]].is_hidden):
        words.consume(phrase)
        return by_name[begun[0]]
    if close := begun or names.near(phrase.text, by_name):
        choices = names.as_choices(close)
        if has_untrained:
            choices.append(Choice(f"No, {phrase.text} Untrained", f"untrained {phrase.text}"))
        with phrase.retyping():
            raise Ambiguity(
                f"{quote(phrase.text)} isn't on the sheet. Did you mean your saved {listed(close)}?", choices
            )
    return None


def _may_be_on_sheets(typed: str, on_sheets: Collection[str]) -> bool:
    first = typed.split()[0].lower()
    return first in ("stat", *FILLER, *HIDING) or bool(
        names.starting(first, on_sheets) or names.near(typed, on_sheets)
    )
