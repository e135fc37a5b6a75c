"""Characters' earlier versions, and what each member last changed."""

from collections.abc import Callable, Collection
from functools import partial

from sqlalchemy import BigInteger, insert, literal, null, select

from bot.records.character import ChangeKind, Revision
from bot.rules.games import Sheet
from bot.store.queries.characters import read_sheet
from bot.store.rows import GuildQueries
from bot.store.schema import changes, characters, revisions

_WITHOUT_SHEET = [revisions.c[name] for name in Revision._fields]


class Revisions(GuildQueries):
    async def keep(self, ids: Collection[int], change: int, member: int, now: int) -> None:
        """Copy characters as they are stored now, before a change to them is saved."""
        await self._copy(ids, (change, member, now, 1), is_new=False)

    async def mark_new(
        self, ids: Collection[int], change: int, member: int, now: int, *, undoable: bool
    ) -> None:
        """Record that characters which have just been saved did not exist before."""
        await self._copy(ids, (change, member, now, int(undoable)), is_new=True)

    async def _copy(self, ids: Collection[int], stamps: tuple[int, ...], *, is_new: bool) -> None:
        if ids:
            was = (characters.c.version - 1, null()) if is_new else (characters.c.version, characters.c.sheet)
            same = (characters.c.id, characters.c.guild_id, characters.c.name)
            query = select(*same, *was, *(literal(each, BigInteger) for each in stamps))
            columns = ["character_id", "guild_id", "name", "version", "sheet"]
            await self._session.execute(
                insert(revisions).from_select(
                    [*columns, "change_id", "changed_by", "changed_at", "undoable"],
                    query.where(self._here(characters, characters.c.id.in_(ids))),
                )
            )

    async def last(self, ids: Collection[int], since: int) -> list[Revision]:
        """Return, for each character, what the next Undo would go back to."""
        later = revisions.alias("later")
        is_last = ~(
            select(later.c.version)
            .where(later.c.character_id == revisions.c.character_id, later.c.version > revisions.c.version)
            .exists()
        )
        query = self._select(
            revisions, revisions.c.character_id.in_(ids), revisions.c.changed_at >= since, is_last
        )
        return [Revision(*row) for row in await self._all(query.with_only_columns(*_WITHOUT_SHEET))]

    async def sheets_before(self, ids: Collection[int], change: int) -> dict[int, Callable[[], Sheet]]:
        """Return what loads each character's sheet as it was before a change. One that was new has none."""
        query = self._select(
            revisions,
            revisions.c.character_id.in_(ids),
            revisions.c.change_id == change,
            revisions.c.sheet.is_not(None),
        )
        return {row.character_id: partial(read_sheet, row.sheet) for row in await self._all(query)}

    async def drop(self, ids: Collection[int], change: int | None = None) -> None:
        """Drop some characters' earlier versions: those of one change, or all."""
        only = [] if change is None else [revisions.c.change_id == change]
        await self._delete(revisions, revisions.c.character_id.in_(ids), *only)

    async def note_change(self, id_: int, member: int, now: int, kind: ChangeKind) -> None:
        await self._put(changes, id=id_, member=member, made_at=now, kind=kind)

    async def last_change(self, member: int, since: int) -> tuple[int, ChangeKind] | None:
        """Return the id and kind of the last thing that a member did to any character."""
        query = self._select(changes, changes.c.member == member, changes.c.made_at >= since)
        rows = await self._all(query.order_by(changes.c.id.desc()).limit(1))
        return (rows[0].id, rows[0].kind) if rows else None

    async def drop_change_if_undone(self, id_: int) -> None:
        left = self._select(revisions, revisions.c.change_id == id_).exists()
        await self._delete(changes, changes.c.id == id_, ~left)
