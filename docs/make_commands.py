"""Write commands.md from the command tree and the limits: `python -m docs.make_commands`."""

from pathlib import Path

from discord import app_commands

from bot.cogs import all_cogs
from bot.rules import limits

PAGE = Path(__file__).with_name("commands.md")

INTRODUCTION = """# Commands

<!-- Made by `python -m docs.make_commands`. Change the commands, not this page. -->

Options in [brackets] can be left out. `what` is a [check line](check-lines.md).
There is also one message command, **Amend roll**, under Apps in a roll's menu.
"""
LIMITS = f"""## Limits

Input past a limit is refused at once. Below them, long output is paged and never cut.

| What | Limit |
|---|---|
| A name | {limits.NAME} characters |
| A note or prompt | {limits.NOTE} characters |
| A check line or free roll | {limits.LINE} characters |
| A Tell; a sheet's notes | {limits.TELLING:,} characters; {limits.SHEET_NOTES:,} characters |
| A member's saved lines; a portrait's link | {limits.SAVED_LINES}; {limits.LINK} characters |
| A call's deadline | {limits.DEADLINE_MINUTES} minutes to {limits.DEADLINE_DAYS} days |
| Attributes or Stats on a sheet | {limits.ATTRIBUTES} |
| Abilities; Augments | {limits.ABILITIES}; {limits.AUGMENTS} |
| Conditions or burdens; their rounds | {limits.CONDITIONS}; {limits.ROUNDS} |
| Counters on a sheet; their values | {limits.COUNTERS}; 0 to {limits.COUNT:,} |
| Effects and costs in a line; their text on a sheet | {limits.EFFECTS}; {limits.EFFECT} characters |
| Targets of one roll | {limits.TARGETS} |
| A member's companions at a table | {limits.COMPANIONS} |
| Luck, and net Advantage | ±{limits.EXTRA_DICE} |
| Other numbers | ±{limits.NUMBER}. Level starts at 1; Ranks, Stats, burdens, Evasion and Difficulty at 0 |
| A member's characters on a server | {limits.CHARACTERS} |
| A table's NPCs; its SysAdmins | {limits.NPCS}; {limits.SYSADMINS} |
| Characters in a call or fight; its approaches | {limits.CALLED}; {limits.APPROACHES} |
| A file to import | {limits.FILE_BYTES >> 20} MB, and {limits.FILE_CHARACTERS} sheets |
| Free dice | {limits.FREE_DICE} dice of up to {limits.SIDES:,} sides |
| Their terms; their levels of brackets | {limits.TERMS}; {limits.BRACKETS} |
| Repeats of free dice; their total | {limits.REPEATS};  {limits.FREE_TOTAL:,} |
| One member's commands and clicks | 60 in 10 seconds, unless the host changes `flood_limit` |
"""


def every_command():
    for cog in all_cogs():
        yield from (each for each in cog(None).walk_app_commands() if isinstance(each, app_commands.Command))


def section(command):
    usage = [each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters]
    lines = [f"### {' '.join([f'/{command.qualified_name}', *usage])}", "", command.description, ""]
    for option in command.parameters:
        choices = f": {' · '.join(choice.name for choice in option.choices)}" if option.choices else ""
        lines.append(f"- `{option.display_name}`: {option.description}{choices}")
    if example := command.extras["example"]:
        lines += ["", f"Example: `/{command.qualified_name} {example}`"]
    return "\n".join(lines).strip() + "\n"


def page():
    headings = {None: "Playing", "character": "Characters", "gm": "For the SysAdmin", "table": "Tables"}
    parts = [INTRODUCTION]
    for group, heading in headings.items():
        members = [each for each in every_command() if (each.root_parent and each.root_parent.name) == group]
        parts += [f"## {heading}\n", *map(section, members)]
    return "\n".join([*parts, LIMITS])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
