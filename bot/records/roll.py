"""A roll, kept whole: later changes to a sheet or a house rule never reach it."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import free, games
from bot.rules.system import check as system

AnyResult = games.Result | free.Result
Audience = Literal["everyone", "private", "blind"]
RollKind = Literal["single", "party", "contest"]
Hiding = Literal["silent", "blind", "private", "veiled"]
"""How a roll is hidden. A veiled one is public but for its difficulty."""


@dataclass(frozen=True)
class Who:
    """Whom dice were rolled for: an NPC has no member, and a roll without a sheet has no character."""

    name: str
    member: int | None = None
    character: int | None = None


@dataclass(frozen=True)
class Amendment:
    by: Who
    at: int
    before: AnyResult
    bonus: int


@dataclass(frozen=True)
class Throw:
    who: Who
    result: AnyResult
    amendments: tuple[Amendment, ...] = ()


@dataclass(frozen=True)
class Skipped:
    """Someone in the party whose sheet could not make the Check."""

    who: Who
    reason: str


@dataclass(frozen=True)
class Roll:
    id: int  # the interaction's, so that one delivered twice is saved once
    guild: int
    place: int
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
        people = [each.who for each in self.throws] + [each.who for each in self.skipped]
        people += [amendment.by for throw in self.throws for amendment in throw.amendments]
        ids = {self.by, *(who.member for who in people), *(who.character for who in people)}
        return {each for each in ids if each is not None}

    @property
    def contestants(self) -> list[tuple[Who, system.Result]]:
        """A contest's actor and then its opponents. Only The System has contests."""
        return [(each.who, each.result) for each in self.throws if isinstance(each.result, system.Result)]

    def veiled(self) -> "Roll":
        """The same roll with no trace of its difficulty."""

        def veil(result: AnyResult) -> AnyResult:
            return result if isinstance(result, free.Result) else result.veiled()

        def veil_throw(throw: Throw) -> Throw:
            amendments = tuple(replace(each, before=veil(each.before)) for each in throw.amendments)
            return Throw(throw.who, veil(throw.result), amendments)

        return replace(self, throws=tuple(map(veil_throw, self.throws)))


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
        return self.roll.veiled() if self.hiding == "veiled" else None
