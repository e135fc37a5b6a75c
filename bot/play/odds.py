"""Weighing a Check before it is rolled."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bot.play import cast, checks, contests, party
from bot.play.checks import Ask
from bot.play.party import Lineup
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.roll import Who
from bot.records.table import Table
from bot.rules import games
from bot.rules.chance import at_least_one
from bot.rules.refusal import Refusal, typed_in
from bot.rules.system import check as system
from bot.rules.system.sheet import LUCK, Sheet
from bot.rules.words import is_bare

AIMS = (Fraction(3, 4), Fraction(1, 2), Fraction(1, 4))


class Weighed(NamedTuple):
    who: Who
    check: games.Check
    with_luck: system.Check | None


class WeighedContest(NamedTuple):
    who: Who
    check: system.Check
    with_luck: system.Check | None
    rival: str
    against: system.Check


class Aim(NamedTuple):
    """A difficulty, and the chance that it gives."""

    difficulty: int
    chance: Fraction


class PartyOdds(NamedTuple):
    lineup: Lineup
    anyone: Fraction | None
    aims: list[list[Aim]]  # with no difficulty given: for each side, and last for at least one of them


async def weigh(request: Request, ask: Ask) -> Weighed:
    seat = await request.own_seat()
    table, character = seat.table, await cast.rolling_as(request, seat, ask.character)
    who, check = checks.ready(request, table, character, ask)
    return Weighed(who, check, _with_luck(check, character, table))


async def weigh_contest(request: Request, ask: Ask, against: str) -> WeighedContest:
    """`against` is a bare bonus, or a character's name, a colon and their line."""
    name, colon, text = against.rpartition(":")
    async with request.reading() as server:
        seat = await request.seat(server)
        character = await cast.named_or_active(server, request, seat, ask.character)
        visible = await cast.visible(server, request, seat.table)
    check = contests.actor_check(ask.what, character, seat.table)
    with typed_in("against", after=colon + text):
        rival = cast.choose(name, visible, request) if name else None
    if not rival and not is_bare(text):
        raise Refusal(
            "Under against, give a bonus such as “+4 adv”, or a character and a line: “Stephan: guile”."
        )
    with typed_in("against", before=name + colon):
        line = contests.opposing_line(text, [rival] if rival else [], seat.table)
    return WeighedContest(
        cast.roller(request, character),
        check,
        _with_luck(check, character, seat.table),
        rival.name if rival else "the opponent",
        contests.opposing_check(line, rival, seat.table),
    )


async def weigh_party(request: Request, what: str) -> Secret[PartyOdds]:
    await party.drop_departed(request)
    async with request.reading() as server:
        lineup = await checks.line_up(server, request, await request.sysadmin_seat(server), Ask(what))
    all_checks = [side.check for side in lineup.sides]
    chances = [check.chance for check in all_checks]
    anyone = None if None in chances else at_least_one(chance or Fraction(0) for chance in chances)
    if all_checks[0].line.difficulty is not None:
        return Secret(PartyOdds(lineup, anyone, []))
    return Secret(PartyOdds(lineup, anyone, [*(_aims([check]) for check in all_checks), _aims(all_checks)]))


def _aims(group: Sequence[games.Check]) -> list[Aim]:
    """The difficulties at which the chance that anyone in the group succeeds comes nearest to each aim."""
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
    """The same Check left to Luck, if the character has any and isn't using it already."""
    if not (character and isinstance(character.sheet, Sheet) and isinstance(check, system.Check)):
        return None
    luck = character.sheet.attribute(LUCK)
    if check.line.bare or check.luck is not None or not (luck and luck.value):
        return None
    return system.prepare(replace(check.line, attribute=LUCK), character.sheet, table.house)
