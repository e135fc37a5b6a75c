"""Hidden rolls as a SysAdmin sees them, with Tell and Reveal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.cards.card import MENU_SIZE, Action, Box, Button, Card, Form, Menu, Pick, draw, notice, page_buttons
from bot.cards.refusals import Cancel
from bot.cards.rolls import effects, rolls
from bot.cards.rolls.amend import Amend
from bot.cards.text import TextLine, bold, channel, count, joined, prose, when, with_commands
from bot.play.messages.sending import Outcome
from bot.play.messages.waiting import MissedRolls, Undelivered
from bot.play.rolls.log import LogPage
from bot.play.rolls.reveal import WhereToReveal
from bot.play.rolls.tell import Recipients, Telling, key_of
from bot.records.roll import HiddenRoll
from bot.rules import limits
from bot.rules.refusal import Choice, listed

_HIDINGS = {
    "silent": ("Silent", "Players know nothing of it."),
    "blind": ("Blind", "The player knows of it, but not how it went."),
    "private": ("Private", "The player has seen it too."),
    "hidden_difficulty": ("Hidden difficulty", "Players have seen the outcome, but not the difficulty."),
}


@dataclass(frozen=True)
class OpenLog(Action, id="log_page"):
    page: int


@dataclass(frozen=True)
class OpenEntry(Action, id="log_open"):
    page: int


@dataclass(frozen=True)
class Tell(Action, id="tell"):
    guild: int
    roll: int


@dataclass(frozen=True)
class SendTell(Action, id="tell_send"):
    guild: int
    roll: int


@dataclass(frozen=True)
class Reveal(Action, id="reveal"):
    guild: int
    roll: int


@dataclass(frozen=True)
class RevealIn(Action, id="reveal_in"):
    guild: int
    roll: int
    channel: int


@draw.register
def hidden(entry: HiddenRoll) -> Card:
    """Make a hidden roll's card. Its buttons name the server, since a click in a direct message doesn't."""
    roll = entry.roll
    kind, meaning = _HIDINGS[entry.hiding]
    buttons = [
        Button("Tell", Tell(roll.guild, roll.id), "primary"),
        *([] if entry.revealed else [Button("Reveal", Reveal(roll.guild, roll.id))]),
        Button("Amend", Amend(roll.guild, roll.id)),
        *(rolls.again(roll, in_private=True) if entry.hiding == "silent" else []),
        *effects.buttons(roll),
    ]
    kept_back = ", without its note" if entry.secret_note and roll.note else ""
    state = f"Revealed to the table{kept_back}." if entry.revealed else meaning
    lead = ["🔒 ", bold(kind), " roll in ", channel(roll.channel), ", ", when(roll.at), f". {state}"]
    return replace(rolls.roll(roll), lead=lead, rows=[buttons])


def page(shown: LogPage) -> Card:
    if not shown.entries:
        return notice(*prose("There are no hidden rolls here. `/gm check` makes one."))
    lines: list[TextLine] = []
    choices = []
    for number, entry in enumerate(shown.entries, 1):
        roll = entry.roll
        card = rolls.roll(roll)
        state = [
            _HIDINGS[entry.hiding][0],
            "told" if entry.told else "",
            "revealed" if entry.revealed else "",
        ]
        lines += [
            [bold(f"#{number}"), " ", *joined([when(roll.at), *state])],
            card.headline,
            *rolls.note(roll.note),
            [],
        ]
        choices.append(Choice(f"#{number} {card.author}: {card.title}", str(roll.id)))
    buttons = page_buttons(OpenLog, shown.page, more=shown.more, labels=("Newer", "Older"))
    menu = Menu("Open one…", OpenEntry(shown.page), choices)
    return Card(
        lines, "🔒 Hidden rolls", footnote=f"Page {shown.page + 1}", tone="secret", rows=[menu, buttons]
    )


def where_to_reveal(asked: WhereToReveal) -> Card:
    def button(label: str, id_: int, style: Literal["primary", "secondary"] = "primary") -> Button:
        return Button(label, RevealIn(asked.guild, asked.roll, id_), style)

    buttons = [button("Here", asked.here)] if asked.here else []
    buttons += [button(f"#{name}", id_) for id_, name in asked.others.items()]
    words = ". Where should it be revealed?"
    if asked.is_unseen:
        words = f", which no player can read as far as I can tell{words}"
        if not buttons:
            words += " For another channel, open /gm log there and press Reveal."
    buttons.append(
        button("Where it was rolled", asked.rolled_in, "secondary" if asked.is_unseen else "primary")
    )
    buttons.append(Button("Cancel", Cancel()))
    return notice("❓ That was rolled in ", channel(asked.rolled_in), *with_commands(words), buttons=buttons)


@draw.register
def undelivered(shown: Undelivered) -> Card:
    first, *rest = shown.lines
    quoted: list[TextLine] = [[line] for line in rest]
    return Card([with_commands(f"⚠️ {first}"), *quoted])


@draw.register
def missed_rolls(shown: MissedRolls) -> Card:
    return notice(
        f"📬 {count(shown.count, 'hidden roll')} couldn't reach you by direct message. ",
        *prose("See `/gm log`, and allow direct messages from this server to get them at once."),
        buttons=[Button("Open the log", OpenLog(0), "primary")],
    )


def tell_form(recipients: Recipients) -> Form:
    roll, possible, usual = recipients
    words = Box("words", "What they learn, true or false", longest=limits.TELLING, required=True, tall=True)
    choices = [
        Choice(roller.name, str(key_of(roller)))
        for roller in (*usual, *(each for each in possible if each not in usual))
    ]
    label = "Who hears it (if empty, whoever succeeded)" if usual else "Who hears it"
    pick = Pick(
        "to",
        label,
        choices[:MENU_SIZE],
        [str(key_of(roller)) for roller in usual],
        several=True,
        required=not usual,
    )
    if possible == usual and len(usual) == 1:
        return Form(f"Tell {usual[0].name}", SendTell(roll.guild, roll.id), [words])
    return Form(
        "Tell",
        SendTell(roll.guild, roll.id),
        [words, *([pick] if len(usual) <= MENU_SIZE else [])],
    )


@draw.register
def telling(told: Telling) -> Card:
    lines: list[TextLine] = [[line] for line in told.words.strip().splitlines()]
    return Card(lines, f"The SysAdmin tells {told.to}", lead=["From your game in ", channel(told.channel)])


def told(outcomes: Sequence[Outcome]) -> Card | None:
    """Say whom a Tell has reached, and whom it is waiting for."""
    tells = [(each.subject.to, each.state) for each in outcomes if isinstance(each.subject, Telling)]
    lines: list[TextLine] = []
    if reached := sorted(name for name, state in tells if state == "arrived"):
        lines.append([f"Told {listed(reached, 'and')} by direct message."])
    if waiting := sorted(name for name, state in tells if state == "waiting"):
        lines.append(
            [
                f"No direct message reaches {listed(waiting)}, ",
                "so it will follow their next command or click here.",
            ]
        )
    return Card(lines) if lines else None
