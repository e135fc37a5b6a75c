"""The form that amends a roll, and the word that its players get."""

from dataclasses import dataclass

from bot.cards.card import MENU_SIZE, Action, Box, Card, Form, Pick, draw
from bot.cards.rolls import rolls
from bot.cards.text import MessageLink, TextLine, bold, joined, member
from bot.play.rolls.amend import Amendable, Announced
from bot.rules import limits
from bot.rules.refusal import Choice


@dataclass(frozen=True)
class Amend(Action, id="amend"):
    guild: int
    roll: int


@dataclass(frozen=True)
class SaveAmendment(Action, id="amend_save"):
    guild: int
    record: int
    whole_call: int


def form(shown: Amendable) -> Form:
    parts = shown.parts
    choices = [Choice(part.label, part.name) for part in parts]
    fields: list[Box | Pick] = []
    if len(parts) > MENU_SIZE:
        groups = [choice for choice, part in zip(choices, parts, strict=True) if part.is_group]
        fields.append(Box("whose", "Whose roll, by name", longest=limits.NAME, required=not groups))
        fields += [Pick("group", "Or several at once", groups)] if groups else []
    elif len(parts) > 1:
        fields.append(Pick("whose", "Whose roll", choices, required=True))
    kinds = {throw.result.kind for roll in shown.rolls for throw in roll.throws}
    kinds |= {each.line.rules for each in (shown.call.approaches if shown.call else ())}
    if kinds != {"limitless"}:
        fields.append(Box("bonus", "Bonus to add", example="+2", longest=10))
    if kinds != {"free"}:
        example = "5 or challenging, before Burden" if kinds == {"limitless"} else "12, hard or standard+4"
        fields.append(Box("difficulty", "The right difficulty", example=example, longest=40))
    if shown.rolls:
        example = "The corrected dice" if kinds == {"free"} else "The corrected line. Its difficulty stays."
        fields.append(
            Box("redo", "Redo: void the roll, and roll this instead", example=example, longest=limits.LINE)
        )
    id_ = shown.call.id if shown.call and shown.whole_call else shown.rolls[0].id
    return Form(f"Amend {_name(shown)}", SaveAmendment(shown.guild, id_, int(shown.whole_call)), fields)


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
                f", then {throw.then.total}" if throw.then else "",
            ]
        )
        is_new = roll.is_redo and not throw.amendments  # its card is posted beside this
        link = (
            MessageLink("card", roll.guild, roll.channel, roll.message) if roll.message and not is_new else ""
        )
        lines.append(joined([verdict, link]))
    return Card(lines, pings=players)


def _name(shown: Amendable) -> str:
    if shown.call and shown.whole_call:
        return f"the call for {'; '.join(str(each.line) for each in shown.call.approaches)}"
    roll = shown.rolls[0]
    whose = "the party" if roll.kind == "party" else roll.throws[0].roller.name
    return f"{whose}’s {rolls.summarise(roll.throws[0].result).title}"
