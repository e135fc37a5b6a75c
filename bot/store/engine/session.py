"""How queries reach a connection.

On SQLite, a trip through SQLAlchemy's pool and cursor crosses to aiosqlite's thread half a dozen times, and
takes twenty times as long as finding a row by its key. So those statements are handed straight to SQLite.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache
from typing import Any

from sqlalchemy import CursorResult, Executable, Row, Select, UpdateBase
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

Values = Mapping[str, object]
Query = Select[*tuple[Any, ...]]
AnyRow = Row[*tuple[Any, ...]]
Connect = Callable[[], AbstractAsyncContextManager[AsyncConnection]]


class Session:
    """`look_up` and `change` are for a statement that is built once and reaches a few rows by an index."""

    dialect = "postgresql"

    def __init__(self, connect: Connect) -> None:
        self._connect = connect

    async def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        async with self._connect() as connection:
            return await connection.execute(statement, values)

    async def look_up(self, query: Query, values: Values) -> Sequence[AnyRow]:
        return (await self.execute(query, values)).all()

    async def change(self, statement: UpdateBase, values: Values) -> int:
        """Return how many rows changed."""
        return (await self.execute(statement, values)).rowcount


class SqliteSession(Session):
    """Looks up and changes rows on the event loop. Neither waits for a lock, or for the disk to sync."""

    dialect = "sqlite"

    def __init__(self, connect: Connect, direct: sqlite3.Connection) -> None:
        super().__init__(connect)
        self._direct = direct

    async def look_up(self, query: Query, values: Values) -> Sequence[AnyRow]:
        sql, constants = compiled(query)
        return list(map(_row_maker(query), self._direct.execute(sql, {**constants, **values})))

    async def change(self, statement: UpdateBase, values: Values) -> int:
        sql, constants = compiled(statement)
        return self._direct.execute(sql, {**constants, **values}).rowcount


@cache
def compiled(statement: Query | UpdateBase) -> tuple[str, Values]:
    """Return a statement's SQL for SQLite, and the values that are written into it."""
    made = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(made), {name: each.value for each, name in made.bind_names.items() if not each.required}


@cache
def _row_maker(query: Query) -> Callable[[Sequence[object]], Any]:
    return namedtuple("Row", query.selected_columns.keys())._make  # type: ignore[attr-defined, no-any-return]
