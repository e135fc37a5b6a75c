"""No secret reaches a player: not through any command, button or suggestion, and not when things fail."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import pytest
from discord import AppCommandOptionType, app_commands

from bot.cards.card import notice
from bot.cards.characters.lists import NpcPage, PartyPage
from bot.cards.rolls.log import OpenLog
from bot.delivery import controls as components
from bot.delivery.render import render
from bot.delivery.symbols import Symbols
from bot.play.messages import outbox
from bot.play.rolls.copies import HiddenCard, PrivateCard
from bot.play.secret import Secret
from bot.store.migrate import migrate
from bot.store.store import Store
from tests.commands.test_calls import board
from tests.database import contents
from tests.table import Answer, Table, controls, raw_text, text_of

NOTE, NPC, DIFFICULTY = "xyzzy", "Gorbag", "vs 873"
SECRETS = (NOTE, NPC, DIFFICULTY, "DT 873")
LEFT_UNPRESSED = ("Erase my data", "Close the table", "Delete")


def leaks(text):
    return [secret for secret in SECRETS if secret in text]


def all_that_reached(person):
    return "\n".join(map(raw_text, [*person.seen, *person.dms]))


async def roll_in_silence(table, line="agility"):
    await table.sam.run("gm check", what=f"{line} {DIFFICULTY}", note=NOTE)
    await table.sam.run("gm check", what=line, character=table.first_name, note=NOTE, deliver="dm")
    await table.sam.run("gm contest", what="+1", against=line, opponents=NPC, note=NOTE)


def ways_to_run(command, table):
    """A command with just what it requires, and then with each other option in turn."""
    values = {
        AppCommandOptionType.string: ["agility", table.first_name, "gor", "agility vs gor"],
        AppCommandOptionType.integer: [1],
        AppCommandOptionType.boolean: [True],
        AppCommandOptionType.user: [table.ben, table.sam],
        AppCommandOptionType.attachment: [("x.csv", b"Name,Agility\nGor,1")],
    }
    options = {
        each.display_name: [c.value for c in each.choices] or values[each.type] for each in command.parameters
    }
    required = {
        each.display_name: options[each.display_name][0] for each in command.parameters if each.required
    }
    return [required, *(required | {name: value} for name, some in options.items() for value in some)]


async def walk(table, player):
    """All that a player gets from every command, its suggestions, and its answer's first button or menu."""
    seen = []

    async def note(answer):
        files = await answer.files()
        seen.append(answer.text + json.dumps(answer.form) + repr(files))

    for command in table.env.bot.tree.walk_commands():
        name = command.qualified_name
        # Someone with Manage Server may appoint themselves, in public; that is no leak.
        if isinstance(command, app_commands.Group) or name.startswith(("table setup", "table sysadmin")):
            continue
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            seen += [
                repr(await player.suggestions(name, option, typed)) for typed in ("", "g", "x", "agility vs ")
            ]
        for options in ways_to_run(command, table):
            answer = await player.run(name, [2] * 9, **options)
            await note(answer)
            usable = [each for message in answer.messages for each in controls(message)]
            for control in [each for each in usable if each.get("label") not in LEFT_UNPRESSED][:1]:
                press = player.click if "label" in control else player.pick
                await note(
                    await press(answer, control.get("label") or control["options"][0]["label"], dice=[2] * 9)
                )
    return seen


@pytest.fixture(params=["the_system", "limitless"])
def game(request):
    return request.param


async def seated(table, game):
    await getattr(table, f"play_{game}")()
    table.first_name = "Jerra" if game == "the_system" else "Wren"
    await table.olive.run("character create", name="Olivia", attributes="Agility 3")
    return table


@pytest.mark.long
async def test_a_player_with_manage_server_finds_no_secret_anywhere(fresh, game):
    table = await seated(fresh, game)
    await table.sam.run("gm npc create", name=NPC)
    await roll_in_silence(table)
    await table.ben.run("check", what="agility", audience="blind", note=NOTE)
    await table.ben.run("roll", dice="d6", audience="private", note=NOTE)
    await table.sam.run("gm call", what=f"agility {DIFFICULTY}", hide_difficulty=True)
    await table.sam.run("gm initiative", what="agility")
    assert leaks(all_that_reached(table.sam))[:1] == [NOTE]

    seen = []
    for message in table.olive.seen:
        labels = [control["label"] for control in controls(message) if "label" in control]
        seen += [(await table.olive.press_again(message, label)).text for label in labels]
        seen.append((await table.olive.amend(message)).text)
    seen += await walk(table, table.olive)
    assert len(seen) > 200
    assert leaks("\n".join([*seen, all_that_reached(table.olive), all_that_reached(table.cal)])) == []


async def test_a_player_who_gets_hold_of_a_sysadmins_button_is_refused(table):
    await table.sam.run("gm check", what=f"might {DIFFICULTY}", note=NOTE)
    await table.sam.run("gm initiative", what="might")
    for command, options in (("gm log", {}), ("gm npc sheet", {"character": NPC}), ("table close", {})):
        await table.sam.run(command, **options)
    await table.sam.run("gm npc delete", character=NPC)
    await table.sam.run("gm import", file=("x.csv", f"Name\n{NOTE}".encode()))
    await table.sam.run("gm check", what="blades", note=NOTE)
    stolen = [each for message in table.sam.seen if message.flags.ephemeral for each in controls(message)]
    pagers = (NpcPage, PartyPage, OpenLog)
    stolen += [
        {"type": 2, "style": 2, "label": "x", "custom_id": components.custom_id(each(0))} for each in pagers
    ]
    assert len(stolen) > 15

    carrier = (await table.olive.run("help")).last
    for control in (each for each in stolen if each["custom_id"] != "keep"):
        table.env.backend.get_message(table.channel.id, carrier.id).components = [
            {"type": 1, "components": [control]}
        ]
        if "options" in control:
            result = await table.olive.member.select(carrier, [control["options"][0]["value"]])
        else:
            result = await table.olive.member.click(carrier, custom_id=control["custom_id"])
        assert Answer(table, result).refused("")
    assert leaks(all_that_reached(table.olive)) == []


@pytest.mark.long
async def test_two_worlds_that_differ_only_in_silent_rolls_look_the_same(tmp_path, game):
    async def world(*, silent_rolls):
        url = str(tmp_path / f"{silent_rolls}.sqlite3")
        await migrate(url)
        async with Table(url) as table:
            await seated(table, game)
            for _ in range(2):
                await table.ann.run("check", [2, 3, 4], what="agility vs 5")
                if silent_rolls:
                    await table.sam.run("gm npc create", name=NPC)
                    await roll_in_silence(table)
            seen = [*await walk(table, table.ann), all_that_reached(table.ann)]
        assert bool((await contents(url))["hidden_rolls"][3:]) or not silent_rolls
        # Discord's ids and our random ones differ between any two worlds.
        return [re.sub(r"\d{15,}", "ID", each) for each in seen]

    assert await world(silent_rolls=True) == await world(silent_rolls=False)


@pytest.fixture
def slow_store(monkeypatch):
    """Every command outlasts the time at which its answer is deferred."""

    def slowed(opening):
        @asynccontextmanager
        async def slowly(*arguments):
            await asyncio.sleep(0.05)
            async with opening(*arguments) as server:
                yield server

        return slowly

    monkeypatch.setattr("bot.delivery.reply.DEFER_AFTER", 0.01)
    for name in ("reading", "writing"):
        monkeypatch.setattr(Store, name, slowed(getattr(Store, name)))


@pytest.mark.usefixtures("slow_store")
async def test_a_defer_never_changes_who_reads_the_answer(table):
    before = table.ben.seen
    secret = await table.sam.run("gm check", what="might", note=NOTE)
    refusal = await table.ann.run("check", what="strike vs banana")
    blind = await table.ann.run("check", what="strike", audience="blind", note=NOTE)
    log = await table.sam.run("gm log")
    callbacks = [each.json for each in table.env.http_requests if each.path.endswith("/callback")]
    assert callbacks[-4:] == [{"type": 5, "data": {"flags": 64}}] * 4
    assert all(each.private for each in (secret, refusal, blind, log))
    assert (NOTE in secret.text, "banana" in refusal.text, table.ben.seen) == (True, True, before)

    await table.ann.run("check", [3, 4, 2], what="strike vs 9")
    await table.ben.click(await table.ben.run("check", what="blades"), "Heavy Blades")
    assert [message.content.split("**")[1] for message in table.cal.seen[1:]] == [
        "Jerra D’cor",
        "Stephan",
    ]
    await table.sam.run("gm call", what=f"might {DIFFICULTY}", hide_difficulty=True)
    await table.ann.click(board(table), "Roll Might")
    assert "Jerra D’cor: Failure" in text_of(board(table))
    assert (await table.ann.run("character edit")).refused("too slow")
    assert leaks(all_that_reached(table.ben)) == []


async def test_with_closed_dms_a_secret_waits_and_never_falls_back(table):
    table.sam.close_dms()
    await table.ann.run("check", what="strike", audience="blind", note=NOTE)
    assert NOTE not in all_that_reached(table.ben) + all_that_reached(table.sam)
    assert NOTE in (await table.sam.run("gm log")).text


async def test_a_reveal_in_a_deleted_channel_goes_nowhere_else(table):
    doomed = table.guild.create_text_channel("doomed")
    await table.sam.at(doomed).run("gm check", what="might", note=NOTE)
    table.env.backend.delete_channel(doomed.id)
    card = await table.sam.pick(await table.sam.run("gm log"), "#1")
    question = await table.sam.click(card, "Reveal")
    assert (await table.sam.click(question, "Where it was rolled")).refused("no longer exists")
    assert leaks((await table.ann.run("history")).text + all_that_reached(table.ann)) == []


@pytest.mark.parametrize("fails", ["bot.cards.rolls.rolls.roll", "bot.store.queries.rolls.HiddenRolls.save"])
async def test_an_exception_mid_command_is_private_and_logs_no_secret(table, monkeypatch, caplog, fails):
    def explode(*arguments):
        raise RuntimeError(repr(arguments))

    before = table.ben.seen
    monkeypatch.setattr(fails, explode)
    assert (await table.sam.run("gm check", what="might", note=NOTE)).refused("went wrong")
    assert (await table.ann.run("check", what="might", audience="blind", note=NOTE)).private
    assert (table.ben.seen, caplog.text.count("RuntimeError at"), leaks(caplog.text)) == (before, 2, [])
    caplog.clear()


async def test_a_secret_can_not_be_rendered_or_printed():
    secret = Secret(notice(NOTE), [1])
    with pytest.raises(AttributeError):
        render(secret, Symbols())
    assert leaks(f"{secret} {secret!r}") == []


@pytest.mark.parametrize("mistake", ["a blind roll to its roller", "a private roll to the table"])
async def test_a_secret_that_is_sent_the_wrong_way_is_not_opened(table, monkeypatch, caplog, mistake):
    async def misdirected(server, request, table_, hidden, **_):
        roll = hidden.roll
        if mistake == "a blind roll to its roller":
            await outbox.answer(server, request, table_.id, HiddenCard(roll.id), private=True)
        else:
            await outbox.post(server, request, table_.id, PrivateCard(roll.id), roll.channel)

    monkeypatch.setattr("bot.play.rolls.saving._owe_copies", misdirected)
    await table.ann.run("check", [6] * 3, what="might", audience=mistake.split()[1])
    seen = all_that_reached(table.ben if "table" in mistake else table.ann)
    assert ("Total 20" in seen, "Leak at" in caplog.text) == (False, "table" in mistake)
    caplog.clear()


async def test_an_npcs_sheet_is_not_opened_for_a_player(table, monkeypatch, caplog):
    async def careless(server, _request, table_):
        return await server.characters.npcs(table_.id)

    monkeypatch.setattr("bot.play.characters.access.playable", careless)
    for command, options in (
        ("sheet", {}),
        ("character export", {}),
        ("character edit", {}),
        ("odds", {"what": "might"}),
    ):
        assert (await table.ann.run(command, character=NPC, **options)).refused("went wrong")
    assert caplog.text.count("Leak at") == 4
    caplog.clear()
