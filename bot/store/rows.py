"""What the queries share: records as JSON, and a connection that sees one server."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Row, Select, Table, and_, delete, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

T = TypeVar("T")
Condition = ColumnElement[bool]


codec: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
"""The reader and writer for a class, or a union of them."""


def dump(record: object) -> str:
    return codec(record.__class__).dump_json(record).decode()


def load(kind: type[T] | UnionType, text: str) -> T:
    """Read a record. One with a field that this release doesn't know is refused, never stripped."""
    record: T = codec(kind).validate_json(text, extra="forbid")
    return record


def new_id() -> int:
    """Return an id that is safe in a button: never used again, and no clue to how many others there are."""
    return secrets.randbits(62)


def first_id_at(time: int) -> int:
    """Return the lowest id that Discord could give out at a time.

    A roll's id is one, so it tells its time.
    """
    return max(time * 1000 - 1_420_070_400_000, 0) << 22


def new_id_at(time: int) -> int:
    """Return an id for a roll that no interaction made."""
    return first_id_at(time + 1) - 1 - secrets.randbits(22)


def id_list(ids: Iterable[int]) -> str:
    """Ids as one text column, for `mentioning`."""
    return f" {' '.join(map(str, sorted(ids)))} "


def mentioning(table: Table, id_: int) -> Condition:
    return table.c.mentions.contains(id_list([id_]))


def insert_into(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> sqlite.Insert | postgresql.Insert:
    statement = insert_into(dialect, table)
    return statement.on_conflict_do_update(
        index_elements=table.primary_key,
        set_={name: statement.excluded[name] for name in columns},
        where=table.c.guild_id == statement.excluded.guild_id,
    )


class GuildQueries:
    """Builds every statement with its server's id, so that none can reach another's rows."""

    def __init__(self, connection: AsyncConnection, guild: int) -> None:
        self._connection = connection
        self._guild = guild

    def _here(self, table: Table, *conditions: Condition) -> Condition:
        return and_(table.c.guild_id == self._guild, *conditions)

    def _select(self, table: Table, *conditions: Condition) -> Select[Any]:
        return select(table).where(self._here(table, *conditions))

    async def _all(self, query: Select[*tuple[Any, ...]]) -> Sequence[Row[*tuple[Any, ...]]]:
        return (await self._connection.execute(query)).all()

    async def _put(self, table: Table, **values: object) -> None:
        """Insert a row, or replace the one with its key."""
        await self._put_all(table, [values])

    async def _put_all(self, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            statement = _upsert(self._connection.dialect.name, table, tuple(rows[0]))
            await self._connection.execute(statement, [{"guild_id": self._guild, **row} for row in rows])

    async def _update(self, table: Table, *conditions: Condition, **values: object) -> None:
        await self._connection.execute(update(table).where(self._here(table, *conditions)).values(**values))

    async def _delete(self, table: Table, *conditions: Condition) -> int:
        return (await self._connection.execute(delete(table).where(self._here(table, *conditions)))).rowcount
