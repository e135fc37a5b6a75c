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
    Menu,
    Pick,
    draw,
    notice,
    page_buttons,
)
from bot.cards.rolls import rolls
from bot.cards.text import MessageLink, TextLine, bold, channel, countdown, italic, joined, member, prose
from bot.play.calls.answers import AnswerOptions
from bot.play.calls.board import Answered, Board, BoardRow
from bot.play.calls.deadlines import Stragglers
from bot.play.calls.initiative import NpcPicker, WhoseTurn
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


@dataclass(frozen=True)
class NextTurn(Action, id="next_turn"):
    call: int
    step: int


@dataclass(frozen=True)
class PickNpcs(Action, id="bench"):
    call: int
    page: int


@dataclass(frozen=True)
class AddNpcs(Action, id="add_npcs"):
    call: int


@draw.register
def board(shown: Board, page: int = 0) -> Card:
    out = [row.roller.name for row in shown.rows if not row.rolled]
    lines: list[TextLine] = [[italic(line)] for line in (shown.prompt,) if line]
    if shown.is_assigned:
        lines += [[bold(label)] for label in shown.approaches]
    elif len(shown.approaches) > 1 and not shown.turn:
        lines.append(["Choose one: ", *joined(map(bold, shown.approaches))])
    lines += (
        _turn_order(shown)
        if shown.turn
        else [line for row in shown.rows if row.rolled for line in _result(row)]
    )
    if shown.listed:
        lines.append(["🎯 Against: ", *joined((each.name for each in shown.listed), ", ")])
    if out:
        lines.append(["Did not roll: " if shown.closed else "⏳ Still out: ", *joined(out, ", ")])
    if out and shown.deadline and not shown.closed:
        lines.append(["Ends ", countdown(shown.deadline), ", when the rest are rolled for."])
    state = "Closed." if shown.closed else "" if out or shown.turn else "Everyone has rolled."
    called = [row.roller.member for row in shown.rows if row.roller.member]
    return Card(
        lines or [["Nobody is left in this call."]],
        _title(shown),
        footnote=f"{state} {_AUDIENCES[shown.audience]}".strip(),
        lead=[*joined(map(member, called), " "), " The SysAdmin calls for a roll."],
        pings=called,
        rows=[] if shown.closed else _controls(shown, anyone_out=bool(out)),
        pager=partial(BoardPage, shown.id),
        page=page,
    )


@draw.register
def reminder(shown: Stragglers) -> Card:
    call = shown.board
    out = list(dict.fromkeys(row.roller.member for row in call.rows if row.roller.member and not row.rolled))
    line = [
        "⏳ ",
        *joined(map(member, out), " "),
        " ",
        *_link(call, "The call"),
        " ends ",
        countdown(call.deadline or 0),
    ]
    return Card([[*line, ", when you will be rolled for."]], pings=out)


@draw.register
def all_answered(shown: Answered) -> Card:
    call = shown.board
    return notice(
        "📬 Everyone has rolled for ", *_link(call, "your call"), " in ", channel(call.channel), "."
    )


def _link(call: Board, words: str) -> TextLine:
    return [MessageLink(words, call.guild, call.channel, call.message) if call.message else words]


def roll_with_form(shown: AnswerOptions) -> Form:
    fields: list[Box | Pick] = []
    if len(shown.absent) > MENU_SIZE:
        fields.append(Box("whose", "For whom, by name", longest=limits.NAME, required=True))
    elif shown.absent:
        choices = [Choice(each.name, str(each.character)) for each in shown.absent]
        fields.append(
            Pick("whose", "For whom", choices, [choices[0].value] * (len(choices) == 1), required=True)
        )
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
    hidden = prose(" Players don't see the difficulty; the margins are in `/gm log`.") * any(
        call.line_shown(each) != each.line for each in call.approaches
    )
    return notice("Posted: ", *joined(lines, "; "), ".", *hidden)


@draw.register
def whose_turn(turn: WhoseTurn) -> Card:
    shown = turn.board
    names = [row.roller.name for row in shown.up]
    players = [row.roller.member for row in shown.up if row.roller.member]
    verb = "is up" if len(names) == 1 else "are up together"
    line: TextLine = [
        bold(f"Round {shown.turn.round if shown.turn else 1}"),
        f": {listed(names, 'and')} {verb}. ",
    ]
    return Card(
        [[*line, *joined(map(member, players), " ")]], pings=players, rows=[[_next(shown)] * turn.is_current]
    )


def npc_picker(waiting: NpcPicker, page: int = 0) -> Card:
    npcs = waiting.npcs[page * MENU_SIZE : (page + 1) * MENU_SIZE]
    if not npcs:
        return notice("Initiative is posted. Press Next on its board to begin.")
    choices = [Choice(npc.name, str(npc.id)) for npc in npcs]
    more = len(waiting.npcs) > (page + 1) * MENU_SIZE
    return Card(
        [["Initiative is posted. Which NPCs are in this fight? The players will see those you choose."]],
        rows=[
            Menu("Add NPCs…", AddNpcs(waiting.call), choices, several=True),
            page_buttons(partial(PickNpcs, waiting.call), page, more=more),
        ],
    )


def _title(shown: Board) -> str:
    if shown.turn:
        return f"⚔️ Initiative: round {shown.turn.round}" if shown.turn.round else "⚔️ Initiative"
    if shown.is_assigned:
        return "📣 Roll your Check"
    return f"📣 Roll {shown.approaches[0]}" if len(shown.approaches) == 1 else "📣 How do you respond?"


def _result(row: BoardRow) -> list[TextLine]:
    if row.throw:
        return rolls.row(row.throw, remark=row.remark)
    return [["🔒 ", bold(row.roller.name), f": {row.remark or 'rolled'}"]]


def _turn_order(shown: Board) -> Iterator[TextLine]:
    up = [] if shown.closed else shown.up
    for rank, (score, together) in enumerate(shown.order.items(), 1):
        mark = "▶️" if together == up else "▫️"
        for row in together:
            if row.throw:
                told = rolls.summarise(row.throw.result)
                verdict = "" if told.tone == "plain" else told.verdict
                head = joined([[f"{mark} {rank}. ", bold(f"{row.roller.name} {score}")], verdict])
                yield from rolls.row(row.throw, head, row.remark)


def _controls(shown: Board, *, anyone_out: bool) -> list[ControlRow]:
    if not (anyone_out or shown.turn):
        return []
    labels = (
        shown.approaches
        if len(shown.approaches) > 1 or shown.is_assigned
        else [f"Roll {shown.approaches[0]}"]
    )
    answers = [Button(label, AnswerCall(shown.id, at), "primary") for at, label in enumerate(labels)]
    running = [Button("Roll for the rest", RollTheRest(shown.id))] if anyone_out else []
    if anyone_out and (shown.takes_words or len(labels) > 1):
        running.insert(0, Button("Roll with…", RollWith(shown.id)))
    if shown.turn:
        running = [_next(shown), *running, Button("Add NPCs", PickNpcs(shown.id, 0))]
    return [answers, [*running, Button("Close", CloseCall(shown.id))]]


def _next(shown: Board) -> Button:
    return Button("Next", NextTurn(shown.id, shown.turn.step if shown.turn else 0), "primary")
