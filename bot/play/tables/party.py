"""The party: who is in it, and one line prepared for all of their sheets."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access, choosing, company
from bot.play.request import Request
from bot.play.rolls.saving import PreparedCheck, prepare_for
from bot.play.secret import Secret
from bot.play.tables import departures
from bot.records.character import Character, Listed
from bot.records.roll import Skipped
from bot.records.table import Table
from bot.rules import games
from bot.rules.effects.resolving import CannotPay
from bot.rules.refusal import Refusal


class Present(NamedTuple):
    table: Table
    characters: list[Character]
    absent: list[str] | None  # if this channel has a scene


class PreparedParty(NamedTuple):
    checks: list[PreparedCheck]
    skipped: list[Skipped]


def prepare_party(
    characters: Sequence[Character],
    line: games.Line,
    table: Table,
    remark: str = "",
    *,
    must_pay: bool = True,
) -> PreparedParty:
    """Prepare a line for everyone who can make the Check, and say why the others can't."""
    prepared = PreparedParty([], [])
    for character in characters:
        try:
            prepared.checks.append(prepare_for(character, line, table, remark, must_pay=must_pay))
        except Refusal as refusal:
            is_secret = character.is_npc and isinstance(refusal, CannotPay)  # since the roll may be revealed
            reason = "It can't pay the cost." if is_secret else str(refusal)
            prepared.skipped.append(Skipped(access.as_roller(character), reason))
    if not prepared.checks:
        raise Refusal(
            f"{prepared.skipped[0].roller.name}: {prepared.skipped[0].reason}"
            if characters
            else access.NO_PARTY
        )
    return prepared


async def overview(request: Request) -> Secret[Present]:
    departures.check_afterwards(request)
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
        here = await company.loaded(server, table, request.channel)
    if not here.in_scene:
        raise Refusal(access.NO_PARTY)
    absent = [each.name for each in here.everyone if each not in here.in_scene] if here.has_scene else None
    return Secret(Present(table, here.in_scene, absent), table.sysadmins)


async def npcs(request: Request) -> Secret[list[Listed]]:
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
        return Secret(await server.listing.npcs(table.id), table.sysadmins)


async def npcs_named(request: Request, typed: str, *, several: bool = False) -> str:
    """Settle a name among the NPCs alone, and give it as the /character commands know it."""
    async with db.reading(request) as server:
        table = await request.sysadmin_table(server)
        allowed = await access.playable(server, request, table)
        called = choosing.by_label(await access.in_play(server, allowed) if several else allowed, request)
    npcs = [each for each in allowed if each.is_npc]
    typed = typed.replace(" (NPC)", "")
    if several and choosing.names_several(typed):
        chosen = choosing.choose_many(typed, "character", npcs, [], request)
    else:
        chosen = [choosing.choose(typed, npcs, request)]
    if not chosen:
        raise Refusal("Name some NPCs. For the party, use /character set.")
    ids = {each.id for each in chosen}
    return ", ".join(label for label, each in called.items() if each.id in ids)
