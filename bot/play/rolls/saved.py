"""Lines and dice that a member keeps under a name. Nobody else can see or use them."""

from collections.abc import Sequence

from bot.play import db
from bot.play.calls import approaches
from bot.play.characters import access
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.play.rolls import targets
from bot.play.secret import Secret
from bot.records.character import Character
from bot.records.table import MemberState, SavedLine
from bot.rules import games, limits
from bot.rules.dice import roll_line
from bot.rules.lines import saved as shortcuts
from bot.rules.refusal import Refusal, quote, typed_in
from bot.rules.text import names
from bot.rules.text.keywords import KEYWORDS, SPELLINGS, VERSUS
from bot.rules.text.remarks import with_remark
from bot.rules.text.words import is_bare
from bot.store.guild import GuildStore
from bot.store.rows import new_id

_SHEETS_READ = 25  # to check a line: the party's, and then those of the NPCs that changed last


async def expand(request: Request, text: str) -> str:
    """Put the member's saved lines in place of their names. A name that the sheet has since gained is its."""
    state = await db.member_state(request)
    if not state.saved or len(text) > limits.LINE * limits.APPROACHES:
        return text
    taken = {names.key(name) for name in _names_on([state.character] if state.character else [])}
    return shortcuts.expand(
        text, {each.name: each.text for each in state.saved if names.key(each.name) not in taken}
    )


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
        name = _valid_name(name, usable)
        line = SavedLine(new_id(), name, *await _checked(server, request, state, what, usable))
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
    named_ones = await targets.for_line(server, request, table, what)
    if is_sysadmin and {";", ":"} & set(what.partition("#")[0]):
        members = await server.characters.party(table)
        approaches.read(what, members, members, table, request, named_ones)
        return names.clean(what), True
    own = await access.active(server, state, request.member)
    sheets = [each.sheet for each in (usable if is_sysadmin or own is None else [own])]
    if roll_line.has_dice_first(what) and not (is_bare(what) and set(what.lower().split()) & set(VERSUS)):
        with typed_in("what"):
            dice = roll_line.read(what)
        return with_remark(dice, dice.remark), False
    line, remark = games.read(own.sheet.rules if own else table.rules, what, sheets, targets=named_ones)
    return with_remark(line, remark), is_sysadmin and line.difficulty is not None
