"""A roll, kept whole: later changes to a sheet or a house rule never reach it."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import free, games
from bot.rules.system import check as system

AnyResult = games.Result | free.Result
Audience = Literal["everyone", "private", "blind"]
RollKind = Literal["single", "party", "contest"]
Hiding = Literal["silent", "blind", "private", "hidden_difficulty"]
"""How a roll is hidden. One with a hidden difficulty is otherwise public."""


@dataclass(frozen=True)
class Roller:
    """Whom dice were rolled for: an NPC has no member, and a roll without a sheet has no character."""

    name: str
    member: int | None = None
    character: int | None = None


@dataclass(frozen=True)
class Amendment:
    by: Roller
    at: int
    before: AnyResult
    bonus: int


@dataclass(frozen=True)
class Throw:
    roller: Roller
    result: AnyResult
    amendments: tuple[Amendment, ...] = ()


@dataclass(frozen=True)
class Skipped:
    """Someone in the party whose sheet could not make the Check."""

    roller: Roller
    reason: str


@dataclass(frozen=True)
class Roll:
    id: int  # the interaction's, so that one delivered twice is saved once
    guild: int
    table_id: int
    channel: int
    at: int
    by: int | None
    throws: tuple[Throw, ...]  # in a contest, the actor's comes first
    kind: RollKind = "single"
    note: str = ""
    skipped: tuple[Skipped, ...] = ()
    call: int | None = None
    message: int | None = None
    was_hidden: bool = False
    joined_party: bool = False  # its roller had no active character, and now has this one
    parent: int | None = None  # in a public thread, the channel whose readers can see it

    @property
    def mentions(self) -> set[int]:
        """Every member and character that it says anything about."""
        people = [each.roller for each in self.throws] + [each.roller for each in self.skipped]
        people += [amendment.by for throw in self.throws for amendment in throw.amendments]
        ids = {self.by, *(roller.member for roller in people), *(roller.character for roller in people)}
        return {each for each in ids if each is not None}

    @property
    def contestants(self) -> list[tuple[Roller, system.Result]]:
        """A contest's actor and then its opponents. Only The System has contests."""
        return [(each.roller, each.result) for each in self.throws if isinstance(each.result, system.Result)]

    def without_difficulty(self) -> "Roll":
        """Return the same roll with no trace of its difficulty."""

        def hide(result: AnyResult) -> AnyResult:
            return result if isinstance(result, free.Result) else result.without_difficulty()

        def hide_in_throw(throw: Throw) -> Throw:
            amendments = tuple(replace(each, before=hide(each.before)) for each in throw.amendments)
            return Throw(throw.roller, hide(throw.result), amendments)

        return replace(self, throws=tuple(map(hide_in_throw, self.throws)))


@dataclass(frozen=True)
class HiddenRoll:
    roll: Roll
    hiding: Hiding
    told: bool = False
    revealed: bool = False
    hidden_difficulty: bool = False  # from whoever sees the rest of it
    secret_note: bool = False  # the note is a SysAdmin's own, and stays in the log
    revealed_in: tuple[int, int | None] | None = None  # a channel and its parent, if not the roll's

    @property
    def public(self) -> Roll | None:
        """What the public history holds of it."""
        if self.revealed:
            channel, parent = self.revealed_in or (self.roll.channel, self.roll.parent)
            note = "" if self.secret_note else self.roll.note
            return replace(self.roll, was_hidden=True, note=note, channel=channel, parent=parent)
        return self.roll.without_difficulty() if self.hiding == "hidden_difficulty" else None
