"""Free dice, for damage and tables: what an expression is made of, and rolling it."""

import operator
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.dice import Die
from bot.rules.refusal import Refusal

# Even a d2 reaches this once in 2**50 tries. It is there so that no roll can run for ever.
_LONGEST_CHAIN = 50
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True)
class Term:
    """Dice of one kind or, with no `sides`, the number `count`."""

    sign: int
    count: int
    sides: int | None = None
    explodes: bool = False
    rule: str = ""  # kh, kl, dh or dl
    many: int = 0
    compounds: bool = False  # a die and those that it explodes into are kept or dropped as one
    is_tens: bool = False  # a d10 that is marked 00 to 90

    def __str__(self) -> str:
        if self.sides is None:
            return str(self.count)
        dice = f"{self.count}d{'00' if self.is_tens else self.sides}{'!' * (self.explodes + self.compounds)}"
        return f"{dice}{self.rule}{self.many}" if self.rule else dice


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Expression"
    right: "Expression"


Expression = Term | Operation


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
        return self.term.sign * (self.term.count if self.term.sides is None else sum(self.kept))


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
        return self.formula or "".join("+{}" if each.term.sign > 0 else "-{}" for each in self.terms).lstrip(
            "+"
        )

    @property
    def working(self) -> str:
        """The expression, with what each term came to."""
        return self._template.format(*(abs(each.value) for each in self.terms))

    @property
    def faces(self) -> list[tuple[int, int]]:
        """The sides and face of every die thrown."""
        return [(each.term.sides or 0, face) for each in self.terms for face in each.faces]

    def amended(self, bonus: int, difficulty: str) -> "Result":
        if difficulty:
            raise Refusal("Free dice have no difficulty. Only a bonus can be added.")
        added = Rolled(Term(1 if bonus > 0 else -1, abs(bonus)))
        formula = self.formula and self.formula + ("+{}" if bonus > 0 else "-{}")
        return replace(self, terms=(*self.terms, added), total=self.total + bonus, formula=formula)


def terms_of(dice: Expression) -> list[Term]:
    return [dice] if isinstance(dice, Term) else [*terms_of(dice.left), *terms_of(dice.right)]


def written(dice: Expression) -> str:
    """Return dice in their plainest form, which reads back as itself."""
    return _formula(dice).format(*terms_of(dice))


def roll(dice: Expression, die: Die) -> Result:
    rolled: list[Rolled] = []

    def value(part: Expression) -> int:
        if isinstance(part, Operation):
            return int(_OPERATORS[part.operator](value(part.left), value(part.right)))
        rolled.append(_roll_term(part, die))
        return rolled[-1].value

    total, formula = value(dice), _formula(dice)
    return Result(tuple(rolled), total, formula if set(formula) & set("(*/") else "")


def _formula(dice: Expression) -> str:
    if isinstance(dice, Term):
        return "{}" if dice.sign > 0 else "-{}"

    def side(part: Expression, bracketed: str) -> str:
        return (
            f"({_formula(part)})"
            if isinstance(part, Operation) and part.operator in bracketed
            else _formula(part)
        )

    if dice.operator in "*/":
        return side(dice.left, "+-") + dice.operator + side(dice.right, "+-*/")
    is_signed = isinstance(dice.right, Term) and dice.right.sign < 0
    return _formula(dice.left) + dice.operator * (not is_signed) + side(dice.right, "+-")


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
