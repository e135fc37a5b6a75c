"""Messages as Discord keeps them: a first response within 3 seconds, follow-ups, nonces and edits."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field

from bot.delivery.reply import POSTED, WORKING
from tests.gateway.payloads import BOT, body_of, error, reply, user

DEADLINE = 3
EPHEMERAL, LOADING = 64, 128
_CONTENT = ("content", "embeds", "components")


@dataclass
class Exchange:
    """One interaction, and all that the bot said to it."""

    payload: dict
    sent_at: float = 0
    seconds: float = 0  # until it was acknowledged
    heard_at: float = 0  # when the bot last said anything to it
    deferred: bool = False
    original: dict | None = None  # the message that "@original" names
    form: dict | None = None
    said: list = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def member(self):
        return int(self.payload.get("member", self.payload)["user"]["id"])

    @property
    def text(self):
        return json.dumps(self.said, ensure_ascii=False)

    @property
    def private(self):
        return self.deferred or all(body.get("flags", 0) & 64 for body in self.said)


def is_filler(body):
    return body.get("content") in (POSTED.content, WORKING.content)


class Messages:
    def __init__(self, *, remember):
        self.exchanges = {}
        self.by_id = {}
        self.posts = defaultdict(list)  # by channel, which for a direct message is its reader's id
        self.ephemeral = defaultdict(list)  # by reader
        self.ids = itertools.count(1 << 60)
        self._nonces = {}
        self._remember = remember

    def add_routes(self, router):
        router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        router.add_post("/api/webhooks/{app}/{id}", self._follow_up)
        router.add_route("*", "/api/webhooks/{app}/{id}/messages/{message}", self._answer)
        router.add_post("/api/channels/{channel}/messages", self._post)
        router.add_route("*", "/api/channels/{channel}/messages/{message}", self._posted)

    def message(self, body, channel_id=1):
        blank = {"content": "", "embeds": [], "attachments": [], "components": [], "type": 0, "author": BOT}
        kept = {name: body[name] for name in (*_CONTENT, "flags") if body.get(name)}
        return {**blank, "flags": 0, **kept, "id": str(next(self.ids)), "channel_id": str(channel_id)}

    def _create(self, body, channel_id, exchange=None):
        message = self.message(body, channel_id)
        if exchange:
            message["interaction_metadata"] = {
                "id": str(exchange.id),
                "type": 2,
                "user": user(exchange.member),
            }
        if self._remember:
            self.by_id[message["id"]] = message
            private = message["flags"] & EPHEMERAL
            (self.ephemeral[exchange.member] if private else self.posts[int(channel_id)]).append(message)
        return message

    def _edit(self, message, body):
        message |= {name: body[name] or type(message[name])() for name in _CONTENT if name in body}
        message["flags"] &= ~LOADING
        return message

    def _hear(self, exchange, body):
        if exchange and not is_filler(body):
            exchange.heard_at = time.perf_counter()
            exchange.said.append(body)
            exchange.answered.set()
            if not self._remember:
                self.exchanges.pop(exchange.id, None)

    async def _callback(self, request):
        exchange, body = self.exchanges[int(request.match_info["id"])], await body_of(request)
        if exchange.seconds:
            return error(400, 40060)
        if time.perf_counter() - exchange.sent_at > DEADLINE:
            return error(404, 10062)
        exchange.seconds = time.perf_counter() - exchange.sent_at
        kind, data, channel_id = body["type"], body.get("data", {}), exchange.payload["channel"]["id"]
        exchange.deferred = kind in (5, 6)
        if kind in (4, 5):
            flags = data.get("flags", 0) | (LOADING if kind == 5 else 0)
            exchange.original = self._create(data | {"flags": flags}, channel_id, exchange)
        elif kind in (6, 7):
            clicked = exchange.payload["message"]
            exchange.original = self._edit(self.by_id.get(clicked["id"], clicked), data)
        elif kind == 9:
            exchange.form = data
        if not exchange.deferred:
            self._hear(exchange, data)
        message_id = exchange.original and exchange.original["id"]
        return reply({"interaction": {"id": str(exchange.id), "response_message_id": message_id}})

    async def _follow_up(self, request):
        exchange, body = self.exchanges.get(int(request.match_info["id"])), await body_of(request)
        if exchange and not exchange.seconds:
            return error(404, 10015)
        self._hear(exchange, body)
        return reply(self._create(body, exchange.payload["channel"]["id"] if exchange else 1, exchange))

    async def _answer(self, request):
        exchange, which = self.exchanges.get(int(request.match_info["id"])), request.match_info["message"]
        if exchange is None or not exchange.seconds:
            return error(404, 10015)
        message = exchange.original if which == "@original" else self.by_id.get(which)
        if message and request.method == "PATCH":
            self._hear(exchange, await body_of(request))
        return await self._change(request, message)

    async def _post(self, request):
        body = await body_of(request)
        key = (request.match_info["channel"], body["nonce"])
        if key in self._nonces and body.get("enforce_nonce"):
            return reply(self._nonces[key])
        message = self._create(body, request.match_info["channel"])
        if self._remember:
            self._nonces[key] = message
        self._hear(self.exchanges.get(int(str(body["nonce"]).partition(".")[0])), body)
        return reply(message)

    async def _posted(self, request):
        return await self._change(request, self.by_id.get(request.match_info["message"]))

    async def _change(self, request, message):
        if message is None:
            return error(404, 10008)
        if request.method == "DELETE":
            self.by_id.pop(message["id"], None)
            for held in (self.posts[int(message["channel_id"])], *self.ephemeral.values()):
                held[:] = [each for each in held if each["id"] != message["id"]]
        return reply(self._edit(message, await body_of(request)) if request.method == "PATCH" else message)
