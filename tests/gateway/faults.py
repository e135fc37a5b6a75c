"""Breaking one request of a server's. A server's channel and members have ids just above its own."""

import asyncio
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.gateway.messages import DEADLINE

NETWORK_FAULTS = ("late", "dropped", "answer lost")
KILLS = ("killed before", "killed after")


@dataclass
class Fault:
    """What happens to the request at `position`. With no `kind`, the requests are only counted."""

    kind: str | None = None
    position: int = 0
    requests: list = field(default_factory=list)
    struck: asyncio.Event = field(default_factory=asyncio.Event)
    last_seen: float = 0


class Faults:
    def __init__(self, gateway):
        self._gateway = gateway
        self.planned = {}  # by server
        self.killed = asyncio.Event()  # until this is set, a request that awaits the kill hangs

    @web.middleware
    async def middleware(self, request, handler):
        guild = self.planned and self._guild_of(request)
        fault = self.planned.get(guild) if guild else None
        if fault is None:
            return await handler(request)
        await request.read()
        fault.last_seen = time.perf_counter()
        fault.requests.append((request.method, request.path))
        at, target = len(fault.requests) - 1, fault.requests[fault.position : fault.position + 1]
        if fault.kind is None or at < fault.position or (fault.kind in KILLS and self.killed.is_set()):
            return await handler(request)
        is_first = at == fault.position
        if fault.kind == "late":
            self._let_the_deadline_pass(guild)
        if is_first and fault.kind in ("answer lost", "killed after"):
            await handler(request)
        fault.struck.set()
        if fault.kind in KILLS:
            await self.killed.wait()
        # A request is dropped twice, since the bot repeats some of them at once.
        is_dropped = fault.kind == "dropped" and at <= fault.position + 1 and [fault.requests[-1]] == target
        if fault.kind in KILLS or is_dropped or (is_first and fault.kind == "answer lost"):
            if request.transport:
                request.transport.abort()
            return web.Response(status=503)
        return await handler(request)

    def _let_the_deadline_pass(self, guild):
        for exchange in self._gateway.exchanges.values():
            if exchange.member >> 22 == guild >> 22:
                exchange.sent_at -= DEADLINE

    def _guild_of(self, request):
        """Opening a direct message and looking up a member change nothing, so they are left alone."""
        if exchange := self._gateway.exchanges.get(int(request.match_info.get("id", 0))):
            return exchange.member >> 22 << 22
        return int(request.match_info.get("channel", 0)) >> 22 << 22
