"""From the bot's arrival to a first roll, and a sheet's notes."""

from simcord.backend import serializers

from tests.commands.test_fights import press_next, turn
from tests.commands.test_secrecy import all_that_reached
from tests.table import controls, text_of


async def join(table):
    """The server arrives as it does when the bot is invited, with its channels."""
    backend = table.env.backend
    server = serializers.guild_create_payload(backend, backend.get_guild(table.guild.id))
    del server["unavailable"]  # which would mean the end of an outage
    backend.emit("GUILD_CREATE", server)
    await table.env.settle()


def examples_in(form):
    boxes = (each["component"] for each in form.form["components"])
    return {box["custom_id"]: box["placeholder"] for box in boxes}


async def test_a_table_and_a_first_roll_with_no_command_typed(fresh):
    for _ in range(2):
        await join(fresh)
    (welcome,) = fresh.public
    assert (await fresh.ann.click(welcome, "Run a game")).refused("Manage Server")
    question = await fresh.sam.click(welcome, "Run a game")
    late = await fresh.olive.click(welcome, "Run a game")
    await fresh.sam.click(question, "The System")
    assert f"SysAdmins: {fresh.sam.mention}" in text_of(fresh.public[-1])
    assert (await fresh.olive.click(late, "LIMITLESS")).refused("has its SysAdmin already")

    form = await fresh.ann.click(fresh.public[-1], "Make a character")
    assert set(form.boxes.values()) == {""}
    made = await fresh.ann.submit(form, **examples_in(form))
    assert all(part in made.text for part in ("Evasion 9", "HP 10/10", "then 1d8+2", "Class: Mage"))
    await fresh.ann.click(made, "Roll Strike", [3, 3, 3, 4])
    assert "Mira · Strike: Total 15" in text_of(fresh.public[-1])


async def test_the_limitless_forms_examples_make_a_sheet(limitless):
    form = await limitless.cal.click(limitless.public[0], "Make a character")
    assert "Roll Agility" in (await limitless.cal.submit(form, **examples_in(form))).text


async def test_a_server_that_the_bot_has_been_in_is_not_welcomed(fresh):
    fresh.env.backend.emit("GUILD_DELETE", {"id": str(fresh.guild.id)})
    await fresh.env.settle()
    await join(fresh)
    await fresh.restart()
    assert fresh.public == []


async def test_a_refusal_carries_its_next_step(fresh):
    assert controls((await fresh.ann.run("gm check", what="might")).last) == []
    question = await fresh.sam.click(await fresh.sam.run("gm check", what="might"), "Run a game")
    await fresh.sam.click(question, "The System")
    for command, options in (("check", {"what": "strike"}), ("sheet", {})):
        assert (await fresh.ann.click(await fresh.ann.run(command, **options), "Make a character")).form


async def test_a_form_takes_a_pasted_sheet_and_asks_with_buttons(table):
    pasted = "Name: Mira\nClass Mage\nMight: 2\nHit Points 10 (3d6)\nStrike 3 (Might)\n"
    pasted += "Actions:\nFeint adv (Strike)"
    form = await table.cal.run("character create", name="Mira")
    question = await table.cal.submit(form, attributes=pasted, abilities="Hide 2")
    made = await table.cal.click(question, "Agility")
    for part in ("Hit Points 10/10", "Strike +5", "Action: Feint adv", "Rank 2, Agility", "📝 Class: Mage"):
        assert part in made.text
    form = await table.cal.run("character edit")
    changed = await table.cal.submit(form, attributes=form.boxes["attributes"] + "\nagi 3", notes="Owes Vex")
    assert "Agility 0 → 3; removes Note “Class: Mage”; adds Note “Owes Vex”" in changed.text


async def test_a_pasted_import_asks_which_game(table):
    assert (await table.ann.run("gm import")).refused("Only a SysAdmin")
    preview = await table.sam.submit(await table.sam.run("gm import"), text="Name\tSTR\tHP\nRat\t8\t7")
    assert "Rat (The System, NPC)" in preview.text
    preview = await table.sam.click(preview, "Read it as LIMITLESS")
    assert "can't be in its party or fights" in preview.text
    await table.sam.click(await table.sam.click(preview, "Read it as The System"), "Import")
    assert "Strength 8" in (await table.sam.run("sheet", character="Rat")).text


async def test_notes_are_for_the_owner_and_the_sysadmins(table):
    await table.ann.run("character set", entries="Class: Xyzzy, Gear: rope, a torch, Might 3")
    assert "📝 Class: Xyzzy\n📝 Gear: rope, a torch" in (await table.sam.run("sheet", character="Jerra")).text
    await table.ann.run("track", entries="HP 5, Note: the word, xyzzy 4 # xyzzy")
    await table.ann.run("sheet", share=True)
    assert "Might 3" in (await table.ben.run("sheet", character="Jerra")).text
    assert "xyzzy" not in all_that_reached(table.ben).lower()
    assert (await table.ann.run("character set", entries="Note: " + "a" * 2000)).refused("2,000")

    for format_ in ("json", "csv"):
        (file,) = (await (await table.ann.run("character export", format=format_)).files()).items()
        assert "1 unchanged" in (await table.ann.run("character import", file=file)).text
        assert "Note “the word, xyzzy 4 # xyzzy”" in (await table.ben.run("character import", file=file)).text
    await table.ann.run("character remove", entry="class")
    assert "Class" not in (await table.ann.run("sheet")).text
    await table.ann.run("character undo")
    assert "Class" in (await table.ann.run("sheet")).text


async def test_an_npcs_notes_show_in_manage_on_its_turn_and_are_not_given_unasked(fight):
    await fight.sam.run("gm npc set", entries="Note: flees at half HP, or if hit for 5", character="Gorbag")
    assert "flees" not in (await fight.sam.click(turn(fight), "Manage")).text
    await press_next(fight)
    assert (
        "Gorbag 1: flees at half HP, or if hit for 5" in (await fight.sam.click(turn(fight), "Manage")).text
    )
    question = await fight.sam.run("character give", character="Gorbag", member=fight.cal)
    await fight.sam.click(question, "Erase the notes")
    assert "Gorbag" in (await fight.cal.run("sheet")).text
    assert "flees" not in all_that_reached(fight.cal)
