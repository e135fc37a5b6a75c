"""What the store holds after a step, and what each person has been shown."""

from dataclasses import dataclass
from typing import NamedTuple

from simcord.results import ResponseMessage

from bot.play.fights import state
from bot.play.rolls import stored
from bot.rules.sheets.differences import Difference
from bot.store import schema
from bot.store.rows import load
from tests.table import controls


class Control(NamedTuple):
    """A button or menu as it once was shown. With no `viewer`, everyone saw it."""

    message: object
    control: dict
    viewer: object


@dataclass
class World:
    table: object
    characters: dict
    rolls: dict  # each whole, as its SysAdmin knows it
    unseen: set  # the ids of those that players haven't seen
    differences: dict  # each character's standing changes
    combat: object

    @property
    def applied(self):
        """Each applied landing by its change of status, with its roll and its throw's position."""
        return {
            landing.status_change: (roll, at, landing)
            for roll in self.rolls.values()
            for at, throw in enumerate(roll.throws)
            for landing in throw.landings
            if landing.is_applied
        }


def reading(table):
    return table.env.bot.store.reading(table.guild.id)


async def rows_of(server, stored_table):
    return await server._all(server._select(stored_table))  # noqa: SLF001


async def look(table):
    async with reading(table) as server:
        characters = await server.characters.among(
            [row.id for row in await rows_of(server, schema.characters)]
        )
        ids = {row.id for log in (schema.rolls, schema.hidden_rolls) for row in await rows_of(server, log)}
        differences = {each.id: [] for each in characters}
        for row in await rows_of(server, schema.status_changes):
            differences[row.character_id].append(load(Difference, row.difference))
        fight = await server.fights.in_channel(table.channel.id, 0)
        return World(
            table=await server.tables.at(0),
            characters={each.id: each for each in characters},
            rolls={id_: await stored.original(server, id_) for id_ in sorted(ids)},
            unseen=ids - {row.id for row in await rows_of(server, schema.rolls)},
            differences=differences,
            combat=await state.combat_of(server, fight) if fight else None,
        )


class Screens:
    """Every version of every message so far, by who could read it."""

    def __init__(self, table, people):
        self._table, self._people = table, people
        self._versions = {}
        self.controls = []
        self.overwritten = set()  # private messages on which a control of an earlier version was pressed
        self.unread = []  # each new or changed message, with its only viewer if it has one

    def message(self, channel, id_):
        return ResponseMessage(self._table.env, self._table.env.backend.get_message(channel, id_)).message

    def catch_up(self):
        backend = self._table.env.backend
        readers = {backend.dm_channels.get(each.id): each for each in self._people}
        for channel, messages in backend.messages.items():
            for held in messages.values():
                version = repr((held.content, held.embeds, held.components))
                if self._versions.get(held.id) == version:
                    continue
                self._versions[held.id] = version
                able = [each for each in self._people if held.visible_to(each.id)]
                viewer = readers.get(channel) or (able[0] if len(able) == 1 else None)
                message = self.message(channel, held.id)
                self.unread.append((message, viewer))
                self.controls += [Control(message, each, viewer) for each in controls(message)]
