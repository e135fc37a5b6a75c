"""The SysAdmin's NPCs. The /character commands work on them too."""

from bot import delivery
from bot.cards.characters import editing as edit_cards
from bot.cards.characters import sheets
from bot.cogs.characters import ask_to_delete
from bot.cogs.command import command
from bot.cogs.context import Interaction, request
from bot.cogs.options import NpcName
from bot.play.characters import editing, lifecycle
from bot.play.tables import party
from bot.rules.entries import SheetText

_WHICH = "Which NPC"


@command("create", "name: Bandit attributes: Might 1 abilities: Strike 2 (Might)", name="The NPC's name")
async def create(
    interaction: Interaction,
    name: str,
    level: int | None = None,
    attributes: str = "",
    abilities: str = "",
    augments: str = "",
) -> None:
    """Make an NPC, which players can't see."""
    typed = SheetText.from_options(level, attributes, abilities, augments)
    made = await lifecycle.create(request(interaction), name, None, typed, npc=True)
    await delivery.to_invoker(interaction, sheets.created(made))


@command("sheet", "character: Guard", character=_WHICH)
async def sheet(interaction: Interaction, character: NpcName) -> None:
    """See an NPC's sheet."""
    npc = await party.npc_named(request(interaction), character)
    shown = await lifecycle.view(request(interaction), npc, None)
    await delivery.to_invoker(interaction, sheets.sheet(shown))


@command("set", "entries: Intellect 2 character: Guard", character=_WHICH)
async def set_entries(interaction: Interaction, entries: str, character: NpcName) -> None:
    """Change or add entries on an NPC's sheet."""
    npc = await party.npc_named(request(interaction), character)
    change = await editing.set_entries(request(interaction), entries, npc)
    await delivery.to_invoker(interaction, edit_cards.changed(change))


@command("delete", "character: Guard", character=_WHICH)
async def delete(interaction: Interaction, character: NpcName) -> None:
    """Delete an NPC, after asking."""
    await ask_to_delete(interaction, await party.npc_named(request(interaction), character))


@command("list")
async def roster(interaction: Interaction) -> None:
    """List this table's NPCs."""
    await page(interaction, 0)


async def page(interaction: Interaction, number: int) -> None:
    secret = await party.npcs(request(interaction))
    await delivery.to_sysadmin(interaction, secret.map(lambda npcs: sheets.npcs(npcs, number)), in_place=True)
