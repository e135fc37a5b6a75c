"""Group commit for whole transactions. Those that wait for SQLite's writer run in turn, and commit as one."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from bot.errors import StoreError
from bot.store.engine.batch import Batch
from bot.store.engine.database import Database, store_errors
from bot.store.engine.session import Session, SqliteSession

_LONGEST = 0.005  # seconds of work in one commit, after which open rolls get the writer


class _Turn:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.granted: asyncio.Future[Session] = loop.create_future()
        self.succeeded: asyncio.Future[bool] = loop.create_future()
        self.committed: asyncio.Future[None] = loop.create_future()
        self.seconds = 0.0

    def tell_committed(self) -> None:
        if not self.committed.done():
            self.committed.set_result(None)

    def tell_failed(self, error: Exception) -> None:
        """Raise an error in its transaction, whether that is waiting to start or to be committed."""
        awaited = self.committed if self.granted.done() else self.granted
        if not awaited.done():
            awaited.set_exception(error)


class SharedCommits:
    def __init__(self, database: Database, after_large: Callable[[], object]) -> None:
        self._database = database
        self._after_large = after_large
        self._turns = Batch(self._serve)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        """Open a transaction, which is durable once it is left. If it raises, only its own work is undone."""
        turn, started, succeeded = _Turn(), None, False
        self._turns.add(turn)
        try:
            session = await turn.granted
            started = time.perf_counter()
            with store_errors():
                yield session
            succeeded = True
        finally:
            turn.seconds = time.perf_counter() - started if started else 0
            turn.succeeded.set_result(succeeded)
            if not succeeded:
                turn.committed.cancel()
        await turn.committed

    async def caught_up(self) -> None:
        await self._turns.caught_up()

    async def _serve(self, turns: list[_Turn]) -> None:
        waiting, served = deque(turns), list[_Turn]()
        try:
            while waiting:
                await self._commit_some(waiting, served)
                if any(turn.seconds > _LONGEST for turn in served):
                    self._after_large()
                while served:
                    served.pop(0).tell_committed()
        except Exception as error:  # noqa: BLE001 (each of them raises it)
            for turn in (*served, *waiting):
                turn.tell_failed(StoreError(str(error)))

    async def _commit_some(self, waiting: deque[_Turn], served: list[_Turn]) -> None:
        async with self._database.writing() as connection:
            direct = self._database.sqlite_writer
            session, spent = SqliteSession(lambda: nullcontext(connection), direct), 0.0
            while waiting and spent < _LONGEST:
                turn = waiting.popleft()
                if turn.granted.cancelled():
                    continue
                served.append(turn)
                direct.execute("SAVEPOINT turn")
                turn.granted.set_result(session)
                if not await turn.succeeded:
                    direct.execute("ROLLBACK TO turn")
                direct.execute("RELEASE turn")  # fails if a full disk has made SQLite undo them all
                spent += turn.seconds
