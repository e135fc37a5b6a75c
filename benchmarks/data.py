"""A database as a busy bot would have it: per server, 10 characters, 100 open rolls and 20 hidden ones."""

import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import typer

from bot.records.character import Character
from bot.records.roll import HiddenRoll, Roll, Roller, Throw
from bot.records.table import SERVER_TABLE, Table
from bot.rules import games, reading
from bot.rules.house import HouseRules
from bot.rules.sheets import editor
from bot.rules.sheets.sheet_text import SheetText
from bot.store.migrate import migrate
from bot.store.queries.characters import character_row
from bot.store.queries.rolls import roll_row
from bot.store.rows import dump, id_list

NAMES = ["Jerra", "Stephan", "Charlie", "Wren", "Brom"]
LINES = ["strike vs 14", "dueling +1 vs hard", "stealth with luck", "perception dis"]
PLAYERS, ROLLS, HIDDEN = 10, 100, 20
ABILITIES = ["Strike", "Dueling", "Stealth", "Perception", "Herbalism", "Climbing", "Mage Blast", "Haggling"]
SHEET = SheetText(
    level="5",
    attributes="Might 2, Agility 1, Intellect 3, Luck 1",
    abilities=", ".join(f"{name} 2 (Might)" for name in ABILITIES),
    augments="Keen Edge +1 (Strike), Action Feint adv (Dueling)",
)


def guild_ids(servers):
    return [(number + 1) << 22 for number in range(servers)]


def player(guild, seat):
    """Seat 0 is the SysAdmin."""
    return guild + 100 + seat


async def fill(path, servers):
    await migrate(str(path))
    sheet = editor.build("system", SHEET.entries())
    check, seeded = (
        games.prepare(reading.read("system", "strike vs 14", [sheet])[0], sheet, HouseRules()),
        random.Random(1),
    )
    results = [check.roll(lambda sides: seeded.randint(1, sides)) for _ in range(ROLLS)]
    guilds = guild_ids(servers)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size=-1000000")
        _insert(database, "tables", [_table(guild) for guild in guilds])
        members = [(guild, player(guild, seat)) for guild in guilds for seat in range(PLAYERS)]
        _insert(database, "characters", [_character(*each, _own(sheet, each[1])) for each in members])
        _insert(database, "active_characters", [_active(*each) for each in members])
        guard, npc = replace(sheet, evasion=9), {"name": "Guard", "owner": None, "table_id": SERVER_TABLE}
        _insert(
            database,
            "characters",
            [_character(guild, guild, _own(guard, guild)) | npc | {"id": guild + 7} for guild in guilds],
        )
        # Round by round, so that a server's rolls lie scattered through the file as they do in life.
        with typer.progressbar(results, label=f"Loading {servers:,} servers") as rounds:
            for number, result in enumerate(rounds):
                rolls = [
                    _roll(number * servers + at + 1, guild, number % PLAYERS, result)
                    for at, guild in enumerate(guilds)
                ]
                _insert(database, "rolls", [{"guild_id": roll.guild, **roll_row(roll)} for roll in rolls])
                if number % (ROLLS // HIDDEN) == 0:
                    _insert(database, "hidden_rolls", [_hidden(roll) for roll in rolls])


class Size(NamedTuple):
    players: int
    rolls: int
    abilities: int
    npcs: int
    combatants: int


SIZES = {
    "usual": Size(5, 200, 8, 5, 10),
    "tenfold": Size(5, 2000, 80, 50, 25),
    "limits": Size(5, 100_000, 200, 500, 50),
}


def word(number):
    """A name of its own for each number, with no digit in it."""
    return "".join(random.Random(number).choices("bcdfghjklmnpqrvxz", k=7)).capitalize()


def abilities(count):
    return ", ".join(f"{name} 2 (Might)" for name in [*ABILITIES, *map(word, range(count - len(ABILITIES)))])


async def fill_one_table(path, size):
    """Server 0 is the table to time, with a fifth as many hidden rolls as open ones.

    Server 1 is a bystander's.
    """
    await migrate(str(path))
    guild, other = guild_ids(2)
    typed = replace(
        SHEET, attributes=f"{SHEET.attributes}, Evasion 5, HP 900/900", abilities=abilities(size.abilities)
    )
    sheet, seeded = editor.build("system", typed.entries()), random.Random(size.rolls)
    checks = [games.prepare(reading.read("system", line, [sheet])[0], sheet, HouseRules()) for line in LINES]
    members = [(guild, player(guild, seat)) for seat in range(1, size.players + 1)]
    players = [
        _character(*each, _own(sheet, each[1])) | {"name": name}
        for each, name in zip(members, NAMES, strict=False)
    ]
    names = ["Guard", *(word(-number) + "orc" for number in range(1, size.npcs - 1))]
    npcs = [
        _character(guild, at, _own(sheet, -at)) | {"name": name, "owner": None, "table_id": SERVER_TABLE}
        for at, name in enumerate(names)
    ]
    with closing(sqlite3.connect(path)) as database, database:
        _insert(database, "tables", [_table(guild), _table(other)])
        _insert(
            database,
            "characters",
            [*players, _character(other, player(other, 1), editor.build("system", SHEET.entries()))],
        )
        _insert(database, "characters", npcs)
        _insert(
            database, "active_characters", [_active(*each) for each in (*members, (other, player(other, 1)))]
        )
        for first in range(1, size.rolls, 100):
            results = (seeded.choice(checks).roll(lambda sides: seeded.randint(1, sides)) for _ in range(100))
            rolls = [
                _roll(id_, guild, 1 + id_ % size.players, result) for id_, result in enumerate(results, first)
            ]
            _insert(database, "rolls", [{"guild_id": guild, **roll_row(roll)} for roll in rolls])
            _insert(database, "hidden_rolls", [_hidden(roll) for roll in rolls[:20]])


def _own(sheet, number):
    """The sheet with an Ability that no other has, so that no cache flatters the figures."""
    *others, last = sheet.abilities
    return replace(sheet, abilities=(*others, replace(last, name=f"{word(number)}ing")))


def _insert(database, table, rows):
    columns = list(rows[0])
    database.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})", rows)


def _table(guild):
    return {"guild_id": guild, "table_id": SERVER_TABLE, "record": dump(Table(sysadmins=(player(guild, 0),)))}


def _character(guild, member, sheet):
    return {"guild_id": guild, **character_row(Character(member + 100, "Jerra", sheet, member, version=1))}


def _active(guild, member):
    return {
        "guild_id": guild,
        "table_id": SERVER_TABLE,
        "member": member,
        "character_id": member + 100,
        "channel": guild + 1,
    }


def _roll(id_, guild, seat, result):
    member = player(guild, seat)
    throw = Throw(Roller(NAMES[(seat - 1) % len(NAMES)], member, member + 100), result)
    return Roll(id_, guild, SERVER_TABLE, guild + 1, 1_700_000_000 + id_, member, (throw,), message=id_)


def _hidden(roll):
    hidden = HiddenRoll(replace(roll, id=roll.id + (1 << 40), message=None), "silent")
    row = {"id": hidden.roll.id, "guild_id": roll.guild, "table_id": SERVER_TABLE}
    return {**row, "mentions": id_list(roll.mentions), "record": dump(hidden)}
