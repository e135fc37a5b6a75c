"""Reading who misses a fight's first round."""

import re
from contextlib import suppress

from bot.play.characters import choosing
from bot.play.fights import rosters
from bot.play.fights.state import Combat
from bot.play.request import Request
from bot.play.rolls import stored
from bot.records.character import Character
from bot.records.prompt import Call
from bot.records.roll import Roll
from bot.records.table import Table
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed
from bot.rules.text import names
from bot.store.guild import GuildStore

_THOSE_WHO_FAILED = re.compile(
    r"(?i)(?:whoever|(?:(?:those|anyone|everyone|all|the ones) )?(?:who|that)) (?:fail|miss).*"
)


async def ask_if_those_who_failed(server: GuildStore, request: Request, table: Table, text: str) -> None:
    """Offer the names that "those who failed" means, going by the latest roll or call."""
    if not _THOSE_WHO_FAILED.fullmatch(names.clean(text)):
        return
    throws = (each for roll in await _latest_rolls(server, request, table) for each in roll.throws)
    failed = {
        each.roller.name: each.line
        for each in throws
        if not each.voided_by and each.result.kind != "free" and each.result.succeeded is False
    }
    if not failed:
        raise Refusal("Nobody failed the latest roll here. Name those who are surprised, or leave that out.")
    whom = listed(list(failed), "and")
    raise Ambiguity(
        f"{whom} failed {next(iter(failed.values()))}. Are they surprised?",
        [Choice("Surprise them", ", ".join(failed))],
        "surprised",
    )


async def _latest_rolls(server: GuildStore, request: Request, table: Table) -> list[Roll]:
    """Return the table's last hidden roll or this channel's last open one, with the rest of its call."""
    hidden = [each.roll for each in await server.hidden.page(table.id, 1, 0)]
    found = filter(None, [*hidden, await server.rolls.last_in(request.channel, table.id)])
    last = max(found, key=lambda each: each.id, default=None)
    if last is None:
        return []
    call = await server.prompts.get(last.call)
    ids = {each.roll for each in call.called if each.roll} if isinstance(call, Call) else {last.id}
    return list(filter(None, [await stored.original(server, id_) for id_ in sorted(ids)]))


async def read(server: GuildStore, request: Request, combat: Combat, text: str) -> list[Character]:
    """Read a list of those in the fight. An NPC's name stands for its copies, and "NPCs" for all of them."""
    everyone = list(combat.characters.values())
    npcs = [each for each in everyone if each.is_npc]
    groups = {**choosing.groups_of(npcs), "player": combat.players, "PC": combat.players}
    labels = choosing.by_label(await server.listing.npcs(combat.table.id), request)
    for saved in (each for each in (await request.state(server)).saved if each.is_npcs):
        with suppress(Refusal):  # it names an NPC that is gone
            ids = {each.id for each in rosters.read(saved.text, labels)}
            groups[saved.name] = [each for each in npcs if each.id in ids or each.copy_of in ids]
    try:
        chosen = choosing.choose_many(text, "surprised", everyone, combat.players, request, groups)
    except Ambiguity:
        raise
    except Refusal as refusal:
        refusal.args = (f"{refusal} Only those who are in the fight can be surprised.",)
        raise
    if not chosen:
        raise Refusal("That names nobody in this fight. Give the NPCs under npcs first.")
    return chosen
