"""What a member may name in a line. To a player, an NPC exists only once it is in the turn order."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.play import db
from bot.play.characters import access, choosing, company
from bot.play.request import Request
from bot.records.character import Listed
from bot.records.table import MemberState, Table
from bot.rules import games, limits
from bot.rules.effects.free import may_name_someone
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.options import NO_OPTIONS, CheckOptions
from bot.rules.lines.targets import Candidate, Target, Targets, may_name_one
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


async def for_line(
    server: GuildStore, request: Request, state: MemberState, line: str, options: CheckOptions = NO_OPTIONS
) -> Nameable:
    """Return the member's saved lines, and whom they may roll against if a line could be naming someone."""
    if not _needs_targets(state, line, options):
        return Nameable(saved=state.saved)
    return Nameable(await _targets(server, request, state.table), state.saved)


async def where_shown(
    server: GuildStore, request: Request, table: Table, channel: int, line: str
) -> Nameable:
    """Return what a line may name for a roll or call in a channel, whose readers know of no other's fight."""
    state = (await request.state(server))._replace(table=table)
    return await for_line(server, replace(request, channel=channel), state, line)


async def load_for_line(
    request: Request, state: MemberState, line: str, options: CheckOptions = NO_OPTIONS
) -> Nameable:
    """Return what a line may name, outside a transaction. The usual line needs no query."""
    if not _needs_targets(state, line, options):
        return Nameable(saved=state.saved)
    async with db.reading(request) as server:
        return Nameable(await _targets(server, request, state.table), state.saved)


async def for_dice(request: Request, state: MemberState, dice: str) -> Nameable:
    """Return what free dice may name. The usual dice need no query."""
    if not may_name_someone(dice):
        return Nameable(saved=state.saved)
    return await load_for_line(request, state, dice)


def among(characters: Sequence[Listed], request: Request, present: Collection[int]) -> Targets:
    return _Candidates(choosing.by_label(characters, request), present)


def candidate(label: str, character: Listed) -> Candidate:
    """Make a target. A player's character drops its "(player)", which would betray an NPC namesake."""
    name = label if character.is_npc else character.name
    return Candidate(
        Target(name, character.id, character.owner, character.is_npc, bool(character.counters)),
        {games.DEFENCES[character.rules]: character.defence},
    )


async def refreshed(server: GuildStore, line: games.Line) -> games.Line:
    """Return a line with its targets' numbers as they are now, and without any who are gone."""
    if line.target is None:
        return line
    found = [(each, await server.characters.get(each.character)) for each in line.targets]
    candidates = [candidate(each.name, character.listed) for each, character in found if character]
    if not candidates:
        raise Refusal(f"{line.target.name} is gone, so there is nobody to roll against.")
    return line.aimed(candidates)


def _needs_targets(state: MemberState, line: str, options: CheckOptions) -> bool:
    texts = [line, *(each.text for each in state.saved)]
    if options.difficulty:
        texts.append(f"vs {options.difficulty}")
    parts = (part[: limits.LINE] for text in texts for part in text.split(";"))
    return any(may_name_one(part, games.DIFFICULTY_NAMES) for part in parts)


async def _targets(server: GuildStore, request: Request, table: Table) -> Targets:
    if request.is_sysadmin(table):
        npcs = await access.in_play(server, await server.listing.npcs(table.id), with_removed=False)
    elif fight := await server.fights.in_channel(request.channel, table.id):
        fighting = set(fight.turns.ids)
        npcs = [each for each in await server.listing.npcs(table.id) if each.id in fighting]
    else:
        npcs = []
    here = await company.listed(server, table, request.channel)
    present = {each.id for each in here.present} | here.npcs
    return among([*here.everyone, *npcs], request, present)


class _Candidates(Mapping[str, Candidate]):
    """Makes a Candidate only of the one who is named, since a table may have thousands of NPCs."""

    def __init__(self, characters: Mapping[str, Listed], present: Collection[int]) -> None:
        self._characters = characters
        self._present = present

    def __getitem__(self, label: str) -> Candidate:
        character = self._characters[label]
        return candidate(label, character)._replace(is_present=character.id in self._present)

    def __iter__(self) -> Iterator[str]:
        return iter(self._characters)

    def __len__(self) -> int:
        return len(self._characters)
