"""The docs are current, and every command that they or the bot's own help show really runs."""

import json
import re
from pathlib import Path

import pytest
from discord import AppCommandOptionType

from bot.files.sheets import readings_of
from docs import make_commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = [*PAGES, ROOT / "bot/cards/help.py", ROOT / "bot/cards/topics.py"]
COMMANDS = {command.qualified_name: command for command in make_commands.every_command()}
SHOWN = {
    " ".join(each.split())
    for path in SOURCES
    for each in re.findall(r"`/([a-z][^`/]*)`", path.read_text("utf-8"))
}
EXAMPLES = sorted(SHOWN - {*COMMANDS, "gm", "character"})


def as_typed(example, table):
    """A command and its options. Words before any option's name fill the first, as they do in Discord."""
    name = max((name for name in COMMANDS if example.startswith(f"{name} ")), key=len)
    parameters = {each.display_name: each for each in COMMANDS[name].parameters}
    first, *named = re.split(rf" ({'|'.join(parameters)}): ", example.removeprefix(name))
    texts = dict(zip(named[::2], named[1::2], strict=True)) | (
        {next(iter(parameters)): first.strip()} if first else {}
    )
    read = {
        AppCommandOptionType.string: lambda text: text.replace("Guard", "Gorbag"),
        AppCommandOptionType.integer: int,
        AppCommandOptionType.boolean: {"True": True, "False": False}.__getitem__,
        AppCommandOptionType.user: lambda text: getattr(table, text[1:].lower()),
        AppCommandOptionType.attachment: lambda text: (
            text,
            (ROOT / "docs/examples/the-system.csv").read_bytes(),
        ),
    }

    def value(option, text):
        choices = {choice.name: choice.value for choice in option.choices}
        return choices[text] if choices else read[option.type](text)

    return name, {option: value(parameters[option], text) for option, text in texts.items()}


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.long
async def test_an_example_runs_in_one_game_or_the_other(table, example):
    other = table.guild.create_text_channel("limitless")
    await table.sam.at(other).run("table setup", scope="channel", rules="limitless")
    await table.ann.at(other).run(
        "character create", name="Wren", attributes="Agi 9, End 9, Dex 9, Wis 9, Str 9"
    )
    await table.ann.run("character set", entries="Keen Edge +1 (Strike), Action Feint adv (Dueling)")
    await table.ben.run("character set", entries="Evasion 9")
    for channel, foe, number in (
        (table.channel, "Bandit", "Evasion 9"),
        (other, "Swordsman", "Difficulty 5"),
    ):
        if f"vs {foe.lower()}" in example:
            sam = table.sam.at(channel)
            await sam.run("gm npc create", name=foe, attributes=number)
            await sam.pick(await sam.run("gm initiative", what="agility"), foe)
    if "npcs: Bandit" in example:
        await table.sam.run("gm npc create", name="Bandit", attributes="Evasion 9")
    name, options = as_typed(example, table)
    as_sysadmin = name.startswith(("gm", "table", "save")) or options.get("character") in (
        "Gorbag",
        "Stephan",
    )
    for channel in (table.channel, other):
        answer = await (table.sam if as_sysadmin else table.ann).at(channel).run(name, **options)
        if not answer.text.startswith(("⚠️", "❓")):
            return
    pytest.fail(answer.text)


def test_the_command_reference_is_current():
    assert make_commands.PAGE.read_text("utf-8") == make_commands.page(), "run python -m docs.make_commands"


def test_the_json_shown_imports():
    (shown,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs/sheet-files.md").read_text("utf-8"), re.DOTALL)
    assert len(readings_of(shown.encode(), "system")[0].sheets) == len(json.loads(shown)["characters"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


async def test_the_commands_fit_discords_limits(fresh):
    def size(node):
        own = sum(len(str(node.get(part, ""))) for part in ("name", "description", "value"))
        assert len(node.get("description", "")) <= 100
        assert not node.get("description", "").endswith("…")
        return own + sum(map(size, [*node.get("options", []), *node.get("choices", [])]))

    tree = fresh.env.bot.tree
    assert max(size(command.to_dict(tree)) for command in tree.get_commands()) <= 8000
