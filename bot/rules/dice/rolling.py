"""Rolling free dice, and what came of it."""

import operator
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.dice import values
from bot.rules.dice.die import Die
from bot.rules.dice.values import Expression, Operation, Term
from bot.rules.refusal import Refusal

# Even a d2 reaches this once in 2**50 tries. It is there so that no roll can run for ever.
_LONGEST_CHAIN = 50
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True)
class Rolled:
    term: Term
    faces: tuple[int, ...] = ()
    discarded: tuple[int, ...] = ()  # positions in `faces`

    @property
    def kept(self) -> list[int]:
        discarded = set(self.discarded)
        return [face for index, face in enumerate(self.faces) if index not in discarded]

    @property
    def value(self) -> int:
        if self.term.sides is None:
            return self.term.sign * self.term.count
        return self.term.sign * sum(self.kept)


@dataclass(frozen=True)
class Result:
    terms: tuple[Rolled, ...]
    total: int
    formula: str = ""  # with "{}" for each term, if they are not just added up
    kind: Literal["free"] = "free"

    @property
    def expression(self) -> str:
        return self._template.format(*(each.term for each in self.terms))

    @property
    def _template(self) -> str:
        added_up = "".join("+{}" if each.term.sign > 0 else "-{}" for each in self.terms)
        return self.formula or added_up.lstrip("+")

    @property
    def working(self) -> str:
        """The expression, with what each term came to."""
        return self._template.format(*(abs(each.value) for each in self.terms))

    @property
    def faces(self) -> list[tuple[int, int]]:
        """The sides and face of every die thrown."""
        return [(each.term.sides, face) for each in self.terms if each.term.sides for face in each.faces]

    def amended(self, bonus: int, difficulty: str) -> "Result":
        if difficulty:
            raise Refusal("Free dice have no difficulty. Only a bonus can be added.")
        added = Rolled(Term(1 if bonus > 0 else -1, abs(bonus)))
        formula = self.formula and self.formula + ("+{}" if bonus > 0 else "-{}")
        return replace(self, terms=(*self.terms, added), total=self.total + bonus, formula=formula)


def roll(dice: Expression, die: Die) -> Result:
    rolled: list[Rolled] = []

    def value(part: Expression) -> int:
        if isinstance(part, Operation):
            return int(OPERATORS[part.operator](value(part.left), value(part.right)))
        rolled.append(_roll_term(part, die))
        return rolled[-1].value

    total, formula = value(dice), values.formula(dice)
    return Result(tuple(rolled), total, formula if set(formula) & set("(*/") else "")


def _roll_term(term: Term, die: Die) -> Rolled:
    """Roll one term. A die that explodes adds another to the pool, before any are kept or dropped."""
    if term.sides is None:
        return Rolled(term)
    faces: list[int] = []
    pool: list[list[int]] = []  # what counts as one die, as positions in `faces`
    for _ in range(term.count):
        for link in range(_LONGEST_CHAIN):
            face = die(term.sides)
            if not (link and term.compounds):
                pool.append([])
            pool[-1].append(len(faces))
            faces.append(face % 10 * 10 if term.is_tens else face)
            if not term.explodes or face != term.sides:
                break
    pool.sort(key=lambda each: sum(faces[at] for at in each), reverse=term.rule in ("kl", "dh"))
    dropped = len(pool) - term.many if term.rule.startswith("k") else term.many
    return Rolled(term, tuple(faces), tuple(sorted(at for each in pool[:dropped] for at in each)))
