"""Making new rolls and saving them, open or hidden, with the messages that they owe."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access
from bot.play.fights import places
from bot.play.messages import outbox
from bot.play.request import Job, Request
from bot.play.rolls import stored
from bot.play.rolls.copies import HiddenCard, PrivateCard, RollCard
from bot.play.status import hits
from bot.records.character import Character
from bot.records.roll import HiddenRoll, Roll, Roller, RollKind, Skipped, Throw, Viewers
from bot.records.table import MemberState, Table
from bot.rules import any_line, games
from bot.rules.dice import notation, rolling
from bot.rules.dice.die import Die
from bot.rules.effects import resolving
from bot.rules.lines import groups
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore


class PreparedCheck(NamedTuple):
    """Someone with a Check ready to roll."""

    roller: Roller
    check: games.Check
    remark: str = ""

    def throw(self, die: Die) -> Throw:
        return Throw(self.roller, self.check.roll(die))


@dataclass(frozen=True)
class Receipt:
    """All that a blind roller learns. It is made of what they asked for, so it can't hint at the dice."""

    name: str
    asked: str
    note: str = ""


def prepare_for(
    character: Character, line: games.Line, table: Table, remark: str = "", *, must_pay: bool = True
) -> PreparedCheck:
    """Prepare a Check. Unless it is only being weighed, the character has to be able to pay its cost."""
    groups.check_not_own_enemy(character.id, any_line.named_in(line))
    check = games.prepare(line, character.sheet, table.house, npc=character.is_npc)
    if must_pay:
        resolving.check_can_pay(check.sequel, character.sheet.counters)
    return PreparedCheck(access.as_roller(character), check, remark)


def new_roll(
    request: Request,
    table: Table,
    throws: Sequence[Throw],
    note: str = "",
    kind: RollKind = "single",
    skipped: Sequence[Skipped] = (),
) -> Roll:
    roll = Roll(
        id=request.id,
        guild=request.guild,
        table_id=table.id,
        channel=request.channel,
        at=request.now,
        by=request.member,
        throws=tuple(throws),
        kind=kind,
        note=note,
        skipped=tuple(skipped),
        parent=request.parent,
    )
    return with_effect_dice(roll, request.die)


def with_effect_dice(roll: Roll, die: Die) -> Roll:
    """Roll the dice of each Effect that now follows from a throw, once for all whom it falls on."""
    if not roll.has_effects:
        return roll
    for at, throw in enumerate(roll.throws):
        due = {each.effect for each in roll.landings(at)}
        dice = [
            throw.dice[each] if each < len(throw.dice) else None for each in range(len(throw.sequel.effects))
        ]
        for index, effect in enumerate(throw.sequel.effects):
            if index in due and effect.has_amount and throw.rolled(index) is None:
                dice[index] = rolling.roll(notation.read(effect.text), die)
        if any(dice):
            roll = roll.with_throw(at, replace(throw, dice=tuple(dice)))
    return roll


def check_audience(request: Request, table: Table, audience: Viewers) -> None:
    if audience != "everyone" and not table.sysadmins:
        raise request.no_sysadmin("This table has no SysAdmin to see that, so nothing was rolled")


async def save(
    server: GuildStore,
    job: Job,
    table: Table,
    roll: Roll,
    audience: Viewers,
    *,
    hide_difficulty: bool = False,
    secret_note: bool = False,
    for_others: bool = False,
    by_dm: bool = False,
) -> None:
    """Save a new roll where its audience can read it and, if it is hidden, owe each of them their copy.

    Whatever needs no tap is applied. An open roll's card is left to the caller.
    With `for_others`, a SysAdmin or a deadline rolled for players.
    With `by_dm`, a SysAdmin's own copy is a direct message and not the answer to their command.
    """
    roll = await hits.apply_as_rolled(server, job, table, roll, audience)
    if audience == "everyone" and not (hide_difficulty or roll.is_against_npc):
        await server.rolls.save(roll)
        return
    hiding = "hidden_difficulty" if audience == "everyone" else audience
    hidden = HiddenRoll(roll, hiding, hidden_difficulty=hide_difficulty, secret_note=secret_note)
    await stored.save_hidden(server, hidden)
    if audience != "everyone":
        await _owe_copies(server, job, table, hidden, for_others=for_others, by_dm=by_dm)


async def log(
    request: Request, state: MemberState, roll: Roll, audience: Viewers, *, by_dm: bool = False
) -> Roll | None:
    """Save a roll that was made outside a transaction. Return it if it is open and its card is not owed.

    If its interaction was seen before, the first roll stands.
    """
    is_plain = audience == "everyone" and not (roll.joined_party or roll.is_against_npc)
    is_plain = is_plain and not hits.without_a_tap(state.table, audience, roll)
    if is_plain and (saved := await db.store(request).log(roll, state, request.token)):
        return saved
    async with db.writing(request) as server:
        if await stored.original(server, roll.id):
            if audience in ("private", "silent") and not by_dm:  # its first answer may never have arrived
                card = PrivateCard(roll.id) if audience == "private" else HiddenCard(roll.id)
                await outbox.answer(server, request, roll.table_id, card, private=True)
            return None
        table = await _recheck(server, request, state, roll)
        check_audience(request, table, audience)
        if audience == "silent":
            request.require_sysadmin(table)
        secret_note = audience != "everyone" and request.is_sysadmin(table)
        await save(server, request, table, roll, audience, secret_note=secret_note, by_dm=by_dm)
        if audience == "everyone":
            await outbox.answer(server, request, table.id, RollCard(roll.id))
    return None


async def _owe_copies(
    server: GuildStore, job: Job, table: Table, hidden: HiddenRoll, *, for_others: bool, by_dm: bool
) -> None:
    """Owe a hidden roll's cards: to whoever asked for it, then to the SysAdmins, then to its players."""
    roll, shown_whole = hidden.roll, None
    if isinstance(job, Request) and (for_others or hidden.hiding == "silent"):
        shown_whole = job.member
        if by_dm:
            await outbox.send_dm(server, job, table.id, HiddenCard(roll.id), job.member)
        else:
            await outbox.answer(server, job, table.id, HiddenCard(roll.id), private=True)
    elif isinstance(job, Request) and hidden.hiding == "private":
        await outbox.answer(server, job, table.id, PrivateCard(roll.id), private=True)
    if hidden.hiding == "silent":
        return
    for member in table.sysadmins:
        if member != shown_whole:
            await outbox.send_dm(server, job, table.id, HiddenCard(roll.id), member)
    if for_others and hidden.hiding == "private":
        card = PrivateCard(roll.id, "amended" if roll.is_redo else "rolled_for")
        for player in dict.fromkeys(throw.roller.member for throw in roll.throws):
            if player is not None and player != shown_whole:
                await outbox.send_dm(server, job, table.id, card, player)


async def _recheck(server: GuildStore, request: Request, state: MemberState, roll: Roll) -> Table:
    """Refuse a roll whose table, roller or characters were erased since its state was read."""
    now = await request.state(server)
    if now.erasures != state.erasures:
        rolled_for = [await server.characters.get(throw.roller.character) for throw in roll.throws]
        if (now.table, now.character) != (state.table, state.character) or None in rolled_for:
            raise Refusal("Something at this table was erased just then, so nothing was rolled. Roll again.")
    if roll.joined_party and (joining := await server.characters.get(roll.throws[0].roller.character)):
        await server.tables.activate(state.table.id, joining, request.location)
        await places.set_away(server, request, [joining.id], state.table.id, is_away=False)
    return now.table
