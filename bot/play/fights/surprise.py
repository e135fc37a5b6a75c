"""Reading who misses a fight's first round."""

from contextlib import suppress

from bot.play.characters import choosing
from bot.play.fights import rosters
from bot.play.fights.state import Scene
from bot.play.request import Request
from bot.records.character import Character
from bot.rules.refusal import Ambiguity, Refusal
from bot.store.guild import GuildStore


async def read(server: GuildStore, request: Request, scene: Scene, text: str) -> list[Character]:
    """Read a list of those in the fight. An NPC's name stands for its copies, and "NPCs" for all of them."""
    everyone = list(scene.characters.values())
    npcs = [each for each in everyone if each.is_npc]
    groups = {"NPCs": npcs, "enemies": npcs, "foes": npcs, "players": scene.players, "PCs": scene.players}
    for original in await server.characters.among({each.copy_of for each in everyone if each.copy_of}):
        if original.id not in scene.characters:
            groups[original.name] = [each for each in everyone if each.copy_of == original.id]
    labels = choosing.by_label(await server.listing.npcs(scene.table.id), request)
    for saved in (each for each in (await request.state(server)).saved if each.is_npcs):
        with suppress(Refusal):  # it names an NPC that is gone
            ids = {each.id for each in rosters.read(saved.text, labels)}
            groups[saved.name] = [each for each in npcs if each.id in ids or each.copy_of in ids]
    try:
        chosen = choosing.choose_many(text, "surprised", everyone, scene.players, request, groups)
    except Ambiguity:
        raise
    except Refusal as refusal:
        refusal.args = (f"{refusal} Only those who are in the fight can be surprised.",)
        raise
    if not chosen:
        raise Refusal("That names nobody in this fight. Give the NPCs under npcs first.")
    return chosen
