"""Reading who misses a fight's first round."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from bot.play.characters import choosing
from bot.play.fights import rosters
from bot.play.fights.state import Combat
from bot.play.request import Request
from bot.play.rolls import stored
from bot.records.character import Character
from bot.records.prompt import Call
from bot.records.roll import Roll, Throw
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote
from bot.rules.system.contest import prevails
from bot.rules.text.keywords import OPENERS
from bot.rules.text.remarks import mentioned
from bot.store.guild import GuildStore

_LATEST = 10  # hidden rolls that are looked through
_THOSE_WHO_FAILED = re.compile(
    r"(?i)\b(?:whoever|(?:(?:those|anyone|everyone|all|the ones) )?(?:who|that)) (?:fail|miss)"
)
_REST_OF_A_LIST = re.compile(r"(?i)[,;]| and | but | except |$")
_ADDS_OR_TAKES = re.compile(r"(?i)[,;&+]|\b(?:but|except|not|without)\b|^\w* and ")


async def latest_failures(server: GuildStore, request: Request, table_id: int, text: str) -> list[Throw]:
    """Return what "those who failed" means, if a text says that. A fight's own rolls would hide it."""
    if not _THOSE_WHO_FAILED.search(text):
        return []
    rolls = await _latest_rolls(server, request, table_id)
    return [each for roll in rolls for each in _failed(roll) if each.roller.character]


def _ask_if_those_who_failed(
    text: str,
    called: Mapping[str, Character],
    failures: Sequence[Throw],
    choose: Callable[[str], list[Character]],
) -> None:
    """Offer the names that a list with "those who failed" in it comes to. An NPC stands for its copies."""
    found = _THOSE_WHO_FAILED.search(text)
    if found is None:
        return
    ids = {each.roller.character for each in failures}
    failed = sorted(label for label, each in called.items() if each.id in ids or each.copy_of in ids)
    if not failed:
        raise Refusal(
            "Nobody in this fight failed the latest roll. Name those who are surprised, or leave that out."
        )
    for rest in _REST_OF_A_LIST.finditer(text, found.end()):  # there is none in "failed to see and hear"
        if not _only_describes(text[found.end() : rest.start()], called):
            break
        try:
            chosen = choose(text[: found.start()] + ", ".join(failed) + text[rest.start() :])
        except Ambiguity:
            raise
        except Refusal:
            continue
        whom = sorted(label for label, each in called.items() if each in chosen)
        question = "Are they surprised?" if whom == failed else f"Surprise {listed(whom, 'and')}?"
        raise Ambiguity(
            f"{listed(failed, 'and')} failed {failures[0].line}. {question}",
            [Choice("Surprise them", ", ".join(whom))],
            "surprised",
        )
    raise Refusal(f"I can't tell who {quote(text)} is. Write only “those who failed”, or give their names.")


def _only_describes(text: str, called: Iterable[str]) -> bool:
    """Return whether some words say only what was failed, as "to see Varg" does and "save Varg" does not."""
    in_names = [
        word for name in called for word in name.split() if word.isalpha() and word.lower() not in OPENERS
    ]
    return not (
        _ADDS_OR_TAKES.search(text) or mentioned(re.findall(r"\w+", text.partition(" to ")[0]), in_names)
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


async def read(
    server: GuildStore, request: Request, combat: Combat, text: str, failures: Sequence[Throw]
) -> list[Character]:
    """Read a list of those in the fight. An NPC's name stands for its copies, and "NPCs" for all of them."""
    everyone = list(combat.characters.values())
    npcs = [each for each in everyone if each.is_npc]
    groups = {**choosing.groups_of(npcs), "players": combat.players, "PCs": combat.players}
    labels = choosing.by_label(await server.listing.npcs(combat.table.id), request)
    for saved in (each for each in (await request.state(server)).saved if each.is_npcs):
        with suppress(Refusal):  # it names an NPC that is gone
            ids = {each.id for each in rosters.read(saved.text, labels)}
            groups[saved.name] = [each for each in npcs if each.id in ids or each.copy_of in ids]

    def choose(typed: str) -> list[Character]:
        return choosing.choose_many(typed, "surprised", everyone, combat.players, request, groups)

    _ask_if_those_who_failed(text, choosing.by_label(everyone, request), failures, choose)
    try:
        chosen = choose(text)
    except Ambiguity:
        raise
    except Refusal as refusal:
        refusal.args = (f"{refusal} Only those who are in the fight can be surprised.",)
        raise
    if not chosen:
        raise Refusal("That names nobody in this fight. Give the NPCs under npcs first.")
    return chosen
