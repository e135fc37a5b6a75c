"""A player's challenge to another. No die is rolled until it is answered."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access, choosing, company
from bot.play.messages import outbox
from bot.play.messages.outbox import Stale, Subject
from bot.play.request import Job, Request
from bot.play.rolls import naming, saving
from bot.play.rolls.contests import actor_check, opposing_check, opposing_line
from bot.play.rolls.copies import RollCard
from bot.play.tables import threads
from bot.records.outbox import OutboxRow
from bot.records.prompt import Challenge
from bot.records.roll import Roll, Throw
from bot.rules import any_line, games
from bot.rules.refusal import Refusal
from bot.rules.text.names import valid_note
from bot.store.guild import GuildStore


class OpenChallenge(NamedTuple):
    challenge: Challenge
    choices: list[str]  # what the opponent could answer with


class Answered(NamedTuple):
    contest: Roll


@dataclass(frozen=True)
class ChallengeCard(Subject, kind="challenge_card"):
    challenge: int
    newcomers: tuple[int, ...] = ()

    @property
    def about(self) -> int:
        return self.challenge

    @property
    def invited(self) -> tuple[int, ...]:
        return self.newcomers

    async def load(self, server: GuildStore, _row: OutboxRow) -> OpenChallenge | None:
        waiting = await server.prompts.get(self.challenge)
        if not isinstance(waiting, Challenge):
            return None
        rival = await server.characters.get(waiting.opponent.character)
        if any_line.is_against_npc(waiting.check.line):
            waiting = replace(waiting, check=waiting.check.without_difficulty())
        return OpenChallenge(waiting, rival.sheet.rollable()) if rival else None

    async def abandoned(self, server: GuildStore, _job: Job) -> None:
        await server.prompts.erase(self.challenge)

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't post a player's challenge, so it is off: {cause}"]


@dataclass(frozen=True)
class ChallengeEnded(Subject, kind="challenge_ended"):
    """What a challenge's card becomes."""

    actor: str
    opponent: str
    answered: bool


@dataclass(frozen=True)
class AnsweredCard(RollCard, kind="answered_card"):
    async def load(self, server: GuildStore, _row: OutboxRow) -> Answered | None:
        roll = await server.rolls.get(self.roll)
        return Answered(roll) if roll else None


async def challenge(request: Request, what: str, opponent: int, against: str | None) -> None:
    if opponent == request.member:
        raise Refusal("A contest takes two. Choose another member as the opponent.")
    outside = await request.directory.outside_this_thread([opponent])
    async with db.changing(request) as server:
        state = await request.state(server)
        character = await access.active(server, request, state)
        nameable = await naming.for_line(server, request, state, what)
        check, remark = actor_check(what, character, state.table, nameable)
        rival = choosing.active_of(
            opponent, (await company.loaded(server, state.table, request.channel)).everyone
        )
        games.contested(rival.sheet, state.table.rules)
        line = opposing_line(against, [rival], state.table, state.saved) if against else None
        if line:
            opposing_check(line, rival, state.table)
        threads.check_invited(request, [rival], outside)
        actor = access.roller_for(request, character)
        issued = Challenge(
            request.id, state.table.id, actor, check, access.as_roller(rival), line, valid_note(remark)
        )
        await server.prompts.save(issued, request.now)
        if character and access.joins_by_rolling(request, state, character):
            await server.tables.activate(state.table.id, character, request.location)
        await outbox.answer(server, request, state.table.id, ChallengeCard(issued.id, request.invited))


async def check_may_answer(request: Request, id_: int) -> None:
    async with db.reading(request) as server:
        await _addressed(server, request, id_)


async def answer(request: Request, id_: int, typed: str) -> None:
    """Roll both sides. `typed` is the opponent's choice, if the challenge left it to them."""
    async with db.changing(request) as server:
        waiting = await _addressed(server, request, id_)
        table = await server.tables.at(waiting.table_id)
        rival = access.by_id(waiting.opponent.character, await server.characters.owned_by(request.member))
        saved = (await request.state(server)).saved
        check = opposing_check(waiting.against or opposing_line(typed, [rival], table, saved), rival, table)
        throws = [
            Throw(waiting.actor, waiting.check.roll(request.die)),
            Throw(access.as_roller(rival), check.roll(request.die)),
        ]
        roll = saving.new_roll(request, table, throws, waiting.note, "contest")
        await _end(server, request, waiting, answered=True)
        await saving.save(server, request, table, roll, "everyone")
        await outbox.answer(server, request, table.id, AnsweredCard(roll.id))


async def call_off(request: Request, id_: int) -> None:
    async with db.changing(request) as server:
        waiting = await _waiting(server, id_)
        if request.member not in waiting.members and not request.is_sysadmin(
            await server.tables.at(waiting.table_id)
        ):
            raise Refusal("Only the two in this contest, or a SysAdmin, can call it off.")
        await _end(server, request, waiting, answered=False)


async def _end(server: GuildStore, request: Request, waiting: Challenge, *, answered: bool) -> None:
    await server.prompts.erase(waiting.id)
    ended = ChallengeEnded(waiting.actor.name, waiting.opponent.name, answered)
    await outbox.redraw(server, request, waiting.table_id, ended, request.channel, request.message)


async def _waiting(server: GuildStore, id_: int) -> Challenge:
    waiting = await server.prompts.get(id_)
    if not isinstance(waiting, Challenge):
        raise Stale(
            "That challenge has already been answered or called off, or has expired. /contest makes a new "
            "one."
        )
    return waiting


async def _addressed(server: GuildStore, request: Request, id_: int) -> Challenge:
    waiting = await _waiting(server, id_)
    if waiting.opponent.member != request.member:
        raise Refusal(f"This challenge is for {waiting.opponent.name} to answer. /contest makes your own.")
    return waiting
