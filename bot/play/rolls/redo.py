"""Redo: a throw is marked void and a corrected line is rolled, for when the dice themselves would differ."""

from dataclasses import replace

from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.request import Request
from bot.play.rolls import saving, targets
from bot.play.rolls.copies import HiddenCard, PrivateCard, RollCard
from bot.records.prompt import Call
from bot.records.roll import HiddenRoll, Roll, Throw
from bot.records.table import Table
from bot.rules import games
from bot.rules.dice import roll_line, rolling
from bot.rules.refusal import Refusal, quote
from bot.rules.system.check import Check as SystemCheck
from bot.store.guild import GuildStore


async def redo(server: GuildStore, request: Request, old: Roll, index: int, text: str) -> tuple[Roll, int]:
    """Return the new roll, which has the old one's audience, and the position of the new throw in it."""
    table = await server.tables.at(old.table_id)
    is_contest = old.kind == "contest"
    throw = await _throw_again(server, request, table, old.throws[index], text)
    if is_contest and index and throw.line and (throw.line.difficulty or throw.line.then):
        raise Refusal("The opponent faces no DT and rolls no “then” dice. Take that out of the line.")
    others = [replace(each, carried_over=True) for each in old.throws] if is_contest else []
    throws = [*others[:index], throw, *others[index + 1 :]]
    new = replace(
        old, id=request.id, at=request.now, throws=tuple(throws), skipped=(), joined_party=False, is_redo=True
    )
    new = saving.with_then_dice(replace(new, kind="contest" if is_contest else "single"), request.die)

    void = (
        replace(each, voided_by=request.roller) if is_contest or at == index else each
        for at, each in enumerate(old.throws)
    )
    hidden = await saving.save_changed(server, request, replace(old, throws=tuple(void)))
    call = await server.prompts.get(old.call or 0)
    if not isinstance(call, Call):
        new = replace(new, call=None, message=None)
    await _save(server, request, table, new, hidden)
    if isinstance(call, Call):
        character = throw.roller.character
        called = (
            replace(each, roll=new.id, words="") if each.roller.character == character else each
            for each in call.called
        )
        await board.save(server, request, replace(call, called=tuple(called)))
    return new, index if is_contest else 0


async def _throw_again(server: GuildStore, request: Request, table: Table, old: Throw, text: str) -> Throw:
    """Roll a line on today's sheet. It keeps the old difficulty and `then` dice unless it has its own."""
    if old.line is None:
        dice = roll_line.read(text)
        if dice.repeats > 1:
            raise Refusal("A redo is one roll. Take out the repeats.")
        _refuse_remark(dice.remark)
        return Throw(old.roller, rolling.roll(dice.dice, request.die))
    character = await server.characters.get(old.roller.character or 0)
    if old.roller.character and character is None:
        raise Refusal(f"{old.roller.name}'s sheet has been deleted, so that can't be rolled again.")
    sheet = character.sheet if character else None
    named = await targets.for_line(server, request, table, text)
    line, remark = games.read(old.line.rules, text, [sheet] if sheet else [], targets=named)
    _refuse_remark(remark)
    if line.difficulty is None:
        line = replace(line, difficulty=old.line.difficulty, target=old.line.target)  # type: ignore[arg-type]  # one game
    check = games.prepare(replace(line, then=line.then or old.line.then), sheet, table.house)
    was_passive = old.result.kind == "system" and not old.result.passes
    return Throw(
        old.roller,
        check.passively() if was_passive and isinstance(check, SystemCheck) else check.roll(request.die),
    )


def _refuse_remark(remark: str) -> None:
    if remark:
        raise Refusal(f"A redo keeps the first roll's note, so take {quote(remark)} out of the line.")


async def _save(
    server: GuildStore, request: Request, table: Table, new: Roll, was: HiddenRoll | None
) -> None:
    if was is None or was.public:
        if was and was.revealed and was.public:
            new = replace(new, note=was.public.note, channel=was.public.channel, parent=was.public.parent)
        await saving.save_open(
            server, new, hide_difficulty=bool(was and was.hidden_difficulty and not was.revealed)
        )
        if not new.call:
            await outbox.post(server, request, table.id, RollCard(new.id), new.channel)
        return
    await saving.save_hidden(server, replace(was, roll=new, told=False))
    await outbox.answer(server, request, table.id, HiddenCard(new.id), private=True)
    if was.hiding != "silent":
        await saving.send_to_sysadmins(server, request, table, new, but=request.member)
    if was.hiding == "private" and (reader := new.throws[0].roller.member) not in (None, request.member):
        await outbox.send_dm(server, request, table.id, PrivateCard(new.id, "amended"), reader or 0)
