"""What cards look like: dice faces, portraits and clickable commands."""

import pytest

from bot.cards.faces import every_face
from tests.table import Table, controls, raw_text
from tests.waiting import until


async def test_dice_are_faces_with_names_that_read_aloud_and_large_pools_are_numbers(table):
    card = await table.ann.run("check", [1, 4, 5, 6], what="strike adv vs 9")
    assert card.last.content == "✅ **Jerra D’cor** · Strike: Success by 11"
    assert [each in raw_text(card.last) for each in (":d6_discarded_1:", ":d6_rolled_6:")] == [True, True]
    assert "Success" not in str(card.last.embeds[0].to_dict())
    assert ":d6_" not in raw_text((await table.ann.run("roll", dice="13d6")).last)


async def test_faces_are_uploaded_once(url):
    async with Table(url, has_faces=False) as table:
        await until(lambda: not table.env.bot.find_faces.is_running(), 60)
        await table.restart()
        assert ":d20_rolled_17:" in raw_text((await table.ann.run("roll", [17], dice="d20")).last)
        assert len(table.env.backend.application_emojis) == len(list(every_face()))


async def test_numbers_do_if_discord_refuses(table, caplog):
    table.env.inject_error("GET", "/applications/*/emojis", status=403, code=50001, times=None)
    await table.restart()
    assert "🎲 ~~1~~  **4  5  6** = 15" in raw_text(
        (await table.ann.run("check", [1, 4, 5, 6], what="strike adv")).last
    )
    assert "Dice show as numbers" in caplog.text
    caplog.clear()


async def test_our_commands_are_clickable_and_a_users_are_not(table):
    assert "</gm npc create:" in raw_text((await table.ann.pick(await table.ann.run("help"), "Fights")).last)
    assert "</character use:" in raw_text((await table.cal.run("sheet")).last)
    assert "</" not in raw_text(
        (await table.ann.run("check", what="strike vs x /forget", note="/forget")).last
    )


async def test_a_portrait_is_on_the_sheet_and_on_rolls(table):
    await table.ann.run("character portrait", link=" <https://Example.test/Inès.png?a=1> ")
    for answer in (await table.ann.run("sheet"), await table.ann.run("check", what="strike")):
        assert answer.last.embeds[0].thumbnail.url == "https://example.test/In%C3%A8s.png?a=1"
    assert (await table.ann.run("character undo")).refused("portrait")
    await table.ann.run("character portrait", link="none")
    assert (await table.ann.run("check", what="strike")).last.embeds[0].thumbnail.url is None


@pytest.mark.parametrize(
    "link", ["http://a.test/a.png", "https://a/b", "https://me:pw@a.test/", "https://a.test/a b", "x"]
)
async def test_a_portrait_needs_an_https_link(table, link):
    assert (await table.ann.run("character portrait", link=link)).refused("https://")


@pytest.mark.parametrize("host", ["cdn.discordapp.com", "media.discordapp.net"])
async def test_a_portrait_on_discords_own_servers_is_kept_without_its_expiry(table, host):
    link = f"https://{host}/attachments/1/2/jerra.png"
    await table.ann.run("character portrait", link=f"{link}?ex=65d903de&is=65c68ede&hm=2481f30d&")
    assert (await table.ann.run("sheet")).last.embeds[0].thumbnail.url == link


async def test_the_small_print_says_nothing_twice(table):
    await table.ann.run("character set", entries="Action Feint adv (Dueling)")
    await table.ann.run("track", entries="Prone")
    card = await table.ann.run("check", [3] * 5 + [6], what="dueling with feint adv vs 15 then 1d8")
    assert card.last.embeds[0].footer.text == "+2 Might · +2 Dueling · Advantage 2 (Feint, +1) · 86% chance"
    assert (await table.ann.run("check", what="agility")).last.embeds[0].footer.text is None


async def test_an_open_answer_shows_only_on_the_board(table):
    await table.sam.run("gm call", what="might vs 9")
    answer = await table.ann.click(table.public[-1], "Roll Might vs 9", [3, 3, 3])
    assert [each.flags.ephemeral for each in answer.messages] == [False]
    assert "Jerra D’cor: Success by 2\n↳ 3 3 3 +2 = 11 vs 9" in answer.text


async def test_a_group_of_npcs_is_not_called_the_party(table):
    await table.sam.run("gm initiative", what="might", npcs="Gorbag x3")
    for named, heading in (("1, Gorbag 2, Gorbag 3", "3 NPCs"), ("1, Jerra", "Gorbag 1 and Jerra D’cor")):
        assert (
            f"{heading} · Might"
            in (await table.sam.run("gm check", what="might", character=f"Gorbag {named}")).text
        )


async def test_an_npc_that_never_rolls_has_no_roll_menu(limitless):
    made = await limitless.sam.run("gm npc create", name="Orc", attributes="Difficulty 5, Strength 9")
    assert [each.get("label") for each in controls(made.last)] == ["Edit"]


async def test_a_boards_row_says_what_changed_its_dice(table):
    await table.ann.run("track", entries="Poisoned dis")
    await table.sam.run("gm call", what="might vs 9")
    assert (
        "vs 9 · Disadvantage 1 (Poisoned)"
        in (await table.ann.click(table.public[-1], "Roll Might vs 9")).text
    )
