"""`checkwright demo`: the real bot on SimCord's page, with a table ready to play."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.backend.serializers import user_payload
from simcord.preview import Preview

from bot.cards import faces
from bot.client import Checkwright
from bot.config import Settings
from bot.hosting import stop_signal
from bot.rules.dice import Die, fair_die
from bot.store.migrate import migrate

_CHARACTERS: dict[str, list[dict[str, Any]]] = {
    "Ben": [
        {
            "name": "Brom",
            "rules": "limitless",
            "attributes": "Strength 16, Agility 8, Dexterity 9, Endurance 15",
        },
        {
            "name": "Charlie Leftinger",
            "level": 20,
            "attributes": "Might 5, Agility 1",
            "abilities": "Mighty Blow 7 (Might), Surge 3 (Might), Heavy Blades 2 (Might), "
            "Light Blades 2 (Agility), Prospecting 2 (Intellect), Mining 3 (Might), "
            "Flower Arranging 1 (Dexterity)",
        },
        {
            "name": "Stephan Rudger",
            "level": 12,
            "attributes": "Intellect 4, Guile 2, Luck -1, Evasion 9",
            "abilities": "Mage Blast 5 (Intellect), Enhance 3 (Guile), "
            "Herbalism 2 (Intellect), Harvesting 2 (Intellect)",
        },
    ],
    "Ann": [
        {
            "name": "Wren",
            "rules": "limitless",
            "attributes": "Strength 9, Agility 13, Dexterity 14, Endurance 10",
        },
        {
            "name": "Jerra D’cor",
            "level": 5,
            "attributes": "Might 2, Agility 1, Luck 2, Evasion 11",
            "abilities": "Strike 3 (Might), Dueling 2 (Might)",
            "actions": "Feint adv (Dueling)",
        },
    ],
}
_GUARD = {
    "name": "Guard",
    "attributes": "Might 1, Intellect 1, Evasion 9",
    "abilities": "Perception 2 (Intellect)",
}
_HINT = """**Welcome to the demo.** Switch between Ann, Ben and Sam, the SysAdmin, under *Viewing as*. \
Type `/` below, pick a command, and fill it in.
- As Ann: `/check` with `strike vs stephan then 1d8+2`, or `feint adv vs 9`
- As Sam: `/gm check` with `intellect vs 14`, then see what Ann sees
- As Sam: `/gm call` with `agility vs 12; might vs 14`
- For LIMITLESS: `/table setup` with those `rules` as Sam, then `/check` with `agility` as Ann and as Ben
- For the rest: `/help`"""
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


async def serve(port: int, *, open_browser: bool) -> None:
    stopping = stop_signal()
    async with running(port=port) as preview:
        print(f"The demo is at {preview.url}")
        print("As Ann, type /check and then: strike vs 9. Ctrl-C stops it, and nothing is kept.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await asyncio.wait(
            (stopping, asyncio.create_task(preview.wait_closed())), return_when=asyncio.FIRST_COMPLETED
        )


@asynccontextmanager
async def running(die: Die = fair_die, port: int = 0) -> AsyncIterator[Preview]:
    with TemporaryDirectory() as folder:
        url = str(Path(folder, "demo.sqlite3"))
        await migrate(url)
        # SimCord's clock stands still, so a flood's ten seconds would never pass.
        bot = Checkwright(Settings.model_construct(database_url=url, shard_count=1, flood_limit=10**9), die)
        try:
            async with simcord.run(bot, check_errors=False) as env:
                channel, people = await _set_the_table(env)
                _show_direct_messages(env, channel.id)
                async with env.preview(
                    channel,
                    viewers=people,
                    layout="channel",
                    port=port or None,
                    assets=await _dice_pictures(env),
                ) as preview:
                    yield preview
        finally:
            await bot.store.close()


async def _set_the_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Checkwright"
    guild = env.create_guild("The Demo Tavern")
    channel, backstage = guild.create_text_channel("game"), guild.create_text_channel("backstage")
    host = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True))
    players = {name: guild.add_member(env.create_user(name)) for name in ("Ann", "Ben")}
    sam = guild.add_member(env.create_user("Sam"), roles=[host])
    await sam.slash(backstage, "table setup")
    await sam.slash(backstage, "gm npc create", **_GUARD)
    for owner, sheets in _CHARACTERS.items():
        for sheet in sheets:
            await players[owner].slash(backstage, "character create", **sheet)
    await sam.send(channel, _HINT)
    return channel, [*players.values(), sam]


async def _dice_pictures(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """Wait for the bot's emojis, and give the page their pictures, which SimCord doesn't keep."""
    drawn = {face.name: face for face in faces.every_face()}
    while len(env.backend.application_emojis) < len(drawn):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return {
        f"{CDN_BASE}/emojis/{id_}.png": (f"{id_}.png", faces.draw(drawn[emoji.name]))
        for id_, emoji in env.backend.application_emojis.items()
    }


def _show_direct_messages(env: simcord.Env, channel: int) -> None:
    """Mirror each direct message into the page's one channel, for its reader's eyes only."""
    backend = env.backend
    mirrors: dict[str, int] = {}

    def mirror(event: str, payload: Mapping[str, Any]) -> None:
        readers = {str(dm): user for user, dm in backend.dm_channels.items()}
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE") or payload["channel_id"] not in readers:
            return
        content = f"-# ✉️ Direct message\n{payload['content']}"
        shown = {"embeds": payload["embeds"], "components": payload.get("components", [])}
        if payload["id"] in mirrors:
            backend.edit_message(channel, mirrors[payload["id"]], {"content": content, **shown})
            return
        reader = user_payload(backend.get_user(readers[payload["channel_id"]]))
        mirrors[payload["id"]] = backend.create_message(
            channel,
            backend.bot_user.id,
            content,
            flags=_EPHEMERAL,
            interaction_metadata={"id": payload["id"], "type": 3, "user": reader},
            broadcast=False,
            **shown,
        ).id

    backend.subscribers.append(mirror)
