"""Hidden rolls as a SysAdmin sees them, and the forms for Tell and Amend."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import rolls
from bot.cards.card import MENU_SIZE, Action, Box, Button, Card, Form, Menu, Pick, notice, page_buttons
from bot.cards.text import Line, bold, channel, count, joined, prose, when
from bot.play.log import Listeners, LogPage, Telling
from bot.records.roll import HiddenRoll, Roll, Who
from bot.rules import limits
from bot.rules.names import as_choices, numbered
from bot.rules.refusal import Choice, listed

_HIDINGS = {
    "silent": ("Silent", "Players know nothing of it."),
    "blind": ("Blind", "The player knows of it, but not how it went."),
    "private": ("Private", "The player has seen it too."),
    "veiled": ("Hidden difficulty", "Players have seen the outcome, but not the difficulty."),
}


def hidden(entry: HiddenRoll) -> Card:
    """Its buttons name the server, since a click in a direct message doesn't."""
    roll = entry.roll
    kind, meaning = _HIDINGS[entry.hiding]
    buttons = [
        Button("Tell", Action.TELL.of(roll.guild, roll.id), "primary"),
        *([] if entry.revealed else [Button("Reveal", Action.REVEAL.of(roll.guild, roll.id))]),
        Button("Amend", Action.AMEND.of(roll.guild, roll.id)),
    ]
    state = "Revealed to the table." if entry.revealed else meaning
    lead = ["🔒 ", bold(kind), " roll in ", channel(roll.channel), ", ", when(roll.at), f". {state}"]
    return replace(rolls.roll(roll), lead=lead, rows=[buttons])


def page(shown: LogPage) -> Card:
    if not shown.entries:
        return notice(*prose("There are no hidden rolls here. `/gm check` makes one."))
    lines: list[Line] = []
    choices = []
    for number, entry in enumerate(shown.entries, 1):
        roll = entry.roll
        card = rolls.roll(roll)
        state = [_HIDINGS[entry.hiding][0], "told" * entry.told, "revealed" * entry.revealed]
        lines += [
            [bold(f"#{number}"), " ", *joined([when(roll.at), *state])],
            rolls.summary(card),
            *rolls.note(roll.note),
            [],
        ]
        choices.append(Choice(f"#{number} {card.author}: {card.title}", str(roll.id)))
    buttons = page_buttons(Action.LOG_PAGE.of(), shown.page, more=shown.more, labels=("Newer", "Older"))
    menu = Menu("Open one…", Action.LOG_OPEN.of(shown.page), choices)
    return Card(
        lines, "🔒 Hidden rolls", footnote=f"Page {shown.page + 1}", tone="secret", rows=[menu, buttons]
    )


def unread(number: int) -> Card:
    return notice(
        f"📬 {count(number, 'hidden roll')} couldn't reach you by direct message. ",
        *prose("See `/gm log`, and allow direct messages from this server to get them at once."),
        buttons=[Button("Open the log", Action.LOG_PAGE.of(0), "primary")],
    )


def tell_form(listeners: Listeners) -> Form:
    roll, possible, usual = listeners
    words = Box("words", "What they learn, true or false", longest=limits.TELLING, required=True, tall=True)
    choices = [
        Choice(who.name, str(who.member))
        for who in (*usual, *(each for each in possible if each not in usual))
    ]
    label = "Who hears it (if empty, whoever succeeded)" if usual else "Who hears it"
    pick = Pick(
        "to", label, choices[:MENU_SIZE], [str(who.member) for who in usual], several=True, required=not usual
    )
    if possible == usual and len(usual) == 1:
        return Form(f"Tell {usual[0].name}", Action.TELL_SEND.of(roll.guild, roll.id), [words])
    return Form(
        "Tell",
        Action.TELL_SEND.of(roll.guild, roll.id),
        [words, *([pick] if len(usual) <= MENU_SIZE else [])],
    )


def telling(told: Telling, to: Who) -> Card:
    lines: list[Line] = [[line] for line in told.words.strip().splitlines()]
    return Card(lines, f"The SysAdmin tells {to.name}", lead=["From your game in ", channel(told.channel)])


def told(message: Telling, missed: Sequence[Who]) -> Card:
    reached = [who.name for who in message.to if who not in missed]
    lines: list[Line] = [[f"Told {listed(reached, 'and')} by direct message."]] if reached else []
    if missed:
        names = listed([who.name for who in missed], "and", most=len(missed))
        lines.append(
            [f"⚠️ I couldn't reach {names}: their direct messages are closed. Pass this on yourself:"]
        )
        lines += [[line] for line in message.words.strip().splitlines()]
    return Card(lines)


def amend_form(shown: Sequence[Roll]) -> Form:
    """The form holds names only, so it is the same for a hidden roll as for an open one."""
    throws = [throw for roll in shown for throw in roll.throws]
    kinds = {throw.result.kind for throw in throws}
    fields: list[Box | Pick] = []
    if len(throws) > MENU_SIZE:
        fields.append(Box("whose", "Whose roll", longest=limits.NAME, required=True))
    elif len(throws) > 1:
        choices = as_choices(numbered(throw.who.name for throw in throws))
        fields.append(Pick("whose", "Whose roll", choices, [choices[0].value]))
    if kinds != {"limitless"}:
        fields.append(Box("bonus", "Bonus to add", example="+2", longest=10))
    if kinds != {"free"}:
        example = "5 or challenging, before Burden" if kinds == {"limitless"} else "12, hard or standard+4"
        fields.append(Box("difficulty", "The right difficulty", example=example, longest=40))
    return Form("Amend roll", Action.AMEND_SAVE.of(shown[0].guild, shown[0].id, int(len(shown) > 1)), fields)
