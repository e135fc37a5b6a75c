"""Evenings that releases 0.1.0 and 0.2.0 left half played: their databases, exports and posted buttons."""

import itertools
import json
from pathlib import Path

import pytest

from bot.rules.text.times import DAY
from bot.store.backup import restore
from tests.gateway import Gateway
from tests.process.scenes import Stage
from tests.waiting import until

FORMATS = Path(__file__).parents[1] / "formats"
GUILD = 1 << 22
PLAYED_AT = 1_798_907_000  # just after both were


@pytest.fixture
async def gateway():
    async with Gateway([GUILD]) as gateway:
        yield gateway


@pytest.fixture
def resume(gateway, empty_url, tmp_path):
    """Put back an evening's database and messages, and start this release on them some time later."""

    async def resume(evening, later):
        await restore(evening / "database.sqlite3", empty_url)
        gateway.ids = itertools.count((1 << 62) + 10_000)
        for kind, by_channel in json.loads((evening / "messages.json").read_text("utf-8")).items():
            for id_, messages in by_channel.items():
                getattr(gateway, kind)[int(id_)] = messages
                gateway.by_id |= {each["id"]: each for each in messages}
        variables = {
            "CHECKWRIGHT_DATABASE_URL": empty_url,
            "PYTHONPATH": str(FORMATS.parents[1]),
            "STARTS_AT": str(PLAYED_AT + later),
        }
        await gateway.launch("run", home=tmp_path, program="tests.process.earlier:main", **variables)
        await gateway.connected()
        return Stage(gateway, GUILD)

    return resume


async def shows(stage, words):
    await until(lambda: words in json.dumps(stage.public, ensure_ascii=False), 20)
    return True


async def exports_are_unchanged(stage, evening):
    for name in ("sheets.json", "sheets.csv"):
        preview = await stage.run(stage.sam, "gm import", file=(evening / name).read_bytes())
        assert "0 added, 0 changed, 3 unchanged" in preview.text


async def test_the_first_releases_buttons_and_files_work(resume):
    stage = await resume(FORMATS / "evening-0001", later=60)
    sam, ann, ben = stage.people

    assert "Orc" not in (await stage.press(sam, "Add NPCs")).text
    assert "whoever is up" in (await stage.press(ann, "Next")).text
    await stage.press(sam, "Next")
    assert await shows(stage, "**Round 1**: Stephan is up")
    assert "hidden DT" in (await stage.run(ann, "check", what="might vs orc")).text
    await stage.press(ben, "Next")
    assert await shows(stage, "**Round 2**: Jerra is up")

    assert "Failure" in (await stage.press(ben, "Roll Might")).text
    await stage.press(ben, "Roll Guile")
    assert await shows(stage, "your challenge is answered")
    await stage.press(sam, "Reveal", in_dm=True)
    assert await shows(stage, "Revealed")
    await stage.press(ann, "Dueling")
    assert await shows(stage, "Advantage 1 (Feint)")
    assert "DT 873" not in json.dumps(stage.public)
    assert "d20 face" in (await stage.run(ann, "stats")).text
    await exports_are_unchanged(stage, FORMATS / "evening-0001")


async def test_the_second_releases_fight_goes_on(resume):
    """Jerra is up and Icy, a hit on Orc 1 is applied, one on Stephan is not, and Ben has a Tell waiting."""
    stage = await resume(FORMATS / "evening-0002", later=60)
    sam, ann, ben = stage.people
    await exports_are_unchanged(stage, FORMATS / "evening-0002")
    manage = (await stage.press(sam, "Manage")).text
    assert "**Orc 1** · Evasion 8 · HP 4/9" in manage
    assert "**Orc 2** · Evasion 8 · HP 7/9" in manage

    applying = await stage.press(ben, "Apply")
    await until(lambda: "The door is a mimic" in applying.text, 20)
    assert "HP 6/10" in (await stage.run(ben, "sheet")).text

    await stage.gateway.send(await stage.button(ann, "Strike vs Orc 1 then 1d8+1"))
    assert await shows(stage, "Stephan is up")
    assert "Icy dis (2 rounds)" in (await stage.run(ann, "sheet")).text  # it began in that turn
    assert "cancel out (Icy dis, +1)" in (await stage.run(ann, "check", what="opener")).text
    assert "Agility vs 12; Might vs 14" in (await stage.run(sam, "gm call", what="trap")).text
    assert "Failure" in (await stage.press(ben, "Roll Might")).text
    await stage.press(sam, "Reveal")
    assert await shows(stage, "Revealed")
    await stage.press(ben, "Next")
    assert await shows(stage, "Orc 1 and Orc 2 are up")
    assert "vs 873" not in json.dumps(stage.public)


async def test_the_second_releases_deadline_is_kept(resume):
    stage = await resume(FORMATS / "evening-0002", later=3 * DAY)
    assert await shows(stage, "rolled at the deadline")
    assert "vs 873" not in json.dumps(stage.public)
