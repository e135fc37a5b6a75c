"""What is played: each command of the tree with its example, and what it takes to reach every control."""

import re

from discord import AppCommandOptionType

from benchmarks import data
from benchmarks.stopwatch import GUILD, LIMITLESS
from bot.rules import limits
from docs.make_commands import every_command
from tests.gateway.payloads import channel

SYSADMIN, PLAYER, RIVAL, SPARE = 0, 1, 2, 5
LAST = ["character retire", "character give", "character delete", "gm import", "forget", "table close"]
KEYSTROKES = ("", "s", "str")
LINES = ("strike v", "strike vs ", "strike vs g", "strike adv vs 12 wi")
ELSEWHERE = channel(GUILD) | {"id": str(GUILD + 2), "guild_id": str(GUILD)}


async def play(table):
    commands = {each.qualified_name: each for each in every_command()}
    await play_limitless(table, commands)
    table.guild, table.suffix, table.pressed = GUILD, "", {"fight_end"}
    for name in sorted(commands, key=lambda name: LAST.index(name) if name in LAST else -1):
        seat = SYSADMIN if name.startswith(("gm", "table")) else SPARE if name in LAST[:2] else PLAYER
        await table.calibrate()
        await suggest(table, commands[name], seat)
        table.pressed -= {"import", "import_without"}
        options = example(table, commands[name])
        if name in BEFORE:
            await BEFORE[name](table, options)
        await table.run(seat, name, **{each: options[each] for each in options if each != "format"})
        if any(each.display_name == "format" for each in commands[name].parameters):
            await table.run(seat, name, "format", **options | {"format": "json"})
        await after(table, name, seat)


async def suggest(table, command, seat):
    name = command.qualified_name
    for option in (each.display_name for each in command.parameters if each.autocomplete):
        for typed in KEYSTROKES + LINES * (option == "what"):
            keystroke = table.command(seat, name, focused=option, **{option: typed})
            await table.time(f"suggesting /{name} {option}: “{typed}”", keystroke)


def example(table, command):
    """A command's example as its options, made as large as the table is."""
    name, size, rival = command.qualified_name, table.size, data.player(GUILD, RIVAL)
    parameters = {each.display_name: each for each in command.parameters}
    _, *parts = re.split(rf"(?:^| )({'|'.join(parameters) or 'none'}): ", command.extras["example"])
    read = {
        AppCommandOptionType.string: str,
        AppCommandOptionType.integer: int,
        AppCommandOptionType.boolean: lambda text: text == "True",
        AppCommandOptionType.user: lambda _: rival,
        AppCommandOptionType.attachment: lambda _: roster(size, is_npcs=name == "gm import"),
    }
    changes = {
        "check": {"what": "strike vs stephan then 1d8"},
        "gm initiative": {"npcs": f"Guard x{size.combatants - size.players - 2}"},
        "gm npc delete": {"character": "Bandit"},
        "table setup": {"rules": "system", "scope": "server"},
        "character give": {"character": "Brom"},
        "character retire": {"character": "Brom"},
    }
    return {
        option: {each.name: each.value for each in parameters[option].choices}.get(text)
        or read[parameters[option].type](text)
        for option, text in zip(parts[::2], parts[1::2], strict=True)
    } | changes.get(name, {})


def roster(size, *, is_npcs):
    """A file that changes every NPC, with as many Abilities as the limit on a file allows."""
    names = [data.word(-number) + "orc" for number in range(1, size.npcs - 1 if is_npcs else 5)]
    abilities = data.abilities(min(size.abilities, 180))
    heading, extra = ("", "") if is_npcs else (",Faith", ",1")
    rows = (f'{name},"{abilities}"{extra}' for name in names)
    return "\n".join([f"Name,Abilities{heading}", *rows]).encode()


def cancelling(seat, name):
    async def cancel(table, options):
        await table.only(seat, name, **options)
        await table.press("Cancel", seat)

    return cancel


async def decline(table, options):
    await table.only(PLAYER, "contest", **options)
    await table.press("Decline", RIVAL)


BEFORE = {
    "contest": decline,
    **{name: cancelling(PLAYER, name) for name in ("character import", "character delete", "forget")},
}


async def after(table, name, seat):
    """Put back what a command's example has changed, and try what needs it to have run."""
    if name in ("character rename", "character remove", "character delete", "gm import"):
        await table.run(seat, "character undo", "of an import" * (name == "gm import"))
    elif name == "character create":
        await table.run(seat, "character use", character="Jerra")
    elif name == "check":
        await table.run(seat, "track", entries="HP 9/9")
        await table.run(RIVAL, name, "to apply", what="+99 vs jerra then 1d8")
        await table.press("Apply", seat)
        await corrections(table)
        await table.run(seat, name, "that asks", what="strike 12")
    elif name == "save":
        await table.run(seat, name, "to forget", name="opener")
    elif name == "contest":
        await table.run(seat, name, "left open", what="might", opponent=data.player(GUILD, RIVAL))
    elif name == "history":
        await table.run(seat, name, "recap", here=True, character="Stephan")
    elif more := FURTHER_STEPS.get(name):
        await more(table)


async def corrections(table):
    """Correct a hit that has just been applied. Then fell an NPC that has no HP, and start it fresh."""
    await table.run(SYSADMIN, "gm amend", "of an applied hit")
    await table.run(PLAYER, "character undo", "of a hit")
    await table.only(SYSADMIN, "gm npc create", name="Golem", attributes="Evasion 1, Clay 1/1")
    await table.only(SYSADMIN, "gm check", what="+99 vs golem then 1d8", character="Jerra")
    await table.press("Apply", SYSADMIN)
    await table.only(SYSADMIN, "gm initiative", what="might", npcs="Golem")
    for label in ("Start Golem fresh", "End", "End the fight"):
        await table.time(*table.newest(label, SYSADMIN))
    await table.only(SYSADMIN, "gm npc delete", character="Golem")
    await table.time(*table.newest("Delete", SYSADMIN))


async def effects(table):
    """Roll a spell that costs, against as many as a line can name, with and without a tap."""
    order = next(each for each in reversed(table.gateway.posts[GUILD + 1]) if "Turn order" in str(each))
    targets = ", ".join(list(dict.fromkeys(re.findall(r"Guard \d+", str(order["embeds"]))))[: limits.TARGETS])
    spell = f"+99 vs {targets} then 2d6 and Dazed dis for 2 rounds costs 1 Mana"
    await table.only(PLAYER, "track", entries="Mana 9")
    await table.only(PLAYER, "check", "on many targets", what=spell)
    kind, click = table.newest("Apply", SYSADMIN)
    await table.time(f"{kind} to many targets", click)
    await table.only(SYSADMIN, "table rules", apply="at_once")
    await table.only(PLAYER, "check", "on many targets, applied at once", what=spell)
    await table.only(PLAYER, "roll", "to heal", dice="heal 1d8 on stephan")
    await table.only(PLAYER, "odds", "with an average", what="strike vs 12 then 6d10!!kh3")
    await table.only(SYSADMIN, "track", "to rest", entries="rest", character="party")
    await table.only(SYSADMIN, "table rules", apply="tap")


async def first_steps(table):
    """Set up the other game's table by taps, and make a character whose form has a question."""
    await table.only(SYSADMIN, "gm party", "with no table")
    for label in ("Run a game", "LIMITLESS"):
        await table.time(*table.newest(label, SYSADMIN))
    kind, opening = table.newest("Make a character", SYSADMIN)
    await table.time(kind, opening)
    await table.time(
        "sheet_save with a question", table.gateway.submit(opening, name="Extra", attributes="Agilty 9")
    )
    for label in ("Agility", "Roll Agility"):
        await table.time(*table.newest(label, SYSADMIN))
    await table.only(SYSADMIN, "character retire")


async def paste(table):
    opening = table.command(PLAYER, "character import")
    await table.time("/character import with no file", opening)
    await table.time("import_paste", table.gateway.submit(opening, text="Name: Pasted\nSTR: 8\nClass: Mage"))
    await table.time(*table.newest("Read it as LIMITLESS", PLAYER))
    await table.time(*table.newest("Cancel", PLAYER))


async def scene(table):
    await table.only(SYSADMIN, "gm party", "for a scene", players="all but Stephan")
    await table.only(PLAYER, "check", "in a scene", what="strike vs 12")
    await table.only(SYSADMIN, "gm contest", "for the party", what="strike", against="+2", passive=True)
    await table.only(SYSADMIN, "gm party", players="everyone")


async def edit_twice(table):
    """Change a sheet while its form is open."""
    await table.only(SPARE + 1, "character create", "to edit", name="Clash", level=1)
    opened = table.command(SPARE + 1, "character edit")
    await table.time("/character edit", opened)
    await table.only(SPARE + 1, "character set", entries="Level 2")
    await table.submit(opened, SPARE + 1)
    await table.only(SPARE + 1, "character retire")


async def act(table):
    """Use each control of Act's panel once. Each press replaces the panel, and a roll uses it up."""
    for last in ("act_repeat", "act_on"):
        await table.time(*table.newest("Act", SYSADMIN))
        further = ("act_edge", "act_line", "act_target", "act_as", "act_keep") if last == "act_repeat" else ()
        for kind in (*further, last):
            if click := table.newest_of_kind(kind, SYSADMIN):
                await table.time(kind, click)
    await table.time(*table.newest("Manage", SYSADMIN))
    for label in ("Back a turn", "Void the roll"):
        await table.time(*table.newest(label, SYSADMIN))


async def fight(table):
    conditions = ", ".join(f"{data.word(number)}ed +1" for number in range(1000, 1008))
    guards = ", ".join(
        f"Guard {number}" for number in range(1, table.size.combatants - table.size.players - 1)
    )
    await table.run(
        SYSADMIN, "track", "for a fight", entries=f"HP 0, {conditions}", character=f"{guards}, party"
    )
    await table.only(SYSADMIN, "track", "to heal a fight", entries="HP 999/999", character=f"{guards}, party")
    await table.time(*table.newest("Next", SYSADMIN))
    await act(table)
    for label in ("Hold", "Next", "Manage", "Back a turn"):
        await table.press(label, SYSADMIN)
    await table.run(SYSADMIN, "gm check", "against an NPC", what="strike vs guard 3")
    await effects(table)
    table.pressed.discard("fight_end")
    await table.press("Manage", SYSADMIN)


async def other_channel(table):
    """Reveal a roll away from where it was made. Then open a table there, and delete the channel."""

    async def there(name, exchange):
        exchange.payload["channel"] = ELSEWHERE
        return await table.time(name, exchange)

    await table.gateway.announce("CHANNEL_CREATE", ELSEWHERE)
    await there("/gm check", table.command(SYSADMIN, "gm check", what="strike"))
    await table.press("Reveal", SYSADMIN)
    await there("/table setup", table.command(SYSADMIN, "table setup", scope="channel"))
    await table.gateway.announce("CHANNEL_DELETE", ELSEWHERE)
    await table.run(SYSADMIN, "gm export")


async def private_thread(table):
    """Call the party in a private thread that none of them is in, which looks each one up."""
    archiving = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00Z"}
    thread = {"id": str(GUILD + 3), "type": 12, "name": "aside", "parent_id": str(GUILD + 1), "owner_id": "1"}
    thread |= {"message_count": 0, "member_count": 1, "thread_metadata": archiving}
    call = table.command(SYSADMIN, "gm call", what="strike")
    call.payload["channel"] = thread
    await table.time("/gm call in a private thread", call)
    kind, agreeing = table.newest("Add them", SYSADMIN)
    agreeing.payload["channel"] = thread
    await table.time(kind, agreeing)


async def play_limitless(table, commands):
    """Play what the other game does differently, with many Stats, and a player for each combatant."""
    table.guild, table.suffix, table.pressed = LIMITLESS, " in LIMITLESS", {"fight_end"}
    most = min(table.size.abilities, limits.APPROACHES - 1)
    stats = ", ".join(f"{name} 12" for name in ("Agility", *map(data.word, range(most))))
    await first_steps(table)
    for seat in range(1, table.size.combatants - 1):
        await table.only(seat, "character create", name=f"{data.word(seat)}ar", attributes=stats)
    await table.only(SYSADMIN, "gm npc create", name="Guard", attributes="Difficulty 5")
    await table.run(PLAYER, "character burden", **example(table, commands["character burden"]))
    await suggest(table, commands["check"], PLAYER)
    for seat, name in ((PLAYER, "check"), (PLAYER, "odds"), (SYSADMIN, "gm check"), (SYSADMIN, "gm call")):
        await table.run(seat, name, what="agility vs 5")
    await table.only(SYSADMIN, "gm call", what="agility vs 5")
    await table.press("Roll for the rest", SYSADMIN)
    await table.run(PLAYER, "sheet")
    await table.only(SYSADMIN, "gm initiative", npcs="Guard")
    await table.only(PLAYER, "check", "for the round", what="agility vs guard")
    await table.time(*table.newest("Act", SYSADMIN))
    for kind in ("act_as", "act_on"):
        await table.time(kind, table.newest_of_kind(kind, SYSADMIN))
    for label in ("Roll for the rest", "Next"):
        await table.press(label, SYSADMIN)


FURTHER_STEPS = {
    "character edit": edit_twice,
    "character export": paste,
    "gm party": scene,
    "gm call": private_thread,
    "gm initiative": fight,
    "gm log": other_channel,
}
