"""A challenge, while it waits."""

from dataclasses import dataclass, replace

from bot.cards.card import MENU_SIZE, Action, Box, Button, Card, ControlRow, Form, Menu, draw, notice
from bot.cards.rolls import rolls, system
from bot.cards.text import TextLine, bold, mention, pinging
from bot.play.rolls.challenges import Answered, ChallengeEnded, OpenChallenge
from bot.rules import limits
from bot.rules.text.names import as_choices


@dataclass(frozen=True)
class AnswerChallenge(Action, id="contest_answer"):
    challenge: int


@dataclass(frozen=True)
class TypeAnswer(Action, id="contest_type"):
    challenge: int


@dataclass(frozen=True)
class Decline(Action, id="contest_off"):
    challenge: int


@draw.register
def challenge(issued: OpenChallenge) -> Card:
    waiting = issued.challenge
    hurdle: TextLine = (
        [] if waiting.check.dt is None else [" and must also meet ", *system.dt_words(waiting.check)]
    )
    lines: list[TextLine] = [
        [bold(waiting.actor.name), f" rolls {waiting.check.line.without_difficulty()}", *hurdle, "."],
        [
            bold(waiting.opponent.name),
            f" rolls {waiting.against}." if waiting.against else " chooses how to answer.",
        ],
        *rolls.note(waiting.note),
    ]
    decline = Button("Decline", Decline(waiting.id))
    rows: list[ControlRow] = [
        [Button(f"Roll {waiting.against}", AnswerChallenge(waiting.id), "primary"), decline]
    ]
    if waiting.against is None:
        choices = as_choices(issued.choices[:MENU_SIZE])
        typed = Button("Type a line", TypeAnswer(waiting.id))
        rows = [Menu("Answer with…", AnswerChallenge(waiting.id), choices), [typed, decline]]
    return Card(
        lines,
        "⚔️ Contest",
        footnote="Both are rolled when this is answered.",
        lead=[mention(waiting.opponent), ", you are challenged."],
        pings=pinging([waiting.opponent]),
        rows=rows,
    )


def answer_form(id_: int) -> Form:
    box = Box(
        "what", "Your check line", example="perception with luck +1", longest=limits.LINE, required=True
    )
    return Form("Answer the challenge", AnswerChallenge(id_), [box])


@draw.register
def ended(shown: ChallengeEnded) -> Card:
    if shown.answered:
        return notice(bold(shown.opponent), " answered ", bold(shown.actor), "’s challenge.")
    return notice(bold(shown.actor), "’s challenge to ", bold(shown.opponent), " was called off.")


@draw.register
def answered(shown: Answered) -> Card:
    """Make a contest's card, with a ping for a challenger who may have waited days."""
    challenger = shown.contest.throws[0].roller
    return replace(
        rolls.roll(shown.contest),
        lead=[mention(challenger), ", your challenge is answered."],
        pings=pinging([challenger]),
    )
