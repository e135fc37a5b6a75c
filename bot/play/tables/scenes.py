"""Saying who is present in a channel or thread."""

from collections.abc import Sequence

from bot.play import db
from bot.play.characters import choosing, company
from bot.play.fights import places
from bot.play.request import Request
from bot.records.character import Character
from bot.records.table import Table
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.text import names
from bot.store.guild import GuildStore

_NO_SCENE = ("everyone", "@everyone", "everybody", "all", "party", "the party", "none", "clear")


async def set_scene(request: Request, typed: str) -> None:
    """Set this channel's scene. A retired character that is named is brought back for it."""
    async with db.changing(request) as server:
        table = await request.sysadmin_table(server)
        party = await server.characters.party(table)
        known = list(dict.fromkeys([*party, *await server.characters.ever_in_party(table)]))
        if names.exactly(typed, _NO_SCENE) and not names.exactly(typed, (each.name for each in known)):
            await server.scenes.erase_in(request.channel)
            return
        chosen = choosing.choose_many(typed, "players", known, party, request)
        if not chosen:
            raise Refusal(
                "Name those who are present, as in “Zed, Mira” or “all but Vex”, or type “everyone”."
            )
        limits.at_most("characters in a scene", chosen, limits.CALLED)
        chosen.sort(key=lambda each: (each.is_companion, each not in party))
        seated = {each.owner for each in party}
        for each in chosen:
            if each.owner not in seated:
                await server.tables.activate(table.id, each, request.location)
                seated.add(each.owner)
        await server.scenes.save(table.id, request.channel, [each.id for each in chosen])
        await places.set_away(server, request, [each.id for each in chosen], table.id, is_away=False)


async def follow_choice(
    server: GuildStore, request: Request, table: Table, chosen: Character, *, as_companion: bool = False
) -> bool:
    """Put the character that a member has chosen in their place in this channel's scene, or beside it.

    Return False if there is a scene here, and they have no place in it.
    """
    here = await company.listed(server, table, request.channel)
    if not here.has_scene or chosen.sheet.rules != table.rules:
        return True
    ids = (await server.scenes.at(table.id))[request.channel]
    theirs = {each.id for each in here.in_scene if each.owner == chosen.owner}
    own = [id_ for id_ in ids if id_ in theirs]
    if not own:
        return False
    replaced = chosen.id if as_companion or chosen.id in own else own[0]
    others = [id_ for id_ in ids if id_ != replaced]
    await server.scenes.save(
        table.id, request.channel, [*others, chosen.id] if as_companion else [chosen.id, *others]
    )
    return True


async def check_played_in(
    server: GuildStore, request: Request, table: Table, channel: int, characters: Sequence[Character]
) -> None:
    """Refuse a place in a fight to a character whose player's commands would go to another there."""
    present = {each.id for each in (await company.listed(server, table, channel)).in_scene}
    for each in characters:
        if each.owner and each.id not in present and not each.is_companion:
            played = (await server.tables.member_state(request.location, each.owner, channel)).character
            if played and played.id != each.id:
                raise Refusal(
                    f"{each.name}'s player rolls as {played.name} here. "
                    f"First name {each.name} in this scene, with /gm party."
                )
