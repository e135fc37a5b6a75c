"""Which characters a member may name, and which one they mean. To a player, an NPC does not exist."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.play import db
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character, Listed, Named
from bot.records.roll import Roller
from bot.records.table import MemberState, Table
from bot.rules.refusal import Refusal, quote, typed_in
from bot.rules.text import names
from bot.store.guild import GuildStore

T = TypeVar("T")

NO_CHARACTER = "You have no active character here. Make one with /character create, or see /character list."
NO_PARTY = (
    "Nobody has an active character at this table. Players join with /character create or /character use."
)
_GONE = "That character is gone, or isn't yours to use here. See /character list."
_THE_PARTY = ("party", "theparty", "@everyone", "everyone")
_MENTION_OR_NAME = re.compile(r"<@!?(\d{1,20})>| and |(?:(?!<@| and )[^,;])+|<@[^,;]*")


def as_roller(character: Character) -> Roller:
    return Roller(character.name, character.owner, character.id, character.portrait)


def roller_for(request: Request, character: Character | None) -> Roller:
    """Return whom dice are rolled for: the character or, with none, the member."""
    return as_roller(character) if character else request.roller


async def active(server: GuildStore, state: MemberState, member: int) -> Character | None:
    """Return a member's active character or, failing that, their only one under this table's rules."""
    if state.character:
        return state.character
    fitting = [each for each in await server.listing.owned_by(member) if each.rules == state.table.rules]
    return await load(server, fitting[0]) if len(fitting) == 1 else None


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


def active_of(member: int, party: Sequence[Named]) -> Named:
    character = next((each for each in party if each.owner == member and not each.is_companion), None)
    if character is None:
        raise Refusal("has no active character here. They need /character create or /character use.", member)
    return character


async def playable(server: GuildStore, request: Request, table: Table) -> list[Listed]:
    """Return those that the member may roll and edit: their own and, for a SysAdmin, the party and NPCs."""
    own = await server.listing.owned_by(request.member)
    if not request.is_sysadmin(table):
        return own
    return [*_once([*own, *await server.listing.party(table)]), *await server.listing.npcs(table.id)]


async def visible(server: GuildStore, request: Request, table: Table) -> list[Listed]:
    """Return those whose sheets the member may read."""
    allowed = await playable(server, request, table)
    return allowed if request.is_sysadmin(table) else _once([*allowed, *await server.listing.party(table)])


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
        raise Refusal(_GONE)
    return [found[each.id] for each in chosen]


async def playable_by_id(server: GuildStore, request: Request, table: Table, id_: int) -> Character:
    return await load(server, by_id(id_, await playable(server, request, table)))


def may_give_or_delete(request: Request, character: Character | Listed) -> bool:
    """Of those that they may edit, a member may give away or delete only their own and NPCs."""
    return character.owner in (None, request.member)


async def named_or_active(
    server: GuildStore, request: Request, state: MemberState, typed: str | None
) -> Character | None:
    if typed is None:
        return await active(server, state, request.member)
    allowed = await playable(server, request, state.table)
    if not request.is_sysadmin(state.table) and not names.exactly(typed, (each.name for each in allowed)):
        party = [each.name for each in await server.listing.party(state.table)]
        mine = names.starting(typed, (each.name for each in allowed))
        if name := names.exactly(typed, party) or (
            not mine and next(iter(names.starting(typed, party)), None)
        ):
            raise Refusal(f"{name} isn't yours. Only its owner or a SysAdmin can do that; /sheet shows it.")
    return await load(server, choose(typed, allowed, request))


async def rolling_as(request: Request, state: MemberState, typed: str | None) -> Character | None:
    """Return the character that a roll is for. The usual case needs no second query."""
    if typed is None and state.character:
        return state.character
    async with db.reading(request) as server:
        return await named_or_active(server, request, state, typed)


async def to_edit(server: GuildStore, request: Request, state: MemberState, typed: str | None) -> Character:
    character = await named_or_active(server, request, state, typed)
    if character is None:
        raise Refusal(NO_CHARACTER)
    return character


def names_several(typed: str) -> bool:
    """Return whether a text may be a list of characters, or the party."""
    return names.key(typed) in _THE_PARTY or bool(re.search(r"[,;]| and |<@", typed))


async def several_to_edit(
    server: GuildStore, request: Request, state: MemberState, typed: str | None
) -> list[Character]:
    if typed is None or not names_several(typed):
        return [await to_edit(server, request, state, typed)]
    allowed = await playable(server, request, state.table)
    if names.exactly(typed, by_label(allowed, request)):
        return [await load(server, choose(typed, allowed, request))]
    chosen = _once(choose_many(typed, "character", allowed, await server.listing.party(state.table), request))
    if others := [each.name for each in chosen if all(each.id != own.id for own in allowed)]:
        raise Refusal(f"{others[0]} isn't yours. Only its owner or a SysAdmin can do that.")
    if not chosen:
        raise Refusal(NO_PARTY)
    return await load_all(server, chosen)


def by_id(id_: int, allowed: Iterable[Named]) -> Named:
    """Return the character behind a button, if the member still has the right to it."""
    character = next((each for each in allowed if each.id == id_), None)
    if character is None:
        raise Refusal(_GONE)
    return character


def by_label(characters: Sequence[Named], request: Request) -> dict[str, Named]:
    """Return what each is called in a command: its name, with more only where two share one."""
    counts = Counter(names.key(each.name) for each in characters)

    def handle(character: Named) -> str:
        if counts[names.key(character.name)] == 1:
            return character.name
        whose = {None: "NPC", request.member: "yours"}.get(character.owner, "player")
        return f"{character.name} ({'deleted' if character.deleted_at else whose})"

    return dict(zip(names.numbered(map(handle, characters)), characters, strict=True))


def choose(typed: str, characters: Sequence[Named], request: Request) -> Named:
    with typed_in("character"):
        return _pick(typed, by_label(characters, request))


def choose_many(
    text: str, option: str, characters: Sequence[Named], party: Sequence[Named], request: Request
) -> list[Named]:
    """Read a list of names and mentions, in which "party" stands for all of it. An NPC may be repeated."""
    called = by_label(characters, request)
    chosen: list[Named] = []
    pieces = [piece for piece in _MENTION_OR_NAME.finditer(text) if names.key(piece[0]) not in ("", "and")]
    while pieces:
        start, length = pieces[0].start(), _pieces_in_name(text, pieces, called)
        member, end = pieces[0][1], pieces[length - 1].end()
        typed, pieces = text[start:end].strip(), pieces[length:]
        if member:
            chosen.append(active_of(int(member), party))
        elif names.key(typed) in _THE_PARTY and not names.exactly(typed, called):
            chosen += party
        else:
            with typed_in(option, text[:start], text[end:]):
                chosen.append(_pick(typed.removeprefix("@"), called))
    ids = [each.id for each in chosen]
    return [each for at, each in enumerate(chosen) if each.is_npc or ids.index(each.id) == at]


def _pieces_in_name(text: str, pieces: Sequence[re.Match[str]], called: Iterable[str]) -> int:
    """Count the pieces that make up the next name, which may hold a comma or an "and" itself."""
    longest_first = reversed(list(enumerate(pieces[:3], 1)))
    return next(
        (n for n, last in longest_first if names.exactly(text[pieces[0].start() : last.end()], called)), 1
    )


def _pick(typed: str, called: dict[str, Named]) -> Named:
    missing = (
        f"There is no {quote(typed)} for you to use here. Pick from the suggestions, or see /table show."
    )
    return called[names.pick(typed, called, missing)]


def _once(characters: Iterable[Listed]) -> list[Listed]:
    return list({each.id: each for each in characters}.values())
