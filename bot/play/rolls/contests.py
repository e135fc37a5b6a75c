"""Contested Checks: preparing both sides, and the SysAdmin's contest, which is rolled at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.play import db
from bot.play.characters import access
from bot.play.request import Request
from bot.play.rolls import saving, targets
from bot.play.tables import party
from bot.records.character import Character
from bot.records.roll import Roll, Roller, Throw
from bot.records.table import MemberState, Table
from bot.rules import games, limits
from bot.rules.lines.targets import Targets
from bot.rules.refusal import Refusal, located, quote, typed_in
from bot.rules.system.check import Check, prepare
from bot.rules.system.line import Line
from bot.rules.system.reading import read
from bot.rules.text.names import numbered, valid_note
from bot.rules.text.words import is_bare


@dataclass(frozen=True)
class Contest:
    what: str
    against: str
    character: str | None
    opponents: str | None
    passive: bool
    note: str | None


async def roll_openly(request: Request, contest: Contest) -> Roll | None:
    return await saving.log_openly(request, *await _roll(request, contest))


async def roll_silently(request: Request, contest: Contest) -> None:
    await saving.log_silently(request, *await _roll(request, contest))


def actor_check(what: str, character: Character | None, table: Table, named: Targets) -> tuple[Check, str]:
    """Return the actor's Check, and the remark in its line."""
    sheet = games.contested(character.sheet if character else None, table.rules)
    line, remark = read(what, [sheet] if sheet else [], targets=named)
    return prepare(line, sheet, table.house), remark


def opposing_line(against: str, opponents: Sequence[Character], table: Table) -> Line:
    sheets = [sheet for each in opponents if (sheet := games.contested(each.sheet, table.rules))]
    with typed_in("against"):
        line, remark = read(against, sheets)
    if remark:
        raise Refusal(f"{quote(remark)} isn't part of the opponent's Check. Take it out.")
    if line.then:
        raise Refusal("Only the actor's line takes “then” dice, which are rolled if they prevail.")
    if line.difficulty:
        raise Refusal("The opponent faces no DT. Put the DT in the actor's line, as in “stealth vs 12”.")
    return line


def opposing_check(line: Line, opponent: Character | None, table: Table) -> Check:
    with located(opponent.name if opponent else ""):
        return prepare(line, games.contested(opponent.sheet, table.rules) if opponent else None, table.house)


async def _roll(request: Request, contest: Contest) -> tuple[MemberState, Roll]:
    await party.drop_departed(request)
    async with db.reading(request) as server:
        state = await request.sysadmin_state(server)
        table = state.table
        actor = await access.to_edit(server, request, state, contest.character) if contest.character else None
        named = await targets.for_line(server, request, table, contest.what)
        members = [each for each in await server.characters.party(table) if each != actor]
        opponents = members
        if contest.opponents:
            allowed = await access.playable(server, request, table)
            others = [each.listed for each in members]
            chosen = access.choose_many(contest.opponents, "opponents", allowed, others, request)
            opponents = await access.load_all(server, chosen)
    if actor is None:
        games.contested(None, table.rules)
        if not is_bare(contest.what):
            raise Refusal("Name the actor under character, or give a bare bonus, as in “what: +5”.")
    check, remark = actor_check(contest.what, actor, table, named)
    note = valid_note(contest.note, remark)
    line = opposing_line(contest.against, opponents, table)
    if line.bare and not contest.opponents:
        rivals = [(Roller("Opponent"), opposing_check(line, None, table))]
    elif opponents and actor not in opponents:
        limits.at_most("opponents in a contest", opponents, limits.CALLED)
        rivals = [
            (replace(access.as_roller(each), name=name), opposing_check(line, each, table))
            for name, each in zip(numbered(each.name for each in opponents), opponents, strict=True)
        ]
    else:
        raise Refusal("Name opponents other than the actor, or give a bare bonus, as in “against: +4”.")

    throws = [Throw(access.as_roller(actor) if actor else Roller("The SysAdmin"), check.roll(request.die))]
    throws += [
        Throw(roller, each.passively() if contest.passive else each.roll(request.die))
        for roller, each in rivals
    ]
    return state, saving.new_roll(request, table, throws, note, "contest")
