"""Getting started, and one rule explained."""

from dataclasses import dataclass
from typing import LiteralString

from bot.cards.card import Action, Card, Menu
from bot.cards.tables import house_rule
from bot.cards.text import TextLine, bold, prose
from bot.cards.topics import OTHER_NAMES, TOPICS
from bot.cards.welcome import NEXT_STEPS
from bot.records.table import Table
from bot.rules import games
from bot.rules.refusal import listed, quote, typed_in
from bot.rules.text import names

_CREDITS: dict[games.Rules, str] = {
    "system": "The System is by Michael Rizban.",
    "limitless": "A LIMITLESS roleplaying game. LIMITLESS is by Jacob Rex.",
}
_PLAYING: dict[games.Rules, tuple[LiteralString, ...]] = {
    "system": (
        "`/character create` with a name opens a form for your sheet.",
        "`/check strike vs 9` rolls a Check. You can add `adv`, `dis`, `+1`, `with luck` or an Action.",
        "`/check strike vs stephan then 1d8+2` rolls an attack and its damage.",
    ),
    "limitless": (
        "`/character create` with a name opens a form for your Stats.",
        "`/check agility vs 5` rolls a Check. The Difficulty is 1 if you give none.",
        "`/track Wounded +2` adds Burden to every Check.",
    ),
}
_PLAYING_EITHER: tuple[LiteralString, ...] = (
    "`/sheet` shows your numbers, and rolls them with a tap.",
    "`/roll 2d10+3` rolls any dice. `/rules` explains a rule.",
)
_RUNNING: dict[games.Rules, tuple[LiteralString, ...]] = {
    "system": (
        "`/gm check intellect vs 14` rolls for the party in secret.",
        "`/gm call agility vs 12; might vs 14` asks them to roll.",
        "`/gm initiative agility` starts a fight.",
    ),
    "limitless": (
        "`/gm check wisdom vs 5` rolls for the party in secret.",
        "`/gm call agility vs 5; endurance` asks them to roll.",
        "`/gm initiative` starts a fight.",
    ),
}
_MORE: dict[str, tuple[LiteralString, ...]] = {
    "Characters": (
        "`/character set Level +1` changes a few entries, and `/character edit` the whole sheet.",
        "`/character undo` reverses your last change.",
        "`/character use` switches character or, with `companion`, brings a second along.",
        "`/character import` reads a spreadsheet or a pasted sheet. `/character portrait` adds a picture.",
        "`/forget` erases all that this server stores about you.",
    ),
    "Rolling": (
        "Press Again on a card to roll it once more. On someone else's card, it rolls for your character.",
        "`/save` keeps a line under a name, which then works wherever a line does.",
        "Words after a comma become the roll's note. `audience` hides the roll.",
        "`/odds` gives a Check's exact chances. In The System, `/contest` challenges a player.",
        "`/history` lists past rolls, and `/stats` tests the dice.",
    ),
    "Fights": (
        "`/gm npc create` makes a foe. Give it `HP 8/8`, and `Evasion 9` or in LIMITLESS `Difficulty 5`.",
        "`/gm initiative` starts a fight, with `npcs` such as `Bandit x4, Varg`. Press Next to begin.",
        "On your turn, press Act and then a target. Hold lets you act later in the round.",
        "`/track HP 8/8` sets a counter, `HP -5` changes it, and `Prone` adds a condition.",
        "The SysAdmin presses Manage to add, remove or move someone, go back a turn, or end the fight.",
    ),
    "Secrets and corrections": (
        "`/gm log` holds every hidden roll. Tell sends a player your words, true or false. Reveal posts it.",
        "`/gm call` with `hide_difficulty` keeps the number from the players.",
        "`/gm amend` corrects the last roll. To change its dice, edit the line in the Redo box.",
        "`/gm party` shows every sheet, and `/gm odds` their chances.",
    ),
    "Playing by post": (
        "`/gm call` with a `deadline`, such as `24h`, reminds stragglers and then rolls for them.",
        "`/gm initiative` with a `deadline` gives each player's turn that long.",
        "`/save` prepares a call ahead of time, for your eyes only.",
        "`/history since: yesterday` gives a recap.",
    ),
    "Tables": (
        "`/table setup` picks the game and its SysAdmin, for a server, category or channel.",
        "`/gm party` with `players` says who is present in a channel or thread, as in `all but Vex`.",
        "`/table rules` sets the house rules, and `/table show` lists the party.",
        "`/gm import` reads NPCs from a spreadsheet. `/table close` ends the game.",
    ),
}


@dataclass(frozen=True)
class OpenHelp(Action, id="help_page"):
    pass


def overview(table: Table, asker: int, page: str = "") -> Card:
    """Return the first screen or, with `page`, one of those behind its menu."""
    menu = Menu(
        "More help…",
        OpenHelp(),
        names.as_choices(each for each in ("Getting started", *_MORE) if each != (page or "Getting started")),
    )
    if page in _MORE:
        return Card([*map(prose, _MORE[page])], page, rows=[menu])
    lines: list[TextLine] = [[bold("Playing")], *map(prose, (*_PLAYING[table.rules], *_PLAYING_EITHER)), []]
    lines.append([bold("You are the SysAdmin" if asker in table.sysadmins else "For the SysAdmin")])
    if not table.sysadmins:
        lines.append(prose("This table has none yet: `/table setup` names one and picks the game."))
    lines += map(prose, _RUNNING[table.rules])
    steps = [
        button for step, button in NEXT_STEPS.items() if step == "make a character" or not table.sysadmins
    ]
    return Card(
        lines,
        f"This table plays {games.TITLES[table.rules]}",
        footnote=_CREDITS[table.rules],
        rows=[menu, steps],
    )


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
