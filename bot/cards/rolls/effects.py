"""A roll's Effects and cost, and the buttons that apply them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Action, Button
from bot.cards.rolls import free
from bot.cards.text import TextLine, bold, joined
from bot.play.status.applying import BOTH, ELSE, THEN
from bot.records.roll import Roll, Throw
from bot.rules.effects.conditions import entry_of
from bot.rules.effects.landings import Landing
from bot.rules.effects.values import Kind
from bot.rules.refusal import listed

_MARKS: dict[Kind, str] = {"damage": "💥", "healing": "💚", "condition": "🔸", "cost": "🔹"}
_LINKS: dict[Kind, str] = {"damage": "to", "healing": "for", "condition": "on"}
_MOST_CHOICES = 15  # buttons


@dataclass(frozen=True)
class Apply(Action, id="apply"):
    guild: int
    roll: int  # or a call


@dataclass(frozen=True)
class ApplyChosen(Action, id="apply_chosen"):
    guild: int
    record: int
    throw: int
    choice: int
    counter: int


def lines(throw: Throw) -> Iterator[TextLine]:
    """Yield a line for each Effect, with all whom it falls on alike."""
    for group in _alike(throw):
        first = group[0]
        mark = f"{_MARKS[throw.effect(first).kind]} "
        yield joined([[mark, *_what(throw, group), *_dice(throw, first)], *_state(throw, group)])


def _dice(throw: Throw, landing: Landing) -> TextLine:
    """Return an Effect's dice in brackets. A lone die that shows the amount is only named."""
    rolled = throw.rolled(landing.effect)
    if rolled is None or not rolled.faces or rolled is throw.result:
        return []
    if [face for _, face in rolled.faces] == [throw.amount(landing)]:
        return [f" ({rolled.expression})"]
    return [f" ({rolled.expression}: ", *free.summarise(rolled).brief, ")"]


def in_brief(throw: Throw) -> TextLine:
    return joined(joined([_what(throw, group), *_state(throw, group)], ", ") for group in _alike(throw))


def buttons(made: Roll) -> list[Button]:
    if not made.has_effects:
        return []
    throws = made.shown_throws()
    return [*apply_all(made.guild, made.id, throws), *choices(made)]


def apply_all(guild: int, record: int, throws: Sequence[Throw], *, has_choices: bool = False) -> list[Button]:
    """Return the button for all that is no choice. With `has_choices` it also leads to those."""
    waiting = [(throw, each) for throw in throws for each in throw.waiting if not each.is_choice]
    if waiting:
        return [Button(f"Apply {_summary(waiting)}", Apply(guild, record), "danger")]
    is_undecided = has_choices and any(throw.is_undecided for throw in throws)
    return [Button("Apply…", Apply(guild, record), "danger")] if is_undecided else []


def choices(made: Roll) -> list[Button]:
    """Return the SysAdmin's buttons for each Partial Success that has an Effect on both sides."""
    found = []
    for at, throw in enumerate(made.shown_throws()):
        sides = {}
        for choice, when in ((THEN, "then"), (ELSE, "else")):
            if some := [each for each in throw.waiting if each.is_choice and throw.effect(each).when == when]:
                whom = listed(list(dict.fromkeys(each.on.name for each in some if each.on)), "and", most=2)
                link = _LINKS[throw.effect(some[0]).kind]
                sides[choice] = f"{_summary([(throw, each) for each in some])} {link} {whom}"
        if len(sides) > 1 and made.kind == "single":
            sides[BOTH] = "both"
        found += [
            Button(f"Apply {label}", ApplyChosen(made.guild, made.id, at, choice, 0), "danger")
            for choice, label in sides.items()
        ]
    return found[:_MOST_CHOICES]


def _summary(waiting: Sequence[tuple[Throw, Landing]]) -> str:
    """Say what a button applies: "6 damage", "3 damage and Prone" or, if the amounts differ, "damage"."""
    conditions = (
        entry_of(throw.effect(each).text).name for throw, each in waiting if not throw.effect(each).has_amount
    )
    parts = [_total(waiting, "damage"), _total(waiting, "healing"), *dict.fromkeys(conditions)]
    if any(throw.effect(each).kind == "cost" for throw, each in waiting):
        parts.append("the cost")  # with no number, since an NPC's is a secret
    return listed([*filter(None, parts)], "and", most=3)


def _total(waiting: Sequence[tuple[Throw, Landing]], kind: Kind) -> str:
    """Say what the damage or healing comes to for each character, if that is the same for all."""
    totals: dict[int | None, int] = {}
    for throw, landing in waiting:
        if throw.effect(landing).kind == kind:
            totals[landing.character] = totals.get(landing.character, 0) + throw.amount(landing)
    amounts = set(totals.values())
    if len(amounts) == 1:
        return f"{amounts.pop()} {kind}"
    return kind if amounts else ""


def _alike(throw: Throw) -> list[list[Landing]]:
    """Group the landings that differ only in whom they fall on. An NPC's cost is one of its secrets."""
    groups: dict[Landing, list[Landing]] = {}
    for each in sorted(throw.landings, key=lambda each: each.effect):
        if throw.effect(each).kind != "cost" or throw.roller.member:
            groups.setdefault(replace(each, on=None, status_change=None, left=""), []).append(each)
    return list(groups.values())


def _what(throw: Throw, group: Sequence[Landing]) -> TextLine:
    first = group[0]
    effect = throw.effect(first)
    if effect.kind == "cost":
        return [f"Costs {throw.told(first)}"]
    whom = listed([each.on.name for each in group if each.on], "and", most=20)
    return [bold(throw.told(first)), f" {_LINKS[effect.kind]} {whom}" if whom else ""]


def _state(throw: Throw, group: Sequence[Landing]) -> list[str]:
    first = group[0]
    is_cost = throw.effect(first).kind == "cost"
    if not first.is_applied and is_cost:
        return ["not paid yet"]
    if not first.is_applied:
        return ["the SysAdmin's choice"] if first.is_choice else []
    word = "paid" if is_cost else "applied"
    if len(group) == 1:
        return [word, first.left] if first.left else [word]
    return [word, *(f"{each.on.name} {each.left}" for each in group if each.on and each.left)]
