"""Messages that Discord would refuse, that fail, or that could take another's place."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest

from bot.cards.card import Button, Card, Form, Menu, Pick
from bot.cards.refusals import Cancel, Choose
from bot.delivery import controls as components
from bot.delivery.lanes import Tasks
from bot.delivery.long_work import LongWork
from bot.delivery.look_ups import AT_ONCE, LookUps, answers_to
from bot.delivery.render import render
from bot.delivery.symbols import Symbols
from bot.errors import StoreError
from bot.play.messages.sending import RETRIES_OF_OUR_FAULTS
from bot.rules.refusal import Choice
from tests.commands.test_calls import board
from tests.conftest import POSTGRES
from tests.database import contents
from tests.table import text_of


async def tell(table, card, words, **typed):
    return await table.sam.submit(await table.sam.click(card, "Tell"), words=words, **typed)


async def bring_owl(table):
    await table.ann.run("character create", name="Owl", level=1)
    await table.ann.run("character use", character="Jerra")
    await table.ann.run("character use", character="Owl", companion=True)


async def test_a_retried_tell_takes_no_other_messages_place(table):
    table.ann.close_dms()
    card = await table.sam.run("gm check", what="intellect", character="Jerra")
    for words in ("First.", "Second."):
        await tell(table, card, words)
    table.env.inject_error("POST", "/webhooks/*", status=503, times=2)
    await table.ann.run("check", what="strike", audience="private")
    await table.env.advance_time(120)
    private = [text_of(each) for each in table.ann.seen if each.flags.ephemeral][-3:]
    assert [sum(words in each for each in private) for words in ("Strike", "First.", "Second.")] == [1, 1, 1]


async def test_what_waits_for_a_sysadmin_follows_any_command_of_theirs(table):
    table.sam.close_dms()
    for _ in range(2):
        await table.ann.run("check", what="might", audience="blind")
    rolled = await table.sam.run("roll", dice="d6")
    assert [each.flags.ephemeral for each in rolled.messages] == [False, True]
    assert "2 hidden rolls couldn't reach you" in rolled.text


async def test_tell_on_repeated_dice(table):
    await table.ann.run("roll", dice="3x 1d20", audience="blind")
    form = await table.sam.click(table.sam.dms[-1], "Tell")
    await table.sam.submit(form, in_dm=True, words="Nothing stirs.")
    assert ["Nothing stirs." in text_of(each) for each in table.ann.dms] == [True]


@pytest.mark.parametrize(("owl", "told"), [(1, "Jerra D’cor"), (6, "Jerra D’cor and Owl")])
async def test_a_tell_goes_by_character(table, owl, told):
    await bring_owl(table)
    card = await table.sam.run("gm check", [6] * 3 + [owl] * 3 + [1] * 3, what="intellect vs 14")
    await tell(table, card, "An ambush!")
    assert [each.embeds[0].title for each in table.ann.dms] == [f"The SysAdmin tells {told}"]


async def test_a_change_of_game_is_announced_to_a_player_with_a_companion(table):
    await bring_owl(table)
    announced = await table.sam.run("table setup", rules="limitless")
    assert (announced.private, "Out of the party" in announced.text) == (False, True)


async def test_the_renderer_sends_nothing_twice():
    twice = [Choice("A", "1"), Choice("B", "1")]
    rows = [Menu("Pick", Choose(1, 1), twice, several=True), [Button("A", Cancel()), Button("B", Cancel())]]
    (message,) = render(Card([["Hello"]], pings=[5, 5], rows=rows), Symbols())
    sent = message.to_send()
    menu, button = sent["view"].children
    assert (len(menu.options), menu.max_values, button.label) == (1, 1, "A")
    assert sent["allowed_mentions"].to_dict()["users"] == [5]
    (field,) = components.modal(Form("Form", Cancel(), [Pick("to", "To", twice, several=True)]), 1).children
    assert (len(field.component.options), field.component.max_values) == (1, 1)


async def test_simcord_refuses_what_discord_refuses(table):
    channel, view = table.env.bot.get_channel(table.channel.id), discord.ui.View(timeout=None)
    view.add_item(discord.ui.Select(options=[discord.SelectOption(label=each, value="1") for each in "AB"]))
    for parts in ({"view": view}, {"allowed_mentions": discord.AllowedMentions(users=[table.ann] * 2)}):
        with pytest.raises(discord.HTTPException, match="50035"):
            await channel.send("Hello", **parts)


async def test_a_timer_that_fails_is_tried_a_few_times_and_then_reported(table, monkeypatch, caplog):
    async def explode(*_):
        raise RuntimeError

    monkeypatch.setattr("bot.play.calls.answers.roll_at_deadline", explode)
    await table.sam.run("gm call", what="might", deadline="1h")
    await table.wait_days(1)
    assert caplog.text.count("RuntimeError at") == 1 + RETRIES_OF_OUR_FAULTS
    assert ["couldn't keep a call's deadline" in each.content for each in table.sam.dms] == [True]
    await table.sam.click(board(table), "Roll for the rest")
    assert "Everyone has rolled" in text_of(board(table))
    caplog.clear()


async def test_an_erasure_that_fails_is_never_given_up(table, monkeypatch, caplog):
    async def explode(*_):
        raise RuntimeError

    await table.ann.run("roll", dice="d6", note="xyzzy")
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.queries.erasing.Erasing.take_slice", explode)
        assert (
            "I now hold nothing"
            not in (await table.ann.click(await table.ann.run("forget"), "Erase my data")).text
        )
        await table.env.advance_time(3600)
    await table.wait_days(1)
    assert "xyzzy" not in str(await contents(table.url))
    caplog.clear()


@pytest.mark.skipif(bool(POSTGRES), reason="reads SQLite's files")
@pytest.mark.parametrize("obstacle", ["a reader", "a crash"])
async def test_erased_text_leaves_the_files_when_the_erasing_ends(table, monkeypatch, caplog, obstacle):
    async def crash(*_):
        raise StoreError

    def is_on_disk():
        return any(b"xyzzy" in file.read_bytes() for file in Path(table.url).parent.glob("*-wal"))

    await table.ann.run("roll", dice="d6", note="xyzzy")
    with closing(sqlite3.connect(table.url, isolation_level=None)) as reader, monkeypatch.context() as patch:
        if obstacle == "a reader":
            reader.executescript("BEGIN; SELECT * FROM rolls")
        else:
            patch.setattr("bot.play.messages.sending.run_timer", crash)
            monkeypatch.setattr("bot.delivery.courier.AFTER_A_FAULT", 60)
        await table.ann.click(await table.ann.run("forget"), "Erase my data")
        assert is_on_disk()
    await table.env.advance_time(200)
    assert not is_on_disk()
    caplog.clear()


async def test_a_fight_keeps_its_turns_while_a_shared_roll_is_being_erased(table, monkeypatch, caplog):
    async def crash(*_):
        raise StoreError

    await table.sam.run("gm initiative", what="agility")
    await table.sam.click(board(table), "Roll for the rest", [6] * 6)
    manage = await table.sam.click(board(table), "Manage")
    monkeypatch.setattr("bot.delivery.courier.AFTER_A_FAULT", 60)
    with monkeypatch.context() as patch:
        patch.setattr("bot.play.messages.sending.run_timer", crash)
        await table.ann.click(await table.ann.run("forget"), "Erase my data")
        await table.sam.pick(await table.sam.click(manage, "Add"), "Gorbag", dice=[1] * 3)
    await table.env.advance_time(200)
    assert "Stephan (18)" in text_of(board(table))
    await table.sam.click(board(table), "Next")
    assert "Stephan is up" in text_of(table.public[-1])
    caplog.clear()


async def test_look_ups_go_a_few_at_a_time_and_outlive_their_callers():
    look_ups, answer, started, finished = LookUps(None, Tasks()), asyncio.Event(), [], []

    async def request():
        started.append(1)
        await answer.wait()
        finished.append(1)

    asking = [asyncio.create_task(look_ups.ask(1, request)) for _ in range(3 * AT_ONCE)]
    assert await look_ups.ask(2, lambda: asyncio.sleep(0.01, "elsewhere")) == "elsewhere"
    for task in asking:
        task.cancel()
    answer.set()
    await asyncio.wait(asking)
    await asyncio.sleep(0)
    assert (len(started), len(finished)) == (AT_ONCE, AT_ONCE)


async def test_a_file_that_discord_will_not_take_holds_up_no_other_server(monkeypatch):
    monkeypatch.setattr("bot.delivery.long_work._LONGEST_FILE_TURN", 0.01)
    work, order = LongWork(), []
    async with work.file_turn():
        async with work.file_turn():
            order.append("the next server's")
        order.append("the stuck one")
    async with work.file_turn():
        assert order == ["the next server's", "the stuck one"]


async def test_look_ups_go_on_for_as_long_as_answers_come(monkeypatch):
    monkeypatch.setattr("bot.delivery.look_ups._PATIENCE", 0.5)
    look_ups = LookUps(None, tasks := Tasks())

    def ask(id_):
        return look_ups.ask(1, lambda: asyncio.sleep(0.05 if id_ else 60, result=True))

    assert set(await answers_to(ask, range(20 * AT_ONCE))) == set(range(1, 20 * AT_ONCE))
    tasks.close()


async def test_a_delayed_card_takes_no_tells_place(table, monkeypatch):
    table.ann.close_dms()
    await tell(table, await table.sam.run("gm check", what="intellect", character="Jerra"), "First.")
    with monkeypatch.context() as patch:
        patch.setattr("bot.delivery.reply.DEFER_AFTER", 0)
        table.env.inject_error("PATCH", "/webhooks/*", status=503)
        await table.ann.run("check", what="strike", audience="private")
    await table.env.advance_time(120)
    await table.ann.run("help")
    private = "".join(text_of(each) for each in table.ann.seen if each.flags.ephemeral)
    assert (private.count("Only you and the SysAdmin"), private.count("First.")) == (1, 1)


async def test_nothing_is_confirmed_while_the_database_keeps_it_from_being_sent(table, monkeypatch, caplog):
    async def locked(*_):
        raise StoreError

    monkeypatch.setattr("bot.delivery.courier.AFTER_A_FAULT", 60)
    monkeypatch.setattr("bot.play.messages.sending.load", locked)
    answers = [await table.sam.run("gm call", what="might")]
    answers.append(await table.ann.click(await table.ann.run("forget"), "Erase my data"))
    assert all(each.refused("I'll keep trying") for each in answers)
    assert ["Posted" in each.text or "Erased" in each.text for each in answers] == [False, False]
    caplog.clear()


async def test_switching_to_a_companion_leaves_nobody_out_of_a_call(table):
    await bring_owl(table)
    await table.sam.run("gm call", what="might")
    await table.ann.run("character use", character="Owl")
    await table.sam.click(board(table), "Roll for the rest")
    assert text_of(board(table)).count("rolled by the SysAdmin") == 3
