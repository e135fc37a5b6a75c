"""A challenge, while it waits."""

from bot.cards.card import MENU_SIZE, Action, Box, Button, Card, ControlRow, Form, Menu, notice
from bot.cards.rolls import system
from bot.cards.text import TextLine, bold, member
from bot.play.rolls.contests import OpenChallenge
from bot.records.prompt import Challenge
from bot.records.roll import Roll
from bot.rules import limits
from bot.rules.names import as_choices


def challenge(issued: OpenChallenge) -> Card:
    waiting = issued.challenge
    opponent = waiting.opponent.member or 0
    hurdle: TextLine = (
        [] if waiting.check.dt is None else [" and must also meet ", *system.dt_words(waiting.check)]
    )
    lines: list[TextLine] = [
        [bold(waiting.actor.name), f" rolls {waiting.check.line.without_difficulty()}", *hurdle, "."],
        [
            bold(waiting.opponent.name),
            f" rolls {waiting.against}." if waiting.against else " chooses how to answer.",
        ],
    ]
    decline = Button("Decline", Action.CONTEST_OFF.of(waiting.id))
    rows: list[ControlRow] = [
        [Button(f"Roll {waiting.against}", Action.CONTEST_ANSWER.of(waiting.id), "primary"), decline]
    ]
    if waiting.against is None:
        choices = as_choices(issued.choices[:MENU_SIZE])
        typed = Button("Type a line", Action.CONTEST_TYPE.of(waiting.id))
        rows = [Menu("Answer with…", Action.CONTEST_ANSWER.of(waiting.id), choices), [typed, decline]]
    return Card(
        lines,
        "⚔️ Contest",
        footnote="Both are rolled when this is answered.",
        lead=[member(opponent), ", you are challenged."],
        pings=[opponent],
        rows=rows,
    )


def answer_form(id_: int) -> Form:
    box = Box(
        "what", "Your check line", example="perception with luck +1", longest=limits.LINE, required=True
    )
    return Form("Answer the challenge", Action.CONTEST_ANSWER.of(id_), [box])


def taken_up(contest: Roll) -> Card:
    actor, opponent = contest.throws
    return notice(bold(opponent.roller.name), " answered ", bold(actor.roller.name), "’s challenge.")


def called_off(waiting: Challenge) -> Card:
    return notice(
        bold(waiting.actor.name), "’s challenge to ", bold(waiting.opponent.name), " was called off."
    )
