"""What Effects can name."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.lines.nameable import NOTHING_NAMEABLE, Nameable


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    numbers: Sequence[str] = ()  # the names on a sheet that stand for numbers
    counters: Sequence[str] = ()
    conditions: Sequence[str] = ()
    nameable: Nameable = NOTHING_NAMEABLE
    has_advantage: bool = False  # so an "adv" after dice may be the Check's
    is_on_a_sheet: bool = False  # which has no remarks, and may gain its counters later
