"""Waiting for something that another task or process does, and that sends no signal."""

import asyncio

from discord.utils import maybe_coroutine


async def until(is_so, seconds):
    """Return once a function, plain or async, returns something true. Fail after `seconds`."""
    async with asyncio.timeout(seconds):
        while not await maybe_coroutine(is_so):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
