"""Act: a private pick of a line and a target, for whoever is up."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db, drafts
from bot.play.calls import answers, board
from bot.play.calls.answers import Attempt
from bot.play.fights import state
from bot.play.fights.state import Scene
from bot.play.messages import outbox
from bot.play.request import Request
from bot.play.rolls import naming, saving
from bot.play.rolls.copies import AnswerCard, RollCard
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.prompt import Call
from bot.records.roll import Roll
from bot.rules import games, reading
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.targets import Target, Targets
from bot.rules.refusal import Refusal
from bot.rules.text import names
from bot.store.guild import GuildStore

_MOST_LINES = 25
_NO_TARGET = 0


class Offer(NamedTuple):
    label: str
    line: games.Line | str  # a saved line is kept as its text


@dataclass(frozen=True)
class Acting(drafts.Draft):
    """An open panel. Rolling uses it up, so a double tap rolls once."""

    fight: int
    character: int
    target: int
    lines: tuple[Offer, ...]
    has_last: bool  # the first line is the last that they rolled
    was_aimed: bool  # so it is repeated only with a target


class Panel(NamedTuple):
    draft: int
    acting: Acting
    actors: dict[int, str]
    targets: dict[int, str]
    repeat: str  # the last line at the chosen target, if that can be rolled


async def open_panel(request: Request, id_: int, character: int | None = None) -> Secret[Panel] | None:
    """Return the panel or, for a latecomer in The System, roll their initiative and return None."""
    async with db.changing(request) as server:
        scene = await state.load(server, id_)
        call = await board.call_of(server, scene.fight.call)
        actors = await _actors(server, request, scene, call)
        actor = next((each for each in actors if each.id == character), actors[0])
        is_answering = _has_not_rolled(actor, call)
        if is_answering and not scene.table.game.rolls_each_round:
            attempt = answers.first_attempt(actor, call, scene.table)
            if attempt is None:
                raise Refusal(f"{actor.name}'s sheet can't roll this fight's initiative.")
            roll = await answers.record(
                server, request, scene.table, call, [attempt], for_others=actor.owner != request.member
            )
            await outbox.answer(server, request, scene.table.id, AnswerCard(roll.id), private=True)
            return None
        acting = await _new(server, request, scene, actor, call if is_answering else None)
        return await _panel(server, request, scene, acting, actors)


async def choose_actor(request: Request, draft: int, character: int) -> Secret[Panel] | None:
    async with db.reading(request) as server:
        acting = await drafts.fetch(server, request, draft, Acting)
    return await open_panel(request, acting.fight, character)


async def choose_target(request: Request, draft: int, target: int) -> Secret[Panel]:
    async with db.writing(request) as server:
        acting = await drafts.fetch(server, request, draft, Acting)
        await server.drafts.erase(draft)
        scene = await state.load(server, acting.fight)
        actors = await _actors(server, request, scene, await board.call_of(server, scene.fight.call))
        return await _panel(server, request, scene, replace(acting, target=target), actors)


async def roll(request: Request, draft: int, index: int) -> None:
    async with db.changing(request) as server:
        acting = await drafts.fetch(server, request, draft, Acting)
        await server.drafts.erase(draft)
        scene = await state.load(server, acting.fight)
        call = await board.call_of(server, scene.fight.call)
        actor = next(
            (each for each in await _actors(server, request, scene, call) if each.id == acting.character),
            None,
        )
        if actor is None:
            raise Refusal("That turn is over, so nothing was rolled. /check rolls at any time.")
        named = await _named(server, request, scene, call)
        line, remark = _line_of(acting.lines[index], actor, named)
        if acting.target == _NO_TARGET:
            line = await naming.refreshed(server, line)
        else:
            if acting.target not in scene.characters:
                raise Refusal("That target has left the fight. Press Act again, and choose another.")
            target = scene.characters[acting.target]
            line = _directed_at(target, line, actor, scene)
        prepared = saving.prepare_for(actor, line, scene.table, remark)
        if _has_not_rolled(actor, call):
            if (approach := _approach_of(line, call, actor)) is None:
                raise Refusal(
                    "The SysAdmin has set this round's Checks. Roll one as it is offered, with “No target”."
                )
            attempt = Attempt(prepared, approach)
            made = await answers.record(
                server, request, scene.table, call, [attempt], for_others=actor.owner != request.member
            )
        else:
            made = saving.new_roll(
                request, scene.table, [prepared.throw(request.die)], names.valid_note(remark)
            )
            await saving.save(server, request, scene.table, made, "everyone")
        await outbox.answer(server, request, scene.table.id, RollCard(made.id))


def _directed_at(target: Character, line: games.Line, actor: Character, scene: Scene) -> games.Line:
    """Aim a line at someone. One that heals or helps an ally is given to them, at its own difficulty."""
    candidate = naming.candidate(target.name, target.listed)
    kinds = {each.kind for each in games.prepare(line, actor.sheet, scene.table.house).sequel.clause("then")}
    is_help = "healing" in kinds or ("condition" in kinds and target.is_npc == actor.is_npc)
    if is_help and "damage" not in kinds:
        return replace(line, sequel=replace(line.sequel, on=(candidate.target,)))
    return line.aimed([candidate])


def _has_not_rolled(character: Character, call: Call) -> bool:
    """Return whether a player's character has yet to roll for its place in the order."""
    return not character.is_npc and not any(
        each.roll and each.roller.character == character.id for each in call.called
    )


async def _actors(server: GuildStore, request: Request, scene: Scene, call: Call) -> list[Character]:
    """Return those that the member may act for now: whoever is up, and whoever has yet to roll."""
    up = sorted(scene.up, key=lambda each: not each.is_npc)
    out = [each for each in await server.characters.party(scene.table) if _has_not_rolled(each, call)]
    actors = [each for each in (*up, *out) if each.owner == request.member]
    if request.is_sysadmin(scene.table):
        actors += up or [each for each in out if each.id in scene.characters]
    if not actors:
        raise Refusal("It isn't your turn. /check rolls at any time.")
    return list({each.id: each for each in actors}.values())


async def _named(server: GuildStore, request: Request, scene: Scene, call: Call | None) -> Targets:
    """Return whom a line may name: those in the fight, and anyone that the round's call is against."""
    everyone = [*await server.listing.party(scene.table), *await server.listing.npcs(scene.table.id)]
    called = {one.character for each in call.approaches for one in each.line.targets} if call else set()
    return naming.among(
        [each for each in everyone if each.id in scene.characters or each.id in called], request
    )


def _approach_of(line: games.Line, call: Call, actor: Character) -> int | None:
    """Return which of a LIMITLESS round's approaches a line takes, if it keeps all that the SysAdmin set."""
    for at, approach in enumerate(call.approaches):
        if approach.is_open_to(actor.id) and games.answers(line, approach.line):
            return at
    return None


def _line_of(offer: Offer, actor: Character, named: Targets) -> tuple[games.Line, str]:
    if isinstance(offer.line, str):
        return reading.read(actor.sheet.rules, offer.line, [actor.sheet], nameable=Nameable(named))
    return offer.line, ""


async def _new(
    server: GuildStore, request: Request, scene: Scene, actor: Character, call: Call | None
) -> Acting:
    """Gather recent and saved lines, and then the sheet's. With `call`, only those that answer it."""
    past = await _past_lines(server, request, scene, actor)
    again = [games.unaimed(each) for each in past]
    saved = [each for each in (await request.state(server)).saved if not each.is_hidden]
    plain = [*games.lines_on(actor.sheet), *(each.line for each in (call.approaches if call else ()))]
    offered = [
        *(Offer(str(each), each) for each in again),
        *(Offer(each.label, each.text) for each in saved),
        *(Offer(str(each), each) for each in plain),
    ]
    usable = _usable(offered, await _named(server, request, scene, call), scene, actor, call)
    has_last = bool(past) and usable[0].line == again[0]
    aimed_at = next(iter([*past[0].targets, *past[0].sequel.on]), None) if has_last else None
    target = _NO_TARGET
    if aimed_at and aimed_at.character in scene.characters:
        target = aimed_at.character
    return Acting(
        scene.fight.id, actor.id, target, tuple(usable), has_last=has_last, was_aimed=aimed_at is not None
    )


async def _past_lines(
    server: GuildStore, request: Request, scene: Scene, actor: Character
) -> list[games.Line]:
    """Return the lines that a character has rolled lately, newest first. A copy shares its siblings'."""

    async def rolled(mentioning: int, by: Collection[int]) -> list[Roll]:
        recent = await server.rolls.recent(scene.table.id, mentioning)
        return [each for each in recent if each.kind == "single" and each.throws[0].roller.character in by]

    rolls = await rolled(actor.id, [actor.id])
    if actor.copy_of:
        kin = await server.characters.sharing_a_sheet(actor.copy_of)
        rolls += await rolled(request.member, {each.id for each in kin})
    if not scene.table.game.rolls_each_round:  # where an answer to a call is no one's turn
        rolls = [each for each in rolls if not each.call]
    return [line for each in rolls if (line := each.throws[0].line)]


def _usable(
    offered: Sequence[Offer], named: Targets, scene: Scene, actor: Character, call: Call | None
) -> list[Offer]:
    """Return the first few offers that the character can roll now, each line once."""
    usable: dict[str, Offer] = {}
    for offer in offered:
        if len(usable) == _MOST_LINES:
            break
        with suppress(Refusal):
            line, _ = _line_of(offer, actor, named)
            saving.prepare_for(actor, line, scene.table)
            if call is None or _approach_of(line, call, actor) is not None:
                usable.setdefault(str(offer.line), offer)
    if not usable:
        raise Refusal(f"{actor.name} has nothing to roll here. Add to the sheet with /character set.")
    return list(usable.values())


async def _panel(
    server: GuildStore, request: Request, scene: Scene, acting: Acting, actors: Sequence[Character]
) -> Secret[Panel]:
    is_npc = any(each.is_npc for each in actors if each.id == acting.character)
    others = [
        each
        for each in scene.characters.values()
        if each.id != acting.character and (each.is_npc or scene.table.game.players_are_targets)
    ]
    foes_first = {each.id: each.name for each in sorted(others, key=lambda each: each.is_npc == is_npc)}
    draft = await server.drafts.add(request.member, request.now, acting)
    names_of_actors = {each.id: each.name for each in actors}
    panel = Panel(draft, acting, names_of_actors, foes_first, _repeat(acting, foes_first.get(acting.target)))
    return Secret(panel, [request.member])


def _repeat(acting: Acting, target: str | None) -> str:
    """Return the last line as it would be rolled again. One that was aimed is repeated only at a target."""
    last = acting.lines[0].line
    if not acting.has_last or isinstance(last, str) or (acting.was_aimed and target is None):
        return ""
    return str(replace(last, target=Target(target, acting.target)) if target else last)
