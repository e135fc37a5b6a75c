"""/character create, use, list, retire, give and delete."""

from bot.cards.card import notice
from bot.cards.characters import editing as edit_cards
from bot.cards.characters import form, lists, sheets
from bot.cards.characters.editing import Delete
from bot.cards.text import bold, prose
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    CharacterName,
    Member,
    NotesChoice,
    RuleSet,
    UsableName,
)
from bot.interactions.routes import handles
from bot.play.characters import forms, lifecycle
from bot.rules.sheets.sheet_text import SheetText


class CharacterLifecycle(Cog):
    @command(
        "create",
        "name: Mira level: 3 attributes: Might 2, Luck -1 abilities: Strike 3 (Might)",
        rules="Which game it is for (this table's, unless you say)",
    )
    async def create(
        self,
        ctx: Context,
        name: str,
        level: int | None = None,
        attributes: str = "",
        abilities: str = "",
        augments: str = "",
        actions: str = "",
        rules: RuleSet | None = None,
    ) -> None:
        """Make a character. With a name alone, a form opens."""
        typed = SheetText.from_options(level, attributes, abilities, augments, actions)
        if typed == SheetText():
            await ctx.open_form(form.form(await forms.blank(ctx.request, name, rules)))
        else:
            await ctx.to_invoker(
                (await lifecycle.create(ctx.request, name, rules, typed)).map(sheets.created)
            )

    @command(
        "use",
        "character: Jerra",
        character="Which of yours to play here. A SysAdmin can bring back a retired one",
        companion="Bring it into the party beside your active character",
    )
    async def use(self, ctx: Context, character: UsableName, companion: bool = False) -> None:
        """Choose your active character at this table."""
        await ctx.to_invoker(
            sheets.now_active(await lifecycle.use(ctx.request, character, as_companion=companion))
        )

    @command("list")
    async def roster(self, ctx: Context) -> None:
        """List your characters on this server."""
        await ctx.to_invoker(lists.roster(await lifecycle.roster(ctx.request)))

    @command("retire")
    async def retire(self, ctx: Context, character: CharacterName | None = None) -> None:
        """Take a character out of this table's party. Its sheet stays."""
        retired = await lifecycle.retire(ctx.request, character)
        await ctx.to_invoker(
            notice(
                bold(retired.name),
                *prose(" has left the party. `/character use` brings it back, for its owner or a SysAdmin."),
            )
        )

    @command(
        "give",
        "character: Jerra member: @Ben",
        character="The character or NPC to hand over",
        member="Its new owner",
        notes="What becomes of its notes (you are asked, if an NPC has any)",
    )
    async def give(
        self, ctx: Context, character: CharacterName, member: Member, notes: NotesChoice | None = None
    ) -> None:
        """Hand a character, or a pregenerated one, to a member."""
        await lifecycle.give(ctx.request, character, member, notes)

    @command("delete", "character: Jerra", character="The character to delete")
    async def delete(self, ctx: Context, character: CharacterName) -> None:
        """Delete a character, after asking."""
        await ctx.to_invoker(
            (await lifecycle.to_delete(ctx.request, character)).map(edit_cards.confirm_delete)
        )

    @handles(Delete)
    async def confirm_delete(self, ctx: Context, action: Delete) -> None:
        change = await lifecycle.delete(ctx.request, action.character)
        await ctx.to_invoker(change.map(edit_cards.changed), in_place=True)
