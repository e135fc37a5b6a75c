"""Buttons that are already posted keep working, and a stale one redraws its message."""

import re
from dataclasses import fields

import pytest

from bot.cards.card import Action
from bot.play import db
from bot.play.messages import outbox
from bot.play.messages.sending import RETRY_SECONDS
from bot.play.request import Job
from bot.play.tables.settings import Appointed
from tests.commands.test_calls import board
from tests.table import controls, raw_text

POSTED = """
add_npcs:fight amend:guild:roll amend_send:guild:record:whole_call:offered bench:fight:page
call_answer:call:approach call_close:call call_page:call:page call_rest:call
call_with:call call_with_send:call
 choose:draft:index
close_table:draft contest_answer:challenge contest_off:challenge contest_type:challenge delete:character
erase_cancel:draft export_deleted:table export_table forget:draft history_page:character:page
import:draft import_cancel:draft import_page:draft:page
import_without:draft again:guild:roll:in_private forget_line:line recap_page:character:since:channel:page
sheet_extras:character:page sheet_roll_with:character:page:version:extras:menu
keep log_open:page log_page:page
next_turn:fight:step npc_page:page party_page:page reveal:guild:roll reveal_in:guild:roll:channel
sheet_edit:character sheet_page:character:page sheet_retry:draft sheet_roll:character:page:menu
sheet_save:rules:character:version tell:guild:roll tell_send:guild:roll
act_as:draft act_line:draft act_repeat:draft act_target:draft:menu apply:guild:roll fight_act:fight
fight_end:fight:is_sure fight_fallen:fight:character fight_manage:fight:character:page
fight_move:fight:character:menu fight_page:fight:page fight_pick:fight:menu fight_remove:fight:character
fight_turn:fight:step:is_forward fight_type:fight fight_type_send:fight help_page invite:draft
apply_chosen:guild:record:throw:choice:counter fight_fresh:fight
act_on:draft:target act_edge:draft:is_more act_keep:draft fight_hold:fight:step fight_void:roll
run_game run_game_of:rules make_character sheet_answer:draft:index sheet_first:character:name
import_as:draft:reading import_paste:for_table
"""


async def test_every_action_has_a_handler_and_keeps_its_id(fresh):
    """These ids live in posted messages. Add to them, and never change one."""
    kinds = fresh.env.bot.routes.kinds.values()
    assert set(kinds) == set(Action.__subclasses__())
    assert {":".join([kind.id, *(each.name for each in fields(kind))]) for kind in kinds} == set(
        POSTED.split()
    )


@pytest.mark.parametrize("custom_id", ["reveal:1", "nothing:1"])
async def test_a_button_from_another_version_says_so(table, custom_id):
    message = (await table.ann.run("help")).last
    button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
    table.env.backend.get_message(table.channel.id, message.id).components = [
        {"type": 1, "components": [button]}
    ]
    assert (await table.ann.click(table.ann.seen[-1], "Old")).refused("another version")


async def test_each_form_has_an_id_of_its_own(fresh):
    forms = [await fresh.ann.run("character create", name=name) for name in ("Mira", "Wren")]
    assert forms[0].form["custom_id"] != forms[1].form["custom_id"]


async def test_a_stale_button_redraws_its_message(table):
    def roll_back(message):
        stored = table.env.backend.get_message(table.channel.id, message.id)
        stored.components, stored.embeds = (
            [row.to_dict() for row in message.components],
            [each.to_dict() for each in message.embeds],
        )

    await table.sam.run("gm initiative", what="might")
    await table.sam.click(board(table), "Roll for the rest")
    before = board(table)
    await table.sam.click(before, "Next")
    roll_back(before)
    assert (await table.sam.click(before, "Next")).refused("already moved on")
    assert [controls(each) for each in table.public if each.id == before.id] == [[]]

    question = await table.ann.run("check", what="climbing")
    await table.wait_days(8)
    assert (await table.ann.click(question, "Might")).refused("days old")
    assert [controls(each) for each in table.ann.seen if each.id == question.last.id] == [[]]


async def test_only_the_newest_turn_has_a_next_button(table):
    await table.sam.run("gm initiative", what="might")
    await table.sam.click(board(table), "Roll for the rest")
    for _ in range(2):
        await table.sam.click(board(table), "Next")
    assert [len(controls(each)) for each in table.public[-2:]] == [0, 3]


async def test_a_board_keeps_its_mentions(table):
    await table.sam.run("gm call", what="might")
    await table.ann.click(board(table), "Roll Might")
    assert table.ben.mention in board(table).content


async def test_a_timer_survives_a_restart(table):
    job = Job(_store=table.env.bot.store, guild=table.guild.id, now=int(table.env.now().timestamp()))
    async with db.writing(job) as server:
        await outbox.post(server, job, 0, Appointed(table.ann.id), table.channel.id, at=job.now + 3600)
    await table.restart()
    await table.env.advance_time(3500)
    assert len(table.public) == 1
    await table.env.advance_time(200)
    assert "is now a SysAdmin" in table.public[-1].content


async def test_retries_are_bounded_and_the_sysadmin_hears_the_cause(table):
    path = f"/channels/{table.channel.id}/messages"
    table.env.inject_error("POST", path, status=503, times=None)
    assert (await table.sam.run("gm call", what="might")).refused("I'll keep trying")
    await table.wait_days(1)
    assert sum(each.path == path for each in table.env.http_requests) == len(RETRY_SECONDS) + 1
    assert "couldn't post the call: Discord is having trouble (error 503)" in table.sam.dms[-1].content


async def test_a_private_or_locked_thread_is_named_as_the_cause(table):
    private, locked = table.thread_in(table.channel, table.sam, private=True), table.thread_in(table.channel)
    table.env.backend.add_thread_member(private.id, table.ann.id)
    for thread, code, cause in ((private, 50001, "Mention me"), (locked, 160005, "locked")):
        table.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=code)
        assert (await table.sam.at(thread).run("gm call", what="might")).refused(cause)


async def test_no_text_has_more_markdown_elements_than_clients_draw(table):
    for person in (table.cal, table.olive, table.join("Dee")):
        await person.run("character create", name="Extra", level=1)
    for _ in range(10):
        await table.sam.run("gm call", what="might adv 3 vs 12")
        await table.sam.click(board(table), "Roll for the rest")
    answers = [
        await table.ann.run("history"),
        *[await table.ann.run("roll", dice=dice) for dice in ("200d6", "200d6kh1")],
    ]
    for message in (message for answer in answers for message in answer.messages):
        assert len(re.findall(r"\*\*.+?\*\*|~~.+?~~|<t:|\]\(|[✅❌🎲]", raw_text(message))) < 200
