"""Which of a roll's Effects follow from how it went, and on whom they fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.effects.values import Effect, Sequel
from bot.rules.lines.targets import FAILURE, PARTIAL, SUCCESS, Target, Verdict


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
    best = max(each.grade for each in verdicts)
    has_else = bool(sequel.clause("else"))
    for at, effect in enumerate(sequel.effects):
        named: Sequence[Target | None] = [roller] if effect.on_roller else effect.on
        if effect.when == "costs":
            yield Landing(at, roller)
        elif effect.when == "else":
            if best != SUCCESS:
                yield from (Landing(at, each, is_choice=best == PARTIAL) for each in named or [roller])
        elif named or sequel.on or verdicts[0].target is None:
            if best != FAILURE:
                whom = named or sequel.on or _with_no_target(effect, sequel.effects[at:], roller)
                yield from (Landing(at, each, is_choice=has_else and best == PARTIAL) for each in whom)
        else:
            hit = (each for each in verdicts if each.grade != FAILURE)
            yield from (
                Landing(at, each.target, is_choice=has_else and each.grade == PARTIAL) for each in hit
            )


def _with_no_target(effect: Effect, rest: Sequence[Effect], roller: Target | None) -> Sequence[Target | None]:
    """In `heal 1d8 and Blessed on Jerra` both are hers. With no `on`, only damage spares the roller."""
    for each in rest:
        if each.when == "then" and each.on:
            return each.on
    return [None] if effect.kind == "damage" else [roller]
