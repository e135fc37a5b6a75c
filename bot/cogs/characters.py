"""Making, choosing and parting with characters."""

from bot import delivery
from bot.cards import refusals
from bot.cards.card import notice
from bot.cards.characters import editing as edit_cards
from bot.cards.characters import sheets
from bot.cards.text import bold
from bot.cogs.command import command
from bot.cogs.context import Interaction, request
from bot.cogs.options import CharacterName, Member, OwnName, RuleSet
from bot.play.characters import editing, lifecycle
from bot.rules.entries import SheetText


@command(
    "create",
    "name: Mira level: 3 attributes: Might 2, Luck -1 abilities: Strike 3 (Might)",
    rules="Which game it is for (this table's, unless you say)",
)
async def create(
    interaction: Interaction,
    name: str,
    level: int | None = None,
    attributes: str = "",
    abilities: str = "",
    augments: str = "",
    rules: RuleSet | None = None,
) -> None:
    """Make a character. With a name alone, a form opens."""
    typed = SheetText.from_options(level, attributes, abilities, augments)
    if typed == SheetText():
        typing = await editing.blank_form(request(interaction), name, rules)
        await delivery.ask(interaction, edit_cards.form(typing))
    else:
        made = await lifecycle.create(request(interaction), name, rules, typed)
        await delivery.to_invoker(interaction, sheets.created(made))


@command("use", "character: Jerra", character="Which of yours to play here")
async def use(interaction: Interaction, character: OwnName) -> None:
    """Choose your active character at this table."""
    chosen = await lifecycle.use(request(interaction), character)
    await delivery.to_invoker(interaction, sheets.now_active(chosen))


@command("list")
async def roster(interaction: Interaction) -> None:
    """List your characters on this server."""
    await delivery.to_invoker(interaction, sheets.roster(await lifecycle.roster(request(interaction))))


@command("retire")
async def retire(interaction: Interaction, character: CharacterName | None = None) -> None:
    """Take a character out of this table's party. Its sheet stays."""
    retired = await lifecycle.retire(request(interaction), character)
    await delivery.to_invoker(
        interaction, notice(bold(retired.name), " has left the party. /character use rejoins it.")
    )


@command(
    "give",
    "character: Jerra member: @Ben",
    character="The character or NPC to hand over",
    member="Its new owner",
)
async def give(interaction: Interaction, character: CharacterName, member: Member) -> None:
    """Hand a character, or a pregenerated one, to a member."""
    given = await lifecycle.give(request(interaction), character, member)
    await delivery.to_table(interaction, edit_cards.given(given))


@command("delete", "character: Jerra", character="The character to delete")
async def delete(interaction: Interaction, character: CharacterName) -> None:
    """Delete a character, after asking."""
    await ask_to_delete(interaction, character)


async def ask_to_delete(interaction: Interaction, character: str) -> None:
    doomed = await lifecycle.to_delete(request(interaction), character)
    await delivery.to_invoker(interaction, edit_cards.confirm_delete(doomed))


async def confirm_delete(interaction: Interaction, character: int) -> None:
    change = await lifecycle.delete(request(interaction), character)
    await delivery.to_invoker(interaction, edit_cards.changed(change), in_place=True)


async def keep(interaction: Interaction) -> None:
    await delivery.to_invoker(interaction, refusals.CANCELLED, in_place=True)
