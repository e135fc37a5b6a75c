"""A member's history holds only what they could have seen."""

import discord
import pytest


async def all_history(person):
    answers = [await person.run("history"), await person.run("stats")]
    files = await (await person.run("history", format="csv")).files()
    return (
        str([each.text for each in answers])
        + str(files)
        + str(await person.suggestions("history", "character"))
    )


async def roll_in(table, channel):
    await table.sam.at(channel).run("check", what="perception", character="Gorbag", note="xyzzy")


def archive(table, thread):
    """Archived threads drop out of the bot's cache."""
    table.env.backend.get_channel(thread.id).thread_metadata.archived = True
    table.env.bot.get_guild(table.guild.id)._threads.pop(thread.id)  # noqa: SLF001


def traces(text):
    return [each for each in ("Gorbag", "xyzzy", "3 d6 faces") if each in text]


@pytest.mark.parametrize("where", ["channel", "its thread", "private thread", "archived private thread"])
async def test_rolls_stay_with_those_who_can_read_their_channel(table, where):
    if where == "channel":
        channel = table.private_channel(table.sam, table.ben)
    elif where == "its thread":
        channel = table.thread_in(table.private_channel(table.sam, table.ben), table.sam)
    else:
        channel = table.thread_in(table.channel, table.sam, private=True)
        table.env.backend.add_thread_member(channel.id, table.ben.id)
    await roll_in(table, channel)
    if where.startswith("archived"):
        archive(table, channel)
    assert traces(await all_history(table.ann)) == []
    assert (await table.ann.run("history", character="Gorbag")).refused("Nobody named")
    assert len(traces(await all_history(table.ben))) == 3


async def test_an_archived_public_thread_stays_visible(table):
    thread = table.thread_in(table.channel)
    await roll_in(table, thread)
    archive(table, thread)
    assert len(traces(await all_history(table.cal.at(table.guild.create_text_channel("other"))))) == 3


async def test_what_can_not_be_told_is_closed(table):
    thread = table.thread_in(table.channel, table.sam, private=True)
    deleted, obscured = (table.guild.create_text_channel(name) for name in ("deleted", "___hidden___"))
    for channel in (thread, deleted, obscured):
        await roll_in(table, channel)
    table.env.backend.delete_channel(deleted.id)
    table.env.inject_error("GET", "/channels/*/thread-members/*", status=503, times=None)
    assert traces(await all_history(table.sam)) == []


async def test_a_member_who_may_not_read_old_messages_gets_no_history(table):
    denied = {table.ann.member: discord.PermissionOverwrite(read_message_history=False)}
    await roll_in(table, table.guild.create_text_channel("live", overwrites=denied))
    assert traces(await all_history(table.ann)) == []
