"""A sheet's form: opening it from a button, saving it, and its questions."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.characters import editing, sheets
from bot.cards.characters import form as cards
from bot.cards.characters.form import AnswerForm, EditSheet, ReopenForm, SaveSheet
from bot.interactions.cog import Cog
from bot.interactions.context import Context
from bot.interactions.routes import handles
from bot.play import drafts
from bot.play.characters import forms, lifecycle
from bot.play.characters.forms import EditConflict, SheetForm
from bot.play.secret import Secret
from bot.rules import games
from bot.rules.refusal import MOST_CHOICES, Ambiguity, Refusal
from bot.rules.sheets.sheet_text import SheetText


class SheetForms(Cog):
    @handles(EditSheet)
    async def open_form(self, ctx: Context, action: EditSheet) -> None:
        await ctx.open_form((await forms.open_for(ctx.request, action.character)).map(cards.form))

    @handles(ReopenForm)
    async def reopen_form(self, ctx: Context, action: ReopenForm) -> None:
        await ctx.open_form((await forms.reopen(ctx.request, action.draft)).map(cards.form))

    @handles(SaveSheet)
    async def save_form(self, ctx: Context, action: SaveSheet) -> None:
        fields = ctx.filled
        name, rules = fields.pop("name"), list(games.TITLES)[action.rules]
        form = SheetForm(rules, name, SheetText(**fields), action.character, action.version)
        await ctx.to_invoker(await _save(ctx, form))

    @handles(AnswerForm)
    async def answer(self, ctx: Context, action: AnswerForm) -> None:
        form = await forms.answered(ctx.request, action.draft, action.index)
        await ctx.to_invoker(await _save(ctx, form), in_place=True)


async def _save(ctx: Context, form: SheetForm) -> Card | Secret[Card]:
    """Save a form or, if it can't be, keep what was typed for an answer or another try."""
    try:
        if form.character:
            return (await forms.save(ctx.request, form)).map(editing.changed)
        made = await lifecycle.create(ctx.request, form.name, form.rules, form.typed, by_line=True)
        return made.map(sheets.created)
    except EditConflict as conflict:
        draft = await drafts.keep(ctx.request, replace(form, version=conflict.now.version))
        return cards.edit_conflict(conflict, draft)
    except Refusal as refusal:
        if isinstance(refusal, Ambiguity) and refusal.choices and hasattr(form.typed, refusal.option):
            choices = refusal.choices[: MOST_CHOICES - 1]
            answers = tuple(replace(form.typed, **{refusal.option: each.value}) for each in choices)
            return cards.question(
                refusal, choices, await drafts.keep(ctx.request, replace(form, answers=answers))
            )
        return cards.mistake(refusal, await drafts.keep(ctx.request, form))
