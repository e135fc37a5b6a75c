"""Tables, and who sits at them."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import BigInteger, Row, and_, bindparam, func, or_, select

from bot.records.character import Character
from bot.records.table import SERVER, Seat, Spot, Table
from bot.store.characters import LIVING, character_from
from bot.store.rows import Bound, dump, load
from bot.store.schema import characters, seats, servers, tables

_guild, _channel, _category, _member = (
    bindparam(name, type_=BigInteger) for name in ("guild", "channel", "category", "member")
)
_nearer = tables.alias("nearer")
_nearest = (
    select(_nearer.c.place)
    .where(_nearer.c.guild_id == _guild, or_(_nearer.c.place == _channel, _nearer.c.place == _category))
    .order_by(_nearer.c.place != _channel)
    .limit(1)
    .scalar_subquery()
)
_here = select(func.coalesce(_nearest, SERVER).label("place")).subquery()
ERASURES = func.coalesce(select(servers.c.erasures).where(servers.c.guild_id == _guild).scalar_subquery(), 0)
# Every command starts here, so it is one query and built once.
SEAT = select(tables.c.record, characters, ERASURES.label("erasures")).select_from(
    _here.outerjoin(tables, and_(tables.c.guild_id == _guild, tables.c.place == _here.c.place))
    .outerjoin(
        seats, and_(seats.c.guild_id == _guild, seats.c.place == _here.c.place, seats.c.member == _member)
    )
    .outerjoin(characters, and_(characters.c.id == seats.c.character_id, LIVING))
)


def seat_values(guild: int, spot: Spot, member: int) -> dict[str, int | None]:
    return {"guild": guild, "channel": spot.channel, "category": spot.category, "member": member}


def seat_from(row: Row[*tuple[Any, ...]]) -> Seat:
    table = load(Table, row.record) if row.record else Table()
    return Seat(table, None if row.id is None else character_from(row), row.erasures)


class Tables(Bound):
    async def seat(self, spot: Spot, member: int) -> Seat:
        return seat_from((await self._connection.execute(SEAT, seat_values(self._guild, spot, member))).one())

    async def get(self, place: int) -> Table | None:
        rows = await self._all(self._select(tables, tables.c.place == place))
        return load(Table, rows[0].record) if rows else None

    async def at(self, place: int) -> Table:
        """The table at a place, as it is before any set-up if it has had none."""
        return await self.get(place) or Table(place)

    async def every(self) -> list[Table]:
        return [load(Table, row.record) for row in await self._all(self._select(tables))]

    async def save(self, table: Table) -> None:
        await self._put(tables, place=table.place, record=dump(table))

    async def sit(self, place: int, character: Character, spot: Spot) -> None:
        await self._put(
            seats, place=place, member=character.owner, character_id=character.id, **spot._asdict()
        )

    async def stand(self, character: Character, place: int | None = None) -> None:
        """Take a character out of one party, or of all."""
        only = [] if place is None else [seats.c.place == place]
        await self._delete(seats, seats.c.character_id == character.id, *only)

    async def remove_members(self, members: Collection[int]) -> None:
        """Take members out of every party."""
        await self._delete(seats, seats.c.member.in_(members))

    async def inherit_party(self, table: Table, wider: int) -> None:
        """Seat at a new table those who had sat down within its bounds, if they play its rules."""
        inside = or_(seats.c.channel == table.place, seats.c.category == table.place)
        query = (
            select(characters, seats.c.channel, seats.c.category)
            .join(seats)
            .where(self._here(seats, seats.c.place == wider, inside), LIVING)
        )
        for row in await self._all(query):
            character = character_from(row)
            if character.sheet.rules == table.rules:
                await self.sit(table.place, character, Spot(row.channel, row.category))
