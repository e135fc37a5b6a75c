import discord
import pytest

from bot.errors import StoreError
from tests.table import controls, text_of


def board(table):
    return next(
        m for m in reversed(table.public) if m.embeds and str(m.embeds[0].title).startswith(("📣", "⚔️"))
    )


def pings(table):
    """Whom each message could ping. None may ping a role or everyone."""
    sent = (
        each.json.get("data", each.json) for each in table.env.http_requests if isinstance(each.json, dict)
    )
    allowed = [body["allowed_mentions"] for body in sent if "content" in body]
    assert [each for each in allowed if each["parse"]] == []
    return [[*map(int, each["users"])] for each in allowed if each.get("users")]


async def test_one_click_chooses_and_rolls_with_no_second_try(limitless):
    table = limitless
    reply = await table.sam.run("gm call", what="agility vs 5; endurance; wisdom vs 8", prompt="Arrows!")
    assert reply.private
    await table.restart()
    await table.ann.click(board(table), "Agility vs 5", [9, 5])
    assert "Wren: Success\n↳ Agility 13 · 9 5 vs 5" in text_of(board(table))
    assert "Still out: Brom" in text_of(board(table))
    assert (await table.ann.click(board(table), "Endurance")).refused("no second try")
    assert (await table.cal.click(board(table), "Endurance")).refused("no active character")
    assert (await table.ben.click(board(table), "Wisdom vs 8")).refused("no Wisdom")
    await table.ben.click(board(table), "Endurance", [20, 20])
    assert (controls(board(table)), table.dice.rolled) == ([], 4)
    assert pings(table) == [[table.ben.id, table.ann.id]]
    assert str(board(table).id) in (await table.cal.run("history")).text


async def test_the_sysadmin_rolls_for_the_rest_or_closes(table):
    await table.sam.run("gm call", what="perception vs 12")
    for label in ("Roll for the rest", "Close"):
        assert (await table.olive.click(board(table), label)).refused("Only a SysAdmin")
    await table.ann.click(board(table), "Roll Perception vs 12")
    await table.sam.click(board(table), "Roll for the rest", [1, 1, 1])
    assert "Stephan: Failure by 3\n↳ 1 1 1 +6 = 9 vs 12 · rolled by the SysAdmin" in text_of(board(table))
    assert text_of(board(table)).count("rolled by the SysAdmin") == 1

    await table.sam.run("gm call", what="might", players=f"{table.ann.mention}")
    before = board(table)
    await table.sam.click(before, "Close")
    assert "Did not roll: Jerra D’cor\nClosed." in text_of(board(table))
    assert (await table.ann.press_again(before, "Roll Might")).refused("closed")


async def test_an_npc_can_not_be_called(table):
    assert (await table.sam.run("gm call", what="might", players="Gorbag")).refused("There is no")


async def test_a_doubt_in_one_approach_keeps_the_others(table):
    question = await table.sam.run("gm call", what="might vs 9; blades vs 12; guile", players="Stephan")
    await table.sam.click(question, "Light Blades")
    assert "Might vs 9 · Light Blades vs 12 · Guile" in text_of(board(table))


async def test_a_blind_call_shows_only_who_has_rolled(table):
    await table.sam.run("gm call", what="might vs 9", audience="blind")
    receipt = await table.ann.click(board(table), "Roll Might vs 9", [6, 6, 6])
    rest = await table.sam.click(board(table), "Roll for the rest", [6, 6, 6])
    assert "Success" not in receipt.text + text_of(board(table))
    assert "Success by 11" in text_of(table.sam.dms[-1])
    assert "Success by 9" in text_of(rest.last)
    assert table.public[1:] == [board(table)]


@pytest.mark.parametrize("audience", ["everyone", "private", "blind"])
@pytest.mark.parametrize(
    ("game", "stat", "difficulties", "dice"),
    [
        ("the_system", "might", ("7", "trivial"), [5, 5, 5]),
        ("limitless", "agility", ("2", "challenging"), [9, 9]),
    ],
)
async def test_a_hidden_difficulty_changes_nothing_that_players_see(
    fresh, audience, game, stat, difficulties, dice
):
    table, seen = await getattr(fresh, f"play_{game}")(), []
    for difficulty in difficulties:
        await table.sam.run(
            "gm call", what=f"{stat} vs {difficulty}", hide_difficulty=True, audience=audience
        )
        answer = await table.ann.click(board(table), f"Roll {stat.capitalize()}", dice)
        history = await (await table.ann.run("history", format="json")).json()
        seen.append((answer.text, history[-1:]))
    assert seen[0] == seen[1]
    logged = text_of((await table.sam.pick(await table.sam.run("gm log"), "#1")).last)
    assert f"({difficulties[-1].capitalize()}" in logged


async def test_the_missing_permission_is_named(table):
    bot = table.env.bot.user
    gagged = table.guild.create_text_channel(
        "gagged", overwrites={bot: discord.PermissionOverwrite(embed_links=False)}
    )
    table.env.backend.get_guild(table.guild.id).members[bot.id].role_ids.clear()
    assert (await table.sam.at(gagged).run("gm call", what="might")).refused("I lack Embed Links")
    assert gagged.history() == []


async def test_those_rolled_for_in_a_private_call_get_their_own_result(table):
    await table.sam.run(
        "gm call", what="might vs 873", players="Jerra and Stephan", audience="private", hide_difficulty=True
    )
    await table.sam.click(board(table), "Roll for the rest")
    (own,) = map(text_of, table.ann.dms)
    assert ("Might (Untrained): Failure" in own, "Stephan" in own, "DT 873" in own) == (True, False, False)


async def test_a_click_that_is_too_late_to_answer_still_counts_everywhere(table, caplog):
    await table.sam.run("gm call", what="might", audience="blind")
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=None)
    await table.ann.member.click(board(table), label="Roll Might")
    assert ("Jerra D’cor: rolled" in text_of(board(table)), len(table.sam.dms)) == (True, 1)
    caplog.clear()


async def test_a_board_works_though_its_message_could_not_be_noted(table, monkeypatch, caplog):
    async def locked(*_):
        raise StoreError

    with monkeypatch.context() as patch:
        patch.setattr("bot.play.messages.sending.arrived", locked)
        assert (await table.sam.run("gm call", what="might")).private
    await table.sam.click(board(table), "Close")
    assert "Closed." in text_of(board(table))
    caplog.clear()


async def test_approaches_that_are_refused(table):
    assert (await table.sam.run("gm call", what="might vs 9, guile vs 12")).refused("semicolon")
    assert (await table.sam.run("gm call", what="might vs 9; might", hide_difficulty=True)).refused(
        "look the same"
    )
