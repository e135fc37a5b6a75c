"""A roll, kept whole: later changes to a sheet or a house rule never reach it."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Discriminator

from bot.rules import games
from bot.rules.dice import rolling
from bot.rules.lines.targets import Target
from bot.rules.system import check as system
from bot.rules.system.contest import prevails

AnyResult = Annotated[games.Result | rolling.Result, Discriminator("kind")]
Audience = Literal["everyone", "private", "blind"]
RollKind = Literal["single", "party", "contest", "repeats"]
Hiding = Literal["silent", "blind", "private", "hidden_difficulty"]
"""How a roll is hidden. One with a hidden difficulty is otherwise public."""


@dataclass(frozen=True)
class Roller:
    """Whom dice were rolled for: an NPC has no member, and a roll without a sheet has no character."""

    name: str
    member: int | None = None
    character: int | None = None
    portrait: str = ""


@dataclass(frozen=True)
class Amendment:
    by: Roller
    at: int
    before: AnyResult
    bonus: int
    damage: tuple[int, int] | None = None  # what it was, and what it became


@dataclass(frozen=True)
class Throw:
    roller: Roller
    result: AnyResult
    amendments: tuple[Amendment, ...] = ()
    then: rolling.Result | None = None  # kept once rolled, so that no amendment can roll them again
    voided_by: Roller | None = None
    is_applied: bool = False  # its damage has been taken from the target's health
    carried_over: bool = False  # from a contest whose other side was redone
    amount: int | None = None  # the damage that an amendment has set, in place of its `then` dice
    status_change: int | None = None  # what applying it did
    is_redo: bool = False  # it stands in for a void throw of the same roll

    @property
    def line(self) -> games.Line | None:
        return None if self.result.kind == "free" else self.result.check.line

    @property
    def target(self) -> Target | None:
        return self.line.target if self.line else None

    @property
    def damage(self) -> int:
        if self.amount is not None:
            return self.amount
        return max(self.then.total, 0) if self.then else 0

    def unapplied(self) -> "Throw":
        return replace(self, is_applied=False, status_change=None)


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
    is_redo: bool = False
    parent: int | None = None  # in a public thread, the channel whose readers can see it

    @property
    def mentions(self) -> set[int]:
        """Every member and character that it says anything about."""
        people = [each.roller for each in self.throws] + [each.roller for each in self.skipped]
        people += [amendment.by for throw in self.throws for amendment in throw.amendments]
        people += [throw.voided_by for throw in self.throws if throw.voided_by]
        targets = (throw.target.member for throw in self.throws if throw.target)
        ids = {
            self.by,
            *targets,
            *(roller.member for roller in people),
            *(roller.character for roller in people),
        }
        return {each for each in ids if each is not None}

    @property
    def contestants(self) -> list[tuple[Roller, system.Result]]:
        """A contest's actor and then its opponents. Only The System has contests."""
        return [(each.roller, each.result) for each in self.throws if isinstance(each.result, system.Result)]

    @property
    def is_against_npc(self) -> bool:
        return any(throw.line and games.is_against_npc(throw.line) for throw in self.throws)

    def is_hit(self, index: int) -> bool:
        """Return whether a throw's `then` dice count: it did not fail or, in a contest, it prevailed."""
        result = self.throws[index].result
        if self.throws[index].voided_by or result.kind == "free":
            return False
        if self.kind == "contest":
            (_, actor), *opponents = self.contestants
            return any(prevails(actor, each) for _, each in opponents)
        return result.succeeded is not False

    @property
    def unapplied(self) -> list[int]:
        """The positions of the hits whose damage could be taken from their target."""
        return [
            at
            for at, each in enumerate(self.throws)
            if each.then
            and not each.is_applied
            and each.target
            and each.target.has_counter
            and self.is_hit(at)
        ]

    def with_throw(self, index: int, throw: Throw) -> "Roll":
        return replace(self, throws=(*self.throws[:index], throw, *self.throws[index + 1 :]))

    def shown_throws(self) -> list[Throw]:
        """Return the throws, without any `then` dice that an amendment has left unearned."""
        return [
            each if not each.then or self.is_hit(at) else replace(each, then=None)
            for at, each in enumerate(self.throws)
        ]

    def without_difficulty(self, *, only_npcs: bool = False) -> "Roll":
        """Return the same roll with no trace of its difficulties, or of those that are NPCs' numbers."""

        def hide(result: AnyResult) -> AnyResult:
            if isinstance(result, rolling.Result) or (
                only_npcs and not games.is_against_npc(result.check.line)
            ):
                return result
            return result.without_difficulty()

        def hide_in(throw: Throw) -> Throw:
            amendments = tuple(replace(each, before=hide(each.before)) for each in throw.amendments)
            return replace(throw, result=hide(throw.result), amendments=amendments)

        return replace(self, throws=tuple(map(hide_in, self.throws)))


@dataclass(frozen=True)
class HiddenRoll:
    roll: Roll
    hiding: Hiding
    told: bool = False
    revealed: bool = False
    hidden_difficulty: bool = False  # a call hid it from whoever sees the rest
    secret_note: bool = False  # the note is a SysAdmin's own, and stays in the log
    revealed_in: tuple[int, int | None] | None = None  # a channel and its parent, if not the roll's

    @property
    def for_players(self) -> Roll:
        """The roll as players may see it, if they may see it at all."""
        return self.roll.without_difficulty(only_npcs=not self.hidden_difficulty)

    @property
    def public(self) -> Roll | None:
        """What the public history holds of it. An NPC's number comes out only by a Reveal of just that."""
        if not self.revealed:
            return self.for_players if self.hiding == "hidden_difficulty" else None
        roll = (
            self.roll if self.hiding == "hidden_difficulty" else self.roll.without_difficulty(only_npcs=True)
        )
        channel, parent = self.revealed_in or (roll.channel, roll.parent)
        return replace(
            roll, was_hidden=True, note="" if self.secret_note else roll.note, channel=channel, parent=parent
        )
