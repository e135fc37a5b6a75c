"""A call's board, and initiative's."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.cards.card import (
    MENU_SIZE,
    Action,
    Box,
    Button,
    Card,
    ControlRow,
    Form,
    Pick,
    draw,
    notice,
)
from bot.cards.fights import turns as fights
from bot.cards.rolls import effects, rolls
from bot.cards.text import (
    MessageLink,
    TextLine,
    bold,
    channel,
    countdown,
    italic,
    joined,
    member,
    pinging,
    prose,
)
from bot.play.calls.answers import AnswerOptions
from bot.play.calls.board import Answered, Board, BoardRow
from bot.play.calls.deadlines import Stragglers
from bot.play.fights.order import TurnOrder
from bot.records.prompt import Call
from bot.rules import limits
from bot.rules.refusal import Choice, listed

_AUDIENCES = {
    "everyone": "",
    "private": "Each result goes to its roller and the SysAdmin.",
    "blind": "Only the SysAdmin sees the results.",
}


@dataclass(frozen=True)
class AnswerCall(Action, id="call_answer"):
    call: int
    approach: int


@dataclass(frozen=True)
class RollWith(Action, id="call_with"):
    call: int


@dataclass(frozen=True)
class SendRollWith(Action, id="call_with_send"):
    call: int


@dataclass(frozen=True)
class RollTheRest(Action, id="call_rest"):
    call: int


@dataclass(frozen=True)
class CloseCall(Action, id="call_close"):
    call: int


@dataclass(frozen=True)
class BoardPage(Action, id="call_page"):
    call: int
    page: int


@draw.register
def board(shown: Board, page: int = 0) -> Card:
    if shown.is_initiative and not shown.opening:
        return _in_brief(shown)
    out = [row.roller.name for row in shown.rows if not row.rolled]
    lines: list[TextLine] = [[italic(line)] for line in (shown.prompt,) if line]
    if shown.is_assigned:
        lines += [[bold(label)] for label in shown.approaches]
    elif len(shown.approaches) > 1 and not shown.opening:
        lines.append(["Choose one: ", *joined(map(bold, shown.approaches))])
    if shown.shared_failure:
        lines.append([f"On a failure: {shown.shared_failure}"])
    lines += (
        _opening(shown, shown.opening)
        if shown.opening
        else [line for row in shown.rows if row.rolled for line in _result(row, shown)]
    )
    if out and not shown.opening:
        lines.append(["Did not roll: " if shown.closed else "⏳ Still out: ", *joined(out, ", ")])
    if out and shown.deadline and not shown.closed:
        lines.append(["Ends ", countdown(shown.deadline), ", when the rest are rolled for."])
    called = pinging(row.roller for row in shown.rows)
    if shown.opening:
        called = list(dict.fromkeys([*called, *shown.opening.sysadmins_called]))
    return Card(
        lines or [["Nobody is left in this call."]],
        _title(shown),
        footnote=f"{_state(shown, anyone_out=bool(out))} {_AUDIENCES[shown.audience]}".strip(),
        lead=[*joined(map(member, called), " "), " The SysAdmin calls for a roll."],
        pings=called,
        rows=[_apply(shown)] if shown.closed else _controls(shown, anyone_out=bool(out)),
        pager=partial(BoardPage, shown.id),
        page=page,
    )


@draw.register
def reminder(shown: Stragglers) -> Card:
    call = shown.board
    out = pinging(row.roller for row in call.rows if not row.rolled)
    line = [
        "⏳ ",
        *joined(map(member, out), " "),
        " ",
        *_link(call, "The call"),
        " ends ",
        countdown(call.deadline) if call.deadline else "soon",
    ]
    return Card([[*line, ", when you will be rolled for."]], pings=out)


@draw.register
def all_answered(shown: Answered) -> Card:
    call = shown.board
    where: TextLine = [*_link(call, "your call"), " in ", channel(call.channel)]
    if out := [row.roller.name for row in call.rows if not row.rolled]:
        return notice("📬 Time is up for ", *where, f". Did not roll: {listed(out, 'and')}.")
    return notice("📬 Everyone has rolled for ", *where, ".")


def _link(call: Board, words: str) -> TextLine:
    return [MessageLink(words, call.guild, call.channel, call.message) if call.message else words]


def roll_with_form(shown: AnswerOptions) -> Form:
    fields: list[Box | Pick] = []
    if len(shown.absent) > MENU_SIZE:
        fields.append(Box("whose", "For whom, by name", longest=limits.NAME, required=True))
    elif shown.absent:
        choices = [Choice(each.name, str(each.character)) for each in shown.absent]
        chosen = [choices[0].value] if len(choices) == 1 else []
        fields.append(Pick("whose", "For whom", choices, chosen, required=True))
    if len(shown.approaches) > 1:
        fields.append(
            Pick(
                "approach",
                "Approach",
                [Choice(label, str(at)) for at, label in shown.approaches.items()],
                required=True,
            )
        )
    if shown.takes_words:
        fields.append(
            Box(
                "words",
                "Words to add",
                example="adv, +1, feint, with luck",
                longest=100,
                required=not shown.absent,
            )
        )
    return Form("Roll with…", SendRollWith(shown.call), fields)


def posted(call: Call) -> Card:
    lines = [call.label(each, each.line) for each in call.approaches]
    said = ["Posted: ", *joined(lines, "; "), "."]
    if call.shared_failure:
        said.append(f" On a failure: {call.shared_failure}.")
    if any(call.line_shown(each) != each.line for each in call.approaches):
        said += prose(" Players don't see the difficulty; the margins are in `/gm log`.")
    return notice(*said)


def _state(shown: Board, *, anyone_out: bool) -> str:
    if shown.opening and anyone_out and not shown.takes_words:
        return "Act rolls against a target. Next begins the round."
    if shown.opening:
        return "Next begins the round."
    if shown.closed:
        return "Closed."
    return "" if anyone_out else "Everyone has rolled."


def _title(shown: Board) -> str:
    if shown.opening:
        return "⚔️ Initiative" if shown.takes_words else f"⚔️ Round {shown.opening.round}: choose a Stat"
    if shown.is_assigned:
        return "📣 Roll your Check"
    return f"📣 Roll {shown.approaches[0]}" if len(shown.approaches) == 1 else "📣 How do you respond?"


def _result(row: BoardRow, shown: Board) -> list[TextLine]:
    if row.throw:
        return rolls.row(row.throw, remark=row.remark, under=_only_approach(shown))
    return [["🔒 ", bold(row.roller.name), f": {row.remark or 'rolled'}"]]


def _only_approach(shown: Board) -> str:
    return shown.approaches[0] if len(shown.approaches) == 1 else ""


def _in_brief(shown: Board) -> Card:
    """Return what an initiative's board shrinks to."""
    if shown.round is None:
        scores = [f"{row.roller.name} ({row.score})" for row in _ranked(shown)]
        return notice("⚔️ Initiative: ", listed(scores, "and") or "nobody rolled", ".", buttons=_apply(shown))
    lines = [line for row in _ranked(shown) if row.throw for line in rolls.row(row.throw, remark=row.remark)]
    return Card([["⚔️ ", bold(f"Round {shown.round}")], *lines], rows=[_apply(shown)])


def _ranked(shown: Board) -> list[BoardRow]:
    scored = [(row.score, row) for row in shown.rows if row.score is not None]
    return [row for _, row in sorted(scored, key=lambda each: -each[0])]


def _opening(shown: Board, fight: TurnOrder) -> Iterator[TextLine]:
    yield from fights.news(fight)
    states: dict[int | None, TextLine] = {each.id: fights.state(each) for each in fight.standings}
    for rank, row in enumerate(_ranked(shown), 1):
        if row.throw:
            told = rolls.summarise(row.throw.result)
            head = joined(
                [
                    [f"▫️ {rank}. ", bold(row.roller.name), f" ({row.score})"],
                    "" if told.tone == "plain" else told.verdict,
                    states[row.roller.character],
                ]
            )
            yield from rolls.row(row.throw, head, row.remark, under=_only_approach(shown))
    yield from fights.without_a_place(fight)
    if shown.round and not all(row.rolled for row in shown.rows):
        yield from fights.clock(fight, "Whoever hasn't rolled loses their turn ")


def _apply(shown: Board) -> list[Button]:
    throws = [row.throw for row in shown.rows if row.throw]
    return effects.apply_all(shown.guild, shown.id, throws, has_choices=True)


def _controls(shown: Board, *, anyone_out: bool) -> list[ControlRow]:
    fight = shown.opening
    if not (anyone_out or fight):
        return [_apply(shown)]
    labels = (
        shown.approaches
        if len(shown.approaches) > 1 or shown.is_assigned
        else [f"Roll {shown.approaches[0]}"]
    )
    answers = [Button(label, AnswerCall(shown.id, at), "primary") for at, label in enumerate(labels)]
    running = [Button("Roll for the rest", RollTheRest(shown.id))] if anyone_out else []
    if anyone_out and (shown.takes_words or (len(labels) > 1 and not fight)):
        running.insert(0, Button("Roll with…", RollWith(shown.id)))
    if not fight:
        return [answers, [*running, *_apply(shown), Button("Close", CloseCall(shown.id))]]
    if anyone_out and not shown.takes_words:
        running.insert(0, Button("Act", fights.Act(shown.id), "primary"))
    return [answers, [*running, *_apply(shown), *fights.buttons(fight, shown.id)]]
