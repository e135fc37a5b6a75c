"""The lines that Act offers a character, with its last or best attack first."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.play.request import Request
from bot.records.character import Character
from bot.records.roll import Roll, Throw
from bot.records.table import Table
from bot.rules import any_line, games
from bot.rules.dice import notation, rolling
from bot.rules.effects.values import Sequel
from bot.rules.refusal import Refusal
from bot.store.guild import GuildStore

_MOST = 25


class Offer(NamedTuple):
    label: str
    line: games.Line | str  # a saved line is kept as its text


class Offers(NamedTuple):
    lines: list[Offer]
    last_target: int | None


Prepare = Callable[[Offer], games.Check]
"""Returns the Check that an offer makes, or refuses if the character can't roll it now."""


async def gather(
    server: GuildStore,
    request: Request,
    table: Table,
    actor: Character,
    called: Iterable[games.Line],
    prepare: Prepare,
) -> Offers:
    """Return recent and saved lines, and then the sheet's and any that are `called` for."""
    kept = (await request.state(server)).saved
    saved = _usable((Offer(each.label, each.text) for each in kept if not each.is_hidden), prepare)
    own = _usable(map(_offer, [*any_line.lines_on(actor.sheet), *called]), prepare)
    throws = await _recent_throws(server, request, table, actor)
    habits = {any_line.unaimed(check.line) for check in saved.values()}
    by_line = {check.line: offer for offer, check in saved.items()}

    def repeated(some: Iterable[Throw]) -> dict[Offer, games.Check]:
        """Offer lines again. A bonus or Advantage was for that roll alone, unless it is in a saved line."""
        lines = (any_line.unaimed(each.line) for each in some if each.line)
        plain = (line if line in habits else any_line.without_circumstances(line) for line in lines)
        return _usable((by_line.get(line) or _offer(line) for line in plain), prepare)

    attacks = [each for each in throws if _is_attack(each)]
    aimed = [each for each in throws if each.line and each.line.targets]
    armed = {offer: check for offer, check in own.items() if _usual_damage(check.sequel) is not None}
    first = [*repeated(attacks)] or _best(armed) or [*repeated(aimed)] or _best(own)
    lines: dict[str, Offer] = {}
    for offer in (*first[:1], *repeated(throws), *saved, *own):
        lines.setdefault(str(offer.line), offer)
    if not lines:
        raise Refusal(f"{actor.name} has nothing to roll here. Add to the sheet with /character set.")
    targets = (each.line.target for each in attacks or aimed if each.line and each.line.target)
    return Offers(list(lines.values())[:_MOST], next((each.character for each in targets), None))


def _offer(line: games.Line) -> Offer:
    return Offer(str(line), line)


def _usable(offered: Iterable[Offer], prepare: Prepare) -> dict[Offer, games.Check]:
    usable: dict[Offer, games.Check] = {}
    for offer in dict.fromkeys(offered):
        if len(usable) == _MOST:
            break
        with suppress(Refusal):
            usable[offer] = prepare(offer)
    return usable


async def _recent_throws(server: GuildStore, request: Request, table: Table, actor: Character) -> list[Throw]:
    """Return what a character has rolled lately, newest first. A copy shares its siblings'."""

    async def rolled(mentioning: int, by: Collection[int]) -> list[Roll]:
        recent = await server.rolls.recent(table.id, mentioning)
        return [each for each in recent if each.kind == "single" and each.throws[0].roller.character in by]

    rolls = await rolled(actor.id, [actor.id])
    if actor.copy_of:
        kin = await server.characters.sharing_a_sheet(actor.copy_of)
        rolls += await rolled(request.member, {each.id for each in kin})
    if not table.game.rolls_each_round:  # where an answer to a call is no one's turn
        rolls = [each for each in rolls if not each.call]
    return [each.throws[0] for each in rolls if not each.throws[0].voided_by]


def _is_attack(throw: Throw) -> bool:
    kinds = {each.kind for each in throw.sequel.clause("then")}
    return "damage" in kinds or ("condition" in kinds and throw.line is not None and bool(throw.line.targets))


def _best(checks: dict[Offer, games.Check]) -> list[Offer]:
    """Rank lines: any that costs nothing first, then by damage, any other Effect, and the sheet's number."""

    def merit(offer: Offer) -> tuple[bool, int, bool, int]:
        check = checks[offer]
        is_free, has_effect = not check.sequel.clause("costs"), bool(check.sequel.clause("then"))
        return is_free, _usual_damage(check.sequel) or 0, has_effect, any_line.skill(check)

    return sorted(checks, key=merit, reverse=True)


def _usual_damage(sequel: Sequel) -> int | None:
    """Return the damage of a success when each die shows its middle face, if it does any."""
    dice = [notation.read(each.text) for each in sequel.clause("then") if each.kind == "damage"]
    return sum(rolling.roll(each, lambda sides: (sides + 1) // 2).total for each in dice) if dice else None
