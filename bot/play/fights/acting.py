"""Act: a private panel on which one tap rolls for whoever is up, and ends their turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db, drafts
from bot.play.calls import answers, board
from bot.play.calls.answers import Attempt
from bot.play.characters import access, company
from bot.play.fights import aiming, offers, state, taking
from bot.play.fights.offers import Offer
from bot.play.fights.state import Combat
from bot.play.messages import outbox
from bot.play.request import Request
from bot.play.rolls import naming, saving
from bot.play.rolls.copies import RollCard
from bot.play.rolls.saving import PreparedCheck
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.prompt import Call
from bot.rules import any_line, games, limits, reading
from bot.rules.lines.nameable import Nameable
from bot.rules.refusal import Refusal
from bot.rules.text import names
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class Acting(drafts.Draft):
    """An open panel. Rolling uses it up, so a double tap rolls once."""

    fight: int
    character: int
    lines: tuple[Offer, ...]
    line: int = 0  # the one that is chosen
    targets: tuple[int, ...] = ()  # those chosen from the menu
    last_target: int | None = None
    edge: int = 0  # Advantage or, in LIMITLESS, more Difficulty
    keeps_turn: bool = False


class Panel(NamedTuple):
    draft: int
    acting: Acting
    actors: dict[int, str]
    line: str  # as it would be rolled, with the sheet's Effects
    likely: dict[int, str]
    targets: dict[int, str]  # the likely, and then the rest
    game: games.Game
    is_for_round: bool  # it is a LIMITLESS round's Check, which ends no turn


class _Turn(NamedTuple):
    """Someone who may act now, with all that their roll depends on."""

    combat: Combat
    call: Call
    actors: Sequence[Character]
    actor: Character
    is_unrolled: bool  # they have yet to roll for their place in the order
    nameable: Nameable

    def prepare(self, offer: Offer, edge: int = 0) -> PreparedCheck:
        line, remark = offer.line, ""
        if isinstance(line, str):
            sheet = self.actor.sheet
            line, remark = reading.read(sheet.rules, line, [sheet], nameable=self.nameable)
        return saving.prepare_for(self.actor, any_line.with_edge(line, edge), self.combat.table, remark)

    def usable(self, offer: Offer) -> games.Check:
        check = self.prepare(offer).check
        if self.is_unrolled:
            self.approach_of(check.line)
        return check

    def approach_of(self, line: games.Line) -> int:
        approach = self.call.approach_taken(self.actor.id, line)
        if approach is None:
            raise Refusal("The SysAdmin has set this round's Checks. Roll one as it is offered.")
        return approach


async def open_panel(request: Request, id_: int, character: int | None = None) -> Secret[Panel] | None:
    """Return the panel or, for a latecomer in The System, roll their initiative and return None."""
    async with db.changing(request) as server:
        turn = await _turn(server, request, id_, character)
        combat, actor = turn.combat, turn.actor
        if turn.is_unrolled and not combat.table.game.rolls_each_round:
            await _roll_initiative(server, request, turn)
            return None
        called = [each.line for each in turn.call.approaches] if turn.is_unrolled else []
        lines, last_target = await offers.gather(server, request, combat.table, actor, called, turn.usable)
        acting = Acting(combat.fight.id, actor.id, tuple(lines), last_target=last_target)
        return await _panel(server, request, turn, acting)


async def choose_actor(request: Request, draft: int, character: int) -> Secret[Panel] | None:
    async with db.reading(request) as server:
        acting = await drafts.fetch(server, request, draft, Acting)
    return await open_panel(request, acting.fight, character)


async def choose_line(request: Request, draft: int, line: int) -> Secret[Panel]:
    return await _change(request, draft, lambda acting, _: replace(acting, line=line))


async def choose_targets(request: Request, draft: int, chosen: Sequence[int], menu: slice) -> Secret[Panel]:
    """Choose among the targets that one menu holds. Those chosen from any other stay."""

    def change(acting: Acting, turn: _Turn) -> Acting:
        on_menu = _targets(turn, acting).every[menu]
        kept = [id_ for id_ in acting.targets if all(each.id != id_ for each in on_menu)]
        targets = [id_ for id_ in dict.fromkeys([*kept, *chosen]) if id_ in turn.combat.characters]
        limits.at_most("targets", targets, limits.TARGETS)
        return replace(acting, targets=tuple(targets))

    return await _change(request, draft, change)


async def add_edge(request: Request, draft: int, more: int) -> Secret[Panel]:
    return await _change(request, draft, lambda acting, _: replace(acting, edge=acting.edge + more))


async def keep_turn(request: Request, draft: int) -> Secret[Panel]:
    return await _change(request, draft, lambda acting, _: replace(acting, keeps_turn=not acting.keeps_turn))


async def roll(request: Request, draft: int, target: int | None = None) -> None:
    """Roll the chosen line at one target or, with None, at any that were chosen from the menu."""
    async with db.changing(request) as server:
        acting, turn = await _take(server, request, draft)
        combat, actor = turn.combat, turn.actor
        prepared = await _aimed(server, turn, acting, acting.targets if target is None else [target])
        if turn.is_unrolled:
            attempt = Attempt(prepared, turn.approach_of(prepared.check.line))
            await answers.record_with_card(server, request, combat.table, turn.call, attempt)
            return
        throw = prepared.throw(request.die)
        made = saving.new_roll(request, combat.table, [throw], names.valid_note(prepared.remark))
        await saving.save(server, request, combat.table, made, "everyone")
        await outbox.answer(server, request, combat.table.id, RollCard(made.id))
        after = await state.load(server, combat.fight.id)
        now = after.fight.turns  # the roll may have felled whoever was up, even the actor
        is_still_theirs = now.round == combat.fight.turns.round and actor.id in (*now.up, *now.holding)
        if is_still_theirs and after.can_go_on and not acting.keeps_turn:
            await taking.move_on(server, request, after, now.ended([actor.id]), "after_answer", roll=made.id)


async def _roll_initiative(server: GuildStore, request: Request, turn: _Turn) -> None:
    table, actor = turn.combat.table, turn.actor
    attempt = answers.first_attempt(actor, turn.call, table)
    if attempt is None:
        raise Refusal(f"{actor.name}'s sheet can't roll this fight's initiative.")
    is_own = actor.owner == request.member
    await answers.record(server, request, table, turn.call, [attempt], for_others=not is_own)


async def _aimed(server: GuildStore, turn: _Turn, acting: Acting, ids: Sequence[int]) -> PreparedCheck:
    _, check, remark = turn.prepare(acting.lines[acting.line], acting.edge)
    if any(id_ not in turn.combat.characters for id_ in ids):
        raise Refusal("That target has left the fight. Choose another.")
    if ids:
        line = aiming.directed_at([turn.combat.characters[id_] for id_ in ids], check, turn.actor)
    else:
        line = await naming.refreshed(server, check.line)
    return saving.prepare_for(turn.actor, line, turn.combat.table, remark)


async def _turn(server: GuildStore, request: Request, fight: int, character: int | None) -> _Turn:
    """Load the turn of one of those whom the member may act for: the one that is asked for, or the first."""
    combat = await state.load(server, fight)
    call = await answers.refreshed(server, await board.call_of(server, combat.fight.call))
    party = (await company.loaded(server, combat.table, combat.fight.channel)).in_scene
    unrolled = state.yet_to_roll(combat, call, party)
    actors = [each for each in (*combat.up, *combat.holding, *unrolled) if each.owner == request.member]
    if request.is_sysadmin(combat.table):
        actors += sorted([*combat.up, *combat.holding], key=lambda each: not each.is_npc)
        if not combat.fight.turns.up:
            actors += [each for each in unrolled if each.id in combat.characters]
    if not actors:
        state.check_not_sidelined(combat, [each for each in party if each.owner == request.member])
        if not (request.is_sysadmin(combat.table) or await server.listing.owned_by(request.member)):
            raise Refusal(access.NO_CHARACTER, next_step="make a character")
        raise Refusal("It isn't your turn. /check rolls at any time.")
    actors = list(dict.fromkeys(actors))
    actor = next((each for each in actors if each.id == character), actors[0])
    fighting = [each.listed for each in combat.characters.values()]
    nameable = Nameable(naming.among(fighting, request, combat.characters))
    return _Turn(combat, call, actors, actor, is_unrolled=actor in unrolled, nameable=nameable)


async def _take(server: GuildStore, request: Request, draft: int) -> tuple[Acting, _Turn]:
    acting = await drafts.fetch(server, request, draft, Acting)
    await server.drafts.erase(draft)
    turn = await _turn(server, request, acting.fight, acting.character)
    if turn.actor.id != acting.character:
        raise Refusal("That turn is over, so nothing was rolled. Press Act on the newest turn message.")
    return acting, turn


async def _change(request: Request, draft: int, change: Callable[[Acting, _Turn], Acting]) -> Secret[Panel]:
    async with db.writing(request) as server:
        acting, turn = await _take(server, request, draft)
        return await _panel(server, request, turn, change(acting, turn))


def _targets(turn: _Turn, acting: Acting) -> aiming.Choices:
    """Return the likely targets, and all of them. A Check whose Difficulty the SysAdmin set takes none."""
    check = turn.prepare(acting.lines[acting.line]).check
    if turn.is_unrolled and turn.call.approaches[turn.approach_of(check.line)].line.difficulty is not None:
        return aiming.Choices([], [])
    found = aiming.choices(turn.combat, turn.actor, check, acting.last_target)
    return found._replace(likely=[]) if any_line.named_in(check.line) else found


async def _panel(server: GuildStore, request: Request, turn: _Turn, acting: Acting) -> Secret[Panel]:
    likely, every = ({each.id: each.name for each in some} for some in _targets(turn, acting))
    acting = replace(acting, targets=tuple(id_ for id_ in acting.targets if id_ in every))
    check = turn.prepare(acting.lines[acting.line], acting.edge).check
    line = replace(check.line, sequel=check.sequel)
    game = turn.combat.table.game
    if likely and game.edge_is_difficulty:  # a target's own Difficulty will stand in its place
        line = line.without_difficulty()
    panel = Panel(
        draft=await server.drafts.add(request.member, request.now, acting),
        acting=acting,
        actors={each.id: each.name for each in turn.actors},
        line=str(line),
        likely=likely,
        targets=every,
        game=game,
        is_for_round=turn.is_unrolled,
    )
    return Secret(panel, [request.member])
