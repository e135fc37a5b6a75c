"""Reading a dice expression: `2d10+3`, `4d6kh3`, `(2d6+3)*2`, `2d10!!kh1`, `d20 adv`."""

import re
from dataclasses import replace

from bot.rules import limits
from bot.rules.dice.values import Expression, Operation, Term, terms_of
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.names import plain_punctuation

EXAMPLES = "Dice read like 2d10+3, d20 adv, 4d6kh3, (2d6+3)*2, d10! or 6x 4d6d1."
ADVANTAGE_WORD = rf"(?:(?:with|w/|at) )?(?P<advantage>{'|'.join(ADVANTAGE + DISADVANTAGE)})\b"
DICE = r"(?P<count>\d*) ?d ?(?P<sides>\d+|%)"

_EXPLODES = r"!!?| !!?(?! ?[a-z]{3})"
_RULE = r" ?(?P<rule>k ?[hl]?|d ?[hl]|(?<! )d(?=\d)|d(?=1\b))(?: ?(?P<many>\d+))?(?![a-wyz])"
_RULE_IN_WORDS = (
    r",? ?(?P<verb>keep|drop)(?: the)?(?: (?P<many>\d+))?"
    r"(?: (?P<end>highest|high|best|top|lowest|low|worst)\b)?(?: (?P<later>\d+))?"
)
_ATOM = r"(?=[-+ ]*(?:\(+[-+ ]*)*(?:\d|d ?[\d%]))"


def read(text: str) -> Expression:
    """Read dice that are in their plainest form."""
    return read_start(text)[0]


def read_start(text: str, start: int = 0) -> tuple[Expression, int]:
    """Read as much of a text as is dice, and return where they end."""
    parser = _Parser(text, start)
    dice = parser.sum()
    thrown = sum(term.count for term in terms_of(dice) if term.sides)
    if not thrown:
        raise Refusal(f"There are no dice in that. {EXAMPLES}")
    limits.within("The number of dice", thrown, 1, limits.FREE_DICE)
    if _largest(dice) > limits.FREE_TOTAL:
        raise Refusal(f"That could come to more than {limits.FREE_TOTAL:,}. Use smaller numbers.")
    _refuse_other_games(text, parser.at)
    return dice, parser.at


class _Parser:
    def __init__(self, text: str, start: int) -> None:
        self.typed, self.text, self.at = text, plain_punctuation(text), start
        self.depth = self.terms = 0

    def sum(self) -> Expression:
        total = self._product()
        while sign := self._take(rf" ?([-+]|plus|minus){_ATOM}"):
            right, is_minus = self._product(), sign[1].lower() in ("-", "minus")
            if is_minus and isinstance(right, Term):
                right, is_minus = replace(right, sign=-right.sign), False
            total = Operation("-" if is_minus else "+", total, right)
        return total

    def _product(self) -> Expression:
        product = self._signed()
        while sign := self._take(rf" ?(?:(?P<divide>//?|÷)|[*x×]|times){_ATOM}"):
            right = self._signed()
            if sign["divide"] and not (isinstance(right, Term) and right.sides is None and right.count):
                raise Refusal("Divide by a plain number other than 0, as in 2d6/2.")
            product = Operation("/" if sign["divide"] else "*", product, right)
        return product

    def _signed(self) -> Expression:
        signs = self._take("[-+ ]*")
        part = self._bracketed() if self._take(r"\(") else self._term()
        if not signs or signs[0].count("-") % 2 == 0:
            return part
        return replace(part, sign=-part.sign) if isinstance(part, Term) else Operation("*", Term(-1, 1), part)

    def _bracketed(self) -> Expression:
        self.depth = limits.within("The depth of brackets", self.depth + 1, 0, limits.BRACKETS)
        inside = self.sum()
        if not self._take(r" ?\)"):
            raise Refusal(f"A bracket is never closed in {quote(self.typed)}. Add a “)”.")
        self.depth -= 1
        return inside

    def _term(self) -> Term:
        self.terms += 1
        limits.at_most("terms in a roll", range(self.terms), limits.TERMS)
        if dice := self._take(DICE):
            return self._with_advantage(self._with_rules(self._plain_dice(dice)), dice.start())
        if self._take(r"\d* ?df\b"):
            raise _another_games("dF")
        if number := self._take(r"\d+(?![.,]?\d)"):
            return Term(1, limits.within("A number", limits.whole(number[0]), 0, limits.FREE_TOTAL))
        rest = self.typed[self.at :].strip()
        raise Refusal(
            f"I can't read {quote(rest)}. {EXAMPLES}" if rest else f"There are no dice in that. {EXAMPLES}"
        )

    def _plain_dice(self, dice: re.Match[str]) -> Term:
        count = limits.within("The number of dice", limits.whole(dice["count"] or "1"), 1, limits.FREE_DICE)
        if dice["sides"] == "00":
            return Term(1, count, 10, is_tens=True)
        sides = 100 if dice["sides"] == "%" else limits.whole(dice["sides"])
        if sides in (66, 666) and not dice["count"]:
            digits = "(d6*10+d6)" if sides == 66 else "(d6*100+d6*10+d6)"
            choices = {"A d6 for each digit": digits, f"One die with {sides} sides": f"1d{sides}"}
            raise self._ask(f"Dice bots read d{sides} differently. Which is it?", dice.start(), choices)
        return Term(1, count, limits.within("The number of sides", sides, 1, limits.SIDES))

    def _with_rules(self, term: Term) -> Term:
        before = self._take(_EXPLODES)
        term = self._keeping(term)
        if explodes := before or self._take(_EXPLODES):
            if term.sides == 1 or term.is_tens:
                raise Refusal("That die would explode for ever, or never. Drop the “!”, or use another die.")
            return replace(term, explodes=True, compounds="!!" in explodes[0])
        return term

    def _keeping(self, term: Term) -> Term:
        if words := self._take(_RULE_IN_WORDS):
            end = {"": "", "l": "l", "w": "l"}.get((words["end"] or "")[:1].lower(), "h")
            rule, digits = words["verb"][0].lower() + end, words["many"] or words["later"]
        elif short := self._take(_RULE):
            rule, digits = short["rule"].replace(" ", "").lower(), short["many"]
        else:
            return term
        rule, many = {"k": "kh", "d": "dl"}.get(rule, rule), limits.whole(digits or "1")
        if not 0 < many <= term.count - (rule[0] == "d"):
            verb = "keep" if rule[0] == "k" else "drop"
            raise Refusal(f"You can't {verb} {many} of {term}. Roll more dice, as in 4d6kh3 or 4d6dl1.")
        return replace(term, rule=rule, many=many)

    def _with_advantage(self, term: Term, start: int) -> Term:
        said = None if term.rule else self._take(rf" ?{ADVANTAGE_WORD}")
        if said is None:
            return term
        rule, end = ("kh", "best") if said["advantage"].lower() in ADVANTAGE else ("kl", "worst")
        extra = replace(term, count=term.count + 1, rule=rule, many=term.count)
        if term.count == 1:
            return extra
        one = replace(term, rule=rule, many=1)
        choices = {
            f"The {end} {term.count} of {extra.count}": str(extra),
            f"The {end} of {term.count}": str(one),
        }
        raise self._ask(f"Which dice does {term} keep with “{said['advantage']}”?", start, choices)

    def _ask(self, question: str, start: int, readings: dict[str, str]) -> Ambiguity:
        before, after = self.typed[:start], self.typed[self.at :]
        return Ambiguity(question, [Choice(label, before + each + after) for label, each in readings.items()])

    def _take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern, re.IGNORECASE).match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match


def _largest(dice: Expression) -> int:
    if isinstance(dice, Term):
        return dice.count * (dice.sides or 1)
    left, right = _largest(dice.left), _largest(dice.right)
    return {"*": left * right, "/": left}.get(dice.operator, left + right)


def _refuse_other_games(text: str, end: int) -> None:
    """Stop notation that we don't roll from passing as a remark."""
    rest = plain_punctuation(text[end:])
    if other := re.match(
        r"[^\W\d]\S*| ?[<>=]+ ?\d+| (?!vs|d|ac|tn)[a-z]{1,2}[<>=]*\d+\b", rest, re.IGNORECASE
    ):
        raise _another_games(other[0].strip())
    if re.match(r"[\w(]| ?[+*/^%)](?!/)|-\w| -\S|\.\d", rest):
        raise Refusal(f"I can't read {quote(text[end:].strip())}. {EXAMPLES}")


def _another_games(notation: str) -> Refusal:
    return Refusal(f"{quote(notation)} is another game's notation, which I don't roll. {EXAMPLES}")
