"""A fight's messages in its channel. Each goes, or shrinks to a line, once its turn is over."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.play.fights import order, state
from bot.play.fights.order import TurnOrder
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject, Withdrawn
from bot.play.request import Job, Request
from bot.records.fight import Fight
from bot.records.outbox import OutboxRow
from bot.store.guild import GuildStore

Via = Literal["answer", "after_answer", "post"]
"""How a message goes: as the answer to a button in the channel, after a roll that is one, or by itself."""


class RoundLine(NamedTuple):
    round: int


@dataclass(frozen=True)
class TurnCard(Subject, kind="turn_card"):
    """The fight's board while its step lasts."""

    fight: int
    step: int
    round: int
    opens_round: bool = False  # so it leaves a line

    @property
    def about(self) -> int:
        return self.fight

    async def load(self, server: GuildStore, _row: OutboxRow) -> TurnOrder | RoundLine | Withdrawn:
        fight = await server.fights.get(self.fight)
        if fight and fight.step == self.step:
            return await order.turn_order(server, await state.combat_of(server, fight))
        is_taken_back = fight is not None and fight.turns.round < self.round
        return RoundLine(self.round) if self.opens_round and not is_taken_back else Withdrawn()

    def is_kept(self, shown: object) -> bool:
        return isinstance(shown, TurnOrder)

    def failure(self, cause: str) -> list[str]:
        return [f"I couldn't post whose turn it is, though /gm initiative can show it: {cause}"]


class Slow(NamedTuple):
    members: list[int]
    deadline: int


@dataclass(frozen=True)
class TurnReminder(Subject, kind="turn_reminder"):
    fight: int
    step: int  # the first of its wait
    kept = True
    if_undelivered = "drop"  # the turn message says when it passes

    @property
    def about(self) -> int:
        return self.fight

    async def load(self, server: GuildStore, _row: OutboxRow) -> Slow | Withdrawn:
        fight = await server.fights.get(self.fight)
        if fight is None or fight.wait.step != self.step or fight.wait.deadline is None:
            return Withdrawn()
        members = [each.owner for each in (await state.combat_of(server, fight)).waited_for if each.owner]
        return Slow(list(dict.fromkeys(members)), fight.wait.deadline) if members else Withdrawn()


class Passed(NamedTuple):
    names: list[str]


@dataclass(frozen=True)
class TurnPassed(Subject, kind="turn_passed"):
    characters: tuple[int, ...]
    if_undelivered = "drop"  # the turn order marks it too

    async def load(self, server: GuildStore, _row: OutboxRow) -> Passed | None:
        names = [each.name for each in await server.characters.among(self.characters)]
        return Passed(names) if names else None


@dataclass(frozen=True)
class FightOver(Subject, kind="fight_over"):
    """A fight's last message. It holds names, since copies end with the fight."""

    round: int
    down: tuple[str, ...]
    ended: tuple[tuple[str, str], ...]  # each character's name, and a condition of theirs

    def failure(self, cause: str) -> list[str]:
        return [f"The fight is over, but I couldn't say so in its channel: {cause}"]


async def owe(server: GuildStore, job: Job, fight: Fight, subject: Subject, via: Via) -> None:
    if via == "post" or not isinstance(job, Request) or job.channel != fight.channel:
        await outbox.post(server, job, fight.table_id, subject, fight.channel)
    elif via == "answer":
        await outbox.answer(server, job, fight.table_id, subject)
    else:
        await outbox.follow_up(server, job, fight.table_id, subject)
