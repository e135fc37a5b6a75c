import re

import discord

from tests.commands.test_calls import board
from tests.table import controls, text_of


async def test_the_dice_stay_and_the_card_is_judged_again(table):
    card = await table.ann.run("check", [3, 4, 2], what="strike vs 16")
    assert (await table.olive.amend(card.last)).refused("Only a SysAdmin")
    form = await table.sam.amend(card.last)
    assert list(form.boxes) == ["bonus", "difficulty", "redo"]
    assert (await table.sam.submit(form, bonus="+1", difficulty="15")).private
    shown = text_of(table.public[-2])
    assert table.public[-1].content.startswith(f"✏️ {table.ann.mention} Sam amended your roll.")
    for part in (
        "Success, exactly",
        "3 4 2 = 9",
        "Amended by Sam: bonus +1, DT 16 → DT 15. It was: Failure by 2.",
    ):
        assert part in shown
    (entry,) = await (await table.ann.run("history", format="json")).json()
    assert (entry["outcome"], entry["amended_from"][0]["outcome"], table.dice.rolled) == (
        "Success",
        "Failure",
        3,
    )


async def test_bad_amendments_change_nothing(table):
    card = await table.ann.run("check", what="strike vs 16")
    for typed, cause in (
        ({}, "Nothing was amended"),
        ({"bonus": "two"}, "isn't a bonus"),
        ({"difficulty": "x"}, "DT"),
    ):
        assert (await table.sam.submit(await table.sam.run("gm amend"), **typed)).refused(cause)
    assert text_of(table.public[-1]) == card.text
    assert (await table.sam.amend(table.public[0])).refused("isn't a roll")


async def test_limitless_keeps_the_burden_of_the_time(limitless):
    await limitless.ann.run("character burden", entries="Wounded 2")
    card = await limitless.ann.run("check", [5, 6], what="agility vs 8")
    await limitless.ann.run("character burden", entries="Wounded 0")
    await limitless.sam.submit(
        await limitless.sam.run("gm amend", message=card.last.jump_url), difficulty="4"
    )
    assert "Partial Success" in limitless.public[-2].content


async def test_a_contests_opponent_and_free_dice_take_a_bonus(table):
    card = await table.sam.run("gm contest", [3] * 6, what="+1", against="+0", open=True)
    await table.sam.submit(await table.sam.amend(card.last), whose=["Opponent"], bonus="2")
    assert "Opponent wins, 11 to 10" in text_of(table.public[-1])
    card = await table.ann.run("roll", [4], dice="d6")
    await table.sam.submit(await table.sam.amend(card.last), bonus="−1")
    assert "1d6-1: Total 3" in text_of(table.public[-2])


async def test_amending_a_hidden_roll_keeps_it_hidden(table):
    before = table.public
    card = await table.sam.run("gm check", [4] * 6, what="intellect vs 20")
    amended = await table.sam.submit(
        await table.sam.click(card, "Amend"), whose=["Everyone"], difficulty="13"
    )
    assert "2 of 2 succeeded" in amended.text
    assert table.public == before


async def test_amending_on_a_board_keeps_its_difficulty_hidden(table):
    await table.sam.run("gm call", what="might vs 97", hide_difficulty=True)
    for player in (table.ann, table.ben):
        await player.click(board(table), "Roll Might", [3, 3, 3])
    await table.sam.submit(await table.sam.amend(board(table)), whose=["Stephan"], difficulty="-43")
    assert "Stephan: Success" in text_of(board(table))
    public = re.sub(r"\d{15,}", "ID", "".join(map(text_of, table.public[1:])))
    assert ("Sam amended" in public, "97" in public, "43" in public) == (True, False, False)


async def test_a_card_that_can_not_be_edited_is_posted_again(table):
    card = await table.ann.run("check", what="strike")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    amended = await table.sam.submit(await table.sam.amend(card.last), bonus="1")
    assert "I couldn't update a message" in amended.text
    assert ["Amended by Sam" in text_of(each) for each in table.public[-2:]] == [False, True]


async def test_a_calls_difficulty_is_corrected_for_all_who_take_that_approach(table):
    await table.cal.run("character create", name="Mira", level=1)
    await table.sam.run("gm call", what="guile vs 19; might vs 19")
    await table.ann.click(board(table), "Guile vs 19", [4, 4, 4])
    await table.ben.click(board(table), "Guile vs 19", [4, 4, 4])
    await table.sam.submit(
        await table.sam.amend(board(table)), whose=["Everyone taking approach 1"], difficulty="9"
    )
    await table.cal.click(board(table), "Guile vs 9", [4, 4, 4])
    assert text_of(board(table)).count("Success") == 3
    assert "Might vs 19" in text_of(board(table))


async def test_the_command_takes_this_threads_roll_and_names_it(table):
    first, second = table.thread_in(table.channel), table.thread_in(table.channel)
    await table.ann.at(first).run("check", what="strike")
    await table.ben.at(second).run("check", what="guile")
    form = await table.sam.at(first).run("gm amend")
    assert form.form["title"] == "Amend Jerra D’cor’s Strike"
    await table.sam.submit(form, bonus="1")
    assert ["Amended" in text_of(each.history()[0]) for each in (first, second)] == [True, False]
    assert (await table.sam.run("gm amend")).refused("in this channel")


async def test_one_answers_difficulty_is_that_answers_alone(table):
    await table.sam.run("gm call", what="guile vs 19")
    own_card = await table.ann.click(board(table), "Roll Guile vs 19", [4, 4, 4])
    await table.ben.click(board(table), "Roll Guile vs 19", [4, 4, 4])
    await table.sam.submit(await table.sam.amend(board(table)), whose=["Jerra D’cor"], difficulty="9")
    shown = text_of(board(table))
    assert [part in shown for part in ("vs 19\n", "D’cor: Success", "Stephan: Failure")] == [True] * 3
    (copy,) = (message for message in table.ann.seen if message.id == own_card.last.id)
    assert "Success by 3" in text_of(copy)
    assert [each.id for each in table.public[-1].mentions] == [table.ann.id]


async def test_an_approach_can_be_amended_before_anyone_takes_it(table):
    await table.sam.run("gm call", what="guile vs 19; might vs 19")
    form = await table.sam.run("gm amend")
    await table.sam.submit(form, whose=["Everyone taking approach 2"], difficulty="9")
    assert [each["label"] for each in controls(board(table))][:2] == ["Guile vs 19", "Might vs 9"]


async def test_every_copy_of_a_private_and_revealed_roll_agrees(table):
    await table.sam.run("table sysadmin add", member=table.cal)
    await table.ann.run("check", [3, 3, 3], what="might vs 14", audience="private")
    await table.sam.submit(await table.sam.click(table.sam.dms[-1], "Amend"), in_dm=True, bonus="+3")
    assert "amended your private roll" in table.ann.dms[-1].content
    await table.cal.click(table.cal.dms[-1], "Reveal")
    await table.sam.submit(await table.sam.amend(table.public[-1]), bonus="+1")
    _sheet, *cards = [
        each for each in (*table.ann.seen, *table.ann.dms, *table.sam.dms, *table.cal.dms) if each.embeds
    ]
    assert ["· Might (Untrained): Success by 1" in each.content for each in cards] == [True] * 5
    assert [each["label"] for each in controls(table.sam.dms[-1])] == ["Tell", "Amend"]


async def test_a_blind_roller_never_hears_of_an_amendment(table):
    await table.ann.run("check", what="might vs 14", audience="blind")
    before = table.ann.seen
    await table.sam.submit(await table.sam.click(table.sam.dms[-1], "Amend"), in_dm=True, bonus="+3")
    assert (table.ann.seen, table.ann.dms) == (before, [])


async def test_one_member_of_a_party_roll_changes_one_row(table):
    card = await table.sam.run("gm check", [4] * 6, what="intellect vs 15")
    card = await table.sam.submit(await table.sam.click(card, "Amend"), whose=["Jerra D’cor"], bonus="2")
    assert "✅ Jerra D’cor and Stephan · Intellect vs 15: 2 of 2 succeeded" in card.text
    card = await table.sam.submit(await table.sam.click(card, "Amend"), whose=["Everyone"], difficulty="16")
    assert "🟡 Jerra D’cor and Stephan · Intellect vs 16: 1 of 2 succeeded" in card.text


async def test_a_message_with_a_link_button_is_refused(table):
    view = discord.ui.View().add_item(discord.ui.Button(label="Wiki", url="https://example.com"))
    posted = table.env.backend.create_message(
        table.channel.id, table.ann.id, "x", components=view.to_components()
    )
    (message,) = (each for each in table.public if each.id == posted.id)
    assert (await table.sam.amend(message)).refused("isn't a roll")
