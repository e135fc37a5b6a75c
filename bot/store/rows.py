"""What the queries share: records as JSON, and a connection that sees one server."""

import secrets
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from types import UnionType
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Delete,
    FromClause,
    Insert,
    Select,
    Table,
    and_,
    bindparam,
    delete,
    select,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.engine.session import AnyRow, Query, Session, Values

T = TypeVar("T")
Condition = ColumnElement[bool]

_DISCORD_EPOCH = 1_420_070_400_000

GUILD = bindparam("guild", type_=BigInteger)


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
    return max(time * 1000 - _DISCORD_EPOCH, 0) << 22


def time_of(id_: int) -> int:
    return ((id_ >> 22) + _DISCORD_EPOCH) // 1000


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
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Insert:
    statement = insert_into(dialect, table).values({name: bindparam(name) for name in columns})
    return statement.on_conflict_do_update(
        index_elements=table.primary_key,
        set_={name: statement.excluded[name] for name in columns if name != "id"},  # a new key is slower
        where=table.c.guild_id == statement.excluded.guild_id,
    )


def keyed(table: FromClause, *columns: str) -> Condition:
    """Match the rows of the server `guild`, with the value of each column given as `with_<column>`."""
    return and_(table.c.guild_id == GUILD, *(table.c[name] == bindparam(f"with_{name}") for name in columns))


@cache
def _select_by(table: Table, columns: tuple[str, ...], *conditions: Condition) -> Query:
    return select(table).where(keyed(table, *columns), *conditions)


@cache
def _delete_by(table: Table, columns: tuple[str, ...]) -> Delete:
    return delete(table).where(keyed(table, *columns))


class GuildQueries:
    """Builds every statement with its server's id, so that none can reach another's rows."""

    def __init__(self, session: Session, guild: int) -> None:
        self._session = session
        self._guild = guild

    def _here(self, table: Table, *conditions: Condition) -> Condition:
        return and_(table.c.guild_id == self._guild, *conditions)

    def _here_by_id(self, table: Table, *conditions: Condition) -> Condition:
        """Match this server's rows by their key. The sum keeps SQLite from using the server's index."""
        return and_(table.c.guild_id + 0 == self._guild, *conditions)

    def _select(self, table: Table, *conditions: Condition) -> Select[Any]:
        return select(table).where(self._here(table, *conditions))

    async def _all(self, query: Query) -> Sequence[AnyRow]:
        return (await self._session.execute(query)).all()

    async def _find(self, table: Table, *fixed: Condition, **key: object) -> Sequence[AnyRow]:
        """Return the few rows with an indexed key. The `fixed` conditions must be built only once."""
        return await self._look_up(_select_by(table, tuple(key), *fixed), **key)

    async def _with_ids(self, table: Table, ids: Collection[int], *fixed: Condition) -> Sequence[AnyRow]:
        if len(ids) > 1:
            return await self._all(select(table).where(self._here_by_id(table, table.c.id.in_(ids), *fixed)))
        return [row for id_ in ids for row in await self._find(table, *fixed, id=id_)]

    async def _look_up(self, query: Query, **key: object) -> Sequence[AnyRow]:
        """Run a `keyed` query that is built only once."""
        return await self._session.look_up(query, self._given(key))

    async def _put(self, table: Table, **values: object) -> None:
        """Insert a row, or replace the one with its key."""
        row = {"guild_id": self._guild, **values}
        await self._session.change(_upsert(self._session.dialect, table, tuple(row)), row)

    async def _put_all(self, table: Table, rows: Sequence[Values]) -> None:
        if len(rows) == 1:
            await self._put(table, **rows[0])
        elif here := [{"guild_id": self._guild, **row} for row in rows]:
            await self._session.execute(_upsert(self._session.dialect, table, tuple(here[0])), here)

    async def _update(self, table: Table, *conditions: Condition, **values: object) -> None:
        await self._session.execute(update(table).where(self._here(table, *conditions)).values(**values))

    async def _remove(self, table: Table, **key: object) -> None:
        """Delete the few rows with an indexed key."""
        await self._session.change(_delete_by(table, tuple(key)), self._given(key))

    async def _delete(self, table: Table, *conditions: Condition) -> int:
        return (await self._session.execute(delete(table).where(self._here(table, *conditions)))).rowcount

    def _given(self, key: Values) -> Values:
        return {"guild": self._guild, **{f"with_{name}": value for name, value in key.items()}}
