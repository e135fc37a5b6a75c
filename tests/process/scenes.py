"""Each command and button that posts, edits or sends a direct message, with the play that leads up to it.

A scene returns the interaction to break, unsent.
"""

import asyncio
import json

from tests.waiting import until

SECRET = "xyzzy"
SCENES = {}


class Stage:
    """One server, where Sam runs a table for Ann and Ben."""

    def __init__(self, gateway, guild):
        self.gateway, self.guild = gateway, guild
        self.people = self.sam, self.ann, self.ben = range(guild + 10, guild + 13)

    @property
    def public(self):
        return self.gateway.posts[self.guild + 1]

    def command(self, by, name, /, **options):
        return self.gateway.command(self.guild, by, name, **options)

    async def run(self, by, name, /, **options):
        return await self.gateway.ask(self.command(by, name, **options))

    async def button(self, by, label, *, in_dm=False):
        """A click on the newest message with that button, once there is one."""
        async with asyncio.timeout(20):
            while True:
                seen = self.gateway.posts[by] if in_dm else [*self.public, *self.gateway.ephemeral[by]]
                for message in sorted(seen, key=lambda each: each["id"], reverse=True):
                    if f'"label": "{label}' in json.dumps(message["components"], ensure_ascii=False):
                        return self.gateway.click(None if in_dm else self.guild, by, message, label)
                await asyncio.sleep(0.02)

    async def press(self, by, label, *, in_dm=False):
        return await self.gateway.ask(await self.button(by, label, in_dm=in_dm))

    async def set_table(self):
        await self.run(self.sam, "table setup")
        await self.run(self.ann, "character create", name="Jerra", attributes="Might 2")
        await self.run(self.ben, "character create", name="Stephan", attributes="Might 1")


def scene(function):
    SCENES[function.__name__] = function
    return function


def one_command(title, who, name, /, **options):
    async def play(stage):
        people = {
            option: getattr(stage, options[option]) for option in ("member", "opponent") if option in options
        }
        return stage.command(getattr(stage, who), name, **options | people)

    SCENES[title] = play


one_command("check", "ann", "check", what="might vs 9")
one_command("long_roll", "ann", "roll", dice="200d6kh1")
one_command("blind_check", "ann", "check", what="might", audience="blind", note=SECRET)
one_command("private_roll", "ann", "roll", dice="d6", audience="private", note=SECRET)
one_command("silent_check", "sam", "gm check", what="might", note=SECRET)
one_command("silent_by_dm", "sam", "gm check", what="might", note=SECRET, deliver="dm")
one_command("open_contest", "sam", "gm contest", what="+1", against="might", open=True)
one_command("challenge", "ann", "contest", what="might", opponent="ben", against="might")
one_command("call", "sam", "gm call", what="might vs 873", hide_difficulty=True)
one_command("initiative", "sam", "gm initiative", what="might")
one_command("track", "ann", "track", entries="HP 8/8, Icy dis")
one_command("give", "ann", "character give", character="Jerra", member="ben")
one_command("setup", "sam", "table setup", rules="limitless")
one_command("house_rules", "sam", "table rules", degrees="both")
one_command("self_appointment", "ben", "table sysadmin add", member="ben")
one_command("dismissal", "ben", "table sysadmin remove", member="sam")


def on_a_call(title, who, label, **options):
    async def play(stage):
        await stage.run(stage.sam, "gm call", what="might vs 9", **options)
        return await stage.button(getattr(stage, who), label)

    SCENES[title] = play


on_a_call("answer", "ann", "Roll Might vs 9")
on_a_call("blind_answer", "ann", "Roll Might vs 9", audience="blind")
on_a_call("private_answer", "ann", "Roll Might vs 9", audience="private")
on_a_call("private_rest", "sam", "Roll for the rest", audience="private")
on_a_call("close_call", "sam", "Close")


@scene
async def question(stage):
    await stage.run(stage.ann, "check", what="climbing")
    return await stage.button(stage.ann, "Might")


@scene
async def sheet_menu(stage):
    return await stage.button(stage.ann, "Might")


@scene
async def accept(stage):
    await stage.run(stage.ann, "contest", what="might", opponent=stage.ben, against="might")
    return await stage.button(stage.ben, "Roll Might")


@scene
async def decline(stage):
    await stage.run(stage.ann, "contest", what="might", opponent=stage.ben, against="might")
    return await stage.button(stage.ben, "Decline")


@scene
async def add_npcs(stage):
    await stage.run(stage.sam, "gm npc create", name="Orc")
    await stage.run(stage.sam, "gm initiative", what="might")
    return await stage.button(stage.sam, "Orc")


@scene
async def next_turn(stage):
    await stage.run(stage.sam, "gm initiative", what="might")
    await stage.press(stage.sam, "Roll for the rest")
    await stage.press(stage.sam, "Next")
    await until(lambda: "is up" in stage.public[-1]["content"], 60)
    return await stage.button(stage.sam, "Next")


@scene
async def act(stage):
    await stage.run(stage.sam, "gm initiative", what="might", players="Jerra")
    await stage.press(stage.sam, "Roll for the rest")
    await stage.press(stage.sam, "Next")
    await stage.press(stage.ann, "Act")
    return await stage.button(stage.ann, "Roll")


@scene
async def end_fight(stage):
    await stage.run(stage.sam, "gm npc create", name="Orc", attributes="HP 0/5")
    await stage.run(stage.sam, "gm initiative", what="might")
    await stage.press(stage.sam, "Orc")
    await stage.press(stage.sam, "Roll for the rest")
    await stage.press(stage.ann, "Next")
    await until(lambda: " up" in stage.public[-1]["content"], 60)
    return await stage.button(stage.sam, "End")


@scene
async def apply(stage):
    await stage.run(stage.ben, "character set", entries="Evasion 3, HP 8/8")
    await stage.run(stage.ann, "check", what="might vs stephan then 3")
    await asyncio.sleep(0.1)  # for its link
    return await stage.button(stage.ben, "Apply 3 damage")


@scene
async def spell(stage):
    await stage.run(stage.ben, "character set", entries="HP 2/8, Mana 8/8")
    return stage.gateway.command(stage.guild, stage.ben, "check", what="guile then heal 1d6 costs 2 Mana")


@scene
async def reveal(stage):
    await stage.run(stage.sam, "gm check", what="might", note=SECRET)
    return await stage.button(stage.sam, "Reveal")


@scene
async def reveal_from_dm(stage):
    await stage.run(stage.ann, "check", what="might", audience="blind")
    return await stage.button(stage.sam, "Reveal", in_dm=True)


@scene
async def tell(stage):
    await stage.run(stage.sam, "gm check", what="might")
    return stage.gateway.submit(await stage.press(stage.sam, "Tell"), words=SECRET)


@scene
async def amend(stage):
    await stage.run(stage.ann, "check", what="might vs 16")
    await asyncio.sleep(0.1)  # for its link
    return stage.gateway.submit(await stage.run(stage.sam, "gm amend"), bonus="2")


@scene
async def redo(stage):
    await stage.run(stage.ann, "check", what="luck vs 16")
    await asyncio.sleep(0.1)  # for its link
    return stage.gateway.submit(await stage.run(stage.sam, "gm amend"), redo="might")


@scene
async def again(stage):
    await stage.run(stage.ann, "check", what="might vs 16")
    return await stage.button(stage.ben, "Again")


@scene
async def again_in_private(stage):
    await stage.run(stage.ann, "check", what="might", audience="private", note=SECRET)
    await stage.button(stage.sam, "Tell", in_dm=True)
    await stage.run(stage.ann, "character set", entries="Might 3")
    return await stage.button(stage.ann, "Again")


@scene
async def attack(stage):
    await stage.run(stage.sam, "gm npc create", name="Orc", attributes="Evasion 873")
    return stage.command(stage.sam, "check", what="might vs orc", character="Jerra")


@scene
async def roll_with(stage):
    await stage.run(stage.sam, "gm call", what="might vs 9")
    return stage.gateway.submit(await stage.press(stage.ann, "Roll with…"), words="adv")


@scene
async def amend_private(stage):
    await stage.run(stage.ann, "check", what="might vs 16", audience="private", note=SECRET)
    return stage.gateway.submit(await stage.press(stage.sam, "Amend", in_dm=True), bonus="2")


@scene
async def first_roll(stage):
    return await stage.button(stage.ann, "Roll Might")


@scene
async def undo(stage):
    await stage.run(stage.sam, "character set", entries="Level 2", character="Jerra")
    return stage.command(stage.sam, "character undo")


@scene
async def close_table(stage):
    await stage.run(stage.sam, "table close")
    return await stage.button(stage.sam, "Close the table")
