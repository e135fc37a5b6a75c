"""Weighing a Check before it is rolled."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bot.play import db
from bot.play.characters import access, choosing
from bot.play.request import Request
from bot.play.rolls import checks, contests, naming
from bot.play.rolls.checks import CheckInput
from bot.play.secret import Secret
from bot.play.tables import departures
from bot.play.tables.party import PreparedParty
from bot.records.character import Character
from bot.records.roll import Roller
from bot.records.table import Table
from bot.rules import any_line, games
from bot.rules.dice.chance import at_least_one
from bot.rules.refusal import NeedsSheet, Refusal, typed_in
from bot.rules.system import check as system
from bot.rules.system.sheet import LUCK, Sheet

AIMS = (Fraction(3, 4), Fraction(1, 2), Fraction(1, 4))


class CheckOdds(NamedTuple):
    roller: Roller
    check: games.Check
    with_luck: system.Check | None


class ContestChances(NamedTuple):
    roller: Roller
    check: system.Check
    with_luck: system.Check | None
    rival: str
    against: system.Check


class Aim(NamedTuple):
    """A difficulty, and the chance that it gives."""

    difficulty: int
    chance: Fraction


class PartyOdds(NamedTuple):
    prepared: PreparedParty
    anyone: Fraction | None
    aims: list[list[Aim]]  # with no difficulty given: for each Check, and last for at least one of them


async def for_check(request: Request, given: CheckInput) -> Secret[CheckOdds]:
    state = await db.member_state(request)
    table, character = state.table, await access.rolling_as(request, state, given.character)
    nameable = await naming.load_for_line(request, state, given.what)
    roller, check, _ = checks.prepare(request, table, character, given, nameable, must_pay=False)
    if any_line.is_against_npc(check.line):
        check = games.prepare(
            check.line.without_difficulty(), character.sheet if character else None, table.house
        )
    odds = CheckOdds(roller, check, _with_luck(check, character, table))
    return access.secret(odds, request, table, [character])


async def for_contest(request: Request, given: CheckInput, against: str) -> Secret[ContestChances]:
    """Prepare both sides of a contest.

    `against` is a bare bonus, or a character's name, a colon and their line.
    """
    name, colon, text = against.rpartition(":")
    async with db.reading(request) as server:
        state = await request.state(server)
        character = await access.named_or_active(server, request, state, given.character)
        with typed_in("against", after=colon + text):
            visible = await access.visible(server, request, state.table)
            rival = await access.load(server, choosing.choose(name, visible, request)) if name else None
        nameable = await naming.for_line(server, request, state, given.what)
    check, _ = contests.actor_check(given.what, character, state.table, nameable, must_pay=False)
    check = check.without_difficulty() if any_line.is_against_npc(check.line) else check
    try:
        with typed_in("against", before=name + colon):
            line = contests.opposing_line(text, [rival] if rival else [], state.table, state.saved)
    except NeedsSheet:
        raise Refusal(
            "Under against, give a bonus such as “+4 adv”, or a character and a line: “Stephan: guile”."
        ) from None
    chances = ContestChances(
        access.roller_for(request, character),
        check,
        _with_luck(check, character, state.table),
        rival.name if rival else "the opponent",
        contests.opposing_check(line, rival, state.table),
    )
    return access.secret(chances, request, state.table, [character, rival])


async def for_party(request: Request, what: str) -> Secret[PartyOdds]:
    departures.check_afterwards(request)
    async with db.reading(request) as server:
        state = await request.sysadmin_state(server)
        prepared = await checks.prepare_party(server, request, state, CheckInput(what), must_pay=False)
    all_checks = [each.check for each in prepared.checks]
    chances = [check.chance for check in all_checks]
    anyone = None if None in chances else at_least_one(chance or Fraction(0) for chance in chances)
    if all_checks[0].line.difficulty is not None:
        return Secret(PartyOdds(prepared, anyone, []), state.table.sysadmins)
    return Secret(
        PartyOdds(prepared, anyone, [*(_aims([check]) for check in all_checks), _aims(all_checks)]),
        state.table.sysadmins,
    )


def _aims(group: Sequence[games.Check]) -> list[Aim]:
    """Find the difficulties at which the chance that anyone in the group succeeds is nearest to each aim."""
    span = range(
        min(each.difficulties.start for each in group), max(each.difficulties.stop for each in group)
    )

    @cache
    def at(difficulty: int) -> Aim:
        return Aim(difficulty, at_least_one(each.against(difficulty).chance or Fraction(0) for each in group))

    def nearest(aim: Fraction) -> Aim:
        first_below = bisect_left(span, True, key=lambda difficulty: at(difficulty).chance < aim)
        around = span[max(first_below - 1, 0) : first_below + 1]
        return min(map(at, around), key=lambda found: abs(found.chance - aim))

    return [nearest(aim) for aim in AIMS]


def _with_luck(check: games.Check, character: Character | None, table: Table) -> system.Check | None:
    """Return the same Check left to Luck, if the character has any and isn't using it already."""
    if not (character and isinstance(character.sheet, Sheet) and isinstance(check, system.Check)):
        return None
    luck = character.sheet.attribute(LUCK)
    if check.line.bare or check.line.no_luck or check.luck is not None or not (luck and luck.value):
        return None
    return system.prepare(replace(check.line, attribute=LUCK), character.sheet, table.house)
