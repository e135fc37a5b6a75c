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
from bot.records.roll import Roll, Throw
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed
from bot.rules.system.contest import prevails
from bot.rules.text import names
from bot.store.guild import GuildStore

_LATEST = 10  # hidden rolls that are looked through
_THOSE_WHO_FAILED = re.compile(
    r"(?i)(?:whoever|(?:(?:those|anyone|everyone|all|the ones) )?(?:who|that)) (?:fail|miss).*"
)


async def ask_if_those_who_failed(server: GuildStore, request: Request, call: Call, text: str) -> None:
    """Offer the names that "those who failed" means, of those who are called to a fight."""
    if not _THOSE_WHO_FAILED.fullmatch(names.clean(text)):
        return
    called = {each.character for each in call.unanswered}
    rolls = await _latest_rolls(server, request, call.table_id)
    failed = [each for roll in rolls for each in _failed(roll) if each.roller.character in called]
    if not failed:
        raise Refusal(
            "Nobody in this fight failed the latest roll. Name those who are surprised, or leave that out."
        )
    whom = [each.roller.name for each in failed]
    raise Ambiguity(
        f"{listed(whom, 'and')} failed {failed[0].line}. Are they surprised?",
        [Choice("Surprise them", ", ".join(whom))],
        "surprised",
    )


def _failed(roll: Roll) -> list[Throw]:
    """Return the throws that failed or, in a contest, lost."""
    if roll.kind == "contest":
        (_, actor), *opponents = roll.contestants
        wins = [prevails(actor, result) for _, result in opponents]
        have_failed = [not all(wins), *wins]
    else:
        have_failed = [each.result.kind != "free" and each.result.succeeded is False for each in roll.throws]
    return [each for each, has in zip(roll.throws, have_failed, strict=True) if has and not each.voided_by]


async def _latest_rolls(server: GuildStore, request: Request, table_id: int) -> list[Roll]:
    """Return the last roll in this channel, or the SysAdmin's last hidden one, with the rest of its call."""
    log = (each.roll for each in await server.hidden.page(table_id, _LATEST, 0))
    hidden = [each for each in log if each.channel == request.channel or each.by == request.member]
    found = filter(None, [*hidden, await server.rolls.last_in(request.channel, table_id)])
    last = max(found, key=lambda each: each.id, default=None)
    if last is None:
        return []
    call = await server.prompts.get(last.call)
    return await stored.originals(server, call.roll_ids if isinstance(call, Call) else [last.id])


async def read(server: GuildStore, request: Request, combat: Combat, text: str) -> list[Character]:
    """Read a list of those in the fight. An NPC's name stands for its copies, and "NPCs" for all of them."""
    everyone = list(combat.characters.values())
    npcs = [each for each in everyone if each.is_npc]
    groups = {**choosing.groups_of(npcs), "players": combat.players, "PCs": combat.players}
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
