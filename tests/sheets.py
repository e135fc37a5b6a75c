"""The rule books' characters, and strategies for any others."""

from hypothesis import strategies as st

from bot.rules import games
from bot.rules.house import HouseRules
from bot.rules.lines.options import CheckOptions
from bot.rules.refusal import Refusal
from bot.rules.sheets.entries import Entry, entry_name
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.text.names import key


def sheet(rules="system", **sections):
    return games.build(rules, SheetText(**sections).entries())


def check(text, on=None, house=None, rules="system", **fields):
    line, _ = games.read(on.rules if on else rules, text, [on] if on else [], CheckOptions(**fields))
    return games.prepare(line, on, house or HouseRules())


JERRA = sheet(attributes="Might 2, Luck 1", abilities="Strike 3 (Might), Dueling 2 (Might)")
ARMED = sheet(
    attributes="Might 2, Luck 1",
    abilities="Strike 3 (Might), Dueling 2 (Might), Sewing 0 (Dexterity)",
    augments="Keen Edge +1 (Strike), Heavy +2 dis (Strike), Feint adv (Dueling), Thimble +4 adv (Sewing)",
)
STEPHAN = sheet(
    level="12",
    attributes="Intellect 4, Guile 2",
    abilities="Mage Blast 5 (Intellect), Enhance 3 (Guile), "
    "Herbalism 2 (Intellect), Harvesting 2 (Intellect)",
)
CHARLIE = sheet(
    level="20",
    attributes="Might 5, Agility 1",
    abilities="Mighty Blow 7 (Might), Heavy Blades 2 (Might), Light Blades 2 (Agility)",
)


def _is_name(text):
    try:
        return entry_name(text) == text and key(text) != "level"
    except Refusal:
        return False


_PIECES = [
    "Strike",
    "with",
    "vs",
    "adv",
    "and",
    "rank",
    "Action",
    "then",
    "Night",
    "Dex",
    "2",
    "-1",
    "(x)",
    *'é+"’剣=.',
]
awkward_names = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=3).map(" ".join).filter(_is_name)


@st.composite
def any_sheets(draw):
    """Sheets of either game whose names hold keywords, digits, brackets and quotes."""
    first, second, third = draw(st.lists(awkward_names, min_size=3, max_size=3, unique_by=key))
    number, count = draw(st.integers(-999, 999)), draw(st.integers(1, 999))
    if draw(st.booleans()):
        rules = "limitless"
        entries = [Entry(f'"{first}" {count}', None, "attributes"), Entry(f'"{second}" 2', None, "burdens")]
    else:
        rules = "system"
        edge = draw(st.sampled_from(["", "adv", "dis 3"]))
        entries = [
            Entry(f'"{first}" {number}', None, "attributes"),
            Entry(f'"{second}" {count}', first, "abilities"),
            Entry(
                f'"{third}" {number:+} {edge}'.strip(), second, draw(st.sampled_from(["augments", "actions"]))
            ),
            Entry(f"Evasion {count}", None, "attributes"),
        ]
    return games.build(rules, entries)
