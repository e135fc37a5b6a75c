from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import games
from bot.rules.entries import Typed, read_entries
from bot.rules.refusal import Doubt, Refusal
from tests.sheets import ARMED, JERRA, any_sheets, sheet


def changes(text, on=ARMED):
    after = games.edit(on, read_entries(text)).listing()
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
        ({"abilities": "Strike 3 (Might) Dueling 2 (Might)"}, "Put a comma"),
        ({"abilities": "Strike 3 Dodge 2 (Agility)"}, "Put a comma"),
        ({"abilities": "Area 51 Lore 2 (Intellect)"}, "in quotes"),
        ({"abilities": "Might 3 (Might)"}, "can't also be an Ability"),
        ({"abilities": "x" * 65 + " 1 (Might)"}, "limit is 64"),
        ({"abilities": ",".join(f"A{n}x 1 (Might)" for n in range(201))}, "limit is 200"),
        ({"attributes": "Might 2 Luck 1"}, "Put a comma"),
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
    with pytest.raises(Doubt) as doubt:
        changes("Level 2, Strke 4, Luck 3")
    meant, *_, attribute = doubt.value.choices
    assert changes(meant.value) == {"Level": "2", "Strike": "4 (Might)", "Luck": "3"}
    assert changes(attribute.value) == {"Level": "2", "Strke": "4", "Luck": "3"}


def test_a_mistake_in_a_form_names_its_line():
    with pytest.raises(Refusal, match="Attributes, line 3"):
        games.edit(JERRA, Typed(attributes="Might 1\n\nLuck x").entries(by_line=True))


def test_removing():
    assert [augment.name for augment in ARMED.without("Strike").augments] == ["Feint", "Thimble"]
    assert ARMED.without("Might").listing()["Might"] == "0"
    with pytest.raises(Refusal, match="Attribute of Pray"):
        sheet(attributes="Faith 1", abilities="Pray 1 (Faith)").without("Faith")


@given(any_sheets())
def test_a_sheet_reads_back_as_itself(original):
    assert games.edit(games.BLANK[original.rules], original.typed().entries()) == original


@given(st.text() | st.text('ab 12+-(),"\n.adv'), st.sampled_from(list(games.BLANK)))
def test_any_text_is_refused_or_gives_a_sheet_that_reads_back(text, rules):
    edited = games.BLANK[rules]
    with suppress(Refusal):
        edited = games.edit(edited, read_entries(text))
    assert games.edit(games.BLANK[rules], edited.typed().entries()) == edited


@pytest.mark.parametrize(
    ("typed", "cause"), [("Swim 2 (Str)", "isn't an Attribute"), ("Strike 3 Dodge 2 (Agility)", "comma")]
)
def test_set_does_not_guess(typed, cause):
    with pytest.raises(Refusal, match=cause):
        changes(typed)


def test_a_burden_is_cleared_by_the_start_of_its_name():
    laden = sheet("limitless", burdens="Heavy pack 1, Wounded 2")
    assert games.edit(laden, read_entries("heavy 0", "burdens")).listing() == {"Wounded (burden)": "2"}
