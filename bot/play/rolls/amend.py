"""Correcting a roll's bonus, difficulty or damage, and what it applied. Only a redo rolls other dice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play import db
from bot.play.calls import board
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Request
from bot.play.rolls import amendable, amounts, naming, redo, saving, stored
from bot.play.rolls.amendable import Amendable, Part
from bot.play.secret import Secret
from bot.play.status.hits import Hits
from bot.play.status.tracking import TrackedInPrivate
from bot.records.outbox import OutboxRow
from bot.records.prompt import Call
from bot.records.roll import Amendment, HiddenRoll, Roll, Roller, Throw
from bot.records.table import Table
from bot.rules import any_line, limits
from bot.rules.lines import groups
from bot.rules.lines.targets import Targets
from bot.rules.refusal import Refusal, quote
from bot.rules.text.names import clean, exactly, pick, plain_punctuation, stamp
from bot.store.guild import GuildStore


class Correction(NamedTuple):
    """The form, as it was filled in."""

    whose: str
    bonus: str
    difficulty: str
    amount: str
    redo: str
    offered: int  # the stamp of what the Redo box opened on


class Amended(NamedTuple):
    is_redo: bool
    dropped_amount: bool  # the void roll's damage had been set, and the new one's is as rolled
    followed: Secret[TrackedInPrivate] | None  # what it did to NPCs, or could not take back


class _Asked(NamedTuple):
    bonus: int
    difficulty: str
    targets: Targets
    amount: str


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


async def amend(request: Request, id_: int, correction: Correction, *, whole_call: bool) -> Amended:
    """Change the part that was chosen and what it applied, redraw every copy, and tell the players."""
    async with db.changing(request) as server:
        found = await amendable.load(server, request, id_, whole_call=whole_call)
        table = await server.tables.at(found.table_id)
        hits = Hits(server, request, table)
        channel = await stored.channel_of(server, found.rolls[0]) if found.rolls else request.channel
        asked = await _asked(server, request, table, channel, correction)
        is_asked = bool(asked.bonus or asked.difficulty or asked.amount)
        redone = _to_redo(found, correction)
        if redone and is_asked:
            raise Refusal(
                "Redo takes a line that holds any bonus or difficulty itself. Use one or the other."
            )
        dropped_amount = False
        if redone:
            (roll_id, at), text = redone
            old = next(roll for roll in found.rolls if roll.id == roll_id)
            new, new_at = await redo.redo(server, request, hits, old, at, text)
            changed = [(new.id, new_at)]
            dropped_amount = any(each.amount is not None for each in old.landings(at)) and bool(
                new.landings(new_at)
            )
        elif is_asked:
            changed = await _amend_part(
                server, request, hits, found, _chosen(found.parts, correction.whose), asked
            )
        else:
            raise Refusal(
                "Nothing was amended. Give a bonus or the right difficulty, or change the line under Redo. "
                "“again” there rolls the same line."
            )
        await _announce(server, request, table.id, changed)
        return Amended(
            redone is not None, dropped_amount, await hits.announce(request, channel, is_correction=True)
        )


async def _asked(
    server: GuildStore, request: Request, table: Table, channel: int, correction: Correction
) -> _Asked:
    difficulty = clean(correction.difficulty)
    nameable = await naming.where_shown(
        server, request, table, channel, f"vs {difficulty}" if difficulty else ""
    )
    return _Asked(_bonus(correction.bonus), difficulty, nameable.targets, clean(correction.amount))


def _to_redo(found: Amendable, correction: Correction) -> tuple[tuple[int, int], str] | None:
    """Return the throw whose line was changed in the Redo box, if any was, and its new line."""
    if stamp(correction.redo) == correction.offered:
        return None
    singles = [part for part in found.parts if not part.is_group]
    offered = {clean(each) for each in found.redo_text.splitlines()} if len(singles) > 1 else set()
    edited = [each for each in map(clean, correction.redo.splitlines()) if each and each not in offered]
    if not edited:
        return None
    if len(edited) > 1:
        raise Refusal("Redo takes one line at a time. Amend it again, and change just one.")
    (text,) = edited
    named = [part for part in singles if text.casefold().startswith(f"{part.name}:".casefold())]
    if named:
        part = max(named, key=lambda each: len(each.name))
        text = text[len(part.name) + 1 :]
    else:
        part = _chosen(found.parts if correction.whose else singles, correction.whose)
    if part.is_group:
        raise Refusal("Redo takes one character. Amend it again, and choose whose roll to redo.")
    return part.throws[0], found.lines[part.name] if exactly(text, ["again"]) else text


async def _amend_part(
    server: GuildStore, request: Request, hits: Hits, found: Amendable, part: Part, asked: _Asked
) -> list[tuple[int, int]]:
    """Amend some throws, and any approach that they take. Return those that have changed."""
    changed, has_damage = [], False
    for old in found.rolls:
        positions = [at for id_, at in part.throws if id_ == old.id]
        roll = _amended(request, old, positions, asked)
        has_damage |= any(amounts.settable(roll.shown_throws()[at]) for at in positions)
        positions = [at for at in positions if roll.throws[at] != old.throws[at]]
        if positions:
            hidden = await server.hidden.get(old.id)
            _check_no_number_is_shown(hidden, old, roll)
            for at, throw in enumerate(old.shown_throws()):  # an opponent's part decides the actor's Effects
                roll = await hits.follow(throw, roll, at, hidden.audience if hidden else "everyone")
            await stored.save_corrected(server, request, roll, positions)
            changed += [(roll.id, at) for at in positions]
    if asked.amount and not has_damage:
        raise Refusal("That is no hit, so it has no damage or healing to set. Nothing was amended.")
    call = _with_approach_amended(found.call, part, asked) if found.call else None
    if not changed and call == found.call:
        raise Refusal("Nothing was amended, since the roll already says that.")
    if call:
        await board.save(server, request, call)
    return changed


def _with_approach_amended(call: Call, part: Part, asked: _Asked) -> Call:
    if not (asked.bonus or asked.difficulty):
        return call
    approaches = (
        replace(each, line=each.line.amended(asked.bonus, asked.difficulty, asked.targets), is_amended=True)
        if at == part.approach
        else each
        for at, each in enumerate(call.approaches)
    )
    return replace(call, approaches=tuple(approaches))


def _amended(request: Request, old: Roll, positions: Sequence[int], asked: _Asked) -> Roll:
    """Judge some throws again, and set their damage. One that comes out the same is left as it was."""
    if asked.difficulty and old.kind == "contest" and any(positions):
        raise Refusal("The opponent faces no DT. Choose the actor to change it.")
    roll = old
    for at in positions:
        roll = roll.with_throw(at, _judged_again(old.throws[at], asked))
    roll = saving.with_effect_dice(roll, request.die)
    for at in positions:
        throw, changed = roll.throws[at], []
        if asked.amount:
            shown = roll.shown_throws()[at]
            for before, after in amounts.amended(shown, asked.amount):
                throw = throw.with_landing(after)
                changed.append((shown.amount(before), shown.amount(after)))
        if changed or throw.result != old.throws[at].result:
            were = tuple(dict.fromkeys(changed))
            amendment = Amendment(request.roller, request.now, old.throws[at].result, asked.bonus, were)
            roll = roll.with_throw(at, replace(throw, amendments=(*throw.amendments, amendment)))
    return roll


def _judged_again(throw: Throw, asked: _Asked) -> Throw:
    old = throw.result
    if not (asked.bonus or asked.difficulty):
        return throw
    if old.kind == "free":
        return replace(throw, result=old.amended(asked.bonus, asked.difficulty))
    new = old.amended(asked.bonus, asked.difficulty, asked.targets)
    groups.check_not_own_enemy(throw.roller.character, new.check.line.targets)
    is_same = not asked.bonus and any_line.faced(new) == any_line.faced(old)
    return throw if is_same else replace(throw, result=new)


def _check_no_number_is_shown(hidden: HiddenRoll | None, old: Roll, new: Roll) -> None:
    """Refuse an NPC's name as the difficulty of a roll whose difficulty has been revealed."""
    were, are = (
        {each.character for throw in roll.throws for each in throw.named if each.is_npc}
        for roll in (old, new)
    )
    if are - were and hidden and hidden.revealed and hidden.hiding == "hidden_difficulty":
        raise Refusal("That roll is revealed, so it would show the NPC's number. Type the number itself.")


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
