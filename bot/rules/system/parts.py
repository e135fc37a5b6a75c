"""The parts of a line of The System, with its names still as typed."""

from dataclasses import dataclass, field

from bot.rules.effects.values import NO_SEQUEL, Sequel
from bot.rules.sheets.scores import Score
from bot.rules.system.difficulty import Versus
from bot.rules.text.words import Phrase


@dataclass
class Parts:
    names: list[Phrase] = field(default_factory=list)  # an Ability, an Attribute and Actions, in any order
    after_with: list[Phrase] = field(default_factory=list)
    without: list[Phrase] = field(default_factory=list)
    untrained: bool = False
    no_luck: bool = False
    bonus: int | None = None
    labelled: list[Score] = field(default_factory=list)
    advantage: int | None = None
    disadvantage: int | None = None
    versus: Versus | None = None
    sequel: Sequel = NO_SEQUEL
    says_3d6: bool = False
    remarks: list[str] = field(default_factory=list)
