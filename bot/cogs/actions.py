"""Every button, menu and form. Each holds only ids and reloads its state, so it outlives a restart."""

import re
from typing import Any, Self

import discord
from discord import ui

from bot.cards.card import Action
from bot.cogs import (
    amend,
    calls,
    characters,
    command,
    contests,
    editing,
    erase,
    log,
    lookups,
    npcs,
    sheets,
    transfer,
)
from bot.cogs.context import Interaction
from bot.cogs.guard import serve
from bot.delivery.controls import ID_PATTERN, target_of
from bot.rules.refusal import Refusal

HANDLERS: dict[Action, command.Handler] = {
    Action.CHOOSE: command.choose,
    Action.SHEET_PAGE: sheets.sheet_page,
    Action.SHEET_ROLL: sheets.roll_from_sheet,
    Action.SHEET_EDIT: editing.open_form,
    Action.SHEET_RETRY: editing.reopen_form,
    Action.SHEET_SAVE: editing.save_form,
    Action.DELETE: characters.confirm_delete,
    Action.KEEP: characters.keep,
    Action.NPC_PAGE: npcs.page,
    Action.PARTY_PAGE: sheets.party_page,
    Action.IMPORT: transfer.confirm,
    Action.IMPORT_PAGE: transfer.page,
    Action.IMPORT_CANCEL: transfer.cancel,
    Action.CONTEST_ANSWER: contests.answer,
    Action.CONTEST_TYPE: contests.type_answer,
    Action.CONTEST_OFF: contests.call_off,
    Action.CALL_ANSWER: calls.answer,
    Action.CALL_REST: calls.roll_the_rest,
    Action.CALL_CLOSE: calls.close,
    Action.CALL_PAGE: calls.page,
    Action.NEXT_TURN: calls.next_turn,
    Action.BENCH: calls.npc_picker,
    Action.ADD_NPCS: calls.add_npcs,
    Action.LOG_PAGE: log.page,
    Action.LOG_OPEN: log.open_entry,
    Action.TELL: log.open_tell,
    Action.TELL_SEND: log.tell,
    Action.REVEAL: log.reveal,
    Action.REVEAL_IN: log.reveal,
    Action.EXPORT_DELETED: erase.export_table,
    Action.AMEND: amend.from_card,
    Action.AMEND_SAVE: amend.save,
    Action.HISTORY_PAGE: lookups.history_page,
    Action.FORGET: erase.confirm_forget,
    Action.CLOSE_TABLE: erase.confirm_close,
    Action.EXPORT_TABLE: erase.export_table,
    Action.ERASE_CANCEL: erase.cancel,
}


class Control(ui.DynamicItem[ui.Item[Any]], template=ID_PATTERN):
    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction[Any], item: ui.Item[Any], _match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await act(interaction)


async def act(interaction: Interaction) -> None:
    """Forms come here straight from the gateway, since discord.py forgets an open one at a restart."""
    data: Any = interaction.data
    target = target_of(data["custom_id"])

    async def work() -> None:
        if target is None:
            raise Refusal("That button is from another version of me. Run its command again.")
        await HANDLERS[target.action](interaction, *target.ids)

    await serve(interaction, work, guild=target.ids[0] if target and target.ids else None)
