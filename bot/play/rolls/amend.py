"""Correcting a roll's bonus or difficulty. Only a redo rolls other dice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.rolls import redo, saving, stored
from bot.play.rolls.copies import PrivateCard
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow
from bot.records.prompt import Call
from bot.records.roll import Amendment, Roll, Roller, Throw
from bot.rules import limits
from bot.rules.refusal import Refusal, quote
from bot.rules.text.names import clean, numbered, pick, plain_punctuation
from bot.store.guild import GuildStore

_NOT_A_ROLL = "That isn't a roll that I have in the open. Choose a roll's card; hidden ones are in /gm log."


class Correction(NamedTuple):
    """The form, as it was filled in."""

    whose: str
    bonus: str
    difficulty: str
    redo: str


class Part(NamedTuple):
    """Something that can be amended: one throw, or everyone in a party roll or taking one approach."""

    name: str  # stays the same while the form is open
    label: str
    throws: list[tuple[int, int]]  # each a roll's id, and a position in its throws
    approach: int | None = None
    is_group: bool = False


class Amendable(NamedTuple):
    """A roll, or with `whole_call` every answer to a call, and the parts that its form offers."""

    guild: int
    table_id: int
    rolls: list[Roll]
    call: Call | None
    whole_call: bool

    @property
    def parts(self) -> list[Part]:
        throws = [(roll.id, at, each.roller) for roll in self.rolls for at, each in enumerate(roll.throws)]
        throws.sort(key=lambda each: self._is_void(*each[:2]))  # so that a redo keeps the plain name
        parts = [Part(roller.name, roller.name, [(id_, at)]) for id_, at, roller in throws]
        parts += [group for group in self._groups(throws) if self.whole_call or group.throws]
        names = numbered(part.name for part in parts)
        return [
            part._replace(
                name=name,
                label=part.label if part.is_group else name,
                throws=[each for each in part.throws if not self._is_void(*each)],
            )
            for name, part in zip(names, parts, strict=True)
            if part.is_group or not self._is_void(*part.throws[0])
        ]

    def _is_void(self, id_: int, at: int) -> bool:
        return any(roll.throws[at].voided_by for roll in self.rolls if roll.id == id_)

    def _groups(self, throws: list[tuple[int, int, Roller]]) -> list[Part]:
        if self.call and self.whole_call:
            taken = {each.roller.character: each.approach for each in self.call.called}
            return [
                Part(
                    f"Everyone taking approach {index + 1}",
                    f"Everyone: {approach.line}",
                    [(id_, at) for id_, at, roller in throws if taken.get(roller.character) == index],
                    index,
                    is_group=True,
                )
                for index, approach in enumerate(self.call.approaches)
            ]
        if self.rolls[0].kind in ("party", "repeats") and len(throws) > 1:
            return [Part("Everyone", "Everyone", [(id_, at) for id_, at, _ in throws], is_group=True)]
        return []


class Announced(NamedTuple):
    by: str
    rolls: list[tuple[Roll, Throw]]


@dataclass(frozen=True)
class AmendNotice(Subject, kind="amend_notice"):
    """Tells players in the channel that their open rolls have been amended."""

    by: Roller
    throws: tuple[tuple[int, int], ...]
    if_undelivered = "drop"  # the cards say it too

    async def load(self, server: GuildStore, _row: OutboxRow) -> Announced | None:
        rolls = {roll.id: roll for roll in await server.rolls.among({id_ for id_, _ in self.throws})}
        found = [
            (rolls[id_], each)
            for id_, at in self.throws
            if id_ in rolls
            for each in rolls[id_].shown_throws()[at : at + 1]
        ]
        return Announced(self.by.name, found) if found else None


async def shown_in(request: Request, message: int | None) -> Secret[Amendable]:
    """Find what a public message shows or, with no message, the latest open roll or call in this channel."""
    await db.store(request).links_saved()
    async with db.reading(request) as server:
        table = await request.table(server)
        if message:
            call, rolls = await server.prompts.call_shown_in(message), await server.rolls.shown_in(message)
            found = call or next(iter(rolls), None)
        else:
            call = await server.prompts.last_call_in(request.channel)
            roll = await server.rolls.last_in(request.channel, table.id)
            found = call if call and (roll is None or call.id > roll.id) else roll
        await request.sysadmin_table_by_id(server, found.table_id if found else table.id)
        if found is None:
            raise Refusal(_NOT_A_ROLL if message else "Nobody has rolled in the open in this channel yet.")
        on_board = isinstance(found, Call) or bool(found.call and not found.was_hidden)
        return await _secret(server, await _load(server, request, found.id, whole_call=on_board))


async def hidden_roll(request: Request, id_: int) -> Secret[Amendable]:
    async with db.reading(request) as server:
        return await _secret(server, await _load(server, request, id_, whole_call=False))


async def amend(request: Request, id_: int, correction: Correction, *, whole_call: bool) -> None:
    """Change the part that was chosen, redraw every copy and tell the players."""
    async with db.changing(request) as server:
        target = await _load(server, request, id_, whole_call=whole_call)
        bonus, difficulty = _bonus(correction.bonus), clean(correction.difficulty)
        if not (bonus or difficulty or correction.redo.strip()):
            raise Refusal(
                "Nothing was amended. Give a bonus to add, the right difficulty, or a line to redo."
            )
        part = _chosen(target.parts, correction.whose)
        if correction.redo.strip():
            if bonus or difficulty or part.is_group:
                raise Refusal(
                    "Redo takes one character, and a line that holds any bonus or difficulty itself."
                )
            ((roll_id, at),) = part.throws
            old = next(roll for roll in target.rolls if roll.id == roll_id)
            new, new_at = await redo.redo(server, request, old, at, correction.redo)
            await _announce(server, request, target.table_id, [(new.id, new_at)])
            return
        changed = [roll for roll in target.rolls if any(id_ == roll.id for id_, _ in part.throws)]
        for roll in changed:
            positions = [at for id_, at in part.throws if id_ == roll.id]
            await _save(
                server, request, _judged_again(request, roll, positions, bonus, difficulty), positions
            )
        if call := target.call:
            lines = (
                replace(each, line=each.line.amended(bonus, difficulty)) if at == part.approach else each
                for at, each in enumerate(call.approaches)
            )
            await board.save(server, request, replace(call, approaches=tuple(lines)))
        await _announce(server, request, target.table_id, part.throws)


async def _load(server: GuildStore, request: Request, id_: int, *, whole_call: bool) -> Amendable:
    """Load a roll or a call by its id, with its difficulty, for its table's SysAdmin."""
    roll = await stored.original(server, id_)
    prompt = await server.prompts.get(roll.call if roll else id_)
    call = prompt if isinstance(prompt, Call) else None
    found = roll or call
    if found is None:
        raise Refusal("Only a SysAdmin of that roll's table can do that, and only while its log holds it.")
    await request.sysadmin_table_by_id(server, found.table_id)
    rolls = [roll]
    if call and (whole_call or roll is None):
        rolls = [
            await stored.original(server, id_)
            for id_ in sorted({each.roll for each in call.called if each.roll})
        ]
    return Amendable(
        request.guild, found.table_id, list(filter(None, rolls)), call, whole_call and call is not None
    )


async def _secret(server: GuildStore, found: Amendable) -> Secret[Amendable]:
    if not found.parts:
        raise Refusal("That roll is void. Amend the one that replaced it.")
    return Secret(found, (await server.tables.at(found.table_id)).sysadmins)


def _judged_again(
    request: Request, roll: Roll, positions: Sequence[int], bonus: int, difficulty: str
) -> Roll:
    if difficulty and roll.kind == "contest" and any(positions):
        raise Refusal("The opponent faces no DT. Choose the actor to change it.")

    def amended(old: Throw) -> Throw:
        amendment = Amendment(request.roller, request.now, old.result, bonus)
        return replace(
            old, result=old.result.amended(bonus, difficulty), amendments=(*old.amendments, amendment)
        )

    throws = tuple(amended(each) if at in positions else each for at, each in enumerate(roll.throws))
    return saving.with_then_dice(replace(roll, throws=throws), request.die)


async def _save(server: GuildStore, request: Request, roll: Roll, positions: Sequence[int]) -> None:
    hidden = await stored.save_changed(server, request, roll)
    if hidden and hidden.hiding == "private" and not hidden.revealed:
        readers = {roll.throws[at].roller.member for at in positions} if roll.call else {roll.by}
        for member in filter(None, readers - {request.member}):
            await outbox.send_dm(server, request, roll.table_id, PrivateCard(roll.id, "amended"), member)


async def _announce(
    server: GuildStore, request: Request, table_id: int, throws: Sequence[tuple[int, int]]
) -> None:
    """Ping, in each channel concerned, the players whose open rolls have changed."""
    rolls = {roll.id: roll for roll in await server.rolls.among({id_ for id_, _ in throws})}
    by_channel: dict[int, list[tuple[int, int]]] = {}
    for id_, at in throws:
        if id_ in rolls and rolls[id_].throws[at].roller.member not in (None, request.member):
            by_channel.setdefault(rolls[id_].channel, []).append((id_, at))
    for channel, some in by_channel.items():
        await outbox.post(server, request, table_id, AmendNotice(request.roller, tuple(some)), channel)


def _chosen(parts: list[Part], whose: str) -> Part:
    if not whose and len(parts) != 1:
        raise Refusal("Nothing was amended. Amend it again, and choose whose roll to change.")
    by_name = {part.name: part for part in parts}
    missing = f"Nobody named {quote(whose)} rolled in that message. Amend it again with a name from it."
    return by_name[pick(whose, by_name, missing)] if whose else parts[0]


def _bonus(text: str) -> int:
    plain = plain_punctuation(clean(text))
    if plain and not re.fullmatch(r"[+-]? ?\d+", plain):
        raise Refusal(f"{quote(text)} isn't a bonus. Write a whole number, such as +2 or -1.")
    return limits.within("A bonus", limits.whole(plain or "0"))
