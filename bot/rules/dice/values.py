"""What a dice expression is made of, and how it is written."""

from dataclasses import dataclass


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
        text = f"{self.count}d00" if self.is_tens else f"{self.count}d{self.sides}"
        if self.explodes:
            text += "!!" if self.compounds else "!"
        if self.rule:
            text += f"{self.rule}{self.many}"
        return text


@dataclass(frozen=True)
class NamedNumber(Term):
    """A number from a sheet, such as the Might of `1d8+Might`."""

    name: str = ""

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Expression"
    right: "Expression"


Expression = Term | Operation


def terms_of(dice: Expression) -> list[Term]:
    return [dice] if isinstance(dice, Term) else [*terms_of(dice.left), *terms_of(dice.right)]


def count_dice(dice: Expression) -> int:
    return sum(term.count for term in terms_of(dice) if term.sides)


def swapped(dice: Expression, old: Term, new: Term) -> Expression:
    """Return an expression with one of its terms, that very object, changed for another."""
    if isinstance(dice, Term):
        return new if dice is old else dice
    return Operation(dice.operator, swapped(dice.left, old, new), swapped(dice.right, old, new))


def without_names(dice: Expression) -> Expression:
    for term in terms_of(dice):
        if isinstance(term, NamedNumber):
            dice = swapped(dice, term, Term(term.sign, term.count))
    return dice


def written(dice: Expression) -> str:
    """Return dice in their plainest form, which reads back as itself."""
    return formula(dice).format(*terms_of(dice))


def formula(dice: Expression) -> str:
    """Return an expression with "{}" in place of each term."""
    if isinstance(dice, Term):
        return "{}" if dice.sign > 0 else "-{}"

    def side(part: Expression, weaker: str) -> str:
        needs_brackets = isinstance(part, Operation) and part.operator in weaker
        return f"({formula(part)})" if needs_brackets else formula(part)

    if dice.operator in "*/":
        return side(dice.left, "+-") + dice.operator + side(dice.right, "+-*/")
    if isinstance(dice.right, Term) and dice.right.sign < 0:  # it brings its own minus
        return formula(dice.left) + formula(dice.right)
    return formula(dice.left) + dice.operator + side(dice.right, "+-")
