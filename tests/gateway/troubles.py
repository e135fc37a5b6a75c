"""Discord's lasting troubles: rate limits, server errors, and threads that have archived themselves."""

import asyncio
import math
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.gateway.payloads import error, reply

_MESSAGES = re.compile(r"/api/channels/(\d+)/messages")
EXEMPT = ("/api/interactions/", "/api/webhooks/")  # from the global limit


@dataclass
class Trouble:
    """Answers every request that matches with a 429 or a 500, until it is over."""

    status: int
    route: str  # a pattern for "METHOD /path"
    retry_after: float = 0
    is_global: bool = False
    until: float = math.inf
    hits: int = 0

    def applies_to(self, request):
        if time.perf_counter() > self.until or (self.is_global and request.path.startswith(EXEMPT)):
            return False
        return bool(re.match(self.route, f"{request.method} {request.path}"))

    def response(self):
        self.hits += 1
        if self.status != 429:
            return error(self.status, 0)
        body = {"message": "You are being rate limited.", "retry_after": self.retry_after}
        limited = reply(body | {"global": self.is_global}, 429)
        limited.headers["Via"] = "1.1 google"  # without it, discord.py takes a 429 for a ban
        return limited


class Troubles:
    def __init__(self):
        self.current = []
        self.archived = set()
        self.held = {}  # for a route, the event that its requests wait for

    def rate_limit(self, route, retry_after):
        return self._add(Trouble(429, route, retry_after))

    def limit_globally(self, seconds):
        return self._add(
            Trouble(429, r"\w+ /api/", seconds, is_global=True, until=time.perf_counter() + seconds)
        )

    def hold(self, route):
        return self.held.setdefault(route, asyncio.Event())

    def fail(self, route, status=500):
        return self._add(Trouble(status, route))

    def _add(self, trouble):
        self.current.append(trouble)
        return trouble

    @web.middleware
    async def middleware(self, request, handler):
        for trouble in self.current:
            if trouble.applies_to(request):
                return trouble.response()
        for route, released in self.held.items():
            if re.match(route, f"{request.method} {request.path}"):
                await released.wait()
        if self.archived and (found := _MESSAGES.match(request.path)) and int(found[1]) in self.archived:
            if request.method != "POST":
                return error(400, 50083)
            self.archived.remove(int(found[1]))
        return await handler(request)
