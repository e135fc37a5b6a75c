"""What a spreadsheet's columns mean: which belong on a sheet, under which game, and as what entries."""

import re
import string
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.files.layout import (
    ANY_NAME_HEADINGS,
    COUNTER_HEADING,
    DEFENCE_HEADINGS,
    SECTION_HEADINGS,
    Cell,
    Column,
    score_heading,
)
from bot.rules import games, limits
from bot.rules.refusal import Refusal, located, quote
from bot.rules.sheets import editor
from bot.rules.sheets.entries import Entry, Section, Set
from bot.rules.sheets.parsing import read_amount
from bot.rules.sheets.scores import LEVEL, short_for
from bot.rules.sheets.sheet_text import read_entries
from bot.rules.sheets.writing import entry_name, split_parent
from bot.rules.system.sheet import ATTRIBUTES
from bot.rules.text.names import clean, exactly, key, misspelt, plain_punctuation

_SECTIONS: dict[games.Rules, Sequence[Section]] = {
    "system": ("level", "attributes", "abilities", "augments", "actions"),
    "limitless": ("attributes", "burdens"),
}
# These often hold numbers, and are never rolled.
_BOOKKEEPING = re.compile(
    r"(player|note|comment|discord|total).*|current(hp|health|hitpoints|mana)"
    r"|#|id|no|row|index|unnamed:\d+|xp|exp|experience|age|money|height|weight"
)
_NUMBER = re.compile(r"[+-]? ?\d{1,9}([.,]\d{0,20})?([eE][+-]?\d{1,2})?")
_BROKEN = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|N/A|ERROR!)")
_COMMON_TO_MANY_GAMES = ("Strength", "Intelligence", "Wisdom", "Charisma")
_NOTHING = ("-", "--", "n/a")


def is_wanted(column: Column, columns: Sequence[Column]) -> bool:
    """Return whether a column belongs on a sheet. An unknown one may, if it holds any number."""
    body, parent = split_parent(column.heading)
    if _is_usual(column):
        return True
    if parent and (short_for(parent, ATTRIBUTES) or misspelt(parent, ATTRIBUTES)):
        return True
    if not column.key or _BOOKKEEPING.fullmatch(key(body)) or column.key in ANY_NAME_HEADINGS:
        return False
    if parent:
        return _is_named_in(parent, [each for each in columns if each is not column])
    return any(
        re.match(r"\W?\d", cell.text) or _BROKEN.fullmatch(cell.text) for cell in column.cells.values()
    )


def misfit(column: Column, games_played: Collection[games.Rules]) -> str | None:
    """Say why an unknown column can't be taken as an Attribute or Stat, if it can't."""
    first_of_each = {cell.text: cell for cell in reversed(column.cells.values())}
    for cell in (each for each in column.cells.values() if first_of_each[each.text] is each):
        try:
            for rules in games_played:
                editor.build(rules, entries_in(column, cell))
        except Refusal as refusal:
            return first_sentence(refusal)
    return None


def first_sentence(refusal: Refusal) -> str:
    return re.split(r"(?<=[.?]) (?=[A-Z])", str(refusal))[0]


def is_empty(text: str) -> bool:
    return plain_punctuation(text).lower() in _NOTHING


def is_own_number(column: Column, cell: Cell, rules: games.Rules) -> bool:
    """Return whether a cell gives a game's Level, Evasion or Difficulty, one of its scores, or a Rank."""
    own = [*games.USUAL[rules], games.DEFENCES[rules]]
    section = SECTION_HEADINGS.get(column.key)
    if section == "attributes":
        starts = re.findall(r"(?:^|[,;\n])\s*([^\W\d_]+)[ :=]+\S+\s*(?=$|[,;\n])", cell.text)
        return any(short_for(each, own) for each in starts)
    parent = split_parent(column.heading)[1]
    return section == "level" or bool(short_for(parent or column.key, own))


def is_unknown(column: Column) -> bool:
    return not _is_usual(column) and split_parent(column.heading)[1] is None


def is_for_game(column: Column, cell: Cell, rules: games.Rules) -> bool:
    """Return whether a cell is for a game. LIMITLESS takes Actions with Effects, but not prose."""
    has_effects = column.key == "actions" and re.search(r"(?i)\) ?(then|else|costs) ", cell.text) is not None
    return has_effects or _is_in_game(column, rules)


def _is_in_game(column: Column, rules: games.Rules) -> bool:
    return (
        DEFENCE_HEADINGS.get(column.key, rules) == rules
        and SECTION_HEADINGS.get(column.key, "attributes") in _SECTIONS[rules]
    )


def possible_games(columns: Sequence[Column], at_table: games.Rules) -> list[games.Rules]:
    """Return the table's game, and the other too if the only headings that tell them apart are the other's.

    The other comes first only if one of those headings is its own, and not common to many games.
    """

    def points_to(column: Column, rules: games.Rules) -> bool:
        if column.key in SECTION_HEADINGS:
            is_a_list = rules == "limitless" or any("(" in cell.text for cell in column.cells.values())
            return SECTION_HEADINGS[column.key] != "level" and _is_in_game(column, rules) and is_a_list
        return bool(short_for(split_parent(column.heading)[1] or column.key, games.USUAL[rules]))

    (other,) = (each for each in games.TITLES if each != at_table)
    filled = [each for each in columns if each.cells and SECTION_HEADINGS.get(each.key) != "attributes"]
    ours, theirs = (
        [each for each in filled if points_to(each, one) and not points_to(each, another)]
        for one, another in ((at_table, other), (other, at_table))
    )
    if ours or not theirs:
        return [at_table]
    is_theirs = any(
        each.key != "actions" and not short_for(each.key, _COMMON_TO_MANY_GAMES) for each in theirs
    )
    return [other, at_table] if is_theirs else [at_table, other]


def entries_in(column: Column, cell: Cell) -> list[Entry]:
    section = SECTION_HEADINGS.get(column.key)
    if is_empty(cell.text):
        return []
    is_one_number = section == "level" or (section == "burdens" and _number(cell.text) is not None)
    with located(cell.where):
        if section and not is_one_number:
            return read_entries(cell.text, section, where=cell.where)
        return [replace(entry, where=cell.where) for entry in _under_heading(column, section, cell.text)]


def _under_heading(column: Column, section: Section | None, text: str) -> list[Entry]:
    """Read a cell that holds only an amount, for which its heading is the name."""
    if section == "level":
        return [Set(name=LEVEL, number=_whole(text), section=section)]
    if section == "burdens":
        return [Set(name="Burden", number=_whole(text), section=section)]
    if COUNTER_HEADING.fullmatch(column.key):
        return _counter(column, text)
    heading = score_heading(column.heading)
    heading = short_for(heading, games.USUAL_SCORES) or heading
    name, parent = split_parent(
        string.capwords(heading) if heading.isupper() or heading.islower() else heading
    )
    if parent is None:
        has_digit = any(each.isdecimal() for each in name)
        return [Set(name=entry_name(name), is_quoted=has_digit, number=_whole(text), section="attributes")]
    return _under_parent(name, parent, text)


def _under_parent(name: str, parent: str, text: str) -> list[Entry]:
    """Read a cell under a heading such as `Strike (Might)` or `Action Feint (Dueling)`."""
    if short_for(parent, ATTRIBUTES):
        return [Set(name=entry_name(name), is_quoted=True, number=_whole(text), parent=parent)]
    if _number(text) == 0:
        return []  # an Augment that does nothing, perhaps to an Ability that this character lacks
    action = re.fullmatch(r"action[ :]+(.+)", name, re.IGNORECASE)
    name = entry_name(action[1] if action else name)
    if re.search("adv|dis", text, re.IGNORECASE):
        entry = read_amount(name, text, "bonus")
    else:
        entry = Set(name=name, is_quoted=True, number=_whole(text))
    return [replace(entry, parent=parent, section="actions" if action else None)]


def _counter(column: Column, text: str) -> list[Entry]:
    """Read `5/8`, or `22` or `22 (5d8)` as a counter that is full. A heading may make it just the maximum."""
    amount, _ = split_parent(clean(text))
    heading = column.heading.rstrip(":* ")
    name = entry_name(re.sub(r"(?i)^max[ _]*|[ _]*max$", "", heading))
    if "/" in plain_punctuation(amount):
        entry = read_amount(name, amount, "value for a counter")
        return [] if entry.amount == "0/0" else [replace(entry, is_quoted=False, section="attributes")]
    number = limits.within(name, _whole(amount), 0, limits.COUNT)
    if number == 0:
        return []
    return [Set(name=name, number=number, kind=None if name == heading else "max", section="attributes")]


def _is_usual(column: Column) -> bool:
    return column.key in (*SECTION_HEADINGS, *DEFENCE_HEADINGS) or bool(
        short_for(column.key, games.USUAL_SCORES)
    )


def _is_named_in(name: str, columns: Sequence[Column]) -> bool:
    """Return whether the file has such an entry: `Keen Edge (Strike)`, but not `Speed (ft)`."""
    typed = (cell.text for each in columns if each.key in SECTION_HEADINGS for cell in each.cells.values())
    in_cells = re.compile(rf'(^|[,;\n])\s*"?{re.escape(name)}\b', re.IGNORECASE)
    return bool(exactly(name, (split_parent(each.heading)[0] for each in columns))) or any(
        map(in_cells.search, typed)
    )


def _number(text: str) -> float | None:
    plain = re.sub(r"(?<=\d) ?\([+-]?\d+\)$", "", plain_punctuation(clean(text)))  # as in "14 (+2)"
    return float(plain.replace(",", ".").replace(" ", "")) if _NUMBER.fullmatch(plain) else None


def _whole(text: str) -> int:
    number = _number(text)
    if _BROKEN.fullmatch(text):
        raise Refusal(f"{text} is a broken formula. Mend it, or type the number.")
    if number is None or not number.is_integer():
        raise Refusal(f"{quote(text)} isn't a whole number. Write one such as 2 or -1, or leave it empty.")
    return int(number)
