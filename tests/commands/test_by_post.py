"""A game over days: deadlines, messages that wait, and recaps."""

import pytest

from bot.rules.refusal import Ambiguity, Refusal
from bot.rules.text import times
from bot.rules.text.times import DAY, HOUR
from tests.commands.test_calls import board
from tests.table import controls, text_of


def reminders(table):
    return [each for each in table.public if each.content.startswith("⏳")]


async def test_a_deadline_reminds_once_and_then_rolls_for_the_rest(table):
    await table.sam.run("gm call", what="might vs 9", deadline="24h")
    assert f"Ends <t:{int(table.env.now().timestamp()) + DAY}:R>" in text_of(board(table))
    await table.ann.click(board(table), "Roll Might vs 9")
    await table.env.advance_time(19 * HOUR)
    await table.restart()
    await table.env.advance_time(4 * HOUR)
    (reminder,) = reminders(table)
    assert [each.id for each in reminder.mentions] == [table.ben.id]
    assert table.dice.rolled == 3
    await table.env.advance_time(2 * HOUR)
    assert text_of(board(table)).count("rolled at the deadline") == 1
    assert (table.dice.rolled, controls(board(table)), reminders(table)) == (6, [], [])
    assert "Everyone has rolled" in table.sam.dms[-1].content
    assert "Stephan" in (await table.ann.run("history", since="2h")).text


async def test_a_deadline_that_passed_during_downtime_is_met_with_no_reminder(table):
    await table.sam.run("gm call", what="might", deadline="30m", audience="blind")
    table.env.bot.sender.close()
    await table.wait_days(2)
    await table.restart()
    assert (text_of(board(table)).count("rolled at the deadline"), reminders(table)) == (2, [])
    assert ["Total" in "".join(map(text_of, each)) for each in (table.public, table.sam.dms)] == [False, True]


async def test_a_closed_call_has_no_deadline(table):
    await table.sam.run("gm call", what="might", deadline="2 days")
    await table.sam.click(board(table), "Close")
    await table.wait_days(3)
    assert (table.dice.rolled, reminders(table), table.sam.dms) == (0, [], [])


@pytest.mark.parametrize(("wait", "told"), [(60, 0), (600, 1)])
async def test_a_late_last_answer_is_told_to_the_sysadmin(table, wait, told):
    await table.sam.run("gm call", what="might")
    await table.env.advance_time(wait)
    for each in (table.ann, table.ben):
        await each.click(board(table), "Roll Might")
    assert len(table.sam.dms) == told


async def test_what_no_direct_message_can_carry_follows_the_next_command_at_that_table(table):
    other = table.guild.create_text_channel("other")
    await table.olive.at(other).run("table setup", scope="channel")
    table.ann.close_dms()
    card = await table.sam.run("gm check", what="intellect", character="Jerra")
    await table.sam.submit(await table.sam.click(card, "Tell"), words="Psst.")
    await table.sam.run("gm call", what="guile", audience="private")
    await table.sam.click(board(table), "Roll for the rest")
    await table.restart()
    assert "Psst." not in (await table.ann.at(other).run("help")).text
    first, second = [await table.ann.run("roll", dice="d6") for _ in range(2)]
    assert [each.flags.ephemeral for each in first.messages] == [False, True, True]
    assert ("Psst." in first.text, "rolled for you" in first.text, len(second.messages)) == (True, True, 1)
    assert "Psst." not in "".join(map(text_of, table.ben.seen))
    assert "told" in (await table.sam.run("gm log")).text


async def test_a_recap_is_oldest_first_and_keeps_to_its_scene(table):
    thread = table.thread_in(table.channel)
    await table.ann.at(thread).run("roll", dice="d6", note="long ago")
    await table.wait_days(2)
    for number in range(11):
        await table.ann.at(thread).run("roll", dice="d6", note=f"scene {number}.")
    await table.ben.run("roll", dice="d6", note="elsewhere")
    recap = await table.ann.at(thread).run("history", since="yesterday", here=True)
    assert recap.text.index("scene 0.") < recap.text.index("scene 9.")
    later = await table.ann.click(recap, "Later")
    assert [each in recap.text + later.text for each in ("scene 10.", "long ago", "elsewhere")] == [
        True,
        False,
        False,
    ]
    assert len(await (await table.ann.run("history", since="3h", format="json")).json()) == 12


NOON = 1_773_489_600  # 14 March 2026


@pytest.mark.parametrize(
    ("typed", "ago"),
    [
        ("3h", 3 * HOUR),
        ("1h30m", 1.5 * HOUR),
        ("2 Days ago", 2 * DAY),
        ("an hour", HOUR),
        ("yesterday", 1.5 * DAY),
        ("2026-03-12", 2.5 * DAY),
        ("March 12th", 2.5 * DAY),
        ("13/3", 1.5 * DAY),
    ],
)
def test_a_time_in_the_past(typed, ago):
    assert times.since(typed, NOON) == NOON - ago


@pytest.mark.parametrize("typed", ["soon", "24", "1m", "31 days", "2 months", "-3h"])
def test_no_deadline(typed):
    with pytest.raises(Refusal):
        times.deadline(typed)


def test_a_date_that_reads_two_ways_asks():
    with pytest.raises(Ambiguity, match="Which day"):
        times.since("1/2/2026", NOON)


async def test_a_player_who_changes_character_is_still_rolled_for(table):
    await table.sam.run("gm call", what="might vs 9", deadline="1h")
    await table.ann.run("character create", name="Mira", level=1)
    await table.ben.run("character retire")
    await table.wait_days(1)
    shown = text_of(board(table))
    assert ("Jerra D’cor: " in shown, "Did not roll: Stephan" in shown) == (True, True)


@pytest.mark.parametrize("others_answered", [False, True])
async def test_a_deadline_says_who_could_not_roll(limitless, others_answered):
    await limitless.sam.run("gm call", what="wisdom", deadline="1h")
    if others_answered:
        await limitless.ann.click(board(limitless), "Roll Wisdom")
    await limitless.wait_days(1)
    assert [each.content.endswith("Did not roll: Brom.") for each in limitless.sam.dms] == [True]
