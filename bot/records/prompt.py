"""Messages that wait for players to answer: calls and challenges."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.records.roll import Audience, Roller
from bot.rules.any_line import answers, is_against_npc, named_in
from bot.rules.games import GAMES, Game, Line
from bot.rules.system import check, line


@dataclass(frozen=True)
class Approach:
    line: Line
    only: tuple[int, ...] = ()  # the characters that it is for, if not for all
    is_amended: bool = False  # so its number stands, whatever becomes of its target's

    def is_open_to(self, character: int | None) -> bool:
        return not self.only or character in self.only


@dataclass(frozen=True)
class Called:
    roller: Roller
    roll: int | None = None
    approach: int = 0
    by_sysadmin: bool = False
    words: str = ""  # what the player added to the line
    at_deadline: bool = False


@dataclass(frozen=True)
class Call:
    id: int
    table_id: int
    channel: int
    approaches: tuple[Approach, ...]
    called: tuple[Called, ...]
    prompt: str = ""
    audience: Audience = "everyone"
    hide_difficulty: bool = False
    fight: int | None = None  # the one that it is initiative for
    closed: bool = False
    message: int | None = None
    by: int | None = None  # the SysAdmin who made it
    made_at: int = 0
    deadline: int | None = None
    parent: int | None = None  # in a public thread, the channel whose readers can see it
    round: int | None = None  # of its fight, where each round has its own
    kind: Literal["call"] = "call"

    def line_shown(self, approach: Approach) -> Line:
        is_hidden = self.hide_difficulty or is_against_npc(approach.line)
        return approach.line.without_difficulty() if is_hidden else approach.line

    def label(self, approach: Approach, line: Line | None = None) -> str:
        """Return an approach as players read it, or with another `line` in its place."""
        names = ", ".join(each.roller.name for each in self.called if each.roller.character in approach.only)
        shown = line or self.line_shown(approach)
        if self.shared_failure:
            effects = tuple(each for each in shown.sequel.effects if each.when != "else")
            shown = replace(shown, sequel=replace(shown.sequel, effects=effects))
        return f"{names}: {shown}" if names else str(shown)

    def approach_taken(self, character: int, line: Line) -> int | None:
        """Return which of a LIMITLESS round's approaches a line takes, if it keeps all that was set in it."""
        for at, approach in enumerate(self.approaches):
            if approach.is_open_to(character) and answers(line, approach.line):
                return at
        return None

    @property
    def game(self) -> Game:
        return GAMES[self.approaches[0].line.rules]

    @property
    def is_only_for_order(self) -> bool:
        """Whether it is initiative that does nothing else, whichever Ability it is rolled with."""
        return self.fight is not None and not self.game.rolls_each_round

    @property
    def shared_failure(self) -> str:
        """What follows a failure, if there are several approaches and it is the same for all."""
        first, *others = (each.line.sequel.clause("else") for each in self.approaches)
        return " and ".join(map(str, first)) if others and all(each == first for each in others) else ""

    @property
    def labels(self) -> list[str]:
        return [self.label(each) for each in self.approaches]

    @property
    def roll_ids(self) -> set[int]:
        """The ids of the rolls that have answered it."""
        return {each.roll for each in self.called if each.roll}

    @property
    def unanswered(self) -> list[Roller]:
        return [each.roller for each in self.called if each.roll is None]

    @property
    def mentions(self) -> list[int]:
        targets = [target.member for each in self.approaches for target in named_in(each.line)]
        return list(filter(None, [self.by, *(each.roller.member for each in self.called), *targets]))


@dataclass(frozen=True)
class Challenge:
    """No die is rolled until it is answered, so there is no first result to keep from the opponent."""

    id: int
    table_id: int
    actor: Roller
    check: check.Check
    opponent: Roller
    against: line.Line | None
    note: str = ""
    kind: Literal["challenge"] = "challenge"

    @property
    def members(self) -> list[int]:
        return [roller.member for roller in (self.actor, self.opponent) if roller.member]

    @property
    def mentions(self) -> list[int]:
        return [*self.members, *(each.member for each in named_in(self.check.line) if each.member)]


Prompt = Call | Challenge
