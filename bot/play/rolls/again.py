"""Again: the same line on today's sheet, to the same audience."""

from dataclasses import replace

from bot.play import db
from bot.play.characters import access
from bot.play.request import Request
from bot.play.rolls import naming, saving
from bot.play.rolls.saving import PreparedCheck
from bot.records.character import Character
from bot.records.roll import Roll, Throw, Viewers
from bot.records.table import Location, MemberState
from bot.rules import any_line, games
from bot.rules.dice import notation, rolling
from bot.rules.lines.targets import Target
from bot.rules.refusal import Refusal, listed
from bot.store.guild import GuildStore

_GONE = "That roll is gone, or isn't yours to roll again here. Type its line with /check."


async def roll(request: Request, id_: int, *, in_private: bool) -> Roll | None:
    """Roll again what a card shows, and return the roll if the caller is to show it."""
    async with db.reading(request) as server:
        old, audience = await _source(server, request, id_, in_private=in_private)
        if in_private:  # the card may be in a direct message, or in the log in another channel
            request = replace(
                request, channel=old.channel, parent=old.parent, location=Location(old.table_id)
            )
        state = await request.state(server)
        if audience == "silent":
            request.require_sysadmin(state.table)
        repeated = _throws_to_repeat(request, old, audience)
        if state.table.id != old.table_id or not repeated:
            raise Refusal(_GONE)
        characters = [await _character(server, request, state, old, each) for each in repeated]
        throws = [
            await _throw(server, request, state, old_throw, character)
            for old_throw, character in zip(repeated, characters, strict=True)
        ]
    note = old.note if old.by == request.member else ""
    made = saving.new_roll(request, state.table, throws, note, old.kind if len(throws) > 1 else "single")
    made = replace(made, joined_party=access.joins_by_rolling(request, state, characters[0]))
    return await saving.log(request, state, made, audience)


async def _source(
    server: GuildStore, request: Request, id_: int, *, in_private: bool
) -> tuple[Roll, Viewers]:
    """Return the roll behind a card, and who sees it. It has its difficulty, but only the card's note."""
    hidden, public = await server.hidden.get(id_), await server.rolls.get(id_)
    audience: Viewers
    if in_private and hidden and hidden.hiding in ("silent", "private"):
        old, audience = hidden.roll, "silent" if hidden.hiding == "silent" else "private"
    elif not in_private and public and public.channel == request.channel:
        old = replace(public, throws=hidden.roll.throws) if hidden else public
        audience = "everyone"
    else:
        raise Refusal(_GONE)
    if old.kind == "contest" or (old.kind == "party" and not in_private):
        raise Refusal(_GONE)
    if old.call or (hidden and hidden.hidden_difficulty and not hidden.revealed):
        raise Refusal("That answered a call, which has no second try. /check rolls a Check of your own.")
    return old, audience


def _throws_to_repeat(request: Request, old: Roll, audience: Viewers) -> list[Throw]:
    """Return the throws that aren't void. Of a private roll, only the member's own."""
    standing = [each for each in old.throws if not each.voided_by]
    if audience != "private":
        return standing
    return [each for each in standing if request.member in (each.roller.member, old.by)]


async def _character(
    server: GuildStore, request: Request, state: MemberState, old: Roll, throw: Throw
) -> Character | None:
    """Return the same character for whoever rolled it, and for anyone else their own."""
    if request.member not in (old.by, throw.roller.member):
        return await access.active(server, request, state)
    if throw.roller.character is None:
        return None
    return await access.playable_by_id(server, request, state.table, throw.roller.character)


async def _throw(
    server: GuildStore, request: Request, state: MemberState, old: Throw, character: Character | None
) -> Throw:
    roller = access.roller_for(request, character)
    is_another = character is not None and character.id != old.roller.character
    if is_another and character and any(each.character == character.id for each in _attacked(old)):
        raise Refusal(f"That was aimed at {character.name}. To strike back, use Act or /check.")
    await _check_recipients(server, old)
    if old.result.kind == "free":
        return Throw(
            roller,
            rolling.roll(notation.read(old.result.expression), request.die),
            free_sequel=old.free_sequel,
        )
    line = any_line.as_rolled(old.result.check)
    line = await naming.refreshed(server, any_line.without_circumstances(line) if is_another else line)
    if character:
        return saving.prepare_for(character, line, state.table).throw(request.die)
    return PreparedCheck(roller, games.prepare(line, None, state.table.house)).throw(request.die)


async def _check_recipients(server: GuildStore, throw: Throw) -> None:
    named = {each.character: each.name for each in throw.sequel.named if each.character}
    left = {each.id for each in await server.characters.among(list(named))} if named else set()
    if gone := [name for id_, name in named.items() if id_ not in left]:
        raise Refusal(f"That was for {listed(gone, 'and')}, now gone. Type it with those who are left.")


def _attacked(throw: Throw) -> list[Target]:
    """Return those whom a throw was against, or did anything but healing to."""
    harmful = [each for each in throw.sequel.clause("then") if each.kind != "healing"]
    harmed = [target for each in harmful for target in each.on or throw.sequel.on]
    return [*(throw.line.targets if throw.line else ()), *harmed]
