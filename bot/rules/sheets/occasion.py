"""What a command or a roll adds to the entries that it applies."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.dice.die import Die
from bot.rules.sheets.sorting import Hint
from bot.rules.sheets.status import FightRound


@dataclass(frozen=True, kw_only=True)
class Occasion:
    hint: Hint = "sheet"
    die: Die | None = None
    rounds: int | None = None  # for each condition that doesn't give its own
    late_in: FightRound | None = None  # a round in which the character's turn has already come
    health: Sequence[str] = ()  # the counters that the table has chosen to take damage
    id: int = 0  # for the conditions that begin
    scopes: Sequence[str] = ()  # what the others whom the command is for can roll
    counters: Sequence[str] = ()  # the others' counters; a change to one that this sheet lacks is skipped
