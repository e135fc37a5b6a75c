"""A turn order. It remembers who has acted, so whatever changes, everyone acts once a round."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.rules.refusal import Refusal

Group = tuple[int, ...]


@dataclass(frozen=True)
class Combatant:
    id: int  # its character's
    score: int | None = None  # with none it takes no turn: it has yet to roll, or never does
    is_moved: bool = False  # it keeps the place that it was given, and ties with nobody


@dataclass(frozen=True)
class Turns:
    order: tuple[Combatant, ...] = ()
    round: int = 1
    up: Group = ()  # nobody, until the round has begun
    acted: tuple[Group, ...] = ()
    left: tuple[int, ...] = ()  # those who have been in it, and are no longer

    @property
    def ids(self) -> list[int]:
        return [each.id for each in self.order]

    @property
    def done(self) -> set[int]:
        """Those whose turn in this round has come."""
        return {id_ for group in (*self.acted, self.up) for id_ in group}

    def groups(self, without: Collection[int] = ()) -> list[Group]:
        """Return those who take turns, in order. Neighbours who tie act together."""
        groups: list[Group] = []
        last = None
        for each in self.order:
            if each.score is not None and each.id not in without:
                is_tied = (
                    last is not None and last.score == each.score and not (last.is_moved or each.is_moved)
                )
                groups.append((*groups.pop(), each.id) if is_tied else (each.id,))
                last = each
        return groups

    def next(self) -> "Turns":
        """Move on to the first who hasn't acted or, with none left, to a round that has yet to begin."""
        waiting = self.groups(without=self.done)
        if not waiting:
            return replace(self, round=self.round + 1, up=(), acted=())
        return replace(self, up=waiting[0], acted=(*self.acted, self.up) if self.up else self.acted)

    def back(self, *, across_rounds: bool) -> "Turns":
        earlier = [group for group in self.acted if set(group) & set(self.ids)]
        if earlier:
            return replace(self, up=earlier[-1], acted=tuple(earlier[:-1]))
        if not (across_rounds and self.round > 1 and self.groups()):
            raise Refusal("This is the first turn, so there is none to go back to.")
        *acted, up = self.groups()
        return replace(self, round=self.round - 1, up=up, acted=tuple(acted))

    def scored(self, id_: int, score: int | None) -> "Turns":
        """Add a combatant, or give one a new score and the place that goes with it."""
        if any((each.id, each.score) == (id_, score) for each in self.order):
            return self
        others = self.without([id_]).order
        left = tuple(each for each in self.left if each != id_)

        def goes_after(other: Combatant) -> bool:
            return score is not None and not other.is_moved and (other.score is None or other.score < score)

        at = next((at for at, each in enumerate(others) if goes_after(each)), len(others))
        return replace(self, order=(*others[:at], Combatant(id_, score), *others[at:]), left=left)

    def moved(self, id_: int, before: int | None) -> "Turns":
        """Put a combatant before another or, with None, last."""
        (moving,) = (replace(each, is_moved=True) for each in self.order if each.id == id_)
        others = self.without([id_])
        at = others.ids.index(before) if before in others.ids else len(others.order)
        return replace(self, order=(*others.order[:at], moving, *others.order[at:]))

    def without(self, ids: Collection[int]) -> "Turns":
        order = tuple(each for each in self.order if each.id not in ids)
        return replace(self, order=order, left=(*self.left, *(id_ for id_ in self.ids if id_ in ids)))

    def unscored(self) -> "Turns":
        return replace(self, order=tuple(Combatant(id_) for id_ in self.ids))
