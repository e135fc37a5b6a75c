"""The gateway's socket, the interactions that it sends, and the processes that connect to it."""

import asyncio
import copy
import itertools
import os
import sys
import time
from pathlib import Path

from aiohttp import web

from bot.cards.faces import every_face
from tests.gateway.faults import Faults
from tests.gateway.messages import Exchange, Messages
from tests.gateway.network import Network
from tests.gateway.payloads import BOT, EVERY_PERMISSION, channel, member, reply, server, user
from tests.gateway.troubles import Troubles
from tests.waiting import until

TOKEN = "the.right.token"
LAUNCHER = Path(__file__).with_name("on_loopback.py")


class Gateway(Messages):
    def __init__(self, guilds, *, remember=True):
        super().__init__(remember=remember)
        self.guilds = guilds
        self.faults = Faults(self)
        self.troubles = Troubles()
        self.network = Network()
        self.commands = None
        self.uploads = {}
        self.has_faces = True
        self.application = "900"
        self.refuses_commands = False
        self._shards = {}
        self._shard_count = 1
        self._sequence = itertools.count(1)
        self._changed = asyncio.Condition()
        self._processes = []

    async def __aenter__(self):
        middlewares = [each.middleware for each in (self.network, self.troubles, self.faults)]
        app = web.Application(middlewares=middlewares, client_max_size=25 << 20)
        app.router.add_get("/", self._socket)
        app.router.add_get("/uploads/{id}", self._upload)
        self.add_routes(app.router)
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
        await until(lambda: self.posts[channel_id], 60)
        return self.posts[channel_id][-1]

    def command(self, guild, by, name, /, *, focused=None, **options):
        """A slash command or, with `focused`, a keystroke in that option."""
        kinds = {str: 3, int: 4, bool: 5}
        people = {
            option: value for option, value in options.items() if option in ("member", "opponent", "sysadmin")
        }
        given = [
            {"name": option, "type": kinds[type(value)], "value": value, "focused": option == focused}
            for option, value in options.items()
            if option not in people and not isinstance(value, bytes)
        ]
        given += [{"name": option, "type": 6, "value": str(id_)} for option, id_ in people.items()]
        resolved = {"users": {str(id_): user(id_) for id_ in people.values()}}
        for option, data in options.items():
            if isinstance(data, bytes):
                id_ = str(next(self.ids))
                self.uploads[id_], url = data, f"http://127.0.0.1:{self.port}/uploads/{id_}"
                given.append({"name": option, "type": 11, "value": id_})
                resolved["attachments"] = {
                    id_: {"id": id_, "filename": "a.csv", "size": len(data), "url": url, "proxy_url": url}
                }
        top, *nested = name.split()
        for depth, part in enumerate(reversed(nested)):
            given = [{"name": part, "type": 2 if depth else 1, "options": given}]
        return self._exchange(
            4 if focused else 2,
            guild,
            by,
            {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved},
        )

    def click(self, guild, by, message, label):
        """With no `guild`, the click is in a direct message. `label` may also start a menu's option."""
        controls = (each for row in message["components"] for each in row["components"])
        for control in controls:
            values = [each["value"] for each in control.get("options", ()) if each["label"].startswith(label)]
            if values or control.get("label") == label:
                data = {
                    "component_type": control["type"],
                    "custom_id": control["custom_id"],
                    "values": values,
                }
                exchange = self._exchange(3, guild, by, data)
                exchange.payload["message"] = copy.deepcopy(message)
                return exchange
        raise LookupError(label)

    def submit(self, opened, **typed):
        """Fill in the form that an exchange opened."""
        fields = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": text}}
            for name, text in typed.items()
        ]
        guild = int(opened.payload.get("guild_id", 0))
        exchange = self._exchange(
            5, guild, opened.member, {"custom_id": opened.form["custom_id"], "components": fields}
        )
        if "message" in opened.payload:
            exchange.payload["message"] = opened.payload["message"]
        return exchange

    async def send(self, exchange):
        guild = int(exchange.payload.get("guild_id", 0))
        self.exchanges[exchange.id] = exchange
        exchange.sent_at = time.perf_counter()
        await self._dispatch(
            self._shards[(guild >> 22) % self._shard_count], "INTERACTION_CREATE", exchange.payload
        )

    async def announce(self, event, data):
        """Send some other event of a server's, and give the bot a moment to take it in."""
        await self._dispatch(self._shards[(int(data["guild_id"]) >> 22) % self._shard_count], event, data)
        await asyncio.sleep(0.2)

    async def ask(self, *exchanges):
        """Send them all at once, and wait for every answer."""
        for exchange in exchanges:
            await self.send(exchange)
        async with asyncio.timeout(60):
            for exchange in exchanges:
                await exchange.answered.wait()
        return exchanges[0] if len(exchanges) == 1 else exchanges

    def _exchange(self, kind, guild, by, data):
        id_ = str(next(self.ids))
        payload = {"id": id_, "token": id_, "type": kind, "data": data, "application_id": "900", "version": 1}
        payload |= {"attachment_size_limit": 10 << 20, "app_permissions": EVERY_PERMISSION}
        if guild:
            return Exchange(
                payload | {"guild_id": str(guild), "channel": channel(guild), "member": member(by)}
            )
        return Exchange(
            payload | {"channel": {"id": str(by), "type": 1, "recipients": [user(by)]}, "user": user(by)}
        )

    async def _upload(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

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
            created = server(guild) | {"channels": [channel(guild)]}
            await self._dispatch(
                socket, "GUILD_CREATE", created | {"unavailable": False, "members": [member(900)]}
            )
        async with self._changed:
            self._shards[shard], self._shard_count = socket, count
            self._changed.notify_all()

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
                if request.method == "PUT":
                    self.commands = await request.json()
                ids = {"id": "1", "application_id": "900", "description": ""}
                return reply([ids | each for each in self.commands or ()])
            case ["applications", _, "emojis"] if self.has_faces:
                return reply(
                    {
                        "items": [
                            {"id": str(at), "name": face.name} for at, face in enumerate(every_face(), 10**18)
                        ]
                    }
                )
            case ["users", "@me", "channels"]:
                reader = (await request.json())["recipient_id"]
                return reply({"id": str(reader), "type": 1, "recipients": [user(reader)]})
        return _look_up(request.match_info["path"])


def _look_up(path):
    match path.split("/"):
        case ["guilds", id_]:
            return reply(server(int(id_)))
        case ["guilds", id_, "channels"]:
            return reply([channel(int(id_))])
        case ["guilds", _, "members", id_]:
            return reply(member(id_))
        case ["channels", id_]:
            return reply(channel(int(id_) - 1) | {"guild_id": str(int(id_) - 1)})
    return reply({"code": 0, "message": "404: Not Found"}, 404)
