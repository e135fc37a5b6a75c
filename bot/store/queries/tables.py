"""Queries for tables, and for each member's active character and saved lines."""

from collections.abc import Collection
from functools import lru_cache

from sqlalchemy import BigInteger, and_, bindparam, func, or_, select

from bot.records.character import Character
from bot.records.table import SERVER_TABLE, Location, MemberState, SavedLines, Table
from bot.rules.lines.saved import SavedLine
from bot.store.queries.characters import character_from
from bot.store.queries.listing import LIVING
from bot.store.rows import GUILD, GuildQueries, dump, load
from bot.store.schema import (
    active_characters,
    characters,
    companions,
    party_history,
    saved_lines,
    scenes,
    servers,
    tables,
)

_channel, _category, _member, _scene = (
    bindparam(f"with_{name}", type_=BigInteger) for name in ("channel", "category", "member", "scene")
)
_nearer = tables.alias("nearer")
_nearest = (
    select(_nearer.c.table_id)
    .where(_nearer.c.guild_id == GUILD, or_(_nearer.c.table_id == _channel, _nearer.c.table_id == _category))
    .order_by(_nearer.c.table_id != _channel)
    .limit(1)
    .scalar_subquery()
)
_here = select(func.coalesce(_nearest, SERVER_TABLE).label("table_id")).subquery()
ERASURES = func.coalesce(select(servers.c.erasures).where(servers.c.guild_id == GUILD).scalar_subquery(), 0)
_saved = (
    select(saved_lines.c.record)
    .where(saved_lines.c.guild_id == GUILD, saved_lines.c.member == _member)
    .scalar_subquery()
)
_present = characters.alias("present")
_in_the_scene = (
    select(scenes.c.character_id)
    .join(_present, _present.c.id == scenes.c.character_id)
    .where(scenes.c.guild_id == GUILD, scenes.c.table_id == _here.c.table_id, scenes.c.channel == _scene)
    .where(_present.c.owner == _member, _present.c.deleted_at.is_(None))
    .order_by(scenes.c.place)
    .limit(1)
    .correlate(_here)
    .scalar_subquery()
)
_playing = func.coalesce(_in_the_scene, active_characters.c.character_id)
# Every command starts here, so it is one query and built once.
_MEMBER_STATE = select(
    tables.c.record, characters, ERASURES.label("erasures"), _saved.label("saved")
).select_from(
    _here.outerjoin(tables, and_(tables.c.guild_id == GUILD, tables.c.table_id == _here.c.table_id))
    .outerjoin(
        active_characters,
        and_(
            active_characters.c.guild_id == GUILD,
            active_characters.c.table_id == _here.c.table_id,
            active_characters.c.member == _member,
        ),
    )
    .outerjoin(characters, and_(characters.c.id == _playing, LIVING))
)


@lru_cache(maxsize=256)
def _table(text: str | None) -> Table:
    """Read a table's settings. One command may ask for them several times."""
    return load(Table, text) if text else Table()


class Tables(GuildQueries):
    async def member_state(self, location: Location, member: int, scene: int = 0) -> MemberState:
        """Load a member's state. `scene` is the channel or thread whose scene may choose their character."""
        (row,) = await self._look_up(_MEMBER_STATE, **location._asdict(), member=member, scene=scene)
        saved = load(SavedLines, row.saved).lines if row.saved else ()
        return MemberState(
            _table(row.record), None if row.id is None else character_from(row), row.erasures, saved
        )

    async def get(self, table_id: int) -> Table | None:
        rows = await self._find(tables, table_id=table_id)
        return _table(rows[0].record) if rows else None

    async def at(self, table_id: int) -> Table:
        """Return a table, with the default settings if it has never been set up."""
        return await self.get(table_id) or Table(table_id)

    async def every(self) -> list[Table]:
        return [load(Table, row.record) for row in await self._all(self._select(tables))]

    async def save(self, table: Table) -> None:
        await self._put(tables, table_id=table.id, record=dump(table))

    async def save_lines(self, member: int, lines: Collection[SavedLine]) -> None:
        await self._put(saved_lines, member=member, record=dump(SavedLines(tuple(lines))))

    async def activate(self, table_id: int, character: Character, location: Location) -> None:
        await self._delete(
            companions, companions.c.character_id == character.id, companions.c.table_id == table_id
        )
        await self._put(
            active_characters,
            table_id=table_id,
            member=character.owner,
            character_id=character.id,
            **location._asdict(),
        )
        await self.remember(table_id, character)

    async def joined_in(self, table_id: int) -> list[int]:
        """Return the channel in which each of a table's players chose their character."""
        return [row.channel for row in await self._find(active_characters, table_id=table_id)]

    async def add_companion(self, table_id: int, character: Character) -> None:
        await self._put(companions, character_id=character.id, table_id=table_id)
        await self.remember(table_id, character)

    async def remember(self, table_id: int, character: Character) -> None:
        """Record that a character has played at a table."""
        await self._put(party_history, character_id=character.id, table_id=table_id)

    async def deactivate(self, character: Character, table_id: int) -> None:
        """Take a character out of a table's party and scenes."""
        for table in (active_characters, companions, scenes):
            await self._delete(table, table.c.character_id == character.id, table.c.table_id == table_id)

    async def unseat(self, character: Character) -> None:
        """Take a character out of every party and scene, past ones too."""
        for table in (active_characters, companions, scenes, party_history):
            await self._delete(table, table.c.character_id == character.id)

    async def remove_members(self, members: Collection[int]) -> None:
        """Take members out of every party and scene, past ones too."""
        theirs = select(characters.c.id).where(self._here(characters, characters.c.owner.in_(members)))
        for table in (active_characters, companions, scenes, party_history):
            await self._delete(table, table.c.character_id.in_(theirs))

    async def inherit_party(self, table: Table, wider: int) -> None:
        """Copy to a new table the active characters that were chosen within its bounds and fit its game."""
        inside = or_(active_characters.c.channel == table.id, active_characters.c.category == table.id)
        query = (
            select(characters, active_characters.c.channel, active_characters.c.category)
            .join(active_characters)
            .where(self._here(active_characters, active_characters.c.table_id == wider, inside), LIVING)
        )
        for row in await self._all(query):
            character = character_from(row)
            if character.sheet.rules == table.rules:
                await self.activate(table.id, character, Location(row.channel, row.category))
