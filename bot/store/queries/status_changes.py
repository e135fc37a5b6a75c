"""What has changed each character's status, and why."""

from collections.abc import Collection, Iterable
from dataclasses import fields

from sqlalchemy import delete, select

from bot.records.status import Cause, StatusChange
from bot.rules.sheets.differences import Difference
from bot.store.engine.session import AnyRow
from bot.store.rows import Condition, GuildQueries, dump, load
from bot.store.schema import characters, status_changes

_CAUSE = [each.name for each in fields(Cause)]


def _change_from(row: AnyRow) -> StatusChange:
    cause = Cause(**{name: getattr(row, name) for name in _CAUSE})
    return StatusChange(row.id, row.character_id, row.version, cause, load(Difference, row.difference))


def _row(change: StatusChange) -> dict[str, object]:
    own = {"id": change.id, "character_id": change.character_id, "version": change.version}
    return own | vars(change.cause) | {"difference": dump(change.difference)}


class StatusChanges(GuildQueries):
    async def save(self, changes: Iterable[StatusChange]) -> None:
        await self._put_all(status_changes, [*map(_row, changes)])

    async def get(self, id_: int | None) -> StatusChange | None:
        rows = [] if id_ is None else await self._find(status_changes, id=id_)
        return _change_from(rows[0]) if rows else None

    async def after(self, change: StatusChange) -> list[StatusChange]:
        """Return the later changes of the same character, oldest first."""
        return await self._where(self._of([change.character_id]), status_changes.c.version > change.version)

    async def starting_with(self, ids: Collection[int], change_id: int) -> list[StatusChange]:
        """Return what one command did to some characters, and their later changes, oldest first."""
        first = status_changes.alias("first")
        is_from_then_on = (
            select(first.c.id)
            .where(
                first.c.character_id == status_changes.c.character_id,
                first.c.version <= status_changes.c.version,
                first.c.change_id == change_id,
            )
            .exists()
        )
        return await self._where(self._of(ids), is_from_then_on)

    async def last_by_members(self, ids: Collection[int], since: int) -> list[StatusChange]:
        """Return each character's last change that Undo can take back, which no step of a fight is."""
        newest = status_changes.alias("newest")
        last = (
            select(newest.c.id)
            .where(newest.c.character_id == characters.c.id, newest.c.change_id.is_not(None))
            .order_by(newest.c.version.desc())
            .limit(1)
            .scalar_subquery()
        )
        lasts = select(last).where(self._here_by_id(characters, characters.c.id.in_(ids)))
        is_last = self._here_by_id(status_changes, status_changes.c.id.in_(lasts))
        return await self._where(is_last, status_changes.c.made_at >= since)

    async def in_fight(self, fight: int, from_round: int) -> list[StatusChange]:
        """Return what the ends of a fight's turns have done from one round on, oldest first."""
        is_its = self._here(status_changes, status_changes.c.fight == fight)
        return await self._where(is_its, status_changes.c.round >= from_round)

    async def with_conditions(self, ids: Collection[int]) -> list[StatusChange]:
        """Return the changes that members have made to some characters' conditions."""
        has_none = status_changes.c.difference.endswith('"conditions":[]}')
        return await self._where(self._of(ids), status_changes.c.change_id.is_not(None), ~has_none)

    async def erase(self, ids: Collection[int]) -> None:
        if ids:
            are_these = self._here_by_id(status_changes, status_changes.c.id.in_(ids))
            await self._session.execute(delete(status_changes).where(are_these))

    async def erase_those_of(self, ids: Collection[int]) -> None:
        await self._session.execute(delete(status_changes).where(self._of(ids)))

    def _of(self, ids: Collection[int]) -> Condition:
        return self._here_by_id(status_changes, status_changes.c.character_id.in_(ids))

    async def _where(self, *conditions: Condition) -> list[StatusChange]:
        query = select(status_changes).where(*conditions).order_by(status_changes.c.version)
        return [*map(_change_from, await self._all(query))]
