"""Changing a sheet: by a few entries, or whole in a form."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.play import drafts
from bot.play.characters import access, changes
from bot.play.characters.changes import Change
from bot.play.request import Request
from bot.records.character import Character
from bot.rules import games, limits, names
from bot.rules.entries import Section, SheetText, read_entries
from bot.rules.refusal import Refusal, quote, typed_in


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
    request: Request, text: str, character: str | None, section: Section | None = None
) -> Change:
    def change(before: Character) -> Character:
        entries = read_entries(text, section)
        if not entries:
            raise Refusal("Give at least one entry, as in “Level 6, Strike 4”.")
        return replace(before, sheet=games.edit(before.sheet, entries))

    return await _edit(request, character, change)


async def remove_entry(request: Request, entry: str, character: str | None) -> Change:
    def change(before: Character) -> Character:
        missing = f"{before.name} has no {quote(entry)}. Pick one entry from the suggestions."
        with typed_in("entry"):
            label = names.pick(entry, before.sheet.listing(), missing)
        return replace(before, sheet=before.sheet.without(label))

    return await _edit(request, character, change)


async def rename(request: Request, name: str, character: str | None) -> Change:
    return await _edit(request, character, lambda before: replace(before, name=names.valid_name(name)))


async def blank_form(request: Request, name: str, rules: games.Rules | None) -> SheetForm:
    async with request.reading() as server:
        table = await request.table(server)
        sheet = games.BLANK[rules or table.rules]
        character = changes.new_character(request, table, names.valid_name(name), sheet, npc=False)
        await changes.check_room(server, character)
    return SheetForm(sheet.rules, character.name, sheet.typed())


async def open_form(request: Request, character: str | int | None) -> SheetForm:
    """The form for a character named in a command, or known to a button by its id."""
    async with request.reading() as server:
        state = await request.state(server)
        if isinstance(character, int):
            found = access.by_id(character, await access.playable(server, request, state.table))
        else:
            found = await access.to_edit(server, request, state, character)
    typed = found.sheet.typed()
    if typed.longest() > limits.FORM_BOX:
        raise Refusal(
            f"{found.name} is too long for Discord's form, which holds {limits.FORM_BOX:,} characters a box. "
            "Use /character set, or /character export and /character import."
        )
    return SheetForm(found.sheet.rules, found.name, typed, found.id, found.version)


async def reopen_form(request: Request, draft: int) -> SheetForm:
    async with request.reading() as server:
        typing = await drafts.fetch(server, request, draft, SheetForm)
        if typing.character:
            table = await request.table(server)
            access.by_id(typing.character, await access.playable(server, request, table))
        return typing


async def save_form(request: Request, typing: SheetForm) -> Change:
    async with request.writing() as server:
        table = await request.table(server)
        before = access.by_id(typing.character, await access.playable(server, request, table))
        typed = replace(typing.typed, level=typing.typed.level.strip() or before.sheet.typed().level)
        sheet = games.build(typing.rules, typed.entries(by_line=True), replacing=before.sheet)
        after = replace(before, name=names.valid_name(typing.name), sheet=sheet)
        if before.version != typing.version and after != before:
            raise EditConflict(before, after)
        await changes.check_room(server, after)
        return await changes.save(server, request, before, after)


async def _edit(request: Request, character: str | None, change: Callable[[Character], Character]) -> Change:
    async with request.writing() as server:
        before = await access.to_edit(server, request, await request.state(server), character)
        after = change(before)
        if after.name != before.name:
            await changes.check_room(server, after)
        return await changes.save(server, request, before, after)
