"""Redo: a throw is marked void and a corrected line is rolled, for when the dice themselves would differ."""

from dataclasses import replace

from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.request import Request
from bot.play.rolls import naming, saving, stored
from bot.play.rolls.copies import RollCard
from bot.records.prompt import Call
from bot.records.roll import HiddenRoll, Roll, Throw
from bot.records.table import Table
from bot.rules import games, reading
from bot.rules.dice import rolling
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
    hidden = await stored.save_changed(server, request, replace(old, throws=tuple(void)))
    call = await server.prompts.get(old.call)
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
    state = await request.state(server)
    nameable = await naming.for_line(server, request, state._replace(table=table), text)
    if old.line is None:
        dice = reading.read_dice(text, nameable)
        if dice.repeats > 1:
            raise Refusal("A redo is one roll. Take out the repeats.")
        _refuse_remark(dice.remark)
        return Throw(old.roller, rolling.roll(dice.dice, request.die))
    character = await server.characters.get(old.roller.character)
    if old.roller.character and character is None:
        raise Refusal(f"{old.roller.name}'s sheet has been deleted, so that can't be rolled again.")
    sheet = character.sheet if character else None
    line, remark = reading.read(old.line.rules, text, [sheet] if sheet else [], nameable=nameable)
    _refuse_remark(remark)
    check = games.prepare(games.in_place_of(line, old.line), sheet, table.house)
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
    """Save a redo for those who can see the roll that it replaces."""
    if was and was.hiding != "hidden_difficulty" and not was.revealed:
        await saving.save(
            server,
            request,
            table,
            new,
            was.hiding,
            hide_difficulty=was.hidden_difficulty,
            secret_note=was.secret_note,
            for_others=True,
        )
        return
    if was and was.revealed and was.public:
        new = replace(new, note=was.public.note, channel=was.public.channel, parent=was.public.parent)
    is_still_hidden = was is not None and was.hidden_difficulty and not was.revealed
    await saving.save(server, request, table, new, "everyone", hide_difficulty=is_still_hidden)
    if not new.call:
        await outbox.post(server, request, table.id, RollCard(new.id), new.channel)
