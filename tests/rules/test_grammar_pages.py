"""Every row of the two grammar pages, against the parsers."""

import re
from pathlib import Path

import pytest

from bot.rules import reading
from bot.rules.dice import roll_line
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.targets import Candidate, Target
from bot.rules.refusal import Ambiguity, Refusal
from tests.sheets import sheet

DOCS = Path(__file__).parents[2] / "docs"
SHEETS = [
    sheet(
        abilities="Strike 3 (Might), Dueling 2 (Might)",
        augments="Keen Edge +1 (Strike), Action Feint adv (Dueling)",
    ),
    sheet("limitless", attributes="Agility 13, Dexterity 9"),
]
TARGETS = {"Bandit": Candidate(Target("Bandit", 1), {"Evasion": 9, "Difficulty": 5})}


def read(grammar, text):
    if grammar == "dice":
        line = roll_line.read(text)
        return str(line), line.remark
    line, remark = reading.read(grammar, text, SHEETS, nameable=Nameable(TARGETS))
    return str(line), remark


def rows():
    system, limitless = (DOCS / "check-lines.md").read_text("utf-8").split("## LIMITLESS")
    for grammar, text in (
        ("system", system),
        ("limitless", limitless),
        ("dice", (DOCS / "dice.md").read_text("utf-8")),
    ):
        for typed, reads_as, note in re.findall(r"^\| (`.*?) \|(.*?)\|(.*?)\|", text, re.MULTILINE):
            yield from (
                (grammar, each, reads_as.strip(), note.strip()) for each in re.findall("`(.*?)`", typed)
            )


@pytest.mark.parametrize(("grammar", "typed", "reads_as", "note"), list(rows()))
def test_a_row(grammar, typed, reads_as, note):
    if reads_as not in ("asks", "refused"):
        assert read(grammar, typed) == (reads_as, note)
        assert read(grammar, reads_as) == (reads_as, "")
        return
    with pytest.raises(Refusal) as refusal:
        read(grammar, typed)
    assert isinstance(refusal.value, Ambiguity) == (reads_as == "asks")
    for choice in getattr(refusal.value, "choices", ()):
        assert read(grammar, choice.value)
