"""Who is in the party."""

from tests.commands.test_calls import board, pings
from tests.table import text_of


async def test_changing_the_game_takes_the_other_games_sheets_out(table):
    await table.ann.run("character create", name="Wren", rules="limitless", attributes="Agility 13")
    await table.ann.run("character use", character="Jerra")
    changed = await table.sam.run("table setup", rules="limitless")
    assert ("Party: nobody yet" in changed.text, "To rejoin" in changed.text) == (True, True)
    assert pings(table) == [[table.ann.id, table.ben.id]]
    assert (await table.ben.run("check", what="guile")).refused("/character create")
    assert "Intensity" in (await table.ann.run("check", what="agility")).text


async def test_a_sheet_of_the_other_game_is_never_in_the_party(table):
    made = await table.cal.run("character create", name="Wren", rules="limitless", attributes="Agility 13")
    assert "isn't in the party" in made.text
    assert "Wren" not in (await table.sam.run("gm check", what="agility")).text


async def test_rolling_at_a_table_joins_its_party(table):
    await table.ann.run("character retire")
    assert "Joined the party" in (await table.ann.run("check", what="strike")).text
    assert "Joined" not in (await table.ann.run("check", what="strike")).text
    assert "Jerra" in (await table.sam.run("gm check", what="might")).text


async def test_a_sysadmin_never_joins_by_rolling(table):
    await table.sam.run("character create", name="Sage", level=1)
    await table.sam.run("character retire")
    await table.sam.run("check", what="might")
    assert "Sage" not in (await table.sam.run("gm party")).text


async def test_a_member_who_leaves_and_comes_back_keeps_their_place_in_a_fight(table):
    table.guild.remove_member(table.ben.member)
    await table.sam.run("gm initiative", what="might")
    assert "Stephan" not in (await table.ann.run("table show")).text
    table.ben.member = table.guild.add_member(table.ben.member.user)
    await table.ben.run("character use", character="Stephan")
    await table.sam.click(board(table), "Roll for the rest")
    assert table.dice.rolled == 6


async def test_a_member_who_has_left_drops_out_of_the_party_and_the_new_call(table):
    table.guild.remove_member(table.ben.member)
    assert "having left the server: Stephan" in (await table.sam.run("gm call", what="might")).text
    assert "Stephan" not in text_of(board(table)) + (await table.ann.run("table show")).text
    await table.sam.click(board(table), "Roll for the rest")
    assert table.dice.rolled == 3


async def test_that_a_member_has_left_is_learned_just_after_a_roll(table):
    table.guild.remove_member(table.ben.member)
    await table.sam.run("gm check", what="might vs 9")
    assert "Stephan" not in (await table.sam.run("gm check", what="might vs 9")).text


async def test_a_member_stays_when_discord_does_not_say(table):
    table.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    assert "Stephan" in (await table.sam.run("gm check", what="might")).text
