"""Write the fixtures for a new format: `python -m tests.formats.make`. Released ones are never rewritten."""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.files.sheet_json import VERSION
from bot.store.backup import back_up
from bot.store.migrate import formats, migrate
from tests.database import contents
from tests.formats.fields import stored_fields
from tests.table import Table

HERE = Path(__file__).parent


async def play_a_little_of_everything(table):
    sam, ann, ben, cal = table.sam, table.ann, table.ben, table.cal
    await table.play_the_system()
    await sam.run("table rules", degrees="both")
    await cal.run("character create", name="Inès", rules="limitless", attributes="Agility 13, Faith 9")
    await cal.run("character burden", entries="Wounded 2")
    await ann.run("character set", entries="Keen Edge +1 adv (Strike), Action Feint adv (Dueling)")
    await ben.run("character set", entries="Evasion 9, Mana 9, Zap 1 (Guile) then 1d6+Guile costs 2 Mana")
    await ben.run("check", what="zap vs 3 then heal 1d4 and Blessed +1 on jerra else 1d4")
    await cal.run("character set", entries="Action Dagger (Agility) then 1d10")
    attack = await ann.run("check", what="feint vs stephan then 1d8+2")
    await sam.submit(await sam.amend(attack.last), redo="dueling")
    card = await ann.run("check", what="strike with luck +1 without keen vs hard", note="For Zoë!")
    await sam.submit(await sam.amend(card.last), bonus="1")
    await ann.run("save", name="opener", what="strike +1 flanking")
    await ann.run("character portrait", link="https://example.com/jerra.png")
    await ben.run("roll", dice="2x (2d10!!kh1+1)/2")
    await cal.run("check", what="agility vs 5")
    await ben.run("roll", dice="4d6!kh3+1")
    await sam.click(await sam.run("gm check", what="might vs 9"), "Reveal")
    await sam.run(
        "gm contest", what="guile", against="perception", character="Jerra", opponents="Gorbag", passive=True
    )
    await ben.run("check", what="blades")
    await ann.run("contest", what="dueling vs 12", opponent=ben, against="guile")
    await sam.run("gm call", what="agility vs 9", hide_difficulty=True, deadline="2 days")
    await sam.click(table.public[-1], "Roll for the rest")
    await ann.run("character create", name="Owl", level=1)
    await ann.run("character use", character="Jerra")
    await ann.run("character use", character="Owl", companion=True)
    await ben.run("character set", entries="Class: Mage")
    await sam.run("gm party", players="Jerra, Stephan, Owl")
    await sam.run("save", name="ambush", what="Gorbag x2")
    await sam.run("gm initiative", what="agility", npcs="ambush", surprised="Owl", deadline="2 days")
    await sam.click(table.public[-1], "Next")
    await sam.run("track", entries="HP 8/8, Icy dis", character="Jerra, Gorbag 2", rounds=2)
    away = table.elsewhere(ben)
    await away.run("table setup", scope="channel", rules="limitless")
    table.env.backend.remove_guild(away.member.guild.id)
    (sheets,) = (await (await sam.run("gm export")).files()).values()
    sam.close_dms()
    await ann.run("check", what="strike", audience="blind")
    return sheets


async def main():
    with TemporaryDirectory() as folder:
        url = str(Path(folder, "database"))
        await migrate(url)
        async with Table(url) as table:
            sheets = await play_a_little_of_everything(table)
        if not (database := HERE / f"{formats()[0]}.sqlite3").exists():
            await back_up(url, database)
            counts = {name: len(rows) for name, rows in (await contents(url)).items()}
            database.with_suffix(".json").write_text(json.dumps(counts, indent=1) + "\n")
            database.with_suffix(".fields").write_text("\n".join(stored_fields()) + "\n")
        if not (export := HERE / f"sheets-{VERSION}.json").exists():
            export.write_bytes(sheets)


if __name__ == "__main__":
    asyncio.run(main())
