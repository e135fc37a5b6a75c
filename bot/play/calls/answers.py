"""Answering a call: once for each character, by its player or by the SysAdmin."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.play import db
from bot.play.calls import board
from bot.play.calls.board import AllAnswered, open_call_for_sysadmin, still_open
from bot.play.characters import access, company
from bot.play.fights import state, taking
from bot.play.messages import outbox
from bot.play.request import Job, Request
from bot.play.rolls import naming, saving
from bot.play.rolls.copies import RollCard
from bot.play.rolls.saving import PreparedCheck, Receipt
from bot.play.tables import departures
from bot.records.character import Character
from bot.records.prompt import Call, Called
from bot.records.roll import Roll, Roller
from bot.records.table import Table
from bot.rules import limits, reading
from bot.rules.effects.values import NO_SEQUEL
from bot.rules.lines.nameable import NOTHING_NAMEABLE, Nameable
from bot.rules.refusal import Refusal, listed, quote
from bot.rules.text import names, times
from bot.store.guild import GuildStore
from bot.store.rows import new_id_at


class Attempt(NamedTuple):
    prepared: PreparedCheck
    approach: int
    words: str = ""


class AnswerOptions(NamedTuple):
    """What the "Roll with…" form offers. `absent` is for a SysAdmin, who may answer for those still out."""

    call: int
    approaches: dict[int, str]
    absent: list[Roller]
    takes_words: bool


async def options(request: Request, id_: int) -> AnswerOptions:
    async with db.reading(request) as server:
        call = still_open(await board.clicked_call(server, request, id_))
        table = await server.tables.at(call.table_id)
        absent = call.unanswered if request.is_sysadmin(table) else []
        own = None if absent else await _own_character(server, request, call, table)
    labels = {
        at: call.label(each) for at, each in enumerate(call.approaches) if not own or each.is_open_to(own.id)
    }
    takes_words = call.game.takes_words
    if own and not takes_words:
        raise Refusal(
            "LIMITLESS has no words to add, so press a Stat. This is for a SysAdmin to answer for someone."
        )
    return AnswerOptions(id_, labels, absent, takes_words)


async def answer(
    request: Request, id_: int, approach: int | None, words: str = "", whose: str = ""
) -> Receipt | None:
    """Roll for the member who clicked or, for a SysAdmin, for `whose`. Return a blind roller's receipt."""
    async with db.changing(request) as server:
        call = await refreshed(server, still_open(await board.clicked_call(server, request, id_)))
        table = await server.tables.at(call.table_id)
        character = await (
            _absent(server, request, call, table, whose)
            if whose
            else _own_character(server, request, call, table, approach)
        )
        saving.check_audience(request, table, call.audience)
        nameable = NOTHING_NAMEABLE
        if words:
            nameable = await naming.where_shown(server, request, table, request.channel, words)
        attempt = _attempt(character, call, table, approach, words, nameable)
        is_own = character.owner == request.member
        await record(server, request, table, call, [attempt], for_others=not is_own)
        await taking.begin_by_post(server, request, call, "post")
    if not is_own or call.audience != "blind":
        return None
    asked = attempt.prepared.check.line
    asked = asked.without_difficulty() if call.hide_difficulty else asked
    return Receipt(character.name, str(asked), call.prompt)


async def roll_the_rest(request: Request, id_: int) -> int | None:
    """Roll for each straggler, with the first approach that their sheet allows. Return the call's fight."""
    departures.check_afterwards(request)
    async with db.changing(request) as server:
        call, table = await open_call_for_sysadmin(server, request, id_)
        call = await refreshed(server, call)
        playing = await _still_playing(server, call, table)
        ids = {each.id for each in playing}
        call = replace(
            call, called=tuple(each for each in call.called if each.roll or each.roller.character in ids)
        )
        attempts = _first_attempts(playing, call, table)
        if not attempts:
            raise Refusal(
                "Nobody is left in the party whose sheet can make this Check. You can close the call."
            )
        await record(server, request, table, call, attempts, for_others=True)
        await taking.begin_by_post(server, request, call, "post")
    return call.fight


async def refreshed(server: GuildStore, call: Call) -> Call:
    """Return a fight's call with its targets' numbers as they are now, since it serves round after round."""
    if call.fight is None:
        return call
    approaches = list(call.approaches)
    for at, each in enumerate(call.approaches):
        if not each.is_amended:
            with suppress(Refusal):  # its target is gone, so the number stands
                approaches[at] = replace(each, line=await naming.refreshed(server, each.line))
    return replace(call, approaches=tuple(approaches))


async def roll_at_deadline(server: GuildStore, job: Job, call: Call) -> None:
    """Roll for the stragglers when a call's time is up. It closes, or its fight begins."""
    table = await server.tables.at(call.table_id)
    call = replace(call, closed=call.fight is None)
    if attempts := _first_attempts(await _still_playing(server, call, table), call, table):
        await record(server, job, table, call, attempts, for_others=True)
    else:
        await board.save(server, job, call)
        await _tell_of_end(server, job, table, call)
    await taking.begin_by_post(server, job, call, "post", is_late=True)


async def _still_playing(server: GuildStore, call: Call, table: Table) -> list[Character]:
    """Return the stragglers who are in the fight, or else whose player is still in the party."""
    if call.fight:
        present = {each.id for each in (await state.load(server, call.fight)).unrolled}
        wanted = [each.character for each in call.unanswered if each.character and each.character in present]
    else:
        players = {each.owner for each in await server.listing.party(table)}
        wanted = [each.character for each in call.unanswered if each.character and each.member in players]
    found = {each.id: each for each in await server.characters.among(wanted)}
    return [found[id_] for id_ in wanted if id_ in found]


def _first_attempts(characters: Sequence[Character], call: Call, table: Table) -> list[Attempt]:
    return [attempt for character in characters if (attempt := first_attempt(character, call, table))]


def first_attempt(character: Character, call: Call, table: Table) -> Attempt | None:
    for index in range(len(call.approaches)):
        with suppress(Refusal):
            return _attempt(character, call, table, index, "", NOTHING_NAMEABLE)
    return None


async def record(
    server: GuildStore,
    job: Job,
    table: Table,
    call: Call,
    attempts: Sequence[Attempt],
    *,
    for_others: bool = False,
) -> Roll:
    """Roll, and mark those who rolled, in one transaction: that is what makes a click count once."""
    by = job.member if isinstance(job, Request) else None
    throws = tuple(each.prepared.throw(job.die) for each in attempts)
    roll = Roll(
        id=job.id if isinstance(job, Request) else new_id_at(job.now),
        guild=job.guild,
        table_id=table.id,
        channel=call.channel,
        at=job.now,
        by=by,
        throws=throws,
        kind="party" if len(throws) > 1 else "single",
        note=names.valid_note(call.prompt, attempts[0].prepared.remark),
        call=call.id,
        message=call.message,
        parent=job.parent if isinstance(job, Request) else call.parent,
    )
    roll = saving.with_effect_dice(roll, job.die)
    called = {each.roller.character: each for each in call.called}
    for attempt in attempts:
        called[attempt.prepared.roller.character] = Called(
            attempt.prepared.roller,
            roll=roll.id,
            approach=attempt.approach,
            by_sysadmin=for_others and by is not None,
            words=attempt.words,
            at_deadline=by is None,
        )
    limits.at_most("characters in a call or fight", called, limits.CALLED)
    await saving.save(
        server, job, table, roll, call.audience, hide_difficulty=call.hide_difficulty, for_others=for_others
    )
    call = replace(call, called=tuple(called.values()))
    await board.save(server, job, call)
    if (call.closed or not call.unanswered) and call.fight is None and by not in table.sysadmins:
        await _tell_of_end(server, job, table, call)
    return roll


async def record_with_card(
    server: GuildStore, request: Request, table: Table, call: Call, attempt: Attempt
) -> None:
    """Roll someone's Check for a LIMITLESS round, and answer with its own card."""
    is_own = attempt.prepared.roller.member == request.member
    roll = await record(server, request, table, call, [attempt], for_others=not is_own)
    await outbox.answer(server, request, table.id, RollCard(roll.id))
    await taking.begin_by_post(server, request, call, "after_answer")


async def _tell_of_end(server: GuildStore, job: Job, table: Table, call: Call) -> None:
    """Tell a SysAdmin who may have stopped watching that a call is over."""
    if job.now - call.made_at > times.WATCHING:
        for member in [call.by] if call.by and call.by in table.sysadmins else table.sysadmins:
            await outbox.send_dm(server, job, table.id, AllAnswered(call.id), member)


def _attempt(
    character: Character, call: Call, table: Table, approach: int | None, words: str, nameable: Nameable
) -> Attempt:
    """Prepare one approach or, with none chosen, the only one that is open to the character."""
    own = [at for at, each in enumerate(call.approaches) if each.is_open_to(character.id)]
    approach = own[0] if approach is None and len(own) == 1 else approach
    if approach is None or approach not in own:
        choices = listed([str(call.line_shown(call.approaches[at])) for at in own])
        raise Refusal(
            f"{character.name} is called to roll {choices}. Choose that."
            if own
            else f"{character.name} wasn't called for this one."
        )
    line = reading.add_to_called(call.approaches[approach].line, words, character.sheet, nameable)
    prepared = saving.prepare_for(character, line, table, must_pay=not call.is_only_for_order)
    if call.is_only_for_order and not line.sequel:
        prepared = prepared._replace(check=replace(prepared.check, sequel=NO_SEQUEL))
    return Attempt(prepared, approach, names.clean(words))


async def _own_character(
    server: GuildStore, request: Request, call: Call, table: Table, approach: int | None = None
) -> Character:
    """Return the character that a member answers with: their own first, and then each companion."""
    here = await company.loaded(server, table, call.channel)
    party = [each for each in here.in_scene if each.owner == request.member]
    mine = {each.roller.character: each for each in call.called if each.roller.member == request.member}
    if call.fight:
        combat = await state.load(server, call.fight)
        out = [each for each in state.yet_to_roll(combat, call, party) if each.owner == request.member]
        if not out:
            state.check_not_sidelined(combat, party)
    else:
        owned = await server.characters.owned_by(request.member)
        out = [each for each in owned if each.id in mine and not mine[each.id].roll]
    if not out:
        if mine:
            raise board.stale(call, "You have already rolled for this call, and there is no second try.")
        if not await server.listing.owned_by(request.member):
            raise Refusal(access.NO_CHARACTER, next_step="make a character")
        fix = "a SysAdmin can add you to this scene" if here.has_scene else "/character use joins the party"
        raise Refusal(f"You weren't called for this one. /check rolls anyway; {fix}.")
    beside = {each.id for each in party if each.is_companion}
    return min(
        out,
        key=lambda each: (
            approach is not None and not call.approaches[approach].is_open_to(each.id),
            each.id not in mine,
            each.id in beside,
        ),
    )


async def _absent(server: GuildStore, request: Request, call: Call, table: Table, whose: str) -> Character:
    request.require_sysadmin(table)
    called = dict(zip(names.numbered(each.roller.name for each in call.called), call.called, strict=True))
    by_id = {str(each.roller.character): each for each in call.called}
    found = by_id.get(whose) or called[names.pick(whose, called, f"Nobody named {quote(whose)} was called.")]
    if found.roll:
        raise board.stale(call, f"{found.roller.name} has already rolled for this call.")
    character = await server.characters.get(found.roller.character)
    if character is None:
        raise Refusal(access.GONE)
    return character
