"""Calls: the SysAdmin asks for a roll, and each player answers once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.calls import board
from bot.play.calls.board import CallBoard, call_of
from bot.play.characters import access
from bot.play.messages import outbox
from bot.play.request import Request
from bot.play.rolls import saving
from bot.play.rolls.copies import AnswerCard, HiddenCard, PrivateCard
from bot.play.rolls.saving import PreparedCheck, Receipt
from bot.play.secret import Secret
from bot.play.tables import party
from bot.records.character import Character
from bot.records.prompt import Call, Called
from bot.records.roll import Audience, HiddenRoll, Hiding, Roll
from bot.records.table import Table
from bot.rules import limits
from bot.rules.games import Line
from bot.rules.names import valid_note
from bot.rules.refusal import Refusal, typed_in
from bot.store.guild import GuildStore


@dataclass(frozen=True)
class CallInput:
    what: str
    players: str | None = None
    prompt: str | None = None
    audience: Audience = "everyone"
    hide_difficulty: bool = False


class Attempt(NamedTuple):
    prepared: PreparedCheck
    approach: int


async def open_call(request: Request, given: CallInput) -> Secret[Call]:
    await party.drop_departed(request)
    async with db.changing(request) as server:
        table = await request.sysadmin_table(server)
        called = await server.characters.party(table)
        if given.players:
            called = access.choose_many(given.players, "players", called, called, request)
        call = new_call(request, table, given, called)
        await save_new(server, request, call)
        return Secret(call, table.sysadmins)


def new_call(request: Request, table: Table, given: CallInput, called: Sequence[Character]) -> Call:
    if not called:
        raise Refusal(access.NO_PARTY)
    limits.at_most("characters in a call (name fewer under players)", called, limits.CALLED)
    call = Call(
        request.id,
        table.id,
        request.channel,
        tuple(_approaches(given.what, called, table)),
        tuple(Called(access.as_roller(each)) for each in called),
        valid_note(given.prompt),
        given.audience,
        given.hide_difficulty,
    )
    if len(set(call.labels)) < len(call.labels):
        raise Refusal("Two of those approaches would look the same to the players. Drop one.")
    return call


async def save_new(server: GuildStore, request: Request, call: Call) -> None:
    await server.prompts.save(call, request.now)
    await outbox.post(server, request, call.table_id, CallBoard(call.id), call.channel)


async def answer(request: Request, id_: int, approach: int) -> Receipt | None:
    """Roll for the member who clicked. Return their receipt, if the call is blind."""
    async with db.changing(request) as server:
        call = still_open(await board.clicked_call(server, request, id_))
        table = await server.tables.at(call.table_id)
        mine = next((each for each in call.called if each.roller.member == request.member), None)
        if mine and mine.roll:
            raise board.stale(call, "You have already rolled for this call, and there is no second try.")
        if mine:
            character = access.by_id(
                mine.roller.character or 0, await server.characters.owned_by(request.member)
            )
        else:
            character = await _late_joiner(server, request, call, table)
        saving.check_audience(table, call.audience)
        attempt = Attempt(saving.prepare_for(character, call.approaches[approach], table), approach)
        if call.audience == "private":
            await outbox.answer(server, request, table.id, PrivateCard(request.id), private=True)
        roll = await record(server, request, table, call, [attempt])
        if call.audience == "everyone":
            await outbox.answer(server, request, table.id, AnswerCard(roll.id), private=True)
        else:
            await saving.send_to_sysadmins(server, request, table, roll)
    return Receipt(character.name, call.labels[approach], call.prompt) if call.audience == "blind" else None


async def roll_the_rest(request: Request, id_: int) -> None:
    """Roll for each straggler who is still in the party, with the first approach that their sheet allows."""
    await party.drop_departed(request)
    async with db.changing(request) as server:
        call, table = await open_call_for_sysadmin(server, request, id_)
        active = {each.owner for each in await server.characters.party(table)}
        call = replace(
            call, called=tuple(each for each in call.called if each.roll or each.roller.member in active)
        )
        out = [found for roller in call.out if (found := await server.characters.get(roller.character or 0))]
        attempts = [attempt for character in out if (attempt := first_attempt(character, call, table))]
        if not attempts:
            raise Refusal(
                "Nobody is left in the party whose sheet can make this Check. You can close the call."
            )
        roll = await record(server, request, table, call, attempts, by_sysadmin=True)
        if call.audience != "everyone":
            await outbox.answer(server, request, table.id, HiddenCard(roll.id), private=True)
            await saving.send_to_sysadmins(server, request, table, roll, but=request.member)
        for throw in roll.throws if call.audience == "private" else ():
            card = PrivateCard(roll.id, "rolled_for")
            await outbox.send_dm(server, request, table.id, card, throw.roller.member or 0)


async def close(request: Request, id_: int) -> None:
    async with db.changing(request) as server:
        call, _ = await open_call_for_sysadmin(server, request, id_)
        await board.save(server, request, replace(call, closed=True))


async def open_call_for_sysadmin(server: GuildStore, request: Request, id_: int) -> tuple[Call, Table]:
    """Return an open call and its table, for that table's SysAdmin."""
    call = await call_of(server, id_)
    table = await request.sysadmin_table_by_id(server, call.table_id)
    return still_open(call), table


def still_open(call: Call) -> Call:
    if call.closed:
        raise board.stale(call, "That call is closed. A SysAdmin can make another with /gm call.")
    return call


def first_attempt(character: Character, call: Call, table: Table) -> Attempt | None:
    for index, approach in enumerate(call.approaches):
        with suppress(Refusal):
            return Attempt(saving.prepare_for(character, approach, table), index)
    return None


async def record(
    server: GuildStore,
    request: Request,
    table: Table,
    call: Call,
    attempts: Sequence[Attempt],
    *,
    by_sysadmin: bool = False,
) -> Roll:
    """Roll, and mark those who rolled, in one transaction: that is what makes a click count once."""
    throws = [prepared.throw(request.die) for prepared, _ in attempts]
    roll = saving.new_roll(request, table, throws, call.prompt, "party" if len(throws) > 1 else "single")
    roll = replace(roll, call=call.id, message=call.message)
    called = {each.roller.character: each for each in call.called}
    called |= {
        prepared.roller.character: Called(prepared.roller, roll.id, at, by_sysadmin)
        for prepared, at in attempts
    }
    if call.audience == "everyone" and not call.hide_difficulty:
        await server.rolls.save(roll)
    else:
        hiding: Hiding = "hidden_difficulty" if call.audience == "everyone" else call.audience
        await saving.save_hidden(server, HiddenRoll(roll, hiding, hidden_difficulty=call.hide_difficulty))
    await board.save(server, request, replace(call, called=tuple(called.values())))
    return roll


def _approaches(what: str, called: Sequence[Character], table: Table) -> Iterator[Line]:
    parts = [part for part in what.split(";") if part.strip()] or [""]
    limits.at_most("approaches in a call", parts, limits.APPROACHES)
    for index, part in enumerate(parts):
        try:
            with typed_in("what", ";".join([*parts[:index], ""]), ";".join(["", *parts[index + 1 :]])):
                line = party.read(part, called, table)
        except Refusal as refusal:
            if "," in part or " or " in part:
                refusal.args = (f"{refusal} Separate approaches with semicolons: “agility; might”.",)
            raise
        party.prepare_party(called, line, table)
        yield line


async def _late_joiner(server: GuildStore, request: Request, call: Call, table: Table) -> Character:
    """Return the character of a member who joins an initiative that is under way."""
    if call.turn is None:
        raise Refusal("You weren't called for this one. /check rolls anyway; /character use joins the party.")
    character = access.active_of(request.member, await server.characters.party(table))
    if any(each.roller.character == character.id and each.roll for each in call.called):
        raise Refusal(f"{character.name} is already in the turn order.")
    return character
