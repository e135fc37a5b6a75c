"""Redo: a throw is marked void and a corrected line is rolled, for when the dice themselves would differ."""

from dataclasses import replace

from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.request import Request
from bot.play.rolls import naming, saving, stored
from bot.play.rolls.copies import RollCard
from bot.play.status.hits import Hits
from bot.records.prompt import Call, Called
from bot.records.roll import HiddenRoll, Roll, Roller, Throw, Viewers
from bot.records.table import Table
from bot.rules import any_line, games, reading
from bot.rules.dice import rolling
from bot.rules.effects import resolving
from bot.rules.effects.values import NO_SEQUEL, Sequel
from bot.rules.lines import groups
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.targets import Candidate
from bot.rules.refusal import Refusal, quote
from bot.rules.sheets import status
from bot.rules.system.check import Check as SystemCheck
from bot.store.guild import GuildStore


async def redo(
    server: GuildStore, request: Request, hits: Hits, old: Roll, index: int, text: str
) -> tuple[Roll, int]:
    """Return the roll that holds the new throw, which has the old one's audience, and its position there."""
    table = await server.tables.at(old.table_id)
    prompt = await server.prompts.get(old.call)
    call = prompt if isinstance(prompt, Call) else None
    throw = await _throw_again(server, request, table, call, old, index, text)
    hidden = await server.hidden.get(old.id)
    audience = hidden.audience if hidden else "everyone"
    if old.kind in ("party", "repeats") and hidden and hidden.public is None:
        new, at = await _redo_in_place(server, request, hits, hidden, index, throw), index
    else:
        new = await _new_roll(
            request, hits, replace(old, call=call.id if call else None), index, throw, audience
        )
        at = index if old.kind == "contest" else 0
        void = (
            _voided(each, request) if old.kind == "contest" or position == index else each
            for position, each in enumerate(old.throws)
        )
        await stored.save_changed(server, request, replace(old, throws=tuple(void)))
        shown = await server.rolls.get(old.id)
        has_card = call is None or (shown is not None and shown.message not in (None, call.message))
        await _save(server, request, table, new, hidden, has_card=has_card)
    if call:
        await board.save(server, request, _answered_by(call, throw, new.id))
    return new, at


async def _redo_in_place(
    server: GuildStore, request: Request, hits: Hits, hidden: HiddenRoll, index: int, throw: Throw
) -> Roll:
    """Put a throw in another's place in a roll that players haven't seen, so that Tell and Reveal have it."""
    old = hidden.roll
    new = old.with_throw(index, replace(throw, is_redo=True))
    new = replace(new, throws=(*new.throws, _voided(old.throws[index], request)))
    new = await hits.follow(
        old.shown_throws()[index], saving.with_effect_dice(new, request.die), index, hidden.audience
    )
    await stored.save_corrected(server, request, new, [index])
    return new


async def _new_roll(
    request: Request, hits: Hits, old: Roll, index: int, throw: Throw, audience: Viewers
) -> Roll:
    """Make the roll that replaces a throw or, in a contest, all of them, and hand it what those applied."""
    throws, replaced = [throw], old.shown_throws()[index]
    if old.kind == "contest":
        if index and throw.line and (throw.line.difficulty or throw.line.sequel.effects):
            raise Refusal("The opponent faces no DT and rolls no “then” dice. Take that out of the line.")
        throws, replaced = [replace(each, carried_over=True) for each in old.throws], old.shown_throws()[0]
        throws[index] = throw
    new = replace(
        old,
        id=request.id,
        at=request.now,
        throws=tuple(throws),
        kind="contest" if old.kind == "contest" else "single",
        skipped=(),
        message=old.message if old.call else None,
        joined_party=False,
        is_redo=True,
    )
    return await hits.follow(replaced, saving.with_effect_dice(new, request.die), 0, audience)


def _voided(throw: Throw, request: Request) -> Throw:
    return replace(throw, landings=(), voided_by=request.roller)


def _answered_by(call: Call, throw: Throw, roll: int) -> Call:
    """Return a call with a throw as its roller's answer, filed under the approach that it takes."""

    def answered(called: Called) -> Called:
        approach = _approach_taken(call, called, throw.line) if throw.line else called.approach
        return replace(called, roll=roll, approach=approach, words="")

    character = throw.roller.character
    called = (answered(each) if each.roller.character == character else each for each in call.called)
    return replace(call, called=tuple(called))


def _approach_taken(call: Call, called: Called, line: games.Line) -> int:
    """Return the approach that rolls the same thing as a line. If none does, it is the one first taken."""
    fitting = [
        at
        for at, each in enumerate(call.approaches)
        if each.is_open_to(called.roller.character)
        and any_line.rolled_in(each.line) == any_line.rolled_in(line)
    ]
    return fitting[0] if fitting and called.approach not in fitting else called.approach


async def _throw_again(
    server: GuildStore, request: Request, table: Table, call: Call | None, roll: Roll, index: int, text: str
) -> Throw:
    """Roll a line on today's sheet. It keeps the old difficulty, Effects and cost unless it has its own."""
    old, channel = roll.shown_throws()[index], await stored.channel_of(server, roll)
    nameable = _with_those_named(await naming.where_shown(server, request, table, channel, text), old)
    character = await server.characters.get(old.roller.character)
    sheet = character.sheet if character else None
    if old.result.kind == "free":
        dice = reading.read_dice(text, nameable, sheet)
        if dice.repeats > 1:
            raise Refusal("A redo is one roll. Take out the repeats.")
        _refuse_remark(dice.remark)
        sequel = dice.sequel or old.free_sequel
        _check_can_pay(sequel, old, sheet)
        return Throw(old.roller, rolling.roll(dice.dice, request.die), free_sequel=sequel)
    if old.roller.character and character is None:
        raise Refusal(f"{old.roller.name}'s sheet has been deleted, so that can't be rolled again.")
    old_line = old.result.check.line
    line, remark = reading.read(old_line.rules, text, [sheet] if sheet else [], nameable=nameable)
    _refuse_remark(remark)
    groups.check_not_own_enemy(old.roller.character, any_line.named_in(line))
    line = any_line.in_place_of(line, _line_replaced(call, old.roller, old_line, line))
    check = games.prepare(line, sheet, table.house)
    if (roll.kind == "contest" and index) or (call and call.is_only_for_order and not line.sequel):
        check = replace(check, sequel=NO_SEQUEL)
    _check_can_pay(check.sequel, old, sheet)
    was_passive = old.result.kind == "system" and not old.result.passes
    return Throw(
        old.roller,
        check.passively() if was_passive and isinstance(check, SystemCheck) else check.roll(request.die),
    )


def _with_those_named(now: Nameable, old: Throw) -> Nameable:
    """Add those whom a throw named, who may have gone. Its targets keep the numbers that it faced."""
    targets = dict(now.targets)
    numbers = {each.target.character: each.numbers for each in targets.values()}
    if old.result.kind != "free":
        numbers |= any_line.defences_faced(old.result)
    named = {label: Candidate(each, numbers.get(each.character, {})) for label, each in old.by_label.items()}
    return Nameable(targets | named, now.saved)


def _check_can_pay(sequel: Sequel, old: Throw, sheet: games.Sheet | None) -> None:
    """Check a redo's cost against the counters as they will be once the void roll's is returned."""
    counters = sheet.counters if sheet else ()
    for paid in (each for each in old.landings if each.is_applied and old.effect(each).kind == "cost"):
        if counter := status.named(old.effect(paid).label, counters):
            counters = status.with_one(counters, counter.at(counter.value + old.amount(paid)))
    resolving.check_can_pay(sequel, counters)


def _line_replaced(call: Call | None, roller: Roller, old: games.Line, new: games.Line) -> games.Line:
    """Return the line whose difficulty and dice a redo keeps: the old one, or another approach's."""
    if call is None:
        return old
    for called in call.called:
        if called.roller.character == roller.character:
            approach = _approach_taken(call, called, new)
            if approach != called.approach:
                return call.approaches[approach].line
    return old


def _refuse_remark(remark: str) -> None:
    if remark:
        raise Refusal(f"A redo keeps the first roll's note, so take {quote(remark)} out of the line.")


async def _save(
    server: GuildStore, request: Request, table: Table, new: Roll, was: HiddenRoll | None, *, has_card: bool
) -> None:
    """Save a redo for those who can see the roll that it replaces. An answer may show only on its board."""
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
    if has_card:
        await outbox.post(server, request, table.id, RollCard(new.id), new.channel)
