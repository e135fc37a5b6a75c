"""A turn order. It remembers each step of the round, so whatever changes, everyone acts once in it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.refusal import Refusal

Group = tuple[int, ...]
Ending = Literal["acted", "passed", "held", "moved"]
"""How a turn went. It passes at a deadline. One that is held or moved comes again."""


@dataclass(frozen=True)
class Combatant:
    id: int  # its character's
    score: int | None = None  # with none it takes no turn: it has yet to roll, or never does
    is_moved: bool = False  # it keeps the place that it was given, and ties with nobody
    is_away: bool = False  # it has left the party, and its place waits for it


@dataclass(frozen=True)
class Step:
    ids: Group
    how: Ending = "acted"


@dataclass(frozen=True)
class Turns:
    order: tuple[Combatant, ...] = ()
    round: int = 1
    up: Group = ()  # nobody, until the round has begun
    steps: tuple[Step, ...] = ()
    last_round: tuple[Step, ...] = ()
    left: Group = ()  # those who have been in it, and are no longer
    surprised: Group = ()  # those who miss the first round
    moved_later: Group = ()  # those who are up, and have been put behind someone who has yet to act

    @property
    def ids(self) -> list[int]:
        return [each.id for each in self.order]

    @property
    def finished(self) -> set[int]:
        """Those who have had their turn in this round."""
        return self.those_who("acted", "passed")

    @property
    def done(self) -> set[int]:
        """Those whose turn in this round has come."""
        return self.finished | set(self.up)

    @property
    def holding(self) -> set[int]:
        return self.those_who("held") - self.done

    @property
    def sitting_out(self) -> Group:
        return self.surprised if self.round == 1 else ()

    def those_who(self, *hows: Ending) -> set[int]:
        return {id_ for step in self.steps if step.how in hows for id_ in step.ids}

    def groups(self, without: Collection[int] = ()) -> list[Group]:
        """Return those who take turns, in order. Neighbours who tie act together."""
        groups: list[Group] = []
        last = None
        for each in self.order:
            if each.score is None or each.is_away or each.id in without:
                continue
            if last and last.score == each.score and not (last.is_moved or each.is_moved):
                groups[-1] += (each.id,)
            else:
                groups.append((each.id,))
            last = each
        return groups

    def waiting(self, down: Collection[int] = ()) -> list[Group]:
        """Return those whose turn in this round is still to come. Whoever holds theirs comes last."""
        out = {*self.done, *down, *self.sitting_out}
        holding = self.holding
        not_holding = set(self.ids) - holding
        return [*self.groups(without=out | holding), *self.groups(without=out | not_holding)]

    def can_hold(self, ids: Collection[int], down: Collection[int] = ()) -> bool:
        """Return whether someone who hasn't held their own turn is left to wait for."""
        others = {*self.up, *(id_ for group in self.waiting(down) for id_ in group)} - set(ids)
        return bool(others & set(self.ids) - set(down) - self.those_who("held"))

    def ended(self, ids: Iterable[int], how: Ending = "acted") -> "Turns":
        """End the turn of some who are up or holding. Any others who are up stay so."""
        ids = tuple(ids)
        return replace(
            self,
            up=tuple(id_ for id_ in self.up if id_ not in ids),
            steps=(*self.steps, Step(ids, how)) if ids else self.steps,
            moved_later=tuple(id_ for id_ in self.moved_later if id_ not in ids),
        )

    def next(self, down: Collection[int] = ()) -> "Turns":
        """Bring up the first who are waiting or, with none left, go on to a round that has yet to begin."""
        turns = replace(self, up=(), moved_later=())
        waiting = turns.waiting(down)
        if not waiting:
            return replace(turns, round=self.round + 1, steps=(), last_round=self.steps)
        return replace(turns, up=waiting[0])

    def back(self, down: Collection[int] = (), *, across_rounds: bool) -> "Turns":
        """Give the turn back to whoever ended one last, of those who can still take one."""
        if earlier := self._before_last_step(down):
            return earlier
        if self.round > 1 and not across_rounds:
            raise Refusal(
                "Each round has its own Checks, so the last one can't be reopened. Amend corrects a roll."
            )
        if self.round > 1:
            steps = self.last_round or tuple(map(Step, self.groups()))
            previous = replace(self, round=self.round - 1, up=(), steps=steps, last_round=())
            if earlier := previous._before_last_step(down):  # noqa: SLF001
                return earlier
        raise Refusal("This is the first turn, so there is none to go back to.")

    def _before_last_step(self, down: Collection[int]) -> "Turns | None":
        groups = self.groups(without={*down, *self.sitting_out})
        able = {id_ for group in groups for id_ in group}
        for at, step in reversed(list(enumerate(self.steps))):
            if again := able.intersection(step.ids):
                tied = {id_ for group in groups if again.intersection(group) for id_ in group}
                up = tuple(id_ for id_ in self.ids if id_ in again or (id_ in self.up and id_ in tied))
                return replace(self, up=up, steps=self.steps[:at], moved_later=())
        return None

    def scored(self, id_: int, score: int | None) -> "Turns":
        """Add a combatant, or give one a new score and the place that goes with it."""
        known = next((each for each in self.order if each.id == id_), None)
        if known and known.score == score:
            return self
        others = self.without([id_]).order
        left = tuple(each for each in self.left if each != id_)

        def goes_after(other: Combatant) -> bool:
            return score is not None and not other.is_moved and (other.score is None or other.score < score)

        at = next((at for at, each in enumerate(others) if goes_after(each)), len(others))
        placed = Combatant(id_, score, is_away=known is not None and known.is_away)
        return replace(self, order=(*others[:at], placed, *others[at:]), left=left)

    def moved(self, id_: int, before: int | None) -> "Turns":
        """Put a combatant before another or, with None, last."""
        (moving,) = (replace(each, is_moved=True) for each in self.order if each.id == id_)
        others = self.without([id_])
        at = others.ids.index(before) if before in others.ids else len(others.order)
        later = [each for each in self.moved_later if each != id_]
        waiting = {each for group in self.waiting() for each in group} - self.holding
        if id_ in self.up and waiting.intersection(others.ids[:at]):
            later.append(id_)
        return replace(self, order=(*others.order[:at], moving, *others.order[at:]), moved_later=tuple(later))

    def without(self, ids: Collection[int]) -> "Turns":
        order = tuple(each for each in self.order if each.id not in ids)
        return replace(self, order=order, left=(*self.left, *(id_ for id_ in self.ids if id_ in ids)))

    def with_away(self, ids: Collection[int], *, is_away: bool) -> "Turns":
        order = (replace(each, is_away=is_away) if each.id in ids else each for each in self.order)
        return replace(self, order=tuple(order))

    def unscored(self) -> "Turns":
        return replace(self, order=tuple(Combatant(each.id, is_away=each.is_away) for each in self.order))
