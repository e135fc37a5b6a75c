"""Silent and blind rolls, and what a SysAdmin does with them."""

import pytest

from tests.table import controls, text_of


async def test_a_silent_check_leaves_no_trace(table):
    before = table.ann.seen
    card = await table.sam.run("gm check", [6, 6, 2], what="intellect vs 14", character="Jerra")
    assert card.private
    assert "Success by 1" in card.text
    assert (table.ann.seen, table.ann.dms) == (before, [])
    assert "Success by 1" in (await table.sam.run("gm log")).text


async def test_delivery_by_direct_message(table):
    receipt = await table.sam.run(
        "gm check", [6, 6, 2], what="intellect vs 14", character="Jerra", deliver="dm"
    )
    assert "Success" not in receipt.text
    assert "Success by 1" in text_of(table.sam.dms[-1])


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (403, 50278), (400, 40003)])
async def test_with_closed_dms_it_comes_privately(table, status, code):
    table.sam.close_dms(status, code)
    card = await table.sam.run("gm check", [6, 6, 2], what="intellect vs 14", character="Jerra", deliver="dm")
    assert card.private
    assert ("Success by 1" in card.text, table.dice.rolled) == (True, 3)


async def test_the_whole_party_rolls_in_one_list(table):
    card = await table.sam.run("gm check", [4, 4, 4] * 2, what="perc vs 14")
    assert "Perception vs 14: 1 of 2 succeeded" in card.text
    assert "Jerra D’cor: Failure by 1\n↳ Untrained · 4 4 4 +1 = 13" in card.text
    assert "Stephan: Success by 4" in card.text


async def test_the_party_is_asked_about_when_sheets_disagree(table):
    await table.cal.run("character create", name="Mira", abilities="Perception 1 (Guile)")
    question = await table.sam.run("gm check", what="perception vs 14")
    assert question.refused("Which Attribute?")
    assert table.dice.rolled == 0
    assert "+2 = 5" in (await table.sam.click(question, "Might", [1] * 9)).text


async def test_a_limitless_party_names_who_lacks_the_stat(limitless):
    card = await limitless.sam.run("gm check", [5, 19], what="wisdom vs 5")
    assert "Wren: Partial Success" in card.text
    assert "Brom: not rolled. The sheet has no Wisdom" in card.text


@pytest.mark.parametrize(
    ("command", "options"), [("check", {"what": "might vs 9"}), ("roll", {"dice": "3d6"})]
)
async def test_a_blind_receipt_is_the_same_for_a_3_and_an_18(table, command, options):
    low, high = [await table.ann.run(command, [face] * 3, audience="blind", **options) for face in (1, 6)]
    assert low.private
    assert [(m.content, m.embeds[0].to_dict(), controls(m)) for m in low.messages] == [
        (m.content, m.embeds[0].to_dict(), controls(m)) for m in high.messages
    ]
    assert ["1 1 1" in text_of(table.sam.dms[0]), table.channel.mention in table.sam.dms[1].content] == [
        True,
        True,
    ]
    assert len((await table.sam.run("gm log")).messages) == 1


async def test_me_and_the_sysadmin(table):
    before = table.public
    card = await table.ann.run("check", [6, 6, 6], what="might vs 9", audience="private")
    assert (card.private, [each["label"] for each in controls(card.last)], table.public) == (
        True,
        ["Again"],
        before,
    )
    assert "Success by 11" in card.text
    assert "Success by 11" in text_of(table.sam.dms[-1])


async def test_an_undelivered_roll_waits_for_each_sysadmin_that_it_missed(table):
    await table.sam.run("table sysadmin add", member=table.cal)
    table.sam.close_dms()
    assert len((await table.ann.run("check", what="might", audience="blind")).messages) == 1
    await table.restart()
    assert "couldn't reach you" not in (await table.cal.run("gm party")).text
    told = await table.sam.run("gm party")
    assert "1 hidden roll couldn't reach you" in told.text
    assert "Blind" in (await table.sam.click(told, "Open the log")).text
    assert "couldn't reach you" not in (await table.sam.run("gm party")).text


@pytest.mark.parametrize("audience", ["blind", "private"])
async def test_with_no_sysadmin_nothing_is_rolled(fresh, audience):
    assert (await fresh.ann.run("check", what="+1", audience=audience)).refused("no SysAdmin")
    assert (await fresh.ann.run("roll", dice="d6", audience=audience)).refused("no SysAdmin")
    assert fresh.dice.rolled == 0


async def test_a_lie_looks_like_the_truth(table):
    for face in (1, 6):
        card = await table.sam.run("gm check", [face] * 3, what="intellect vs 14", character="Jerra")
        await table.sam.submit(await table.sam.click(card, "Tell"), words="He is honest.\n\n# Truly")
    lie, truth = table.ann.dms
    assert (lie.content, lie.embeds[0].to_dict()) == (truth.content, truth.embeds[0].to_dict())
    assert lie.embeds[0].description == "He is honest.\n\n\\# Truly"


async def test_tell_goes_to_those_who_succeeded_unless_others_are_chosen(table):
    card = await table.sam.run("gm check", [1, 1, 1, 6, 6, 6], what="intellect vs 14")
    await table.sam.submit(await table.sam.click(card, "Tell"), words="An ambush!")
    form = await table.sam.click(card, "Tell")
    await table.sam.submit(form, words="All clear.", to=[form.option("to", "Jerra D’cor")])
    assert [[m.embeds[0].description for m in each.dms] for each in (table.ann, table.ben)] == [
        ["All clear."],
        ["An ambush!"],
    ]


async def test_only_the_sysadmin_hears_of_a_player_out_of_reach(table):
    table.ann.close_dms()
    before = table.ann.seen
    card = await table.sam.run("gm check", what="intellect", character="Jerra")
    told = await table.sam.submit(await table.sam.click(card, "Tell"), words="Psst.")
    assert told.private
    assert "No direct message reaches Jerra" in told.text
    assert table.ann.seen == before


async def test_reveal_posts_the_original_once_even_after_a_level_up(table):
    await table.ann.run("check", [4, 4, 4], what="strike vs standard", audience="blind")
    await table.ann.run("character set", entries="Level 9, Strike 6")
    await table.wait_days(3)
    await table.restart()
    dm, before = table.sam.dms[-1], len(table.public)
    await table.sam.click(dm, "Reveal")
    assert (await table.sam.press_again(dm, "Reveal")).refused("already been revealed")
    (posted,) = table.public[before:]
    for part in ("Success by 6", "+3 Strike", "at Level 1", "It was rolled <t:1767225600:f>"):
        assert part in text_of(posted)
    assert posted.interaction_metadata is None
    assert str(posted.id) in (await table.ben.run("history")).text


async def test_a_reveal_that_fails_stays_hidden_and_can_be_tried_again(table):
    card = await table.sam.run("gm check", what="might")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013)
    assert (await table.sam.click(card, "Reveal")).refused("Send Messages")
    assert "no open rolls" in (await table.ann.run("history")).text
    assert "Revealed to the table" in (await table.sam.click(card, "Reveal")).text


async def test_the_log_is_paged_newest_first_and_opens_any_entry(table):
    for number in range(12):
        await table.sam.run("gm check", what="might", character="Jerra", note=f"note {number}.")
    first = await table.sam.run("gm log")
    assert first.text.index("note 11.") < first.text.index("note 2.")
    second = await table.sam.click(first, "Older")
    assert "note 0." in (await table.sam.click(await table.sam.pick(second, "#2"), "Reveal")).text
    assert "Revealed" in text_of(table.public[-1])
    exported = await (await table.sam.run("gm log", format="json")).json()
    assert [(entry["note"], entry["revealed"]) for entry in exported[:2]] == [
        ("note 0.", True),
        ("note 1.", False),
    ]


async def test_a_removed_sysadmin_can_use_no_old_button(table):
    await table.ann.run("check", what="might", audience="blind")
    card, log = await table.sam.run("gm check", what="might"), await table.sam.run("gm log")
    tell, amend = [await table.sam.click(card, label) for label in ("Tell", "Amend")]
    await table.olive.run("table sysadmin remove", member=table.sam)
    attempts = [
        await table.sam.click(on, label)
        for on in (card, table.sam.dms[-1])
        for label in ("Tell", "Reveal", "Amend")
    ]
    attempts += [await table.sam.pick(log, "#1"), await table.sam.submit(tell, words="Psst.")]
    attempts += [await table.sam.submit(amend, whose=["Everyone"], bonus="1")]
    assert all(attempt.refused("Only a SysAdmin") for attempt in attempts)


async def test_a_sysadmin_who_left_the_server_can_use_no_dm_button(table):
    await table.ann.run("check", what="might", audience="blind")
    table.guild.remove_member(table.sam.member)
    assert (await table.sam.click(table.sam.dms[-1], "Reveal")).refused("left that server")


async def test_a_sysadmin_who_left_the_server_gets_no_more_secrets(table):
    table.guild.remove_member(table.sam.member)
    await table.ann.run("check", what="might", audience="blind")
    assert table.sam.dms == []


async def test_a_reveal_keeps_the_sysadmins_note_in_the_log(table):
    await table.sam.click(await table.sam.run("gm check", what="might", note="the priest"), "Reveal")
    await table.sam.run("roll", dice="d6", audience="blind", note="the priest")
    await table.sam.click(table.sam.dms[-1], "Reveal")
    await table.ann.run("check", what="might", audience="blind", note="my own words")
    await table.sam.click(table.sam.dms[-1], "Reveal")
    exported = await (await table.ben.run("history", format="json")).json()
    assert [entry["note"] for entry in exported] == [None, None, None, "my own words"]
    assert "priest" not in "".join(map(text_of, table.public))
    assert (await table.sam.run("gm log")).text.count("the priest") == 2


@pytest.mark.parametrize("choice", ["Here", "Where it was rolled"])
async def test_a_reveal_from_another_channel_asks_where(table, choice):
    backstage = table.private_channel(table.sam)
    await table.sam.at(backstage).run("gm check", what="might")
    before = table.public
    question = await table.sam.click(await table.sam.pick(await table.sam.run("gm log"), "#1"), "Reveal")
    assert (question.refused(backstage.mention), table.public) == (True, before)
    await table.sam.click(question, choice)
    here = choice == "Here"
    assert (len(table.public) - len(before), len(backstage.history(viewer=table.sam.member)) - 1) == (
        here,
        not here,
    )
    assert ("Might" in (await table.ann.run("history")).text) == here


async def test_a_tell_is_marked_only_once_it_has_arrived(table):
    async def told():
        return (await (await table.sam.run("gm log", format="json")).json())[0]["told"]

    card = await table.sam.run("gm check", what="intellect", character="Jerra")
    table.env.inject_error(
        "POST", f"/channels/{table.ann.member.user.dm_channel.id}/messages", status=503, times=None
    )
    assert (await table.sam.submit(await table.sam.click(card, "Tell"), words="Psst.")).refused("error 503")
    assert (await told(), table.ann.dms) == (False, [])
    table.env.backend.faults.clear()
    await table.env.advance_time(60)
    assert (await told(), len(table.ann.dms)) == (True, 1)
