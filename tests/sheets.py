"""The rule books' characters, and strategies for any others."""

from hypothesis import strategies as st

from bot.rules import games, reading
from bot.rules.house import HouseRules
from bot.rules.lines.options import CheckOptions
from bot.rules.refusal import Refusal
from bot.rules.sheets import editor
from bot.rules.sheets.entries import Set
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.sheets.writing import entry_name
from bot.rules.text.names import key


def sheet(rules="system", **sections):
    return editor.build(rules, SheetText(**sections).entries())


def edited(on, text, hint="sheet", **occasion):
    """A sheet after a command's entries. Every die shows 1."""
    return editor.edit(on, text, editor.Occasion(hint=hint, die=lambda _: 1, **occasion)).sheet


def check(text, on=None, house=None, rules="system", **fields):
    line, _ = reading.read(on.rules if on else rules, text, [on] if on else [], CheckOptions(**fields))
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
    "HP",
    "max",
    "Lvl",
    "Counter",
    "heal",
    "off",
    "no",
    "rounds",
    "2",
    "-1",
    "(x)",
    *'é+"’剣=.',
]
awkward_names = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=3).map(" ".join).filter(_is_name)


def _entry(name, number, section, **more):
    return Set(name=name, is_quoted=True, number=number, section=section, **more)


@st.composite
def any_sheets(draw):
    """Sheets of either game whose names hold keywords, digits, brackets and quotes."""
    first, second, third = draw(st.lists(awkward_names, min_size=3, max_size=3, unique_by=key))
    number, count = draw(st.integers(-999, 999)), draw(st.integers(1, 999))
    if draw(st.booleans()):
        rules = "limitless"
        entries = [_entry(first, count, "attributes"), _entry(second, 2, "burdens")]
    else:
        rules = "system"
        section, advantage = draw(st.sampled_from(["augments", "actions"])), draw(st.sampled_from([0, 1, -3]))
        entries = [
            _entry(first, number, "attributes"),
            _entry(second, count, "abilities", parent=first),
            _entry(third, number, section, parent=second, advantage=advantage),
            Set(name="Evasion", number=count, section="attributes"),
        ]
    if draw(st.booleans()):
        entries.append(
            _entry(third, 3, "attributes", parent="counter", maximum=draw(st.sampled_from([None, 8])))
        )
    return editor.build(rules, entries)
