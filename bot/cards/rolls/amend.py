"""The form that amends a roll, and the word that its players get."""

from dataclasses import dataclass

from bot.cards.card import MENU_SIZE, Action, Box, Card, Form, Pick, draw
from bot.cards.rolls import effects, rolls
from bot.cards.text import MessageLink, TextLine, bold, joined, member
from bot.play.rolls.amend import Announced
from bot.play.rolls.amendable import Amendable
from bot.rules import limits
from bot.rules.refusal import Choice
from bot.rules.text.names import stamp

_MOST_FIELDS = 5  # Discord's limit for a form


@dataclass(frozen=True)
class Amend(Action, id="amend"):
    guild: int
    roll: int


@dataclass(frozen=True)
class SaveAmendment(Action, id="amend_send"):
    guild: int
    record: int
    whole_call: int
    offered: int  # the stamp of what the Redo box opened on


def form(shown: Amendable) -> Form:
    fields = _whose(shown)
    throws = [throw for roll in shown.rolls for throw in roll.throws if not throw.voided_by]
    kinds = {throw.result.kind for throw in throws}
    kinds |= {each.line.rules for each in (shown.call.approaches if shown.call else ())}
    if kinds != {"limitless"}:
        fields.append(Box("bonus", "Bonus to add", example="+2", longest=10))
    if kinds != {"free"}:
        example = (
            "5, challenging or an NPC, before Burden" if kinds == {"limitless"} else "12, hard or a target"
        )
        fields.append(Box("difficulty", "The right difficulty", example=example, longest=limits.NAME + 20))
    has_damage = any(each.kind in ("damage", "healing") for throw in throws for each in throw.sequel.effects)
    if has_damage and len(fields) < _MOST_FIELDS - 1:
        fields.append(
            Box(
                "amount", "The right damage or healing", example="4, -2, half, or Bandit 2: half", longest=100
            )
        )
    text = shown.redo_text
    if throws:
        label = (
            "Redo: change a line to roll it again" if "\n" in text else "Redo: change this to roll it again"
        )
        fields.append(Box("redo", label, text, example="The corrected line", tall="\n" in text))
    id_ = shown.call.id if shown.call and shown.whole_call else shown.rolls[0].id
    action = SaveAmendment(shown.guild, id_, int(shown.whole_call), stamp(text))
    return Form(f"Amend {_name(shown)}", action, fields)


def _whose(shown: Amendable) -> list[Box | Pick]:
    """Ask which part is meant, if there are several. A changed line says that itself."""
    parts = shown.parts
    if len(parts) == 1:
        return []
    if len(parts) <= MENU_SIZE:
        single = [part.name for part in parts if not part.is_group]
        chosen = single if len(single) == 1 and shown.call and shown.call.fight else []
        return [Pick("whose", "Whose roll", [Choice(part.label, part.name) for part in parts], chosen)]
    by_name = Box("whose", "Whose roll, by name", longest=limits.NAME)
    groups = [Choice(part.label, part.name) for part in parts if part.is_group]
    return [by_name, Pick("group", "Or several at once", groups)] if groups else [by_name]


@draw.register
def announced(shown: Announced) -> Card:
    players = list(dict.fromkeys(throw.roller.member for _, throw in shown.rolls if throw.roller.member))
    first, throw = shown.rolls[0]
    verb = "redid" if first.is_redo and not throw.amendments else "amended"
    lines: list[TextLine] = [["✏️ ", *joined(map(member, players), " "), f" {shown.by} {verb} your roll."]]
    for roll, throw in shown.rolls:
        told = rolls.summarise(throw.result)
        verdict = (
            rolls.roll(roll).headline
            if roll.kind == "contest"
            else [
                bold(throw.roller.name),
                f" · {told.title}: {told.verdict}",
            ]
        )
        is_new = roll.is_redo and not throw.amendments  # its card is posted beside this
        link = (
            MessageLink("card", roll.guild, roll.channel, roll.message) if roll.message and not is_new else ""
        )
        lines.append(joined([verdict, effects.in_brief(throw), link]))
    return Card(lines, pings=players)


def _name(shown: Amendable) -> str:
    if shown.call and shown.whole_call:
        return f"the call for {'; '.join(str(each.line) for each in shown.call.approaches)}"
    roll = shown.rolls[0]
    whose = "the party" if roll.kind == "party" else roll.throws[0].roller.name
    return f"{whose}’s {rolls.summarise(roll.throws[0].result).title}"
