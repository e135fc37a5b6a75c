"""Free dice, in words."""

from bot.cards.rolls.summary import Summary, faces
from bot.cards.text import TextLine, bold, joined
from bot.rules.free import Result, Rolled


def summarise(result: Result) -> Summary:
    terms = [each for each in result.terms if each.term.sides or not result.formula]
    working = f" = {result.working}{', rounded down' * ('/' in result.working)}" if result.formula else ""
    details = [*map(_term, terms), [bold(f"Total {result.total}"), working]]
    dice = [faces(each.faces, each.discarded) for each in result.terms]
    brief: TextLine = joined(dice, " | ") if len(result.faces) <= 12 else [f"{len(result.faces)} dice"]
    return Summary(result.expression, f"Total {result.total}", "plain", details, brief)


def _term(rolled: Rolled) -> TextLine:
    if rolled.term.sides is None:
        return [f"{rolled.value:+}"]
    sign = "-" if rolled.term.sign < 0 else ""
    return [f"🎲 {sign}{rolled.term}: ", *faces(rolled.faces, rolled.discarded), f" = {rolled.value}"]
