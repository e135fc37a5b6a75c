"""Changing sheets."""

from dataclasses import replace

from bot import delivery
from bot.cards.characters import editing as cards
from bot.cards.characters import sheets
from bot.cogs.command import command
from bot.cogs.context import Interaction, filled, request
from bot.cogs.options import CharacterName, EntryName, UndoableName
from bot.play import drafts
from bot.play.characters import editing, lifecycle, undo
from bot.play.characters.editing import EditConflict, SheetForm
from bot.rules import games
from bot.rules.entries import SheetText
from bot.rules.refusal import Refusal


@command("set", "entries: Level 6, Strike 4")
async def set_entries(interaction: Interaction, entries: str, character: CharacterName | None = None) -> None:
    """Change or add entries on a sheet."""
    change = await editing.set_entries(request(interaction), entries, character)
    await delivery.to_invoker(interaction, cards.changed(change))


@command(
    "burden", "entries: Wounded 2, Heavy pack 1", entries="As in: Wounded 2, Heavy pack 1. A 0 clears one"
)
async def burden(interaction: Interaction, entries: str, character: CharacterName | None = None) -> None:
    """LIMITLESS: set the burdens that add to every Difficulty."""
    change = await editing.set_entries(request(interaction), entries, character, "burdens")
    await delivery.to_invoker(interaction, cards.changed(change))


@command("remove", "entry: Dueling", entry="The Ability, Augment, Attribute, Stat or burden to remove")
async def remove(interaction: Interaction, entry: EntryName, character: CharacterName | None = None) -> None:
    """Remove one entry from a sheet."""
    change = await editing.remove_entry(request(interaction), entry, character)
    await delivery.to_invoker(interaction, cards.changed(change))


@command("rename", "name: Jerra the Bold", name="The new name")
async def rename(interaction: Interaction, name: str, character: CharacterName | None = None) -> None:
    """Rename a character."""
    change = await editing.rename(request(interaction), name, character)
    await delivery.to_invoker(interaction, cards.changed(change))


@command("undo", character="Whose last change to undo (your last change, unless you say)")
async def undo_last(interaction: Interaction, character: UndoableName | None = None) -> None:
    """Reverse the last change, import or deletion."""
    await delivery.to_invoker(interaction, cards.undone(await undo.undo(request(interaction), character)))


@command("edit")
async def edit(interaction: Interaction, character: CharacterName | None = None) -> None:
    """Open the whole sheet in a form."""
    await open_form(interaction, character)


async def open_form(interaction: Interaction, character: str | int | None) -> None:
    await delivery.ask(interaction, cards.form(await editing.open_form(request(interaction), character)))


async def reopen_form(interaction: Interaction, draft: int) -> None:
    await delivery.ask(interaction, cards.form(await editing.reopen_form(request(interaction), draft)))


async def save_form(interaction: Interaction, rules: int, character: int, version: int) -> None:
    asked, fields = request(interaction), filled(interaction)
    name = fields.pop("name")
    typing = SheetForm(list(games.TITLES)[rules], name, SheetText(**fields), character, version)
    try:
        if character:
            card = cards.changed(await editing.save_form(asked, typing))
        else:
            card = sheets.created(
                await lifecycle.create(asked, name, typing.rules, typing.typed, by_line=True)
            )
    except EditConflict as refusal:
        card = cards.edit_conflict(
            refusal, await drafts.keep(asked, replace(typing, version=refusal.now.version))
        )
    except Refusal as refusal:
        card = cards.mistake(refusal, await drafts.keep(asked, typing))
    await delivery.to_invoker(interaction, card)
