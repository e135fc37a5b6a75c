from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import games
from bot.rules.refusal import Ambiguity, Refusal
from bot.rules.sheets import editor
from bot.rules.sheets.sheet_text import SheetText
from tests.sheets import ARMED, JERRA, any_sheets, edited, sheet


def changes(text, on=ARMED):
    after = edited(on, text).listing()
    return dict(after.items() - on.listing().items())


@pytest.mark.parametrize(
    "typed", ["Might 2, Luck -2", "might: +2;LUCK −2;", "Might=2.0\r\n\r\n Luck–2.", "- Mig 2\n- Luck -2"]
)
def test_attributes_as_people_type_them(typed):
    assert changes(typed, games.BLANK["system"]) == {"Might": "2", "Luck": "-2"}


@pytest.mark.parametrize(
    ("typed", "changed"),
    [
        ("Level 6, Strike 4", {"Level": "6", "Strike": "4 (Might)"}),
        ("Strike at Rank 4, and Luck 3", {"Strike": "4 (Might)", "Luck": "3"}),
        ("strike (agility) 4", {"Strike": "4 (Agility)"}),
        ("keen edge +2, feint adv 2", {"Keen Edge (Strike)": "+2", "Feint (Dueling)": "adv 2"}),
        ("Cloak adv +1 (Hide), Hide 2 (Guile)", {"Hide": "2 (Guile)", "Cloak (Hide)": "+1 adv"}),
        ('Pray 1 (Faith), "Faith" 3', {"Faith": "3", "Pray": "1 (Faith)"}),
        ("Lore (Arcane) 2 (Int)", {"Lore (Arcane)": "2 (Intellect)"}),
        ('"Area 51 Lore" 2 (Int)', {"Area 51 Lore": "2 (Intellect)"}),
        ("Tier 2 3 (Int)", {"Tier 2": "3 (Intellect)"}),
        ("Combat Advantage 2 (Guile)", {"Combat Advantage": "2 (Guile)"}),
    ],
)
def test_set_works_out_what_each_entry_is(typed, changed):
    assert changes(typed) == changed


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ({"abilities": "Strike 3"}, "Which Attribute"),
        ({"abilities": "Strike 3 (Banana)"}, "isn't an Attribute"),
        ({"abilities": "Strike -1 (Might)"}, "from 0 to 999"),
        ({"abilities": "Strike 3 Dodge 2 (Agility)"}, "Put a comma"),
        ({"abilities": "Area 51 Lore 2 (Intellect)"}, "in quotes"),
        ({"abilities": "Might 3 (Might)"}, "can't also be an Ability"),
        ({"abilities": "x" * 65 + " 1 (Might)"}, "limit is 64"),
        ({"abilities": ",".join(f"A{n}x 1 (Might)" for n in range(201))}, "limit is 200"),
        ({"attributes": "Might 2. Luck 1."}, "Put a comma"),
        ({"attributes": "Might two"}, "whole number"),
        ({"attributes": "Might 2.5"}, "whole number"),
        ({"attributes": "Might - 2"}, "a minus"),
        ({"attributes": "Mihgt 2"}, "meant to be Might"),
        ({"attributes": "Might 2, might 3"}, "twice"),
        ({"attributes": "Luck 21"}, "from -20 to 20"),
        ({"augments": "Keen Edge +1 (Strike)"}, "isn't an Ability"),
        ({"abilities": "Strike 3 (Might)", "augments": "Keen +1 Feint +2 (Strike)"}, "Put a comma"),
        ({"level": "0"}, "from 1 to 999"),
        ({"burdens": "Wounded 1"}, "rule of LIMITLESS"),
        ({"rules": "limitless", "abilities": "Strike 3 (Might)"}, "no Abilities"),
        ({"rules": "limitless", "level": "3"}, "Level plays no part"),
    ],
)
def test_refused(sections, cause):
    with pytest.raises(Refusal, match=cause):
        sheet(**sections)


def test_a_new_name_without_brackets_asks_what_it_is():
    with pytest.raises(Ambiguity) as ambiguity:
        changes("Level 2, Strke 4, Luck 3")
    meant, *_, attribute, _counter, _condition = ambiguity.value.choices
    assert changes(meant.value) == {"Level": "2", "Strike": "4 (Might)", "Luck": "3"}
    assert changes(attribute.value) == {"Level": "2", "Strke": "4", "Luck": "3"}


def test_a_mistake_in_a_form_names_its_line():
    with pytest.raises(Refusal, match="Attributes, line 3"):
        editor.build("system", SheetText(attributes="Might 1\n\nLuck x").entries(by_line=True))


def test_removing():
    assert [augment.name for augment in ARMED.without("Strike").augments] == ["Feint", "Thimble"]
    assert ARMED.without("Might").listing()["Might"] == "0"
    with pytest.raises(Refusal, match="Attribute of Pray"):
        sheet(attributes="Faith 1", abilities="Pray 1 (Faith)").without("Faith")


@given(any_sheets())
def test_a_sheet_reads_back_as_itself(original):
    assert editor.build(original.rules, original.typed().entries()) == original


@given(st.text() | st.text('ab 12+-(),"\n.adv'), st.sampled_from(list(games.BLANK)))
def test_any_text_is_refused_or_gives_a_sheet_that_reads_back(text, rules):
    after = games.BLANK[rules]
    with suppress(Refusal):
        after = edited(after, text)
    assert editor.build(rules, after.typed().entries(), replacing=after) == after


@pytest.mark.parametrize(
    ("typed", "cause"), [("Swim 2 (Str)", "isn't an Attribute"), ("Strike 3 Dodge 2 (Agility)", "comma")]
)
def test_set_does_not_guess(typed, cause):
    with pytest.raises(Refusal, match=cause):
        changes(typed)


def test_a_burden_is_cleared_by_the_start_of_its_name():
    laden = sheet("limitless", burdens="Heavy pack 1, Wounded 2")
    assert edited(laden, "heavy 0", "burden").listing() == {"Wounded (burden)": "2"}


WREN = sheet("limitless", attributes="Dex 14, Faith 9", burdens="Wounded 2, Heavy armor 3")
VETERAN = edited(ARMED, "Level 5")


def readings(text, on=VETERAN, hint="sheet"):
    """What each of a question's buttons would change."""
    with pytest.raises(Ambiguity) as ambiguity:
        edited(on, text, hint)
    return [
        dict(edited(on, choice.value, hint).listing().items() - on.listing().items())
        for choice in ambiguity.value.choices
    ]


@pytest.mark.parametrize(
    ("on", "typed", "changed"),
    [
        (
            VETERAN,
            "Level +1, Strike +1, Dueling −1",
            {"Level": "6", "Strike": "4 (Might)", "Dueling": "1 (Might)"},
        ),
        (VETERAN, "Strike +2 (Agility)", {"Strike": "5 (Agility)"}),
        (VETERAN, "Guile -1, Might = -1, Luck += 2", {"Guile": "-1", "Might": "-1", "Luck": "3"}),
        (VETERAN, "Armour+ 2 (Might)", {"Armour+": "2 (Might)"}),
        (VETERAN, "Edge+ +1 (Dueling)", {"Edge+ (Dueling)": "+1"}),
        (WREN, "Dex +1, Wounded +1", {"Dexterity": "15", "Wounded (burden)": "3"}),
        (WREN, "burden 3", {"Burden (burden)": "3"}),
    ],
)
def test_a_sign_changes_a_number_that_can_not_be_negative(on, typed, changed):
    assert changes(typed, on) == changed


@pytest.mark.parametrize(
    ("on", "typed", "hint", "changed"),
    [
        (VETERAN, "Might +1", "sheet", [{"Might": "1"}, {"Might": "3"}]),
        (VETERAN, "luc -1", "sheet", [{"Luck": "-1"}, {"Luck": "0"}]),
        (VETERAN, "Strke 4 (Might)", "sheet", [{"Strike": "4 (Might)"}, {"Strke": "4 (Might)"}]),
        (VETERAN, "Strike+ 1 (Might)", "sheet", [{"Strike": "4 (Might)"}, {"Strike+": "1 (Might)"}]),
        (VETERAN, "Keen +2 (Strike)", "sheet", [{"Keen Edge (Strike)": "+2"}, {"Keen (Strike)": "+2"}]),
        (
            JERRA,
            "Cloak +1 (Agility)",
            "sheet",
            [{"Cloak": "1 (Agility)"}, {"Cloak (Strike)": "+1"}, {"Cloak (Dueling)": "+1"}],
        ),
        (
            WREN,
            "Poisoned 3",
            "sheet",
            [{"Poisoned": "3"}, {"Poisoned (counter)": "3"}, {"Poisoned (burden)": "3"}],
        ),
        (WREN, "Arm 1", "burden", [{"Heavy armor (burden)": "1"}, {"Arm (burden)": "1"}]),
        (WREN, "Wonded -1", "burden", [{"Wounded (burden)": "1"}]),
        (WREN, "Wonded 0", "burden", [{}]),
    ],
)
def test_an_entry_with_two_readings_asks(on, typed, hint, changed):
    assert readings(typed, on, hint) == changed


@pytest.mark.parametrize(
    ("on", "typed", "cause"),
    [
        (VETERAN, "Strike -4", "is 3 and stops at 0"),
        (VETERAN, "HP 14/", "needs a name and a whole number"),
        (VETERAN, "Bite 1d6", "needs a name and a whole number"),
        (WREN, "Wisdom +1", "no Wisdom to change"),
        (WREN, "Cursed 0 (burden)", "no burden named Cursed"),
    ],
)
def test_an_entry_with_no_reading_is_refused(on, typed, cause):
    with pytest.raises(Refusal, match=cause):
        changes(typed, on)


def test_on_a_new_sheet_a_sign_changes_nothing():
    assert sheet(attributes="Level +3", abilities="Strike +3 (Might)").listing()["Level"] == "3"


@pytest.mark.parametrize(
    ("typed", "hint", "changed"),
    [
        ("Action Points 3", "status", {"Action Points (counter)": "3"}),
        ("Action Points 3/3", "sheet", {"Action Points (counter)": "3/3"}),
        ("Combat Advantage 2 Guile", "sheet", {"Combat Advantage": "2 (Guile)"}),
        (
            "Counter 1 (Agility), Riposte +1 (Counter)",
            "sheet",
            {"Counter": "1 (Agility)", "Riposte (Counter)": "+1"},
        ),
        ("Max HP 9, HP 4, - 1 hit points", "status", {"HP (counter)": "3/9"}),
        ("Dazed dis, 2 rounds", "status", {"Dazed (condition)": "dis (2 rounds)"}),
    ],
)
def test_keywords_in_and_around_names(typed, hint, changed):
    assert dict(edited(ARMED, typed, hint).listing().items() - ARMED.listing().items()) == changed


def test_tracking_an_augments_name_asks():
    assert readings("feint adv 2", hint="status") == [
        {"Feint (Dueling)": "adv 2"},
        {"feint (condition)": "adv 2"},
    ]


def test_a_counters_name_stays_a_score_where_it_can_only_be_one():
    made = sheet(attributes='Valor -1, Life 2, "Gold" 3, HP 1, HP 5/8', abilities="Mend 1 (Life)")
    assert ([each.name for each in made.attributes[8:]], len(made.counters)) == (
        ["Valor", "Life", "Gold", "HP"],
        1,
    )
