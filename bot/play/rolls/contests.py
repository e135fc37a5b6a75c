"""Contested Checks: preparing both sides, and the SysAdmin's contest, which is rolled at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.play import db
from bot.play.characters import access, choosing, company
from bot.play.request import Request
from bot.play.rolls import naming, saving
from bot.play.tables import departures, party
from bot.records.character import Character
from bot.records.roll import Roll, Roller, Throw
from bot.records.table import MemberState, Table
from bot.rules import games, limits, reading
from bot.rules.effects import resolving
from bot.rules.effects.values import NO_SEQUEL
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.saved import SavedLine
from bot.rules.refusal import NeedsSheet, Refusal, located, quote, typed_in, without_dead_ends
from bot.rules.system.check import Check, prepare
from bot.rules.system.line import Line
from bot.rules.text.names import numbered, valid_note


@dataclass(frozen=True)
class Contest:
    what: str
    against: str
    character: str | None
    opponents: str | None
    passive: bool
    note: str | None


async def roll_openly(request: Request, contest: Contest) -> Roll | None:
    state, made = await _roll(request, contest)
    return await saving.log(request, state, made, "everyone")


async def roll_silently(request: Request, contest: Contest) -> None:
    state, made = await _roll(request, contest)
    await saving.log(request, state, made, "silent")


def actor_check(
    what: str, character: Character | None, table: Table, nameable: Nameable, *, must_pay: bool = True
) -> tuple[Check, str]:
    """Return the actor's Check, and the remark in its line."""
    sheet = games.contested(character.sheet if character else None, table.rules)
    line, remark = reading.read_contested(what, [sheet] if sheet else [], nameable)
    check = prepare(line, sheet, table.house)
    if line.others:
        raise Refusal("A contest has one DT at most. Name one target, or several opponents.")
    if must_pay:
        resolving.check_can_pay(check.sequel, sheet.counters if sheet else ())
    return check, remark


def opposing_line(
    against: str, opponents: Sequence[Character], table: Table, saved: Sequence[SavedLine]
) -> Line:
    """Read the opponents' line. If it is in doubt, only the readings that they can roll are offered."""
    sheets = [sheet for each in opponents if (sheet := games.contested(each.sheet, table.rules))]

    def read(text: str) -> Line:
        line, remark = reading.read_contested(text, sheets, Nameable(saved=saved))
        _check_opposing(line, remark)
        return line

    with typed_in("against"):
        return without_dead_ends(read, against)


def _check_opposing(line: Line, remark: str) -> None:
    if remark:
        raise Refusal(f"{quote(remark)} isn't part of the opponent's Check. Take it out.")
    if line.sequel.effects:
        raise Refusal("Only the actor's line takes “then” dice, which are rolled if they prevail.")
    if line.difficulty:
        raise Refusal("The opponent faces no DT. Put the DT in the actor's line, as in “stealth vs 12”.")


def opposing_check(line: Line, opponent: Character | None, table: Table) -> Check:
    """Prepare an opponent's Check. It only resists, so it takes no Effect or cost from the sheet."""
    with located(opponent.name if opponent else ""):
        sheet = games.contested(opponent.sheet, table.rules) if opponent else None
        return replace(prepare(line, sheet, table.house), sequel=NO_SEQUEL)


async def _roll(request: Request, contest: Contest) -> tuple[MemberState, Roll]:
    departures.check_afterwards(request)
    async with db.reading(request) as server:
        state = await request.sysadmin_state(server)
        table = state.table
        actors = (
            await access.several_to_edit(server, request, state, contest.character)
            if contest.character
            else []
        )
        nameable = await naming.for_line(server, request, state, contest.what)
        here = await company.loaded(server, table, request.channel)
        present = here.present
        opponents = [each for each in present if each not in actors]
        if contest.opponents:
            allowed = await access.in_play(server, await access.playable(server, request, table))
            others = [each.listed for each in opponents]
            groups = choosing.groups_of([each for each in allowed if each.id in here.npcs])
            chosen = choosing.choose_many(contest.opponents, "opponents", allowed, others, request, groups)
            opponents = await access.load_all(server, chosen)
    if not actors and contest.passive and _needs_a_sheet(contest, table, nameable):
        actors = present
    if len(actors) > 1:
        return state, _past_a_guard(request, state, contest, actors, opponents, nameable)
    if not actors and _needs_a_sheet(contest, table, nameable):
        raise Refusal("Name the actor under character, or give a bare bonus, as in “what: +5”.")
    return state, _one_actor(request, state, contest, next(iter(actors), None), opponents, nameable)


def _needs_a_sheet(contest: Contest, table: Table, nameable: Nameable) -> bool:
    try:
        actor_check(contest.what, None, table, nameable)
    except NeedsSheet:
        return True
    return False


def _one_actor(
    request: Request,
    state: MemberState,
    contest: Contest,
    actor: Character | None,
    opponents: Sequence[Character],
    nameable: Nameable,
) -> Roll:
    check, remark = actor_check(contest.what, actor, state.table, nameable)
    note = valid_note(contest.note, remark)
    rivals = _rivals(state, contest, [actor] if actor else [], opponents)
    throws = [Throw(access.as_roller(actor) if actor else Roller("The SysAdmin"), check.roll(request.die))]
    throws += [
        Throw(roller, each.passively() if contest.passive else each.roll(request.die))
        for roller, each in rivals
    ]
    return saving.new_roll(request, state.table, throws, note, "contest")


def _past_a_guard(
    request: Request,
    state: MemberState,
    contest: Contest,
    actors: Sequence[Character],
    opponents: Sequence[Character],
    nameable: Nameable,
) -> Roll:
    """Roll for several actors. The best passive opponent's value is a DT for each of them."""
    table = state.table
    sheets = [sheet for each in actors if (sheet := games.contested(each.sheet, table.rules))]
    if not contest.passive:
        raise Refusal(
            "Several can act only against a passive opponent, so add “passive: True”. "
            "If the opponent rolls too, make it the actor, and name the others under opponents."
        )
    limits.at_most("characters in one roll", actors, limits.CALLED)
    line, remark = reading.read_contested(contest.what, sheets, nameable)
    if line.difficulty:
        raise Refusal("The opponent's passive value is the DT here, so take the DT out of the line.")
    values = {
        roller.name: check.passively().total for roller, check in _rivals(state, contest, actors, opponents)
    }
    best = max(values, key=values.__getitem__)
    checks, skipped = party.prepare_party(actors, line.amended(0, str(max(values[best], 0)), {}), table)
    against = f"Against {best}, passive" if contest.opponents else "Against a passive opponent"
    note = " · ".join(filter(None, (against, valid_note(contest.note, remark))))
    return saving.new_roll(
        request, table, [each.throw(request.die) for each in checks], note, "party", skipped
    )


def _rivals(
    state: MemberState, contest: Contest, actors: Sequence[Character], opponents: Sequence[Character]
) -> list[tuple[Roller, Check]]:
    table = state.table
    line = opposing_line(contest.against, opponents, table, state.saved)
    if line.bare and not contest.opponents:
        return [(Roller("Opponent"), opposing_check(line, None, table))]
    if not opponents or set(actors) & set(opponents):
        raise Refusal("Name opponents other than the actor, or give a bare bonus, as in “against: +4”.")
    limits.at_most("opponents in a contest", opponents, limits.CALLED)
    return [
        (replace(access.as_roller(each), name=name), opposing_check(line, each, table))
        for name, each in zip(numbered(each.name for each in opponents), opponents, strict=True)
    ]
