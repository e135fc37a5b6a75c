"""A stand-in for Discord on loopback, for what SimCord can't do: overlap actions and kill the process."""

import asyncio
import itertools
import json
import os
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

from bot.delivery.reply import POSTED

TOKEN = "the.right.token"
BOT = {"id": "900", "username": "Checkwright", "discriminator": "0", "avatar": None, "bot": True}
EVERY_PERMISSION = str((1 << 50) - 1)
LAUNCHER = Path(__file__).with_name("on_loopback.py")


def user(id_):
    return {"id": str(id_), "username": f"user{id_}", "discriminator": "0", "avatar": None}


def member(id_):
    return {"user": user(id_), "roles": [], "joined_at": None, "flags": 0, "permissions": EVERY_PERMISSION}


def channel(guild):
    return {"id": str(guild + 1), "type": 0, "name": "game", "position": 0, "permission_overwrites": []}


def reply(body, status=200):
    """discord.py reads JSON only under exactly this content type."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"}
    )


@dataclass
class Exchange:
    """One interaction, and all that the bot said to it."""

    payload: dict
    sent_at: float = 0
    seconds: float = 0  # until it was acknowledged
    deferred: bool = False
    said: list = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def text(self):
        return json.dumps(self.said, ensure_ascii=False)

    @property
    def private(self):
        return self.deferred or all(body.get("flags", 0) & 64 for body in self.said)


class Gateway:
    def __init__(self, guilds, *, remember=True):
        self.guilds = guilds
        self.posts = defaultdict(list)  # by channel; a direct message's is its reader's id
        self.commands = None
        self.application = "900"
        self.refuses_commands = False
        self.exchanges = {}
        self._remember = remember
        self._ids = itertools.count(1 << 60)
        self._shards = {}
        self._shard_count = 1
        self._sequence = itertools.count(1)
        self._changed = asyncio.Condition()
        self._processes = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/", self._socket)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{app}/{id}{rest:.*}", self._followup)
        app.router.add_route("*", "/api/channels/{channel}/messages{rest:.*}", self._post)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
            await process.communicate()
        await self._runner.cleanup()

    async def launch(
        self,
        *arguments,
        home,
        program="bot.cli:app",
        python=sys.executable,
        stdin=asyncio.subprocess.DEVNULL,
        **variables,
    ):
        """Start the real command line, pointed at this gateway and with `home` as its only folder."""
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("CHECKWRIGHT_", "XDG_"))
        }
        process = await asyncio.create_subprocess_exec(
            *(python, LAUNCHER, str(self.port), program, *arguments),
            cwd=home,
            env={**inherited, "HOME": str(home), "DISCORD_TOKEN": TOKEN, **variables},
            stdin=stdin,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._processes.append(process)
        return process

    async def connected(self, *shards):
        async with asyncio.timeout(60), self._changed:
            await self._changed.wait_for(lambda: all(shard in self._shards for shard in shards or [0]))

    async def disconnected(self):
        async with asyncio.timeout(60), self._changed:
            await self._changed.wait_for(lambda: not self._shards)

    async def posted_in(self, channel_id):
        async with asyncio.timeout(60), self._changed:
            return (await self._changed.wait_for(lambda: self.posts[channel_id]))[-1]

    def command(self, guild, by, name, /, *, focused=None, **options):
        """A slash command or, with `focused`, a keystroke in that option."""
        kinds = {str: 3, int: 4, bool: 5}
        given = [
            {"name": option, "type": kinds[type(value)], "value": value, "focused": option == focused}
            for option, value in options.items()
        ]
        top, *nested = name.split()
        for depth, part in enumerate(reversed(nested)):
            given = [{"name": part, "type": 2 if depth else 1, "options": given}]
        return self._exchange(
            4 if focused else 2, guild, by, {"id": "1", "name": top, "type": 1, "options": given}
        )

    def click(self, guild, by, message, label):
        """With no `guild`, the click is in a direct message."""
        (button,) = (
            each for row in message["components"] for each in row["components"] if each.get("label") == label
        )
        exchange = self._exchange(3, guild, by, {"component_type": 2, "custom_id": button["custom_id"]})
        exchange.payload["message"] = message
        return exchange

    async def send(self, exchange):
        guild = int(exchange.payload.get("guild_id", 0))
        self.exchanges[exchange.id] = exchange
        exchange.sent_at = time.perf_counter()
        await self._dispatch(
            self._shards[(guild >> 22) % self._shard_count], "INTERACTION_CREATE", exchange.payload
        )

    async def ask(self, *exchanges):
        """Send them all at once, and wait for every answer."""
        for exchange in exchanges:
            await self.send(exchange)
        async with asyncio.timeout(60):
            for exchange in exchanges:
                await exchange.answered.wait()
        return exchanges[0] if len(exchanges) == 1 else exchanges

    def message(self, body, channel_id=1, id_=None):
        blank = {"content": "", "embeds": [], "attachments": [], "components": [], "type": 0, "author": BOT}
        kept = {
            name: value
            for name, value in body.items()
            if name in ("content", "embeds", "components", "flags")
        }
        return {**blank, **kept, "id": str(id_ or next(self._ids)), "channel_id": str(channel_id)}

    def _exchange(self, kind, guild, by, data):
        id_ = str(next(self._ids))
        payload = {"id": id_, "token": id_, "type": kind, "data": data, "application_id": "900", "version": 1}
        payload |= {"attachment_size_limit": 10 << 20, "app_permissions": EVERY_PERMISSION}
        if guild:
            return Exchange(
                payload | {"guild_id": str(guild), "channel": channel(guild), "member": member(by)}
            )
        return Exchange(
            payload | {"channel": {"id": str(by), "type": 1, "recipients": [user(by)]}, "user": user(by)}
        )

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _socket(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                event = frame.json()
                if event["op"] == 1:
                    await socket.send_json({"op": 11})
                elif event["op"] == 2:
                    await self._identify(socket, *event["d"].get("shard", (0, 1)))
        finally:
            async with self._changed:
                self._shards = {shard: each for shard, each in self._shards.items() if each is not socket}
                self._changed.notify_all()
        return socket

    async def _identify(self, socket, shard, count):
        own = [guild for guild in self.guilds if (guild >> 22) % count == shard]
        ready = {
            "user": BOT,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in own],
            "shard": [shard, count],
        }
        ready |= {
            "session_id": "s",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/",
            "application": {"id": "900", "flags": 0},
        }
        await self._dispatch(socket, "READY", ready)
        for guild in own:
            everyone = {
                "id": str(guild),
                "name": "@everyone",
                "permissions": "0",
                "colors": {"primary_color": 0},
            }
            created = {"id": str(guild), "name": "Server", "channels": [channel(guild)], "roles": [everyone]}
            await self._dispatch(
                socket, "GUILD_CREATE", created | {"unavailable": False, "members": [member(900)]}
            )
        async with self._changed:
            self._shards[shard], self._shard_count = socket, count
            self._changed.notify_all()

    async def _callback(self, request):
        exchange, body = self.exchanges[int(request.match_info["id"])], await _body(request)
        if exchange.seconds:
            return reply({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        exchange.seconds = time.perf_counter() - exchange.sent_at
        exchange.deferred = body["type"] in (5, 6)
        if not exchange.deferred:
            self._hear(exchange, body["data"])
        return reply({"interaction": {"id": str(exchange.id), "response_message_id": str(next(self._ids))}})

    async def _followup(self, request):
        body = await _body(request)
        exchange = self.exchanges.get(int(request.match_info["id"]))
        if exchange and body.get("content") != POSTED.content:
            self._hear(exchange, body)
        return reply(self.message(body))

    def _hear(self, exchange, body):
        exchange.said.append(body)
        exchange.answered.set()
        if not self._remember:
            del self.exchanges[exchange.id]

    async def _post(self, request):
        body = await _body(request)
        message = self.message(body, request.match_info["channel"])
        if exchange := self.exchanges.get(int(body.get("nonce", "0").partition(".")[0])):
            self._hear(exchange, body)
        async with self._changed:
            self.posts[int(request.match_info["channel"])].append(message)
            self._changed.notify_all()
        return reply(message)

    async def _rest(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        match request.match_info["path"].split("/"):
            case ["users", "@me"]:
                return reply(BOT)
            case ["oauth2", "applications", "@me"]:
                about = {
                    "id": self.application,
                    "name": "Checkwright",
                    "description": "",
                    "icon": None,
                    "owner": user(1),
                }
                return reply(about | {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""})
            case ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return reply(
                    {"url": f"ws://127.0.0.1:{self.port}/", "shards": 1, "session_start_limit": limit}
                )
            case ["applications", _, "commands"] if self.refuses_commands:
                return reply(
                    {"code": 50240, "message": "You cannot remove this app's Entry Point command"}, 400
                )
            case ["applications", _, "commands"]:
                self.commands = await request.json()
                return reply([])
            case ["users", "@me", "channels"]:
                reader = (await request.json())["recipient_id"]
                return reply({"id": str(reader), "type": 1, "recipients": [user(reader)]})
            case ["guilds", _, "members", id_]:
                return reply(member(id_))
        return reply({"code": 0, "message": "404: Not Found"}, 404)


async def _body(request):
    if request.content_type == "application/json":
        return json.loads(await request.read())
    return json.loads((await request.post())["payload_json"])
