"""Getting started, and one rule explained."""

from typing import LiteralString

from bot.cards.card import Card
from bot.cards.tables import house_rule
from bot.cards.text import TextLine, bold, prose
from bot.cards.topics import OTHER_NAMES, TOPICS
from bot.records.table import Table
from bot.rules import games, names
from bot.rules.refusal import listed, quote, typed_in

_CREDITS: dict[games.Rules, str] = {
    "system": "The System is by Michael Rizban.",
    "limitless": "A LIMITLESS roleplaying game. LIMITLESS is by Jacob Rex.",
}
_PLAYING: dict[games.Rules, tuple[LiteralString, ...]] = {
    "system": (
        "`/character create` with a name opens a form for your sheet.",
        "`/check strike vs 9` rolls. Add `adv`, `dis`, `+1`, `with luck` or an Action.",
        "`/check strike vs stephan then 1d8+2` attacks his Evasion, with damage.",
        "`/check might` rolls Untrained. `/contest` challenges a player.",
    ),
    "limitless": (
        "`/character create` with a name opens a form for your Stats.",
        "`/check agility vs 5` rolls. The Difficulty is 1 if you give none.",
        "`/check agility then 1d8` rolls those dice on a success.",
        "`/character burden Wounded 2` weighs on every Check until it is 0.",
    ),
}
_PLAYING_EITHER: tuple[LiteralString, ...] = (
    "`/sheet` shows your numbers, and rolls them with a tap.",
    "`/odds` weighs a Check. `/roll 2d10+3` rolls any dice.",
    "`/rules` explains a rule. `/history` lists past rolls.",
)
_RUNNING: dict[games.Rules, tuple[LiteralString, ...]] = {
    "system": (
        "`/gm check intellect vs 14` rolls for the party, unseen.",
        "`/gm call agility vs 12; might vs 14` asks them to roll.",
        "`/gm npc create` and `/gm contest` bring in opponents.",
    ),
    "limitless": (
        "`/gm check wisdom vs 5` rolls for the party, unseen.",
        "`/gm call agility vs 5; endurance` asks them to roll.",
    ),
}
_RUNNING_EITHER: tuple[LiteralString, ...] = (
    "`/gm initiative` keeps turns. `/gm amend` corrects or redoes a roll.",
    "`/gm log` holds hidden rolls, to Tell or Reveal. `/gm party` shows every sheet.",
)


def overview(table: Table, asker: int) -> Card:
    lines: list[TextLine] = [[bold("Playing")], *map(prose, (*_PLAYING[table.rules], *_PLAYING_EITHER)), []]
    lines.append([bold("You are the SysAdmin" if asker in table.sysadmins else "For the SysAdmin")])
    if not table.sysadmins:
        lines.append(prose("This table has none yet: `/table setup` names one and picks the game."))
    lines += map(prose, (*_RUNNING[table.rules], *_RUNNING_EITHER))
    return Card(lines, f"This table plays {games.TITLES[table.rules]}", footnote=_CREDITS[table.rules])


def rule(table: Table, typed: str) -> Card:
    """Explain one of this table's rules or, failing that, one of the other game's."""
    if not any(names.starting(typed, topics) for topics in TOPICS.values()):
        typed = next((OTHER_NAMES[each] for each in names.starting(typed, OTHER_NAMES)), typed)
    own_first = sorted(TOPICS, key=lambda rules: rules != table.rules)
    rules = next((each for each in own_first if names.starting(typed, TOPICS[each])), table.rules)
    with typed_in("topic"):
        missing = f"I have no topic {quote(typed)}. Try {listed(list(TOPICS[rules]))}."
        name = names.pick(typed, TOPICS[rules], missing)
    text, switch = TOPICS[rules][name]
    lines = [line for paragraph in text.split("\n\n") for line in (prose(" ".join(paragraph.split())), [])]
    if switch:
        lines.append(["House rule here. ", *house_rule(table.house, switch)])
    return Card(lines, name, games.TITLES[rules], _CREDITS[rules])
