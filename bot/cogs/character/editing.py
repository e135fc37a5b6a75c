"""/character set, burden, remove, edit, rename, portrait and undo."""

import asyncio

from bot.cards.characters import editing as cards
from bot.cards.characters import form
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    SEVERAL,
    CharacterName,
    CharacterNames,
    EntryName,
    UndoableName,
)
from bot.play.characters import editing, forms, undo


class CharacterEditing(Cog):
    @command("set", "entries: Level 6, Strike 4", character=SEVERAL)
    async def set_entries(self, ctx: Context, entries: str, character: CharacterNames | None = None) -> None:
        """Change or add entries on a sheet."""
        await ctx.to_invoker((await editing.set_entries(ctx.request, entries, character)).map(cards.changed))

    @command(
        "burden",
        "entries: Wounded 2, Heavy pack 1",
        entries="As in: Wounded 2, Heavy pack 1. A 0 clears one",
        character=SEVERAL,
    )
    async def burden(self, ctx: Context, entries: str, character: CharacterNames | None = None) -> None:
        """LIMITLESS: set the burdens that add to every Difficulty."""
        change = await editing.set_entries(ctx.request, entries, character, hint="burden")
        await ctx.to_invoker(change.map(cards.changed))

    @command(
        "remove",
        "entry: Dueling",
        entry="The Ability, Augment, Action, Attribute, Stat, burden or note to remove",
    )
    async def remove(self, ctx: Context, entry: EntryName, character: CharacterName | None = None) -> None:
        """Remove one entry from a sheet."""
        await ctx.to_invoker((await editing.remove_entry(ctx.request, entry, character)).map(cards.changed))

    @command("edit")
    async def edit(self, ctx: Context, character: CharacterName | None = None) -> None:
        """Open the whole sheet in a form."""
        await ctx.open_form((await forms.open_for(ctx.request, character)).map(form.form))

    @command("rename", "name: Jerra the Bold", name="The new name")
    async def rename(self, ctx: Context, name: str, character: CharacterName | None = None) -> None:
        """Rename a character."""
        await ctx.to_invoker((await editing.rename(ctx.request, name, character)).map(cards.changed))

    @command("portrait", "link: none", link="The https link of a picture, or: none")
    async def portrait(self, ctx: Context, link: str, character: CharacterName | None = None) -> None:
        """Put a picture on a sheet and its rolls."""
        await ctx.to_invoker((await editing.set_portrait(ctx.request, link, character)).map(cards.portrait))

    @command("undo", character="Whose last change to undo (your last change, unless you say)")
    async def undo_last(self, ctx: Context, character: UndoableName | None = None) -> None:
        """Reverse the last change, import or deletion."""
        async with ctx.long_work("undo"):  # it may be of an import
            undone = await undo.undo(ctx.request, character)
            await ctx.to_invoker(await asyncio.to_thread(undone.map, cards.undone))
