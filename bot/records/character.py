"""A character or NPC, and what it was before a change."""

from dataclasses import dataclass, field
from typing import Literal

from bot.rules.games import Sheet

ChangeKind = Literal["edit", "nothing", "gift", "party", "portrait"]
"""What a member did: changed sheets or not, gave one away, or changed a party or a portrait."""


@dataclass(frozen=True)
class Character:
    id: int
    name: str
    sheet: Sheet
    owner: int | None
    table_id: int | None = None  # only an NPC belongs to a table
    version: int = 0
    changed_by: int | None = None
    changed_at: int = 0
    deleted_at: int | None = None
    portrait: str = ""  # a link
    copy_of: int | None = None  # the NPC whose sheet it shares
    fight: int | None = None  # a copy ends with this
    is_companion: bool = field(default=False, compare=False)  # in the party that it was loaded with

    @property
    def is_npc(self) -> bool:
        return self.owner is None


@dataclass(frozen=True)
class Revision:
    """What Undo goes back to. With no `sheet`, the character did not exist yet."""

    character_id: int
    version: int
    change_id: int  # shared by all that one command changed
    changed_by: int | None
    changed_at: int
    name: str
    sheet: Sheet | None
    undoable: bool  # not for the making or giving of a character
