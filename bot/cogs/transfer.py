"""Sheets in and out."""

import discord

from bot import delivery
from bot.cards import tables as table_cards
from bot.cards.card import with_files
from bot.cards.characters import editing as cards
from bot.cogs.characters import keep
from bot.cogs.command import command
from bot.cogs.context import Interaction, request
from bot.cogs.options import CharacterName, FormatChoice
from bot.files.sheets import check_size
from bot.play.characters import transfer
from bot.play.tables import erase, settings


@command("import", "file: party.csv")
async def import_own(interaction: Interaction, file: discord.Attachment) -> None:
    """Import one character or several from a file, after a preview."""
    await _preview(interaction, file, for_table=False)


@command("import", "file: party.csv")
async def import_for_table(interaction: Interaction, file: discord.Attachment) -> None:
    """Import NPCs or pregenerated characters from a file, after a preview."""
    await _preview(interaction, file, for_table=True)


@command("export", "format: CSV")
async def export_own(
    interaction: Interaction, character: CharacterName | None = None, format_: FormatChoice = "json"
) -> None:
    """Get a character's sheet as a file."""
    files = await transfer.export(request(interaction), character, format_)
    await delivery.to_invoker(interaction, with_files("/character import reads this, on any server.", files))


@command("export")
async def export_table(interaction: Interaction, format_: FormatChoice = "json") -> None:
    """Get every sheet at this table as a file, NPCs included."""
    deleted = await erase.deleted_tables(request(interaction))
    for table in deleted:
        await delivery.to_invoker(interaction, table_cards.deleted(table))
    if deleted and not request(interaction).is_sysadmin(await settings.here(request(interaction))):
        return
    secret = await transfer.export_table(request(interaction), format_)
    words = "The party and the NPCs. /gm import reads this, on any server."
    await delivery.to_sysadmin(interaction, secret.map(lambda files: with_files(words, files)))


async def page(interaction: Interaction, draft: int, number: int) -> None:
    shown = await transfer.preview_again(request(interaction), draft)
    await delivery.to_invoker(interaction, cards.preview(shown, number), in_place=True)


async def confirm(interaction: Interaction, draft: int) -> None:
    done = await transfer.carry_out(request(interaction), draft)
    await delivery.to_invoker(interaction, cards.imported(done), in_place=True)


async def cancel(interaction: Interaction, draft: int) -> None:
    await transfer.cancel(request(interaction), draft)
    await keep(interaction)


async def _preview(interaction: Interaction, file: discord.Attachment, *, for_table: bool) -> None:
    check_size(file.size)
    shown = await transfer.preview(request(interaction), await file.read(), for_table=for_table)
    await delivery.to_invoker(interaction, cards.preview(shown))
