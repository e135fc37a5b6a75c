"""Answering a call in one's own way, and redoing a roll."""

from tests.commands.test_calls import board
from tests.table import controls, text_of


async def roll_with(person, table, dice=(), **typed):
    return await person.submit(await person.click(board(table), "Roll with…"), dice, **typed)


async def test_a_player_adds_words_to_a_call(table):
    await table.ann.run("character set", entries="Action Feint adv (Dueling)")
    await table.sam.run("gm call", what="dueling vs 12; agility vs 9")
    for words, cause in (
        ("vs 3", "SysAdmin has set"),
        ("strike", "can't be added"),
        ("with guile", "can't be added"),
    ):
        assert (await roll_with(table.ann, table, approach=["0"], words=words)).refused(cause)
    await roll_with(table.ann, table, [1, 4, 4, 4], approach=["0"], words="feint +1")
    assert "~~1~~ 4 4 4 +5 = 17 vs 12 · Advantage 1 (Feint) · “feint +1”" in text_of(board(table))
    assert (await table.ann.click(board(table), "Roll with…")).refused("no second try")


async def test_a_call_can_forbid_luck(table):
    await table.sam.run("gm call", what="agility no luck vs 9")
    assert (await roll_with(table.ann, table, words="with luck")).refused("Luck isn't allowed")
    await table.sam.run("gm call", what="agility vs 9")
    assert (
        "Luck (Untrained) · ~~3~~ 2 ~~4~~ 6 1 +2"
        in (await roll_with(table.ann, table, words="with luck")).text
    )


async def test_the_sysadmin_chooses_an_absent_players_approach(limitless):
    await limitless.sam.run("gm call", what="agility; endurance")
    form = await limitless.sam.click(board(limitless), "Roll with…")
    (brom,) = (
        each["value"]
        for each in form.form["components"][0]["component"]["options"]
        if each["label"] == "Brom"
    )
    await limitless.sam.submit(form, [3, 4], whose=[brom], approach=["1"])
    assert "Brom: Success\n↳ Endurance 15 · 3 4 vs 1 · Intensity 4 · rolled by the SysAdmin" in text_of(
        board(limitless)
    )


async def test_different_players_get_different_checks(table):
    await table.cal.run("character create", name="Charlie", level=1)
    await table.olive.run("character create", name="Olivia", level=1)
    await table.sam.run("gm call", what="Jerra, Stephan: agility vs 3; Charlie: dexterity")
    assert "Olivia" not in text_of(board(table))
    assert (await table.ann.click(board(table), "Charlie: Dexterity")).refused("called to roll Agility vs 3")
    await table.sam.click(board(table), "Roll for the rest")
    assert [text_of(board(table)).count(f"↳ {name}") for name in ("Agility", "Dexterity")] == [2, 1]

    question = await table.sam.run("gm call", what="Jerra: agility; might vs: 9")
    await table.sam.click(question, "For the others")
    assert controls(board(table))[1]["label"] == "Charlie, Olivia, Stephan: Might vs 9"
    assert (await table.sam.run("gm call", what="Bob: climbing with might")).refused("no “Bob”")


async def test_a_redo_voids_the_roll_in_public_and_keeps_both(table):
    card = await table.ann.run("check", [6, 6, 6, 3, 3, 4], what="strike with luck dis 3 vs 14 then d6")
    await table.sam.submit(await table.sam.amend(card.last), [1, 2, 3, 4, 5, 6], redo="strike dis 3")
    void, new, notice = map(text_of, table.public[-3:])
    assert ("Strike: Void" in void, "Sam made it void" in void, "Then" in void) == (True, True, False)
    assert ("Failure by 3" in new, "Sam redid your roll" in notice) == (True, True)
    entries = await (await table.ben.run("history", format="json")).json()
    assert [(each["check"], each["outcome"]) for each in entries] == [
        ("Strike with Luck dis 3 vs 14 then 1d6", "Void"),
        ("Strike dis 3 vs 14 then 1d6", "Failure"),
    ]
    assert (await table.sam.amend(card.last)).refused("is void")


async def test_a_redo_on_a_call_keeps_its_difficulty_hidden(table):
    await table.sam.run("gm call", what="might vs 873", hide_difficulty=True)
    await table.sam.click(board(table), "Roll for the rest")
    await table.sam.submit(
        await table.sam.amend(board(table)), [1, 1, 1], whose=["Jerra D’cor"], redo="guile"
    )
    assert "Jerra D’cor: Failure\n↳ Guile (Untrained) · 1 1 1 = 3 · redone" in text_of(board(table))
    assert "Jerra D’cor: Void" in (history := (await table.ann.run("history")).text)
    assert "vs 873" not in history + text_of(board(table))


async def test_a_hidden_rolls_redo_stays_hidden(table):
    await table.ann.run("check", what="strike with luck vs 9", audience="blind")
    before = table.ann.seen
    redone = await table.sam.submit(
        await table.sam.click(table.sam.dms[-1], "Amend"), in_dm=True, redo="strike"
    )
    assert ("Void" in redone.text, "A redo" in redone.text, table.ann.seen, table.ann.dms) == (
        True,
        True,
        before,
        [],
    )


async def test_a_contests_other_side_keeps_its_dice(table):
    card = await table.sam.run(
        "gm contest", [3] * 6, what="luck", against="+0", character="Stephan", open=True
    )
    await table.sam.submit(await table.sam.amend(card.last), [4] * 3, whose=["Stephan"], redo="guile")
    assert "prevails against Opponent, 14 to 9" in text_of(table.public[-2])
    assert "9 d6 faces" in (await table.ann.run("stats")).text
