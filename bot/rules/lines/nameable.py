"""What a line can name besides what is on the sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.rules.dice.notation import SavedDice
from bot.rules.lines.saved import SavedLine, dice_among
from bot.rules.lines.targets import Targets


@dataclass(frozen=True)
class Nameable:
    targets: Targets = field(default_factory=dict)
    saved: Sequence[SavedLine] = ()

    @cached_property
    def dice(self) -> SavedDice:
        return dice_among(self.saved)


NOTHING_NAMEABLE = Nameable()
