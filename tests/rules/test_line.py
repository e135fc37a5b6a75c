from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import games, reading
from bot.rules.lines.options import CheckOptions
from bot.rules.refusal import Ambiguity, Refusal
from tests.sheets import ARMED, CHARLIE, JERRA, any_sheets, check, sheet

ODD = sheet(abilities="Fight with Honor 1 (Might), Mk-2 Cannon 2 (Guile), Épée 3 (Agility), Fight 4 (Might)")


@pytest.mark.parametrize(
    ("typed", "on", "read"),
    [
        ("  STRIKE  ", ARMED, "Strike"),
        ("str", ARMED, "Strike"),
        ("strike with lu", ARMED, "Strike with Luck"),
        ("Strike (Luck)", ARMED, "Strike with Luck"),
        ("climbing with agility", ARMED, "Climbing with Agility"),
        ("dueling +1 adv 2 dis", ARMED, "Dueling +1 adv 2 dis"),
        ("dueling+1 adv2 disadv", ARMED, "Dueling +1 adv 2 dis"),
        ("dueling with advantage", ARMED, "Dueling adv"),
        ("adv strike −2 + 1", ARMED, "Strike -1 adv"),
        ("strike adv +2", ARMED, "Strike +2 adv"),
        ("strike without keenedge", ARMED, "Strike without Keen Edge"),
        ("strike without keen and heavy", ARMED, "Strike without Keen Edge without Heavy"),
        ("strike without keen edge, heavy", ARMED, "Strike without Keen Edge without Heavy"),
        ("Strike, vs. 9.", ARMED, "Strike vs 9"),
        ("strike dt9", ARMED, "Strike vs 9"),
        ("strike vs DT 9 +1", ARMED, "Strike +1 vs 9"),
        ("vs hard strike", ARMED, "Strike vs Hard"),
        ("strike vs hard +1", ARMED, "Strike +1 vs Hard"),
        ("strike vs favourable", ARMED, "Strike vs Favorable"),
        ("strike vs standard+4", ARMED, "Strike vs Standard+4"),
        ("strike vs standard – 4", ARMED, "Strike vs Standard-4"),
        ("＋５ vs １２", None, "+5 vs 12"),
        ("might", CHARLIE, "Might"),
        ("hea bla", CHARLIE, "Heavy Blades"),
        ("fight with honor with luck", ODD, "Fight with Honor with Luck"),
        ("fight with luck", ODD, "Fight with Luck"),
        ("mk2 cannon -2", ODD, "Mk-2 Cannon -2"),
        ("roll strike at advantage", ARMED, "Strike adv"),
        ("strike at -2 ignoring keen edge", ARMED, "Strike -2 without Keen Edge"),
        ("strike with my luck vs 9 damage 1d8", ARMED, "Strike with Luck vs 9 then 1d8"),
        ("strike +2 flanking +1 high ground adv", ARMED, "Strike +2 flanking +1 high ground adv"),
        ("sleight of hand with dex", ARMED, "Sleight of hand with Dexterity"),
        ("epee", ODD, "Épée"),
        ("Strike vs 9 [3d6+8 · 98.1%] adv", ARMED, "Strike adv vs 9"),
    ],
)
def test_reads_as(typed, on, read):
    assert str(check(typed, on).line) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("strike vs banana", "“banana” isn't a DT"),
        ("strike vs", "DT is missing"),
        ("strike vs 9 vs 10", "can't place “vs 10”"),
        ("strike +1d4", "Roll that with /roll"),
        ("strike no adv", "can't place"),
        ("secret strike", "doesn't hide a roll"),
        ("strike avd", "can't place"),
        ("strike wiht luck", "can't place"),
        ("strike hard", "can't place"),
        ("strike the orc with advantge", "can't place"),
        ("strike then 1d8 slashing + 2", "can't place"),
        ("strike vs 9.5", "can't place"),
        ("strike, adv, 12", "can't place “12”"),
        ("strike 9", "can't place “9”"),
        ("strike vs +4", "standard\\+4"),
        ("strike adv 9999999", "from 0 to 999"),
        ("strike adv 21", "from -20 to 20"),
        ("strike +1000", "from -999 to 999"),
        ("strike with banana", "isn't an Attribute"),
        ("strike without feint", "isn't an Augment"),
        ("might with luck", "one Attribute"),
        ("vs 12", "Name an Ability"),
        ("", "Name an Ability"),
        ("9" * 5000, "limit is 300"),
    ],
)
def test_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        check(typed, JERRA)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("blades adv vs 9", ["Heavy Blades adv vs 9", "Light Blades adv vs 9"]),
        ("heavy baldes with agility", ["Heavy Blades with Agility", "untrained Heavy baldes with Agility"]),
        ("might vs 12+2", ["Might vs 14", "Might +2 vs 12"]),
        ("might vs hard - 2 adv", ["Might adv vs Hard-2", "Might -2 adv vs Hard"]),
        ("might vs hrad", ["Might vs Hard"]),
    ],
)
def test_a_doubt_offers_whole_lines(typed, readings):
    with pytest.raises(Ambiguity) as ambiguity:
        check(typed, CHARLIE)
    assert [str(check(choice.value, CHARLIE).line) for choice in ambiguity.value.choices] == readings


def test_named_options_say_the_same_as_the_line():
    fields = {"difficulty": "hard +1", "attribute": "luck", "advantage": 2, "disadvantage": 1, "bonus": -1}
    assert check("strike", JERRA, **fields) == check("strike with luck -1 adv 2 dis vs hard+1", JERRA)
    assert check("strike vs 9", JERRA, difficulty="9").dt == 9


@pytest.mark.parametrize(
    "fields",
    [{"difficulty": "10"}, {"attribute": "guile"}, {"advantage": 2}, {"disadvantage": 0}, {"bonus": 2}],
)
def test_an_option_that_conflicts_is_refused(fields):
    with pytest.raises(Refusal, match="disagree"):
        check("strike with luck +1 adv dis vs 9", JERRA, **fields)


def test_a_party_agrees_on_the_attribute_or_asks():
    guile, might = (sheet(abilities=f"Stealth 2 ({name})") for name in ("Guile", "Might"))
    assert reading.read("system", "stea", [guile, JERRA])[0].key_attribute == "Guile"
    assert reading.read("system", "stealth", [guile, might])[0].key_attribute is None
    with pytest.raises(Ambiguity, match="Which Attribute"):
        reading.read("system", "stealth", [guile, might, JERRA])


WORDS = ["strike", "luck", "with", "without", "vs", "adv", "dis", "untrained", "stat", "hard", "keen"]
WORDS += ["then", "d6", "feint", "no", "and", "to", "secret", "3d6", "2", "-1", *"#+(),é剣[\0²İ"]


@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join), st.sampled_from(list(games.BLANK)))
def test_any_text_is_refused_or_reads_back_as_itself(text, rules):
    sheets = [ARMED, sheet("limitless", attributes="Strike 12")]
    with suppress(Refusal):
        reading.read(rules, "strike", sheets, CheckOptions(difficulty=text, attribute=text))
    try:
        line, _ = reading.read(rules, text, sheets)
    except Refusal:
        return
    assert reading.read(rules, str(line), sheets) == (line, "")


@given(any_sheets())
def test_a_suggestions_label_means_its_value(on):
    for name in on.rollable():
        suggested = check(f"{name} +0 vs 7" if on.rules == "system" else name, on)
        assert suggested.title == name
        assert check(f"{name} {suggested.hint}", on).title == name


@pytest.mark.parametrize("on", [ARMED, sheet("limitless", attributes="Strike 9, Dueling 9")])
@pytest.mark.parametrize(
    ("typed", "word"),
    [("dueling maybe feint", "maybe"), ("strike secret door", "door"), ("duelng x", "x")],
)
def test_no_choice_drops_a_word(on, typed, word):
    with pytest.raises(Refusal) as refusal:
        check(typed, on)
    assert [each for each in getattr(refusal.value, "choices", ()) if word not in each.value] == []
