"""Changing a sheet: by a few entries, or its name or portrait."""

from collections.abc import Callable
from dataclasses import replace

from bot.play import db
from bot.play.characters import access, changes, entries
from bot.play.characters.changes import Change
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.rules.refusal import located, quote, typed_in
from bot.rules.sheets import giving
from bot.rules.sheets.sorting import Hint
from bot.rules.text import links, names


async def set_entries(
    request: Request, text: str, character: str | None, hint: Hint = "sheet"
) -> Secret[list[Change]]:
    async with db.changing(request) as server:
        state = await request.state(server)
        applied = await entries.apply(server, request, state, text, character, hint=hint)
        await entries.save(server, request, state.table, applied)
        shown = [Change(each.before, each.after) for each in applied]
        return access.secret(shown, request, state.table, (each.after for each in applied))


async def remove_entry(request: Request, entry: str, character: str | None) -> Secret[list[Change]]:
    def change(before: Character) -> Character:
        missing = f"{before.name} has no {quote(entry)}. Pick one entry from the suggestions."
        with typed_in("entry"):
            label = names.pick(entry, before.sheet.listing(), missing)
        sheet = before.sheet.without(label)
        giving.check_effects(sheet)
        return replace(before, sheet=sheet)

    return await _edit(request, character, change)


async def rename(request: Request, name: str, character: str | None) -> Secret[list[Change]]:
    async with db.changing(request) as server:
        state = await request.state(server)
        before = await access.to_edit(server, request, state, character)
        after = replace(before, name=names.valid_name(name))
        await changes.check_room(server, after)
        return await changes.save(server, request, state.table, [(before, after)])


async def set_portrait(request: Request, link: str, character: str | None) -> Secret[Character]:
    async with db.changing(request) as server:
        state = await request.state(server)
        before = await access.to_edit(server, request, state, character)
        after = replace(before, portrait=links.portrait(link))
        await server.characters.save(changes.stamped(request, [after]))
        await changes.note(server, request, "portrait")
        return access.secret(after, request, state.table, [after])


async def _edit(
    request: Request, character: str | None, change: Callable[[Character], Character]
) -> Secret[list[Change]]:
    """Apply a change to each character that is named. If one is refused, none is changed."""
    async with db.changing(request) as server:
        state = await request.state(server)
        chosen, pairs = await access.several_to_edit(server, request, state, character), []
        for before in chosen:
            with located(before.name if len(chosen) > 1 else ""):
                pairs.append((before, change(before)))
        return await changes.save(server, request, state.table, pairs)
