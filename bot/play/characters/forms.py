"""Making or changing a whole sheet in a form."""

from dataclasses import dataclass, replace

from bot.play import db, drafts
from bot.play.characters import access, changes
from bot.play.characters.changes import Change
from bot.play.request import Request
from bot.play.secret import Secret
from bot.records.character import Character
from bot.rules import games, limits
from bot.rules.refusal import Refusal
from bot.rules.sheets import editor
from bot.rules.sheets.scores import is_level
from bot.rules.sheets.sheet_text import SheetText
from bot.rules.text import names


@dataclass(frozen=True)
class SheetForm(drafts.Draft):
    """What a sheet's form holds. `character` and `version` say what it was opened on; 0 is a new one."""

    rules: games.Rules
    name: str
    typed: SheetText
    character: int = 0
    version: int = 0
    answers: tuple[SheetText, ...] = ()  # to a question about it: all that it would hold after each


class EditConflict(Refusal):
    """The sheet changed while its form was open."""

    def __init__(self, now: Character, yours: Character) -> None:
        super().__init__(f"{now.name} was changed while the form was open, so yours is not saved.")
        self.now = now
        self.yours = yours


async def blank(request: Request, name: str = "", rules: games.Rules | None = None) -> SheetForm:
    """Return a new character's form. Its boxes are empty, so that their examples show."""
    async with db.reading(request) as server:
        table = await request.table(server)
        rules = rules or table.rules
        if name:
            name = names.valid_name(name)
            await changes.check_room(
                server, changes.new_character(request, table, name, games.BLANK[rules], npc=False)
            )
    return SheetForm(rules, name, SheetText())


async def open_for(request: Request, character: str | int | None) -> Secret[SheetForm]:
    """Return the form for a character named in a command, or known to a button by its id."""
    async with db.reading(request) as server:
        state = await request.state(server)
        if isinstance(character, int):
            found = await access.playable_by_id(server, request, state.table, character)
        else:
            found = await access.to_edit(server, request, state, character)
    typed = found.sheet.typed()
    if typed.for_a_form().longest() > limits.FORM_BOX:
        raise Refusal(
            f"{found.name} is too long for Discord's form, which holds {limits.FORM_BOX:,} characters a box. "
            "Use /character set, or /character export and /character import."
        )
    form = SheetForm(found.sheet.rules, found.name, typed, found.id, found.version)
    return access.secret(form, request, state.table, [found])


async def reopen(request: Request, draft: int) -> Secret[SheetForm]:
    async with db.reading(request) as server:
        form = await drafts.fetch(server, request, draft, SheetForm)
        if form.character:
            table = await request.table(server)
            access.by_id(form.character, await access.playable(server, request, table))
        return Secret(form, [request.member])


async def answered(request: Request, draft: int, index: int) -> SheetForm:
    form = await drafts.take(request, draft, SheetForm)
    return replace(form, typed=form.answers[index], answers=())


async def save(request: Request, form: SheetForm) -> Secret[list[Change]]:
    async with db.changing(request) as server:
        table = await request.table(server)
        before = await access.playable_by_id(server, request, table, form.character)
        entries = form.typed.entries(by_line=True, score=games.GAMES[form.rules].score)
        if not any(map(is_level, entries)):
            entries = [*SheetText(level=before.sheet.typed().level).entries(), *entries]
        sheet = editor.build(form.rules, entries, replacing=before.sheet)
        after = replace(before, name=names.valid_name(form.name), sheet=sheet)
        if before.version != form.version and after != before:
            raise EditConflict(before, after)
        await changes.check_room(server, after)
        return await changes.save(server, request, table, [(before, after)])
