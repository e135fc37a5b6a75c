"""Which characters a member may use, and which one a command is about. To a player, an NPC does not exist."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.play import db
from bot.play.characters import company
from bot.play.characters.choosing import (
    ORIGINAL,
    by_label,
    choose,
    choose_many,
    group_named,
    groups_of,
    is_one_name,
    names_several,
)
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character, Listed, Named
from bot.records.roll import Roller
from bot.records.table import MemberState, Table
from bot.rules.refusal import Refusal
from bot.rules.text import names
from bot.store.guild import GuildStore

T = TypeVar("T")

NO_CHARACTER = "You have no active character here. Make one, or choose one of yours with /character use."
NO_PARTY = (
    "Nobody has an active character at this table. Players join with /character create or /character use."
)
GONE = "That character is gone, or isn't yours to use here. See /character list."


def as_roller(character: Character) -> Roller:
    return Roller(character.name, character.owner, character.id, character.portrait)


def roller_for(request: Request, character: Character | None) -> Roller:
    """Return whom dice are rolled for: the character or, with none, the member."""
    return as_roller(character) if character else request.roller


async def active(server: GuildStore, request: Request, state: MemberState) -> Character | None:
    """Return the member's active character or, failing that, their only one under this table's rules."""
    if request.asked_about is not None:
        return await load(server, by_id(request.asked_about, await server.listing.owned_by(request.member)))
    if state.character:
        return state.character
    owned = await server.listing.owned_by(request.member)
    fitting = [each for each in owned if each.rules == state.table.rules]
    return await load(server, fitting[0]) if len(fitting) == 1 else None


async def active_id(request: Request) -> int | None:
    character = await rolling_as(request, await db.member_state(request), None)
    return character.id if character else None


def joins_by_rolling(request: Request, state: MemberState, character: Character | None) -> bool:
    """Return whether this is a player's own character, rolling at a table where they have no active one."""
    return (
        state.character is None
        and character is not None
        and character.owner == request.member
        and character.sheet.rules == state.table.rules
        and not request.is_sysadmin(state.table)
    )


def secret(value: T, request: Request, table: Table, about: Iterable[Character | None]) -> Secret[T]:
    """Wrap what was read from sheets: for the SysAdmins if any is an NPC's, else for the member who asked."""
    has_npc = any(each and each.is_npc for each in about)
    return Secret(value, table.sysadmins if has_npc else [request.member])


async def playable(server: GuildStore, request: Request, table: Table) -> list[Listed]:
    """Return those that the member may roll and edit: their own and, for a SysAdmin, the party and NPCs."""
    own = await server.listing.owned_by(request.member)
    if not request.is_sysadmin(table):
        return own
    players = (await company.listed(server, table, request.channel)).everyone
    return [*_once([*own, *players]), *await server.listing.npcs(table.id)]


async def in_play(
    server: GuildStore, characters: Sequence[Listed], *, with_removed: bool = True
) -> list[Listed]:
    """Return characters as they are named in a roll or an entry.

    An NPC whose copies are fighting without it gains "(original)", so that its bare name is asked about.
    """
    if not any(each.copy_of for each in characters):
        return list(characters)
    fighting = {id_ for fight in await server.fights.every() for id_ in fight.turns.ids}
    benched = {each.copy_of for each in characters if each.id in fighting} - fighting
    return [
        each._replace(name=each.name + ORIGINAL) if each.id in benched and each.is_npc else each
        for each in characters
        if with_removed or each.fight is None or each.id in fighting
    ]


async def visible(server: GuildStore, request: Request, table: Table) -> list[Listed]:
    """Return those whose sheets the member may read."""
    allowed = await playable(server, request, table)
    if request.is_sysadmin(table):
        return allowed
    return _once([*allowed, *(await company.listed(server, table, request.channel)).everyone])


async def usable(server: GuildStore, request: Request, table: Table) -> list[Listed]:
    """Return those that the member may put in the party: their own and, for a SysAdmin, any that left."""
    own = await server.listing.owned_by(request.member)
    if not request.is_sysadmin(table):
        return own
    in_party = {each.id for each in await server.listing.party(table)}
    return _once(
        [*own, *(each for each in await server.listing.ever_in_party(table) if each.id not in in_party)]
    )


async def undoable(server: GuildStore, request: Request, table: Table) -> list[Listed]:
    """Return those that the member may edit, and the deleted ones that they may bring back."""
    own = await server.listing.owned_by(request.member, deleted=True)
    npcs = await server.listing.npcs(table.id, deleted=True) if request.is_sysadmin(table) else []
    return [*await playable(server, request, table), *own, *npcs]


async def load(server: GuildStore, chosen: Listed) -> Character:
    return (await load_all(server, [chosen]))[0]


async def load_all(server: GuildStore, chosen: Sequence[Listed]) -> list[Character]:
    """Return characters with their sheets, in the same order."""
    found = {
        each.id: each
        for each in await server.characters.among({each.id for each in chosen}, even_deleted=True)
    }
    if any(each.id not in found for each in chosen):
        raise Refusal(GONE)
    return [found[each.id] for each in chosen]


async def playable_by_id(server: GuildStore, request: Request, table: Table, id_: int) -> Character:
    return await load(server, by_id(id_, await playable(server, request, table)))


def may_give_or_delete(request: Request, character: Character | Listed) -> bool:
    """Return whether a character is the member's own or an NPC. A SysAdmin can't delete a player's."""
    return character.owner in (None, request.member)


async def named_or_active(
    server: GuildStore, request: Request, state: MemberState, typed: str | None
) -> Character | None:
    """Return the character that a roll or an entry is for."""
    if typed is None:
        return await active(server, request, state)
    allowed = await in_play(server, await playable(server, request, state.table))
    return await _named(server, request, state, typed, allowed)


async def _named(
    server: GuildStore, request: Request, state: MemberState, typed: str, allowed: Sequence[Listed]
) -> Character:
    if not request.is_sysadmin(state.table) and not names.exactly(typed, (each.name for each in allowed)):
        party = [each.name for each in (await company.listed(server, state.table, request.channel)).everyone]
        mine = names.starting(typed, (each.name for each in allowed))
        if name := names.exactly(typed, party) or (
            not mine and next(iter(names.starting(typed, party)), None)
        ):
            raise Refusal(f"{name} isn't yours. Only its owner or a SysAdmin can do that; /sheet shows it.")
    return await load(server, choose(typed, allowed, request))


async def rolling_as(request: Request, state: MemberState, typed: str | None) -> Character | None:
    """Return the character that a roll is for. The usual case needs no second query."""
    if typed is None and state.character and request.asked_about is None:
        return state.character
    async with db.reading(request) as server:
        return await named_or_active(server, request, state, typed)


async def to_edit(server: GuildStore, request: Request, state: MemberState, typed: str | None) -> Character:
    """Return a character to show, rename or the like. An NPC's bare name means it, and not its copies."""
    if typed is not None:
        return await _named(server, request, state, typed, await playable(server, request, state.table))
    character = await active(server, request, state)
    if character is None:
        raise Refusal(NO_CHARACTER, next_step="make a character")
    return character


async def several_to_edit(
    server: GuildStore, request: Request, state: MemberState, typed: str | None
) -> list[Character]:
    if typed is None:
        return [await to_edit(server, request, state, None)]
    allowed = await in_play(server, await playable(server, request, state.table))
    called = by_label(allowed, request)
    if is_one_name(typed, called):
        return [await _named(server, request, state, typed, allowed)]
    here = await company.listed(server, state.table, request.channel)
    groups = groups_of([each for each in allowed if each.id in here.npcs])
    if not (names_several(typed) or group_named(typed, groups, called)):
        return [await _named(server, request, state, typed, allowed)]
    chosen = _once(choose_many(typed, "character", allowed, here.present, request, groups))
    if others := [each.name for each in chosen if all(each.id != own.id for own in allowed)]:
        raise Refusal(f"{others[0]} isn't yours. Only its owner or a SysAdmin can do that.")
    if not chosen:
        raise Refusal(NO_PARTY)
    return await load_all(server, chosen)


def by_id(id_: int | None, allowed: Iterable[Named]) -> Named:
    """Return the character behind a button, if the member still has the right to it."""
    character = next((each for each in allowed if each.id == id_), None)
    if character is None:
        raise Refusal(GONE)
    return character


def _once(characters: Iterable[Listed]) -> list[Listed]:
    return list({each.id: each for each in characters}.values())
