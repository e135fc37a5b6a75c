"""Odds, history, stats and help."""

import csv
import io

import pytest
from PIL import Image

from bot.cards.topics import TOPICS


async def test_odds_with_a_chart_and_the_choice_of_luck(table):
    card = await table.ann.run("odds", what="strike adv vs 16")
    assert card.private
    for part in ("73.1% to meet DT 16", "Mean total 17.2", "% with Luck 2 in place of Might"):
        assert part in card.text
    assert "Meets DT 16: 73.1%" in card.last.attachments[0].description
    assert Image.open(io.BytesIO((await card.files())["chart.png"])).format == "PNG"
    assert table.dice.rolled == 0


async def test_odds_without_a_dt_give_each_band(table):
    card = await table.ben.run("odds", what="perception")
    for part in ("Trivial (DT 6): 100%", "Standard (DT 16): 62.5%", "Impossible (DT 26): 0%"):
        assert part in card.text
    assert "Luck" not in card.text


async def test_odds_of_a_contest(table):
    for against in ("+2", "stephan: guile"):
        card = await table.ann.run("odds", what="might", against=against)
        assert "Win 45.4% · Tie 9.3% · Loss 45.4%" in card.text
    await table.sam.run("table rules", tie="actor_wins")
    assert "54.6% to prevail" in (await table.ann.run("odds", what="might", against="+2")).text
    assert (await table.ann.run("odds", what="might", against="gorbag: guile")).refused("There is no")


async def test_limitless_odds(limitless):
    card = await limitless.ann.run("odds", what="wisdom vs 5")
    assert "Success 12.3% · Partial Success 45.5% · Failure 42.3%" in card.text
    party = await limitless.sam.run("gm odds", what="agility")
    assert "At least one succeeds at least in part: 93.2%" in party.text
    assert "Wren\nvs 3: 75.0% · vs 7: 51.0% · vs 10: 27.8%" in party.text


async def test_the_partys_odds(table):
    card = await table.sam.run("gm odds", what="intellect vs 15")
    for part in ("Jerra D’cor: 16.2%", "Stephan: 50.0%", "At least one succeeds: 58.1%"):
        assert part in card.text
    assert (
        "Stephan\nvs 13: 74.1% · vs 15: 50.0% · vs 17: 25.9%"
        in (await table.sam.run("gm odds", what="int")).text
    )


async def test_history_is_paged_linked_and_filtered(table):
    first = await table.ben.run("check", what="guile", note="the first")
    for _ in range(10):
        await table.ann.run("check", what="strike")
    page = await table.cal.run("history")
    assert "the first" not in page.text
    assert first.last.jump_url in (await table.cal.click(page, "Older")).text
    await table.ben.run("character rename", name="Steve")
    only = await table.cal.run("history", character="Steve")
    assert ("the first" in only.text, "Jerra" in only.text) == (True, False)


async def test_history_as_json(limitless):
    await limitless.cal.run("character create", name="Mira", rules="system", attributes="Luck 2")
    await limitless.cal.run("check", [1, 6, 6, 6, 3, 2, 3, 4, 5], what="luck vs 9")
    await limitless.ann.run("check", [9, 5], what="agility vs 5")
    await limitless.olive.run("roll", [2, 5], dice="2d6kh1")
    entries = await (await limitless.ann.run("history", format="json")).json()
    fields = ["character", "rules", "check", "dice", "kept", "total", "difficulty", "outcome", "intensity"]
    assert [[entry[field] for field in fields] for entry in entries] == [
        ["Mira", "system", "Luck vs 9", [[1, 6, 6, 6, 3], [2, 3, 4, 5]], [2, 4, 5], 13, 9, "Success", None],
        ["Wren", "limitless", "Agility vs 5", [[9, 5]], [9, 5], None, 5, "Success", 9],
        [None, None, "2d6kh1", [[2, 5]], [5], 5, None, None, None],
    ]
    assert entries[0]["time"] == "2026-01-01T00:00:00+00:00"


async def test_history_as_csv_keeps_accents_and_runs_no_formula(table):
    await table.ann.run("character rename", name="=Zoë()")
    await table.ann.run("check", [1, 1, 1], what="-5 vs 12", note="@SUM(A1)")
    (data,) = (await (await table.ann.run("history", format="csv")).files()).values()
    assert data.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert [row[each] for each in ("character", "check", "note", "total")] == [
        "'=Zoë()",
        "'-5 vs 12",
        "'@SUM(A1)",
        "-2",
    ]


async def test_an_export_holds_more_than_one_read(table, monkeypatch):
    monkeypatch.setattr("bot.play.rolls.history.CHUNK", 2)
    for face in range(1, 6):
        await table.ann.run("roll", [face], dice="d6")
    entries = await (await table.ann.run("history", format="json")).json()
    assert [entry["total"] for entry in entries] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_a_long_export_comes_as_whole_files(table, monkeypatch, format_):
    monkeypatch.setattr("bot.files.history._LARGEST", 1)
    for face in (1, 2):
        await table.ann.run("roll", [face], dice="d6")
    files = await (await table.ann.run("history", format=format_)).files()
    assert list(files) == [f"history-{number}.{format_}" for number in (1, 2)]
    assert [len(each.splitlines()) for each in files.values()] == [3 if format_ == "json" else 2] * 2


async def test_stats_are_honest(table):
    assert (await table.ann.run("stats")).refused("no d6 or d20")
    await table.ann.run("check", [1, 2, 3, 4], what="strike adv")
    assert "Too few to tell: 4 d6 faces" in (await table.ann.run("stats")).text
    await table.ann.run("roll", [1, 2, 3, 4, 5, 6] * 10, dice="60d6")
    await table.ben.run("roll", [6] * 60, dice="60d6")
    fair, loaded = [await table.cal.run("stats", member=each) for each in (table.ann, table.ben)]
    assert ("No sign of it" in fair.text, "Unusual" in loaded.text) == (True, True)
    assert "11, 11, 11, 11, 10, 10" in fair.last.attachments[0].description


async def test_help_and_rules_follow_the_tables_game(limitless):
    assert "adds Burden" in (await limitless.ann.run("help")).text
    assert list(await limitless.ann.suggestions("rules", "topic")) == list(TOPICS["limitless"])
    assert "2d20" in (await limitless.ann.run("rules", topic="check")).text
    assert "The System" in (await limitless.ann.run("rules", topic="luck")).text
    assert (await limitless.ann.run("rules", topic="grappling")).refused("no topic")


async def test_a_large_file_is_acknowledged_before_it_is_uploaded(table, monkeypatch):
    monkeypatch.setattr("bot.delivery.reply._QUICK_UPLOAD", 0)
    answer = await table.ann.run("history", format="json")
    assert [each.method for each in table.env.http_requests[-2:]] == ["POST", "PATCH"]
    assert (answer.private, await answer.json()) == (True, [])
