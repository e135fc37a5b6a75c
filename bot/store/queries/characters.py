"""Characters and NPCs, with their sheets. A status has a column of its own, which is empty if fresh."""

from collections.abc import Collection, Iterable
from functools import lru_cache, partial

from sqlalchemy import select

from bot.records.character import Character
from bot.records.table import Table
from bot.rules import any_sheet
from bot.rules.games import Rules, Sheet
from bot.rules.sheets.status import Status
from bot.store.engine.session import AnyRow
from bot.store.queries.listing import LIVING, by_name, ever_in_party, in_party
from bot.store.rows import Condition, GuildQueries, dump, load
from bot.store.schema import characters

_STORED = [each.name for each in characters.c if each.name != "guild_id"]
_ACTIVE = in_party(select(characters))
_EVER = ever_in_party(select(characters))


@lru_cache(maxsize=64)
def read_sheet(text: str, status: str | None = None) -> Sheet:
    """Read a sheet, and join it with its status. Each keystroke of a line asks for the same few."""
    sheet: Sheet = load(Sheet, text)
    return any_sheet.with_status(sheet, load(Status, status)) if status else sheet


def character_from(row: AnyRow, *, is_companion: bool = False) -> Character:
    return Character(
        row.id,
        row.name,
        partial(read_sheet, row.sheet, row.status),
        row.owner,
        row.table_id,
        row.version,
        row.changed_by,
        row.changed_at,
        row.deleted_at,
        row.portrait or "",
        row.copy_of,
        row.fight,
        is_companion,
    )


def character_row(character: Character) -> dict[str, object]:
    sheet = character.sheet
    lasting = any_sheet.fresh(sheet)
    status = None if lasting == sheet else dump(any_sheet.status_of(sheet))
    fields = vars(character) | character.listed._asdict() | {"sheet": dump(lasting), "status": status}
    return {name: fields[name] for name in _STORED}


class CharacterRows:
    """Characters as they are to be stored. Many can be made ready in a thread, before the transaction."""

    def __init__(self, ready: Iterable[Character]) -> None:
        self.characters = list(ready)
        self.rows = [*map(character_row, self.characters)]


class Characters(GuildQueries):
    async def get(self, id_: int | None) -> Character | None:
        if id_ is None:
            return None
        return next(iter(await self.among([id_])), None)

    async def among(self, ids: Collection[int], *, even_deleted: bool = False) -> list[Character]:
        only = [] if even_deleted else [LIVING]
        rows = await self._with_ids(characters, ids, *only)
        return by_name(map(character_from, rows))

    async def owned_by(self, member: int) -> list[Character]:
        return by_name(map(character_from, await self._find(characters, LIVING, owner=member)))

    async def npcs(self, table_id: int) -> list[Character]:
        return await self._where(characters.c.owner.is_(None), characters.c.table_id == table_id, LIVING)

    async def party(self, table: Table) -> list[Character]:
        """Return the active characters and companions at a table that belong to its game."""
        return await self.active_at(table.id, table.rules)

    async def ever_in_party(self, table: Table) -> list[Character]:
        return by_name(map(character_from, await self._look_up(_EVER, table_id=table.id, rules=table.rules)))

    async def active_at(self, table_id: int, rules: Rules | None = None) -> list[Character]:
        rows = await self._look_up(_ACTIVE, table_id=table_id)
        fitting = (row for row in rows if rules in (None, row.rules))
        return by_name(character_from(row, is_companion=bool(row.is_companion)) for row in fitting)

    async def sharing_a_sheet(self, original: int) -> list[Character]:
        """Return an NPC's copies and, if it has any, the NPC itself unless it has been given away."""
        copies = await self._where(characters.c.copy_of == original, LIVING)
        return [*copies, *(each for each in await self.among([original]) if each.is_npc)] if copies else []

    async def save(self, saved: CharacterRows) -> None:
        await self._put_all(characters, saved.rows)

    async def originals(self) -> set[int]:
        """Return the NPCs that have copies."""
        query = select(characters.c.copy_of).where(self._here(characters, characters.c.copy_of.is_not(None)))
        return {row.copy_of for row in await self._all(query)}

    async def _where(self, *conditions: Condition) -> list[Character]:
        return by_name(map(character_from, await self._all(self._select(characters, *conditions))))
