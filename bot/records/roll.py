"""A roll, kept whole: later changes to a sheet or a house rule never reach it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Discriminator

from bot.rules import any_line, games, limits
from bot.rules.dice import rolling
from bot.rules.effects import free
from bot.rules.effects.landings import Landing, due
from bot.rules.effects.values import NO_SEQUEL, Effect, Sequel
from bot.rules.lines.targets import FAILURE, SUCCESS, Target, Verdict
from bot.rules.system import check as system
from bot.rules.system.contest import prevails
from bot.rules.text.names import numbered

AnyResult = Annotated[games.Result | rolling.Result, Discriminator("kind")]
Audience = Literal["everyone", "private", "blind"]
Viewers = Audience | Literal["silent"]
"""Who sees a roll. A silent one is for the SysAdmin who made it."""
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

    @property
    def as_target(self) -> Target | None:
        if self.character is None:
            return None
        return Target(self.name, self.character, self.member, is_npc=self.member is None, has_counter=True)


@dataclass(frozen=True)
class Amendment:
    by: Roller
    at: int
    before: AnyResult
    bonus: int
    amounts: tuple[tuple[int, int], ...] = ()  # each damage or healing as it was, and as it became


@dataclass(frozen=True)
class Throw:
    roller: Roller
    result: AnyResult
    amendments: tuple[Amendment, ...] = ()
    voided_by: Roller | None = None
    carried_over: bool = False  # from a contest whose other side was redone
    is_redo: bool = False  # it stands in for a void throw of the same roll
    free_sequel: Sequel = NO_SEQUEL  # for free dice, which are its first Effect's
    dice: tuple[rolling.Result | None, ...] = ()  # each Effect's, kept so that no amendment rolls them again
    landings: tuple[Landing, ...] = ()  # those applied or amended; `Roll.shown_throws` adds the rest

    @property
    def line(self) -> games.Line | None:
        return None if self.result.kind == "free" else self.result.check.line

    @property
    def sequel(self) -> Sequel:
        return self.free_sequel if self.result.kind == "free" else self.result.check.sequel

    @property
    def typed(self) -> str:
        """It as it could be typed again."""
        return self._written(lambda target: target)

    @property
    def typed_for_redo(self) -> str:
        """It with names in place of groups, which may hold others by now, or for whoever redoes it.

        If those are too long for a line, it has no targets or Effects, so that a redo keeps them.
        """
        labels = {each.character: label for label, each in self.by_label.items()}
        text = self._written(lambda target: replace(target, name=labels[target.character], group=""))
        if len(text) <= limits.LINE:
            return text
        if self.result.kind == "free":
            return self.result.expression
        return str(replace(any_line.unaimed(any_line.typed_again(self.result.check)), sequel=NO_SEQUEL))

    def _written(self, change: Callable[[Target], Target]) -> str:
        if self.result.kind != "free":
            return str(any_line.with_targets(any_line.typed_again(self.result.check), change))
        if not self.free_sequel:
            return self.result.expression
        first, *others = self.free_sequel.with_targets(change).effects
        return free.written(Sequel((replace(first, text=self.result.expression), *others)))

    @property
    def named(self) -> list[Target]:
        return any_line.named_in(self.line) if self.line else self.free_sequel.named

    @property
    def by_label(self) -> dict[str, Target]:
        """Those that it names, as though one by one. A second of the same name has a number."""
        distinct = {each.character: replace(each, group="") for each in self.named}.values()
        return dict(zip(numbered(each.name for each in distinct), distinct, strict=True))

    @property
    def waiting(self) -> list[Landing]:
        """The landings that could be applied, and aren't."""
        return [
            each
            for each in self.landings
            if each.on and each.character and not each.is_applied
            if each.on.has_counter or not self.effect(each).has_amount
        ]

    @property
    def is_undecided(self) -> bool:
        """Whether the SysAdmin has a choice of Effects, and has applied none of them."""
        is_chosen = any(each.is_choice and each.is_applied for each in self.landings)
        return not is_chosen and any(each.is_choice for each in self.waiting)

    def effect(self, landing: Landing) -> Effect:
        return self.sequel.effects[landing.effect]

    def rolled(self, effect: int) -> rolling.Result | None:
        if self.result.kind == "free" and effect == 0:
            return self.result
        return self.dice[effect] if effect < len(self.dice) else None

    def amount(self, landing: Landing) -> int:
        if landing.amount is not None:
            return landing.amount
        rolled = self.rolled(landing.effect)
        return max(rolled.total, 0) if rolled else 0

    def told(self, landing: Landing) -> str:
        """Return what an Effect comes to: "6 fire damage", "5 healing", "Prone" or "4 Mana"."""
        effect = self.effect(landing)
        if not effect.has_amount:
            return effect.text.replace('"', "")
        kind = "" if effect.kind == "cost" else effect.kind
        return " ".join(filter(None, (str(self.amount(landing)), effect.label, kind)))

    def with_landing(self, landing: Landing) -> "Throw":
        others = (each for each in self.landings if each.place != landing.place)
        return replace(self, landings=(*others, landing))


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
        targets = (each.member for throw in self.throws for each in throw.named)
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
        return any(throw.line and any_line.is_against_npc(throw.line) for throw in self.throws)

    @property
    def has_effects(self) -> bool:
        return any(throw.sequel.effects for throw in self.throws)

    def landings(self, index: int) -> tuple[Landing, ...]:
        """Return what a throw does as it now stands, each with whatever has been done about it."""
        throw = self.throws[index]
        if throw.voided_by or not throw.sequel.effects:
            return ()
        done = {each.place: each for each in throw.landings}
        following = due(throw.sequel, self._verdicts(index), throw.roller.as_target)
        return tuple(
            replace(done.get(each.place, each), on=each.on, is_choice=each.is_choice) for each in following
        )

    def _verdicts(self, index: int) -> list[Verdict]:
        """Return how a throw went against each target. In a contest the actor must also prevail."""
        result = self.throws[index].result
        if result.kind == "free":
            return [Verdict(None, SUCCESS)]
        if self.kind == "contest" and index == 0:
            (_, actor), *opponents = self.contestants
            if not any(prevails(actor, each) for _, each in opponents):
                return [each._replace(grade=FAILURE) for each in result.verdicts]
        return result.verdicts

    def with_landing(self, index: int, landing: Landing) -> "Roll":
        return self.with_throw(index, self.throws[index].with_landing(landing))

    def with_throw(self, index: int, throw: Throw) -> "Roll":
        return replace(self, throws=(*self.throws[:index], throw, *self.throws[index + 1 :]))

    def shown_throws(self) -> list[Throw]:
        """Return the throws, each with just the landings that follow from it now."""
        return [
            replace(each, landings=self.landings(at)) if each.sequel.effects else each
            for at, each in enumerate(self.throws)
        ]

    def without_difficulty(self, *, only_npcs: bool = False) -> "Roll":
        """Return the same roll with no trace of its difficulties, or of those that are NPCs' numbers."""

        def hide(result: AnyResult) -> AnyResult:
            if isinstance(result, rolling.Result) or (
                only_npcs and not any_line.is_against_npc(result.check.line)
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
    def audience(self) -> Viewers:
        return "everyone" if self.revealed or self.hiding == "hidden_difficulty" else self.hiding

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
