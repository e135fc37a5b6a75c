"""Reading a dice expression: `2d10+3`, `(2d6+3)*2`, `d20+5 adv`, or `1d8 + dmg` with saved dice."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from types import MappingProxyType

from bot.rules import limits
from bot.rules.dice import values
from bot.rules.dice.terms import another_games, ask, read_dice, unreadable
from bot.rules.dice.tokens import Tokens, is_number, is_word
from bot.rules.dice.values import Expression, NamedNumber, Operation, Term
from bot.rules.refusal import Refusal, quote
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, OPENERS, VERSUS

SavedDice = Mapping[str, str]
"""A member's saved dice by name, each in its plainest form."""

NO_SAVED_DICE: SavedDice = MappingProxyType({})
_NO_NUMBERS: Mapping[str, int] = MappingProxyType({})
TIMES = ("x", "×")

_EITHER = (*ADVANTAGE, *DISADVANTAGE)


def read(text: str) -> Expression:
    """Read dice, or a number, in their plainest form."""
    return Parser(Tokens(text)).read(needs_dice=False)


class Parser:
    """Reads as many of the tokens as are dice."""

    def __init__(
        self,
        tokens: Tokens,
        saved: SavedDice = NO_SAVED_DICE,
        *,
        is_whole_roll: bool = False,
        numbers: Mapping[str, int] = _NO_NUMBERS,
    ) -> None:
        """With `is_whole_roll` the dice stand alone, and so can be repeated or take "adv".

        The names in `numbers` stand for them.
        """
        self.tokens = tokens
        self.repeats: int | None = None
        self.remarks: dict[str, str] = {}  # by the name of each of the saved dice that have been read
        self._saved, self._numbers = saved, numbers
        self._is_whole_roll = is_whole_roll
        self._dice: list[Term] = []
        self._advantage: tuple[str, int] | None = None  # the word, and how many kinds of dice came before it
        self._depth = self._terms = 0
        self._is_sum = False

    def read(self, *, needs_dice: bool = True) -> Expression:
        start = self.tokens.next_start
        dice = self._sum()
        if needs_dice and not values.count_dice(dice):
            raise unreadable("")
        if self._advantage:
            dice = self._with_advantage(dice, start, *self._advantage)
        if self._is_last_factor_next():
            dice = self._with_last_factor(dice, start)
        _check_limits(dice)
        _refuse_what_follows(self.tokens, dice)
        return dice

    def is_part_next(self, ahead: int = 0) -> bool:
        """Return whether a number, dice or a saved name comes next, after any signs and brackets."""
        while self.tokens.peek(ahead) in ("+", "-", "("):
            ahead += 1
        is_named = self.tokens.name_among(self._numbers, ahead, may_be_short=True) is not None
        return is_number(self.tokens.peek(ahead)) or self.are_dice_next(ahead) or is_named

    def are_dice_next(self, ahead: int = 0) -> bool:
        """Return whether dice with no count before them come next, or the name of saved dice."""
        is_written = self.tokens.are_dice_next(ahead) or self.tokens.peek(ahead) == "df"
        return is_written or self._saved_name(ahead) is not None

    def read_repeats(self) -> None:
        """Read `6x`, `6#` or `6 times` before dice."""
        tokens = self.tokens
        if tokens.peek().isdecimal() and tokens.peek(1) in (*TIMES, "#", "times") and self.is_part_next(2):
            self.repeats = tokens.number()
            tokens.skip()

    def read_advantage(self) -> bool:
        tokens, length = self.tokens, 0
        for glue in ((",",), ("with", "w/", "at")):
            if tokens.peek(length) in glue:
                length += 1
        word = tokens.peek(length)
        if word not in _EITHER or not self._is_whole_roll:
            return False
        if self._advantage:
            raise Refusal("Say “adv” or “dis” once. For more dice, write them as in 3d20kh1.")
        self._advantage = (word, len(self._dice))
        tokens.skip(length + 1)
        return True

    def _sum(self) -> Expression:
        tokens, total = self.tokens, self._product()
        while tokens.peek() in ("+", "-", "plus", "minus") and self.is_part_next(1):
            is_minus = tokens.take("+", "-", "plus", "minus") in ("-", "minus")
            if tokens.peek() == "-" and tokens.peek(1) == "(":
                is_minus = not is_minus
                tokens.skip()
            right = self._product()
            if is_minus and isinstance(right, Term):
                right, is_minus = self._negated(right), False
            total = Operation("-" if is_minus else "+", total, right)
            self._is_sum = self._is_sum or not self._depth
        return total

    def _product(self) -> Expression:
        tokens, product = self.tokens, self._signed()
        while (
            self._is_operator_next(0, ("*", *TIMES, "times", "/", "//", "÷"))
            and not self._is_last_factor_next()
        ):
            is_division = tokens.peek() in ("/", "//", "÷")
            tokens.skip()
            right = self._signed()
            if is_division and not (isinstance(right, Term) and right.sides is None and right.count):
                raise Refusal("Divide by a plain number other than 0, as in 2d6/2.")
            product = Operation("/" if is_division else "*", product, right)
        return product

    def _is_operator_next(self, ahead: int, operators: tuple[str, ...]) -> bool:
        if self.tokens.peek(ahead) == "//" and not is_number(self.tokens.peek(ahead + 1)):
            return False  # it starts a remark
        return self.tokens.peek(ahead) in operators and self.is_part_next(ahead + 1)

    def _signed(self) -> Expression:
        is_minus = False
        while sign := self.tokens.take("+", "-"):
            if sign == "-":
                is_minus = not is_minus
        part = self._bracketed() if self.tokens.take("(") else self._term()
        self.read_advantage()
        if not is_minus:
            return part
        return self._negated(part) if isinstance(part, Term) else Operation("*", Term(-1, 1), part)

    def _negated(self, term: Term) -> Term:
        negated = replace(term, sign=-term.sign)
        self._dice = [negated if each is term else each for each in self._dice]
        return negated

    def _bracketed(self) -> Expression:
        self._depth = limits.within("The depth of brackets", self._depth + 1, 0, limits.BRACKETS)
        inside = self._sum()
        if not self.tokens.take(")"):
            raise Refusal(f"A bracket is never closed in {quote(self.tokens.text)}. Add a “)”.")
        self._depth -= 1
        return inside

    def _term(self) -> Expression:
        tokens = self.tokens
        self._terms += 1
        limits.at_most("terms in a roll", range(self._terms), limits.TERMS)
        after_count = 1 if tokens.peek().isdecimal() else 0
        if tokens.are_dice_next(after_count):
            self._dice.append(read_dice(tokens))
            return self._dice[-1]
        if tokens.peek(after_count) == "df":
            raise another_games("dF")
        if (number := tokens.number()) is not None:
            return Term(1, limits.within("A number", number, 0, limits.FREE_TOTAL))
        if found := tokens.name_among(self._numbers, 0, may_be_short=not self._saved_name(0)):
            name, length = found
            tokens.skip(length)
            return NamedNumber(-1 if self._numbers[name] < 0 else 1, abs(self._numbers[name]), name=name)
        if found := self._saved_name(0):
            return self._saved_dice(*found)
        raise unreadable(tokens.text[tokens.next_start :])

    def _saved_name(self, ahead: int) -> tuple[str, int] | None:
        """Return the longest saved name that starts at a token, and its length in tokens."""
        found = self.tokens.name_among(self._saved, ahead)
        if found and self.tokens.peek(ahead + found[1]) == ":" and self.is_part_next(ahead + found[1] + 1):
            return None  # it is a label, as in "dmg: 1d8"
        return found

    def _saved_dice(self, name: str, length: int) -> Expression:
        """Read saved dice apart, so that they stay one term whatever stands around their name."""
        inner = Parser(Tokens(self._saved[name]), is_whole_roll=True)
        inner.read_repeats()
        dice = inner.read()
        if inner.repeats:
            if not self._is_whole_roll or self.repeats or self._terms > 1:
                raise Refusal(f"{name} is saved as {inner.repeats} rolls, so it can only start a /roll.")
            self.repeats = inner.repeats
        self.remarks[name] = inner.tokens.text[inner.tokens.next_start :] if inner.tokens.take("#") else ""
        self._dice += [term for term in values.terms_of(dice) if term.sides]
        self.tokens.skip(length)
        return dice

    def _with_advantage(self, dice: Expression, start: int, word: str, dice_before: int) -> Expression:
        """Give Advantage to the only d20 or the only dice, or else to the first that the word follows."""
        twenties = [term for term in self._dice if term.sides == 20]
        if len(twenties) == 1:
            term = twenties[0]
        elif len(self._dice) == 1 or dice_before == 1:
            term = self._dice[0]
        else:
            raise Refusal(f"I can't tell which dice have “{word}”. Write them as in 2d8kh1 or 2d8kl1.")
        if term.rule:
            raise Refusal(f"{term} already says which dice count, so take out “{word}”.")
        rule, end = ("kh", "best") if word in ADVANTAGE else ("kl", "worst")
        one_more = values.swapped(dice, term, replace(term, count=term.count + 1, rule=rule, many=term.count))
        if term.count == 1:
            return one_more
        just_one = values.swapped(dice, term, replace(term, rule=rule, many=1))
        readings = {
            f"The {end} {term.count} of {term.count + 1}": values.written(one_more),
            f"The {end} of {term.count}": values.written(just_one),
        }
        if dice_before == 0:
            start = 0  # the word came first, and must be retyped too
        raise ask(f"Which dice does {term} keep with “{word}”?", self.tokens, start, readings)

    def _is_last_factor_next(self) -> bool:
        """Return whether the dice end with `x2`, which may repeat them, or double all or part of them."""
        tokens, number = self.tokens, self.tokens.peek(1)
        if self._depth or tokens.peek() not in TIMES or not number.isdecimal() or tokens.are_dice_next(2):
            return False
        goes_on = self._is_operator_next(2, ("+", "-", "*", "/", "//", *TIMES))
        return not goes_on and 2 <= limits.whole(number) <= limits.REPEATS

    def _with_last_factor(self, dice: Expression, start: int) -> Expression:
        tokens = self.tokens
        is_tight = not (tokens.is_spaced() or tokens.is_spaced(1))
        factor = Term(1, limits.whole(tokens.peek(1)))
        tokens.skip(2)
        whole = Operation("*", dice, factor)
        readings = {}
        is_multiplying = is_tight and not self._is_sum and not (isinstance(dice, Term) and dice.rule)
        if self._is_whole_roll and not self.repeats and not is_multiplying:
            readings[f"{factor} separate rolls"] = f"{factor}x {values.written(dice)}"
        readings[f"Times {factor}"] = values.written(whole)
        if self._is_sum and isinstance(dice, Operation):
            last_part = values.written(replace(dice, right=Operation("*", dice.right, factor)))
            readings[f"Only the last part: {last_part}"] = last_part
        if len(readings) > 1:
            raise ask("Dice bots read that differently. Which do you mean?", tokens, start, readings)
        return whole


def _check_limits(dice: Expression) -> None:
    """Hold the dice to their limits as they will be stored, so that they read back."""
    limits.within("The number of dice", max(values.count_dice(dice), 1), 1, limits.FREE_DICE)
    limits.at_most("terms in a roll", values.terms_of(dice), limits.TERMS)
    steps = ({"(": 1, ")": -1}.get(each, 0) for each in values.formula(dice))
    limits.within("The depth of brackets", max(accumulate(steps)), 0, limits.BRACKETS)
    if _largest(dice) > limits.FREE_TOTAL:
        raise Refusal(f"That could come to more than {limits.FREE_TOTAL:,}. Use smaller numbers.")


def _largest(dice: Expression) -> int:
    if isinstance(dice, Term):
        return dice.count * dice.sides if dice.sides else dice.count
    left, right = _largest(dice.left), _largest(dice.right)
    return {"*": left * right, "/": left}.get(dice.operator, left + right)


def _refuse_what_follows(tokens: Tokens, dice: Expression) -> None:
    """Stop notation that we don't roll from passing as a remark."""
    first, length = tokens.peek(), 0
    if is_word(first) and len(first) <= 2 and first not in (*OPENERS, *VERSUS, "v", "w/", "d", "ac"):
        length = 1
    while tokens.peek(length) in ("<", ">", "="):
        length += 1
    if length and is_number(tokens.peek(length)):
        if dice == Term(1, 2, 20) and first == "<":
            line = f"/check stat {tokens.peek(length)}"
            raise Refusal(f"/roll doesn't count successes. For LIMITLESS's 2d20 under a Stat, use {line}.")
        raise another_games(tokens.typed(length + 1))
    is_joined = first == "(" and not tokens.is_spaced() and not is_word(tokens.peek(1))
    is_minus = first == "-" and is_word(tokens.peek(1)) and not tokens.is_spaced(1)
    if first in ("+", "*", "/", "^", "%", ")") or is_joined or is_minus:
        raise unreadable(tokens.text[tokens.next_start :])
