"""The public history, and whether the dice in it look fair."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from bot.cards import charts
from bot.cards.card import Action, Card, Picture, notice, page_buttons
from bot.cards.rolls import rolls
from bot.cards.text import MessageLink, TextLine, channel, count, gap, joined, member, prose, when
from bot.play.rolls.history import HistoryPage, Tally
from bot.rules.dice.chance import as_uneven_by_chance, percent


@dataclass(frozen=True)
class OpenHistory(Action, id="history_page"):
    character: int
    page: int


@dataclass(frozen=True)
class OpenRecap(Action, id="recap_page"):
    character: int
    since: int
    channel: int
    page: int


def page(shown: HistoryPage) -> Card:
    if not shown.rolls and shown.only.is_recap:
        return notice("There are no open rolls in that time and place.")
    if not shown.rolls:
        return notice(*prose("There are no open rolls to show here yet. `/check` makes one."))
    lines: list[TextLine] = []
    is_one_place = len({roll.channel for roll in shown.rolls}) == 1
    for roll in shown.rolls:
        place = "" if is_one_place else channel(roll.channel)
        link = MessageLink("message", roll.guild, roll.channel, roll.message) if roll.message else ""
        lines += [*rolls.in_brief(roll), *rolls.note(roll.note), joined([when(roll.at), place, link]), gap()]
    lines.pop()
    only, footnote = shown.only, f"Page {shown.page + 1}"
    if not only.is_recap:
        buttons = page_buttons(
            partial(OpenHistory, only.character), shown.page, more=shown.more, labels=("Newer", "Older")
        )
        return Card(lines, "Open rolls at this table", footnote=footnote, rows=[buttons])
    buttons = page_buttons(
        partial(OpenRecap, *only), shown.page, more=shown.more, labels=("Earlier", "Later")
    )
    bounds = joined(
        [
            ["Since ", when(only.since)] if only.since else "",
            ["In ", channel(only.channel)] if only.channel else "",
        ]
    )
    return Card(lines, "Recap, oldest first", footnote=footnote, lead=bounds, rows=[buttons])


def stats(tallies: Sequence[Tally], whose: int | None) -> Card:
    panels = [
        charts.Panel(
            f"d{sides}: {count(sum(counts), 'face')} seen",
            "Face",
            "Times seen",
            [charts.Bar(str(face), seen, str(seen)) for face, seen in enumerate(counts, 1)],
            expected=sum(counts) / sides,
        )
        for sides, counts in tallies
    ]
    alt_text = " ".join(
        f"Times that each face of the d{sides} came up, from 1: {', '.join(map(str, counts))}; "
        f"expected {sum(counts) / sides:.1f} each."
        for sides, counts in tallies
    )
    return Card(
        [[_verdict(tally)] for tally in tallies],
        "Are these dice rigged?",
        footnote="Counts every d6 and d20 rolled in the open at this table, discards too.",
        lead=["The dice of ", member(whose)] if whose else [],
        picture=Picture(charts.draw(panels), alt_text),
    )


def _verdict(tally: Tally) -> str:
    faces = count(sum(tally.counts), f"d{tally.sides} face")
    chance = as_uneven_by_chance(tally.counts)
    if chance is None:
        return f"Too few to tell: {faces} so far, and it takes at least {5 * tally.sides}."
    how_often = percent(Fraction(max(chance, 1e-9)))
    if chance < 0.01:
        return f"Unusual: fair dice give {faces} this uneven only about {how_often} of the time."
    return f"No sign of it: fair dice give {faces} at least this uneven about {how_often} of the time."
