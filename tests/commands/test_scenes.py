"""Who is present in a channel or thread."""

import pytest

from tests.commands.test_fights import turn
from tests.table import text_of


@pytest.fixture
async def big(table):
    """Ann plays Jerra, and played Zed before. Ben has Stephan, and Cal has Vex with an Owl."""
    await table.ann.run("character create", name="Zed", attributes="Might 1, HP 9, Evasion 5")
    await table.ann.run("character use", character="Jerra")
    for name in ("Owl", "Vex"):
        await table.cal.run("character create", name=name, attributes="HP 9, Evasion 5")
    await table.cal.run("character use", character="Owl", companion=True)
    await table.sam.run("track", entries="HP 9, Evasion = 5", character="Jerra, Stephan")
    return table


def pinged(channel):
    return {each.name for each in channel.history()[-1].mentions}


async def test_a_scene_is_the_party_in_its_thread_alone(big):
    thread = big.thread_in(big.channel)
    sam, ann = big.sam.at(thread), big.ann.at(thread)
    assert (await ann.run("gm party", players="Zed")).refused("Only a SysAdmin")
    assert "Not here: Jerra D’cor, Owl and Vex." in (await sam.run("gm party", players="zed and steph")).text
    await big.restart()
    await sam.run("gm call", what="might")
    assert pinged(thread) == {"Ann", "Ben"}
    assert "Zed" in (await ann.click(thread.history()[-1], "Roll Might")).text + text_of(thread.history()[-1])
    hurt = await sam.run("track", entries="HP -3", character="party")
    assert hurt.text == "Stephan: HP 9 → 6/9\nZed: HP 9 → 6/9"
    assert "Vex" not in (await sam.run("gm check", what="+1 vs the party")).text
    assert "Zed · Might" in (await ann.run("check", what="might")).text
    assert "Jerra D’cor · Might" in (await big.ann.run("check", what="might")).text
    await sam.run("gm call", what="might", players="Vex")
    assert pinged(thread) == {"Cal"}
    await big.sam.run("gm call", what="might")
    assert pinged(big.channel) == {"Ann", "Ben", "Cal"}

    await ann.run("character use", character="Jerra")
    assert "Jerra D’cor · Might" in (await ann.run("check", what="might")).text
    assert (
        "isn't in this channel's scene"
        in (await big.cal.at(thread).run("character use", character="Vex")).text
    )
    assert "The party" in (await sam.run("gm party", players="everyone")).text


async def test_all_but_one_leaves_out_their_companion_too(big):
    await big.sam.run("gm party", players="all but Vex")
    await big.sam.run("gm initiative", what="agility")
    assert pinged(big.channel) == {"Ann", "Ben"}
    assert (await big.cal.click(turn(big), "Roll Agility")).refused("weren't called")


async def test_a_line_can_name_all_but_some(big):
    for what in ("+1 vs all but Vex and Owl", "+1 vs the party except owl, vex"):
        said = (await big.sam.run("gm check", what=what, character="Gorbag")).text
        rows = "\n".join(line for line in said.splitlines() if " but " not in line)
        assert [name in rows for name in ("Jerra", "Stephan", "Vex", "Owl")] == [True, True, False, False]


async def test_no_fight_takes_a_character_whose_player_rolls_as_another(big):
    await big.sam.at(big.thread_in(big.channel)).run("gm party", players="Zed")
    assert (await big.sam.run("gm initiative", players="Zed, Stephan")).refused("rolls as Jerra")
    await big.sam.run("gm party", players="Zed, Stephan")
    await big.sam.run("gm initiative", what="agility")
    assert "Zed · Might" in (await big.ann.run("check", what="might")).text


async def test_in_a_fight_the_party_is_its_players(big):
    await big.sam.run("gm initiative", what="agility", players="Jerra, Vex")
    hurt = await big.sam.run("track", entries="HP -3", character="party")
    assert hurt.text == "Jerra D’cor: HP 9 → 6/9\nVex: HP 9 → 6/9"


async def test_a_sysadmin_brings_back_only_those_who_have_played_at_the_table(big):
    other = big.guild.create_text_channel("other")
    await big.olive.at(other).run("table setup", scope="channel")
    await big.ben.at(other).run("character create", name="Stranger", level=2)
    assert (await big.sam.run("gm party", players="Stranger")).refused("There is no")
    await big.ben.run("character retire")
    assert list(await big.sam.suggestions("character use", "character")) == ["Stephan", "Zed"]
    assert (await big.sam.run("character use", character="Zed")).refused("now plays Jerra")
    await big.sam.run("character use", character="Stephan")
    assert "Stephan" in (await big.sam.run("gm party")).text


async def test_what_is_retired_given_or_erased_leaves_its_scene(big):
    await big.sam.run("gm party", players="Zed, Stephan, Vex, Owl")
    await big.ann.run("character give", character="Zed", member=big.olive)
    await big.ben.click(await big.ben.run("forget"), "Erase my data")
    await big.cal.run("character retire", character="Owl")
    shown = (await big.sam.run("gm party")).text
    assert [line.split()[1] for line in shown.splitlines() if line.startswith("👤")] == ["Vex"]


@pytest.mark.parametrize("actors", [{}, {"character": "party"}, {"character": "Jerra, Stephan"}])
async def test_the_party_contests_a_passive_guard(table, actors):
    options = {"what": "guile", "against": "perception", "opponents": "Gorbag", **actors}
    rolled = await table.sam.run("gm contest", [4, 4, 4, 3, 3, 3], **options, passive=True)
    assert rolled.private
    for part in ("Guile vs 12: 1 of 2 succeeded", "Jerra D’cor: Success", "Against Gorbag, passive"):
        assert part in rolled.text
    assert (await table.sam.run("gm contest", **options)).refused("")
