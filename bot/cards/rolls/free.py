"""Free dice, in words."""

from bot.cards.rolls.summary import DIE, Summary
from bot.cards.text import Dice, TextLine, joined
from bot.rules.dice.rolling import Result, Rolled


def summarise(result: Result) -> Summary:
    thrown = [(each, each.term.sides) for each in result.terms if each.term.sides]
    details = [_term(each, sides, is_alone=len(thrown) == 1) for each, sides in thrown]
    working = f"{result.working}, rounded down" if "/" in result.working else result.working
    dice = joined((Dice(sides, each.faces, each.discarded) for each, sides in thrown), " | ")
    brief: TextLine = dice if len(result.faces) <= 12 else [f"{len(result.faces)} dice"]
    return Summary(
        result.expression,
        f"Total {result.total}",
        "plain",
        details,
        brief,
        workings=[working] if len(result.terms) > 1 else [],
    )


def _term(rolled: Rolled, sides: int, *, is_alone: bool) -> TextLine:
    dice = Dice(sides, rolled.faces, rolled.discarded, DIE)
    return [dice] if is_alone else [dice, f" ({rolled.term})"]
