"""Erasing a member or a table, each after a confirmation."""

from bot import delivery
from bot.cards import tables as cards
from bot.cards.card import notice, with_files
from bot.cogs.characters import keep
from bot.cogs.command import command
from bot.cogs.context import Interaction, request
from bot.play.tables import erase


@command("forget")
async def forget(interaction: Interaction) -> None:
    """Erase all that this server stores about you, after asking."""
    draft = await erase.ask_to_forget(request(interaction))
    await delivery.to_invoker(interaction, cards.confirm_forget(draft))


async def confirm_forget(interaction: Interaction, draft: int) -> None:
    await erase.forget(request(interaction), draft)
    await delivery.to_invoker(
        interaction, notice("Erased. I now hold nothing about you on this server."), in_place=True
    )


@command("close")
async def close_table(interaction: Interaction) -> None:
    """Erase this table, its NPCs and its logs, after asking."""
    closing = await erase.ask_to_close(request(interaction))
    await delivery.to_invoker(interaction, cards.confirm_close(closing))


async def export_table(interaction: Interaction, table_id: int | None = None) -> None:
    secret = await erase.export_all(request(interaction), table_id)
    await delivery.to_sysadmin(
        interaction, secret.map(lambda files: with_files("The sheets and both logs.", files))
    )


async def confirm_close(interaction: Interaction, draft: int) -> None:
    table = await erase.close(request(interaction), draft)
    delivery.replace_clicked(interaction)
    await delivery.to_table(interaction, cards.closed(table, interaction.user.id))


async def cancel(interaction: Interaction, draft: int) -> None:
    await erase.cancel(request(interaction), draft)
    await keep(interaction)
