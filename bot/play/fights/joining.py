"""Starting a fight, and bringing others into it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from bot.play import db
from bot.play.calls import answers, board, calls, deadlines
from bot.play.calls.calls import CallInput
from bot.play.characters import access, changes, choosing, company
from bot.play.fights import rosters, state, surprise, taking
from bot.play.fights.state import Combat
from bot.play.request import Request
from bot.play.secret import Secret
from bot.play.tables import departures, scenes, threads
from bot.records.character import Character, Listed
from bot.records.fight import Fight, Wait
from bot.records.prompt import Call, Called
from bot.records.table import Table
from bot.rules import any_sheet, games, limits
from bot.rules.refusal import Refusal
from bot.rules.text import names, times
from bot.rules.turns import Combatant, Turns
from bot.store.guild import GuildStore
from bot.store.rows import new_id


class FightInput(NamedTuple):
    what: str | None
    players: str | None
    npcs: str | None
    surprised: str | None
    deadline: str | None


class Started(NamedTuple):
    fight: int
    is_new: bool  # otherwise the channel has this one already, and nothing has changed


class Picker(NamedTuple):
    """The characters that a SysAdmin can still add. NPCs never join by default, since players see them."""

    fight: int
    characters: list[Listed]


async def start(request: Request, given: FightInput) -> Started:
    departures.check_afterwards(request)
    outside = await threads.outsiders(request)
    async with db.changing(request) as server:
        table = await request.sysadmin_table(server)
        if running := await server.fights.in_channel(request.channel, table.id):
            return Started(running.id, is_new=False)
        call = await _initiative(server, request, table, given, outside)
        fight = Fight(
            id=new_id(),
            table_id=table.id,
            channel=request.channel,
            call=call.id,
            turns=Turns(tuple(Combatant(each.character) for each in call.unanswered if each.character)),
            wait=Wait(since=request.now),
            time_limit=times.deadline(given.deadline) if given.deadline else None,
            attended_at=request.now,
        )
        call = replace(call, fight=fight.id)
        if table.game.rolls_each_round:  # where a player who is late loses the turn, and isn't rolled for
            fight = await taking.with_clock(server, request, fight)
        elif fight.time_limit:
            call = replace(call, deadline=request.now + fight.time_limit)
            await deadlines.start(server, request, call)
        await server.fights.save(fight, request.now)
        await server.prompts.save(call, request.now)
        failures = await surprise.latest_failures(server, request, table.id, given.surprised or "")
        if given.npcs:
            await _add_named(server, request, await state.combat_of(server, fight), given.npcs)
        if given.surprised:
            combat = await state.load(server, fight.id)
            chosen = await surprise.read(server, request, combat, given.surprised, failures)
            await _surprise(server, request, combat, chosen)
        await board.post(server, request, call)
        return Started(fight.id, is_new=True)


async def _initiative(
    server: GuildStore, request: Request, table: Table, given: FightInput, outside: Collection[int]
) -> Call:
    members = await calls.members_meant(server, request, table, given.players, outside)
    await scenes.check_played_in(server, request, table, request.channel, members)
    choices = [] if given.what else games.initiative_choices(table.rules, [each.sheet for each in members])
    if len(choices) > limits.APPROACHES:
        raise Refusal(
            f"The party has {len(choices)} Stats, and a fight can offer {limits.APPROACHES}. "
            f"Name some under what, as in “{'; '.join(choices[:2])}”."
        )
    asked = CallInput(given.what or "; ".join(choices), given.players)
    call = await calls.new_call(server, request, table, asked, members, outside)
    return replace(call, round=1 if table.game.rolls_each_round else None)


async def _surprise(
    server: GuildStore, request: Request, combat: Combat, chosen: Sequence[Character]
) -> None:
    ids = tuple(each.id for each in chosen)
    await server.fights.save(
        replace(combat.fight, turns=replace(combat.fight.turns, surprised=ids)), request.now
    )
    if combat.table.game.rolls_each_round:
        call = await board.call_of(server, combat.fight.call)
        others = tuple(each for each in call.called if each.roller.character not in ids)
        await server.prompts.save(replace(call, called=others), request.now)


async def picker(request: Request, id_: int) -> Secret[Picker]:
    async with db.reading(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
        outside = [each for each in await _candidates(server, combat) if each.id not in combat.characters]
        return Secret(Picker(combat.fight.id, outside), combat.table.sysadmins)


async def add_chosen(request: Request, id_: int, chosen: Collection[int]) -> None:
    async with db.changing(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
        allowed = await _candidates(server, combat)
        joining = await access.load_all(server, [access.by_id(each, allowed) for each in chosen])
        await _add(server, request, combat, joining)


async def add_named(request: Request, id_: int, text: str) -> None:
    async with db.changing(request) as server:
        await _add_named(server, request, await state.load_for_sysadmin(server, request, id_), text)


async def start_fresh(request: Request, id_: int) -> None:
    """Make whole the NPCs that joined with no health left."""
    async with db.changing(request) as server:
        combat = await state.load_for_sysadmin(server, request, id_)
        if not combat.joined_down:
            raise Refusal("They have been healed or removed since. /track changes a counter.")
        await server.fights.save(replace(combat.fight, joined_down=()), request.now)
        pairs = [(each, replace(each, sheet=any_sheet.fresh(each.sheet))) for each in combat.joined_down]
        await changes.save_all(server, request, changes.plan(request, combat.table, pairs))


async def _candidates(server: GuildStore, combat: Combat) -> list[Listed]:
    npcs = await server.listing.npcs(combat.table.id)
    fitting = [each for each in npcs if each.fight in (None, combat.fight.id)]
    return [*fitting, *(await company.listed(server, combat.table, combat.fight.channel)).everyone]


async def _add_named(server: GuildStore, request: Request, combat: Combat, text: str) -> None:
    """Add a list such as `Bandit x4, Varg`. An NPC that is named more than once is copied too."""
    allowed = await _candidates(server, combat)
    wanted = rosters.read(text, choosing.by_label(allowed, request), (await request.state(server)).saved)
    size = len(combat.characters) + wanted.total()
    limits.at_most("combatants in a fight", range(size), limits.CALLED)
    joining = []
    for one, number in zip(await access.load_all(server, list(wanted)), wanted.values(), strict=True):
        has_copies = any(each.copy_of == one.id for each in allowed)
        is_copied = one.is_npc and (number > 1 or one.id in combat.characters or has_copies)
        joining += await _copies(server, request, combat.fight, one, number) if is_copied else [one]
    await _add(server, request, combat, joining)


async def _copies(
    server: GuildStore, request: Request, fight: Fight, npc: Character, number: int
) -> list[Character]:
    source = await server.characters.get(npc.copy_of)
    original = source if source and source.is_npc else npc
    taken = {names.key(each.name) for each in await server.listing.npcs(fight.table_id)}
    numbered = (f"{original.name[: limits.NAME - 4]} {each}" for each in count(1))
    sheet = any_sheet.fresh(original.sheet)
    copies = [
        replace(original, id=new_id(), name=name, sheet=sheet, version=0, copy_of=original.id, fight=fight.id)
        for name in islice((each for each in numbered if names.key(each) not in taken), number)
    ]
    await changes.begin(server, request, *copies)
    return copies


async def _add(server: GuildStore, request: Request, combat: Combat, characters: Sequence[Character]) -> None:
    """Add characters.

    An NPC's initiative is rolled at once, where NPCs roll. A player's character is called to roll its own.
    """
    joining = [each for each in characters if each.id not in combat.characters]
    limits.at_most("combatants in a fight", [*combat.characters, *joining], limits.CALLED)
    await scenes.check_played_in(server, request, combat.table, combat.fight.channel, joining)
    turns = combat.fight.turns
    for each in joining:
        if each.sheet.rules != combat.table.rules:
            raise Refusal(f"{each.name} is for the other game, so it can't be in this table's fights.")
        turns = turns.scored(each.id, None)
    down = [each.id for each in joining if each.is_npc and combat.table.is_down(each)]
    fight = replace(combat.fight, turns=turns, joined_down=(*combat.fight.joined_down, *down))
    await server.fights.save(fight, request.now)
    call = await board.call_of(server, combat.fight.call)
    known = [each.roller.character for each in call.called]
    new = [each for each in joining if each.id not in known]
    call = replace(
        call, called=(*call.called, *(Called(access.as_roller(each)) for each in new if not each.is_npc))
    )
    rolling = [each for each in new if each.is_npc and combat.table.game.npcs_roll]
    attempts = [answers.first_attempt(each, call, combat.table) for each in rolling]
    if None in attempts:
        raise Refusal(f"{rolling[attempts.index(None)].name}'s sheet can't roll this fight's initiative.")
    if attempts:
        await answers.record(server, request, combat.table, call, list(filter(None, attempts)))
    else:
        await board.save(server, request, call)
    await taking.settle(server, request, (await state.load(server, fight.id)).fight)
