"""Taking turns at work that needs much time or memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.lanes import Lanes

_LONGEST_FILE_TURN = 10  # seconds. The largest file takes about three.


class LongWork:
    def __init__(self) -> None:
        self.lanes = Lanes()  # by server and kind of work
        self._one_file = asyncio.Lock()

    @asynccontextmanager
    async def file_turn(self) -> AsyncIterator[None]:
        """Hold one file at a time in the whole process, which bounds the memory of exports and imports.

        A turn that lasts is waiting for Discord, so the next server goes ahead beside it.
        """
        await self._one_file.acquire()
        is_held = True

        def release() -> None:
            nonlocal is_held
            if is_held:
                is_held = False
                self._one_file.release()

        overrun = asyncio.get_running_loop().call_later(_LONGEST_FILE_TURN, release)
        try:
            yield
        finally:
            overrun.cancel()
            release()
