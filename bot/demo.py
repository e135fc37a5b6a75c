"""`checkwright demo`: the real bot on SimCord's page, with a table ready to play."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Mapping, Sequence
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
from bot.rules.dice.die import Die, fair_die
from bot.store.migrate import migrate

_CHARACTERS: dict[str, list[dict[str, Any]]] = {
    "Ben": [
        {
            "name": "Brom",
            "rules": "limitless",
            "attributes": "Strength 16, Agility 8, Dexterity 9, Endurance 15, Stamina 20",
            "actions": "Long Sword (Strength) then 3d10!!kh1 costs 3 Stamina",
        },
        {
            "name": "Charlie Leftinger",
            "level": 20,
            "attributes": "Might 5, Agility 1",
            "abilities": "Mighty Blow 7 (Might) then 2d8+Might, Surge 3 (Might), Heavy Blades 2 (Might), "
            "Light Blades 2 (Agility), Prospecting 2 (Intellect), Mining 3 (Might), "
            "Flower Arranging 1 (Dexterity)",
        },
        {
            "name": "Stephan Rudger",
            "level": 12,
            "attributes": "Intellect 4, Guile 2, Luck -1, Evasion 9, HP 14/14, Mana 12/12",
            "abilities": "Mage Blast 5 (Intellect) then 1d6, Enhance 3 (Guile) then heal 1d8 costs 2 Mana, "
            "Herbalism 2 (Intellect), Harvesting 2 (Intellect)",
            "actions": "Fireball (Mage Blast) then 2d6 costs 4 Mana",
        },
    ],
    "Ann": [
        {
            "name": "Wren",
            "rules": "limitless",
            "attributes": "Strength 9, Agility 13, Dexterity 14, Endurance 10, Stamina 14",
            "actions": "Dagger (Dexterity) then 1d10 costs 1 Stamina",
        },
        {
            "name": "Jerra D’cor",
            "level": 5,
            "attributes": "Might 2, Agility 1, Luck 2, Evasion 11, HP 12/12",
            "abilities": "Strike 3 (Might) then 1d8+Might, Dueling 2 (Might) then 1d6+Might",
            "actions": "Feint adv (Dueling)",
        },
    ],
}
_NPCS = [
    {
        "name": "Guard",
        "attributes": "Might 1, Intellect 1, Evasion 9",
        "abilities": "Perception 2 (Intellect)",
    },
    {"name": "Bandit", "attributes": "Might 1, Evasion 9, HP 6/6", "abilities": "Strike 1 (Might) then 1d6"},
    {
        "name": "Varg",
        "attributes": "Might 3, Agility 2, Evasion 13, HP 20/20",
        "abilities": "Bite 3 (Might) then 1d8 and Bleeding dis for 2 rounds",
    },
]
_HINT = """**Welcome to the demo.** Play Ann, Ben or Sam, the SysAdmin, under *Viewing as*.
1. As Ann and Ben, press **Roll Agility** below. Then press **Next**, and on your turn **Act** and a target.
2. For a command, type its name, pick it from the list, and fill in its box. Try `/check` with \
`strike vs varg`, or as Sam `/gm check` with `intellect vs 14`.
3. `/help` has the rest. For LIMITLESS, run `/table setup` as Sam."""
_HINT_FOR_NEW = """**Welcome to the demo.** The bot has just joined. Choose a person under *Viewing as*: \
Sam can **Run a game**, and Ann and Ben can **Make a character**."""
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


async def serve(port: int, *, open_browser: bool, is_new: bool) -> None:
    stopping = stop_signal()
    async with running(port=port, is_new=is_new) as preview:
        print(f"The demo is at {preview.url}")
        print("Its first message says how to play. Ctrl-C stops it, and nothing is kept.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await asyncio.wait(
            (stopping, asyncio.create_task(preview.wait_closed())), return_when=asyncio.FIRST_COMPLETED
        )


@asynccontextmanager
async def running(die: Die = fair_die, port: int = 0, *, is_new: bool = False) -> AsyncIterator[Preview]:
    with TemporaryDirectory() as folder:
        url = str(Path(folder, "demo.sqlite3"))
        await migrate(url)
        # SimCord's clock stands still, so a flood's ten seconds would never pass.
        bot = Checkwright(Settings.model_construct(database_url=url, shard_count=1, flood_limit=10**9), die)
        try:
            async with simcord.run(bot, check_errors=False) as env:
                bot.symbols.learn_commands([])  # the page can't draw a clickable command
                pictures = await _dice_pictures(env)
                channel, people = await _open_a_server(env, is_new=is_new)
                _point_out_typed_commands(env, [each.qualified_name for each in bot.tree.walk_commands()])
                _show_direct_messages(env, channel.id)
                async with env.preview(
                    channel,
                    viewers=people,
                    layout="channel",
                    port=port or None,
                    assets=pictures,
                ) as preview:
                    yield preview
        finally:
            await bot.store.close()


async def _open_a_server(
    env: simcord.Env, *, is_new: bool
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Make a server that the bot has just joined, or else one with a fight about to begin."""
    env.backend.bot_user.name = "Checkwright"
    guild = env.create_guild("The Demo Tavern")
    await env.settle()  # while it has no channel for a welcome
    channel = guild.create_text_channel("game")
    host = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True))
    players = {name: guild.add_member(env.create_user(name)) for name in ("Ann", "Ben")}
    sam = guild.add_member(env.create_user("Sam"), roles=[host])
    await sam.send(channel, _HINT_FOR_NEW if is_new else _HINT)
    if is_new:
        env.bot.dispatch("guild_join", env.bot.get_guild(guild.id))
        await env.settle()
    else:
        backstage = guild.create_text_channel("backstage")
        await sam.slash(backstage, "table setup")
        for npc in _NPCS:
            await sam.slash(backstage, "gm npc create", **npc)
        for owner, sheets in _CHARACTERS.items():
            for sheet in sheets:
                await players[owner].slash(backstage, "character create", **sheet)
        await sam.slash(channel, "gm initiative", what="agility", npcs="Bandit x4, Varg")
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
        mirrors[payload["id"]] = _whisper(env, channel, readers[payload["channel_id"]], content, shown)

    backend.subscribers.append(mirror)


def _point_out_typed_commands(env: simcord.Env, commands: Sequence[str]) -> None:
    """Answer a command that was typed out whole, which the page sends as plain text."""

    def point(event: str, payload: Mapping[str, Any]) -> None:
        if (
            event == "MESSAGE_CREATE"
            and not payload["author"].get("bot")
            and payload["content"].startswith("/")
        ):
            typed = payload["content"][1:].replace("`", "").strip()
            name = max(
                (each for each in commands if f"{typed} ".lower().startswith(f"{each} ")), key=len, default=""
            )
            options = typed[len(name) :].strip()[:300]
            rest = f", and then put `{options}` in its boxes" if name and options else ""
            words = f"That went as plain text. Type just `/{name}`, pick it from the list{rest}."
            _whisper(env, int(payload["channel_id"]), int(payload["author"]["id"]), words, {})

    env.backend.subscribers.append(point)


def _whisper(env: simcord.Env, channel: int, reader: int, content: str, parts: Mapping[str, Any]) -> int:
    """Show a message from the bot to one viewer, and return its id."""
    backend = env.backend
    answers = {"id": "1", "type": 3, "user": user_payload(backend.get_user(reader))}
    return backend.create_message(
        channel,
        backend.bot_user.id,
        content,
        flags=_EPHEMERAL,
        interaction_metadata=answers,
        broadcast=False,
        **parts,
    ).id
