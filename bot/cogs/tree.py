"""Every command, in the order of the docs."""

from discord import app_commands

from bot.cogs import (
    amend,
    calls,
    characters,
    checks,
    contests,
    editing,
    erase,
    log,
    lookups,
    npcs,
    sheets,
    tables,
    transfer,
)
from bot.cogs.command import Command
from bot.cogs.context import BotClient


def build_tree(client: BotClient) -> app_commands.CommandTree[BotClient]:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for each in (*commands(), app_commands.ContextMenu(name="Amend roll", callback=amend.from_menu)):
        tree.add_command(each)
    return tree


def commands() -> list[Command | app_commands.Group]:
    """No command has default permissions: those would hide /gm from a SysAdmin without Manage Server."""
    character = _group(
        "character",
        "Make and change characters",
        characters.create,
        editing.set_entries,
        editing.burden,
        editing.remove,
        editing.edit,
        editing.rename,
        characters.use,
        characters.roster,
        characters.retire,
        characters.give,
        characters.delete,
        editing.undo_last,
        transfer.import_own,
        transfer.export_own,
    )
    npc = _group(
        "npc", "This table's NPCs", npcs.create, npcs.sheet, npcs.set_entries, npcs.delete, npcs.roster
    )
    gm = _group(
        "gm",
        "For this table's SysAdmins",
        checks.silent_check,
        calls.call,
        calls.start_initiative,
        contests.run_contest,
        log.show_log,
        amend.by_command,
        sheets.whole_party,
        lookups.for_party,
        transfer.import_for_table,
        transfer.export_table,
        npc,
    )
    sysadmin = _group("sysadmin", "Who runs this table", tables.add_sysadmin, tables.remove_sysadmin)
    table = _group(
        "table", "Set up a game", tables.setup, tables.show, tables.house_rules, sysadmin, erase.close_table
    )
    return [
        checks.check,
        contests.challenge,
        checks.roll,
        sheets.sheet,
        lookups.for_check,
        lookups.show_history,
        lookups.stats,
        lookups.show_help,
        lookups.rule,
        erase.forget,
        character,
        gm,
        table,
    ]


def _group(name: str, description: str, *members: Command | app_commands.Group) -> app_commands.Group:
    group = app_commands.Group(name=name, description=description)
    for member in members:
        group.add_command(member)
    return group
