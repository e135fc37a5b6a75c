"""Whom a member may name after "vs". To a player, an NPC exists only once it is in the turn order."""

from collections.abc import Iterator, Mapping, Sequence

from bot.play import db
from bot.play.characters import access
from bot.play.request import Request
from bot.records.character import Listed
from bot.records.table import Table
from bot.rules import games, limits
from bot.rules.lines.options import NO_OPTIONS, CheckOptions
from bot.rules.lines.targets import NO_TARGETS, Candidate, Target, Targets, may_name_one
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


async def for_line(
    server: GuildStore, request: Request, table: Table, line: str, options: CheckOptions = NO_OPTIONS
) -> Targets:
    if not _are_needed(line, options):
        return NO_TARGETS
    return await _nameable(server, request, table)


async def _nameable(server: GuildStore, request: Request, table: Table) -> Targets:
    if request.is_sysadmin(table):
        npcs = await server.listing.npcs(table.id)
    elif fight := await server.fights.in_channel(request.channel, table.id):
        fighting = set(fight.turns.ids)
        npcs = [each for each in await server.listing.npcs(table.id) if each.id in fighting]
    else:
        npcs = []
    return among([*await server.listing.party(table), *npcs], request)


def among(characters: Sequence[Listed], request: Request) -> Targets:
    return _Candidates(access.by_label(characters, request))


class _Candidates(Mapping[str, Candidate]):
    def __init__(self, characters: Mapping[str, Listed]) -> None:
        self._characters = characters

    def __getitem__(self, label: str) -> Candidate:
        return candidate(label, self._characters[label])

    def __iter__(self) -> Iterator[str]:
        return iter(self._characters)

    def __len__(self) -> int:
        return len(self._characters)


async def load_for_line(
    request: Request, table: Table, line: str, options: CheckOptions = NO_OPTIONS
) -> Targets:
    """Do the same outside a transaction. The usual line needs no query."""
    if not _are_needed(line, options):
        return NO_TARGETS
    async with db.reading(request) as server:
        return await _nameable(server, request, table)


async def refreshed(server: GuildStore, line: games.Line) -> games.Line:
    """Return a line with its target's number as it is now."""
    if line.target is None:
        return line
    character = await server.characters.get(line.target.character or 0)
    if character is None:
        raise Refusal(f"{line.target.name} is gone, so there is nobody to roll against.")
    return games.aimed(line, candidate(line.target.name, character.listed))


def _are_needed(line: str, options: CheckOptions) -> bool:
    texts = [*line.split(";"), *([f"vs {options.difficulty}"] if options.difficulty else [])]
    return any(may_name_one(text[: limits.LINE], games.DIFFICULTY_NAMES) for text in texts)


def candidate(label: str, character: Listed) -> Candidate:
    """A player's character goes by its name, since "(player)" would show that an NPC shares it."""
    name = label if character.is_npc else character.name
    return Candidate(
        Target(name, character.id, character.owner, character.is_npc, bool(character.counters)),
        {games.DEFENCES[character.rules]: character.defence},
    )
