import pytest

from tests.table import JERRA, controls, text_of


async def test_the_sheet_totals_each_ability(table):
    await table.ann.run("character set", entries="Level 6, Strike 4, Keen Edge +1 (Strike), Luck = −2")
    sheet = await table.ann.run("sheet")
    assert sheet.private
    for part in (
        "Level 6 · Standard DT 13",
        "Luck -2",
        "Strike +7 · Rank 4, Might\n↳ Keen Edge +1",
        "Dueling +4",
    ):
        assert part in sheet.text


async def test_sheets_of_the_party_can_be_read_and_shared(table):
    theirs = await table.ann.run("sheet", member=table.ben)
    assert "Stephan" in theirs.text
    assert controls(theirs.last) == []
    assert not (await table.ann.run("sheet", share=True)).private
    assert (await table.ann.run("sheet", member=table.cal)).refused("no active character")


async def test_rolling_from_the_sheet(table):
    sheet = await table.ann.run("sheet")
    await table.restart()
    await table.ann.pick(sheet, "Strike", dice=[3, 4, 2])
    assert table.public[-1].content.endswith("· Strike: Total 14")


async def test_a_name_alone_opens_a_form_that_outlives_a_restart(fresh):
    form = await fresh.ann.run("character create", name="Mira")
    await fresh.restart()
    made = await fresh.ann.submit(form, attributes="Level 3\nMight 2", abilities="Strike 3 (Might)")
    assert "Strike +5" in made.text


async def test_an_ability_without_its_attribute_asks(fresh):
    question = await fresh.ann.run(
        "character create", name="Mira", attributes="Guile 1", abilities="Strike 3"
    )
    assert question.refused("Which Attribute does Strike use?")
    assert "no characters" in (await fresh.ann.run("character list")).text
    assert "Strike +4" in (await fresh.ann.click(question, "Guile")).text


async def test_use_list_rename_and_remove(table):
    await table.ann.run("character create", name="Mira", level=2)
    assert "Mira · The System · active here" in (await table.ann.run("character list")).text
    await table.ann.run("character use", character="jerra")
    assert (await table.ann.run("character rename", name="MIRA")).refused("named Mira")
    await table.ann.run("character rename", name="Jerra the Bold")
    assert "removes Dueling" in (await table.ann.run("character remove", entry="duel")).text
    sheet = await table.ann.run("sheet")
    assert "Jerra the Bold" in sheet.text
    assert "Dueling" not in sheet.text


async def test_no_server_sees_anothers_characters(table):
    away = table.elsewhere(table.ann)
    assert (await away.run("check", what="strike", character="Jerra")).refused("There is no")
    assert await away.suggestions("sheet", "character") == {}
    await away.run("character create", **{**JERRA, "attributes": "Might 9"})
    assert "Might 2" in (await table.ann.run("sheet")).text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("character set", {"entries": "Level 2"}),
        ("character remove", {"entry": "Guile"}),
        ("character rename", {"name": "Fool"}),
        ("character edit", {}),
        ("character retire", {}),
        ("character delete", {}),
        ("character export", {}),
    ],
)
async def test_only_an_owner_or_sysadmin_edits(table, command, options):
    assert (await table.olive.run(command, character="Stephan", **options)).refused("isn't yours")


async def test_an_owner_sees_who_last_changed_the_sheet(table):
    await table.sam.run("character set", entries="Level 2", character="Jerra")
    assert f"Last changed by {table.sam.mention}" in (await table.ann.run("sheet")).text
    assert (await table.sam.run("character delete", character="Jerra")).refused("Only its owner")


async def test_a_mistake_in_the_form_names_its_line_and_keeps_the_typing(table):
    form = await table.ann.run("character edit")
    assert form.boxes["abilities"] == "Strike 3 (Might)\nDueling 2 (Might)"
    mistake = await table.ann.submit(form, abilities="Strike 4 (Might)\nHide two (Guile)")
    assert mistake.refused("Abilities, line 2")
    again = await table.ann.click(mistake, "Fix it")
    assert again.boxes["abilities"] == "Strike 4 (Might)\nHide two (Guile)"
    saved = await table.ann.submit(again, abilities="Strike 4 (Might)\nHide 2 (Guile)")
    assert "Strike 3 (Might) → 4 (Might); removes Dueling; adds Hide 2 (Guile)" in saved.text


async def test_a_form_never_silently_overwrites(table):
    form = await table.ann.run("character edit")
    await table.sam.run("character set", entries="Strike 5", character="Jerra")
    clash = await table.ann.submit(form, attributes=form.boxes["attributes"].replace("Level 1", "Level 2"))
    assert clash.refused("Level 1 → 2; Strike 5 (Might) → 3 (Might)")
    assert "Rank 5" in (await table.ann.run("sheet")).text
    await table.ann.submit(await table.ann.click(clash, "Open my typing"))
    assert "Level 2" in (await table.ann.run("sheet")).text


async def test_the_largest_sheet_is_paged_and_never_cut(table):
    abilities = [f"{'*' * 58} A{number:03}x" for number in range(200)]
    for start in range(0, 200, 25):
        some = abilities[start : start + 25]
        await table.cal.run("character create", name="Big", level=1)
        await table.cal.run("character set", entries=",".join(f"{name} 1 (Might)" for name in some))
        await table.cal.run("character set", entries=",".join(f"{'_' * 60}aug +1 ({name})" for name in some))
    assert (await table.cal.run("character set", entries="One 1 (Might)")).refused("limit is 200")
    assert (await table.cal.run("character edit")).refused("too long for Discord's form")
    page, seen = await table.cal.run("sheet"), ""
    for _ in range(7):
        seen += page.text
        page = await table.cal.click(page, "More")
    shared = await table.cal.run("sheet", share=True)
    assert all(name in seen + page.text and name in shared.text for name in abilities)
    party = await table.sam.run("gm party")
    assert "Page 2 of" in (await table.sam.click(party, "More")).text


async def test_the_limit_on_characters(fresh):
    for number in range(50):
        await fresh.ann.run("character create", name=f"Clone {number}", level=1)
    assert (await fresh.ann.run("character create", name="One more")).refused("limit is 50")


async def test_delete_asks_first_and_undo_brings_it_back(table):
    await table.ann.click(await table.ann.run("character delete", character="Jerra"), "Cancel")
    question = await table.ann.run("character delete", character="Jerra")
    assert "Jerra" in (await table.ann.run("sheet")).text
    await table.ann.click(question, "Delete")
    assert (await table.ann.run("sheet")).refused("no active character")
    assert (await table.ann.press_again(question.last, "Delete")).refused("gone")
    await table.wait_days(29)
    assert "is back" in (await table.ann.run("character undo")).text
    assert "Jerra" in (await table.sam.run("gm party")).text


async def test_undo_walks_back_for_thirty_days(table):
    await table.ann.run("character set", entries="Level 2")
    await table.wait_days(31)
    await table.ann.run("character set", entries="Level 3")
    await table.sam.run("character rename", name="Fool", character="Jerra")
    assert "Name Fool → Jerra" in (await table.ann.run("character undo")).text
    assert "Level 3 → 2" in (await table.ann.run("character undo", character="Jerra")).text
    assert (await table.ann.run("character undo")).refused("nothing to undo")


async def test_undo_does_not_make_two_of_one_name(table):
    await table.ann.click(await table.ann.run("character delete", character="Jerra"), "Delete")
    await table.ann.run("character create", **JERRA)
    question = await table.ann.run("character undo", character="Jerra")
    assert (await table.ann.click(question, "Jerra D’cor (deleted)")).refused("already has a character named")


async def test_a_given_npc_joins_the_party_without_its_past(table):
    await table.sam.run("character rename", name="Friendly Guide", character="Gorbag")
    assert not (await table.sam.run("character give", character="Friendly", member=table.cal)).private
    assert "Friendly Guide" in (await table.cal.run("check", what="perception")).text
    assert (await table.cal.run("character undo")).refused("nothing to undo")
    assert "no NPCs" in (await table.sam.run("gm npc list")).text


async def test_retiring_leaves_the_party_and_keeps_the_sheet(table):
    await table.sam.run("character retire", character="Stephan")
    assert "Stephan" not in (await table.sam.run("gm party")).text
    assert "Stephan" in (await table.ben.run("sheet")).text


async def test_npcs_have_the_usual_commands(table):
    await table.sam.run("gm npc set", entries="Intellect 3", character="gor")
    assert "Perception +4" in (await table.sam.run("gm npc sheet", character="gor")).text
    assert not (await table.sam.run("check", what="perception", character="Gorbag")).private
    assert (await table.sam.run("gm npc delete", character="Jerra")).refused("There is no")
    await table.sam.click(await table.sam.run("gm npc delete", character="gor"), "Delete")
    assert "is back" in (await table.sam.run("character undo")).text


async def test_players_never_learn_of_an_npc(table):
    real, unreal = [(await table.ann.run("sheet", character=name)).text for name in ("Gorbag", "Shagrat")]
    assert real.replace("Gorbag", "Shagrat") == unreal
    assert "is made" in (await table.cal.run("character create", name="Gorbag", level=1)).text
    question = await table.sam.run("gm check", what="might", character="Gorbag")
    assert question.refused("Gorbag (player) or Gorbag (NPC)")
    assert (
        "+1 Perception" in (await table.sam.run("gm check", what="perception", character="Gorbag (NPC)")).text
    )


async def test_undo_stops_at_a_characters_making(table):
    await table.ann.run("character set", entries="Level 3")
    await table.ann.run("character create", name="Oops", level=1)
    assert (await table.ann.run("character undo")).refused("Oops has not changed")
    assert "Level 3 → 1" in (await table.ann.run("character undo", character="Jerra")).text


async def test_a_bare_undo_never_reaches_past_the_last_thing_done(table):
    await table.ann.run("character create", name="Spare", level=1)
    await table.ann.run("character use", character="Jerra")
    await table.ann.run("character set", entries="Level 2")
    (file,) = (await (await table.ann.run("character export")).files()).items()
    await table.ann.click(await table.ann.run("character import", file=file), "Import")
    assert (await table.ann.run("character undo")).refused("left the sheets as they were")
    await table.ann.run("character give", character="Spare", member=table.cal)
    assert (await table.ann.run("character undo")).refused("gave a character away")
    assert "Level 2 → 1" in (await table.ann.run("character undo", character="Jerra")).text


async def test_undoing_a_change_that_was_changed_again_undoes_no_other(table):
    await table.sam.run("gm npc set", entries="Level 4", character="Gorbag")
    await table.sam.run("character set", entries="Level 2", character="Jerra")
    await table.ann.run("character set", entries="Level 3")
    assert (await table.sam.run("character undo")).refused("changed again")
    await table.sam.run("character undo", character="Jerra")
    assert "undid the last change to Jerra" in text_of(table.ann.dms[-1])


async def test_a_sign_on_an_attribute_asks(table):
    question = await table.ann.run("character set", entries="Level +1, Luck -1")
    assert "Level 1 → 2; Luck 2 → 1" in (await table.ann.click(question, "Change by -1, to 1")).text


async def test_the_forms_level(table):
    async def saved(level):
        form = await table.ben.run("character edit")
        return await table.ben.submit(form, attributes=form.boxes["attributes"].replace("Level 12", level))

    assert "Nothing changed" in (await saved("")).text
    assert (await saved("Level: six")).refused("needs a name and a whole number")
    assert "Level 12 → 13" in (await saved("Level +1")).text
