"""Lines and dice that a member keeps under a name. Nobody else can see or use them."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.play import db
from bot.play.calls.approaches import ApproachReader
from bot.play.characters import access, choosing, company
from bot.play.fights import rosters
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.play.rolls import naming
from bot.play.secret import Secret
from bot.records.character import Character, Listed
from bot.records.table import MemberState
from bot.rules import games, limits, reading
from bot.rules.dice import roll_line
from bot.rules.effects.free import opens_with_healing
from bot.rules.lines.approaches import is_a_call
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.saved import SavedLine, is_dice, without_label
from bot.rules.refusal import Refusal, quote, typed_in, without_dead_ends
from bot.rules.text import names
from bot.rules.text.keywords import KEYWORDS, SPELLINGS
from bot.rules.text.remarks import with_remark
from bot.rules.text.words import Words
from bot.store.guild import GuildStore
from bot.store.rows import new_id

_SHEETS_READ = 25  # to check a line: the party's, and then those of the NPCs that changed last


async def every(request: Request) -> Secret[Sequence[SavedLine]]:
    return Secret((await db.member_state(request)).saved, [request.member])


async def named(request: Request, name: str) -> Secret[SavedLine]:
    saved = {each.name: each for each in (await db.member_state(request)).saved}
    with typed_in("name"):
        found = names.pick(
            name, saved, f"You have nothing saved as {quote(name)}. To save it, give its line under what."
        )
    return Secret(saved[found], [request.member])


async def save(request: Request, name: str, what: str) -> Secret[SavedLine]:
    async with db.changing(request) as server:
        state = await request.state(server)
        playable = await access.playable(server, request, state.table)
        likeliest = sorted(playable, key=lambda each: (each.is_npc, -each.changed_at))[:_SHEETS_READ]
        usable = await access.load_all(server, likeliest)
        npcs = choosing.by_label([each for each in playable if each.is_npc and not each.fight], request)
        is_a_line = Words(what).starts(
            [*_names_on(usable), *(each.name for each in state.saved if not each.is_npcs)]
        )
        if (
            request.is_sysadmin(state.table)
            and not is_a_line
            and rosters.looks_like_one(what, npcs, state.saved)
        ):
            line = _list_of_npcs(name, what, npcs, state)
        else:
            name = _valid_name(name, usable)
            text, is_hidden = await _checked(server, request, state, what, usable)
            line = SavedLine(new_id(), name, text, is_hidden)
        lines = [*(each for each in state.saved if names.key(each.name) != names.key(name)), line]
        limits.at_most("saved lines", lines, limits.SAVED_LINES)
        await server.tables.save_lines(request.member, sorted(lines, key=lambda each: names.key(each.name)))
    return Secret(line, [request.member])


async def forget(request: Request, id_: int) -> str:
    async with db.changing(request) as server:
        saved = (await request.state(server)).saved
        found = next((each for each in saved if each.id == id_), None)
        if found is None:
            raise Stale("That is already forgotten, or has been saved again. /save lists yours.")
        await server.tables.save_lines(request.member, [each for each in saved if each != found])
    return found.name


def _list_of_npcs(name: str, what: str, npcs: Mapping[str, Listed], state: MemberState) -> SavedLine:
    name, wanted = _valid_name(name, []), rosters.read(what, npcs, state.saved, "what")
    if clash := names.exactly(name, npcs):
        raise Refusal(f"{clash} is an NPC's name. Choose another, such as “ambush”.")
    limits.at_most("combatants in a fight", range(wanted.total()), limits.CALLED)
    return SavedLine(new_id(), name, rosters.written(wanted), is_hidden=True, is_npcs=True)


def _names_on(characters: Sequence[Character]) -> list[str]:
    return [label.partition(" (")[0] for each in characters for label in each.sheet.listing()]


def _valid_name(typed: str, characters: Sequence[Character]) -> str:
    name = names.valid_name(typed)
    first = name.lower().split()[0]
    if (
        not name[0].isalpha()
        or set(name) & set(",;:#+")
        or first in (*KEYWORDS, *SPELLINGS, "stat")
        or roll_line.has_dice_first(name)
    ):
        raise Refusal(
            f"{quote(name)} would be read as part of a line. Use a plain word or two, such as “opener”."
        )
    on_sheets = names.distinct([*_names_on(characters), *games.USUAL_SCORES])
    if clashes := [each for each in on_sheets if names.key(each).startswith(names.key(name))]:
        raise Refusal(f"{quote(name)} already means {clashes[0]} in a line. Choose another name.")
    return name


async def _checked(
    server: GuildStore, request: Request, state: MemberState, what: str, usable: Sequence[Character]
) -> tuple[str, bool]:
    """Return a line in its plainest form, and whether it is a SysAdmin's secret."""
    table, is_sysadmin = state.table, request.is_sysadmin(state.table)
    nameable = await naming.for_line(server, request, state, what)
    what = without_label(what, state.saved)
    saved_calls = [each.name for each in state.saved if is_a_call(each.text)]
    if is_sysadmin and (is_a_call(what) or Words(what).starts(saved_calls)):
        members = (await company.loaded(server, table, request.channel)).everyone
        call = ApproachReader(request, table, members, members, nameable).read(what)
        return with_remark(call.text, call.remark), True
    if is_dice(what, nameable.dice) or opens_with_healing(what, nameable):
        with typed_in("what"):
            return without_dead_ends(partial(_checked_dice, nameable=nameable), what), False
    own = await access.active(server, request, state)
    sheets = [each.sheet for each in (usable if is_sysadmin or own is None else [own])]
    line, remark = reading.read(own.sheet.rules if own else table.rules, what, sheets, nameable=nameable)
    return with_remark(line, remark), is_sysadmin and line.difficulty is not None


def _checked_dice(what: str, nameable: Nameable) -> str:
    dice = reading.read_dice(what, nameable)
    if dice.sequel:
        raise Refusal("Save the dice alone, and say whom they are on when you roll them.")
    return with_remark(dice, dice.remark)
