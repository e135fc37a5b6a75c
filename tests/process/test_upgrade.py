"""An evening that release 0.1.0 left half played: its database, exports and posted buttons."""

import itertools
import json
from pathlib import Path

from bot.store.backup import restore
from tests.gateway import Gateway
from tests.process.scenes import Stage
from tests.waiting import until

EVENING = Path(__file__).parents[1] / "formats" / "evening-0001"
GUILD = 1 << 22


async def shows(stage, words):
    await until(lambda: words in json.dumps(stage.public, ensure_ascii=False), 20)
    return True


async def test_the_old_buttons_and_files_work(empty_url, tmp_path):
    await restore(EVENING / "database.sqlite3", empty_url)
    async with Gateway([GUILD]) as gateway:
        gateway.ids = itertools.count((1 << 62) + 10_000)
        for kind, by_channel in json.loads((EVENING / "messages.json").read_text("utf-8")).items():
            for id_, messages in by_channel.items():
                getattr(gateway, kind)[int(id_)] = messages
                gateway.by_id |= {each["id"]: each for each in messages}
        await gateway.launch("run", home=tmp_path, CHECKWRIGHT_DATABASE_URL=empty_url)
        await gateway.connected()
        stage = Stage(gateway, GUILD)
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
        assert await shows(stage, "Feint adv")
        assert "DT 873" not in json.dumps(stage.public)
        assert "d20 face" in (await stage.run(ann, "stats")).text

        for name in ("sheets.json", "sheets.csv"):
            preview = await stage.run(sam, "gm import", file=(EVENING / name).read_bytes())
            assert "0 added, 0 changed, 3 unchanged" in preview.text
