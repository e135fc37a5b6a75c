"""Which of a roll's Effects follow from how it went, and on whom they fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.effects.values import Sequel
from bot.rules.lines.targets import FAILURE, ME, PARTIAL, SUCCESS, Target, Verdict


@dataclass(frozen=True)
class Landing:
    """One Effect or cost, on one character."""

    effect: int  # its position among the roll's
    on: Target | None  # with nobody to get them, its dice are only rolled
    is_choice: bool = False  # it follows a Partial Success, so the SysAdmin decides
    amount: int | None = None  # what an amendment has set, in place of its dice
    is_applied: bool = False
    status_change: int | None = None  # what applying it did
    left: str = ""  # what it left of a player's counter

    @property
    def character(self) -> int | None:
        return self.on.character if self.on else None

    @property
    def place(self) -> tuple[int, int | None]:
        return self.effect, self.character


def due(sequel: Sequel, verdicts: Sequence[Verdict], roller: Target | None) -> Iterator[Landing]:
    """Yield what a throw does. It has a verdict for each target, or one with no target."""
    has_else = bool(sequel.clause("else"))
    for at, effect in enumerate(sequel.effects):
        fallen = {}
        for whom, grade in _falls_on(at, sequel, verdicts):
            on = roller if whom == ME else whom
            is_choice = grade == PARTIAL and effect.when != "costs" and has_else
            fallen[on.character if on else None] = Landing(at, on, is_choice)
        yield from fallen.values()


def _falls_on(at: int, sequel: Sequel, verdicts: Sequence[Verdict]) -> list[tuple[Target | None, int]]:
    """Return whom one Effect falls on, each with how the Check went."""
    effect, best = sequel.effects[at], max(each.grade for each in verdicts)
    if effect.when == "costs":
        return [(ME, best)]
    if effect.when == "else":
        return [(each, best) for each in effect.on or [ME] if best != SUCCESS]
    if verdicts[0].target and not (effect.on or sequel.on):
        return [(each.target, each.grade) for each in verdicts if each.grade != FAILURE]
    return [(each, best) for each in effect.on or sequel.on or _with_no_target(at, sequel) if best != FAILURE]


def _with_no_target(at: int, sequel: Sequel) -> Sequence[Target | None]:
    """Return who gets an Effect that names nobody.

    It shares a later `on`, though healing and damage never do, or else an earlier one if it is a condition or
    more of the same. With none to share it is the roller's, except that damage is nobody's, and so is a
    condition that comes with that.
    """
    kind = sequel.effects[at].kind
    later = [each for each in sequel.effects[at:] if {kind, each.kind} != {"damage", "healing"}]
    earlier = [each for each in reversed(sequel.effects[:at]) if kind in ("condition", each.kind)]
    for each in (*later, *earlier):
        if each.when == "then" and each.on and each.on != (ME,):  # unlike in `1d8 and Tired on me`
            return each.on
    is_an_attack = any(each.kind == "damage" and not each.on for each in sequel.clause("then"))
    return [None] if is_an_attack and kind != "healing" else [ME]
