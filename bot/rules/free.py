"""Free dice, for damage and tables: `2d10+3`, `4d6kh3`, `d10!`, `d%`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.rules import limits
from bot.rules.dice import Die
from bot.rules.names import clean, plain_punctuation
from bot.rules.refusal import Refusal, quote

_EXAMPLES = "Dice read like 2d10+3, d20, 4d6kh3, 2d20kl1, d10! or d%."
_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?(?:(?P<count>\d*) ?d ?(?P<sides>\d+|%)(?P<explodes> ?!)?"
    r"(?: ?(?P<rule>k ?[hl]?|d ?[hl]) ?(?P<many>\d*))?(?P<explodes_after> ?!)?|(?P<constant>\d+))"
)
# Even a d2 reaches this once in 2**50 tries. It is there so that no roll can run for ever.
_LONGEST_CHAIN = 50


@dataclass(frozen=True)
class Term:
    """Dice of one kind or, with no `sides`, the number `count`."""

    sign: int
    count: int
    sides: int | None = None
    explodes: bool = False
    rule: str = ""  # kh, kl, dh or dl
    many: int = 0

    def __str__(self) -> str:
        if self.sides is None:
            return str(self.count)
        return (
            f"{self.count}d{self.sides}{'!' * self.explodes}{f'{self.rule}{self.many}' if self.rule else ''}"
        )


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
    kind: Literal["free"] = "free"

    @property
    def expression(self) -> str:
        return _written([each.term for each in self.terms])

    @property
    def faces(self) -> list[tuple[int, int]]:
        """The sides and face of every die thrown."""
        return [(each.term.sides or 0, face) for each in self.terms for face in each.faces]

    def amended(self, bonus: int, difficulty: str) -> "Result":
        if difficulty:
            raise Refusal("Free dice have no difficulty. Only a bonus can be added.")
        return Result((*self.terms, Rolled(Term(1 if bonus > 0 else -1, abs(bonus)))), self.total + bonus)


def read(text: str) -> tuple[Term, ...]:
    limits.at_most("characters in a roll", text, limits.LINE)
    text = plain_punctuation(clean(text)).lower()
    terms: list[Term] = []
    at = 0
    while at < len(text):
        match = _TERM.match(text, at)
        if not match or (terms and not match["sign"]):
            raise Refusal(f"I can't read {quote(text[at:].strip())}. {_EXAMPLES} Words go in the note.")
        terms.append(_term(match))
        at = match.end()
    limits.at_most("terms in a roll", terms, limits.TERMS)
    dice = sum(term.count for term in terms if term.sides)
    if not dice:
        raise Refusal(f"There are no dice in that. {_EXAMPLES}")
    limits.within("The number of dice", dice, 1, limits.FREE_DICE)
    return tuple(terms)


def plain(text: str) -> str:
    """Check some dice, and return them in their plainest form."""
    return _written(read(text))


def _written(terms: Sequence[Term]) -> str:
    return "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in terms).lstrip("+")


def roll(terms: tuple[Term, ...], die: Die) -> Result:
    rolled = tuple(_roll_term(term, die) for term in terms)
    return Result(rolled, sum(each.value for each in rolled))


def _term(match: re.Match[str]) -> Term:
    sign = -1 if match["sign"] == "-" else 1
    if match["constant"]:
        return Term(sign, limits.within("A number", limits.whole(match["constant"])))
    count = limits.within("The number of dice", limits.whole(match["count"] or "1"), 1, limits.FREE_DICE)
    sides = 100 if match["sides"] == "%" else limits.whole(match["sides"])
    limits.within("The number of sides", sides, 1, limits.SIDES)
    explodes = bool(match["explodes"] or match["explodes_after"])
    if explodes and sides == 1:
        raise Refusal("A d1 would explode for ever. Drop the “!”, or use more sides.")
    if not match["rule"]:
        return Term(sign, count, sides, explodes)
    rule = match["rule"].replace(" ", "").ljust(2, "h")
    many = limits.whole(match["many"] or "1")
    if not 0 < many <= count - (rule[0] == "d"):
        verb = "keep" if rule[0] == "k" else "drop"
        raise Refusal(f"You can't {verb} {many} of {count}d{sides}. Roll more dice, as in 4d6kh3 or 4d6dl1.")
    return Term(sign, count, sides, explodes, rule, many)


def _roll_term(term: Term, die: Die) -> Rolled:
    """Roll one term. A die that explodes adds another to the pool, before any are kept or dropped."""
    if term.sides is None:
        return Rolled(term)
    faces = []
    for _ in range(term.count):
        for _ in range(_LONGEST_CHAIN):
            faces.append(die(term.sides))
            if not term.explodes or faces[-1] != term.sides:
                break
    worst_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=term.rule in ("kl", "dh"))
    dropped = len(faces) - term.many if term.rule.startswith("k") else term.many
    return Rolled(term, tuple(faces), tuple(sorted(worst_first[:dropped])))
