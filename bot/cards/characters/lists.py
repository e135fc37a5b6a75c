"""A member's characters, the party, and a table's NPCs."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Action, Card, notice
from bot.cards.characters import numbers
from bot.cards.text import TextLine, bold, count, prose
from bot.cards.welcome import NEXT_STEPS
from bot.play.characters.lifecycle import Roster
from bot.play.tables.party import Present
from bot.records.character import Listed
from bot.rules.refusal import listed


@dataclass(frozen=True)
class PartyPage(Action, id="party_page"):
    page: int


@dataclass(frozen=True)
class NpcPage(Action, id="npc_page"):
    page: int


def roster(own: Roster) -> Card:
    if not own.characters:
        return notice(
            *prose("You have no characters on this server. Make one with `/character create`."),
            buttons=[NEXT_STEPS["make a character"]],
        )
    lines: list[TextLine] = [
        [bold(each.name), f" · {numbers.about(each)}", " · active here" if each == own.active else ""]
        for each in own.characters
    ]
    return Card([*lines, [], prose("Switch with `/character use`.")], "Your characters")


def party(overview: Present, page: int = 0) -> Card:
    lines: list[TextLine] = []
    for each in overview.characters:
        lines += [
            ["👤 ", bold(each.name), f" · {numbers.about(each)}"],
            *numbers.compact(each.sheet, overview.table),
            [],
        ]
    if overview.absent is None:
        return Card(lines[:-1], "The party", tone="secret", pager=PartyPage, page=page)
    absent = f"Not here: {listed(overview.absent, 'and')}. " if overview.absent else ""
    lead = [absent, *prose("`/gm party players: everyone` clears the scene.")]
    return Card(lines[:-1], "Present in this scene", tone="secret", lead=lead, pager=PartyPage, page=page)


def npcs(characters: Sequence[Listed], page: int = 0) -> Card:
    if not characters:
        return notice(*prose("This table has no NPCs. Make one with `/gm npc create`."))
    lines: list[TextLine] = [[each.name] for each in characters]
    return Card(lines, count(len(characters), "NPC"), tone="secret", pager=NpcPage, page=page)
