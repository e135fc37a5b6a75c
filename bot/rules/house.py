"""The four rulings that a table can switch. The defaults are ours."""

from dataclasses import dataclass
from typing import Literal

LuckScore = Literal["added", "dice_only"]
ContestTie = Literal["tie", "actor_wins"]
Degrees = Literal["off", "cancel", "both"]
EqualDie = Literal["counts", "must_be_above"]


@dataclass(frozen=True)
class HouseRules:
    luck: LuckScore = "added"
    tie: ContestTie = "tie"
    degrees: Degrees = "off"
    equal_die: EqualDie = "counts"
