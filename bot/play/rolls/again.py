"""Again: the same line on today's sheet, to the same audience."""

from dataclasses import replace

from bot.play import db
from bot.play.characters import access
from bot.play.request import Request
from bot.play.rolls import saving, targets
from bot.play.rolls.saving import PreparedCheck
from bot.records.character import Character
from bot.records.roll import HiddenRoll, Roll, Throw
from bot.records.table import Location, MemberState
from bot.rules import games
from bot.rules.dice import notation, rolling
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore

_GONE = "That roll is gone, or isn't yours to roll again here. Type its line with /check."


async def roll(request: Request, id_: int, *, in_private: bool) -> Roll | None:
    """Roll again what a card shows, and return the roll if the caller is to show it."""
    async with db.reading(request) as server:
        hidden = await server.hidden.get(id_)
        old = _source(request, hidden, await server.rolls.get(id_), in_private=in_private)
        if in_private:  # the card may be in a direct message, or in the log in another channel
            request = replace(
                request, channel=old.channel, parent=old.parent, location=Location(old.table_id)
            )
        state = await request.state(server)
        is_silent = bool(in_private and hidden and hidden.hiding == "silent")
        if is_silent:
            request.require_sysadmin(state.table)
        if state.table.id != old.table_id:
            raise Refusal(_GONE)
        olds = [each for each in old.throws if not each.voided_by]
        if in_private and not is_silent:
            olds = [each for each in olds if request.member in (each.roller.member, old.by)]
        if not olds:
            raise Refusal(_GONE)
        characters = [await _character(server, request, state, old, each) for each in olds]
        throws = [await _throw(server, request, state, *each) for each in zip(olds, characters, strict=True)]
    note = old.note if old.by == request.member else ""
    made = saving.new_roll(request, state.table, throws, note, old.kind if len(throws) > 1 else "single")
    made = replace(made, joined_party=access.joins_by_rolling(request, state, characters[0]))
    if is_silent:
        await saving.log_silently(request, state, made)
    elif in_private:
        await saving.log_for_sysadmins(request, state, made, "private")
    else:
        return await saving.log_openly(request, state, made)
    return None


def _source(request: Request, hidden: HiddenRoll | None, public: Roll | None, *, in_private: bool) -> Roll:
    """Return the roll behind a card, with its difficulty, and no more of its note than that card shows."""
    if in_private and hidden and hidden.hiding in ("silent", "private"):
        old = hidden.roll
    elif not in_private and public and public.channel == request.channel:
        old = replace(public, throws=hidden.roll.throws) if hidden else public
    else:
        raise Refusal(_GONE)
    if old.kind == "contest" or (old.kind == "party" and not in_private):
        raise Refusal(_GONE)
    if old.call or (hidden and hidden.hidden_difficulty and not hidden.revealed):
        raise Refusal("That answered a call, which has no second try. /check rolls a Check of your own.")
    return old


async def _character(
    server: GuildStore, request: Request, state: MemberState, old: Roll, throw: Throw
) -> Character | None:
    """Return the same character for whoever rolled it, and for anyone else their own."""
    if request.member not in (old.by, throw.roller.member):
        return await access.active(server, state, request.member)
    if throw.roller.character is None:
        return None
    return await access.playable_by_id(server, request, state.table, throw.roller.character)


async def _throw(
    server: GuildStore, request: Request, state: MemberState, old: Throw, character: Character | None
) -> Throw:
    roller = access.roller_for(request, character)
    if old.result.kind == "free":
        return Throw(roller, rolling.roll(notation.read(old.result.expression), request.die))
    line = await targets.refreshed(server, old.result.check.line)
    if old.result.kind == "system" and line.rules == "system":  # whoever lacks the Ability rolls it Untrained
        line = replace(line, key_attribute=old.result.check.attribute)
    check = games.prepare(
        line,
        character.sheet if character else None,
        state.table.house,
        npc=bool(character and character.is_npc),
    )
    return PreparedCheck(roller, check).throw(request.die)
