"""How lines, dice and entries read. A change to `readings.jsonl` is a change to what players can type.

An object in that file gives the sheets and targets for the rows below it. A row holds a grammar, some text,
and how it reads.
"""

import json
from pathlib import Path

from bot.rules import games, reading
from bot.rules.dice import roll_line
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.targets import Candidate, Target
from bot.rules.refusal import Ambiguity, Refusal
from bot.rules.sheets import editor
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.text.remarks import with_remark
from bot.store.rows import load
from tests.sheets import edited

READINGS = Path(__file__).with_name("readings.jsonl")


def differences(before, after):
    old, new = before.listing(), after.listing()
    changed = [f"{label} {value}".strip() for label, value in new.items() if old.get(label) != value]
    return "; ".join([*changed, *(f"no {label}" for label in old if label not in new)])


def read(grammar, text, sheets, targets):
    if grammar == "dice":
        line = roll_line.read(text)
        return with_remark(line, line.remark)
    if grammar in games.TITLES:
        return with_remark(*reading.read(grammar, text, sheets, nameable=Nameable(targets)))
    if grammar.startswith("new "):
        rules = grammar.removeprefix("new ")
        return differences(games.BLANK[rules], editor.build(rules, SheetText(**json.loads(text)).entries()))
    hint = {"set": "sheet", "track": "status", "burden": "burden"}[grammar]
    return differences(sheets[0], edited(sheets[0], text, hint))


def rows():
    for row in map(json.loads, READINGS.read_text("utf-8").splitlines()):
        if isinstance(row, dict):
            sheets = [load(games.Sheet, json.dumps(each)) for each in row["sheets"]]
            targets = {name: Candidate(Target(name, 1), numbers) for name, numbers in row["targets"].items()}
        else:
            yield *row, sheets, targets


def reading_of(grammar, text, sheets, targets):
    try:
        return read(grammar, text, sheets, targets)
    except Ambiguity:
        return "(asks)"
    except Refusal:
        return "(refused)"


def test_everything_reads_as_it_is_recorded():
    wrong = [
        f"{grammar}: {text!r} reads {found!r}, not {recorded!r}"
        for grammar, text, recorded, *known in rows()
        if (found := reading_of(grammar, text, *known)) != recorded
    ]
    assert not wrong, "\n".join(wrong)
