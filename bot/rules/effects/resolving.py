"""A line's Effects, joined with those on one sheet and with its numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.rules.dice import values
from bot.rules.dice.notation import Parser
from bot.rules.dice.tokens import Tokens
from bot.rules.effects import grammar
from bot.rules.effects.values import NO_SEQUEL, Effect, Sequel, together
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.lines.targets import written_targets
from bot.rules.refusal import Refusal, located, quote
from bot.rules.sheets import status
from bot.rules.sheets.status import Counter


class CannotPay(Refusal):
    """A cost is more than its counter holds. The message has both numbers."""


@lru_cache(maxsize=256)
def on_a_sheet(text: str, numbers: tuple[str, ...], counters: tuple[str, ...] = ()) -> Sequel:
    """Read the Effect and cost of an Ability or Action."""
    if not text:
        return NO_SEQUEL
    return grammar.read_whole(text, Vocabulary(numbers=numbers, counters=counters, is_on_a_sheet=True))


def resolved(
    typed: Sequel,
    *,
    of_actions: Sequence[str],
    of_ability: str = "",
    numbers: Mapping[str, int],
    counters: Sequence[Counter],
    has_difficulty: bool,
) -> Sequel:
    """Return the Effects and cost that a Check has, with numbers in place of the sheet's names."""
    names, paying = tuple(numbers), tuple(each.name for each in counters)
    with located("The Effect on the sheet"):
        actions = together(on_a_sheet(text, names, paying) for text in of_actions)
        sequel = typed.over(actions.over(on_a_sheet(of_ability, names, paying)))
    if sequel.on and not sequel.clause("then"):
        raise Refusal(
            f"That has no Effect for {written_targets(sequel.on)} to get. Add one, as in “then heal 1d8”."
        )
    if sequel.on and not has_difficulty and any(each.kind == "damage" for each in sequel.clause("then")):
        whom = written_targets(sequel.on)
        raise Refusal(f"“on {whom}” would hurt without a difficulty. To attack, write “vs {whom}”.")
    return Sequel(tuple(with_numbers(each, numbers) for each in sequel.effects), sequel.on)


def with_numbers(effect: Effect, numbers: Mapping[str, int]) -> Effect:
    if not effect.has_amount:
        return effect
    tokens = Tokens(effect.text)
    try:
        dice = Parser(tokens, numbers=numbers).read(needs_dice=False)
    except Refusal:
        raise Refusal(
            f"The sheet lacks a number that {quote(effect.text)} needs. Add it with /character set."
        ) from None
    return replace(effect, text=values.written(values.without_names(dice)))


def check_can_pay(sequel: Sequel, counters: Sequence[Counter]) -> None:
    owed: dict[str, int] = {}
    for cost in sequel.clause("costs"):
        counter = status.named(cost.label, counters)
        if counter is None:
            raise CannotPay(f"That costs {cost}, and the sheet has no {cost.label}. /track starts a counter.")
        owed[counter.name] = owed.get(counter.name, 0) + int(cost.text)
        if counter.value < owed[counter.name]:
            raise CannotPay(
                f"That costs {owed[counter.name]} {counter.name}, and {counter.name} is {counter.amount}. "
                "/track changes it."
            )
