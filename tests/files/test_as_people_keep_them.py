"""Rosters from elsewhere, one character's spreadsheet, and pasted text."""

import io
import json

import openpyxl
import pytest

from bot.files.sheets import readings_of
from tests.files.test_sheet_files import read
from tests.sheets import sheet

MIRA = sheet(
    level="3",
    attributes="Might 2, Agility 3, HP 10",
    abilities="Strike 3 (Might) then 1d8, Hide 1 (Agility)",
    notes="Class: Mage",
)
KEPT_AS = {
    "labels beside values": """My sheet
Name,Mira,,Level,3
Might,2,,Agility,3
Class:,Mage,,Hit Points,10

Ability,Rank,Key Attribute,Damage
Strike,3,Might,1d8
Hide,1,Agility,-""",
    "blocks side by side": """Character Name,Mira
Level,3

Attribute,Score,,Name,Rank,Attribute,Effect
Might,2,,Strike,3,Might,then 1d8
Agility,3,,Hide,1,Agi,
HP,10/10
Class,Mage""",
    "labels above values": """Name\tMira\tClass\tMage
Level\tMight\tAgility\tHP
3\t2\t3\t10
Skill\tRank\tStat\tDmg
Strike\t3\tMight\t1d8
Hide\t1\tAgility""",
    "lines": """Name: Mira
Class: Mage
Level: 3
Might: 2
Agility 3
Hit Points 10 (3d6)
Strike 3 (Might) then 1d8
Hide: 1 (Agility)""",
    "markdown": """## Mira
**Class:** Mage
Level 3
- Might 2, Agility 3, HP 10

**Abilities**
- Strike 3 (Might) then 1d8
- Hide 1 (Agility)""",
    "a stat block": """Name: Mira
Class: Mage
Level: 3
MIGHT AGI
2 3
HP
10 (3d6)
Abilities: Strike 3 (Might) then 1d8, Hide 1 (Agility)""",
}


def listing(named):
    return {label.replace("Hit Points", "HP"): value for label, value in named.sheet.listing().items()}


@pytest.mark.parametrize("kept", KEPT_AS)
def test_one_character(kept):
    (contents,) = readings_of(KEPT_AS[kept].encode(), "system")
    (named,) = contents.sheets
    assert (named.name, listing(named), contents.left_out) == ("Mira", MIRA.listing(), ())


def test_a_worksheet_or_a_block_for_each_character():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name in ("Mira", "Vex"):
        tab = book.create_sheet(name)
        for row in (["Name", name, None, "Level", 3], ["Might", 2]):
            tab.append(row)
    book.save(data)
    text = "Name: Mira\nLevel: 3\nMight: 2\n\nName: Vex\nLevel: 3\nMight: 2"
    assert [each.name for each in read(text).sheets] == ["Mira", "Vex"]
    assert read(data.getvalue()).sheets == read(text).sheets


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Name,Type,Might\nRat,NPC,1\nBat,NPC,2", {"": ["Rat", "Bat"]}),
        ("Name,STR,DEX,HP\nRat,8,14,7", {"as The System": ["Rat"], "as LIMITLESS": ["Rat"]}),
        ("Name,Vigor\nRat,8", {"as LIMITLESS": ["Rat"], "as The System": ["Rat"]}),
        (
            "Name,Character,Might\nSam,Jerra,2",
            {"with names from “Character”": ["Jerra"], "with names from “Name”": ["Sam"]},
        ),
        ("Name,Might\nLuck,1", {"with a row for each": ["Luck"], "with a column for each": ["Might"]}),
    ],
)
def test_each_reading_is_offered_and_the_likeliest_is_first(text, readings):
    found = readings_of(text.encode(), "system")
    assert [(each.reading, [one.name for one in each.sheets]) for each in found] == list(readings.items())


@pytest.mark.parametrize(
    ("text", "notes", "said"),
    [
        ("Name,Might,Actions\nRat,1,Bites the nearest foe", "Actions: Bites the nearest foe", ""),
        ("Name,Might,Abilities\nRat,1,Strike 3", "Abilities: Strike 3", "Which Attribute does Strike use?"),
        ("Name,Might,HP\nRat,1,varies\nBat,1,7", "HP: varies", "“varies” isn't a whole number"),
        ("Name,Might,Wisdom\nRat,1,?", "Wisdom: ?", "Row 2, column C"),
        ("Name,Might,Rules\nRat,1,GURPS", "", "isn't a rule set"),
        ("Name,Might\nRat,1\n,2", "", "has no name"),
        ("Name,Might,Notes\nRat,1," + "a" * 3000, "a" * 1999 + "…", ""),
        (
            "Name: Rat\nMight 1\nSpeed 30 ft.\nHome: the sewers",
            "Speed 30 ft.\nHome: the sewers",
            "kept as a note",
        ),
    ],
)
def test_a_cell_that_cannot_be_used_blocks_nothing(text, notes, said):
    contents = read(text)
    rat = contents.sheets[0].sheet
    assert (rat.attribute("Might").value, sorted(rat.notes.splitlines())) == (1, sorted(notes.splitlines()))
    assert said in " ".join(contents.left_out)


def test_the_usable_part_of_a_list_is_used():
    rat = read('Name,Abilities\nRat,"Bite 1 (Might), Darkvision"').sheets[0].sheet
    assert rat == sheet(abilities="Bite 1 (Might)", notes="Abilities: Darkvision")


def test_an_export_whose_version_has_become_a_decimal_is_whole():
    rat = {"name": "Rat", "rules": "system", "abilities": [{"name": "Bite", "rank": 1, "attribute": "Might"}]}
    assert read(json.dumps({"version": 2.0, "characters": [rat]})).sheets[0].sheet.ability("Bite")


def test_a_label_that_is_left_unfilled_takes_no_other_cell():
    labels = "Name,\x1b[32mMira\x1b[0m,,Level,\nMight,,,Agility,3\nGrit,2,,HP,12"
    (mira,) = read(f"{labels}\n\nAbility,Rank,Key\nHide,1,Agility").sheets
    assert mira.name == "Mira"
    assert mira.sheet == sheet(attributes="Agility 3, Grit 2, HP 12", abilities="Hide 1 (Agility)")


TOP = "Name,Mira,,Level,3\n"
STRIKER = {"attributes": "Might 2, Agility 3, HP 10", "abilities": "Strike 3 (Might)"}
SCORES = "Might,2,,Agility,3\nHP,10\n"


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (TOP + SCORES + "\nAbility,Key Attribute,Rank,Bonus\nStrike,Might,3,5", ""),
        (
            TOP
            + "Ability,Score,Modifier\nMight,2,+1\nAgility,3,+1\n\nAbility,Rank,Key\nStrike,3,Might\nHP,10",
            "",
        ),
        (TOP + SCORES + "ABILITIES\nStrike,3,Might", ""),
        (TOP + SCORES + "Ability,Rank,Key\n\nStrike,3,Might", ""),
        ("Name,Mira,,Calling,Spy\nLevel,3\n" + SCORES + "Ability,Rank,Key\nStrike,3,Might", "Calling: Spy"),
        ("Name,,Level,,Class\nMira,,3,,Spy\n\nMight,Agility,HP\n2,3,10\n\nStrike,3,Might", "Class: Spy"),
        ("Name - Mira\nLevel - 3\nMight - 2\nAgility – 3\nHP - 10\nStrike (Might): 3", ""),
        (
            "Name: Mira, Level: 3\nBio:\nAn orphan\n\nMight 2\nAgility 3\nStrike 3 (Might)\nHP 10",
            "Bio: An orphan",
        ),
        ("Mira\nMight 2, Agility 3, HP 10, Level 3\nStrike 3 (Might)", ""),
        (
            "|Name|Level|Might|Agility|HP|Strike (Might)|\n|---|:--|--|--|--|--|\n|Mira|3|2|3|10|3|",
            "",
        ),
    ],
)
def test_each_number_lands_where_it_was_meant_to(text, notes):
    (mira,) = read(text).sheets
    assert (mira.name, mira.sheet) == ("Mira", sheet(level="3", notes=notes, **STRIKER))


@pytest.mark.parametrize(
    "text", ["## Guard 2\nMight 1\n## Orc\nAgility 3", "Guard 2\nMight 1\n\nOrc\nAgility 3"]
)
def test_each_title_starts_a_character(text):
    found = {each.name: each.sheet for each in read(text).sheets}
    assert found == {"Guard 2": sheet(attributes="Might 1"), "Orc": sheet(attributes="Agility 3")}
