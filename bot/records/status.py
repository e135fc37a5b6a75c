"""A change of status, kept with its cause so that it can be taken back."""

from dataclasses import dataclass

from bot.rules.sheets.differences import Difference


@dataclass(frozen=True, kw_only=True)
class Cause:
    """A member's command or press, which may have applied a roll, or else a step of a fight."""

    table_id: int
    made_at: int
    change_id: int | None = None  # the interaction's. Undo takes back all that share one.
    changed_by: int | None = None
    roll: int | None = None
    fight: int | None = None
    round: int | None = None  # in which the character's turn ended; the fight's own end has none


@dataclass(frozen=True)
class StatusChange:
    id: int
    character_id: int
    version: int  # the character's before it, which puts its changes in order
    cause: Cause
    difference: Difference
