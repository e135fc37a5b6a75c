"""Private threads, voice channels and backstage channels: who is let in, and who gets to see."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.commands.test_calls import board
from tests.table import controls, text_of


@pytest.fixture
def thread(table):
    """A private thread that has Sam and Ann in it, and not Ben."""
    made = table.thread_in(table.channel, table.sam, private=True)
    for member in (table.ann.id, table.env.bot.user.id):
        table.env.backend.add_thread_member(made.id, member)
    return made


def pinged(table):
    """Everyone that the bot has pinged. Setting the table up pings nobody."""
    bodies = [
        each.json.get("data", each.json) for each in table.env.http_requests if isinstance(each.json, dict)
    ]
    return {int(id_) for body in bodies for id_ in body.get("allowed_mentions", {}).get("users", ())}


def shown_in(table, channel):
    return [each for each in channel.history(viewer=table.sam.member) if not each.flags.ephemeral]


def labels(answer):
    return [each["label"] for each in controls(answer.last)]


@pytest.mark.parametrize(
    ("command", "what"), [("gm call", "might"), ("gm call", "the others: might"), ("gm initiative", "might")]
)
async def test_a_private_thread_calls_only_its_members(table, thread, command, what):
    await table.sam.at(thread).run(command, what=what)
    (posted,) = shown_in(table, thread)
    assert (pinged(table), "Stephan" in text_of(posted)) == ({table.ann.id}, False)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm call", {"what": "might", "players": "Jerra, Stephan"}),
        ("gm call", {"what": "Jerra: might; Stephan: guile"}),
        ("gm initiative", {"what": "might", "players": "party"}),
    ],
)
async def test_naming_an_outsider_asks_first(table, thread, command, options):
    sam = table.sam.at(thread)
    question = await sam.run(command, **options)
    assert (
        question.refused("Stephan: their player isn't in this private thread"),
        shown_in(table, thread),
    ) == (True, [])
    await sam.click(question, "Add them")
    assert pinged(table) == {table.ann.id, table.ben.id}


async def test_a_challenge_to_an_outsider_asks_first(table, thread):
    ann = table.ann.at(thread)
    question = await ann.run("contest", what="might", opponent=table.ben)
    assert (question.refused("private thread"), pinged(table)) == (True, set())
    await ann.click(question, "Add them")
    assert pinged(table) == {table.ben.id}


async def test_no_other_message_pings_an_outsider_in(table, thread):
    sam = table.sam.at(thread)
    await sam.pick(await sam.run("gm initiative", what="might"), "Stephan")
    await sam.click(shown_in(table, thread)[0], "Roll for the rest", [1, 1, 1, 6, 6, 6])
    await sam.click(shown_in(table, thread)[0], "Next")
    assert "Stephan is up" in text_of(shown_in(table, thread)[-1])
    await sam.run("character give", character="Gorbag", member=table.cal)
    await sam.run("table sysadmin add", member=table.olive)
    await sam.run("table setup", rules="limitless")
    assert pinged(table) <= {table.ann.id}


async def test_nobody_is_called_if_a_threads_members_can_not_be_told(table, thread):
    table.env.inject_error("GET", "/channels/*/thread-members/*", status=503, times=None)
    assert (await table.sam.at(thread).run("gm call", what="might")).refused("can't tell who is in")
    assert shown_in(table, thread) == []


async def test_a_voice_channels_chat_takes_connect(table):
    voice = table.guild.create_voice_channel("voice")
    denied = Overwrite(target_id=table.ann.id, type=1, allow=0, deny=discord.Permissions(connect=True).value)
    table.env.backend.set_overwrite(voice.id, denied)
    await table.ben.at(voice).run("roll", dice="d6", note="xyzzy")
    assert ["xyzzy" in (await each.run("history")).text for each in (table.ann, table.cal)] == [False, True]


async def test_a_reveal_that_no_player_would_see_asks_where(table):
    backstage = table.private_channel(table.sam)
    sam, before = table.sam.at(backstage), table.public
    question = await sam.click(await sam.run("gm check", what="might"), "Reveal")
    assert question.refused("no player can read")
    assert (labels(question), shown_in(table, backstage)) == (["#game", "Where it was rolled", "Cancel"], [])
    assert "Revealed to the table" in (await sam.click(question, "#game")).text
    assert ["Revealed" in text_of(each) for each in table.public[len(before) :]] == [True]
    assert "Might" in (await table.ann.run("history")).text


async def test_a_reveal_that_one_player_can_see_is_not_asked_about(table, thread):
    for channel in (table.private_channel(table.sam, table.ben), thread):
        sam = table.sam.at(channel)
        await sam.click(await sam.run("gm check", what="might"), "Reveal")
        assert ["Revealed" in text_of(each) for each in shown_in(table, channel)] == [True]


async def test_a_reveal_pressed_backstage_is_not_offered_there(table):
    await table.sam.run("gm check", what="might")
    sam = table.sam.at(table.private_channel(table.sam))
    question = await sam.click(await sam.pick(await sam.run("gm log"), "#1"), "Reveal")
    assert labels(question) == ["Where it was rolled", "Cancel"]


async def test_closing_a_table_says_what_its_export_leaves_out(table):
    hidden = table.private_channel(table.ann)
    for _ in range(2):
        await table.ann.at(hidden).run("roll", dice="d6")
    await table.ann.run("roll", dice="d6")
    question = await table.sam.run("table close")
    assert "leaves out 2 open rolls" in question.text
    assert "leaves out 2 open rolls" in (await table.sam.click(question, "Export first")).text


async def test_an_answer_to_a_call_has_no_again(table):
    await table.sam.run("gm call", what="might vs 12", hide_difficulty=True, audience="private")
    answer = await table.ann.click(board(table), "Roll Might")
    assert (answer.last.flags.ephemeral, labels(answer)) == (True, [])
    roll = answer.result._interaction.id  # noqa: SLF001
    posted_earlier = f"again:{table.guild.id}:{roll}:1"
    button = {"type": 2, "style": 2, "label": "Again", "custom_id": posted_earlier}
    table.env.backend.get_message(table.channel.id, answer.last.id).components = [
        {"type": 1, "components": [button]}
    ]
    await table.ann.member.click(answer.last, label="Again")
    assert ("no second try" in text_of(table.ann.seen[-1]), table.dice.rolled) == (True, 3)
