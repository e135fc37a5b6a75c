import csv
import io
import json
import tracemalloc
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.named import NamedSheet
from bot.files.sheet_json import VERSION
from bot.files.sheets import readings_of, sheet_files
from bot.rules import any_line
from bot.rules.refusal import Refusal
from tests.sheets import ARMED, any_sheets, sheet
from tests.test_store import holds

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def example(name):
    return list(csv.reader(io.StringIO((EXAMPLES / name).read_text("utf-8"))))


def as_text(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows, **other_sheets):
    book = openpyxl.Workbook()
    for name, cells in other_sheets.items():
        book.create_sheet(name, 0).append(cells)
    for row in rows:
        book["Sheet"].append([float(cell) if cell.lstrip("-").isdigit() else cell or None for cell in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def repacked(data, part, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return packed.getvalue()


def numbers(rows, spell):
    return [[spell(cell) if cell.lstrip("-").isdigit() else cell for cell in row] for row in rows]


def read(data, rules="system"):
    return readings_of(data.encode() if isinstance(data, str) else data, rules)[0]


SAVED_AS = {
    "semicolons": lambda rows: as_text(rows, delimiter=";"),
    "Excel's sep line": lambda rows: b"sep=;\r\n" + as_text(rows, delimiter=";"),
    "tabs in UTF-16": lambda rows: as_text(rows, "utf-16", delimiter="\t"),
    "a byte-order mark": lambda rows: as_text(rows, "utf-8-sig"),
    "Windows-1252": lambda rows: as_text(rows, "cp1252"),
    "old Mac line ends": lambda rows: as_text(rows, lineterminator="\r"),
    "shouted headings": lambda rows: as_text([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "whispered headings": lambda rows: as_text([[cell.lower() for cell in rows[0]], *rows[1:]]),
    "a total and a footnote": lambda rows: as_text([*rows, ["Total", "", "20", "9"], ["Saved on Tuesday"]]),
    "exponents": lambda rows: as_text(numbers(rows, lambda cell: f"{int(cell):.2E}")),
    "stray spaces": lambda rows: as_text([[f" {cell}\xa0" for cell in row] for row in rows]),
    "empty rows and columns": lambda rows: as_text(
        [[], *(line for row in rows for line in (["", *row, ""], ["", ""]))]
    ),
    "a title": lambda rows: as_text([["Our party, season 2"], [], *rows]),
    "repeated headings": lambda rows: as_text([*rows[:2], rows[0], *rows[2:]]),
    "plus signs": lambda rows: as_text(numbers(rows, lambda cell: f"{int(cell):+}")),
    "decimal points": lambda rows: as_text(numbers(rows, lambda cell: f"{cell}.0")),
    "decimal commas": lambda rows: as_text(numbers(rows, lambda cell: f"{cell},00"), delimiter=";"),
    "Unicode minus": lambda rows: as_text(numbers(rows, lambda cell: cell.replace("-", "−"))),
    "on its side": lambda rows: as_text(zip(*rows, strict=True)),
    "on its side, with a title": lambda rows: as_text([["Our party"], [], *zip(*rows, strict=True)]),
    "a workbook": as_workbook,
    "a workbook on its side": lambda rows: as_workbook(zip(*rows, strict=True)),
}


def test_the_examples_say_what_they_seem_to():
    contents = read((EXAMPLES / "the-system.csv").read_bytes(), "limitless")
    assert contents.ignored == ("Player",)
    assert contents.sheets[0] == NamedSheet(
        "Jerra D’cor",
        sheet(
            level="5",
            attributes="Might 2, Agility 1, Luck 2, Evasion 11",
            abilities="Strike 3 (Might), Dueling 2 (Might)",
            augments="Keen Edge +1 (Strike), Action Feint adv (Dueling)",
        ),
    )
    brom = read((EXAMPLES / "limitless.csv").read_bytes()).sheets[1]
    assert (brom.name, brom.sheet.listing()["Vigor"], len(brom.sheet.burdens)) == ("Brom Åkesson", "14", 2)


@pytest.mark.parametrize("name", ["the-system.csv", "limitless.csv"])
@pytest.mark.parametrize("saved", SAVED_AS)
def test_files_as_people_save_them(name, saved):
    assert read(SAVED_AS[saved](example(name))).sheets == read((EXAMPLES / name).read_bytes()).sheets


def test_the_tables_game_holds_unless_the_headings_are_all_the_others():
    assert read("Name,Might,Strength,Wisdom\nA,1,2,3").sheets[0].sheet.rules == "system"
    assert read("Name,Agility,Level\nA,1,2", "limitless").sheets[0].sheet.rules == "limitless"


def test_a_short_utf_8_file_is_not_mistaken_for_another_encoding():
    assert read("Name,Might\n剣 剣,1").sheets[0].name == "剣 剣"


def test_an_empty_name_column_beside_a_filled_one_is_ignored():
    contents = read("Name,Character,Might\n,Jerra,2")
    assert ([each.name for each in contents.sheets], contents.ignored) == (["Jerra"], ("Name",))


def test_what_is_ignored_is_listed():
    rows = [
        ["", "Name", "XP", "Faith", "Notes", "Class", "Might", "Burdens"],
        ["1", "A", "9", "3", "7", "Monk", "2", "x"],
    ]
    contents = read(as_workbook(rows, Loot=["Gold"]))
    assert contents.ignored == ("Burdens", "XP", "column A", "the worksheet Loot")
    assert contents.sheets[0].sheet == sheet(attributes="Might 2, Faith 3", notes="7\nClass: Monk")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Name,Might\nA,1\nB,two", r"Row 3, column B \(Might\): “two” isn't a whole number"),
        ("Name,A,B\nLuck,1,1\nMight,1,2.5", r"Row 3, column C \(Might\)"),
        ("Name,Guile,Luck\nA,1,1\nB,two,1", r"Row 3, column B \(Guile\)"),
        ("Name,Luck\nA,21", r"Row 2, column B \(Luck\): Luck must be from -20 to 20"),
        ("Name,Gold,Might\nA,1,000,2", "Row 2, column D: .* has no heading"),
        ("Name: A\nMight: two", "Line 2: “two” isn't a whole number"),
        ("Name,Might\n,2", "Row 2, column B .* no name"),
        ("Name,Might,might\nA,1,2", "both column B and column C"),
        ("Who,Might\nA,1", "“Name” heading"),
        ("Name,Might\n", "no characters"),
        (
            "Name,Might\n" + "".join(f"N{n},1\n" for n in range(501)),
            "can hold 500 sheets, and this one has 501",
        ),
        (b"x" * (2 * 1024 * 1024 + 1), "2 MB"),
        (b"\xd0\xcf\x11\xe0\0\0\x81", "can't read that kind"),
        (b"PK\3\4 broken", "isn't a workbook"),
        (as_workbook([["Name", "Might"], ["A", "=1+1"]]), "“=1\\+1” isn't a whole number"),
        ('{"version": 4, "characters": []}', "newer release"),
        ('{"version": 1,}', "line 1, column"),
        (
            '{"version": 1, "characters": [{"name": "A", "rules": "system", "level": "two"}]}',
            "Character 1: “level”",
        ),
        ('{"a":' * 100_000, "isn't a list of characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("sheet1.xml", lambda xml: xml + b" " * 200_000_000),
        ("styles.xml", lambda xml: xml.replace(b"</cellXfs>", b"<xf/>" * 1_000_000 + b"</cellXfs>")),
        ("sheet1.xml", lambda xml: xml.replace(b"</row>", b"<c/>" * 200_000 + b"</row>", 1)),
        ("sheet1.xml", lambda xml: xml.replace(b'r="2"', b'r="999999999"')),
        ("sheet1.xml", lambda xml: xml.replace(b'r="B2"', b'r="XFD2"')),
        ("sheet1.xml", lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>' + xml),
    ],
    ids=["unpacks hugely", "endless styles", "an endless row", "a far row", "a far column", "entities"],
)
def test_a_workbook_that_would_swell_is_refused_in_little_memory(part, change):
    data = repacked(as_workbook([["Name", "Might"], ["A", "1"]]), part, change)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 32 * 1024 * 1024
    finally:
        tracemalloc.stop()


@given(st.lists(any_sheets(), min_size=1, max_size=3), st.sampled_from(["csv", "json"]), st.data())
def test_an_export_imports_unchanged(sheets, format_, data):
    names = data.draw(
        st.permutations(["=cmd|x", "'+a", 'Zoë, "the" 剣; x', "Name", "Might", "-1 fool", "{x}"])
    )
    named = tuple(map(NamedSheet, names, sheets))
    (file,) = sheet_files("x", named, format_)
    for rules in ("system", "limitless"):
        contents = read(file.data, rules)
        assert (contents.sheets, contents.ignored) == (named, ())
    if format_ == "csv":
        cells = [cell for row in csv.reader(io.StringIO(file.data.decode("utf-8-sig"))) for cell in row]
        assert [
            cell for cell in cells if cell.startswith(("=", "+", "-", "@")) and not cell[1:].isdigit()
        ] == []


def test_a_large_export_comes_in_files_that_each_import():
    files = sheet_files("../Our Party", [NamedSheet("Guard", ARMED)] * 501, "json")
    assert [file.name for file in files] == ["our-party-1.json", "our-party-2.json"]
    assert len({each.name for file in files for each in read(file.data).sheets}) == 501


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_still_opens(version):
    data = (Path(__file__).parents[1] / "formats" / f"sheets-{version}.json").read_bytes()
    contents = read(data)
    (again,) = sheet_files("x", contents.sheets, "json")
    assert (
        holds(json.loads(again.data)["characters"], json.loads(data)["characters"]),
        contents.ignored,
    ) == (True, ())


@pytest.mark.parametrize("format_", ["csv", "json"])
def test_version_1s_names_that_now_mean_more(format_):
    old = {
        "name": "A",
        "rules": "system",
        "attributes": {"evasion": 9},
        "abilities": [{"name": name, "rank": 2, "attribute": "Guile"} for name in ("Presence", "Evasion")],
        "augments": [{"name": "Action Surge", "ability": "Presence", "bonus": 1}],
    }
    (named,) = sheets = read(json.dumps({"version": 1, "characters": [old]})).sheets
    assert (named.sheet.evasion, len(named.sheet.attributes)) == (9, 8)
    assert not any(each.is_action for each in named.sheet.augments)
    assert read(sheet_files("x", sheets, format_)[0].data).sheets == sheets


def test_evasion_difficulty_and_actions_as_columns():
    (named,) = read("Name,Evasion,Dueling (Might),Action Feint (Dueling)\nA,9,2,adv").sheets
    assert (named.sheet.evasion, str(any_line.lines_on(named.sheet)[0])) == (9, "Dueling with Feint")
    assert read("Name,Difficulty\nA,5", "limitless").sheets[0].sheet.difficulty == 5


@given(st.binary() | st.text('Name,Might;\n"12-( )').map(lambda text: f"Name,Might\n{text}".encode()))
def test_any_bytes_are_refused_or_give_sheets(data):
    with suppress(Refusal):
        assert read(data).sheets


def test_brackets_in_a_heading_are_an_entry_only_if_the_file_has_what_they_name():
    contents = read("Name,Speed (ft),Abilities,Keen Edge (Strike)\nA,30,Strike 1 (Might),1\nB,25,,0")
    assert (contents.ignored, [len(each.sheet.augments) for each in contents.sheets]) == (
        ("Speed (ft)",),
        [1, 0],
    )


@pytest.mark.parametrize(
    "data",
    [
        "Name,Str,Dex,CR\nMud Imp,8,14,1/4\nOgre,19,8,2",
        "Name,Str,Dex,Init,Init\nMud Imp,8,14,2,2\nOgre,19,8,-1,x",
        "Name,Str,Dex,Reward\nMud Imp,8,14,50\nOgre,19,8,1800",
        "NPC Name,Str Score,Dexterity (DEX)\nMud Imp,8,14",
        "Creature,Str,Dex\nMud Imp,8 (-1),14 (+2)",
        "Name,Monster,Str,Dex\nMud Imp,yes,8,14",
        '[{"name": "Mud Imp", "strength": 8, "dexterity": 14, "actions": [{"name": "Bite"}]}]',
        '{"monsters": [{"Name": "Mud Imp", "stats": {"STR": "8", "DEX": 14.0}}]}',
        json.dumps(
            {
                "version": "1",
                "characters": [
                    {"name": "Mud Imp", "rules": "LIMITLESS", "stats": {"Strength": 8, "Dexterity": 14}}
                ],
            }
        ),
    ],
)
def test_a_roster_from_elsewhere(data):
    imp = read(data, "limitless").sheets[0]
    assert (imp.name, imp.sheet.listing()) == ("Mud Imp", {"Strength": "8", "Dexterity": "14"})


def test_a_broken_column_is_called_broken():
    (why,) = read("Name,Might,Bonus\nA,1,#REF!\nB,1,#REF!\nC,1,2").left_out
    assert why == "Row 2, column C (Bonus): #REF! is a broken formula."


def test_every_wrong_cell_is_named_at_once():
    with pytest.raises(Refusal) as refusal:
        read("Name,Might,Luck,Level\nA,x,50,0\nB,1,1,1\nC,2,y,1")
    places = [line.partition(" (")[0] for line in str(refusal.value).splitlines()]
    assert sorted(set(places)) == [f"Row {at[0]}, column {at[1]}" for at in ("2B", "2C", "2D", "4C")]


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\r\n,,\r\n"])
def test_an_empty_file_is_told_so(data):
    with pytest.raises(Refusal, match="is empty"):
        read(data)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,HP,Max HP,Gold\nRat,3,7,15", {"HP (counter)": "3/7", "Gold (counter)": "15"}),
        ("Name,Max HP,HP,Might\nRat,7,3,1", {"HP (counter)": "3/7"}),
        ("Name,Might,Stamina,Run (Stamina)\nYed,2,3,2", {"Stamina": "3", "Run": "2 (Stamina)"}),
        ('Name,Might,Attributes\nRat,1,"HP 3, Max HP 7"', {"HP (counter)": "3/7", "HP": None}),
        (
            'Name,Rules,Agility,Attributes\nWren,LIMITLESS,12,"Stamina 14, Valor 9"',
            {"Stamina": "14", "Valor": "9"},
        ),
    ],
)
def test_names_that_are_usually_counters(text, expected):
    listing = read(text).sheets[0].sheet.listing()
    assert {label: listing.get(label) for label in expected} == expected
