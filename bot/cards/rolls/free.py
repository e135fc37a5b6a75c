"""Free dice, in words."""

from bot.cards.rolls.summary import DIE, Summary
from bot.cards.text import Dice, TextLine, joined
from bot.rules.dice.rolling import Result, Rolled


def summarise(result: Result) -> Summary:
    thrown = [each for each in result.terms if each.term.sides]
    details = [_term(each, is_alone=len(thrown) == 1) for each in thrown]
    working = f"{result.working}{', rounded down' * ('/' in result.working)}"
    dice = joined((Dice(each.term.sides or 0, each.faces, each.discarded) for each in thrown), " | ")
    brief: TextLine = dice if len(result.faces) <= 12 else [f"{len(result.faces)} dice"]
    return Summary(
        result.expression,
        f"Total {result.total}",
        "plain",
        details,
        brief,
        workings=[working] * (len(result.terms) > 1),
    )


def _term(rolled: Rolled, *, is_alone: bool) -> TextLine:
    dice = Dice(rolled.term.sides or 0, rolled.faces, rolled.discarded, DIE)
    return [dice] if is_alone else [dice, f" ({rolled.term})"]
