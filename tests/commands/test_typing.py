"""Lines, dice and sheets as people type them."""

import pytest

from tests.table import text_of


async def test_a_remark_becomes_the_note_and_a_label_names_its_bonus(table):
    card = await table.ann.run(
        "check", (3, 4, 2), what="strike +2 flanking, hacking with my sword vs 9", note="again"
    )
    assert "+2 Might · +3 Strike · +2 flanking" in card.text
    assert "“again · hacking with my sword”" in card.text
    assert "Total 16" in card.text


@pytest.mark.parametrize(
    ("command", "typed"), [("check", {"what": "strike secret"}), ("roll", {"dice": "d20 gm"})]
)
async def test_a_word_for_an_audience_asks_who_sees_it(table, command, typed):
    before = table.ben.seen
    question = await table.ann.run(command, **typed)
    assert question.refused("doesn't hide a roll")
    assert table.dice.rolled == 0
    assert "Only the SysAdmin sees" in (await table.ann.click(question, "SysAdmin only")).text
    assert table.ben.seen == before
    assert len(table.sam.dms) == 1


async def test_a_sysadmins_remark_stays_as_secret_as_their_note(table):
    card = await table.sam.run("gm check", what="intellect vs 14 # the duke is lying")
    assert "the duke is lying" in card.text
    await table.sam.click(card, "Reveal")
    assert (await table.sam.run("gm call", what="might # the duke is lying")).refused("as the prompt?")
    exported = await (await table.ann.run("history", format="json")).json()
    assert exported
    assert "duke" not in str([exported, *map(text_of, table.ann.seen)])


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("strike a", "Strike adv"),
        ("strike wit", "Strike with Luck"),
        ("strike v", "Strike vs "),
        ("strike with l", "Strike with Luck"),
        ("strike vs ha", "Strike vs Hard"),
        ("Strike", "Strike"),
        ("strike, at the orc", "Strike # at the orc"),
    ],
)
async def test_a_suggestion_finishes_the_word(table, typed, first):
    await table.ann.run("character set", entries='"Power Strike" 1 (Might)')
    offered, *_ = (await table.ann.suggestions("check", "what", typed)).values()
    assert offered == first or (first.endswith(" ") and offered.startswith(first))


async def test_repeats_give_a_total_each_in_private_too(table):
    for audience in ("everyone", "private"):
        card = await table.ann.run("roll", (1, 2, 3, 6, 6, 5), dice="2x 3d6d1 stats", audience=audience)
        assert "2x 3d6dl1: 5, 12" in card.text
    assert [each["total"] for each in await (await table.ann.run("history", format="json")).json()] == [5, 12]


async def test_arithmetic_shows_its_working(table):
    assert (
        "Total 4\n2 4\n(6+3)/2, rounded down" in (await table.ann.run("roll", (2, 4), dice="(2d6+3)/2")).text
    )


async def test_a_sheet_needs_no_commas_or_brackets(fresh):
    stats = await fresh.ann.run(
        "character create", name="A", rules="limitless", attributes="STR 15 (+2) AGI 14 DEX: 10"
    )
    assert "Strength 15 · Agility 14 · Dexterity 10" in stats.text
    await fresh.ann.run("character create", name="B", abilities="Strike 3 (Might) Dodge 2 (Agi)")
    changed = await fresh.ann.run("character set", entries="Mighty Blow 3 Might, Heavy +1 Mighty Blow")
    assert "adds Mighty Blow 3 (Might); adds Heavy (Mighty Blow) +1" in changed.text


async def test_character_takes_several_names_or_the_party(table):
    await table.cal.run("character create", name="Charlie", level=2)
    rolled = await table.sam.run("gm check", what="might", character="Jerra, Gorbag")
    assert [name in rolled.text for name in ("Jerra", "Gorbag", "Stephan")] == [True, True, False]
    levelled = await table.sam.run("character set", entries="Level +1", character="party")
    assert all(change in levelled.text for change in ("1 → 2", "12 → 13", "2 → 3"))
    assert (await table.sam.run("character undo")).text.count("→") == 3
    assert (await table.ann.run("character set", entries="Level +1", character="party")).refused(
        "isn't yours"
    )
    assert (await table.sam.run("character set", entries="Level -1", character="Charlie, Jerra")).refused(
        "Jerra"
    )
    assert "Level 2" in (await table.cal.run("sheet")).text


async def test_a_topic_by_another_name(table):
    assert "The Standard DT is" in (await table.ann.run("rules", topic="dt")).text


async def test_a_player_cannot_import_one_name_twice(table):
    answer = await table.ann.run("character import", file=("two.csv", b"Name,Might\nA,1\na,2"))
    assert answer.refused("given twice")


async def test_the_preview_leaves_columns_out(table):
    roster = b"Monster,Might,CR,Init,Speed\nImp,1,1/4,2,30\nImp,2,2,-1,25"
    preview = await table.sam.run("gm import", file=("roster.csv", roster))
    assert "Left out: Row 2, column C (CR): “1/4” isn't a whole number." in preview.text
    await table.sam.click(await table.sam.pick(preview, "Speed"), "Import")
    sheet = (await table.sam.run("sheet", character="Imp (2)")).text
    assert "Init -1" in sheet
    assert "Speed" not in sheet
