"""The way to Discord: each request takes a while, and is counted against its route's rate limit."""

import asyncio
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from tests.gateway.payloads import body_of
from tests.gateway.troubles import EXEMPT, Trouble

_MAJOR = re.compile(r"/api/(channels/\d+|guilds/\d+|webhooks/\d+/\d+|interactions/\d+)?")


@dataclass
class Trip:
    """One request. Its `depth` is one more than that of any which was answered before it left."""

    method: str
    path: str
    body: dict
    depth: int
    is_answered: bool = False

    @property
    def is_counted(self):
        """Whether it counts against the bot's 50 requests a second."""
        return not self.path.startswith(EXEMPT)

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)


class Network:
    """With no `delay`, it does nothing."""

    def __init__(self):
        self.delay = 0
        # Discord publishes no route's limit. Each is taken to allow five requests in so many seconds.
        self.limit = 5
        self.seconds = defaultdict(lambda: 1, {"POST channels": 5, "PATCH channels": 5})
        self.trips = []
        self._last_answered_at = 0
        self._buckets = {}  # when each ends, and the requests made in it

    def is_quiet_for(self, seconds):
        """Return whether nothing has happened for a while, and nothing can be waiting for a limit to end."""
        limits = [ends_at for ends_at, used in self._buckets.values() if used >= self.limit - 1]
        is_idle = all(each.is_answered for each in self.trips)
        return is_idle and time.perf_counter() - max([self._last_answered_at, *limits]) > seconds

    def start_afresh(self):
        """Forget the requests so far, as if the table had been quiet for a while."""
        self.trips, self._buckets = [], {}

    @web.middleware
    async def middleware(self, request, handler):
        if not (self.delay and request.path.startswith("/api/")):
            return await handler(request)
        depth = 1 + max((each.depth for each in self.trips if each.is_answered), default=0)
        trip = Trip(request.method, request.path, {}, depth)
        self.trips.append(trip)
        if request.can_read_body:
            trip.body = await body_of(request)
        await asyncio.sleep(self.delay)
        try:
            return await self._within_limit(request, handler)
        finally:
            trip.is_answered, self._last_answered_at = True, time.perf_counter()

    async def _within_limit(self, request, handler):
        route, now = f"{request.method} {re.sub(r'[0-9]+', 'id', request.path)}", time.perf_counter()
        key = (route, _MAJOR.match(request.path)[1])
        ends_at, used = self._buckets.get(key, (0, 0))
        if ends_at <= now:
            ends_at, used = now + self.seconds[f"{request.method} {request.path.split('/')[2]}"], 0
        self._buckets[key] = (ends_at, used + 1)
        response = await handler(request) if used < self.limit else Trouble(429, "", ends_at - now).response()
        response.headers.update(
            {
                "X-RateLimit-Bucket": route,
                "X-RateLimit-Limit": str(self.limit),
                "X-RateLimit-Remaining": str(max(self.limit - used - 1, 0)),
                "X-RateLimit-Reset-After": f"{ends_at - now:.3f}",
            }
        )
        return response
