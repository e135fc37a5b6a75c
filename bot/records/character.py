"""A character or NPC, and what it was before a change."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Literal, NamedTuple, TypeVar

from bot.rules.games import Rules, Sheet

ChangeKind = Literal["edit", "nothing", "gift", "party", "portrait", "roll"]
"""What a member did. A roll is one whose Effects fell on characters that they can't edit."""


class Listed(NamedTuple):
    """A character without its sheet: enough to find it by name, and to aim at it."""

    id: int
    name: str
    owner: int | None
    version: int
    changed_at: int
    deleted_at: int | None
    copy_of: int | None
    fight: int | None
    rules: Rules
    defence: int | None  # its Evasion or Difficulty
    counters: int  # how many it has
    is_companion: bool = False  # in the party that it was listed with

    @property
    def is_npc(self) -> bool:
        return self.owner is None


class _LoadedOnUse:
    """A field that may be given a function that loads it, so that a sheet is parsed only if it is read."""

    def __get__(self, character: object, _owner: type) -> Sheet:
        if character is None:
            raise AttributeError  # which tells `dataclass` that there is no default
        held = vars(character)
        if callable(held["sheet"]):
            held["sheet"] = held["sheet"]()
        sheet: Sheet = held["sheet"]
        return sheet

    def __set__(self, character: object, sheet: Sheet | Callable[[], Sheet]) -> None:
        vars(character)["sheet"] = sheet


@dataclass(frozen=True, eq=False)
class Character:
    id: int
    name: str
    sheet: _LoadedOnUse = _LoadedOnUse()
    owner: int | None = None
    table_id: int | None = None  # only an NPC belongs to a table
    version: int = 0
    changed_by: int | None = None
    changed_at: int = 0
    deleted_at: int | None = None
    portrait: str = ""  # a link
    copy_of: int | None = None  # the NPC whose sheet it shares
    fight: int | None = None  # a copy ends with this
    is_companion: bool = False  # in the party that it was loaded with

    def __eq__(self, other: object) -> bool:
        """Compare the stored fields one by one, so that no sheet is loaded to tell two characters apart."""
        stored = (each.name for each in fields(self) if each.name != "is_companion")
        return (
            isinstance(other, Character)
            and self.id == other.id
            and all(getattr(self, name) == getattr(other, name) for name in stored)
        )

    def __hash__(self) -> int:
        return self.id

    @property
    def is_npc(self) -> bool:
        return self.owner is None

    @property
    def listed(self) -> Listed:
        (defence,) = self.sheet.defences().values()
        same = {name: getattr(self, name) for name in Listed._fields if hasattr(self, name)}
        return Listed(**same, rules=self.sheet.rules, defence=defence, counters=len(self.sheet.counters))


Named = TypeVar("Named", Character, Listed)


class Revision(NamedTuple):
    """What Undo goes back to. It is stored with a sheet without its status, or none for a new character."""

    character_id: int
    version: int
    change_id: int  # shared by all that one command changed
    changed_by: int | None
    name: str
    undoable: bool  # not for the making or giving of a character
