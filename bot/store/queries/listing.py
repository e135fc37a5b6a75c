"""Lists of characters without their sheets. A table's sheets may come to several megabytes."""

from collections.abc import Iterable

from sqlalchemy import bindparam, literal, select, union_all

from bot.records.character import Listed, Named
from bot.records.table import Table
from bot.rules.text.names import key
from bot.store.engine.session import Query
from bot.store.rows import Condition, GuildQueries, keyed
from bot.store.schema import active_characters, characters, companions, party_history

LIVING = characters.c.deleted_at.is_(None)

_COLUMNS = [characters.c[name] for name in Listed._fields if name in characters.c]
_chosen = union_all(
    *(
        select(party.c.character_id, literal(party is companions).label("is_companion")).where(
            keyed(party, "table_id")
        )
        for party in (active_characters, companions)
    )
).subquery()


def in_party(query: Query) -> Query:
    """Narrow a query for characters to a table's active ones and companions."""
    joined = query.add_columns(_chosen.c.is_companion).join(
        _chosen, _chosen.c.character_id == characters.c.id
    )
    return joined.where(LIVING)


def ever_in_party(query: Query) -> Query:
    """Narrow a query for characters to those of a table's game that are or have been in its party."""
    joined = query.join(party_history, party_history.c.character_id == characters.c.id)
    return joined.where(
        keyed(party_history, "table_id"), LIVING, characters.c.rules == bindparam("with_rules")
    )


def _living_and_deleted(condition: Condition) -> dict[bool, Query]:
    query = select(*_COLUMNS).where(condition)
    return {False: query.where(LIVING), True: query.where(~LIVING)}


_OWNED = _living_and_deleted(keyed(characters, "owner"))
_NPCS = _living_and_deleted(keyed(characters, "table_id") & characters.c.owner.is_(None))
_PARTY = in_party(select(*_COLUMNS)).where(characters.c.rules == bindparam("with_rules"))
_EVER = ever_in_party(select(*_COLUMNS))


class Listing(GuildQueries):
    async def owned_by(self, member: int, *, deleted: bool = False) -> list[Listed]:
        return await self._list(_OWNED[deleted], owner=member)

    async def npcs(self, table_id: int, *, deleted: bool = False) -> list[Listed]:
        return await self._list(_NPCS[deleted], table_id=table_id)

    async def party(self, table: Table) -> list[Listed]:
        return await self._list(_PARTY, table_id=table.id, rules=table.rules)

    async def ever_in_party(self, table: Table) -> list[Listed]:
        return await self._list(_EVER, table_id=table.id, rules=table.rules)

    async def _list(self, query: Query, **given: object) -> list[Listed]:
        return by_name(Listed(*row) for row in await self._look_up(query, **given))


def by_name(found: Iterable[Named]) -> list[Named]:
    """Sort by name. Of namesakes an NPC comes first, and then the others by their owners."""
    return sorted(found, key=lambda each: (key(each.name), not each.is_npc, each.owner))
