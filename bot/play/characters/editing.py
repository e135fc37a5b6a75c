"""Changing a sheet: by a few entries, or whole in a form."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.play import db, drafts
from bot.play.characters import access, changes, entries
from bot.play.characters.changes import Change
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.rules import games, limits
from bot.rules.refusal import Refusal, located, quote, typed_in
from bot.rules.sheets import editor, giving
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.sheets.sorting import Hint
from bot.rules.text import links, names


@dataclass(frozen=True)
class SheetForm(drafts.Draft):
    """What a sheet's form holds. `character` and `version` say what it was opened on; 0 is a new one."""

    rules: games.Rules
    name: str
    typed: SheetText
    character: int = 0
    version: int = 0


class EditConflict(Refusal):
    """The sheet changed while its form was open."""

    def __init__(self, now: Character, yours: Character) -> None:
        super().__init__(f"{now.name} was changed while the form was open, so yours is not saved.")
        self.now = now
        self.yours = yours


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


async def blank_form(request: Request, name: str, rules: games.Rules | None) -> SheetForm:
    async with db.reading(request) as server:
        table = await request.table(server)
        sheet = games.BLANK[rules or table.rules]
        character = changes.new_character(request, table, names.valid_name(name), sheet, npc=False)
        await changes.check_room(server, character)
    return SheetForm(sheet.rules, character.name, sheet.typed())


async def open_form(request: Request, character: str | int | None) -> Secret[SheetForm]:
    """Return the form for a character named in a command, or known to a button by its id."""
    async with db.reading(request) as server:
        state = await request.state(server)
        if isinstance(character, int):
            found = await access.playable_by_id(server, request, state.table, character)
        else:
            found = await access.to_edit(server, request, state, character)
    typed = found.sheet.typed()
    if typed.longest() > limits.FORM_BOX:
        raise Refusal(
            f"{found.name} is too long for Discord's form, which holds {limits.FORM_BOX:,} characters a box. "
            "Use /character set, or /character export and /character import."
        )
    form = SheetForm(found.sheet.rules, found.name, typed, found.id, found.version)
    return access.secret(form, request, state.table, [found])


async def reopen_form(request: Request, draft: int) -> Secret[SheetForm]:
    async with db.reading(request) as server:
        form = await drafts.fetch(server, request, draft, SheetForm)
        if form.character:
            table = await request.table(server)
            access.by_id(form.character, await access.playable(server, request, table))
        return Secret(form, [request.member])


async def save_form(request: Request, form: SheetForm) -> Secret[list[Change]]:
    async with db.changing(request) as server:
        table = await request.table(server)
        before = await access.playable_by_id(server, request, table, form.character)
        typed = replace(form.typed, level=form.typed.level.strip() or before.sheet.typed().level)
        sheet = editor.build(form.rules, typed.entries(by_line=True), replacing=before.sheet)
        after = replace(before, name=names.valid_name(form.name), sheet=sheet)
        if before.version != form.version and after != before:
            raise EditConflict(before, after)
        await changes.check_room(server, after)
        return await changes.save(server, request, table, [(before, after)])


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
